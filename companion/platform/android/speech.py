"""Android's TextToSpeech."""

import queue
import threading
import time
from typing import Any

from jnius import PythonJavaClass, java_method

from companion.language import LANGUAGES
from companion.platform.android import java
from okto import OktoError

START_TIMEOUT = 10.0  # seconds
PATIENCE = 60.0
POLL_SECONDS = 0.2


class _StartListener(PythonJavaClass):
    __javainterfaces__ = ("android/speech/tts/TextToSpeech$OnInitListener",)

    def __init__(self) -> None:
        super().__init__()
        self.statuses: queue.Queue[int] = queue.Queue()

    @java_method("(I)V")
    def onInit(self, status: int) -> None:
        self.statuses.put(status)


class AndroidSpeech:
    name = "TextToSpeech"

    def __init__(self) -> None:
        self._engine: Any = None
        self._starting = threading.Lock()

    def check(self, language: str) -> None:
        locale = java.Locale.forLanguageTag(language.replace("_", "-"))
        if self._started().setLanguage(locale) < java.TextToSpeech.LANG_AVAILABLE:
            raise OktoError(
                "no voice for {language} is installed: add one in Settings, Text-to-speech output",
                language=LANGUAGES[language],
            )

    def speak(self, text: str, language: str) -> None:
        self.check(language)
        engine = self._started()
        if engine.speak(java.string(text), java.TextToSpeech.QUEUE_FLUSH, None, "okto") != java.TextToSpeech.SUCCESS:
            self._engine = None  # its service has gone, as after an update; the next text starts it again
            engine.shutdown()
            raise OktoError("the voice does not answer")
        # The listener for the end of speech is an abstract class, which pyjnius cannot extend.
        deadline = time.monotonic() + PATIENCE
        time.sleep(POLL_SECONDS)
        while engine.isSpeaking() and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)

    def hush(self) -> None:
        if self._engine is not None:
            self._engine.stop()

    def _started(self) -> Any:
        """The engine ignores every call until it has answered `onInit`."""
        with self._starting:
            if self._engine is None:
                listener = java.kept_for_good(_StartListener())
                engine = java.TextToSpeech(java.activity(), listener)
                try:
                    status = listener.statuses.get(timeout=START_TIMEOUT)
                except queue.Empty:
                    status = java.TextToSpeech.ERROR
                if status != java.TextToSpeech.SUCCESS:
                    engine.shutdown()
                    raise OktoError("no speech engine is installed: choose one in Settings, Text-to-speech output")
                self._engine = engine
            return self._engine
