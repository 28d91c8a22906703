"""Following a table through poor video."""

import cv2
import numpy as np
import pytest

from okto import BUILT_IN_BOARD
from okto.position import changes
from tests.distortions import banded
from tests.pictures import BEFORE_DICE, BEFORE_PIECES, IRREGULAR, after, before, random_table, true_grid
from tests.readings import reading_of
from vision.board.finding import find_grid
from vision.board.orientation import upright_turns
from vision.following.averaging import FrameAverage
from vision.grid import shift
from vision.tracking import Tracker

SIZE = (1280, 720)


def filmed(picture, across=0.0, turn=0.0):
    view = cv2.getRotationMatrix2D((960, 540), turn, 0.6) + [[0, 0, across - 320], [0, 0, -180]]
    return cv2.warpAffine(picture, view, SIZE, borderMode=cv2.BORDER_REPLICATE)


BEFORE, AFTER = filmed(before()), filmed(after())


def with_hand(frame, step):
    return cv2.line(frame.copy(), (380 + 40 * step, 720), (330 + 40 * step, 380), (110, 140, 205), 130)


def watched(frames, **options):
    tracker = Tracker(BUILT_IN_BOARD, **options)
    return [tracker.see(frame, number / 10) for number, frame in enumerate(frames)]


def pieces_read(sightings):
    return [each.reading.pieces for each in sightings if each.reading]


@pytest.mark.parametrize("seed", range(2))
def test_a_flickering_lamp_is_not_motion(seed):
    rng = np.random.default_rng(seed)
    sightings = watched([banded(rng, BEFORE, None) for _ in range(12)])
    assert set(pieces_read(sightings)) == {BEFORE_PIECES}
    assert not any(each.reading.hidden for each in sightings if each.reading)


def test_light_that_never_rests_does_not_stop_the_reading():
    """As from a television: a patch of the board brightens and dims."""
    lit = cv2.add(
        BEFORE, cv2.GaussianBlur(cv2.circle(np.zeros_like(BEFORE), (640, 360), 90, (70,) * 3, -1), (61, 61), 0)
    )
    sightings = watched([BEFORE, BEFORE, lit, lit] * 13)
    whole = [each.reading.pieces for each in sightings[20:] if each.reading and not each.reading.hidden]
    assert set(whole) == {BEFORE_PIECES}


def test_pieces_are_read_while_a_hand_moves_over_another_part_of_the_board():
    laid = changes(BEFORE_PIECES, pieces_read(watched([AFTER] * 9))[-1])
    frames = [BEFORE] * 9 + [with_hand(AFTER, step) for step in (11, 12, 13, 12)] * 2
    reading = [each.reading for each in watched(frames)[9:] if each.reading][-1]
    assert laid and all(reading.pieces[row][column] == mark for (row, column), (_, mark) in laid.items())
    assert 10 < len(reading.hidden) < 100 and reading.advice is None


def test_a_disc_that_a_finger_still_touches_is_hidden():
    grid = find_grid(AFTER, BUILT_IN_BOARD.shape)
    grid = grid.turned(upright_turns(grid, BUILT_IN_BOARD.shape)[0])
    tip = grid.centres[5, 3].astype(int) + (0, round(0.9 * grid.pitch))
    held = cv2.line(AFTER.copy(), tip.tolist(), (tip[0] + 30, 720), (110, 140, 205), round(1.2 * grid.pitch))
    readings = [each.reading for each in watched([BEFORE] * 9 + [held] * 12)[9:] if each.reading]
    assert (5, 3) in readings[-1].hidden and all(reading.pieces[5][3] == "." for reading in readings)


