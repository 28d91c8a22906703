package android.util;

public class DisplayMetrics {
    public float density, scaledDensity;
}
