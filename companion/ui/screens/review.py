"""The review of a game: the graph of the chances, the turns that decided it, and a second try at each."""

import threading
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.coach.draft import Draft
from companion.coach.reasons import chance_text, reason
from companion.coach.retry import Grade, draft_of, graded, guide_text
from companion.coach.review import Cause, Moment, Review, review
from companion.coach.review_text import moment_text, moment_title, review_notes
from companion.language import _, sentence
from companion.marks import Marks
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
from companion.words import turn_text
from okto import Cell, Colour, Hint, Interrupted, OktoError, Turn, outcome
from okto.position import changes
from okto.rounds import after_turn

CAUSE_INKS = {Cause.BAD_LUCK: theme.UNSURE, Cause.GOOD_LUCK: theme.UNSURE}  # the rest are a player's own doing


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
    """`number` counts the turns played on the board shown, so that 0 is the start."""

    def __init__(self, context: Context, game: Any) -> None:
        super().__init__(context)
        self._turns: tuple[Turn, ...] = tuple(game.turns)
        self._inks = theme.STANDARD_DISCS
        self._review: Review | None = None
        self._left = threading.Event()
        self._number = 0
        self._draft: Draft | None = None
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
        trying = self._draft is not None
        if trying:
            self._go_to(self._number)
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
            detail = _("Turn {number} of {count}", number=done, count=len(self._turns))
            self._prompt.show(_("Going through the game…"), detail)

    def _reviewed(self, found: Review | None) -> None:
        if found is not None and self._review is None:
            self._review, self._graph.chances = found, found.chances
            self._graph.marked = [(each.index + 1, CAUSE_INKS.get(each.cause, theme.FOUL)) for each in found.moments]
            self._go_to(found.moments[0].index + 1 if found.moments else len(self._turns))

    def _fit_panel(self, *_: object) -> None:
        self._panel.shows_graph = self._draft is None
        stacked = self.height > self.width and self._panel.shows_graph
        self._stage.panel_height = dp(230) if stacked else dp(150) if self.context.is_phone else dp(190)
        self._panel.arrange()

    @property
    def _moment(self) -> Moment | None:
        moments = self._review.moments if self._review else ()
        return next((moment for moment in moments if moment.index + 1 == self._number), None)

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
        self._number = self._graph.current = number
        self._draft = self._grade = None
        self._fit_panel()
        self._earlier.action = partial(self._go_to, number - 1) if number else None
        self._later.action = partial(self._go_to, number + 1) if number < len(self._turns) else None
        self._board.show(self._scene_after(number), animate=False)
        moment, numbers = self._moment, [each.index + 1 for each in self._review.moments]
        others = [each for each in numbers if each > number] + [each for each in numbers if each < number]
        steps = [Step(_("Next key turn"), partial(self._go_to, others[0]))] if others else []
        if moment is None:
            self._prompt.show(*self._plain_words(self._review), steps)
            return
        if moment.better:
            steps.append(Step(_("Better move"), partial(self._try, Draft(moment.start)), "main"))
        self._prompt.show(moment_title(moment), moment_text(moment), steps, CAUSE_INKS.get(moment.cause, theme.FOUL))

    def _plain_words(self, found: Review) -> tuple[str, str]:
        """For a turn that decided nothing. The last one also carries the notes on the whole game."""
        if not self._turns:
            return _("Review"), " ".join(review_notes(found))
        chance = found.chances[self._number]
        leader = Colour.RED if chance >= 0.5 else Colour.YELLOW
        words = [chance_text(leader, max(chance, 1 - chance))]
        if not self._number:
            return _("The start"), words[0]
        turn = self._turns[self._number - 1]
        if self._number == len(self._turns):
            words += review_notes(found)
        title = _("Turn {number} of {count}", number=self._number, count=len(self._turns))
        return title, " ".join([turn_text(turn.before, turn.after) + ".", *words])

    def _tap(self, cell: Cell) -> None:
        if self._draft is not None:
            try:
                self._try(self._draft.tapped(cell))
            except OktoError as error:
                self.context.warn(error)

    def _try(self, draft: Draft, hand_in: bool = False) -> None:
        moment = self._moment
        if moment is None or moment.better is None:
            return
        self._draft, self._grade = draft, graded(moment, draft) if hand_in else None
        self._fit_panel()
        self._board.show(self._scene_of_try(draft, moment.better))
        touched = bool(draft.laid or draft.stood)
        steps = [
            Step(_("Back to the graph"), self.step_back, icon="chart", brief=True),
            Step(
                _("Start again"), partial(self._try, Draft(moment.start)) if touched else None, "plain", "again", True
            ),
            Step(_("Show me"), partial(self._try, draft_of(moment.start, moment.better), True)),
            Step(_("Done"), partial(self._try, draft, True) if draft.is_whole and not hand_in else None, "main"),
        ]
        grade = self._grade
        if grade is None:
            self._prompt.show(guide_text(draft, moment.better), reason(moment.start, moment.better), steps)
        elif grade.violation:
            link = rule_link(self.context, grade.violation.rule)
            self._prompt.show(grade.headline, sentence(grade.text), steps, theme.FOUL, link)
        else:
            self._prompt.show(grade.headline, grade.text, steps, theme.GOOD if grade.good else theme.UNSURE)

    def _scene_of_try(self, draft: Draft, better: Hint) -> Scene:
        """The better move shows faintly, wherever it is not laid yet."""
        position, laid = draft.position, frozenset(dict(draft.laid))
        violation = self._grade.violation if self._grade else None
        faults = frozenset(violation.cells if violation else ())
        return Scene(
            position,
            Marks(chosen=laid - faults, faults=faults),
            self._inks,
            advised=frozenset(changes(draft.start.pieces, better.pieces)) - laid - set(dict(position.dice)),
            advised_colour=draft.mover,
            advised_dice=tuple(die for die in better.dice if die not in position.dice and die.cell not in laid),
        )
