"""Replay: a saved game, turn by turn."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout

from companion.camera.feed import Preview
from companion.camera.kept_pictures import open_kept_picture
from companion.controller import commands
from companion.game.marks import Marks
from companion.language import _, speaking_of
from companion.storage.saved_game import SavedGame
from companion.text.turns import final_result, opening_text, ruling_text, turn_text
from companion.text.verdicts import result_text
from companion.ui import displays
from companion.ui.board.scene import Scene
from companion.ui.board.view import BoardView
from companion.ui.context import Context
from companion.ui.dice_tray import DiceTray
from companion.ui.displays import Display
from companion.ui.kit import theme
from companion.ui.kit.bars import TopBar
from companion.ui.kit.buttons import icon_button
from companion.ui.kit.choices import Scrubber
from companion.ui.kit.keys import Key
from companion.ui.kit.layout import Row, Scroll, show_only
from companion.ui.kit.prompt import Prompt, Step
from companion.ui.kit.sheets import MenuItem
from companion.ui.kit.stage import Stage
from companion.ui.rule_sheet import rule_link
from companion.ui.saved_games import continue_game, game_actions, players_text, started_text
from companion.ui.screen import Screen
from companion.ui.turn_list import ListedTurn, TurnList
from companion.ui.verdict_card import share_verdict
from okto import Turn
from vision.grid import Grid

LIST_WIDTH, ROOM_FOR_LIST = dp(290), dp(780)
TURN_SECONDS = 1.5  # while it plays by itself


class Pictures(NamedTuple):
    turn: Turn
    before: tuple[Preview, Grid]
    after: tuple[Preview, Grid]


class ReplayScreen(Screen):
    """A place counts turns as people do, from 1, with 0 for the start. Those taken back come after the last."""

    def __init__(self, context: Context, game: SavedGame, turn: int | None = None) -> None:
        super().__init__(context)
        self._game, self._inks = game, theme.disc_inks(game.details.game_set)
        self._shows_before = self._shows_diagram = False
        self._pictures: Pictures | None = None
        self._board, self._tray = BoardView(straightens=True), DiceTray(lambda _die: None)
        self._prompt = Prompt(self._tray)
        self._slider = Scrubber(self._go_to)
        self._earlier = icon_button("back", _("Previous turn"), None, "plain")
        self._later = icon_button("next", _("Next turn"), None, "plain")
        self._next_foul = icon_button("flag", _("Next foul"), None, "danger")
        self._play = icon_button("play", _("Play the game back"), self._switch_playing, "plain")
        self._pause = icon_button("pause", _("Pause"), self._switch_playing, "plain")
        self._ticker = Clock.create_trigger(lambda _elapsed: self._play_next(), TURN_SECONDS, interval=True)
        self._list_button = icon_button("list", _("All turns"), self._show_list)
        self._controls = Row(padding=(theme.GAP, 0, theme.GAP, theme.GAP))
        self._list = TurnList(self._inks, self._go_to)
        self._list_scroll = Scroll(self._list, size_hint_x=None, width=LIST_WIDTH)
        self._menu_button = icon_button("more", _("Menu"), self._show_menu)
        self._bar = TopBar(players_text(game), context.back)
        self._back_button = self._bar.children[-1]
        self._main = BoxLayout(orientation="vertical")
        show_only(self._main, Stage(self._bar, self._board, self._prompt), self._controls)
        self.orientation = "horizontal"
        self.bind(size=self._arrange)

        self._place = len(self._turns) if turn is None else min(turn + 1, len(self._turns))
        self._show_game(game)
        self._go_to(self._place)

    def leave(self) -> None:
        self._ticker.cancel()
        self._show_controls()

    def press_key(self, key: Key) -> bool:
        if key is Key.SPACE and self._turns:
            self._switch_playing()
            return True
        return super().press_key(key)

    def _arrange(self, *_size: object) -> None:
        has_list = self.width >= ROOM_FOR_LIST
        side = theme.GAP if theme.is_phone(self.size) else dp(20)
        self._controls.padding = (side, 0, side, side)
        self._list.padding = (0, dp(14), dp(14), dp(14))
        self._bar.show(self._back_button, self._bar.title, None if has_list else self._list_button, self._menu_button)
        show_only(self, self._main, self._list_scroll if has_list else None)

    def _listed(self) -> list[ListedTurn]:
        game = self._game
        with speaking_of(game.details.sides):
            listed = [
                ListedTurn(place, turn.player, turn_text(turn), turn.legal, place > len(self._turns))
                for place, turn in enumerate([*self._turns, *game.taken_back], 1)
            ]
            if game.opening and (roller := game.state.opening.roller):
                listed.insert(0, ListedTurn(0, roller, opening_text(game.opening), legal=True, taken_back=False))
        return listed

    def _show_game(self, game: SavedGame | None) -> None:
        self._game = game or self._game
        self._fouls = [place for place, turn in enumerate(self._turns, 1) if turn.legal is False]
        self._slider.most, self._slider.marked = len(self._turns), tuple(self._fouls)
        self._show_controls()
        self._list.show_items(self._listed())
        self._refresh()

    def _show_controls(self) -> None:
        playing = self._pause if self._ticker.is_triggered else self._play
        foul = self._next_foul if self._fouls else None
        self._controls.show(playing if self._turns else None, self._earlier, self._slider, self._later, foul)

    @property
    def _turns(self) -> tuple[Turn, ...]:
        return self._game.state.turns

    @property
    def _turn(self) -> Turn | None:
        turns = self._turns + self._game.taken_back
        return turns[self._place - 1] if 0 < self._place <= len(turns) else None

    @property
    def _is_taken_back(self) -> bool:
        return self._place > len(self._turns)

    def _switch_playing(self) -> None:
        """From the last turn, it starts again."""
        if self._ticker.is_triggered:
            self._ticker.cancel()
        else:
            self._ticker()
            self._show_place(0 if self._place >= len(self._turns) else self._place)
        self._show_controls()

    def _play_next(self) -> None:
        if self.context.stack.sheet is None:
            self._show_place(self._place + 1, animate=True)
        if self._place >= len(self._turns):
            self._switch_playing()

    def _go_to(self, place: int) -> None:
        """Choosing a turn stops the playing."""
        if self._ticker.is_triggered:
            self._switch_playing()
        self._show_place(place)

    def _show_place(self, place: int, animate: bool = False) -> None:
        self._place, self._shows_before = place, False
        self._refresh(animate)
        turn, games = self._turn, self.context.store.games
        if turn and (paths := games.pictures(self._game, turn)):
            shape = turn.before.board.shape

            def load() -> Pictures:
                return Pictures(turn, *(open_kept_picture(path, shape) for path in paths))

            self.context.in_background(load, self._show_pictures)

    def _show_pictures(self, pictures: Pictures) -> None:
        if self._is_of_this_turn(pictures):
            self._pictures = pictures
            self._refresh()

    def _is_of_this_turn(self, pictures: Pictures | None) -> bool:
        turn = self._turn
        return bool(pictures and turn and (pictures.turn.before, pictures.turn.after) == (turn.before, turn.after))

    def _picture(self) -> tuple[Preview, Grid] | None:
        if self._pictures is None or self._shows_diagram or not self._is_of_this_turn(self._pictures):
            return None
        return self._pictures.before if self._shows_before else self._pictures.after

    def _refresh(self, animate: bool = False) -> None:
        place, last, picture = self._place, len(self._turns), self._picture()
        with speaking_of(self._game.details.sides):
            display = self._display()
        self._board.show_picture(picture[0] if picture else None)
        self._board.show_grid(picture[1] if picture else None)
        self._board.show(display.scene, animate=animate)
        self._tray.show(display.dice)
        link = rule_link(self.context, display.rule)
        self._prompt.show(display.headline, display.detail, self._steps(), display.outline, link)
        self._slider.value = min(place, last)
        self._earlier.action = partial(self._go_to, min(place - 1, last)) if place else None
        self._later.action = partial(self._go_to, place + 1) if place < last else None
        fouls = [*(foul for foul in self._fouls if foul > place), *self._fouls]
        self._next_foul.action = partial(self._go_to, fouls[0]) if fouls else None
        self._list.mark(place)

    def _display(self) -> Display:
        turn, state = self._turn, self._game.state
        if turn is None:
            scene = Scene(state.opening if self._turns else state.position, inks=self._inks)
            opening = self._game.opening
            return Display(scene, _("The start"), opening_text(opening) if opening else started_text(self._game))
        if self._shows_before:
            scene, dice = Scene(turn.before, inks=self._inks), displays.dice_at_fault(turn.before)
            return Display(scene, _("Before the turn"), turn_text(turn), dice=dice)
        display = displays.past_turn(turn, self._place - 1, self._inks)
        if self._is_taken_back:
            return replace(display, headline=_("Taken back"), detail=f"{turn_text(turn)}. {ruling_text(turn)}.")
        if turn.legal is not True:
            return replace(display, outline=theme.UNSURE if turn.legal is None else theme.FOUL)
        if self._place == len(self._turns) and (result := final_result(state)):
            scene = replace(display.scene, marks=Marks(chosen=display.scene.marks.chosen, path=result.path))
            return replace(display, scene=scene, headline=result_text(result))
        return display

    def _steps(self) -> list[Step]:
        turn, game, steps = self._turn, self._game, []
        if turn and (turn.legal is not True or turn.overruled or turn.settled):
            text, icon = (_("After"), "last") if self._shows_before else (_("Before"), "first")
            steps.append(Step(_("Share"), self._share, icon="share", brief=True))
            steps.append(Step(text, self._switch_side, icon=icon))
        if self._place == len(self._turns) and final_result(game.state) is None:
            steps.append(Step(_("Continue"), partial(continue_game, self.context, game), "main"))
        elif self._place == len(self._turns) and turn:
            steps.append(Step(_("Review"), partial(self.context.open, "review", game=game), "main"))
        elif turn and turn.legal is not True and not self._is_taken_back:
            steps.append(Step(_("Call it legal"), partial(self._overrule, True)))
        return steps

    def _switch_side(self) -> None:
        self._shows_before = not self._shows_before
        self._refresh()

    def _switch_view(self) -> None:
        self._shows_diagram = not self._shows_diagram
        self._refresh()

    def _overrule(self, legal: bool) -> None:
        context, game_id = self.context, self._game.id
        reload = partial(context.in_background, partial(context.store.games.load, game_id), self._show_game)
        context.send(commands.Overrule(self._place - 1, legal, game_id), then=reload)

    def _share(self) -> None:
        self._shows_before = False
        self._refresh()
        with speaking_of(self._game.details.sides):
            display = self._display()
        caption = f"{players_text(self._game)} · {started_text(self._game)}"
        share_verdict(self.context, display, caption, self._picture())

    def _show_list(self) -> None:
        def pick(place: int) -> None:
            self.context.close_sheet()
            self._go_to(place)

        turns = TurnList(self._inks, pick)
        turns.show_items(self._listed())
        self.context.sheet(_("All turns"), turns)
        turns.mark(self._place)

    def _show_menu(self) -> None:
        turn, items = self._turn, []
        if turn and not self._is_taken_back:
            if turn.legal is not True:
                items.append(MenuItem(_("Call it legal"), partial(self._overrule, True), "check"))
            if turn.legal is not False:
                items.append(MenuItem(_("Call a foul"), partial(self._overrule, False), "flag"))
        if turn:
            items.append(MenuItem(_("Share this verdict"), self._share, "photo"))
        if self._is_of_this_turn(self._pictures):
            text, icon = (_("Photo"), "camera") if self._shows_diagram else (_("Diagram"), "diagram")
            items.append(MenuItem(text, self._switch_view, icon))
        self.context.menu(_("Menu"), [*items, *game_actions(self.context, self._game)])
