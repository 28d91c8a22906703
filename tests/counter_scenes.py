"""Plain drawings of counters on a board, with the true cells, to test the sorting by colour apart from the networks."""

from dataclasses import dataclass

import cv2
import numpy as np

from models.formats import Content
from okto import Board
from okto.board import DOTS
from vision.board.orientation import board_values
from vision.grid import Grid, corner_cells
from vision.pieces.cells import Cells

BOARD = Board(tuple(value * 6 for value in "11234432111"))
SIDE = 24  # pixels
COLOURS = {  # red, green and blue
    "black": (35, 35, 38),
    "white": (240, 240, 235),
    "grey": (130, 130, 130),
    "red": (200, 40, 40),
    "green": (50, 140, 70),
    "blue": (50, 80, 190),
    "yellow": (240, 205, 50),
    "orange": (240, 140, 40),
    "purple": (130, 50, 160),
    "brown": (95, 60, 40),
    "beige": (220, 190, 140),
}
PAIRS = [  # the darker first
    ("black", "white"),
    ("brown", "beige"),
    ("blue", "green"),
    ("red", "green"),
    ("purple", "orange"),
    ("black", "red"),
    ("red", "yellow"),
    ("black", "blue"),
]
PAPERS = {  # for each value, or each colour of square
    "white": [(235, 235, 235)] * 4,
    "tinted": [(240, 240, 240), (220, 228, 240), (200, 215, 238), (180, 203, 235)],
    "kraft": [(205, 180, 140)] * 4,
    "chequered": [(225, 205, 170), (45, 42, 40)],
}
LAMPS = {"day": (1, 1, 1), "warm": (1, 0.9, 0.7), "cool": (0.85, 0.93, 1), "dim": (0.5, 0.47, 0.4)}


@dataclass
class Scene:
    picture: np.ndarray
    grid: Grid
    cells: Cells
    marks: np.ndarray
    board: Board = BOARD


def random_marks(seed, fullness=0.5):
    return np.random.default_rng(seed).choice(list(".ry"), BOARD.shape, p=[1 - fullness, fullness / 2, fullness / 2])


def drawn(seed, colours, marks, paper="white", lamp="day", shadow=False):
    """`colours` are for the marks r, y and x, as names or as red, green and blue."""
    random, (rows, columns) = np.random.default_rng(seed), BOARD.shape
    inks = {mark: np.array(COLOURS.get(colour, colour)) for mark, colour in zip("ryx", colours, strict=False)}
    picture = np.full(((rows + 2) * SIDE, (columns + 2) * SIDE, 3), 120, np.uint8)
    radius, tops = round(random.uniform(0.3, 0.46) * SIDE), random.uniform(-0.08, 0.08, (rows, columns, 2))
    for row, column in BOARD.cells():
        value, corner = BOARD.value((row, column)), np.array([column + 1, row + 1]) * SIDE
        tint = PAPERS[paper][(row + column) % 2 if paper == "chequered" else value - 1]
        cv2.rectangle(picture, corner, corner + SIDE, tint, -1)
        cv2.rectangle(picture, corner, corner + SIDE, (30, 30, 30), 1)
        for dot in DOTS[value - 1]:
            cv2.circle(picture, np.rint(corner + (0.5 + 0.2 * np.array(dot)) * SIDE).astype(int), 1, (30, 30, 30), -1)
    for row, column in np.argwhere(marks != "."):
        centre = np.rint((np.array([column, row]) + 1.5 + tops[row, column]) * SIDE).astype(int)
        ink = inks[marks[row, column]] * random.normal(1, 0.04) + 12
        cv2.circle(picture, centre + 1, radius, (70, 70, 70), -1)
        cv2.circle(picture, centre, radius, ink.tolist(), -1)
        cv2.circle(picture, centre - 2, 1, (255, 255, 255), -1)  # the lamp's reflection
    light = np.ones(picture.shape[:2])
    if shadow:
        down, across = np.indices(light.shape) / np.reshape(light.shape, (2, 1, 1)) - random.uniform(0.3, 0.7)
        angle = random.uniform(0, 2 * np.pi)
        light = cv2.GaussianBlur(np.where(down * np.cos(angle) + across * np.sin(angle) > 0, 1, 0.55), (0, 0), 3)
    lit = picture * light[..., None] * LAMPS[lamp] + random.normal(0, 2, picture.shape)
    picture = np.ascontiguousarray(lit.clip(0, 255).astype(np.uint8)[..., ::-1])
    grid = Grid.through((corner_cells(BOARD.shape) + 1.5) * SIDE, BOARD.shape, picture.shape[1::-1])
    content = np.eye(len(Content))[np.where(marks == ".", Content.FREE, Content.OTHER_COUNTER)]
    dots = np.eye(5)[board_values(BOARD) * (marks == ".")]
    return Scene(picture, grid, Cells(content, dots, tops), marks)
