package android.view;

import android.graphics.Rect;
import standin.Phone;

/** The window's root, and the content view within it. */
public class View {
    private static final int CONTENT = 16908290;

    View() { Phone.needUiThread(); }

    public int getWidth() { return Phone.current.width; }

    public int getHeight() { return Phone.current.height; }

    public View findViewById(int id) { return id == CONTENT ? new View() : null; }

    public boolean getGlobalVisibleRect(Rect visible) {
        Rect content = Phone.current.content;
        visible.set(content.left, content.top, content.right, content.bottom);
        return true;
    }

    public ViewTreeObserver getViewTreeObserver() { return new ViewTreeObserver(); }

    public WindowInsets getRootWindowInsets() { return new WindowInsets(); }
}
