"""Self-play and gradients in C, since Python could not play enough games to learn from. It needs gcc."""

import ctypes
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from okto import Position
from okto.computer.levels import OPPONENT_WEAKNESS
from okto.computer.network import Weakness
from okto.computer.terms import EDGE, ENEMY, FREE, OWN, TERMS, corner_term, cross_terms

Floats = NDArray[np.float32]
Numbers = dict[str, Floats]
"""The fields of `okto.computer.network.Network`, or their slopes."""

LANES, ROWS, COLUMNS = 8, 32, 8  # as in c/
MOST_ROUNDS = 46  # a game that outlasts them has jammed
BOARD = np.dtype([("shape", "i4", 2), ("sacrifice", "i4"), ("value", "u1", (ROWS, COLUMNS)), ("sets", "u1", (8, ROWS))])
TABLE = np.dtype([("pieces", "u1", (2, ROWS)), ("stock", "i4", 2), ("weakness", "f4", 2)])
PLAYER = np.dtype([("network", "u8"), ("breadth", "i4", 3), ("hope", "f4")], align=True)


@cache
def _library(channels: int, hidden: int) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, code, library = Path(__file__).with_name("c") / "selfplay.c", f"{folder}/code.o", f"{folder}/code.so"
        flags = ["-O3", "-march=native", "-ffast-math", "-fPIC", f"-DCHANNELS={channels}", f"-DHIDDEN={hidden}"]
        subprocess.run(["gcc", *flags, "-c", str(source), "-o", code], check=True)
        # Linked apart, since -ffast-math here would change the arithmetic of the whole process.
        subprocess.run(["gcc", "-shared", code, "-o", library, "-lm"], check=True)
        return ctypes.CDLL(library)


def _holders(pattern: int, cells: int, side: int) -> list[int]:
    seen = (FREE, OWN, ENEMY, EDGE) if side == 0 else (FREE, ENEMY, OWN, EDGE)
    return [seen[pattern >> 2 * cell & 3] for cell in range(cells)]


@cache
def _terms() -> NDArray[np.intp]:
    """The terms of each cross and each corner, in the order of C's `Network`. `TERMS` stands for none."""
    found = []
    for value, pattern, side in product(range(1, 5), range(4**5), range(2)):
        left, holder, right, above, below = _holders(pattern, 5, side)
        found.append(
            (TERMS,) * 4 if holder == EDGE else cross_terms(side, value, holder, (above, below), (left, right))
        )
    for value, to_the_right, pattern, side in product(range(1, 5), range(2), range(4**4), range(2)):
        square = _holders(pattern, 4, side)
        diagonal, in_column, in_row, holder = (square[index ^ to_the_right] for index in range(4))
        term = TERMS if holder == EDGE else corner_term(value, holder, in_column, in_row, diagonal)
        found.append((term, TERMS, TERMS, TERMS))
    return np.array(found)


def _pointer(array: np.ndarray) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)


@dataclass
class Record:
    """`rounds` holds the table before each roll, the roller's side first."""

    board: np.ndarray
    rounds: np.ndarray
    result: float  # for the last roller

    @property
    def first_rollers_points(self) -> float:
        return self.result if len(self.rounds) % 2 else 1 - self.result


class Model:
    """A network, laid out for C."""

    def __init__(self, numbers: Numbers, hope: float = OPPONENT_WEAKNESS) -> None:
        self.hope = hope
        self.channels, self.hidden = numbers["tolls"].shape[1], len(numbers["hidden"])
        self.library = _library(self.channels, self.hidden)
        tolls = np.pad(numbers["tolls"], ((0, 1), (0, LANES - self.channels)))
        odds = np.exp(sum(tolls[terms] for terms in _terms().T))
        self.memory = np.concatenate([odds, numbers["hidden"].T, numbers["outcomes"]], axis=None, dtype=np.float32)

    def chances(self, record: Record) -> Floats:
        """What each round's roller can expect."""
        return self._learn(record, 1, None)

    def slopes(self, records: list[Record], trust: float) -> Numbers:
        """Of the mean cross-entropy against TD(λ) targets. `trust` is λ: with 1, the target is the result alone."""
        sums = np.zeros_like(self.memory)
        for record in records:
            self._learn(record, trust, sums)
        sums /= sum(len(record.rounds) for record in records)
        terms, inputs = _terms(), 2 * self.channels + 10
        by_pattern, hidden, outcomes = np.split(sums, np.cumsum([len(terms) * LANES, inputs * self.hidden]))
        lanes = by_pattern.reshape(-1, LANES).T[: self.channels]
        met = np.flatnonzero(lanes[0])
        tolls = [np.bincount(terms[met].ravel(), lane[met].repeat(4), TERMS + 1)[:TERMS] for lane in lanes]
        return {
            "tolls": np.array(tolls, np.float32).T,
            "hidden": hidden.reshape(inputs, -1).T,
            "outcomes": outcomes.reshape(2, -1),
        }

    def _learn(self, record: Record, trust: float, sums: Floats | None) -> Floats:
        chances = np.zeros(len(record.rounds), np.float32)
        self.library.learn_game(
            _pointer(record.board), _pointer(self.memory), _pointer(record.rounds), len(record.rounds),
            ctypes.c_float(record.result), ctypes.c_float(trust), None if sums is None else _pointer(sums),
            _pointer(chances),
        )  # fmt: skip
        return chances


def _marked(rows: tuple[str, ...], marks: str) -> list[int]:
    masks = [sum(1 << column for column, mark in enumerate(row) if mark in marks) for row in rows]
    return masks + [0] * (ROWS - len(masks))


@cache
def _board(values: tuple[str, ...], sacrifice: bool) -> np.ndarray:
    rows, columns = len(values), len(values[0])
    if rows > ROWS - 2 or columns > COLUMNS:
        raise ValueError(f"self-play takes boards of up to {COLUMNS} columns and {ROWS - 2} rows")
    grid = np.pad([list(map(int, row)) for row in values], ((0, ROWS - rows), (0, COLUMNS - columns)))
    sets = [_marked(values, marks) for marks in ("1234", "", "1", "2", "3", "4")]
    sets += [_marked(values[:1], "1234"), _marked(("",) * (rows - 1) + values[-1:], "1234")]
    return np.array(((rows, columns), sacrifice, grid, sets), BOARD)


def play_game(
    start: Position, models: tuple[Model, Model], weakness: Weakness, seed: int, breadth: tuple[int, int, int]
) -> Record:
    """Red rolls first, with the first model. Each player knows how weak the other is."""
    board, rounds, result = (
        _board(start.board.values, start.rules.sacrifice),
        np.zeros(MOST_ROUNDS, TABLE),
        ctypes.c_float(),
    )
    rounds[0] = [_marked(start.pieces, mark) for mark in "ry"], start.stock, weakness
    players = np.array([(model.memory.ctypes.data, breadth, model.hope) for model in models], PLAYER)
    total = models[0].library.play_game(
        _pointer(board), _pointer(players), _pointer(rounds), MOST_ROUNDS, seed, ctypes.byref(result)
    )
    return Record(board, rounds[:total].copy(), result.value)
