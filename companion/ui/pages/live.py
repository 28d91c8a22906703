"""The live referee."""

from dataclasses import replace
from functools import partial

from companion.desk.turn import placements_of
from companion.language import _, sentence
from companion.live.record import Turn, ruling_text
from companion.live.session import Session
from companion.live.status import Phase, Status
from companion.marks import Marks, placement_marks
from companion.ui import theme
from companion.ui.board_view import Scene
from companion.ui.pages.check import ruling_callout
from companion.ui.pages.page import Page, Sections, disc_icon
from companion.ui.widgets import TapButton, Text, callout, heading, note, row
from companion.words import die_text, must_spend, outcome_text, points, turn_text, violation_text
from okto import Cell, Position
from okto.position import changes, is_playable

SHOWN_TURNS = 2


def _state_text(status: Status) -> str:
    if status.player is None and status.phase in (Phase.ROLL, Phase.TO_PLAY):
        return _("Roll, and stand both dice.") if status.phase is Phase.ROLL else _("The roller may play.")
    return sentence(
        {
            Phase.SET_UP: _("Set up the board."),
            Phase.ROLL: _("{colour} rolls.", colour=status.player),
            Phase.OKTO: _("An OKTO piece? Now stand the two 8s."),
            Phase.TO_PLAY: _("{colour} to play.", colour=status.player),
            Phase.IN_PROGRESS: _("{colour} is playing.", colour=status.player),
            Phase.COMPLETE: _("{colour}'s turn is complete.", colour=status.player),
            Phase.TAKING_BACK: _("A turn is being taken back."),
        }.get(status.phase, _("This turn cannot be judged."))
    )


def _turn_start(session: Session) -> Position:
    """Until the first piece says who rolled, the pedestals do."""
    start, player = session.referee.turn_start, session.referee.status.player
    return start if start.roller else replace(start, roller=player, mover=player)


def _standing_foul(session: Session) -> Turn | None:
    """Too few pieces are a foul only once play moves on, so it is told during the next turn."""
    turns = session.referee.record.shown
    return turns[-1] if turns and turns[-1].called_foul else None


def _foul_lines(foul: Turn | None) -> list[object]:
    if foul is None:
        return []
    called = sentence(_("{colour}'s last turn was a foul.", colour=foul.before.mover))
    reasons = [Text(violation_text(violation)) for violation in foul.violations]
    return [callout("cross", called, theme.BAD, theme.HEADING * 1.15), *reasons]


class LivePage(Page):
    tab, takes_taps = "live", True

    @property
    def subject(self) -> object:
        session = self.eye.session
        return session and (session.referee.status.phase, _standing_foul(session))

    def tap(self, cell: Cell) -> None:
        self.app.open("fix")
        self.app.page.tap(cell)

    def scene(self) -> Scene:
        if self.eye.session is None:
            return self.table_scene()
        status, start = self.eye.session.referee.status, _turn_start(self.eye.session)
        faults = frozenset(cell for violation in status.violations for cell in violation.cells)
        options = Marks()
        if status.phase in (Phase.TO_PLAY, Phase.IN_PROGRESS) and is_playable(start):
            unspent = [die for die, left in enumerate(status.points_left or (1, 1)) if left]
            options = placement_marks(start, *(placements_of(start, die) for die in unspent))
        laid = frozenset(changes(start.pieces, self.table.position.pieces) if self.eye.session.reading else ())
        path = status.outcome.path if status.outcome else ()
        return self.table_scene(Marks(options.options - laid, laid - faults, faults, path=path, prices=options.prices))

    def _start(self) -> None:
        self.eye.start_referee()
        self.app.refresh()

    def _stop(self) -> None:
        self.eye.stop_referee()
        self.app.refresh()

    def sections(self) -> Sections:
        session = self.eye.session
        if session is None:
            how = _("Stand the tablet where it sees the whole board, and play. It speaks up only for a foul or a win.")
            start = (
                TapButton(_("Start the referee"), self._start, main=True)
                if self.eye.is_live
                else self.link(_("Choose a camera"), "more", main=True)
            )
            return [[heading(_("Live referee")), Text(how)], [start, self.link(_("Saved games"), "games")]]
        record = session.referee.record
        turns = [
            TapButton(
                f"{number}. {turn_text(turn.before, turn.after)} – {ruling_text(turn)}",
                partial(self.app.open, "replay", path=session.path, number=number),
                name=f"turn {number}",
            )
            for number, turn in list(enumerate(record.shown, 1))[: -SHOWN_TURNS - 1 : -1]
        ]
        controls = [
            *self.turn_choices(),
            row(TapButton(_("Stop"), self._stop), TapButton(_("New record"), self._start)),
        ]
        return [self._status_section(session), [self.doubts_button(), *turns], controls]

    def _status_section(self, session: Session) -> list[object]:
        status, start = session.referee.status, _turn_start(session)
        faults = [self.finding(violation_text(violation)) for violation in status.violations]
        allow = TapButton(_("Allow it, and play on"), lambda: self.eye.report(session.referee.allow_open_turn()))
        if not self.eye.is_live or session.reading is None:
            return [heading(_("Waiting for a clear view of the board."))]
        if status.phase is Phase.FOUL:
            return [
                ruling_callout(False, _("Foul")),
                *faults,
                note(_("Put it right on the board, or just play on.")),
                None if status.outcome else allow,
            ]
        if status.outcome:
            return [callout("win", outcome_text(status.outcome), theme.GOOD, theme.HEADING)]
        icon = "check" if status.phase is Phase.COMPLETE else disc_icon(status.player) if status.player else "live"
        title = callout(
            icon,
            _state_text(status),
            theme.GOOD if status.phase is Phase.COMPLETE else theme.TEXT,
            theme.HEADING * 1.15,
        )
        lines = [*faults, *self._dice_lines(status, start), allow if status.phase is Phase.UNSURE else None]
        return [*_foul_lines(_standing_foul(session)), title, *lines]

    @staticmethod
    def _dice_lines(status: Status, start: Position) -> list[Text]:
        if status.phase is Phase.IN_PROGRESS and status.points_left:
            lines = [
                _("{points} left to spend", points=points(left)) if left else _("done") for left in status.points_left
            ]
        elif status.phase is Phase.TO_PLAY and is_playable(start):
            lines = [must_spend(placements_of(start, die)) for die in (0, 1)]
        else:
            return []
        return [Text(f"{die_text(die)}: {line}", theme.HEADING) for die, line in zip(start.dice, lines, strict=True)]
