"""espeak-ng is the real one. `say` and PowerShell are stand-ins that note how they were called."""

import json
import os
import sys
import threading

import pytest

from companion.platform.desktop_speech import Espeak, Say, SystemSpeech, system_speech
from okto import OktoError
from tests.waiting import wait_until

TEXT = "-o x; $(falta) 'não' \"é\""
STAND_IN = """#!{python}
import json, os, sys, time
if sys.argv[-1] == "?" or "Culture.Name" in sys.argv[-1]:
    sys.stdout.buffer.write(os.environ["VOICES"].encode())
    sys.exit()
text = sys.stdin.buffer.read().decode()
with open(sys.argv[0] + ".part", "w") as file:
    json.dump([sys.argv[1:], text], file)
os.replace(sys.argv[0] + ".part", sys.argv[0] + ".called")
time.sleep(600 * (text == "hang"))
sys.exit("no audio device" if text == "fail" else 0)
"""
MAC_VOICES = """Albert              en_US    # Hello! My name is Albert.
Eddy (Português (Brasil)) pt_BR    # Olá, meu nome é Eddy.
Joana               pt_PT    # Olá! Chamo-me Joana.
Samantha            en_US    # Hello! My name is Samantha.
"""
pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-ins are scripts")


@pytest.fixture
def called(tmp_path, monkeypatch):
    for name in ("say", "powershell"):
        (tmp_path / name).write_text(STAND_IN.format(python=sys.executable))
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("VOICES", MAC_VOICES)
    return lambda: next((json.loads(path.read_text()) for path in tmp_path.glob("*.called")), None)


@pytest.mark.parametrize(("language", "voice"), [("en", "Samantha"), ("pt_BR", "Eddy (Português (Brasil))")])
def test_macos_takes_a_plain_voice_of_the_right_country(called, language, voice):
    system_speech("Darwin").speak(TEXT, language)
    assert called() == [["-v", voice, "-f", "-"], TEXT]


@pytest.mark.parametrize(("installed", "chosen"), [("en-US\r\npt-PT\r\npt-BR\r\n", "pt-BR"), ("pt-PT\r\n", "pt-PT")])
def test_windows_gets_the_text_as_input_and_never_as_code(called, monkeypatch, installed, chosen):
    monkeypatch.setenv("VOICES", installed)
    system_speech("Windows").speak(TEXT, "pt_BR")
    arguments, text = called()
    assert (text, f"'{chosen}'" in arguments[-1], "falta" in " ".join(arguments)) == (TEXT, True, False)


@pytest.mark.parametrize(
    ("engine", "remedy"), [(Espeak, "install espeak-ng"), (Say, "Spoken Content"), (SystemSpeech, "Time & language")]
)
def test_a_missing_voice_says_how_to_get_one(called, monkeypatch, engine, remedy):
    monkeypatch.setenv("VOICES", "Anna   de_DE   # Hallo")
    with pytest.raises(OktoError, match=f"no voice for Português.*{remedy}"):
        engine().speak("Falta", "pt_BR")


def test_an_engine_that_fails_or_hangs_is_reported(called, monkeypatch):
    speech = Say()
    with pytest.raises(OktoError, match="no audio device"):
        speech.speak("fail", "en")
    monkeypatch.setattr("companion.platform.desktop_speech.PATIENCE", 0.1)
    with pytest.raises(OktoError, match="does not answer"):
        speech.speak("hang", "en")


def test_hushing_ends_the_program_without_an_error(called):
    speech = Say()
    threading.Thread(target=lambda: (wait_until(called), speech.hush())).start()
    speech.speak("hang", "en")
    assert called()[1] == "hang"
