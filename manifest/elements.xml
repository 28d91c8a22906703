<!-- From API 30 an app sees only the services that it names. -->
<queries>
    <intent>
        <action android:name="android.intent.action.TTS_SERVICE" />
    </intent>
</queries>
<!-- The camera permission would otherwise bar devices with only a front camera, or with none. -->
<uses-feature android:name="android.hardware.camera" android:required="false" />
<uses-feature android:name="android.hardware.camera.autofocus" android:required="false" />
