"""Says the screen's own words aloud, through the system's speech engine."""

import re
import threading
import time
from collections import deque
from enum import StrEnum
from string import ascii_lowercase
from typing import NamedTuple

from companion.language import current_language
from companion.platform.device import Speech
from okto import OktoError

STALE_SECONDS = 6.0  # news that has waited this long is no longer news
URGENT_STALE_SECONDS = 20.0
MOST_WAITING = 3
PORTUGUESE_LETTERS = "á bê cê dê é éfe gê agá i jota cá éle ême êne ó pê quê érre ésse tê u vê dáblio xis ípsilon zê"
CELL = re.compile(r"\b([a-z]{1,2})([1-9]\d?)\b", re.IGNORECASE)
# Engines take [[ ]] for phonemes or commands, < > for markup, and some control characters for commands too.
NOT_SPOKEN = re.compile(r"[\[\]<>\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Talk(StrEnum):
    """How much is said."""

    OFF = "off"
    FOULS = "fouls"  # and wins
    EVERYTHING = "everything"


def pronounceable(text: str, language: str) -> str:
    """An engine takes the a of a1 for a word, and e7 in Portuguese for "and seven"."""

    def spelled(cell: re.Match[str]) -> str:
        letters, number = cell[1].lower(), cell[2]
        if language == "pt_BR":
            names = dict(zip(ascii_lowercase, PORTUGUESE_LETTERS.split(), strict=True))
            return " ".join([*(names[letter] for letter in letters), number])
        return "-".join([*letters.upper(), number])

    return CELL.sub(spelled, NOT_SPOKEN.sub(" ", text)).replace("OKTO", "Okto")


class _Line(NamedTuple):
    text: str
    language: str
    urgent: bool
    stale_at: float


class Voice:
    def __init__(self, speech: Speech, talk: Talk = Talk.OFF) -> None:
        self.talk = talk
        self.problem: OktoError | None = None  # why the latest line, or the latest check, failed
        self._speech = speech
        self._changed = threading.Condition()
        self._waiting: deque[_Line] = deque()
        self._speaking: _Line | None = None
        self._has_thread = False

    def say(self, text: str, urgent: bool = False) -> None:
        """Never waits. An urgent line, a foul or a win, is said at either level, and cuts other news short."""
        if self.talk is Talk.OFF or (self.talk is Talk.FOULS and not urgent):
            return
        stale_at = time.monotonic() + (URGENT_STALE_SECONDS if urgent else STALE_SECONDS)
        with self._changed:
            if urgent:
                self._waiting = deque(line for line in self._waiting if line.urgent)
                if self._speaking and not self._speaking.urgent:
                    self._speech.hush()
            self._waiting.append(_Line(text, current_language(), urgent, stale_at))
            if len(self._waiting) > MOST_WAITING:
                self._waiting.remove(min(self._waiting, key=lambda line: line.urgent))
            if not self._has_thread:
                self._has_thread = True
                threading.Thread(target=self._speak_all, name="voice", daemon=True).start()

    def hush(self) -> None:
        """Stop speaking, and forget what was waiting."""
        with self._changed:
            self._waiting.clear()
            if self._speaking:
                self._speech.hush()

    def check(self) -> OktoError | None:
        """Why the current language cannot be spoken. This can take seconds, so keep it off the screen's thread."""
        try:
            self._speech.check(current_language())
        except OktoError as error:
            self.problem = error
        else:
            self.problem = None
        return self.problem

    def wait(self, seconds: float = URGENT_STALE_SECONDS) -> bool:
        """Let everything be said, as before a command ends. False if the time ran out first."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._has_thread, seconds)

    def _next_line(self) -> _Line | None:
        with self._changed:
            self._waiting = deque(line for line in self._waiting if line.stale_at > time.monotonic())
            self._speaking = self._waiting.popleft() if self._waiting else None
            self._has_thread = self._speaking is not None
            self._changed.notify_all()
            return self._speaking

    def _speak_all(self) -> None:
        while line := self._next_line():
            try:
                self._speech.speak(pronounceable(line.text, line.language), line.language)
            except OktoError as error:
                self.problem = error
            except Exception as error:  # whatever an engine does, the next line must still be tried
                self.problem = OktoError("the voice failed ({reason})", reason=repr(error))
            else:
                self.problem = None
