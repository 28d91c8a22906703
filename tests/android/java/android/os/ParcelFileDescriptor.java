package android.os;

import standin.Phone;

public class ParcelFileDescriptor {
    public int detachFd() { return Phone.current.descriptor; }
}
