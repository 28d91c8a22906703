"""Pictures whose truth is known: the bundled example, and scenes from seeds that training never used."""

import cv2
import numpy as np

from companion.examples import AFTER, BEFORE
from models.training.scene import draw_scene
from okto import Board
from vision.dice.standing import StandingDice
from vision.grid import Grid

IRREGULAR = Board(("111111", "111111", "234232", "423343", "332424", "244332", "423224", "322443", "111111", "111111"))
NO_DICE = StandingDice({}, frozenset(), frozenset())
BEFORE_PIECES = (
    "y......r",
    "y......r",
    "y......r",
    "........",
    "........",
    "..r.....",
    ".y......",
    "y.r.....",
    "y.r.....",
    "........",
    "........",
    "........",
    "y.r.....",
    "y.r.....",
    "y.r.....",
    "y.r.....",
    "y.r.....",
    "yrr....r",
    "yyrrr..r",
    "y.r....r",
)
BEFORE_DICE = [((1, 1), 1), ((6, 3), 5)]


def before():
    return cv2.imread(str(BEFORE))


def after():
    return cv2.imread(str(AFTER))


def answered():
    """`after`, with the yellow disc on a1 copied to b1."""
    picture = after()
    picture[720:792, 237:313] = picture[797:869, 233:309]
    return picture


def staged(seed, board, pieces=None, **view):
    content = (
        np.array([[".ry".index(mark) for mark in row] for row in pieces]) if pieces else np.zeros(board.shape, int)
    )
    values = np.array([list(map(int, row)) for row in board.values])
    return draw_scene(
        np.random.default_rng([9, seed]), values=values, content=content, **{"unit": 56, "tilt": 20} | view
    )


def random_table(seed, **view):
    """The irregular board, about half full, with no die."""
    marks = np.random.default_rng([8, seed]).choice(list("..ry"), IRREGULAR.shape)
    return staged(seed, IRREGULAR, ["".join(row) for row in marks], **view)


def true_grid(scene):
    return Grid(scene.camera.ground, scene.content.shape, scene.camera.size)