def test_a_second_board_is_not_taken_for_the_one_that_is_hidden():
    ours, other = (cv2.resize(each[120:600], None, fx=0.9, fy=0.9) for each in (BEFORE, AFTER))
    blank = np.full_like(ours, 60)
    both = np.vstack([ours, other])
    marked = find_grid(np.vstack([ours, blank]), BUILT_IN_BOARD.shape)
    tracker, frames = (
        Tracker(BUILT_IN_BOARD, marked=marked),
        [both] * 9 + [np.vstack([blank, other])] * 15 + [both] * 16,
    )
    sightings = [tracker.see(frame, number / 10) for number, frame in enumerate(frames)]
    assert "two boards" in str(sightings[23].problem)
    assert set(pieces_read(sightings[24:])) == set(pieces_read(sightings[:9])) != set()


@pytest.mark.parametrize("cells", [0.5, 1, 2])
def test_a_jolt_by_whole_cells_does_not_shift_the_pieces(cells):
    pitch = find_grid(BEFORE, BUILT_IN_BOARD.shape).pitch
    sightings = watched([AFTER] * 5 + [filmed(before(), across=cells * pitch)] * 16)
    assert set(pieces_read(sightings[5:])) == {BEFORE_PIECES}


@pytest.mark.parametrize("seed", range(8))
def test_a_grid_that_was_found_under_an_arm_is_fitted_again(seed):
    scene = random_table(seed)
    picture, grid = scene.picture, true_grid(scene)
    x, y = grid.to_pixels(np.array([(4.0, 7.0)]))[0].astype(int)
    under_arm = cv2.line(picture.copy(), (x, y), (picture.shape[1], y + 100), (110, 140, 205), 150)

    def last_reading(start):
        tracker = Tracker(IRREGULAR)
        sightings = [tracker.see(frame, number / 10) for number, frame in enumerate([start] * 2 + [picture] * 14)]
        return [each.reading for each in sightings if each.reading][-1]

    hindered, clear = last_reading(under_arm), last_reading(picture)
    assert hindered.pieces == clear.pieces
    assert len(hindered.doubts) <= len(clear.doubts) + 1


def test_a_marked_grid_is_laid_by_the_dots_and_outlasts_a_dark_start():
    scene = random_table(0)
    tracker = Tracker(IRREGULAR, marked=true_grid(scene).turned(2))
    frames = [scene.picture // 20] * 7 + [scene.picture] * 12
    sightings = [tracker.see(frame, number / 10) for number, frame in enumerate(frames)]
    assert set(pieces_read(sightings)) == {tuple("".join(".ry"[content] for content in row) for row in scene.content)}


def test_a_new_game_is_numbered_as_the_last_was():
    """The earlier pieces fit neither way round, so they must not turn the board."""
    tracker = Tracker(BUILT_IN_BOARD, known=reading_of(("r" * 8,) * 8 + ("." * 8,) * 12))
    assert pieces_read([tracker.see(BEFORE, number / 10) for number in range(9)]) == [BEFORE_PIECES]


def test_a_mirrored_camera_is_noticed_and_the_numbering_is_kept():
    tracker, frame = Tracker(BUILT_IN_BOARD), cv2.flip(BEFORE, 1)
    sightings = [tracker.see(frame, number / 10) for number in range(9)]
    assert tracker.mirrored
    assert len(set(pieces_read(sightings))) == 1
    assert sorted(die.value for die in next(each.reading for each in sightings if each.reading).dice) == [
        value for _, value in BEFORE_DICE
    ]


def test_averaging_takes_out_noise_and_leaves_out_a_shaken_frame():
    rng, grid = np.random.default_rng(0), find_grid(BEFORE, BUILT_IN_BOARD.shape)

    def noisy(frame):
        return cv2.add(frame, rng.normal(0, 12, frame.shape).astype(np.int16), dtype=cv2.CV_8U)

    average = FrameAverage(noisy(BEFORE), grid)
    for step in range(1, 9):
        average.add(noisy(np.roll(BEFORE, step, axis=1)), grid.moved(shift(step, 0)))
    average.add(cv2.blur(BEFORE, (41, 41)), grid)
    assert cv2.absdiff(average.picture(), BEFORE)[250:450, 400:900].mean() < 3.6
