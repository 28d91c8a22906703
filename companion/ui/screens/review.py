"""The review of a game: the graph of the chances, each player's accuracy, and the turns that decided it."""

import threading
from dataclasses import replace
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.coach.reasons import chance_text
from companion.coach.review import KeyTurn, Review, review
from companion.coach.review_text import key_turn_text, key_turn_title, review_notes
from companion.game.marks import Marks
from companion.language import _, speaking_of
from companion.storage.saved_game import SavedGame
from companion.text.turns import turn_text
from companion.ui.board.scene import Scene
from companion.ui.board.view import BoardView
from companion.ui.chance_graph import ChanceGraph
from companion.ui.context import Context, post
from companion.ui.kit import theme
from companion.ui.kit.bars import TopBar
from companion.ui.kit.buttons import icon_button
from companion.ui.kit.drawn import place
from companion.ui.kit.keys import Key
from companion.ui.kit.layout import show_only
from companion.ui.kit.prompt import Prompt, Step
from companion.ui.kit.stage import Stage
from companion.ui.screen import Screen
from okto import Colour, Interrupted, outcome
from okto.position import changes
from okto.rounds import with_turn_laid


def _ink(key_turn: KeyTurn) -> theme.Ink:
    return theme.UNSURE if key_turn.is_luck else theme.FOUL


class GraphPanel(Widget):
    """The graph beside the prompt where there is room, and above it otherwise."""

    def __init__(self, graph: ChanceGraph, prompt: Prompt) -> None:
        super().__init__()
        self.graph, self.prompt = graph, prompt
        show_only(self, graph, prompt)
        self.bind(pos=self._arrange, size=self._arrange)

    def _arrange(self, *_: object) -> None:
        if self.width > 3.5 * self.height:
            width = self.width * 0.42
            place(self.graph, self.x, self.y, width, self.height)
            place(self.prompt, self.x + width + theme.GAP, self.y, self.width - width - theme.GAP, self.height)
        else:
            height = self.height * 0.47
            place(self.graph, self.x, self.top - height, self.width, height)
            place(self.prompt, self.x, self.y, self.width, self.height - height - theme.GAP)


class ReviewScreen(Screen):
    """A `number` here counts all the turns played, passes too, so that 0 is the start."""

    def __init__(self, context: Context, game: SavedGame) -> None:
        super().__init__(context)
        self._turns = game.state.turns
        self._details = game.details
        self._inks = theme.disc_inks(game.details.game_set)
        self._review: Review | None = None
        self._left = threading.Event()
        self._shown = 0
        self._board, self._prompt = BoardView(), Prompt()
        self._graph = ChanceGraph(self._go_to, inks=self._inks)
        self._panel = GraphPanel(self._graph, self._prompt)
        self._earlier = icon_button("back", _("Previous turn"), None, "plain")
        self._later = icon_button("next", _("Next turn"), None, "plain")
        self._stage = Stage(TopBar(_("Review"), context.back, self._earlier, self._later), self._board, self._panel)
        self.add_widget(self._stage)
        self.bind(size=self._fit_panel)

    def enter(self) -> None:
        if self._review is None:
            self._left = left = threading.Event()
            self._show_progress(left, 0)
            self.context.in_background(partial(self._think, left), self._reviewed)

    def leave(self) -> None:
        self._left.set()

    def press_key(self, key: Key) -> bool:
        last = len(self._turns)
        numbers = {Key.LEFT: max(0, self._shown - 1), Key.RIGHT: min(last, self._shown + 1), Key.HOME: 0, Key.END: last}
        if key in numbers:
            self._go_to(numbers[key])
        return key in numbers

    def _think(self, left: threading.Event) -> Review | None:
        def progress(done: int, _total: int) -> None:
            post(partial(self._show_progress, left, done))

        try:
            return review(self._turns, stop=left.is_set, progress=progress)
        except Interrupted:
            return None

    def _show_progress(self, left: threading.Event, done: int) -> None:
        if self._review is None and not left.is_set():
            self._board.show(self._scene_after(done), animate=False)
            detail = f"{100 * done // max(1, len(self._turns))}%"
            self._prompt.show(_("Going through the game…"), detail)

    def _reviewed(self, found: Review | None) -> None:
        if found is not None and self._review is None:
            self._review, self._graph.chances = found, found.chances
            self._graph.missed, self._graph.accuracy = found.missed, found.accuracy
            self._graph.marked = [(each.number, _ink(each)) for each in found.key_turns]
            self._go_to(found.key_turns[0].number if found.key_turns else len(self._turns))

    def _fit_panel(self, *_: object) -> None:
        upright = self.height > self.width
        self._stage.panel_height = dp(290) if upright else dp(150) if self.context.is_phone else dp(200)

    @property
    def _key_turn(self) -> KeyTurn | None:
        key_turns = self._review.key_turns if self._review else ()
        return next((key_turn for key_turn in key_turns if key_turn.number == self._shown), None)

    def _scene_after(self, number: int) -> Scene:
        if not number:
            return Scene(replace(self._turns[0].before, dice=()) if self._turns else None, inks=self._inks)
        turn = self._turns[number - 1]
        position = with_turn_laid(turn.before, turn.after)
        ended, laid = outcome(position), frozenset(changes(turn.before.pieces, turn.after))
        return Scene(position, Marks(chosen=laid, path=ended.path if ended else ()), self._inks)

    def _go_to(self, number: int) -> None:
        if self._review is None:
            return
        self._shown = self._graph.current = number
        self._earlier.action = partial(self._go_to, number - 1) if number else None
        self._later.action = partial(self._go_to, number + 1) if number < len(self._turns) else None
        self._board.show(self._scene_after(number), animate=False)
        with speaking_of(self._details.sides):
            self._describe_turn(self._review)

    def _describe_turn(self, found: Review) -> None:
        key_turn, numbers = self._key_turn, [each.number for each in found.key_turns]
        others = [each for each in numbers if each > self._shown] + [each for each in numbers if each < self._shown]
        shares_room = key_turn is not None and key_turn.better is not None
        steps = [
            Step(_("Next key turn"), partial(self._go_to, each), icon="last", brief=shares_room) for each in others[:1]
        ]
        if key_turn is None:
            self._prompt.show(*self._plain_words(found), steps)
            return
        if better := key_turn.better:
            retry = partial(self.context.open, "retry", key_turn=key_turn, better=better, details=self._details)
            steps.append(Step(_("Try it again"), retry, "main"))
        self._prompt.show(key_turn_title(key_turn), key_turn_text(key_turn), steps, _ink(key_turn))

    def _plain_words(self, found: Review) -> tuple[str, str]:
        """For a turn that decided nothing. The last one also carries the notes on the whole game."""
        if not self._turns:
            return _("Review"), " ".join(review_notes(found))
        chance = found.chances[self._shown]
        leader = Colour.RED if chance >= 0.5 else Colour.YELLOW
        words = [chance_text(leader, max(chance, 1 - chance))]
        if not self._shown:
            return _("The start"), words[0]
        if self._shown == len(self._turns):
            words += review_notes(found)
        played = turn_text(self._turns[self._shown - 1]).removesuffix(".")
        return _("Turn {number}", number=self._shown), " ".join([played + ".", *words])
