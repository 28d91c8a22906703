package android.content;

import android.content.res.Resources;
import java.io.File;
import standin.Phone;

public class Context {
    public ContentResolver getContentResolver() { return new ContentResolver(); }

    public Resources getResources() { return new Resources(); }

    public File getFilesDir() { return folder("files"); }

    public File getCacheDir() { return folder("cache"); }

    private File folder(String name) {
        File folder = new File(Phone.current.folder, name);
        folder.mkdirs();
        return folder;
    }
}
