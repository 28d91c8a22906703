"""What can I play?"""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from companion.desk.turn import lay, lay_okto, narrowed, placements_of, with_trial_die
from companion.language import _, sentence
from companion.marks import Marks, placement_marks
from companion.ui import drawing, theme
from companion.ui.board_view import Scene
from companion.ui.pages.page import Page, Sections, disc_icon
from companion.ui.widgets import TapButton, Text, callout, choice, heading, note, row
from companion.words import cell_list, die_text, must_spend, outcome_text, points, ways
from okto import Cell, Colour, Die, Placement, Position, outcome
from okto.placements import Placements
from okto.position import is_playable

if TYPE_CHECKING:
    from companion.ui.app import CompanionApp

LISTED = 3


def _offer_text(die: Die, placements: Placements) -> str:
    return f"{die_text(die)}: {must_spend(placements)}" + f" ({ways(len(placements))})" * any(placements.spends())


class PlayPage(Page):
    tab, back, takes_taps = "play", None, True

    def __init__(self, app: "CompanionApp") -> None:
        super().__init__(app)
        self.die = 0
        self.chosen: frozenset[Cell] = frozenset()
        self.mode = "play"  # or "try", or "okto"
        self.trial_value = 4
        self.trial_cell: Cell | None = None
        self._shown = self.table.position

    def table_changed(self) -> None:
        if self._shown != self.table.position:
            self._shown, self.chosen = self.table.position, frozenset()
        super().table_changed()

    @property
    def _trying(self) -> bool:
        return self.mode == "try" or len(self.table.position.dice) < 2

    def _position(self) -> Position | None:
        """The position whose placements are shown, if there is one."""
        position = self.table.position
        if self._trying:
            return self.trial_cell and with_trial_die(position, Die(self.trial_cell, self.trial_value))
        position = position if position.roller else replace(position, roller=Colour.RED, mover=Colour.RED)
        return position if is_playable(position) else None

    def _open_dice(self, position: Position) -> list[int]:
        """The active one first."""
        if self._trying:
            return [0]
        return [die for die in (self.die, 1 - self.die) if position.dice[die].cell not in self.table.state.played] or [
            0
        ]

    def _left(self, position: Position) -> Placements:
        return placements_of(position, self._open_dice(position)[0]).using(self.chosen)

    def scene(self) -> Scene:
        if ended := outcome(self.table.position):
            return self.table_scene(Marks(path=ended.path))
        position = self._position()
        if position is None or self.mode == "okto":
            return self.table_scene()
        active, *other = self._open_dice(position)
        shown = self.table.position
        if self._trying:
            shown = replace(shown, dice=position.dice[: 1 + (position.dice[1] in shown.dice)])
        faint = frozenset(cell for die in other if not self.chosen for cell in placements_of(position, die).cells())
        marks = replace(placement_marks(position, self._left(position)), chosen=self.chosen)
        return self.table_scene(marks, shown, active=position.dice[active].cell, faint=faint)

    def tap(self, cell: Cell) -> None:
        position = self._position()
        if self.mode == "okto":
            self.mode = "play" if lay_okto(self.table, cell) else "okto"
        elif self._trying:
            self.trial_cell = cell if self.table.position.at(cell) == "." else self.trial_cell
        elif position:
            active, *others = self._open_dice(position)
            for other in others:
                elsewhere = cell not in placements_of(position, active).cells() and placements_of(
                    position, other
                ).using([cell])
                if cell == position.dice[other].cell or elsewhere:
                    self._pick(active := other)
            self.chosen = narrowed(placements_of(position, active), self.chosen, cell)
        self.app.refresh()

    def _pick(self, die: int) -> None:
        self.die = die
        self.put("chosen", frozenset())

    def _switch(self, mode: str) -> None:
        self.chosen, self.trial_cell = frozenset(), None
        self.put("mode", mode)

    def _lay(self, die: Die, placement: Placement) -> None:
        lay(self.table, die, placement.cells)
        self.table_changed()

    def _stand(self, trial: Position) -> None:
        position = self.table.position
        dice = trial.dice if trial.dice[1] in position.dice else trial.dice[:1]
        self.table.move_to(replace(position, dice=dice[::-1], mover=position.roller))
        self._switch("play")

    def sections(self) -> Sections:
        table, position = self.table.position, self._position()
        if ended := outcome(table):
            return [
                [callout("win", outcome_text(ended), theme.GOOD, theme.HEADING)],
                [self.link(_("New game"), "new_game", main=True)],
            ]
        if self.mode == "okto":
            return [
                [heading(_("Tap the cell for the free OKTO piece."))],
                [TapButton(_("Cancel"), partial(self._switch, "play"))],
            ]
        if self._trying:
            return self._trial_sections(position)
        if position is None:
            return [
                [
                    heading(_("A turn needs two dice, each on a free cell.")),
                    self.link(_("Fix the table"), "fix", main=True),
                ]
            ]
        mover = table.mover or Colour.RED
        title = callout(disc_icon(mover), sentence(_("{colour} to play.", colour=mover)), theme.TEXT, theme.HEADING)
        extras = [TapButton(_("Try a die"), partial(self._switch, "try"))]
        extras += [TapButton(_("OKTO piece"), partial(self._switch, "okto"))] * (
            table.okto_open and not self.eye.is_live
        )
        turn = [*self.turn_choices(), row(*extras)]
        dice = [self._die_button(position, die) for die in (0, 1)]
        if table.roller is None:
            return [
                [heading(_("Who rolled?")), turn[0], note(_("Until you say, this is what red could play."))],
                dice,
                turn[2:],
            ]
        return [[title, *dice, self.doubts_button()], self._choice_section(position), turn]

    def _die_button(self, position: Position, index: int) -> TapButton:
        die, placements = position.dice[index], placements_of(position, index)
        if die.cell in self.table.state.played:
            return TapButton(_("{die}: played", die=die_text(die)), None)
        text = _offer_text(die, placements)
        return TapButton(
            text, partial(self._pick, index), chosen=index == self._open_dice(position)[0], name=f"die {index}",
            icon=lambda at, radius, _ink: drawing.die(str(die.value), at, radius * 1.2),
        )  # fmt: skip

    def _choice_section(self, position: Position) -> list[object]:
        left, die = self._left(position), position.dice[self._open_dice(position)[0]]
        exact = [each for each in left[:200] if len(left) == 1 or (each.cells and set(each.cells) == self.chosen)]
        clear = TapButton(_("Clear"), partial(self.put, "chosen", frozenset())) if self.chosen else None
        if exact:
            cells = cell_list(exact[0].cells, " + ")
            text = f"{cells} = {points(exact[0].spend)}" if cells else _("This die can pay for nothing.")
            # With a live camera the pieces go on the real board; the app only notes which die is done.
            laid = Placement((), 0) if self.eye.is_live else exact[0]
            play = (
                None
                if self.eye.session
                else TapButton(_("Play it") if cells else _("Pass"), partial(self._lay, die, laid), main=True)
            )
            return [heading(text), row(play, clear)]
        options = [
            TapButton(
                f"{cell_list(each.cells, ' + ')} = {each.spend}" if each.cells else _("Pass"),
                partial(self._choose, die, each),
            )
            for each in left[: LISTED - bool(clear)]
        ]
        return [Text(_("{ways}. Tap a marked cell to narrow them.", ways=ways(len(left)))), *options, clear]

    def _choose(self, die: Die, placement: Placement) -> None:
        if placement.cells or self.eye.session:
            self.put("chosen", frozenset(placement.cells))
        else:
            self._lay(die, placement)

    def _trial_sections(self, trial: Position | None) -> Sections:
        values = choice(
            [(str(value), value) for value in range(1, 9)], self.trial_value, partial(self.put, "trial_value"), 4
        )
        first = [heading(_("Try a die")), note(_("Pick its value, then tap a free cell.")), values]
        result: list[object] = []
        if trial:
            result.append(Text(_offer_text(trial.dice[0], placements_of(trial, 0)), bold=True))
            result.append(
                None if self.eye.is_live else TapButton(_("Stand it here"), partial(self._stand, trial), main=True)
            )
        if self.mode == "try":
            result.append(TapButton(_("Back"), partial(self._switch, "play")))
        elif not any(set(line) - {"."} for line in self.table.position.pieces):
            result += [self.link(_("Learn my board"), "learn"), self.link(_("New game"), "new_game")]
        return [first, [*result, self.doubts_button()], self.turn_choices()[:1]]
