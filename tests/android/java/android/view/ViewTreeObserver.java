package android.view;

import standin.Phone;

public class ViewTreeObserver {
    public interface OnGlobalLayoutListener { void onGlobalLayout(); }

    public void addOnGlobalLayoutListener(OnGlobalLayoutListener listener) { Phone.current.layoutListeners.add(listener); }
}
