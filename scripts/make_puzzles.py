"""Make the app's puzzles from games that the computer plays against itself: `python -m scripts.make_puzzles`.

docs/computer.md gives the grades. Each position offers at most one puzzle, and each game one of each kind.
"""

import argparse
import json
import random
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import count, permutations
from math import dist
from pathlib import Path
from typing import NamedTuple

from companion.coach.wins import choice_in, dice_can_win
from companion.puzzles.collection import PATH
from companion.puzzles.puzzle import GRADES, Kind, Puzzle, puzzle_to_dict, with_red_to_move
from okto import Board, Cell, Colour, Die, Fault, Game, Position, Roll, Turn, hint, judge_turn, next_turn, roll
from okto.moves import can_roll, with_pieces_laid
from okto.position import Pieces, changes, free_cells, with_marks
from okto.search import PlacementSearch
from okto.ways import cheapest_way

# Small, so that a cell is large on a phone, and every turn can be tried.
ROWS_AND_WIDTHS = ("12344321", 5), ("112232211", 6), ("1122332211", 6), ("1223443221", 6)
BOARDS = [Board(tuple(value * width for value in rows)) for rows, width in ROWS_AND_WIDTHS]
MOST_TURNS, MOST_PIECES, FEWEST_CHOICES, MOST_CHOICES = 24, 6, 5, 120
THROWS, MOST_THREAT_POINTS = 100, 9
SAVING_SHARES = 1 / 2, 1 / 3, 1 / 5  # of the legal turns, at most, for each grade of Stop the win


class Choice(NamedTuple):
    """A legal turn."""

    cells: tuple[Cell, ...]
    wins: bool
    captures: bool
    both_dice: bool


def throw(rng: random.Random) -> list[int]:
    """Never a double 8."""
    return rng.sample((rng.randint(1, 8), rng.randint(1, 7)), 2)


def self_play(seed: int) -> tuple[Turn, ...]:
    rng = random.Random(seed)
    board = rng.choice(BOARDS)
    rows, columns = board.shape
    starts = zip(rng.sample(range(columns), 2), "ry", strict=True)
    marks = {(row, column): mark for column, mark in starts for row in (0, rows - 1)}
    game = Game(Position.of(board, with_marks(Position.of(board).pieces, marks)))
    levels = {colour: rng.choice(("beginner", "beginner", "easy", "medium")) for colour in Colour}
    while not game.result and len(game.turns) < MOST_TURNS and (game.position.dice or can_roll(game.position)):
        if not game.position.dice:
            game.push(Roll(*throw(rng)))
        for move in hint(game.position, level=levels[game.position.mover or Colour.RED], seed=seed).moves:
            game.push(move)
    return game.turns


def choices(position: Position) -> list[Choice]:
    """Every legal turn with the dice that stand, the simplest first."""
    search = PlacementSearch(position)
    found: dict[int, bool] = {}  # whether these cells need both dice
    for lead in (0, 1):
        for first in search.legal_groups(lead, 0, search.stock):
            stock = search.stock - search.discs(first)
            for second in [0] if search.ends_game(first, stock) else search.legal_groups(1 - lead, first, stock):
                found[first | second] = bool(first and second) and found.get(first | second, True)
    layout = search.layout
    turns = [
        Choice(layout.cells(cells), layout.connects(search.mine | cells), bool(cells & search.theirs), both)
        for cells, both in found.items()
    ]
    return sorted(turns, key=lambda turn: (turn.captures + turn.both_dice, len(turn.cells), turn.cells))


def pieces_after(position: Position, cells: tuple[Cell, ...]) -> Pieces:
    return with_pieces_laid(position, cells).pieces


def with_dice_anywhere(start: Position) -> list[Position]:
    return [roll(start, list(map(Die, cells, start.in_hand))) for cells in permutations(free_cells(start), 2)]


def win_puzzle(turn: Turn, rng: random.Random) -> Puzzle | None:
    """A grade for each thing that every win needs: standing the dice, a capture, both dice."""
    start = choice_in(turn) if rng.random() < 0.6 else turn.before
    if not dice_can_win(start) or len(choices(turn.before)) > MOST_CHOICES:
        return None
    tables = with_dice_anywhere(start) if start.in_hand else [start]
    turns = [(choice, table) for table in tables for choice in choices(table)]
    winning = [(choice, table) for choice, table in turns if choice.wins]
    choice, table = min(winning, key=lambda each: (each[0].captures + each[0].both_dice, len(each[0].cells)))
    grade = bool(start.in_hand) + choice.captures + choice.both_dice
    if len(turns) < FEWEST_CHOICES or len(winning) > len(turns) / 3 or not 2 <= len(choice.cells) <= MOST_PIECES:
        return None
    return Puzzle(Kind.WIN, max(1, grade), start, table.dice, pieces_after(table, choice.cells))


