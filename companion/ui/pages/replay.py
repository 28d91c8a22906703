"""Saved games, turn by turn."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.language import _
from companion.live.record import (
    Record,
    Turn,
    record_from_dict,
    record_text,
    record_to_dict,
    ruling_text,
    saved_games,
    turn_marks,
)
from companion.ui.board_view import Scene
from companion.ui.pages.check import ruling_callout
from companion.ui.pages.page import Page, Sections
from companion.ui.widgets import TapButton, Text, choice, heading, note, row
from companion.words import turn_text, violation_text

if TYPE_CHECKING:
    from companion.ui.app import CompanionApp

PER_PAGE = 30


def _title(path: Path) -> str:
    """A record is named after the moment it began."""
    return re.sub(r"_(\d\d)-(\d\d)-\d\d", r"   \1:\2", path.stem)


class GamesPage(Page):
    back, has_board, typing = "more", False, True
    shown = PER_PAGE

    def sections(self) -> Sections:
        paths = saved_games(self.app.saved.folder)
        games = [
            TapButton(_title(path), partial(self.app.open, "replay", path=path), name=path.name)
            for path in paths[: self.shown]
        ]
        more = (
            TapButton(_("More"), partial(self.put, "shown", self.shown + PER_PAGE), name="older")
            if len(paths) > self.shown
            else None
        )
        return [[heading(_("Saved games")), *(games or [note(_("The live referee saves each game here."))]), more]]


class ReplayPage(Page):
    follows_table, reopens = False, False

    def __init__(self, app: "CompanionApp", path: Path, number: int = 1) -> None:
        super().__init__(app)
        self.path, self.number, self.after = path, number, True
        self.session = self.eye.session if self.eye.session and self.eye.session.path == path else None
        self.back, self.tab = ("live", "live") if self.session else ("games", "more")
        self._stored = None if self.session else app.saved.load(path, record_from_dict)

    @property
    def record(self) -> Record:
        return self.session.referee.record if self.session else self._stored or Record((), self.table.position)

    def _turn(self) -> Turn | None:
        turns = self.record.shown
        self.number = max(1, min(self.number, len(turns)))
        return turns[self.number - 1] if turns else None

    def scene(self) -> Scene:
        turn = self._turn()
        if turn and self.after:
            return Scene(replace(turn.before, pieces=turn.after), turn_marks(turn))
        return Scene(turn.before if turn else self.record.position)

    def _overrule(self, turn: Turn, legal: bool) -> None:
        if self.session:
            self.eye.report(self.session.referee.overrule(turn, legal))
        else:
            turns = tuple(
                replace(each, legal=legal, overruled=True) if each is turn else each for each in self.record.turns
            )
            self.put("_stored", replace(self.record, turns=turns))
            self.app.saved.write(self.path, record_to_dict(self.record))

    def sections(self) -> Sections:
        turn, count = self._turn(), len(self.record.shown)
        if turn is None:
            return [[heading(_("There is no turn to show.")), self.link(_("Back"), self.back or "games")]]
        earlier, later = (
            partial(self.put, "number", to) if 1 <= to <= count else None for to in (self.number - 1, self.number + 1)
        )
        faults = [Text(violation_text(violation)) for violation in turn.violations if turn.legal is False]
        calls = [
            TapButton(text, partial(self._overrule, turn, legal))
            for text, legal in ((_("Call it legal"), True), (_("Call it a foul"), False))
            if legal != turn.legal
        ]
        return [
            [ruling_callout(turn.legal, ruling_text(turn)), Text(turn_text(turn.before, turn.after)), *faults],
            [
                note(_("Turn {number} of {count}", number=self.number, count=count)),
                row(TapButton(_("Previous"), earlier), TapButton(_("Next"), later, main=bool(later))),
                choice([(_("Before"), False), (_("After"), True)], self.after, partial(self.put, "after")),
            ],
            [
                row(*calls),
                TapButton(
                    _("Export as text"), lambda: self.app.export("game", ".txt", record_text(self.record).encode())
                ),
            ],
        ]
