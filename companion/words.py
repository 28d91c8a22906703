"""Verdicts, turns and rules put into words, for the terminal and the screens alike."""

from collections.abc import Iterable, Sequence

from companion.language import _, sentence
from okto import Cell, Die, Fault, Outcome, Position, Stock, Verdict, Violation, cell_name
from okto.placements import Placements
from okto.position import changes
from okto.verdict import Share

MOST_NAMED = 10


def cell_list(cells: Iterable[Cell], joint: str = ", ") -> str:
    names = [cell_name(cell) for cell in cells]
    return joint.join(names[:MOST_NAMED]) + (joint + "…" if len(names) > MOST_NAMED else "")


def points(count: int) -> str:
    return _("1 point") if count == 1 else _("{count} points", count=count)


def _template(fault: Fault) -> str:
    return {
        Fault.SET_UP: _("the opening pieces are not where the set-up puts them: see {cells}."),
        Fault.GAME_OVER: _("the game was already over when {cells} changed."),
        Fault.DIE_MOVED: _("the {die} on {cells} was moved or turned during the round."),
        Fault.ON_DIE: _("a die stands on {cells}, so no piece can go there."),
        Fault.OUT_OF_TURN: _("{cells} was played out of turn."),
        Fault.REMOVED: _("a piece was moved or removed from {cells}."),
        Fault.WRONG_COLOUR: _("the piece on {cells} is not the mover's colour."),
        Fault.UNCONNECTED: _("no chain of this turn's pieces joins {cells} to a die."),
        Fault.OFF_LINE: _("with straight reach, {cells} must lie on an unbroken line from a die."),
        Fault.UNDERSPENT: _("the {die} paid for {spent}, and {better} would pay for {allowed}."),
        Fault.TOO_FEW_CELLS: _(
            "the {die} filled {used} of the {allowed} cells that {better} would fill for the same points."
        ),
        Fault.OVERSPENT: _("{sum} costs {spent}, and the {die} pays for only {allowed}."),
        Fault.BOTH_OVERSPENT: _("{sum} costs {spent}, and the two dice pay for only {allowed}."),
        Fault.NO_SPLIT: _("{cells} cannot be shared out so that each die pays for one connected group."),
        Fault.FOLLOWER_CAPTURE: _("only the roller may capture, and the follower took {cells}."),
        Fault.SAFE_CAPTURE: _("pieces on cells worth 1 are safe, so {cells} cannot be captured."),
        Fault.EXTRA_OKTO: _("a double 8 gives one free piece, and no die pays for {cells}."),
        Fault.OUT_OF_STOCK: _("the turn needs {used} from a stock of {allowed}."),
        Fault.IMMORTAL_TOUCHED: _("nothing removes or changes the immortal piece on {cells}."),
        Fault.LATE_STACK: _("a piece is stacked only in the turn in which it is placed, unlike {cells}."),
        Fault.TOO_MANY_STACKS: _("stacking {cells} brings the immortals to {used}, and this game allows {allowed}."),
    }[fault]


def violation_text(violation: Violation) -> str:
    text = _template(violation.fault).format(
        cells=cell_list(violation.cells),
        sum=cell_list(violation.cells, " + "),
        better=cell_list(violation.better, " + "),
        die=violation.die,
        spent=points(violation.used or 0),
        used=violation.used,
        allowed=violation.allowed,
    )
    return f"{violation.rule}: {text}"


def share_text(share: Share) -> str:
    if share.die is None:
        return _("the OKTO piece goes on {cells}", cells=cell_list(share.cells))
    if not share.cells:
        return _("the {die} passes", die=share.die)
    return _(
        "the {die} pays for {sum} ({spent})",
        die=share.die,
        sum=cell_list(share.cells, " + "),
        spent=points(share.spend),
    )


def house_rule_name(key: str, value: str) -> str:
    return {
        ("reach", "connected"): _("connected reach"),
        ("reach", "straight"): _("straight reach"),
        ("capture", "optional"): _("optional capture"),
        ("capture", "forced"): _("forced capture"),
        ("ties", "any"): _("free choice on ties"),
        ("ties", "most_cells"): _("most cells on ties"),
    }[key, value]


def headline(legal: bool | None) -> str:
    return _("Not sure") if legal is None else _("Legal") if legal else _("Illegal")


def outcome_text(ended: Outcome) -> str:
    if ended.path:
        ends = {"first": cell_name(ended.path[0]), "last": cell_name(ended.path[-1])}
        return sentence(_("{colour} wins, with a path from {first} to {last}.", colour=ended.winner, **ends))
    return sentence(_("{colour} wins: {other} has no pieces left.", colour=ended.winner, other=ended.winner.other))


def verdict_lines(verdict: Verdict) -> list[str]:
    """Everything after the headline."""
    lines = [violation_text(violation) for violation in verdict.violations]
    shares = "; ".join(map(share_text, verdict.shares))
    if shares:
        lines.append(sentence(shares) + "." if verdict.legal else _("Nearest legal turn: {shares}.", shares=shares))
    for key, value in verdict.flipped_by:
        flipped = _("It would be illegal with {rule}.") if verdict.legal else _("It would be legal with {rule}.")
        lines.append(flipped.format(rule=f"{house_rule_name(key, value)} ({key}={value})"))
    if verdict.winner:
        lines.append(outcome_text(Outcome(verdict.winner, verdict.path)))
    return lines


def doubt_text(cells: Iterable[Cell]) -> str:
    return _("Please check {cells}: the picture is unclear there.", cells=cell_list(cells))


def stock_text(stock: Stock) -> str:
    return _("Stock: red {red}, yellow {yellow}.", red=stock.red, yellow=stock.yellow)


def die_text(die: Die) -> str:
    return _("{die} on {cell}", die=die.value, cell=cell_name(die.cell))


def must_spend(placements: Placements) -> str:
    plain, *capturing = placements.spends()
    if capturing:
        return _("must spend {spend}, or {more} with a capture", spend=plain, more=capturing[0])
    return _("must spend {spend}", spend=plain) if plain else _("must pass")


def ways(count: int) -> str:
    return _("1 way") if count == 1 else _("{count} ways", count=count)


def turn_text(before: Position, after: Sequence[str]) -> str:
    """Who played what, with an x before each capture and a minus before each piece gone."""
    played = [
        ("-" if new == "." else "x" if old != "." and old.lower() != new.lower() else "")
        + cell_name(cell)
        + "*" * new.isupper()
        for cell, (old, new) in changes(before.pieces, after).items()
    ]
    dice = " + ".join(map(die_text, before.dice)) or _("dice not seen")
    return sentence(
        _("{colour} ({dice}): {cells}", colour=before.mover, dice=dice, cells=" ".join(played) or _("passes"))
    )
