"""A second try at a turn of a reviewed game. The better turn shows only when it is asked for."""

from companion.coach.attempt import Attempt
from companion.coach.exercise import Exercise, Feedback
from companion.coach.reasons import reason
from companion.coach.retry import graded
from companion.coach.review import Cause, KeyTurn
from companion.language import _, sentence, speaking_of
from companion.storage.saved_game import Details
from companion.ui.callouts import with_reasons
from companion.ui.context import Context
from companion.ui.exercise_view import ExerciseScreen, scene_of
from companion.ui.kit import theme
from companion.ui.kit.prompt import Step
from okto import Hint


class RetryScreen(ExerciseScreen):
    def __init__(self, context: Context, key_turn: KeyTurn, better: Hint, details: Details) -> None:
        super().__init__(context, _("Turn {number}", number=key_turn.number))
        self._key_turn, self._better = key_turn, better
        self._sides, self._inks = details.sides, theme.disc_inks(details.game_set)
        self._start_again()
        self.show()

    def _start_again(self) -> None:
        self._exercise, self._revealed = Exercise(self._key_turn.start, self._judge), False

    def _judge(self, attempt: Attempt) -> Feedback:
        with speaking_of(self._sides):
            return graded(self._key_turn, attempt)

    def _reveal(self) -> None:
        self._exercise.change(Attempt.of(self._key_turn.start, self._better.dice, self._better.pieces))
        self._revealed = True

    def _task(self) -> str:
        colour = self._key_turn.turn.player
        if self._key_turn.cause is Cause.MISSED_WIN:
            return sentence(_("{colour} can win this turn. Find how.", colour=colour))
        return _("Find a better turn for {colour}.", colour=colour)

    def show(self) -> None:
        view, exercise = self.view, self._exercise
        scene = scene_of(exercise, self._inks)
        steps = [
            Step(_("Try again"), view.doing(self._start_again)),
            Step(_("Back to the graph"), self.context.back, "main"),
        ]
        with speaking_of(self._sides):
            view.set_task(self._task())
            if self._revealed:
                view.tell(_("The computer's turn"), reason(self._key_turn.start, self._better), steps)
                scene = with_reasons(scene, self._key_turn.start, self._better)
            elif exercise.is_solved:
                view.tell("", "", [Step(_("Show me"), view.doing(self._reveal)), steps[-1]], exercise.feedback)
            else:
                view.ask_for_turn(exercise, _("Play the same roll again, your way."), self._reveal, may_pass=True)
        view.board.show(scene)
