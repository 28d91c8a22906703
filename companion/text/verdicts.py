"""Verdicts and results in words."""

from collections.abc import Iterable

from companion.language import _, sentence
from companion.text.fouls import violation_text
from companion.text.phrases import cell_list, cell_sum, points
from okto import Cell, Colour, Ending, Outcome, Result, Turn, Verdict, cell_name
from okto.verdict import Share


def ruling_word(legal: bool | None) -> str:
    if legal is None:
        return _("Not sure")
    return _("Legal") if legal else _("Illegal")


def share_text(share: Share) -> str:
    if share.die is None:
        return _("the OKTO piece goes on {cells}", cells=cell_list(share.cells))
    if not share.cells:
        return _("the {die} passes", die=share.die)
    return _("the {die} pays for {sum} ({spent})", die=share.die, sum=cell_sum(share.cells), spent=points(share.spend))


def house_rule_name(key: str, value: str) -> str:
    return {
        ("reach", "connected"): _("connected reach"),
        ("reach", "straight"): _("straight reach"),
        ("capture", "optional"): _("optional capture"),
        ("capture", "forced"): _("forced capture"),
        ("ties", "any"): _("free choice on ties"),
        ("ties", "most_cells"): _("most cells on ties"),
    }[key, value]


def result_headline(result: Result) -> str:
    return sentence(_("{colour} wins!", colour=result.winner)) if result.winner else _("It is a draw.")


def result_detail(result: Result) -> str:
    if result.winner is None:
        return _("The players agreed to stop.")
    if result.ending is Ending.CONNECTED:
        return _(
            "The path runs from {first} to {last}.", first=cell_name(result.path[0]), last=cell_name(result.path[-1])
        )
    if result.ending is Ending.RESIGNED:
        return sentence(_("{colour} resigned.", colour=result.winner.other))
    return sentence(_("{colour} has no pieces left.", colour=result.winner.other))


def result_text(result: Result) -> str:
    return f"{result_headline(result)} {result_detail(result)}"


def outcome_text(ended: Outcome) -> str:
    return result_text(Result(Ending.CONNECTED if ended.path else Ending.OUT_OF_PIECES, ended.winner, ended.path))


def _taken_as(turn: Turn, cells: Iterable[Cell]) -> Iterable[str]:
    for cell in cells:
        mark, name = turn.after[cell[0]][cell[1]].lower(), cell_name(cell)
        if cell in dict(turn.before.dice):
            yield _("the die on {cell} shows {die}", cell=name, die=dict(turn.before.dice)[cell])
        elif mark == ".":
            yield _("{cell} is empty", cell=name)
        else:
            yield _("{cell} is {colour}'s", cell=name, colour=Colour.RED if mark == "r" else Colour.YELLOW)


def proviso_text(turn: Turn) -> str:
    """For a turn with `settled` cells, in a photo or at the live table alike."""
    return _("It is legal if {facts}: the picture is unclear there.", facts=", ".join(_taken_as(turn, turn.settled)))


def guess_text(turn: Turn) -> str:
    """For a turn with `guessed_dice`."""
    return _("It is only a guess that {facts}.", facts=", ".join(_taken_as(turn, turn.guessed_dice)))


def verdict_lines(verdict: Verdict, player: Colour | None) -> list[str]:
    """Everything after the ruling itself."""
    lines = [violation_text(violation, player) for violation in verdict.violations]
    shares = "; ".join(map(share_text, verdict.shares))
    if shares:
        lines.append(sentence(shares) + "." if verdict.legal else _("Nearest legal turn: {shares}.", shares=shares))
    for key, value in verdict.flipped_by:
        flipped = _("It would be illegal with {rule}.") if verdict.legal else _("It would be legal with {rule}.")
        lines.append(flipped.format(rule=f"{house_rule_name(key, value)} ({key}={value})"))
    if verdict.winner:
        lines.append(outcome_text(Outcome(verdict.winner, verdict.path)))
    return lines
