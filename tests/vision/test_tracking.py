"""Following a table through poor video."""

import cv2
import numpy as np
import pytest

from benchmarks.distortions import banded
from okto import BUILT_IN_BOARD
from tests.pictures import BEFORE_DICE, BEFORE_PIECES, IRREGULAR, after, before, random_table, true_grid
from vision.averaging import FrameAverage
from vision.finding import find_grid
from vision.grid import shift
from vision.reading import Reading
from vision.refusals import Cause
from vision.tracking import Tracker, View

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
    assert {each.view for each in sightings[3:]} == {View.STILL}


def test_light_that_never_rests_does_not_stop_the_reading():
    """As from a television: a patch of the board brightens and dims."""
    lit = cv2.add(
        BEFORE, cv2.GaussianBlur(cv2.circle(np.zeros_like(BEFORE), (640, 360), 90, (70,) * 3, -1), (61, 61), 0)
    )
    sightings = watched([BEFORE, BEFORE, lit, lit] * 13)
    assert pieces_read(sightings) == [BEFORE_PIECES] * 2
    assert sightings[-1].view is View.STILL


def test_a_hand_that_never_leaves_is_reported():
    sightings = watched([BEFORE] * 4 + [with_hand(BEFORE, step) for step in (0, 1, 2, 1)] * 15)
    assert sightings[30].problem is None
    assert (sightings[-1].view, sightings[-1].problem.cause) == (View.MOVING, Cause.COVERED)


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
        sightings = [tracker.see(frame, number / 10) for number, frame in enumerate([start] * 2 + [picture] * 12)]
        return [each.reading for each in sightings if each.reading][-1]

    hindered, clear = last_reading(under_arm), last_reading(picture)
    assert hindered.pieces == clear.pieces
    assert len(hindered.doubts) <= len(clear.doubts) + 1


def test_a_marked_grid_is_laid_by_the_dots_and_outlasts_a_dark_start():
    scene = random_table(0)
    tracker = Tracker(IRREGULAR, marked=true_grid(scene).turned(2))
    frames = [scene.picture // 20] * 7 + [scene.picture] * 7
    sightings = [tracker.see(frame, number / 10) for number, frame in enumerate(frames)]
    assert set(pieces_read(sightings)) == {tuple("".join(".ry"[content] for content in row) for row in scene.content)}


def test_a_new_game_is_numbered_as_the_last_was():
    """The earlier pieces fit neither way round, so they must not turn the board."""
    tracker = Tracker(BUILT_IN_BOARD, known=Reading(("r" * 8,) * 8 + ("." * 8,) * 12))
    assert pieces_read([tracker.see(BEFORE, number / 10) for number in range(4)]) == [BEFORE_PIECES] * 2


def test_a_mirrored_camera_is_noticed_and_the_numbering_is_kept():
    tracker, frame = Tracker(BUILT_IN_BOARD), cv2.flip(BEFORE, 1)
    sightings = [tracker.see(frame, number / 10) for number in range(6)]
    assert tracker.mirrored
    assert len(set(pieces_read(sightings))) == 1
    assert sorted(die.value for die in sightings[3].reading.dice) == [value for _, value in BEFORE_DICE]


def test_averaging_takes_out_noise_and_leaves_out_a_shaken_frame():
    rng, grid = np.random.default_rng(0), find_grid(BEFORE, BUILT_IN_BOARD.shape)

    def noisy(frame):
        return cv2.add(frame, rng.normal(0, 12, frame.shape).astype(np.int16), dtype=cv2.CV_8U)

    average = FrameAverage(noisy(BEFORE), grid)
    for step in range(1, 9):
        average.add(noisy(np.roll(BEFORE, step, axis=1)), grid.moved(shift(step, 0)))
    average.add(cv2.blur(BEFORE, (41, 41)), grid)
    assert cv2.absdiff(average.picture(), BEFORE)[250:450, 400:900].mean() < 3.6
