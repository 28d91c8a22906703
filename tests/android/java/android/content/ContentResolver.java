package android.content;

import android.net.Uri;
import android.os.ParcelFileDescriptor;
import java.io.FileNotFoundException;
import standin.Phone;

public class ContentResolver {
    public ParcelFileDescriptor openFileDescriptor(Uri uri, String mode) throws FileNotFoundException {
        if (Phone.current.descriptor < 0) throw new FileNotFoundException("the drive is offline");
        Phone.current.descriptorMode = mode;
        return new ParcelFileDescriptor();
    }
}
