"""Choosing and laying a turn by touch, and building a turn to judge."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from companion.desk.table import Snapshot, Table
from companion.doubts import Judgement, judge_readings
from companion.live.steady import corrected
from okto import Cell, Colour, Die, Position, legal_placements, next_turn, outcome
from okto.placements import Placements
from okto.position import changes, is_playable, with_marks
from okto.rounds import after_turn, stock_after

placements_of = lru_cache(maxsize=6)(legal_placements)


def with_trial_die(position: Position, die: Die) -> Position | None:
    """A position whose first die is the one being tried, or None if it cannot stand there."""

    def far(cell: Cell) -> int:
        return abs(cell[0] - die.cell[0]) + abs(cell[1] - die.cell[1])

    others = [other for other in position.dice if other.cell != die.cell]
    free = [cell for cell in position.board.cells() if position.at(cell) == "." and cell != die.cell]
    if not free:
        return None
    # With two dice standing, the one of this value is taken to be the one that moves.
    other = max(others, key=lambda each: (each.value != die.value, far(each.cell)), default=Die(max(free, key=far), 1))
    roller = position.roller or Colour.RED
    trial = replace(position, dice=(die, other), roller=roller, mover=roller)
    return trial if is_playable(trial) else None


def lay(table: Table, die: Die, cells: Iterable[Cell]) -> None:
    """Play one die. After the second, the turn passes on."""
    position, played = table.position, (*table.state.played, die.cell)
    pieces = with_marks(position.pieces, dict.fromkeys(cells, (position.mover or Colour.RED).mark))
    laid = replace(after_turn(position, pieces), okto_played=True)
    if len(played) < 2 or outcome(laid):
        table.move_to(laid, played)
    else:
        table.move_to(next_turn(position, pieces))


def lay_okto(table: Table, cell: Cell) -> bool:
    position = table.position
    mark = (position.mover or Colour.RED).mark
    if position.at(cell) not in (".", "ry"[mark == "r"]) or cell in dict(position.dice):
        return False
    table.move_to(replace(after_turn(position, with_marks(position.pieces, {cell: mark})), okto_played=True))
    return True


def narrowed(placements: Placements, chosen: frozenset[Cell], cell: Cell) -> frozenset[Cell]:
    """The choice after a tap: a chosen cell is dropped, a possible one added, and any other starts afresh."""
    if cell in chosen:
        return chosen - {cell}
    return next((cells for cells in (chosen | {cell}, frozenset({cell})) if placements.using(cells)), chosen)


def before_tapped(after: Snapshot, earlier: Mapping[Cell, str]) -> Snapshot:
    """The table before a turn, from the table after it and what each new piece's cell held."""
    reading, now = after.reading, after.position
    for cell, mark in earlier.items():
        reading = corrected(reading, cell, mark)
    before = replace(now, pieces=reading.pieces, okto_played=False)
    used = [was - left for was, left in zip(now.stock, stock_after(before, now.pieces), strict=True)]
    return Snapshot(replace(before, stock=now.stock.plus(Colour.RED, used[0]).plus(Colour.YELLOW, used[1])), reading)


def judge(before: Snapshot, after: Snapshot) -> tuple[Position, Judgement]:
    """The mover is whoever laid the most new pieces. Raises `OktoError` if there is no turn to judge."""
    new = "".join(mark for _, mark in changes(before.position.pieces, after.position.pieces).values()).lower()
    mover = max(Colour, key=lambda colour: (new.count(colour.mark), colour is before.position.mover))
    start = before.position
    if not start.dice:  # the first picture was taken before the roll
        start = replace(start, dice=after.position.dice, roller=after.position.roller)
        before = Snapshot(start, replace(before.reading, dice=after.reading.dice))
    start = replace(start, mover=mover, roller=start.roller or after.position.roller, rules=after.position.rules)
    return start, judge_readings(start, before.reading, after.reading)
