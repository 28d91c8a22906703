"""Judge an answer by the rules, never against the stored one, so that any right answer is accepted."""

from companion.coach.attempt import Attempt
from companion.coach.exercise import Feedback, feedback_on_winning
from companion.coach.wins import winning_turn
from companion.language import _, colour_names, sentence
from companion.puzzles.puzzle import Kind, Puzzle
from companion.text.fouls import foul_words
from companion.text.phrases import cell_list
from companion.text.verdicts import share_text
from okto import Colour, Verdict, judge_turn, next_turn
from okto.position import changes


def judge_attempt(puzzle: Puzzle, attempt: Attempt) -> Feedback:
    with colour_names(None, None):  # whatever the game in hand calls its sides
        if feedback := feedback_on_winning(attempt, must_win=puzzle.kind is Kind.WIN):
            return feedback
    following = next_turn(attempt.before, attempt.pieces)
    if reply := winning_turn(following):
        cells = tuple(changes(following.pieces, reply.pieces))
        text = _("With the same dice, yellow lays {cells}. Undo, and try another way.", cells=cell_list(cells))
        return Feedback(False, _("Yellow still wins"), text, reply=cells)
    return Feedback(True, _("You stopped it!"), _("Yellow can no longer win with these dice."))


def judge_ruling(puzzle: Puzzle, said_legal: bool) -> Feedback:
    """Right or wrong, it gives the reason for the true ruling."""
    verdict = judge_turn(puzzle.start, puzzle.pieces)
    right = said_legal == verdict.legal
    if verdict.legal:
        return Feedback(right, _("Right: it is legal") if right else _("No: it is legal"), _why_legal(verdict))
    violation = verdict.violations[0]
    with colour_names(None, None):
        text = str(foul_words(violation, Colour.RED))
    return Feedback(right, _("Right: it is a foul") if right else _("No: it is a foul"), text, violation)


def _why_legal(verdict: Verdict) -> str:
    first, second = map(share_text, verdict.shares)
    words = [sentence(_("{first}, and then {second}.", first=first, second=second))]
    if ("capture", "forced") in verdict.flipped_by:
        words.append(_("A capture could spend more, but nobody has to capture."))
    elif any(share.spend != share.die for share in verdict.shares) and verdict.winner is None:
        words.append(_("Points are left over, but no choice would spend more."))
    return " ".join(words)
