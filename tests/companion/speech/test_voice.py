import subprocess
from string import ascii_lowercase

import pytest

from companion.platform.desktop_speech import Espeak
from companion.speech.voice import MOST_WAITING, Talk, Voice, pronounceable
from okto import OktoError
from tests.programs import need
from tests.speech import HeldSpeech
from tests.waiting import wait_until


def busy_voice(first="first", urgent=False):
    speech = HeldSpeech()
    voice = Voice(speech, Talk.EVERYTHING)
    voice.say(first, urgent)
    wait_until(lambda: speech.said)
    return voice, speech


@pytest.mark.parametrize(("talk", "said"), [("off", []), ("fouls", ["foul"]), ("everything", ["foul", "roll"])])
def test_each_level_says_its_share(talk, said):
    speech = HeldSpeech()
    voice = Voice(speech, Talk(talk))
    voice.say("foul", urgent=True)
    voice.say("roll")
    assert speech.finish(voice) == said


def test_saying_never_waits_and_a_backlog_keeps_only_the_latest():
    voice, speech = busy_voice()
    lines = [f"line {number}" for number in range(10)]
    for line in lines:
        voice.say(line)
    assert speech.finish(voice) == ["first", *lines[-MOST_WAITING:]]


def test_a_foul_cuts_news_short_and_drops_what_waited():
    voice, speech = busy_voice()
    voice.say("old news")
    voice.say("foul", urgent=True)
    wait_until(lambda: "foul" in speech.said)
    assert speech.finish(voice) == ["first", "foul"]


def test_a_foul_is_never_cut_short_or_crowded_out():
    voice, speech = busy_voice("foul", urgent=True)
    voice.say("win", urgent=True)
    for number in range(5):
        voice.say(f"news {number}")
    assert speech.endings.empty()
    assert speech.finish(voice) == ["foul", "win", "news 3", "news 4"]


def test_what_has_waited_too_long_is_dropped(monkeypatch):
    voice, speech = busy_voice("foul", urgent=True)
    monkeypatch.setattr("companion.speech.voice.STALE_SECONDS", 0)
    voice.say("win", urgent=True)
    voice.say("stale")
    assert speech.finish(voice) == ["foul", "win"]


def test_hushing_forgets_everything():
    voice, speech = busy_voice()
    voice.say("waiting")
    voice.hush()
    assert (voice.wait(), speech.said) == (True, ["first"])


@pytest.mark.parametrize("error", [OktoError("no voice"), OSError("no voice")], ids=repr)
def test_a_failure_is_kept_for_settings_until_the_voice_works(error):
    voice, speech = busy_voice()
    speech.endings.put(error)
    assert (voice.wait(), "no voice" in str(voice.problem)) == (True, True)
    voice.say("again")
    assert (speech.finish(voice), voice.problem) == (["first", "again"], None)


def test_with_no_engine_the_reason_is_given(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    voice = Voice(Espeak(), Talk.FOULS)
    voice.say("foul", urgent=True)
    assert voice.wait()
    assert "install espeak-ng" in str(voice.problem) == str(voice.check())


@pytest.mark.parametrize(
    ("text", "language", "said"),
    [
        ("Foul! a1 + ab12 costs 5 points.", "en", "Foul! A-1 + A-B-12 costs 5 points."),
        ("C7 was a 5, by rule 3A.", "en", "C-7 was a 5, by rule 3A."),
        ("Falta! a peça OKTO em e7 e h10.", "pt_BR", "Falta! a peça Okto em é 7 e agá 10."),
        ("[[h@l'oU]] \x0150S<break/>\ud800wins", "en", "  h@l'oU    50S break/  wins"),
    ],
)
def test_cells_are_spelled_and_other_words_are_left(text, language, said):
    assert pronounceable(text, language) == said


@pytest.mark.parametrize(("language", "engine_voice"), [("en", "en-us"), ("pt_BR", "pt-br")])
def test_espeak_gives_each_column_a_sound_of_its_own_that_no_small_word_has(language, engine_voice):
    lines = [pronounceable(f"no {letter}7.", language) for letter in ascii_lowercase] + ["no e 7.", "no a 7."]
    command = [need("espeak-ng"), "-q", "-x", "-v", engine_voice]
    sounds = subprocess.check_output(command, input="\n".join(lines), text=True, encoding="utf-8").strip().splitlines()
    assert len(set(sounds[:26])) == 26
    assert sounds[-1] not in sounds[:26]
    assert "sirku" not in "".join(sounds)  # a lone ê would be read as "e circunflexo"


def test_espeak_does_not_take_a_name_for_phonemes():
    def sounds(text):
        return subprocess.check_output([need("espeak-ng"), "-q", "-x"], input=text, text=True).split()

    assert sounds("[[h@l'oU]]") == sounds("hello") != sounds(pronounceable("[[h@l'oU]]", "en"))
