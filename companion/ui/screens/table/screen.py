"""The table screen: it draws the controller's view, and sends it each tap."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from kivy.clock import Clock

from companion.controller import commands, events
from companion.controller.view import View
from companion.game.phase import Phase
from companion.language import _
from companion.text import prompts
from companion.ui.board.scene import Scene
from companion.ui.board.view import BoardView
from companion.ui.context import Context
from companion.ui.dice_tray import DiceTray
from companion.ui.displays import Display
from companion.ui.kit import theme
from companion.ui.kit.bars import TurnStrip
from companion.ui.kit.confetti import Confetti
from companion.ui.kit.keys import Key
from companion.ui.kit.pictures import Disc
from companion.ui.kit.prompt import Prompt, Step
from companion.ui.kit.stage import Stage
from companion.ui.players import level_name
from companion.ui.rule_sheet import rule_link
from companion.ui.screen import Screen
from companion.ui.screens.table import corrections
from companion.ui.screens.table.display import seats, turn_chips
from companion.ui.screens.table.menu import show_menu
from companion.ui.screens.table.narrator import Narrator
from companion.ui.screens.table.notices import Notice, notice_of, with_notice
from companion.ui.screens.table.offers import Aside, Offers
from companion.ui.screens.table.players_bar import PlayersBar, Status
from companion.ui.screens.table.series_score import SeriesScore
from companion.ui.screens.table.watching import Watching
from okto import Cell, Colour, OktoError

if TYPE_CHECKING:
    from vision.grid import Grid

NOTICE_SECONDS = 5
UNSURE_SECONDS = 0.6  # before the table shows that it is


class TableScreen(Screen):
    def __init__(self, context: Context, marked: "Grid | None" = None) -> None:
        super().__init__(context)
        self._bar = PlayersBar(context.back, self._show_menu, self._show_path)
        self._board = BoardView(self._tap_cell, straightens=True)
        self._tray, self._winner = DiceTray(self._tap_die), Disc(Colour.RED)
        self._prompt = Prompt(self._tray)
        self._strip = TurnStrip(self._recall)
        self._confetti = Confetti()
        self._stage = stage = Stage(self._bar, self._board, self._prompt, self._strip)
        stage.add_widget(self._confetti)
        stage.bind(pos=self._confetti.setter("pos"), size=self._confetti.setter("size"))
        self.add_widget(stage)
        self._watching = Watching(context, self._board, self._refresh, marked)
        self._aside: Aside | None = None
        self._notice: Notice | None = None
        self._drop_notice = Clock.create_trigger(lambda _elapsed: self._tell(None), NOTICE_SECONDS)
        self._refresh_soon = Clock.create_trigger(lambda _elapsed: self._refresh(), UNSURE_SECONDS)
        self._correcting = False  # the next tap on the board asks what is there
        self._offers = Offers(context, self._look_at, self._correct_cell, self._ask_about, self._tell_of)
        self._narrator = Narrator(context.voice, self._tell_of)
        self._series = SeriesScore(context, self._refresh)
        self._in_front = False

    @property
    def awaits_reading(self) -> bool:
        return self._watching.is_on and not self._watching.has_read and self.problem is None

    @property
    def problem(self) -> OktoError | None:
        return self._watching.problem or (self.context.view.problem if self.context.view else None)

    def enter(self) -> None:
        self._in_front = True
        self._refresh()

    def leave(self) -> None:
        self._in_front = False
        self._watching.switch(False)

    def step_back(self) -> bool:
        looking_aside = self._aside is not None or self._correcting
        if looking_aside:
            self._look_at(None)
        return looking_aside

    def press_key(self, key: Key) -> bool:
        view = self.context.view
        if view is None:
            return False
        if key is Key.UNDO:
            self._look_at(None)
            self.context.controller.send(commands.Undo())
            return True
        if key is Key.SPACE and not self._aside and _offers_roll(view):
            self._offers.roll(view)
            return True
        # With no cell to choose, Enter is left to the main button, such as Roll or Rematch.
        has_no_cell = self._aside or (not self._correcting and (view.result or _offers_roll(view)))
        return not (key is Key.ENTER and has_no_cell) and self._board.press_key(key)

    def hear(self, event: events.Event) -> None:
        match event:
            case events.ViewChanged(view):
                if self._notice and self._notice.is_refusal:
                    self._notice = None
                if view and view.game.details.at_table:
                    self._narrator.follow(view)
                self._refresh_for(view)
            case events.Rolled():
                self._tray.roll()
                if event.values == (8, 8):
                    self._confetti.throw([theme.ACCENT, theme.OTHER_DIE])
            case events.GameEnded(result):
                self._aside = None
                view = self.context.view
                if view and result.winner and result.winner is not view.game.details.computer:
                    ink = theme.disc_inks(view.game.details.game_set).of(result.winner)
                    self._confetti.throw([ink, theme.ACCENT, theme.OTHER_DIE, ink])
            case events.FoulCalled() | events.TurnTakenBack() | events.GameBegan():
                self._aside = self._notice = None
        if notice := notice_of(event, self.context.view):
            self._tell(notice)

    # What shows.

    def _refresh_for(self, view: View | None) -> None:
        """A hand that lifts the dice leaves the referee unsure for an instant, which is not worth showing."""
        if view and view.phase is Phase.UNSURE and not view.question:
            self._refresh_soon()
        else:
            self._refresh()

    def _refresh(self) -> None:
        self._refresh_soon.cancel()
        view = self.context.view
        if not self._in_front:
            return
        if view is None:
            self._board.show(Scene())
            start = Step(_("New game"), partial(self.context.replace, "new_game"), "main")
            self._prompt.show(_("No game is in hand"), steps=[start])
            return
        if view.game.details.at_table != self._watching.is_on:
            self._watching.switch(view.game.details.at_table)
        self._stage.is_played_on = not view.game.details.at_table
        display = self._display(view)
        diagram = self.context.store.settings.diagram or display.past_turn is not None
        self._watching.show_picture(self._watching.is_on and not diagram and not self._watching.problem)
        self._board.show(display.scene, animate=self._aside is None)
        self._series.follow(view)
        self._bar.show(seats(view), Status(*self._status(view), self._series.wins))
        self._tray.show(display.dice)
        needs_room = display.filled or (self.context.is_phone and (view.advice or view.question))
        self._prompt.leading = None if needs_room else self._tray
        if view.result and view.result.winner and self._aside is None and not view.violations:
            self._winner.colour, self._winner.inks = view.result.winner, display.scene.inks
            self._prompt.leading = self._winner
        link = rule_link(self.context, display.rule)
        self._prompt.show(display.headline, display.detail, display.steps, display.outline, link, display.filled)
        chips = turn_chips(view)
        self._strip.turns, self._strip.inks = chips, display.scene.inks
        recalled = display.past_turn is not None and display.past_turn >= 0
        self._strip.current = display.past_turn if recalled else len(chips) - 1

    def _status(self, view: View) -> tuple[str, theme.Ink]:
        details, series = view.game.details, self._series.text(view)
        if self._watching.is_on:
            words, ink = self._watching.status
            return series if series and ink is theme.ACCENT else words, ink  # the icon still says that it is watching
        if view.thinking:
            return _("Thinking…"), theme.QUIET
        if details.computer:
            level = level_name(details.level)
            return f"{level} · {series}" if series else _("Against the computer · {level}", level=level), theme.CLEAR
        return series, theme.CLEAR

    def _display(self, view: View) -> Display:
        back = Step(_("Back to the game"), partial(self._look_at, None), "main")
        if self._aside:
            aside = self._aside(view)
            return replace(aside, steps=[*aside.steps, back])
        display = self._offers.now(view, self._watching.problem)
        if self._correcting:
            headline, detail = _("Tap the cell that is wrong"), _("Then say what is really on it.")
            return Display(
                replace(display.scene, callouts=()), headline, detail, [back], theme.UNSURE, dice=display.dice
            )
        return with_notice(display, self._notice, view) if self._notice and not self._watching.problem else display

    # What taps do.

    def _tell(self, notice: Notice | None) -> None:
        self._notice = notice
        self._drop_notice.cancel()
        if notice:
            self._drop_notice()
        self._refresh()

    def _tell_of(self, text: str) -> None:
        self._tell(Notice(text))

    def _look_at(self, aside: Aside | None) -> None:
        self._aside, self._correcting = aside, False
        self._refresh()

    def _tap_cell(self, cell: Cell) -> None:
        view = self.context.view
        if view is None:
            return
        details = view.game.details
        standing_dice = details.app_rolls and view.phase is Phase.STAND_DICE
        if self._aside:
            self._look_at(None)
        elif self._correcting or (details.at_table and not standing_dice):
            self._ask_about([cell])
        else:
            self.context.controller.send(commands.TapCell(cell))

    def _tap_die(self, index: int) -> None:
        view = self.context.view
        if view is None or self._aside:
            return
        position = view.position
        if _offers_roll(view):
            self._offers.roll(view)
        elif position.in_hand:
            self.context.controller.send(commands.ChooseDie(max(0, index - len(position.dice))))
        elif index < len(position.dice):
            self._tap_cell(position.dice[index].cell)

    def _ask_about(self, cells: list[Cell]) -> None:
        if self._aside or self._correcting:
            self._look_at(None)
        if self.context.view:
            corrections.ask_about_cells(self.context, self.context.view, cells, self._watching)

    def _correct_cell(self) -> None:
        self._aside, self._correcting = None, True
        self._refresh()

    def _recall(self, place: int) -> None:
        view = self.context.view
        is_past = view is not None and place < len(view.game.state.turns)
        self._look_at(partial(self._offers.past_turn, place) if is_past else None)

    def _show_path(self, colour: Colour) -> None:
        if self.context.view and not self.context.view.result:
            self._look_at(partial(self._offers.best_path, colour))

    def _show_menu(self) -> None:
        if self.context.view:
            show_menu(
                self.context,
                self.context.view,
                self._correct_cell,
                self._show_path,
                self._offers.view_step(),
                self._watching.turn_round,
            )


def _offers_roll(view: View) -> bool:
    return any(isinstance(action.command, commands.RollDice) for action in prompts.prompt_for(view).actions)
