package android.content.res;

import android.util.DisplayMetrics;
import standin.Phone;

public class Resources {
    public DisplayMetrics getDisplayMetrics() {
        DisplayMetrics metrics = new DisplayMetrics();
        metrics.density = Phone.current.density;
        metrics.scaledDensity = Phone.current.density * Phone.current.fontScale;
        return metrics;
    }

    public Configuration getConfiguration() {
        Configuration configuration = new Configuration();
        configuration.fontScale = Phone.current.fontScale;
        return configuration;
    }
}
