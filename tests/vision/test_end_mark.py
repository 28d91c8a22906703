"""Cell names agree with our printed board, whichever way it lies. The pictures are of the real PDF."""

import pytest

from calibration.learning import learn_board
from okto import BUILT_IN_BOARD, SHORT_BOARD, set_up
from okto.board import TOOTH_DEPTH
from tests import pictures
from tests.printed_board import BORDER, CELL, agree, photographed, printed, with_discs, without_teeth
from vision.board.end_mark import marked_ways
from vision.board.finding import find_grid
from vision.board.orientation import possible_ways, upright_turns
from vision.table import read_table
from vision.tracking import Tracker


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


@pytest.mark.parametrize(("seed", "is_set_up"), [(5, False), (6, True)])
def test_our_print_keeps_its_numbers_when_it_is_turned_half_round_in_its_place(seed, is_set_up):
    paper = printed(BUILT_IN_BOARD)
    paper = with_discs(paper, set_up(BUILT_IN_BOARD, 2).pieces) if is_set_up else paper
    picture, true = photographed(paper, seed, turned=True)
    assert agree(watched(photographed(paper, seed)[0], picture, picture), true)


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
