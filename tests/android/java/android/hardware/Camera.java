package android.hardware;

import android.graphics.SurfaceTexture;
import java.util.ArrayList;
import java.util.List;
import standin.Phone;

/** Cameras 0 and 2 face back and 1 faces front. As on most phones, only one opens at a time. */
public class Camera {
    public interface PreviewCallback { void onPreviewFrame(byte[] data, Camera camera); }

    public interface AutoFocusCallback { void onAutoFocus(boolean success, Camera camera); }

    public static class CameraInfo {
        public static final int CAMERA_FACING_FRONT = 1;
        public int facing, orientation;
    }

    public class Size {
        public int width, height;

        Size(int width, int height) {
            this.width = width;
            this.height = height;
        }
    }

    public class Parameters {
        private int width = 176, height = 144, format;

        public List<Size> getSupportedPreviewSizes() {
            return new ArrayList<>(List.of(new Size(176, 144), new Size(phone.frameWidth, phone.frameHeight)));
        }

        public List<String> getSupportedFocusModes() { return new ArrayList<>(List.of(phone.focusModes.split(" "))); }

        public void setPreviewSize(int width, int height) {
            this.width = width;
            this.height = height;
        }

        public void setPreviewFormat(int format) { this.format = format; }

        public void setFocusMode(String mode) { phone.focusMode = mode; }

        public String getFocusMode() { return phone.focusMode; }
    }

    private static final int NV21 = 17;
    private final Phone phone = Phone.current;
    private boolean configured, hasSurface, previewing;

    public static int getNumberOfCameras() { return 3; }

    public static void getCameraInfo(int number, CameraInfo info) {
        if (number >= getNumberOfCameras()) throw new RuntimeException("Fail to get camera info");
        info.facing = number % 2;
        info.orientation = info.facing == CameraInfo.CAMERA_FACING_FRONT ? 270 : 90;
    }

    public static Camera open(int number) {
        Phone phone = Phone.current;
        if (!phone.cameraAllowed || phone.cameraBusy || !phone.camerasHeld.compareAndSet(0, 1)) {
            throw new RuntimeException("Fail to connect to camera service");
        }
        return new Camera();
    }

    public Parameters getParameters() { return new Parameters(); }

    public void setParameters(Parameters chosen) {
        configured = chosen.width == phone.frameWidth && chosen.height == phone.frameHeight && chosen.format == NV21;
    }

    public void setPreviewTexture(SurfaceTexture surface) { hasSurface = true; }

    public void startPreview() { previewing = configured && hasSurface; }

    public void setOneShotPreviewCallback(PreviewCallback callback) {
        Runnable deliver = () -> callback.onPreviewFrame(phone.frame, this);
        if (phone.cameraStalled) phone.lateFrame = deliver;
        else if (previewing) Phone.onUiThread(deliver);
    }

    public void autoFocus(AutoFocusCallback callback) {
        if (!previewing) throw new RuntimeException("autoFocus failed");
        phone.focusLocked = true;
    }

    public void cancelAutoFocus() { phone.focusLocked = false; }

    public void release() { phone.camerasHeld.decrementAndGet(); }
}
