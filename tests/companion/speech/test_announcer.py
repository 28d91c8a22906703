import wave

import numpy as np
import pytest

from companion.controller import events
from companion.language import set_language
from companion.platform.desktop_speech import Espeak
from companion.speech.announcer import announce
from companion.speech.voice import Talk, Voice, pronounceable
from companion.text.events import event_text
from okto import Colour, Fault, OktoError, Violation
from tests.programs import need
from tests.speech import HeldSpeech
from tests.waiting import wait_until

ROLL = events.Rolled(Colour.RED, (5, 3))
FOUL = events.FoulCalled(Colour.RED, (Violation("3D", Fault.SAFE_CAPTURE, ((6, 2),)),))


class EspeakToFile(Espeak):
    def __init__(self, path):
        super().__init__()
        self.path = path

    def command(self, voice):
        return [*super().command(voice), "-w", str(self.path), "-x", f"--phonout={self.path}.txt"]


@pytest.mark.parametrize(("language", "sounds"), [("en", ["f'aUl", "s'i:s'Ev@n"]), ("pt_BR", ["f'aUt", "s'es'EtSy"])])
def test_espeak_speaks_a_foul_to_a_file(tmp_path, language, sounds):
    need("espeak-ng")
    set_language(language)
    voice = Voice(EspeakToFile(tmp_path / "foul.wav"), Talk.FOULS)
    announce(voice, FOUL)
    assert (voice.wait(), voice.problem) == (True, None)
    with wave.open(str(tmp_path / "foul.wav")) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), np.int16)
        assert 3 < len(samples) / file.getframerate() < 12
    assert samples.std() > 1000
    phonemes = (tmp_path / "foul.wav.txt").read_text().replace(" ", "").replace("_", "")
    assert [sound for sound in sounds if sound not in phonemes] == [], phonemes


@pytest.mark.parametrize(
    ("event", "from_level"),
    [
        (ROLL, Talk.EVERYTHING),
        (events.SightLost(), Talk.EVERYTHING),
        (FOUL, Talk.FOULS),
        (events.FoulMended(Colour.RED), Talk.FOULS),
        (events.LaidOtherwise(), Talk.FOULS),
        (events.ViewBlocked(OktoError("too dark")), Talk.FOULS),
        (events.Refused(events.NotNow.ROLL_FIRST), None),
        (events.ViewChanged(None), None),
    ],
)
def test_each_event_is_said_in_the_screens_words_from_its_level_up(event, from_level):
    for talk in Talk:
        speech = HeldSpeech()
        voice = Voice(speech, talk)
        announce(voice, event)
        heard = from_level is not None and talk in (from_level, Talk.EVERYTHING)
        assert speech.finish(voice) == ([pronounceable(event_text(event), "en")] if heard else [])


def test_a_foul_that_is_mended_is_not_read_out_to_its_end():
    speech = HeldSpeech()
    voice = Voice(speech, Talk.EVERYTHING)
    announce(voice, FOUL)
    wait_until(lambda: speech.said)
    announce(voice, events.FoulMended(Colour.RED))
    wait_until(lambda: speech.said[1:] == ["The foul is cleared. Play on."])
    speech.finish(voice)
