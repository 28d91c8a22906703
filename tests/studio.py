"""A painted set on a painted table, filmed with drawn hands."""

import copy
from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.training.die import DieSprite, draw_die
from models.training.exposure import photograph
from models.training.prints import draw_print
from models.training.scene import lay_print
from models.training.stage import Camera, DiscStyle, Stage
from okto import Board, Cell, Colour, Position

HAND_FRAMES = (0, 0.25, 0.55, 0.85, 1, 1)  # how far the hand has reached in, on its way there and back


def random_board(rng: Generator) -> Board:
    middle = rng.integers(1, 5, (rng.integers(6, 15), rng.integers(6, 11)))
    return Board(tuple("".join(map(str, row)) for row in np.pad(middle, ((3, 3), (0, 0)), constant_values=1)))


@cache
def _die(seed: int, value: int, tilt: int) -> DieSprite:
    rng = np.random.default_rng([seed, value])
    return next(die for die in iter(lambda: draw_die(rng, tilt), None) if die.value == value)


class Studio:
    """One set on one table, in one light."""

    def __init__(self, rng: Generator, board: Board, tilts: tuple[float, float]) -> None:
        unit, values = rng.uniform(50, 62), np.array([list(map(int, row)) for row in board.values])
        self.bare = Stage(rng, Camera.framing(rng, board.shape, unit, rng.uniform(*tilts), 2), unit)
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
        eye = stage.camera.eye[:2]
        for cell, value in sorted(position.dice, key=lambda die: -np.linalg.norm(self.places[die.cell] - eye)):
            for level in range(self.pedestal):
                colour = style.colours[level == (position.roller is Colour.YELLOW)]
                stage.disc(self.places[cell], level * style.thickness, style, colour)
            sprite = _die(self.seed, value, round(stage.camera.tilt_at(self.places[cell])))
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
