"""Marks and doubts follow from the chances."""

from dataclasses import replace

import numpy as np
import pytest

from okto import Board, Position
from okto.position import Die
from vision.reading import ANY_FACE, Holds, Reading, SeenDie

POSITION = Position.of(Board(("1111", "2222", "2222", "1111")), ("r..Y", "....", ".y..", "...."))


def one_cell(*chances, **more):
    return Reading.from_chances(np.array([[chances]], float), **more)


@pytest.mark.parametrize(
    ("chances", "mark", "doubt"),
    [
        ((0.99, 0.01, 0, 0, 0), ".", None),
        ((0.2, 0.8, 0, 0, 0), "r", "r."),
        ((0, 0.1, 0.9, 0, 0), "y", "yr"),
        ((0.01, 0, 0, 0, 0.99), ".", ".ry"),
    ],
)
def test_a_cell_is_a_doubt_between_its_likely_marks(chances, mark, doubt):
    reading = one_cell(*chances)
    assert (reading.pieces, reading.doubts.get((0, 0))) == ((mark,), doubt)


def test_no_cell_of_a_distrusted_picture_is_sure():
    assert one_cell(0, 1, 0, 0, 0, trust=0.8).doubts == {(0, 0): "r.y"}


@pytest.mark.parametrize(("is_only_look", "doubts"), [(False, {}), (True, {(0, 0): ".r"})])
def test_a_photo_must_be_clearer_than_a_frame(is_only_look, doubts):
    assert one_cell(0.985, 0.015, 0, 0, 0, is_only_look=is_only_look).doubts == doubts
    assert SeenDie.from_faces((0, 0), (0.985, 0.015, 0, 0, 0, 0, 0, 0), is_only_look=is_only_look).sure != is_only_look


def test_a_cell_that_looks_like_a_die_where_none_was_found_is_a_doubt():
    assert one_cell(0.01, 0, 0, 0.99, 0).uncertain == [(0, 0)]


def test_an_unclear_height_is_a_doubt():
    assert one_cell(0, 1, 0, 0, 0, stacked=np.array([[0.7]])).doubts == {(0, 0): "Rr"}


def test_a_hidden_cell_is_uncertain_and_shows_nothing():
    reading = one_cell(0, 1, 0, 0, 0, hidden=frozenset({(0, 0)}))
    assert (reading.pieces, reading.doubts, reading.uncertain) == ((".",), {}, [(0, 0)])


def test_a_die_may_show_each_likely_face():
    assert SeenDie.from_faces((0, 0), (0, 0.3, 0, 0, 0.7, 0, 0, 0)).options == (5, 2)
    assert SeenDie.from_faces((0, 0), ANY_FACE).value is None


def test_a_typed_position_is_certain_but_where_it_says():
    position = replace(POSITION, dice=(Die((1, 1), 5),))
    assert Reading.of(position).uncertain == []
    reading = Reading.of(position, [(0, 3), (1, 1)])
    assert (reading.pieces, reading.dice[0].value, reading.uncertain) == (position.pieces, 5, [(0, 3), (1, 1)])


def test_a_persons_word_is_certain():
    reading = Reading.of(POSITION, [(0, 0), (1, 1)]).corrected((0, 0), "Y").corrected((1, 1), 7)
    assert (reading.pieces[0], reading.uncertain, reading.dice[0].faces[6]) == ("Y..Y", [], 1)
    assert reading.chances[0, 0, Holds.YELLOW] == reading.stacked[0, 0] == reading.chances[1, 1, Holds.DIE] == 1


@pytest.mark.parametrize("change", [Reading.half_turned, Reading.with_colours_swapped])
def test_chances_go_along_with_the_marks(change):
    changed = change(Reading.of(POSITION, [(2, 1)]))
    assert changed == Reading.from_chances(changed.chances, stacked=changed.stacked) != Reading.of(POSITION, [(2, 1)])
