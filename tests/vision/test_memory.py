"""What a table has shown in a game settles what a stranger's eye would doubt."""

import cv2
import pytest

from okto.position import with_marks
from tests.counter_scenes import BOARD, drawn, random_marks
from tests.pictures import IRREGULAR, staged, true_grid
from vision.counters.colours import measure_colours
from vision.following.memory import TableMemory
from vision.reading import Holds
from vision.tracking import Tracker

FEW = ("r....y", "r....y", "r....y", *["......"] * 4, "r....y", "r....y", "r....y")
BLOTTED = [(3, 2), (4, 4), (5, 1), (6, 3)]


def colours_of(marks):
    scene = drawn(0, ("black", "white"), marks)
    return measure_colours(scene.picture, scene.grid, scene.cells, BOARD)


@pytest.mark.parametrize("seed", range(3))
def test_a_piece_of_the_next_turn_is_never_remembered_as_a_free_cell(seed):
    early, late = random_marks(seed, 0.3), random_marks(seed, 0.3)
    early[4, 2], late[4, 2] = ".", "r"
    memory = TableMemory()
    memory.confirm(colours_of(late), early == ".")
    assert memory.free_looks is None
    memory.confirm(colours_of(late), late == ".")
    assert (memory.free_looks.known == (late == ".")).all()


def blotted(seed, pieces):
    """With a blot of wine, somewhat smaller than a disc, on each of a few free cells."""
    scene = staged(seed, IRREGULAR, pieces, margin=1.5)
    for row, column in BLOTTED:
        if pieces[row][column] == ".":
            cv2.circle(scene.picture, true_grid(scene).centres[row, column].astype(int), 12, (50, 40, 170), -1)
    return scene.picture


def last_reading(tracker, picture, start):
    sightings = [tracker.see(picture, start + number / 5) for number in range(8)]
    return [each.reading for each in sightings if each.reading][-1]


@pytest.mark.parametrize("seed", range(4))
def test_a_blot_that_has_lasted_through_legal_turns_is_likely_a_free_cell_and_hides_no_piece(seed):
    tracker, later = Tracker(IRREGULAR), with_marks(FEW, {BLOTTED[0]: "r"})
    as_a_stranger = last_reading(tracker, blotted(seed, FEW), 0)
    tracker.confirm(FEW)
    tracker.confirm(FEW)
    reading = last_reading(tracker, blotted(seed, later), 10)
    assert reading.pieces == later and BLOTTED[0] not in reading.doubts
    for cell in BLOTTED[1:]:
        assert as_a_stranger.chances[cell][Holds.FREE] < 0.5 < reading.chances[cell][Holds.FREE]
