package android.view;

import android.graphics.Insets;
import android.graphics.Rect;
import standin.Phone;

public class WindowInsets {
    public static class Type {
        public static int systemBars() { Phone.needApi(30); return 7; }

        public static int displayCutout() { Phone.needApi(30); return 128; }
    }

    public int getStableInsetLeft() { return Phone.current.bars.left; }
    public int getStableInsetTop() { return Phone.current.bars.top; }
    public int getStableInsetRight() { return Phone.current.bars.right; }
    public int getStableInsetBottom() { return Phone.current.bars.bottom; }

    public DisplayCutout getDisplayCutout() {
        Phone.needApi(28);
        return Phone.current.cutout == null ? null : new DisplayCutout();
    }

    public Insets getInsets(int types) {
        Insets insets = new Insets();
        if ((types & Type.systemBars()) != 0) widen(insets, Phone.current.bars);
        if ((types & Type.displayCutout()) != 0 && Phone.current.cutout != null) widen(insets, Phone.current.cutout);
        return insets;
    }

    private static void widen(Insets insets, Rect edges) {
        insets.left = Math.max(insets.left, edges.left);
        insets.top = Math.max(insets.top, edges.top);
        insets.right = Math.max(insets.right, edges.right);
        insets.bottom = Math.max(insets.bottom, edges.bottom);
    }
}
