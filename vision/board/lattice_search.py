"""The lattices of cell centres that the grid networks see in a picture."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from models.arrays import Array
from okto.board import MAX_SIDE, MIN_SIDE
from vision.board.lattice import SMALL_BOARD, Lattice, best_box, lattices
from vision.grid import Grid, corner_cells, mapped, zoom
from vision.pictures.maps import Maps
from vision.pictures.resample import fitted, flattened, size_of

Scale = tuple[int, float]
"""A picture's long side, and how much it is then stretched upward, which undoes the view from a low stand."""

SCALES: tuple[Scale, ...] = ((480, 1), (480, 2), (768, 1), (288, 1), (768, 2), (1200, 1), (176, 1))
BEST_PITCH = 18  # pixels; the network knows cells of 11 to 38
FAINTEST_PEAK, PLAIN_PEAK = 0.18, 0.4
MOST_LATTICES = 3  # tried at each scale
RIVAL_SUPPORT = 0.3  # of the strongest lattice's
LONGEST = MAX_SIDE + 8  # cells; stray peaks stretch a lattice beyond its board


def _peaks(picture: Array, network: str = "grid_careful") -> tuple[Array, Array]:
    maps = Maps(network, picture, max(picture.shape[:2]))
    return maps.peaks(maps.layers[0], FAINTEST_PEAK)


def _strongest(points: Array, strengths: Array) -> list[Lattice]:
    """A checked cloth is a lattice too, and may outweigh the board."""
    ranked = sorted(lattices(points, strengths), key=lambda lattice: -lattice.support.sum())[:MOST_LATTICES]
    enough = min(RIVAL_SUPPORT * ranked[0].support.sum(), SMALL_BOARD / 2) if ranked else 0
    strong = [lattice for lattice in ranked if lattice.support.sum() >= enough]
    return [each for each in strong if MIN_SIDE <= min(each.support.shape) <= max(each.support.shape) <= LONGEST]


def lattices_at(picture: Array, scale: Scale, network: str = "grid_careful") -> list[Lattice]:
    long_side, stretch = scale
    width, height = (max(1, round(side * long_side / max(picture.shape[:2]))) for side in size_of(picture))
    small = cv2.resize(fitted(picture, round(long_side * stretch)), (width, round(height * stretch)))
    points, strengths = _peaks(small, network)
    if not len(points):
        return []
    to_picture = zoom(picture.shape[1] / small.shape[1], picture.shape[0] / small.shape[0])
    return [replace(found, points=mapped(to_picture, found.points)) for found in _strongest(points, strengths)]


def lattice_laid_flat(picture: Array, grid: Grid) -> Lattice | None:
    """The lattice about here, seen as from straight above: there the network is at its best."""
    corners = corner_cells(grid.widened(1).shape) - 1
    depths = corners @ grid.homography[2, :2] + grid.homography[2, 2]
    if depths.min() * depths.max() <= 0:  # it reaches over the horizon
        return None
    points, strengths = _peaks(flattened(picture, grid, BEST_PITCH))
    if not len(points):
        return None
    pixels = grid.to_pixels((points + 0.5) / BEST_PITCH - 1)
    in_picture = ((pixels >= 0) & (pixels < grid.frame)).all(-1)
    found = _strongest(points[in_picture], strengths[in_picture])
    return replace(found[0], points=grid.to_pixels((found[0].points + 0.5) / BEST_PITCH - 1)) if found else None


def shows_centres(picture: Array, grid: Grid) -> Array:
    """For each cell, whether the centre of some cell plainly shows inside it, in its place or not."""
    points, strengths = _peaks(flattened(picture, grid, BEST_PITCH))
    columns, rows = np.rint((points[strengths > PLAIN_PEAK] + 0.5) / BEST_PITCH).astype(int).T
    shown = np.zeros((grid.shape[0] + 3, grid.shape[1] + 3), bool)
    shown[rows, columns] = True
    return shown[1:-2, 1:-2]


def closer_looks(picture: Array, lattice: Lattice) -> Iterator[Lattice]:
    """The lattice, and then better ones for as long as laying it flat shows more of it."""
    yield lattice
    for _ in range(3):
        core = lattice.grid(size_of(picture), *best_box(lattice.presence - 0.3))
        better = lattice_laid_flat(picture, replace(core, bend=None).widened(3)) if core else None
        if better is None or better.support.sum() < 0.9 * lattice.support.sum():
            return
        yield better
        if better.presence.sum() < 1.1 * lattice.presence.sum():
            return
        lattice = better
