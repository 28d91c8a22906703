"""The layout of a lesson, a puzzle and a second try: the task above the board, and the prompt with it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kivy.metrics import dp

from companion.coach.attempt import Attempt
from companion.coach.exercise import Exercise, Feedback
from companion.language import _
from companion.ui.board.scene import Scene
from companion.ui.board.view import BoardView
from companion.ui.context import Context
from companion.ui.dice_tray import DiceTray
from companion.ui.displays import tray_die
from companion.ui.kit import theme
from companion.ui.kit.bars import TopBar
from companion.ui.kit.buttons import Action
from companion.ui.kit.keys import Key
from companion.ui.kit.layout import Column, Row
from companion.ui.kit.pictures import Disc
from companion.ui.kit.prompt import Prompt, Step
from companion.ui.kit.stage import Stage
from companion.ui.kit.text import FitText
from companion.ui.rule_sheet import rule_link
from companion.ui.screen import Screen
from okto import Cell, Colour, OktoError
from okto.position import stacks_left

UPRIGHT_PANEL, WIDE_PANEL = dp(190), dp(150)
MOST_SUMMED = 6  # pieces whose prices are written out


def _next_tap(attempt: Attempt, may_pass: bool) -> str:
    if attempt.stack_next:
        return _("The next piece will be immortal.")
    if attempt.awaits_okto:
        return _("Tap a cell for the free piece")
    if not attempt.is_whole:
        return _("Tap an empty cell for the {die}", die=attempt.position.in_hand[attempt.chosen_die])
    prices = list(attempt.prices.values())
    if not prices or not attempt.position.dice:
        return _("Lay your pieces, or pass") if may_pass else _("Tap cells to lay your pieces")
    written = f"{' + '.join(map(str, prices))} = " if 1 < len(prices) <= MOST_SUMMED else ""
    return _("Points spent: {sum}", sum=f"{written}{sum(prices)}")


def scene_of(exercise: Exercise, inks: theme.DiscInks = theme.STANDARD_DISCS) -> Scene:
    """A try, with the reply that would beat it."""
    attempt, feedback = exercise.attempt, exercise.feedback
    reply, rival = frozenset(feedback.reply if feedback else ()), attempt.mover.other
    standing = None if attempt.is_whole or attempt.awaits_okto else attempt.position.in_hand[attempt.chosen_die]
    return Scene(attempt.position, exercise.marks, inks, advised=reply, advised_colour=rival, standing=standing)


class ExerciseView(Stage):
    """The task stays in view whatever the prompt says. `changed` is called after each thing that the player does."""

    def __init__(self, context: Context, title: str, changed: Action, *buttons: Any) -> None:
        self._context, self._changed = context, changed
        self._exercise: Exercise | None = None  # while it takes taps
        self._tray = DiceTray(self._choose_die)
        self._task = FitText(font=theme.BOLD, halign="center")
        self._stock = FitText("", theme.HEADING, font=theme.BOLD, size_hint_x=None, width=dp(34))
        label = FitText(_("Stock"), theme.SMALL, theme.QUIET, halign="center", size_hint_y=None, height=dp(18))
        count = Row(Disc(Colour.RED, side=dp(28)), self._stock, spacing=dp(4))
        self._stock_card = Column(count, label, spacing=0, size_hint_x=None, width=dp(66))
        self._task.size_hint_y, self._task_row = None, Row(self._task, padding=(dp(12), 0))
        self.top_bar, self.prompt = TopBar(title, context.back, *buttons), Prompt()
        self.top_bar.title.largest, self.top_bar.title.color = theme.BODY - 1, theme.QUIET  # the task leads
        super().__init__(Column(self.top_bar, self._task_row, spacing=0), BoardView(self._tap), self.prompt)
        self.bind(size=self._fit)

    def _fit(self, *_: object) -> None:
        upright, phone = self.height > self.width, theme.is_phone(self.size)
        self.panel_height = UPRIGHT_PANEL if upright else WIDE_PANEL
        self._task.largest = theme.HEADING - 1 if phone else theme.TITLE + 2
        self._task.height = dp(32) if phone and not upright else dp(58)

    def set_task(self, task: str, stock: int | None = None) -> None:
        self._task.text, self._stock.text = task, str(stock)
        self._task_row.show(self._task, None if stock is None else self._stock_card)

    def tell(self, headline: str, detail: str, steps: Sequence[Step], feedback: Feedback | None = None) -> None:
        """The board takes no taps. Any `feedback` is said in place of the words."""
        self._exercise = self.prompt.leading = None
        if feedback is None:
            self.prompt.show(headline, detail, steps)
            return
        link = rule_link(self._context, feedback.violation.rule) if feedback.violation else None
        outline = theme.GOOD if feedback.right else theme.UNSURE
        self.prompt.show(feedback.headline, feedback.text, steps, outline, link)

    def ask_for_turn(self, exercise: Exercise, detail: str, show_me: Action, may_pass: bool = False) -> None:
        attempt = exercise.attempt
        undo = Step(_("Undo"), self.undo if attempt.earlier else None)
        steps = [undo, Step(_("Show me"), self.doing(show_me)), *self._finishing_steps(exercise, may_pass)]
        self.tell(_next_tap(attempt, may_pass), detail, steps, exercise.feedback)
        self._exercise = exercise
        if not attempt.is_whole and not attempt.awaits_okto:
            self._show_dice_in_hand(attempt)

    def undo(self) -> None:
        if self._exercise and (earlier := self._exercise.attempt.earlier):
            self._exercise.change(earlier)
            self._changed()

    def doing(self, action: Callable[[], object]) -> Action:
        def act() -> None:
            action()
            self._changed()

        return act

    def _finishing_steps(self, exercise: Exercise, may_pass: bool) -> list[Step]:
        attempt, hand_in = exercise.attempt, self.doing(exercise.hand_in)
        steps = []
        if attempt.can_stack:
            left = stacks_left(attempt.position, attempt.mover)
            text = _("Plain piece") if attempt.stack_next else _("Immortal ({count})", count=left)
            switched = attempt.stacking_next(not attempt.stack_next)
            steps.append(Step(text, self.doing(partial(exercise.change, switched)), icon="star"))
        if attempt.awaits_okto and may_pass:
            return [*steps, Step(_("No free piece"), self.doing(partial(exercise.change, attempt.declining_okto())))]
        if attempt.is_whole and not attempt.laid and may_pass:
            return [*steps, Step(_("Pass"), hand_in)]
        ready = attempt.is_whole and attempt.laid and exercise.feedback is None
        return [*steps, Step(_("Done"), hand_in if ready else None, "main")]

    def _show_dice_in_hand(self, attempt: Attempt) -> None:
        position = attempt.position
        next_up = len(position.dice) + attempt.chosen_die
        self._tray.show([tray_die(position, index, active=index == next_up) for index in (0, 1)])
        self.prompt.leading = self._tray

    def _choose_die(self, index: int) -> None:
        if exercise := self._exercise:
            exercise.change(exercise.attempt.choosing_die(index - len(exercise.attempt.stood)))
            self._changed()

    def _tap(self, cell: Cell) -> None:
        if self._exercise is None:
            return
        try:
            self._exercise.tap(cell)
        except OktoError as error:
            self._context.warn(error)
        self._changed()


class ExerciseScreen(Screen):
    """A screen that is one `ExerciseView`. Override `show`, which draws it afresh."""

    def __init__(self, context: Context, title: str, *buttons: Any) -> None:
        super().__init__(context)
        self.view = ExerciseView(context, title, self.show, *buttons)
        self.add_widget(self.view)

    def show(self) -> None:
        raise NotImplementedError

    def press_key(self, key: Key) -> bool:
        if key is Key.UNDO:
            self.view.undo()
        return key is Key.UNDO or super().press_key(key)
