"""Pictures of our printed board on a table, made from the real PDF."""

from functools import cache

import cv2
import numpy as np
import pypdfium2

from calibration.printing import tile_corner
from calibration.sets import GameSet
from calibration.tiling import best_tiling
from companion.text.printed_set import print_set
from okto.board import TOOTH_REACH
from okto.position import changes
from vision.grid import Grid, shift

CELL, BORDER, FRAME = 80, 44, (1280, 960)  # pixels


@cache
def printed(board):
    """Its sheets, taped one below the other, with their margins."""
    tiling, parts = best_tiling(board.shape, "a4"), []
    scale = CELL / tiling.cell
    for page, tile in zip(pypdfium2.PdfDocument(print_set(GameSet(board)).pdf), tiling.tiles, strict=False):
        left, top = (round(length * scale) for length in tile_corner(tiling, tile))
        first = top - BORDER * (tile is tiling.tiles[0])
        last = top + len(tile.rows) * CELL + BORDER * (tile is tiling.tiles[-1])
        sheet = page.render(scale=scale * 25.4 / 72).to_numpy()[..., :3]
        parts.append(sheet[first:last, left - BORDER : left + board.shape[1] * CELL + BORDER])
    return np.vstack(parts)


def without_teeth(paper):
    """As it was printed before it had a mark, with the columns' letters."""
    paper, reach = paper.copy(), round(TOOTH_REACH * CELL) + 2
    for line in range(BORDER, paper.shape[1], CELL):
        paper[: BORDER - 1, line - reach : line + reach] = 255
    return paper


def photographed(paper, seed, turned=False):
    """Aslant on a table, unevenly lit, blurred and noisy; and the true grid. Turned, it lies in the same place."""
    rng, (height, width) = np.random.default_rng(seed), paper.shape[:2]
    angle, tilt, towards = rng.uniform(0, 2 * np.pi), rng.uniform(0, 0.9), rng.uniform(0, 2 * np.pi)
    solid = cv2.Rodrigues(tilt * np.array([np.cos(towards), np.sin(towards), 0]))[0]
    solid = solid @ cv2.Rodrigues(np.array([0, 0, angle]))[0]
    view = np.column_stack([solid[:, :2], (0, 0, 1.4 * height)]) @ np.diag([-1, -1, 1] if turned else [1, 1, 1])
    view = view @ shift(-width / 2, -height / 2)
    corners = cv2.perspectiveTransform(np.array([[(0.0, 0), (width, 0), (width, height), (0, height)]]), view)[0]
    zoom = rng.uniform(0.7, 0.95) * (FRAME / np.ptp(corners, axis=0)).min()
    middle = (corners.min(0) + corners.max(0)) / 2
    view = shift(*np.divide(FRAME, 2)) @ np.diag([zoom, zoom, 1]) @ shift(*-middle) @ view
    table = rng.uniform(20, 200) * rng.uniform(0.7, 1, 3)
    picture = cv2.warpPerspective(cv2.blur(paper, (2, 2)), view, FRAME, borderValue=table.tolist())
    light = cv2.resize(rng.uniform(0.45, 0.9, (3, 3)).astype(np.float32), FRAME)[..., None]
    picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.5, 1.2)) * light + rng.uniform(5, 25)
    picture += 3 * rng.standard_normal(picture.shape, np.float32)
    shape = ((height - 2 * BORDER) // CELL, (width - 2 * BORDER) // CELL)
    to_paper = shift(*[BORDER + CELL / 2] * 2) @ np.diag([CELL, CELL, 1])
    return picture.clip(0, 255).astype(np.uint8), Grid(view @ to_paper, shape, FRAME)


def agree(grid, true):
    return grid.distance(true) < true.pitch / 2


def with_discs(paper, pieces):
    paper = paper.copy()
    for (row, column), (_free, mark) in changes(["." * len(row) for row in pieces], pieces).items():
        centre = BORDER + column * CELL + CELL // 2, BORDER + row * CELL + CELL // 2
        cv2.circle(paper, centre, round(CELL * 0.4), (40, 40, 200) if mark == "r" else (40, 200, 235), -1, cv2.LINE_AA)
    return paper
