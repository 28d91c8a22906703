from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.formats import Content
from tests.counter_scenes import BOARD, COLOURS, LAMPS, PAIRS, PAPERS, SIDE, drawn, random_marks
from tests.pictures import NO_DICE
from vision.chances.interpretation import interpret
from vision.counters import Counters, Unlearned, sorting
from vision.counters.loose import sort_loose
from vision.counters.mixture import discovered
from vision.counters.sorting import SeenCounters, best_match, refined
from vision.reading import SURE_CELL
from vision.refusals import Cause, RefusalError

seeds, pairs = st.integers(0, 10**6), st.sampled_from(PAIRS)
papers, lamps = st.sampled_from(list(PAPERS)), st.sampled_from(list(LAMPS))
ALONG_AN_EDGE = max(BOARD.shape)  # the counters that a shadow's edge may cross


@cache
def learned(pair, paper="white"):
    scene = drawn(0, pair, random_marks(0, 0.2), paper)
    seen = SeenCounters.measured(scene.picture, scene.grid, scene.cells, BOARD)
    return seen.as_counters(discovered(seen.probable).colours)


def sure_marks(scene, counters):
    """With ? for a doubt."""
    reading = interpret(scene.picture, scene.grid, scene.cells, NO_DICE, BOARD, counters=counters)
    chances = reading.chances[..., : Content.DIE]
    return np.where(chances.max(-1) >= SURE_CELL, np.array(list(".ry"))[chances.argmax(-1)], "?")


def assert_right_or_doubted(marks, truth, most_doubts):
    assert (marks == truth)[marks != "?"].all()
    assert (marks == "?").sum() <= most_doubts


@settings(max_examples=60)
@given(seeds, pairs, papers, lamps, st.booleans(), st.floats(0.1, 0.8))
def test_what_was_learned_by_day_holds_in_any_light(seed, pair, paper, lamp, shadow, fullness):
    scene = drawn(seed, pair, random_marks(seed, fullness), paper, lamp, shadow)
    assert_right_or_doubted(sure_marks(scene, learned(pair, paper)), scene.marks, ALONG_AN_EDGE if shadow else 1)


@settings(max_examples=40)
@given(seeds, pairs, papers, st.booleans())
def test_one_photo_gives_the_two_kinds_with_the_darker_as_red(seed, pair, paper, shadow):
    scene = drawn(seed, pair, random_marks(seed), paper, shadow=shadow)
    assert_right_or_doubted(sure_marks(scene, Unlearned.COUNTERS), scene.marks, ALONG_AN_EDGE if shadow else 1)


@pytest.mark.parametrize("paper", PAPERS)
def test_the_lit_side_of_a_shadow_is_taken_for_neither_glare_nor_a_tint(paper):
    doubts = []
    for seed in range(12):
        scene = drawn(seed, ("black", "white"), random_marks(seed), paper, shadow=True)
        doubts.append((sure_marks(scene, Unlearned.COUNTERS) == "?").sum())
    assert max(doubts) <= ALONG_AN_EDGE and np.mean(doubts) < 3


@pytest.mark.parametrize("seed", range(6))
def test_a_dark_counter_whose_middle_glare_has_whitened_is_not_sure_as_a_pale_one(seed):
    marks = random_marks(seed)
    marks[5, 2] = "r"
    scene = drawn(seed, ("grey", "white"), marks, "kraft")
    centre = np.rint((np.array([2, 5]) + 1.5 + scene.cells.tops[5, 2]) * SIDE).astype(int)
    cv2.circle(scene.picture, centre, round(0.4 * SIDE), [shade + 12 for shade in COLOURS["grey"]], -1)
    cv2.circle(scene.picture, centre, round(0.27 * SIDE), (250, 250, 250), -1)
    assert sure_marks(scene, Unlearned.COUNTERS)[5, 2] in "r?"


@settings(max_examples=20)
@given(seeds, pairs, st.sampled_from("ry"), lamps)
def test_one_kind_alone_is_read_with_a_set_and_doubted_without(seed, pair, mark, lamp):
    scene = drawn(seed, pair, np.where(random_marks(seed) == ".", ".", mark), lamp=lamp)
    assert (sure_marks(scene, learned(pair)) == scene.marks).all()
    assert (sure_marks(scene, Unlearned.COUNTERS) == np.where(scene.marks == ".", ".", "?")).all()


@pytest.mark.parametrize("counters", [Unlearned.COUNTERS, Counters((0.2, 0.2, 0.2), (1, 1, 1))])
def test_an_empty_board_is_empty(counters):
    assert (sure_marks(drawn(0, (), random_marks(0, 0)), counters) == ".").all()


@pytest.mark.parametrize("on_the_table", PAIRS)
def test_another_sets_counters_are_refused_and_the_right_set_is_picked(on_the_table):
    scene, choices = drawn(1, on_the_table, random_marks(1), lamp="warm"), [None, *map(learned, PAIRS)]
    right = 1 + PAIRS.index(on_the_table)
    assert best_match(scene.picture, scene.grid, scene.cells, BOARD, choices) == right
    for wrong in choices[on_the_table == ("red", "yellow") : right] + choices[right + 1 :]:
        with pytest.raises(RefusalError) as refused:
            sure_marks(scene, wrong)
        assert refused.value.cause is Cause.OTHER_COUNTERS


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("lamp", LAMPS)
def test_counters_that_the_network_takes_for_others_are_read_if_they_are_red_and_yellow(seed, lamp):
    scene = drawn(seed, ("red", "yellow"), random_marks(seed), lamp=lamp)
    assert not sorting.are_red_and_yellow(scene.cells)
    assert_right_or_doubted(sure_marks(scene, None), scene.marks, 1)


