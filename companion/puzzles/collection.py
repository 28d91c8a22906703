"""The puzzles that come with the app, and the one for each day. scripts/make_puzzles.py writes their file."""

import json
from datetime import date
from functools import cache
from pathlib import Path

from companion.puzzles.puzzle import Kind, Puzzle, puzzle_from_dict

PATH = Path(__file__).with_name("collection.json")


@cache
def collection() -> tuple[Puzzle, ...]:
    return tuple(map(puzzle_from_dict, json.loads(PATH.read_text(encoding="utf-8"))))


def puzzles_of(kind: Kind, grade: int) -> tuple[Puzzle, ...]:
    return tuple(puzzle for puzzle in collection() if (puzzle.kind, puzzle.grade) == (kind, grade))


def kind_of_the_day(day: date) -> Kind:
    return list(Kind)[day.toordinal() % len(Kind)]


def puzzle_of_the_day(day: date) -> Puzzle:
    """The same for everyone. The kinds take turns, and none comes again until all of its kind have."""
    shuffled = sorted((each for each in collection() if each.kind is kind_of_the_day(day)), key=lambda each: each.id)
    return shuffled[day.toordinal() // len(Kind) % len(shuffled)]
