"""A guide to setting up a real table: where the first pieces go, and who begins."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from companion.controller import commands
from companion.controller.rolls import rolled_opening
from companion.controller.view import View
from companion.game.phase import Phase
from companion.language import _, colour_name, sentence
from companion.text.turns import opening_text
from companion.ui.board.scene import Callout
from companion.ui.context import Context
from companion.ui.displays import Display
from companion.ui.game_choices import last_choices, remember_choices
from companion.ui.kit import theme
from companion.ui.kit.buttons import TapButton
from companion.ui.kit.pickers import DiePicker
from companion.ui.kit.prompt import Step
from okto import Colour, set_up
from okto.position import free_cells
from okto.rounds import first_roller, usable_rolls


class SettingUp:
    """It only shows things. The referee takes whichever legal set-up the players then lay."""

    def __init__(self, context: Context, changed: Callable[[], object], tell: Callable[[str], object]) -> None:
        self._context, self._changed, self._tell = context, changed, tell
        self._rolled: int | None = None  # for the columns

    def guided(self, view: View, display: Display) -> Display:
        details = view.game.details
        if view.phase is Phase.SET_UP and view.is_seen:
            return self._centre(view, display) if view.position.rules.start == "centre" else self._lines(view, display)
        self._rolled = None
        if view.phase is Phase.CHOOSE_ROLLER and details.app_rolls and not view.game.state.turns:
            roll = Step(_("Roll for it"), partial(self._roll_for_who_begins, view), "main", "die")
            return replace(display, steps=[*(step._replace(kind="plain") for step in display.steps), roll])
        return display

    def _centre(self, view: View, display: Display) -> Display:
        cells = frozenset(cell for cell in free_cells(view.position) if view.position.board.value(cell) == 4)
        scene = replace(display.scene, marks=replace(display.scene.marks, options=cells))
        detail = _("Each player lays two pieces on marked cells, one beside the other in the same column.")
        return replace(display, scene=scene, detail=detail) if cells else display

    def _lines(self, view: View, display: Display) -> Display:
        position = view.position
        usable = usable_rolls(position.board, position.rules)
        if not usable:
            return display
        roll = Step(_("Roll one die"), partial(self._roll_for_columns, view), "main", "die")
        if self._rolled not in usable:
            again = _("A roll of {die} gives no columns here: roll again.", die=self._rolled) if self._rolled else ""
            return replace(display, detail=again or _("One die chooses the starting columns."), steps=[roll])
        wanted, callouts = set_up(position.board, self._rolled, position.rules), []
        for colour in Colour:
            if cells := tuple(cell for cell in free_cells(position) if wanted.at(cell) == colour.mark):
                callouts.append(Callout(sentence(colour_name(colour)), cells, theme.TEXT, colour))
        detail = _("For a roll of {die}, each player lays three pieces at both ends, as marked.", die=self._rolled)
        scene = replace(display.scene, callouts=tuple(callouts))
        return replace(display, scene=scene, detail=detail, steps=[roll._replace(kind="plain")])

    def _roll_for_columns(self, view: View) -> None:
        if view.game.details.app_rolls:
            self._show_columns(rolled_opening(view.position.board, view.position.rules, Random()).columns)
        else:
            no_dice = TapButton(_("No such dice? Let the app roll"), partial(self._let_app_roll, view))
            self._context.sheet(_("What does the die show?"), DiePicker(self._show_columns), no_dice)

    def _let_app_roll(self, view: View) -> None:
        """For the whole game, and for the next ones at a table."""
        context, details = self._context, replace(view.game.details, app_rolls=True)
        remember_choices(context.store, replace(last_choices(context.store, at_table=True), app_rolls=True))
        context.controller.send(commands.ChangeDetails(details))
        self._roll_for_columns(replace(view, game=replace(view.game, details=details)))

    def _show_columns(self, rolled: int | None) -> None:
        self._context.close_sheet()
        self._rolled = rolled
        self._changed()

    def _roll_for_who_begins(self, view: View) -> None:
        opening = replace(rolled_opening(view.position.board, view.position.rules, Random()), columns=None)
        if roller := first_roller(opening.red, opening.yellow):
            self._context.send(commands.SetTurn(roller, roller), then=partial(self._tell, opening_text(opening)))