@pytest.mark.parametrize("pair", [("red", "white"), ("brown", "yellow"), ("orange", "yellow"), ("purple", "yellow")])
def test_one_kind_that_is_red_or_yellow_is_not_enough(pair):
    with pytest.raises(RefusalError):
        sure_marks(drawn(0, pair, random_marks(0)), None)


@pytest.mark.parametrize("seed", range(4))
def test_a_spare_of_a_third_colour_is_a_doubt(seed):
    marks = random_marks(seed)
    marks[4, 2] = "x"
    scene = drawn(seed, ("black", "white", "green"), marks)
    assert (sure_marks(scene, learned(("black", "white"))) == np.where(marks == "x", "?", marks)).all()


def test_refining_follows_the_history_unless_it_is_of_another_table():
    scene = drawn(2, ("blue", "green"), random_marks(2))
    seen = SeenCounters.measured(scene.picture, scene.grid, scene.cells, BOARD)
    true, pieces = learned(("blue", "green")), ["".join(row) for row in scene.marks]
    counters = start = replace(true, red=tuple(np.add(true.red, 0.15)))
    for _ in range(8):
        counters = refined(counters, seen, pieces)
    assert np.allclose(counters.red, true.red, atol=0.05)
    assert refined(start, seen, [row[::-1] for row in reversed(pieces)]) == start


def loose_chances(scene, counters):
    return sort_loose(scene.picture, scene.grid.centres[scene.marks != "."], 0.6 * SIDE, counters)


@settings(max_examples=30)
@given(seeds, pairs, lamps, st.booleans(), st.sampled_from(["ry", "rr", "yy"]))
def test_loose_counters_are_sorted_with_no_white_card(seed, pair, lamp, swapped, kinds):
    marks = np.char.translate(random_marks(seed), str.maketrans("ry", kinds))
    counters = learned(pair).swapped() if swapped else learned(pair)
    chances = loose_chances(drawn(seed, pair, marks, lamp=lamp), counters)
    wrong_kind = ((marks[marks != "."] == "r") != swapped).astype(int)
    assert chances[np.arange(len(chances)), wrong_kind].max() < SURE_CELL
    if kinds == "ry":
        assert chances[np.arange(len(chances)), 1 - wrong_kind].min() > SURE_CELL


def test_loose_counters_of_another_set_are_refused():
    with pytest.raises(RefusalError, match="other counters"):
        loose_chances(drawn(3, (COLOURS["red"], COLOURS["green"]), random_marks(3)), learned(("black", "white")))


def with_chance_of_counter(scene, cell, chance):
    scene.cells.content[cell] = 0
    scene.cells.content[cell][[Content.FREE, Content.OTHER_COUNTER]] = 1 - chance, chance


@pytest.mark.parametrize("paper", PAPERS)
def test_a_hesitant_network_is_settled_by_the_other_cells_but_never_overruled(paper):
    settled = []
    for seed, pair in enumerate(PAIRS * 3):
        marks = random_marks(seed)
        marks[3, :4] = ".", "y", ".", "r"
        scene = drawn(seed, pair, marks, paper)
        for column, chance in enumerate((0.1, 0.9, 0.6, 0.4)):
            with_chance_of_counter(scene, (3, column), chance)
        read = sure_marks(scene, learned(pair, paper))[3, :4]
        assert read[0] in ".?" and read[1] in "y?" and read[2:].tolist() == ["?", "?"]
        settled += list(read[:2] != "?")
    assert np.mean(settled) > 0.75


@settings(max_examples=20)
@given(seeds, st.sampled_from([0.8, 0.9999]))
def test_a_counter_of_the_papers_colour_that_the_network_misses_is_a_doubt_in_a_photo(seed, usual_chance):
    marks, pair = random_marks(seed, 0.7), ("black", (223, 223, 223))
    marks[3, 2] = "y"
    scene = drawn(seed, pair, marks)
    for cell in map(tuple, np.argwhere(marks == "y")):
        with_chance_of_counter(scene, cell, usual_chance)
    with_chance_of_counter(scene, (3, 2), 0.001 if usual_chance < 0.9 else 0.01)
    reading = interpret(scene.picture, scene.grid, scene.cells, NO_DICE, BOARD, counters=learned(pair), is_photo=True)
    assert (3, 2) in reading.doubts


@settings(max_examples=20)
@given(seeds)
def test_free_cells_of_a_kinds_colour_are_not_suspected_where_that_kind_is_plain_to_see(seed):
    marks, pair = random_marks(seed, 0.7), ("black", (223, 223, 223))
    scene = drawn(seed, pair, marks)
    for cell in map(tuple, np.argwhere(marks == ".")):
        with_chance_of_counter(scene, cell, 0.001)
    assert (sure_marks(scene, learned(pair))[marks == "."] == ".").all()


def as_discs(scene):
    scene.cells.content[:] = np.eye(len(Content))[np.vectorize(".ry".index)(scene.marks)]
    return scene


def with_chances(scene, where, **chances):
    scene.cells.content[where] = [chances.get(content.name.lower(), 0) for content in Content]


@pytest.mark.parametrize("seed", range(6))
def test_red_and_yellow_discs_also_get_a_second_opinion_on_whether_they_are_there(seed):
    marks = random_marks(seed)
    marks[3, :2] = ".", "y"
    scene = as_discs(drawn(seed, ("red", "yellow"), marks))
    with_chances(scene, (3, 0), free=0.9, yellow=0.1)
    with_chances(scene, (3, 1), free=0.1, yellow=0.9)
    assert (sure_marks(scene, None) == marks).all()
