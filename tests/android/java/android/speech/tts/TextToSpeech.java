package android.speech.tts;

import android.content.Context;
import android.os.Bundle;
import java.util.Locale;
import standin.Phone;

public class TextToSpeech {
    public static final int SUCCESS = 0, ERROR = -1, QUEUE_FLUSH = 0, LANG_AVAILABLE = 0, LANG_NOT_SUPPORTED = -2;

    public interface OnInitListener { void onInit(int status); }

    private static final long BINDING_MILLIS = 100;
    private final Phone phone = Phone.current;
    private volatile boolean bound;
    private volatile long speakingUntil;
    private Locale language = Locale.US;

    public TextToSpeech(Context context, OnInitListener listener) {
        Phone.onUiThread(() -> {
            java.util.concurrent.locks.LockSupport.parkNanos(BINDING_MILLIS * 1_000_000);
            bound = phone.hasSpeechEngine;
            listener.onInit(bound ? SUCCESS : ERROR);
        });
    }

    public int setLanguage(Locale locale) {
        if (!bound || !phone.voices.contains(locale.getLanguage())) return LANG_NOT_SUPPORTED;
        language = locale;
        return LANG_AVAILABLE;
    }

    public int speak(CharSequence text, int queueMode, Bundle parameters, String utteranceId) {
        if (!bound) return ERROR;
        speakingUntil = System.currentTimeMillis() + phone.speechMillis;
        phone.spoken.add(language.toLanguageTag() + " " + text);
        return SUCCESS;
    }

    public boolean isSpeaking() { return System.currentTimeMillis() < speakingUntil; }

    public int stop() {
        speakingUntil = 0;
        return SUCCESS;
    }

    public void shutdown() { bound = false; }
}
