"""Whole games, filmed on painted sets that training never saw, played into the live referee.

`python -m benchmarks.games [COUNT]`. Each has drawn hands, a swaying camera, one bump and one foul.
"""

import copy
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

import okto
from benchmarks.photos import random_board
from companion.live.session import Session
from models.arrays import Array
from models.training.die import DieSprite, draw_die
from models.training.exposure import photograph
from models.training.prints import draw_print
from models.training.scene import lay_print
from models.training.stage import Camera, DiscStyle, Stage
from okto import Board, Cell, Colour, Die, Position
from okto.position import Pieces, changes, with_marks

ROUNDS = 7
FRAME_SECONDS = 0.1
HAND_FRAMES = (0, 0.25, 0.55, 0.85, 1, 1)  # how far the hand has reached in, on its way there and back
Played = tuple[Colour | None, Pieces, frozenset[Die], bool | None]


@cache
def _die(seed: int, value: int, tilt: int) -> DieSprite:
    rng = np.random.default_rng([seed, value])
    return next(die for die in iter(lambda: draw_die(rng, tilt), None) if die.value == value)


class Studio:
    """One set on one table, in one light."""

    def __init__(self, rng: Generator, board: Board) -> None:
        unit, values = rng.uniform(50, 62), np.array([list(map(int, row)) for row in board.values])
        self.bare = Stage(rng, Camera.framing(rng, board.shape, unit, rng.uniform(5, 35), 2), unit)
        lay_print(self.bare, draw_print(rng, board.shape, values=values))
        self.style, self.seed = DiscStyle.random(rng), int(rng.integers(2**31))
        self.pedestal, self.die_radius = int(rng.choice([0, 2, 2])), rng.uniform(0.48, 0.62)
        self.places = np.indices(board.shape)[::-1].transpose(1, 2, 0) + rng.normal(0, 0.06, (*board.shape, 2))
        self.hands = [self._hand(rng) for _ in Colour]

    def _hand(self, rng: Generator) -> tuple[Array, Array, Array, Array]:
        """Its picture, its mask, the pixel of its palm, and the way from there to the middle of its arm."""
        stage, palm = self._stage(), np.array(self.bare.camera.size) / 2
        stage.rng = rng
        mask = stage.hand(palm) // 128
        return stage.picture, mask, palm, np.argwhere(mask).mean(0)[::-1] - palm

    def _stage(self) -> Stage:
        stage = copy.copy(self.bare)
        stage.picture, stage.rng = stage.picture.copy(), np.random.default_rng(self.seed)
        return stage

    def still(self, position: Position) -> Array:
        stage, style, dice = self._stage(), self.style, dict(position.dice)
        discs = [cell for cell in position.board.cells() if position.at(cell) != "."]
        stage.cast_shadows(
            [(self.places[at], style.radius, 0.8 if at in dice else style.thickness) for at in [*discs, *dice]]
        )
        for cell in discs:
            stage.disc(self.places[cell], 0, style, style.colours[position.at(cell) == "y"])
        for cell, value in position.dice:
            for level in range(self.pedestal):
                colour = style.colours[level == (position.roller is Colour.YELLOW)]
                stage.disc(self.places[cell], level * style.thickness, style, colour)
            sprite = _die(self.seed, value, round(stage.tilt_at(self.places[cell])))
            stage.die(self.places[cell], self.pedestal * style.thickness, self.die_radius, sprite)
        return photograph(np.random.default_rng(self.seed), stage.picture, stage.unit)

    def visit(self, rng: Generator, cell: Cell, before: Array, after: Array) -> Iterator[Array]:
        """A hand comes, changes the table, and leaves it still for a second or two."""
        sprite, mask, palm, arm = self.hands[int(rng.integers(2))]
        flags, size = cv2.INTER_NEAREST, self.bare.camera.size
        for picture, reaches in ((before, HAND_FRAMES), (after, HAND_FRAMES[::-1])):
            for reach in reaches:
                moved = np.column_stack(
                    [np.eye(2), self.bare.camera.see(self.places[cell]) - palm + arm * 3 * (1 - reach)]
                )
                hand, cover = (
                    cv2.warpAffine(layer, moved, size, None, flags, cv2.BORDER_REPLICATE) for layer in (sprite, mask)
                )
                yield cv2.copyTo(hand, cover, picture.copy())
        yield from [after] * int(rng.integers(9, 18))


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


def footage(rng: Generator, states: list[Position]) -> Iterator[Array]:
    studio = Studio(rng, states[0].board)
    picture = studio.still(states[0])
    yield from [picture] * 15
    for old, new in pairwise(states):
        touched = [*changes(old.pieces, new.pieces), *dict(new.dice), *dict(old.dice)]
        yield from studio.visit(rng, touched[0], picture, picture := studio.still(new))


def follow(seed: int, folder: Path) -> tuple[list[Played], list[Played]]:
    """What was played, and what the referee reported."""
    rng = np.random.default_rng([200, seed])
    board = random_board(rng)
    states, played = script(rng, okto.set_up(board, int(rng.integers(1, 4))))
    session, events = Session(board, okto.Rules(), folder / f"{seed}.json", print), []
    bump, shove = rng.integers(50, 20 * len(states)), rng.normal(0, (1.5, 18, 18))
    for number, picture in enumerate(footage(rng, states)):
        if number * FRAME_SECONDS >= session.tracker.idle_until:
            turn, *slide = np.sin(number / np.array([11, 7, 9])) * (0.1, 2, 2) + shove * (number > bump)
            sway = cv2.getRotationMatrix2D((picture.shape[1] / 2, picture.shape[0] / 2), turn, 1)
            sway[:, 2] += slide
            frame = cv2.warpAffine(picture, sway, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
            events += session.see(frame, number * FRAME_SECONDS)
    turns = [event.turn for event in events + session.finish() if event.kind == "turn" and event.turn]
    return played, [(turn.before.mover, turn.after, frozenset(turn.before.dice), turn.legal) for turn in turns]


def main() -> None:
    totals: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(int(sys.argv[1]) if sys.argv[1:] else 20):
            played, heard = follow(seed, Path(folder))
            fouls = [turn[:2] for turn in played if not turn[3]]
            called = [turn[:2] for turn in heard if turn[3] is False]
            found = {
                "games": 1,
                "games right throughout": played == heard,
                "turns": len(played),
                "turns right": len(set(played) & set(heard)),
                "turns left unjudged": sum(turn[3] is None for turn in heard),
                "fouls": len(fouls),
                "fouls caught": len(set(fouls) & set(called)),
                "false alarms": len(set(called) - set(fouls)),
            }
            totals.update(found)
            if played != heard:
                print(f"  game {seed}: {found}", flush=True)
    print(", ".join(f"{name} {total}" for name, total in totals.items()))


if __name__ == "__main__":
    main()
