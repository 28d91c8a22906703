package org.kivy.android;

import android.app.Activity;
import android.content.Intent;
import android.net.Uri;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import standin.Phone;

/** What python-for-android's own `android` package calls, and the user's answers to it. */
public class PythonActivity extends Activity {
    public static PythonActivity mActivity = new PythonActivity();

    public interface NewIntentListener { void onNewIntent(Intent intent); }

    public interface ActivityResultListener { void onActivityResult(int requestCode, int resultCode, Intent data); }

    public interface PermissionsCallback {
        void onRequestPermissionsResult(int requestCode, String[] permissions, int[] grantResults);
    }

    private final List<ActivityResultListener> resultListeners = new CopyOnWriteArrayList<>();
    private PermissionsCallback permissionsCallback;
    private String[] permissions;
    private int permissionCode, chooserCode;

    public void registerActivityResultListener(ActivityResultListener listener) { resultListeners.add(listener); }

    public void addPermissionsCallback(PermissionsCallback callback) { permissionsCallback = callback; }

    public boolean checkCurrentPermission(String permission) { return Phone.current.cameraAllowed; }

    public void requestPermissionsWithRequestCode(String[] permissions, int requestCode) {
        Phone.current.permissionRequests++;
        this.permissions = permissions;
        permissionCode = requestCode;
    }

    @Override
    public void startActivityForResult(Intent intent, int requestCode) {
        super.startActivityForResult(intent, requestCode);
        chooserCode = requestCode;
    }

    public void forgetResultListeners() { resultListeners.clear(); }

    public void answerPermission(boolean granted) {
        Phone.current.cameraAllowed = granted;
        int[] results = {granted ? 0 : -1};
        Phone.onUiThread(() -> permissionsCallback.onRequestPermissionsResult(permissionCode, permissions, results));
    }

    public void answerChooser(boolean chosen) {
        Intent data = chosen ? new Intent().setData(new Uri()) : null;
        Phone.onUiThread(() -> resultListeners.forEach(each -> each.onActivityResult(chooserCode, chosen ? -1 : 0, data)));
    }
}