def stop_puzzle(turn: Turn, rng: random.Random) -> Puzzle | None:
    """Dice are thrown beside the follower's gaps. Of the throws that threaten, it takes the hardest to answer."""
    start = choice_in(turn)
    way = cheapest_way(start, turn.player.other) if start.in_hand else None
    if way is None or way.points > MOST_THREAT_POINTS:
        return None
    near = [cell for cell in free_cells(start) if any(dist(cell, gap) < 2 for gap in way.gaps)]
    threats = []
    for _throw in range(THROWS if len(near) > 2 else 0):
        table = roll(start, list(map(Die, rng.sample(near, 2), throw(rng))))
        if sum(die.value for die in table.dice) < way.points or not _follower_wins(table, ()):
            continue
        turns = choices(table)
        if FEWEST_CHOICES <= len(turns) <= MOST_CHOICES and not any(choice.wins for choice in turns):
            saving = [choice for choice in turns if not _follower_wins(table, choice.cells)]
            if saving and len(saving[0].cells) <= MOST_PIECES:
                threats.append((len(saving) / len(turns), table, saving[0]))
    if not threats:
        return None
    share, table, choice = min(threats, key=lambda threat: threat[0])
    grade = sum(share <= most for most in SAVING_SHARES)
    return Puzzle(Kind.STOP, grade, table, table.dice, pieces_after(table, choice.cells)) if grade else None


def _follower_wins(table: Position, cells: tuple[Cell, ...]) -> bool:
    following = next_turn(table, pieces_after(table, cells))
    search = PlacementSearch(following)
    within_reach = search.layout.connects(search.mine | search.reach[0] | search.reach[1])
    return within_reach and dice_can_win(following)


def referee_puzzle(turn: Turn, rng: random.Random) -> Puzzle | None:
    """A legal turn, or one with a piece left out, added or moved."""
    start, turns = turn.before, choices(turn.before)
    cells = set(rng.choice(turns).cells)
    if cells and rng.random() < 0.6:
        cells.remove(rng.choice(sorted(cells)))
    if rng.random() < 0.6:
        near = {cell for each in (*cells, *dict(start.dice)) for cell in start.board.neighbours(each)}
        near |= {cell for each in near if start.at(each) != "." for cell in start.board.neighbours(each)}
        usable = [cell for cell in sorted(near) if cell not in dict(start.dice) and start.at(cell) != turn.player.mark]
        cells |= set(rng.sample(usable, min(1, len(usable))))
    after = pieces_after(start, tuple(cells))
    verdict = judge_turn(start, after)
    if not 2 <= len(cells) <= MOST_PIECES or len(verdict.violations) > 1 or any(each.wins for each in turns):
        return None
    if verdict.legal:
        leftover = any(share.spend != share.die for share in verdict.shares)
        captures = any(old != "." for old, _new in changes(start.pieces, after).values())
        grade = 3 if ("capture", "forced") in verdict.flipped_by else 2 if leftover or captures else 1
    elif verdict.violations[0].fault is Fault.UNDERSPENT:
        grade = 2 if any(cells < set(choice.cells) for choice in turns) else 3
    else:
        grade = {Fault.NO_SPLIT: 3, Fault.FOLLOWER_CAPTURE: 2, Fault.SAFE_CAPTURE: 2}.get(
            verdict.violations[0].fault, 1
        )
    return Puzzle(Kind.REFEREE, grade, start, start.dice, after)


MAKERS: dict[Kind, Callable[[Turn, random.Random], Puzzle | None]] = {
    Kind.WIN: win_puzzle,
    Kind.STOP: stop_puzzle,
    Kind.REFEREE: referee_puzzle,
}


def make_puzzles(each_grade: int, first_seed: int) -> list[Puzzle]:
    """Of the turns to be judged, half of each grade are legal."""
    room: Counter[tuple[Kind, int | None, bool]] = Counter()
    for grade in GRADES:
        room.update({(Kind.WIN, grade, True): each_grade, (Kind.STOP, grade, True): each_grade})
        room.update({(Kind.REFEREE, grade, legal): each_grade // 2 for legal in (True, False)})
    puzzles: list[Puzzle] = []
    seeds = count(first_seed)
    while room := +room:
        seed = next(seeds)
        if seed % 100 == 0:
            print(f"{len(puzzles)} puzzles from {seed - first_seed} games, in {time.process_time():.0f} s", flush=True)
        rng, turns = random.Random(seed), list(self_play(seed)[2:])
        for kind in sorted({kind for kind, _grade, _legal in room}):
            rng.shuffle(turns)
            for turn in turns:
                puzzle = MAKERS[kind](turn, rng)
                if puzzle is None:
                    continue
                legal = judge_turn(replace(puzzle.start, dice=puzzle.dice, in_hand=()), puzzle.pieces).legal
                if room[kind, puzzle.grade, legal]:
                    room[kind, puzzle.grade, legal] -= 1
                    puzzles.append(with_red_to_move(puzzle))
                    turns.remove(turn)
                    break
    print(f"{len(puzzles)} puzzles from {next(seeds) - first_seed} games, in {time.process_time():.0f} s")
    random.Random(first_seed).shuffle(puzzles)  # the rarer answers are found last
    return sorted(puzzles, key=lambda puzzle: (puzzle.kind, puzzle.grade))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=26, help="puzzles of each kind and grade")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("-o", "--output", type=Path, default=PATH)
    call = parser.parse_args()
    lines = [json.dumps(puzzle_to_dict(each), separators=(",", ":")) for each in make_puzzles(call.each, call.seed)]
    call.output.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
