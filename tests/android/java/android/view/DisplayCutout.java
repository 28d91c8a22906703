package android.view;

import standin.Phone;

public class DisplayCutout {
    public int getSafeInsetLeft() { return Phone.current.cutout.left; }
    public int getSafeInsetTop() { return Phone.current.cutout.top; }
    public int getSafeInsetRight() { return Phone.current.cutout.right; }
    public int getSafeInsetBottom() { return Phone.current.cutout.bottom; }
}
