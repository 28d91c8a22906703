package android.graphics;

public class SurfaceTexture {
    public SurfaceTexture(int textureName) {}

    public SurfaceTexture(boolean singleBufferMode) { throw new IllegalArgumentException("the wrong overload"); }

    public void release() {}
}
