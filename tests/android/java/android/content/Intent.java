package android.content;

import android.net.Uri;
import android.os.Bundle;
import android.os.Parcelable;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

public class Intent {
    public static final String ACTION_CREATE_DOCUMENT = "android.intent.action.CREATE_DOCUMENT";
    public static final String ACTION_GET_CONTENT = "android.intent.action.GET_CONTENT";
    public static final String CATEGORY_OPENABLE = "android.intent.category.OPENABLE";
    public static final String EXTRA_TITLE = "android.intent.extra.TITLE";

    private final Map<String, Object> extras = new HashMap<>();
    private final Set<String> categories = new HashSet<>();
    private String action, type;
    private Uri data;

    public Intent setAction(String action) { this.action = action; return this; }
    public Intent setType(String type) { this.type = type; return this; }
    public Intent setData(Uri data) { this.data = data; return this; }
    public Intent addCategory(String category) { categories.add(category); return this; }

    public String getAction() { return action; }
    public String getType() { return type; }
    public Uri getData() { return data; }
    public boolean hasCategory(String category) { return categories.contains(category); }

    /** As on Android, an extra of any other type counts as missing. */
    public String getStringExtra(String name) { return extras.get(name) instanceof String ? (String) extras.get(name) : null; }

    public Intent putExtra(String name, boolean value) { return put(name, value); }
    public Intent putExtra(String name, byte value) { return put(name, value); }
    public Intent putExtra(String name, char value) { return put(name, value); }
    public Intent putExtra(String name, short value) { return put(name, value); }
    public Intent putExtra(String name, int value) { return put(name, value); }
    public Intent putExtra(String name, long value) { return put(name, value); }
    public Intent putExtra(String name, float value) { return put(name, value); }
    public Intent putExtra(String name, double value) { return put(name, value); }
    public Intent putExtra(String name, String value) { return put(name, value); }
    public Intent putExtra(String name, CharSequence value) { return put(name, value); }
    public Intent putExtra(String name, Parcelable value) { return put(name, value); }
    public Intent putExtra(String name, boolean[] value) { return put(name, value); }
    public Intent putExtra(String name, byte[] value) { return put(name, value); }
    public Intent putExtra(String name, char[] value) { return put(name, value); }
    public Intent putExtra(String name, short[] value) { return put(name, value); }
    public Intent putExtra(String name, int[] value) { return put(name, value); }
    public Intent putExtra(String name, long[] value) { return put(name, value); }
    public Intent putExtra(String name, float[] value) { return put(name, value); }
    public Intent putExtra(String name, double[] value) { return put(name, value); }
    public Intent putExtra(String name, String[] value) { return put(name, value); }
    public Intent putExtra(String name, CharSequence[] value) { return put(name, value); }
    public Intent putExtra(String name, Parcelable[] value) { return put(name, value); }
    public Intent putExtra(String name, Bundle value) { return put(name, value); }
    public Intent putExtra(String name, Serializable value) { return put(name, value); }

    private Intent put(String name, Object value) { extras.put(name, value); return this; }
}
