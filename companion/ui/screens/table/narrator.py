"""What the table says aloud besides the game's events, since its screen often faces away from one player."""

from collections.abc import Callable
from dataclasses import replace

from companion.controller.view import View
from companion.language import _
from companion.speech.voice import Voice
from companion.text.pointing import mend_text
from companion.text.questions import question_text
from companion.ui.viewfinder.advice import what_to_change
from vision.refusals import Cause

COSTLY_VIEW = 3  # turns of one game that needed a question, or could not be judged


class Narrator:
    def __init__(self, voice: Voice, tell: Callable[[str], object]) -> None:
        self._voice, self._tell = voice, tell
        self._last: View | None = None
        self._costly_turns: set[int] = set()
        self._has_advised = False

    def follow(self, view: View) -> None:
        last, self._last = self._last, view
        if last is None or last.game.details.started != view.game.details.started:
            self._costly_turns, self._has_advised = set(), False
            last = replace(view, question=None, mend={})
        if view.question and (last.question is None or last.question.cell != view.question.cell):
            self._voice.say(question_text(view, view.question), urgent=True)
        if view.mend and not last.mend:
            start = view.standing_foul.before if view.standing_foul else view.game.state.turn_start
            self._voice.say(mend_text(view.position, view.mend, start.dice), urgent=True)
        self._advise_on_view(view)

    def _advise_on_view(self, view: View) -> None:
        """Once a game, and not over a question or a foul."""
        turns = view.game.state.turns
        self._costly_turns |= {index for index, turn in enumerate(turns) if turn.legal is None}
        if view.question:
            self._costly_turns.add(len(turns))
        if self._has_advised or len(self._costly_turns) < COSTLY_VIEW or view.question or view.violations:
            return
        self._has_advised = True
        cause = view.poor_view or (Cause.TOO_LOW if view.out_of_sight else None)
        change = what_to_change(cause) if cause else _("Try a higher camera, and more even light")
        words = _("This view keeps costing rulings. {change}.", change=change)
        self._voice.say(words, urgent=True)
        self._tell(words)
