"""Each desktop's own speech engine, run as a program. The text goes to its input, never into its arguments."""

import re
import subprocess
from abc import ABC, abstractmethod

from companion.language import LANGUAGES
from companion.platform.device import Speech
from okto import OktoError

PATIENCE = 60  # seconds; an engine that takes longer has hung
NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)
Voices = list[tuple[str, str]]  # each voice's name and locale


class ProgramSpeech(ABC):
    name: str

    def __init__(self) -> None:
        self._chosen: dict[str, str] = {}
        self._speaking: subprocess.Popen[bytes] | None = None
        self._hushed = False

    @abstractmethod
    def voices(self) -> Voices: ...

    @abstractmethod
    def command(self, voice: str) -> list[str]: ...

    @abstractmethod
    def how_to_install(self, language_name: str) -> OktoError: ...

    def check(self, language: str) -> None:
        if language in self._chosen:
            return
        try:
            voices = self.voices()
        except (OSError, subprocess.SubprocessError):
            voices = []
        voice = best_voice(voices, language)
        if voice is None:
            raise self.how_to_install(LANGUAGES[language])
        self._chosen[language] = voice

    def speak(self, text: str, language: str) -> None:
        self._hushed = False
        self.check(language)
        with subprocess.Popen(
            self.command(self._chosen[language]),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            creationflags=NO_WINDOW,
        ) as process:
            self._speaking = process
            try:
                _, complaint = process.communicate(text.encode(), timeout=PATIENCE)
            except subprocess.TimeoutExpired:
                process.kill()
                raise OktoError("the voice does not answer") from None
        if process.returncode and not self._hushed:
            reason = complaint.decode(errors="replace").strip().partition("\n")[0] or process.returncode
            raise OktoError("the voice failed ({reason})", reason=reason)

    def hush(self) -> None:
        self._hushed = True
        if self._speaking:
            self._speaking.terminate()


def best_voice(voices: Voices, language: str) -> str | None:
    """One of the same country if there is one, such as Brazil's before Portugal's."""
    wanted = {"en": "en_us"}.get(language, language).lower()
    locales = [(name, locale.lower().replace("-", "_")) for name, locale in voices]
    exact = [name for name, locale in locales if locale == wanted]
    near = [name for name, locale in locales if locale.split("_")[0] == wanted.split("_")[0]]
    return next(iter(exact + near), None)


def _output_of(command: list[str]) -> str:
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=PATIENCE, creationflags=NO_WINDOW
    )
    return done.stdout.decode(errors="replace")


class Espeak(ProgramSpeech):
    name = "espeak-ng"
    WORDS_A_MINUTE = "150"  # its own 175 is hard to follow across a table

    def voices(self) -> Voices:
        locales = re.findall(r"^\s*\d+\s+(\S+)", _output_of(["espeak-ng", "--voices"]), re.MULTILINE)
        return [(locale, locale) for locale in locales]

    def command(self, voice: str) -> list[str]:
        return ["espeak-ng", "-v", voice, "-s", self.WORDS_A_MINUTE, "-b", "1", "--stdin"]

    def how_to_install(self, language_name: str) -> OktoError:
        return OktoError("no voice for {language} is installed: install espeak-ng", language=language_name)


class Say(ProgramSpeech):
    name = "say"
    # The list is alphabetical, and opens with jokes such as Albert and Bad News.
    PLAIN_VOICES = ("Samantha", "Alex", "Daniel", "Luciana", "Joana")

    def voices(self) -> Voices:
        voices = re.findall(r"^(.+?)\s+([a-z]{2,3}[_-]\w+)\s+#", _output_of(["say", "-v", "?"]), re.MULTILINE)
        return sorted(voices, key=lambda voice: not voice[0].startswith(self.PLAIN_VOICES))

    def command(self, voice: str) -> list[str]:
        return ["say", "-v", voice, "-f", "-"]

    def how_to_install(self, language_name: str) -> OktoError:
        return OktoError(
            "no voice for {language} is installed: add one in System Settings, Accessibility, Spoken Content",
            language=language_name,
        )


class SystemSpeech(ProgramSpeech):
    name = "System.Speech"
    POWERSHELL = ("powershell", "-NoProfile", "-NonInteractive", "-Command")
    START = (
        "$ErrorActionPreference = 'Stop'; Add-Type -AssemblyName System.Speech; "
        "$s = New-Object System.Speech.Synthesis.SpeechSynthesizer; "
    )

    def voices(self) -> Voices:
        script = "$s.GetInstalledVoices() | Where-Object Enabled | ForEach-Object { $_.VoiceInfo.Culture.Name }"
        locales = re.findall(r"[A-Za-z-]+", _output_of([*self.POWERSHELL, self.START + script]))
        return [(locale, locale) for locale in locales]

    def command(self, voice: str) -> list[str]:
        # The console's own reader would decode the text by the machine's code page.
        script = (
            f"$s.SelectVoice(@($s.GetInstalledVoices([Globalization.CultureInfo]'{voice}') | Where-Object Enabled)"
            "[0].VoiceInfo.Name); "
            "$s.Speak([IO.StreamReader]::new([Console]::OpenStandardInput(), [Text.Encoding]::UTF8).ReadToEnd())"
        )
        return [*self.POWERSHELL, self.START + script]

    def how_to_install(self, language_name: str) -> OktoError:
        return OktoError(
            "no voice for {language} is installed: add one in Settings, Time & language, Speech", language=language_name
        )


def system_speech(system: str) -> Speech:
    if system == "Windows":
        return SystemSpeech()
    if system == "Darwin":
        return Say()
    return Espeak()
