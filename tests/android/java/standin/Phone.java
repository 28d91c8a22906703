package standin;

import android.content.Intent;
import android.graphics.Rect;
import android.os.Build;
import android.view.ViewTreeObserver;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** The state of the pretended phone. Tests set and read it; the stand-ins for Android's classes act on it. */
public class Phone {
    public static Phone current = new Phone();
    private static final String UI_THREAD = "ui";
    private static final ExecutorService UI = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, UI_THREAD);
        thread.setDaemon(true);
        return thread;
    });

    public String folder = "";
    public float density = 2, fontScale = 1;
    public int rotation, windowFlags, width = 1080, height = 2400;
    public Rect bars = new Rect(), cutout, content = new Rect(0, 0, 1080, 2400);
    public final List<ViewTreeObserver.OnGlobalLayoutListener> layoutListeners = new CopyOnWriteArrayList<>();

    public boolean cameraAllowed, cameraBusy, cameraStalled;
    public int permissionRequests, frameWidth = 640, frameHeight = 480;
    public final AtomicInteger camerasHeld = new AtomicInteger();
    public String focusModes = "auto continuous-picture continuous-video", focusMode = "fixed";
    public volatile boolean focusLocked;
    public byte[] frame;
    public Runnable lateFrame;

    public boolean hasChooser = true;
    public Intent chooserIntent;
    public int descriptor = -1;
    public String descriptorMode;

    public boolean hasSpeechEngine = true;
    public String voices = "en pt";
    public long speechMillis;
    public final List<String> spoken = new CopyOnWriteArrayList<>();

    public static Phone reset(int api, String folder) {
        Build.VERSION.SDK_INT = api;
        current = new Phone();
        current.folder = folder;
        return current;
    }

    public static void onUiThread(Runnable task) { UI.execute(task); }

    public static void settle() throws Exception { UI.submit(() -> {}).get(); }

    public static void needUiThread() {
        if (!Thread.currentThread().getName().equals(UI_THREAD)) throw new IllegalStateException("not the UI thread");
    }

    public static void needApi(int level) {
        if (Build.VERSION.SDK_INT < level) throw new NoSuchMethodError("added in API " + level);
    }

    public void setFrame(byte[] nv21, int width, int height) {
        frame = nv21;
        frameWidth = width;
        frameHeight = height;
    }

    public void setVoices(String languages) { voices = languages; }

    public void setCutout(int left, int top, int right, int bottom) { cutout = new Rect(left, top, right, bottom); }

    public void layOut() { onUiThread(() -> layoutListeners.forEach(listener -> listener.onGlobalLayout())); }
}
