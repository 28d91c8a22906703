"""A review in words for the screen and the terminal, and as JSON."""

from typing import Any

from companion.coach.reasons import moves_text, percent, reason
from companion.coach.review import Cause, Moment, Review
from companion.language import _, colour_name, ngettext, sentence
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


def moment_title(moment: Moment) -> str:
    facts = {"number": moment.index + 1, "colour": moment.turn.player, "cause": cause_name(moment.cause)}
    return _("Turn {number}, {colour}: {cause}", **facts)


def moment_text(moment: Moment) -> str:
    first, second = (die.value for die in moment.turn.before.dice)
    template = {
        Cause.MISSED_WIN: _("{colour} could have won with this {first} and {second}, and was left with {played}%."),
        Cause.MISTAKE: _("{colour} was left with {played}%, where the same {first} and {second} could give {best}%."),
        Cause.BAD_LUCK: _("{colour} had {expected}%, but a roll of {first} and {second} keeps {best}% at best."),
        Cause.GOOD_LUCK: _("{colour} had {expected}%, and a roll of {first} and {second} was worth {best}%."),
        Cause.FOUL: _("{colour}'s illegal turn gave {played}%, and the best legal one gives {best}%."),
    }[moment.cause]
    chances = {"expected": percent(moment.expected), "best": percent(moment.best), "played": percent(moment.played)}
    return sentence(template.format(colour=colour_name(moment.turn.player), first=first, second=second, **chances))


def review_notes(review: Review) -> list[str]:
    """What there is to say besides the moments."""
    if not review.chances:
        return [_("No turn has been played, so there is nothing to review.")]
    notes = []
    if not review.moments:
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
    """One column a turn, or several turns in a long game. A decisive turn has a caret under it."""
    step = -(-len(review.chances) // GRAPH_COLUMNS)
    last = len(review.chances) - 1
    shown = [review.chances[min(turn, last)] for turn in range(0, last + step, step)]
    levels, middle = [round(chance * (GRAPH_ROWS - 1)) for chance in shown], GRAPH_ROWS // 2
    lines = []
    for row in reversed(range(GRAPH_ROWS)):
        label = f"{100 * row // (GRAPH_ROWS - 1)}%" if row % middle == 0 else ""
        background = "-" if row == middle else " "
        lines.append(f"{label:>4} |" + "".join("*" if level == row else background for level in levels))
    marked = {-(-(moment.index + 1) // step) for moment in review.moments}
    lines.append(" " * 6 + "".join("^" if column in marked else " " for column in range(len(levels))))
    return [line.rstrip() for line in lines]


def review_lines(review: Review) -> list[str]:
    if not review.chances:
        return review_notes(review)
    lines = [_("Chances for {colour}, turn by turn", colour=Colour.RED), *graph_lines(review)]
    for moment in review.moments:
        lines += [moment_title(moment), "  " + moment_text(moment)]
        if moment.better:
            lines.append("  " + _("Better: {moves}", moves=moves_text(moment.start, moment.better)))
            lines.append("  " + reason(moment.start, moment.better))
    return lines + review_notes(review)


def review_data(review: Review) -> dict[str, Any]:
    """Turns are numbered from 1, so that `chances[n]` is red's chance after turn n."""
    return {
        "chances": [round(chance, 3) for chance in review.chances],
        "moments": [_moment_data(moment) for moment in review.moments],
        "unjudged": [index + 1 for index in review.unjudged],
    }


def _moment_data(moment: Moment) -> dict[str, Any]:
    better = moment.better and {
        "dice": [die._asdict() for die in moment.better.dice],
        "pieces": moment.better.pieces,
        "reason": reason(moment.start, moment.better),
    }
    return {
        "turn": moment.index + 1,
        "player": moment.turn.player,
        "cause": moment.cause,
        "expected": round(moment.expected, 3),
        "best": round(moment.best, 3),
        "played": round(moment.played, 3),
        "message": moment_text(moment),
        "better": better,
    }
