package android.app;

import android.content.Context;
import android.content.Intent;
import android.view.Display;
import android.view.Window;
import android.view.WindowManager;
import standin.Phone;

public class Activity extends Context {
    public Window getWindow() { return new Window(); }

    public WindowManager getWindowManager() { return Display::new; }

    public void runOnUiThread(Runnable action) { Phone.onUiThread(action); }

    public void startActivityForResult(Intent intent, int requestCode) {
        if (!Phone.current.hasChooser) throw new RuntimeException("No Activity found to handle Intent");
        Phone.current.chooserIntent = intent;
    }
}
