package org.renpy.android;

import android.content.res.Resources;
import android.util.DisplayMetrics;

/** Where Kivy takes its density from. */
public class Hardware {
    public static DisplayMetrics metrics = new Resources().getDisplayMetrics();

    public static int getDPI() {
        metrics = new Resources().getDisplayMetrics();
        return Math.round(metrics.density * 160);
    }
}
