"""Cell names agree with our printed board, whichever way it lies. The pictures are of the real PDF."""

from functools import cache

import cv2
import numpy as np
import pypdfium2
import pytest

from calibration.learning import learn_board
from calibration.printing import tile_corner
from calibration.sets import GameSet
from calibration.tiling import best_tiling
from companion.text.printed_set import print_set
from okto import BUILT_IN_BOARD, SHORT_BOARD
from okto.board import TOOTH_DEPTH, TOOTH_REACH
from tests import pictures
from vision.board.end_mark import marked_ways
from vision.board.finding import find_grid
from vision.board.orientation import possible_ways, upright_turns
from vision.grid import Grid, shift
from vision.table import read_table
from vision.tracking import Tracker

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


def watched(*scenes):
    tracker, frames = Tracker(BUILT_IN_BOARD), [frame for scene in scenes for frame in [scene] * 4]
    return [tracker.see(frame, number * 0.3) for number, frame in enumerate(frames)][-1].grid


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_a_photo_of_our_print_is_numbered_as_the_paper_is(seed, turned):
    board = (BUILT_IN_BOARD, SHORT_BOARD)[seed % 2]
    picture, true = photographed(printed(board), seed, turned)
    grid, reading = read_table(picture, board)
    assert agree(grid, true)
    assert set("".join(reading.pieces)) == {"."} and not reading.dice and not reading.uncertain


@pytest.mark.parametrize("turned", [False, True])
def test_a_print_is_learned_with_its_own_first_row(turned):
    picture, true = photographed(printed(SHORT_BOARD), 4, turned)
    assert agree(learn_board(picture).grid, true)


@pytest.mark.parametrize("seed", range(5, 7))
def test_a_video_of_our_print_is_numbered_as_the_paper_is_even_after_the_bare_board_is_moved(seed):
    elsewhere = photographed(printed(BUILT_IN_BOARD), seed + 10)[0]
    for turned in (False, True):
        picture, true = photographed(printed(BUILT_IN_BOARD), seed, turned)
        assert agree(watched(picture), true)
        assert agree(watched(elsewhere, picture), true)


@pytest.mark.parametrize("seed", range(7, 10))
def test_an_older_print_is_numbered_from_the_top_or_the_left(seed):
    for turned in (False, True):
        picture, true = photographed(without_teeth(printed(BUILT_IN_BOARD)), seed, turned)
        assert agree(read_table(picture, BUILT_IN_BOARD)[0], true.turned(upright_turns(true, true.shape)[0]))


@pytest.mark.parametrize("seed", range(10))
def test_a_border_with_such_teeth_at_both_ends_says_nothing(seed):
    paper = printed(BUILT_IN_BOARD).copy()
    depth = round(TOOTH_DEPTH * CELL)
    paper[-BORDER : depth - BORDER] = paper[BORDER - depth : BORDER]
    picture, true = photographed(paper, seed)
    assert not marked_ways(picture, true, possible_ways(true, true.shape, None))


@pytest.mark.parametrize("picture", [pictures.before, pictures.after])
def test_no_mark_is_seen_on_another_board(picture):
    grid = find_grid(picture())
    assert not marked_ways(picture(), grid, possible_ways(grid, BUILT_IN_BOARD.shape, None))
