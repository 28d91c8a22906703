package android.os;

public class Build {
    public static final String MODEL = "Stand-in";

    public static class VERSION {
        public static final String RELEASE = "16";
        public static int SDK_INT = 36;
    }
}
