"""A review in words for the screen and the terminal, and as JSON."""

from typing import Any

from companion.coach.reasons import moves_text, percent, reason
from companion.coach.review import Cause, KeyTurn, Review
from companion.language import N_, _, ngettext, sentence, side_name
from okto import Colour

GRAPH_ROWS, GRAPH_COLUMNS = 11, 72


def cause_name(cause: Cause) -> str:
    return {
        Cause.MISSED_WIN: _("missed win"),
        Cause.MISTAKE: _("bad move"),
        Cause.BAD_LUCK: _("bad luck"),
        Cause.GOOD_LUCK: _("good luck"),
        Cause.FOUL: _("a foul that stood"),
    }[cause]


def key_turn_title(key_turn: KeyTurn) -> str:
    name = _("Turn {number}", number=key_turn.number)
    return f"{name}, {side_name(key_turn.turn.player)}: {cause_name(key_turn.cause)}"


def key_turn_text(key_turn: KeyTurn) -> str:
    first, second = (die.value for die in key_turn.turn.before.dice)
    template = {
        Cause.MISSED_WIN: N_("{colour} could have won with this {first} and {second}, and was left with {played}%."),
        Cause.MISTAKE: N_("{colour} was left with {played}%, where the same {first} and {second} could give {best}%."),
        Cause.BAD_LUCK: N_("{colour} had {expected}%, but a roll of {first} and {second} keeps {best}% at best."),
        Cause.GOOD_LUCK: N_("{colour} had {expected}%, and a roll of {first} and {second} was worth {best}%."),
        Cause.FOUL: N_("The illegal turn gave {colour} {played}%, and the best legal one gives {best}%."),
    }[key_turn.cause]
    chances = {
        "expected": percent(key_turn.expected),
        "best": percent(key_turn.best),
        "played": percent(key_turn.played),
    }
    return sentence(_(template, colour=key_turn.turn.player, first=first, second=second, **chances))


def accuracy_text(review: Review) -> str:
    figures = [f"{side_name(colour)} {percent(accuracy)}%" for colour, accuracy in review.accuracy.items()]
    return _("Accuracy: {figures}.", figures=", ".join(figures)) if figures else ""


def review_notes(review: Review) -> list[str]:
    """What there is to say besides the key turns."""
    if not review.chances:
        return [_("No turn has been played, so there is nothing to review.")]
    notes = []
    if not review.key_turns:
        notes.append(_("No single turn decided this game."))
    if review.unjudged:
        notes.append(
            ngettext(
                "{count} turn was not seen clearly, and is not graded.",
                "{count} turns were not seen clearly, and are not graded.",
                len(review.unjudged),
            )
        )
    return notes


def graph_lines(review: Review) -> list[str]:
    """One column a turn, or several turns in a long game.

    A decisive turn has a caret under it, and an o where a better turn would have led.
    """
    step = -(-len(review.chances) // GRAPH_COLUMNS)
    last = len(review.chances) - 1
    shown = [review.chances[min(turn, last)] for turn in range(0, last + step, step)]
    top, middle = GRAPH_ROWS - 1, GRAPH_ROWS // 2
    signs = {(-(-number // step), round(chance * top)): "o" for number, chance in review.missed.items()}
    signs |= {(column, round(chance * top)): "*" for column, chance in enumerate(shown)}
    lines = []
    for row in reversed(range(GRAPH_ROWS)):
        label = f"{100 * row // top}%" if row % middle == 0 else ""
        background = "-" if row == middle else " "
        lines.append(f"{label:>4} |" + "".join(signs.get((column, row), background) for column in range(len(shown))))
    marked = {-(-key_turn.number // step) for key_turn in review.key_turns}
    lines.append(" " * 6 + "".join("^" if column in marked else " " for column in range(len(shown))))
    return [line.rstrip() for line in lines]


def review_lines(review: Review) -> list[str]:
    if not review.chances:
        return review_notes(review)
    lines = [_("Chances for {colour}, turn by turn", colour=Colour.RED), *graph_lines(review)]
    for key_turn in review.key_turns:
        lines += [key_turn_title(key_turn), "  " + key_turn_text(key_turn)]
        if key_turn.better:
            lines.append("  " + _("Better: {moves}", moves=moves_text(key_turn.start, key_turn.better)))
            lines.append("  " + reason(key_turn.start, key_turn.better))
    return lines + list(filter(None, [accuracy_text(review), *review_notes(review)]))


def review_data(review: Review) -> dict[str, Any]:
    """`chances` has red's at the start and after each turn, passes included. `index` and `unjudged` point into it."""
    return {
        "chances": [round(chance, 3) for chance in review.chances],
        "key_turns": [_key_turn_data(key_turn) for key_turn in review.key_turns],
        "unjudged": [index + 1 for index in review.unjudged],
        "accuracy": {colour: round(accuracy, 3) for colour, accuracy in review.accuracy.items()},
    }


def _key_turn_data(key_turn: KeyTurn) -> dict[str, Any]:
    better = key_turn.better and {
        "dice": [die._asdict() for die in key_turn.better.dice],
        "pieces": key_turn.better.pieces,
        "reason": reason(key_turn.start, key_turn.better),
    }
    return {
        "turn": key_turn.number,
        "index": key_turn.number,
        "player": key_turn.turn.player,
        "cause": key_turn.cause,
        "expected": round(key_turn.expected, 3),
        "best": round(key_turn.best, 3),
        "played": round(key_turn.played, 3),
        "message": key_turn_text(key_turn),
        "better": better,
    }
