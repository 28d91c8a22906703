"""Judge a turn when some cells or dice are unclear, by trying what else they may be."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice, product
from math import prod
from typing import Any

from okto import Board, Cell, Die, Position, Rules, Turn, Verdict, is_legal_turn, judge_turn
from okto.format import cells_from
from okto.moves import FACES
from okto.position import Pieces, is_playable, with_marks
from vision.reading import Reading, SeenDie

MOST_VARIANTS = 256
MOST_FACES_SETTLED = 3  # the likeliest ones; with more to choose from, some value would excuse almost any turn
LIKELY_FACE = 0.5  # the confidence from which a face is likelier than all the others together
ALL_FACES = tuple(FACES)
Options = Mapping[Cell, Sequence[tuple[str, str]]]  # for each unclear cell, its possible marks before and after
Values = Mapping[Cell, Sequence[int]]  # for each unsure die, the faces that it may show


def in_reach(position: Position, cell: Cell, values: Values) -> bool:
    """Whether a die, at the most that it may show, could pay its way to this cell."""
    if position.okto_open:
        return True
    return any(
        abs(cell[0] - die.cell[0]) + abs(cell[1] - die.cell[1]) <= max(values.get(die.cell, [die.value]))
        for die in position.dice
    )


def count_variants(options: Options, values: Values) -> int:
    return prod(len(choices) for choices in (*options.values(), *values.values()))


def _fewest_changes_first(choices: Sequence[Sequence[Any]]) -> Iterator[tuple[Any, ...]]:
    """Every way to pick one of each, by how many picks are not the first."""
    open_ones = [index for index, each in enumerate(choices) if len(each) > 1]
    for count in range(len(open_ones) + 1):
        for changed in combinations(reversed(open_ones), count):
            yield from product(*(each[1:] if index in changed else each[:1] for index, each in enumerate(choices)))


def variants(
    before: Position, after: Sequence[str], options: Options, values: Values
) -> Iterator[tuple[Position, Pieces]]:
    """The turns that the picture may show, likeliest first."""
    faces = [[Die(die.cell, value) for value in values.get(die.cell, [die.value])] for die in before.dice]
    cells = [cell for cell in options if all(die.cell != cell for die in before.dice)]
    for picks in islice(_fewest_changes_first([*faces, *(options[cell] for cell in cells)]), MOST_VARIANTS):
        dice, marks = picks[: len(faces)], picks[len(faces) :]
        old, new = ({cell: str(pair[side]) for cell, pair in zip(cells, marks, strict=True)} for side in (0, 1))
        yield replace(before, pieces=with_marks(before.pieces, old), dice=dice), with_marks(after, new)


def may_be_legal(before: Position, after: Pieces, options: Options, values: Values) -> bool:
    """Whether some reading makes the turn legal, or there are too many to tell."""
    if count_variants(options, values) > MOST_VARIANTS:
        return True
    return any(is_legal_turn(*turn) for turn in variants(before, after, options, values))


def _picture_backs(faces: Sequence[int], die: Die, likely: Collection[Die]) -> bool:
    """Whether the rules may settle a die on its value. To lead a list of all eight faces says little by itself."""
    if len(faces) == len(ALL_FACES):
        return die in likely
    return die.value in faces[:MOST_FACES_SETTLED]


def _invents_a_piece(turn: tuple[Position, Pieces], cells: Options, seen: Pieces) -> bool:
    start, end = turn
    return any(start.at((r, c)) == seen[r][c] == "." != end[r][c] for r, c in cells)


def settle(
    before: Position, after: Pieces, options: Options, values: Values, *, seen: Pieces, likely: Collection[Die]
) -> Turn | None:
    """The likeliest reading under which the turn is legal, if there is one, with the doubts that it rests on.

    It is not judged if it needs a face that the picture does not back. A die that gives the same verdict under every
    face needs no backing. `seen` has each cell's likeliest mark: another face of an unsure die is tried before a piece
    is supposed on a cell that looks free. `likely` has the unsure dice that showed a LIKELY_FACE.
    """
    turns = sorted(variants(before, after, options, values), key=lambda turn: _invents_a_piece(turn, options, seen))
    found = next((turn for turn in turns if is_legal_turn(*turn)), None)
    if found is None:
        return None
    start, end = found

    def decides(cell: Cell) -> bool:
        others = variants(start, end, {cell: options[cell]} if cell in options else {}, _only(cell, values))
        return not all(is_legal_turn(*turn) for turn in others)

    settled = tuple(sorted(filter(decides, {*options, *values})))
    deciding = [die for die in start.dice if die.cell in settled and die.cell in values]
    backed = all(_picture_backs(values[die.cell], die, likely) for die in deciding)
    return Turn(start, end, True, settled=settled) if backed else Turn(start, end, None)


def _only(cell: Cell, values: Values) -> dict[Cell, Sequence[int]]:
    return {cell: values[cell]} if cell in values else {}


@dataclass(frozen=True)
class Judgement:
    legal: bool | None  # None where an unclear cell decides
    verdict: Verdict  # on the likeliest reading
    after: Pieces
    deciding: tuple[Cell, ...] = ()
    provisional: Turn | None = None  # where `legal` is None: the legal turn that the live referee would record


def _marks(reading: Reading, cell: Cell) -> str:
    return ".ry" if cell in reading.hidden else reading.doubts.get(cell, reading.pieces[cell[0]][cell[1]])


def needs_half_turn(before: Position, after: Reading) -> bool:
    """Whether a picture of a symmetric board needs half a turn to match the position before."""

    def misfit(reading: Reading) -> tuple[int, int]:
        marks = zip("".join(before.pieces).lower(), "".join(reading.pieces).lower(), strict=True)
        gone = sum(old not in (".", new) for old, new in marks)
        moved = len({die.cell for die in reading.dice} - {die.cell for die in before.dice})
        return gone + moved, not (is_playable(before) and is_legal_turn(before, reading.pieces))

    return before.board.symmetric and misfit(after.half_turned()) < misfit(after)


def judge_readings(before: Position, earlier: Reading, later: Reading) -> Judgement:
    """`earlier` holds the doubts about `before`. An answer is given only if every likely reading agrees on it."""
    values = {die.cell: die.options for die in earlier.dice if not die.sure}
    options: dict[Cell, list[tuple[str, str]]] = {}
    steady: dict[Cell, str] = {}
    for cell in sorted({*earlier.doubts, *earlier.hidden, *later.doubts, *later.hidden}):
        old, new = before.at(cell), later.pieces[cell[0]][cell[1]]
        olds, news = _marks(earlier, cell), _marks(later, cell)
        covered = cell in earlier.hidden | later.hidden
        if old.lower() == new.lower() or cell in later.hidden:
            steady[cell] = old
            # Stacks stay as they were, and so does a cell that reads the same twice and that no die reaches.
            if not covered and (len(set((olds + news).lower())) == 1 or not in_reach(before, cell, values)):
                continue
        options[cell] = list(product(olds, news))
    after = with_marks(later.pieces, steady)
    verdict = judge_turn(before, after)
    if not verdict.legal:  # only a cell that could mend the turn matters now
        blamed = {cell for violation in verdict.violations for cell in violation.cells}
        options = {cell: pairs for cell, pairs in options.items() if cell in blamed or in_reach(before, cell, values)}

    def swayed(cells: Options, dice: Values) -> bool:
        return any(is_legal_turn(*turn) != verdict.legal for turn in variants(before, after, cells, dice))

    deciding = [cell for cell in options if swayed({cell: options[cell]}, {})]
    # Nobody is accused on the word of an unsure die, even if the face that would clear them is an unlikely one.
    deciding += [cell for cell in values if swayed({}, {cell: values[cell] if verdict.legal else ALL_FACES})]
    # A die that may be a disc, or no die at all, leaves nothing to judge by.
    deciding += [die.cell for die in before.dice if die.cell in options and die.cell in earlier.doubts]
    if not deciding and (count_variants(options, values) > MOST_VARIANTS or swayed(options, values)):
        deciding = [*options, *values]
    if not deciding:
        return Judgement(verdict.legal, verdict, after)
    # As at the live table, the rules may settle what the later picture doubts, and nothing that it hides.
    doubted = {cell: pairs for cell, pairs in options.items() if cell not in earlier.hidden | later.hidden}
    likely = [Die(die.cell, die.value) for die in earlier.dice if die.value and die.confidence >= LIKELY_FACE]
    settled = settle(before, after, doubted, values, seen=later.pieces, likely=likely)
    provisional = settled if settled and settled.legal and settled.settled else None
    return Judgement(None, verdict, after, tuple(sorted(set(deciding))), provisional)


def seen_position(reading: Reading, board: Board, rules: Rules) -> Position:
    """The likeliest position. A die that is too small to read is left out."""
    dice = [Die(die.cell, die.value) for die in reading.dice if die.value]
    return Position.of(board, reading.pieces, dice=dice, roller=reading.roller, rules=rules)


def listed_doubts(data: Mapping[str, Any], position: Position) -> Reading:
    """A position file is sure of everything but the cells that it lists as `uncertain`."""
    cells = cells_from("uncertain", data.get("uncertain") or [], position.board)
    dice = tuple(
        SeenDie(at, value, tuple(dict.fromkeys((value, *ALL_FACES))), confidence=0)
        if at in cells
        else SeenDie(at, value, (value,))
        for at, value in position.dice
    )
    pieces = [cell for cell in cells if all(die.cell != cell for die in dice)]
    return Reading(position.pieces, dice, {cell: "".join(dict.fromkeys(position.at(cell) + ".ry")) for cell in pieces})
