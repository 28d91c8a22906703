package android.view;

import standin.Phone;

public class Display {
    public int getRotation() { return Phone.current.rotation; }
}
