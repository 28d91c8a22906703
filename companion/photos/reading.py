"""A photo read as a position. The command line and the screens both come through here."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.learning import LearnedBoard, learn_board, shape_between
from companion.photos.doubts import needs_half_turn
from models.arrays import Array
from okto import Board, Position, Rules
from vision.board.finding import find_any_board
from vision.counters import CounterChoice, Counters
from vision.grid import Grid
from vision.pictures.photo import Photo, check_colour
from vision.pictures.resample import size_of
from vision.pieces.loose import LooseCounters, find_loose
from vision.reading import Reading
from vision.table import read_table

Corners = Sequence[tuple[float, float]]


@dataclass(frozen=True, eq=False)
class PhotoReading:
    photo: Photo
    grid: Grid
    reading: Reading

    @property
    def corner_centres(self) -> list[list[float]]:
        """In the pixels of the original photo."""
        return [[round(float(x), 1), round(float(y), 1)] for x, y in self.grid.resized(self.photo.size).corner_centres]

    def matched_to(self, before: Position) -> "PhotoReading":
        """Turned so that it shows the board the same way round as an earlier position."""
        if needs_half_turn(before, self.reading):
            return PhotoReading(self.photo, self.grid.turned(2), self.reading.half_turned())
        return self


def as_photo(frame: Array) -> Photo:
    return Photo(frame, size_of(frame))


def marked_grid(photo: Photo, corners: Corners, shape: tuple[int, int] | None) -> Grid:
    """From the centres of the corner cells. A known shape is laid whichever way makes its cells squarer."""
    outline = Grid.through(corners, (2, 2), photo.size).resized(size_of(photo.pixels)).corner_centres
    if shape is None:
        shape = shape_between(photo.pixels, outline)
    else:
        sides = np.linalg.norm(outline - np.roll(outline, -1, 0), axis=1)
        shape = (min(shape), max(shape)) if sides[::2].sum() > sides[1::2].sum() else (max(shape), min(shape))
    return Grid.through(outline, shape, size_of(photo.pixels))


def look_at(
    photo: Photo,
    board: Board | tuple[int, int],
    rules: Rules,
    corners: Corners | None = None,
    *,
    counters: CounterChoice = None,
    mirrored: bool | None = None,
) -> PhotoReading:
    if counters is None:
        check_colour(photo.pixels)
    grid = marked_grid(photo, corners, board.shape if isinstance(board, Board) else board) if corners else None
    return PhotoReading(
        photo,
        *read_table(photo.pixels, board, stacks=rules.immortals > 0, grid=grid, counters=counters, mirrored=mirrored),
    )


def loose_in(photo: Photo, counters: Counters | None = None) -> LooseCounters:
    """The counters that lie on the table, leaving out those on any board in view. In the pixels of `photo.pixels`."""
    return find_loose(photo.pixels, find_any_board(photo.pixels), counters)


def learn_from(photo: Photo, corners: Corners | None = None, shape: tuple[int, int] | None = None) -> LearnedBoard:
    return learn_board(photo.pixels, marked_grid(photo, corners, shape) if corners else None, shape)
