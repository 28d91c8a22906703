"""Draw a reading and a verdict on the photo itself."""

import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

import cv2
import numpy as np

from companion.game.marks import Marks
from companion.storage import write_atomically
from models.arrays import Array
from okto import Cell
from okto.board import column_name
from vision.grid import Grid
from vision.pieces.loose import LooseCounters
from vision.reading import Reading

WHITE, BLACK = (255, 255, 255), (20, 20, 20)
PIECES = {"r": (60, 60, 235), "y": (40, 215, 250)}
OPTION, FAULT, DOUBT, PATH = (140, 220, 40), (200, 40, 255), (255, 190, 60), (255, 255, 255)
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
Ink = tuple[int, int, int]


class _Canvas:
    def __init__(self, picture: Array, grid: Grid) -> None:
        self.picture, self.grid, self.pen = picture.copy(), grid, max(1, round(grid.pitch / 22))

    def line(self, cells: Array, ink: Ink, closed: bool = True) -> None:
        points = [np.rint(self.grid.to_pixels(cells)).astype(np.int32)]
        for colour, width in ((BLACK, self.pen + 2), (ink, self.pen)):
            cv2.polylines(self.picture, points, closed, colour, width, cv2.LINE_AA)

    def boxes(self, cells: Iterable[Cell], ink: Ink, reach: float) -> None:
        for row, column in cells:
            self.line(SQUARE * reach + (column, row), ink)

    def badge(self, row: float, column: float, text: str, ink: Ink) -> None:
        x, y = self.grid.to_pixels((column, row)).astype(int).tolist()
        scale = self.grid.pitch / 100
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_DUPLEX, scale, 1)
        cv2.circle(self.picture, (x, y), int(max(width, height) * 0.5 + self.grid.pitch * 0.08), BLACK, -1, cv2.LINE_AA)
        cv2.putText(
            self.picture, text, (x - width // 2, y + height // 2), cv2.FONT_HERSHEY_DUPLEX, scale, ink, 1, cv2.LINE_AA
        )


def _caption(width: int, lines: Sequence[str]) -> Array:
    # OpenCV's fonts have only ASCII.
    plain = [unicodedata.normalize("NFKD", line).encode("ascii", "ignore").decode() for line in lines]
    rows, step = [row for line in plain for row in textwrap.wrap(line, 95)], max(12, width // 40)
    strip = np.full((step * len(rows) + step // 2, width, 3), BLACK, np.uint8)
    for number, row in enumerate(rows, 1):
        cv2.putText(
            strip, row, (step // 2, number * step), cv2.FONT_HERSHEY_DUPLEX, width / 1900, WHITE, 1, cv2.LINE_AA
        )
    return strip


def draw_overlay(picture: Array, grid: Grid, reading: Reading, marks: Marks, lines: Sequence[str]) -> Array:
    canvas = _Canvas(picture, grid)
    canvas.line(grid.outline, WHITE)
    canvas.boxes(marks.options, OPTION, 0.44)
    canvas.boxes(marks.chosen, WHITE, 0.36)
    canvas.boxes(marks.faults, FAULT, 0.36)
    if marks.path:
        canvas.line(np.array(marks.path, float)[:, ::-1], PATH, closed=False)
    for row, line in enumerate(reading.pieces):
        canvas.badge(row, -0.85, str(row + 1), WHITE)
        for column, mark in enumerate(line):
            if mark != ".":
                canvas.badge(row, column, mark, PIECES[mark.lower()])
    for column in range(grid.shape[1]):
        canvas.badge(-0.85, column, column_name(column), WHITE)
    for die in reading.dice:
        canvas.badge(die.cell[0] + 0.35, die.cell[1] + 0.35, str(die.value or "?"), WHITE)
    for row, column in marks.faults:
        canvas.badge(row - 0.35, column + 0.35, "X", FAULT)
    for row, column in marks.doubts:
        canvas.badge(row - 0.35, column - 0.35, "?", DOUBT)
    return np.vstack([canvas.picture, _caption(picture.shape[1], lines)])


def draw_loose(picture: Array, loose: LooseCounters, lines: Sequence[str]) -> Array:
    """A ring round each counter that was counted."""
    marked, radius = picture.copy(), round(loose.diameter * 0.55)
    pen = max(1, radius // 9)
    for centres, ink in ((loose.red, PIECES["r"]), (loose.yellow, PIECES["y"])):
        for centre in np.rint(centres).astype(int).tolist():
            cv2.circle(marked, centre, radius, BLACK, pen * 3, cv2.LINE_AA)
            cv2.circle(marked, centre, radius, ink, pen, cv2.LINE_AA)
    return np.vstack([marked, _caption(picture.shape[1], lines)])


def save_picture(path: Path, picture: Array) -> None:
    kind = ".jpg" if path.suffix.lower() in (".jpg", ".jpeg") else ".png"
    write_atomically(path, cv2.imencode(kind, picture)[1].tobytes())


def _from_screen(rgba: bytes, size: tuple[int, int]) -> Array:
    return cv2.cvtColor(np.frombuffer(rgba, np.uint8).reshape(size[1], size[0], 4), cv2.COLOR_RGBA2BGR)


def png_from_screen(rgba: bytes, size: tuple[int, int]) -> bytes:
    return cv2.imencode(".png", _from_screen(rgba, size))[1].tobytes()


def gif_from_screens(pictures: Sequence[bytes], size: tuple[int, int], seconds: Sequence[float]) -> bytes:
    animation = cv2.Animation()
    animation.frames = [_from_screen(rgba, size) for rgba in pictures]
    animation.durations = [round(each * 1000) for each in seconds]
    own_palette = [cv2.IMWRITE_GIF_QUALITY, cv2.IMWRITE_GIF_COLORTABLE_SIZE_256, cv2.IMWRITE_GIF_DITHER, 3]  # 3: none
    return cv2.imencodeanimation(".gif", animation, own_palette)[1].tobytes()
