"""The review of a game: the graph of the chances, the turns that decided it, and a second try at each."""

import threading
from dataclasses import replace
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.coach.attempt import Attempt
from companion.coach.reasons import chance_text, reason
from companion.coach.retry import Grade, attempt_of, graded, guide_text
from companion.coach.review import KeyTurn, Review, review, turn_number
from companion.coach.review_text import key_turn_text, key_turn_title, review_notes, turn_name
from companion.language import _, colour_names
from companion.marks import Marks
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
from companion.ui.kit.layout import show_only
from companion.ui.kit.prompt import Prompt, Step
from companion.ui.kit.stage import Stage
from companion.ui.rule_sheet import rule_link
from companion.ui.screen import Screen
from okto import Cell, Colour, Hint, Interrupted, OktoError, outcome
from okto.position import changes
from okto.rounds import after_turn


def _ink(key_turn: KeyTurn) -> theme.Ink:
    return theme.UNSURE if key_turn.is_luck else theme.FOUL


class GraphPanel(Widget):
    """The graph beside the prompt where there is room, and above it otherwise."""

    def __init__(self, graph: ChanceGraph, prompt: Prompt) -> None:
        super().__init__()
        self.graph, self.prompt, self.shows_graph = graph, prompt, True
        self.bind(pos=self.arrange, size=self.arrange)

    def arrange(self, *_: object) -> None:
        show_only(self, self.graph if self.shows_graph else None, self.prompt)
        if not self.shows_graph:
            place(self.prompt, *self.pos, *self.size)
        elif self.width > 3.5 * self.height:
            width = self.width * 0.42
            place(self.graph, self.x, self.y, width, self.height)
            place(self.prompt, self.x + width + theme.GAP, self.y, self.width - width - theme.GAP, self.height)
        else:
            height = self.height * 0.32
            place(self.graph, self.x, self.top - height, self.width, height)
            place(self.prompt, self.x, self.y, self.width, self.height - height - theme.GAP)


class ReviewScreen(Screen):
    """A `number` here counts all the turns played, passes too, so that 0 is the start."""

    def __init__(self, context: Context, game: SavedGame) -> None:
        super().__init__(context)
        self._turns = game.state.turns
        self._colour_names = game.details.game_set.colour_names
        self._inks = theme.disc_inks(game.details.game_set)
        self._review: Review | None = None
        self._left = threading.Event()
        self._shown = 0
        self._attempt: Attempt | None = None
        self._grade: Grade | None = None
        self._board, self._prompt = BoardView(self._tap), Prompt()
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

    def step_back(self) -> bool:
        trying = self._attempt is not None
        if trying:
            self._go_to(self._shown)
        return trying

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
            self._graph.marked = [(each.index + 1, _ink(each)) for each in found.key_turns]
            self._go_to(found.key_turns[0].index + 1 if found.key_turns else len(self._turns))

    def _fit_panel(self, *_: object) -> None:
        self._panel.shows_graph = self._attempt is None
        stacked = self.height > self.width and self._panel.shows_graph
        self._stage.panel_height = dp(230) if stacked else dp(150) if self.context.is_phone else dp(190)
        self._panel.arrange()

    @property
    def _key_turn(self) -> KeyTurn | None:
        key_turns = self._review.key_turns if self._review else ()
        return next((key_turn for key_turn in key_turns if key_turn.index + 1 == self._shown), None)

    def _scene_after(self, number: int) -> Scene:
        if not number:
            return Scene(replace(self._turns[0].before, dice=()) if self._turns else None, inks=self._inks)
        turn = self._turns[number - 1]
        position = after_turn(turn.before, turn.after)
        ended, laid = outcome(position), frozenset(changes(turn.before.pieces, turn.after))
        return Scene(position, Marks(chosen=laid, path=ended.path if ended else ()), self._inks)

    def _go_to(self, number: int) -> None:
        if self._review is None:
            return
        self._shown = self._graph.current = number
        self._attempt = self._grade = None
        self._fit_panel()
        self._earlier.action = partial(self._go_to, number - 1) if number else None
        self._later.action = partial(self._go_to, number + 1) if number < len(self._turns) else None
        self._board.show(self._scene_after(number), animate=False)
        with colour_names(*self._colour_names):
            self._describe_turn(self._review)

    def _describe_turn(self, found: Review) -> None:
        key_turn, number, numbers = self._key_turn, self._shown, [each.index + 1 for each in found.key_turns]
        others = [each for each in numbers if each > number] + [each for each in numbers if each < number]
        steps = [Step(_("Next key turn"), partial(self._go_to, others[0]))] if others else []
        if key_turn is None:
            self._prompt.show(*self._plain_words(found), steps)
            return
        if key_turn.better:
            steps.append(Step(_("Better move"), partial(self._try, Attempt(key_turn.start)), "main"))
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
        turn = self._turns[self._shown - 1]
        if self._shown == len(self._turns):
            words += review_notes(found)
        title = turn_name(turn, turn_number(self._turns, self._shown - 1))
        return title, " ".join([turn_text(turn) + ".", *words])

    def _tap(self, cell: Cell) -> None:
        if self._attempt is not None:
            try:
                self._try(self._attempt.tapped(cell))
            except OktoError as error:
                self.context.warn(error)

    def _try(self, attempt: Attempt, hand_in: bool = False) -> None:
        key_turn = self._key_turn
        if key_turn is None or key_turn.better is None:
            return
        with colour_names(*self._colour_names):
            self._attempt, self._grade = attempt, graded(key_turn, attempt) if hand_in else None
            why = reason(key_turn.start, key_turn.better)
        self._fit_panel()
        self._board.show(self._scene_of_try(attempt, key_turn.better))
        touched = bool(attempt.laid or attempt.stood)
        steps = [
            Step(_("Back to the graph"), self.step_back, icon="chart", brief=True),
            Step(
                _("Start again"),
                partial(self._try, Attempt(key_turn.start)) if touched else None,
                "plain",
                "again",
                True,
            ),
            Step(_("Show me"), partial(self._try, attempt_of(key_turn.start, key_turn.better), True)),
            Step(_("Done"), partial(self._try, attempt, True) if attempt.is_whole and not hand_in else None, "main"),
        ]
        grade = self._grade
        if grade is None:
            self._prompt.show(guide_text(attempt, key_turn.better), why, steps)
        elif grade.violation:
            link = rule_link(self.context, grade.violation.rule)
            self._prompt.show(grade.headline, grade.text, steps, theme.FOUL, link)
        else:
            self._prompt.show(grade.headline, grade.text, steps, theme.GOOD if grade.good else theme.UNSURE)

    def _scene_of_try(self, attempt: Attempt, better: Hint) -> Scene:
        """The better move shows faintly, wherever it is not laid yet."""
        position, laid = attempt.position, frozenset(dict(attempt.laid))
        violation = self._grade.violation if self._grade else None
        faults = frozenset(violation.cells if violation else ())
        return Scene(
            position,
            Marks(chosen=laid - faults, faults=faults),
            self._inks,
            advised=frozenset(changes(attempt.start.pieces, better.pieces)) - laid - set(dict(position.dice)),
            advised_colour=attempt.mover,
            advised_dice=tuple(die for die in better.dice if die not in position.dice and die.cell not in laid),
        )
