"""Whole games, filmed on painted sets that training never saw, played into the live referee.

`python -m benchmarks.games [COUNT] [harsh|low|mirrored|flicker|wide|shaky] [FIRST]`.
Each has drawn hands, a swaying camera, one bump and one foul.
"""

import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise, product
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

import okto
from calibration.sets import GameSet
from companion.camera.watcher import Watcher
from companion.controller.commands import NewGame, StopWatching
from companion.controller.controller import Controller
from companion.controller.events import Event, FoulCalled
from companion.storage.folder import Folder
from companion.storage.games import Games
from companion.storage.saved_game import Details
from models.arrays import Array
from models.training.exposure import smeared
from okto import Cell, Colour, Die, Position
from okto.position import Pieces, changes, with_marks
from tests.studio import Studio, random_board

ROUNDS = 7
FRAME_SECONDS = 0.1
Played = tuple[Colour | None, Pieces, frozenset[Die], bool | None]


@dataclass(frozen=True)
class Filming:
    tilts: tuple[float, float] = (5, 35)  # degrees off vertical
    mirrored: bool = False
    flicker: float = 0.0  # the depth of the lamp's rolling bands
    bend: float = 0.0  # of a wide lens, at the picture's corners
    shake: float = 0.0  # the longest smear, in pixels; each frame has its own
    noise: float = 0.0  # in grey levels, fresh in each frame


CONDITIONS = {
    "harsh": Filming(),
    "low": Filming(tilts=(50, 65)),
    "mirrored": Filming(mirrored=True),
    "flicker": Filming(flicker=0.15),
    "wide": Filming(bend=0.12),
    "shaky": Filming(shake=12, noise=10),
}


def _steps(rng: Generator, position: Position, foul: bool) -> list[Pieces]:
    """The board after each die. A foul leaves a piece out, or lays one too many."""
    steps: list[Pieces] = []
    for die in rng.permutation(2):
        now = replace(position, pieces=steps[-1]) if steps else position
        placements = okto.legal_placements(now, int(die))
        cells = placements[int(rng.integers(len(placements)))].cells
        steps.append(with_marks(now.pieces, dict.fromkeys(cells, (position.mover or Colour.RED).mark)))
    laid = list(changes(position.pieces, steps[-1]))
    free = [cell for cell in _free(replace(position, pieces=steps[-1])) if cell not in dict(position.dice)]
    if foul and len(laid) > 1 and rng.random() < 0.5:
        return [with_marks(steps[-1], {laid[0]: position.at(laid[0])})]
    if foul:
        steps.append(with_marks(steps[-1], {free[rng.integers(len(free))]: (position.mover or Colour.RED).mark}))
    return steps


def _free(position: Position) -> list[Cell]:
    return [cell for cell in position.board.cells() if position.at(cell) == "."]


def script(rng: Generator, position: Position) -> tuple[list[Position], list[Played]]:
    """Each state of the table, and the turns that a referee should report."""
    states, foul = [position], int(rng.integers(2, 2 * ROUNDS))
    played: list[Played] = []
    for turn in range(2 * ROUNDS):
        if not position.dice:
            free = _free(position)
            dice = [Die(free[at], int(rng.integers(1, 9))) for at in rng.choice(len(free), 2, replace=False)]
            position = okto.roll(position, dice, position.roller or Colour.RED)
            states.append(position)
        steps = _steps(rng, position, turn == foul)
        states += [replace(position, pieces=step) for step in dict.fromkeys(steps) if step != position.pieces]
        if steps[-1] != position.pieces:
            played.append(
                (position.mover, steps[-1], frozenset(position.dice), okto.is_legal_turn(position, steps[-1]))
            )
        position = okto.next_turn(position, steps[-1])
        if okto.outcome(position):
            break
        states += [] if position.dice else [position]
    return states, played


def footage(rng: Generator, states: list[Position], filming: Filming) -> Iterator[Array]:
    studio = Studio(rng, states[0].board, filming.tilts)
    picture = studio.still(states[0])
    yield from [picture] * 15
    for old, new in pairwise(states):
        touched = [*changes(old.pieces, new.pieces), *dict(new.dice), *dict(old.dice)]
        yield from studio.visit(rng, touched[0], picture, picture := studio.still(new))


@cache
def _lens(size: tuple[int, int], bend: float) -> Array:
    """Where each pixel of a bent picture comes from."""
    centre = np.array(size) / 2
    offsets = np.indices(size[::-1])[::-1].transpose(1, 2, 0) - centre
    spread = 1 + bend * (offsets**2).sum(-1, keepdims=True) / (centre**2).sum()
    return np.asarray(centre + offsets * spread, np.float32)


