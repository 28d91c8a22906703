package android.view;

import standin.Phone;

public class Window {
    public View getDecorView() { return new View(); }

    public void setFlags(int flags, int mask) {
        Phone.needUiThread();
        Phone.current.windowFlags = Phone.current.windowFlags & ~mask | flags & mask;
    }
}
