"""Judge one player's whole turn from the board before and after."""

from collections.abc import Sequence
from dataclasses import replace

from okto.faults import placement_faults, read_changes
from okto.nearest import nearest_turn
from okto.paths import outcome
from okto.position import Pieces, Position, changes, check_pieces, with_marks
from okto.rounds import with_turn_laid
from okto.rules import CHOICES, HOUSE_RULES
from okto.search import PlacementSearch
from okto.turns import Laid, Split, legal_split
from okto.verdict import Fault, Share, Verdict, Violation


def is_legal_turn(before: Position, after: Sequence[str]) -> bool:
    """The answer of `judge_turn` alone, which is much quicker to find."""
    search = PlacementSearch(before)
    check_pieces(after, before.board)
    if outcome(before):
        return tuple(after) == before.pieces
    laid, faults = read_changes(search, after)
    return not faults and legal_split(search, laid) is not None


def _shares(search: PlacementSearch, split: Split) -> tuple[Share, ...]:
    names = search.layout.cells
    played = ((split.lead, split.first), (1 - split.lead, split.second))
    shares = [Share(None, names(split.okto), 0)] if split.okto else []
    for die, cells in played:
        if die not in search.position.played:
            shares.append(Share(search.budgets[die], names(cells), search.price(cells)))
    return tuple(shares)


def _pieces_after(search: PlacementSearch, laid: Laid) -> Pieces:
    mark, names = search.mover.mark, search.layout.cells
    marks = dict.fromkeys(names(laid.cells), mark) | dict.fromkeys(names(laid.stacks), mark.upper())
    return with_marks(search.position.pieces, marks)


def _flips(before: Position, after: Sequence[str], legal: bool) -> tuple[tuple[str, str], ...]:
    others = [(key, value) for key in HOUSE_RULES for value in CHOICES[key] if value != getattr(before.rules, key)]
    return tuple(
        (key, value)
        for key, value in others
        if is_legal_turn(replace(before, rules=replace(before.rules, **{key: value})), after) != legal  # type: ignore[arg-type]
    )


def turn_faults(before: Position, after: Sequence[str], like: int = 0) -> tuple[Violation, ...]:
    """The violations of `judge_turn` alone."""
    search = PlacementSearch(before)
    check_pieces(after, before.board)
    laid, faults = read_changes(search, after)
    if ended := outcome(before):
        late = tuple(changes(before.pieces, after))
        cited = [fault for fault in faults if fault.rule in ("3D", "A2")]
        return (Violation("2" if ended.path else "5E", Fault.GAME_OVER, late), *cited) if late else ()
    # A forbidden capture or a piece out of turn already explains why the sums do not add up.
    explained = any(fault.rule in ("3C", "3D") or fault.fault is Fault.IMMORTAL_TOUCHED for fault in faults)
    return tuple(faults if explained or legal_split(search, laid) else faults + placement_faults(search, laid, like))


def judge_turn(before: Position, after: Sequence[str]) -> Verdict:
    """Judge the mover's turn; `after` is the pieces once it is over. Raises `OktoError` if `before` has no turn.

    It is legal if some order of the dice, and some split of the new pieces between them, is legal.
    """
    faults, search = turn_faults(before, after), PlacementSearch(before)
    if ended := outcome(before):
        return Verdict(
            not faults, faults, ended.winner, ended.path, before.stock, (), before.pieces if faults else None
        )
    laid, flips = read_changes(search, after)[0], _flips(before, after, not faults)
    if not faults and (split := legal_split(search, laid)):
        played = with_turn_laid(before, after)
        ended = outcome(played)
        winner, path = (ended.winner, ended.path) if ended else (None, ())
        return Verdict(True, (), winner, path, played.stock, _shares(search, split), None, flips)
    nearest, split = nearest_turn(search, laid)
    if any(fault.better for fault in faults):  # so that the example given agrees with the nearest turn
        faults = turn_faults(before, after, nearest.cells)
    return Verdict(False, faults, None, (), before.stock, _shares(search, split), _pieces_after(search, nearest), flips)