def _filmed(picture: Array, number: int, shove: Array, filming: Filming) -> Array:
    size = picture.shape[1], picture.shape[0]
    turn, *slide = np.sin(number / np.array([11, 7, 9])) * (0.1, 2, 2) + shove
    sway = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), turn, 1)
    sway[:, 2] += slide
    frame = cv2.warpAffine(picture, sway, size, borderMode=cv2.BORDER_REPLICATE)
    if filming.bend:
        frame = cv2.remap(frame, _lens(size, filming.bend), None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    if filming.flicker:
        bands = 1 - filming.flicker * (1 + np.sin(np.arange(size[1]) / 40 + 2.1 * number))
        frame = (frame * bands.astype(np.float32)[:, None, None]).astype(np.uint8)
    if filming.shake:
        rng = np.random.default_rng(number)
        frame = smeared(frame, filming.shake * rng.random() ** 2, rng.uniform(0, np.pi))
    if filming.noise:
        cv2.setRNGSeed(number)
        grain = cv2.randn(np.empty(frame.shape, np.int16), np.zeros(3), np.full(3, filming.noise))
        frame = cv2.add(frame, grain, dtype=cv2.CV_8U)
    return cv2.flip(frame, 1) if filming.mirrored else frame


def _flipped(turn: Played, rows: bool, columns: bool) -> Played:
    player, pieces, dice, legal = turn
    last_row, last_column = len(pieces) - 1, len(pieces[0]) - 1
    flipped = tuple(row[::-1] if columns else row for row in (pieces[::-1] if rows else pieces))
    moved = (Die((last_row - r if rows else r, last_column - c if columns else c), value) for (r, c), value in dice)
    return player, flipped, frozenset(moved), legal


def follow(seed: int, filming: Filming, folder: Path) -> tuple[list[Played], list[Played], int]:
    """What was played, the turns in the referee's record, and the fouls that it called aloud."""
    rng = np.random.default_rng([200, seed])
    board = random_board(rng)
    states, played = script(rng, okto.set_up(board, int(rng.integers(1, 4))))
    controller, told = Controller(Games(Folder(folder, print)), threaded=False), list[Event]()
    controller.listen(told.append)
    controller.send(NewGame(Details(GameSet(board), at_table=True)))
    watcher = Watcher(controller)
    bump, shove = rng.integers(50, 20 * len(states)), rng.normal(0, (1.5, 18, 18))
    for number, picture in enumerate(footage(rng, states, filming)):
        if watcher.tracker is None or number * FRAME_SECONDS >= watcher.tracker.idle_until:
            watcher.see(_filmed(picture, number, shove * (number > bump), filming), number * FRAME_SECONDS)
    controller.send(StopWatching())
    turns = controller.view.game.state.turns if controller.view else ()
    heard: list[Played] = [(t.player, t.after, frozenset(t.before.dice), t.legal) for t in turns if t.changed]
    # A symmetric board may be numbered from either end, and a mirrored one from either side.
    ways = list(product((False, True), repeat=2)) if filming.mirrored else [(False, False), (True, True)]
    numberings = [[_flipped(turn, *way) for turn in heard] for way in ways]
    best = max(numberings, key=lambda each: len({turn[1] for turn in each} & {turn[1] for turn in played}))
    return played, best, sum(isinstance(event, FoulCalled) for event in told)


def main() -> None:
    totals: Counter[str] = Counter()
    count, first = int(sys.argv[1]) if sys.argv[1:] else 20, int(sys.argv[3]) if sys.argv[3:] else 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            played, heard, alarms = follow(seed, CONDITIONS[sys.argv[2] if sys.argv[2:] else "harsh"], Path(folder))
            fouls = [turn[:2] for turn in played if not turn[3]]
            called = [turn[:2] for turn in heard if turn[3] is False]
            found = {
                "games": 1,
                "games right throughout": int(played == heard),
                "turns": len(played),
                "turns right": len(set(played) & set(heard)),
                "turns left unjudged": sum(turn[3] is None for turn in heard),
                "fouls": len(fouls),
                "fouls caught": len(set(fouls) & set(called)),
                "false alarms": max(len(set(called) - set(fouls)), alarms - len(fouls)),
            }
            totals.update(found)
            if played != heard or found["false alarms"]:
                print(f"  game {seed}: {found}", flush=True)
    print(", ".join(f"{name} {total}" for name, total in totals.items()))


if __name__ == "__main__":
    main()
