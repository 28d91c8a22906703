"""Photos as homes take them. Those in rendered/ are path-traced or painted, and each shows one kind of fault."""

import json
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.examples import BEFORE
from models.formats import Content
from okto import BUILT_IN_BOARD, Board
from okto.board import half_turned
from tests.distortions import banded, folded, shaken, warped, wide_lens
from tests.pictures import BEFORE_DICE, BEFORE_PIECES, IRREGULAR, before, random_table, staged
from vision.board.diagnosis import likely_cause
from vision.board.finding import find_any_board
from vision.counters import Unlearned
from vision.dice.standing import find_dice
from vision.grid import cell_places
from vision.pieces.cells import read_cells
from vision.refusals import Cause, RefusalError
from vision.table import board_in_view, read_table

ONE_CELL_SLIPS_THROUGH = pytest.mark.xfail(strict=True, reason="one cell is misread at 99.4%, and so is no doubt")
RENDERED = Path(__file__).with_name("rendered")


def rendered(name):
    return cv2.imread(str(RENDERED / f"{name}.jpg"))


def truth(name):
    """The board, the pieces and the dice."""
    true = json.loads((RENDERED / f"{name}.json").read_text())
    return Board(true["values"]), true["pieces"], [(tuple(die["cell"]), die["value"]) for die in true["dice"]]


@pytest.fixture(scope="module")
def grid():
    return read_table(before(), BUILT_IN_BOARD)[0]


def like(reading, pieces):
    """Turned to match, since the boards are symmetric."""
    ways = reading, reading.half_turned()
    return min(ways, key=lambda way: sum(map(str.__ne__, "".join(way.pieces), "".join(pieces))))


def misread(reading, pieces, dice):
    """The cells whose piece or die is wrong."""
    cells = {(r, c) for r, row in enumerate(pieces) for c, mark in enumerate(row) if reading.pieces[r][c] != mark}
    return cells | {cell for cell, _ in {(die.cell, die.value) for die in reading.dice} ^ set(dice)}


def cause_of(picture, board=BUILT_IN_BOARD):
    """Of a refusal, or of a reading's doubts."""
    try:
        return read_table(picture, board)[1].advice
    except RefusalError as error:
        return error.cause


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("distortion", [folded, wide_lens, banded])
def test_folds_lenses_and_bands_change_nothing(distortion, seed, grid):
    picture = distortion(np.random.default_rng(seed), before(), grid)
    reading = like(read_table(picture, BUILT_IN_BOARD)[1], BEFORE_PIECES)
    assert misread(reading, BEFORE_PIECES, BEFORE_DICE) == set()


@pytest.mark.parametrize("slope", [0.15, 0.3, 0.45])
def test_a_sharp_fold_is_followed_or_refused(slope, grid):
    def source_of(pixels):
        places = grid.to_places(pixels)
        return grid.to_pixels(places + (np.abs(places[..., 1:] - 9.5) - 5) * (slope, 0))

    try:
        reading = like(read_table(warped(before(), source_of), BUILT_IN_BOARD)[1], BEFORE_PIECES)
    except RefusalError:
        assert slope > 0.3
    else:
        assert misread(reading, BEFORE_PIECES, BEFORE_DICE) <= set(reading.uncertain)


@pytest.mark.parametrize("name", ["rippled-from-68-degrees", "glare-from-62-degrees"])
def test_from_a_low_stand_nothing_is_misread_in_silence(name):
    board, pieces, dice = truth(name)
    reading = like(read_table(rendered(name), board)[1], pieces)
    assert misread(reading, pieces, dice) <= set(reading.uncertain)
    assert len(reading.uncertain) < 40
    behind_dice = json.loads((RENDERED / f"{name}.json").read_text())["behind_dice"]
    assert reading.behind_dice <= reading.hidden & set(map(tuple, behind_dice))


@pytest.mark.parametrize(
    ("name", "most_doubts"),
    [
        ("seven-from-low-down", 10),
        ("six-like-a-one", 3),
        ("side-brighter-than-the-top", 2),
        ("red-at-the-rim-of-glare", 30),
        ("pink-and-yellow-discs", 10),
        ("pedestal-like-a-disc", 10),
        ("whitened-tops", 8),
        ("red-round-tiles", 5),
        pytest.param("red-tile-behind-a-die", 30, marks=ONE_CELL_SLIPS_THROUGH),
        ("five-like-an-eight", 2),
        ("yellow-tiles-under-glare", 110),
    ],
)
def test_what_is_misread_is_doubted(name, most_doubts):
    board, pieces, dice = truth(name)
    reading = like(read_table(rendered(name), board)[1], pieces)
    assert misread(reading, pieces, dice) <= set(reading.uncertain)
    assert len(reading.uncertain) <= most_doubts
    assert [die.cell for die in reading.dice] == [cell for cell, _ in dice]


@pytest.mark.parametrize("name", ["thick-discs-from-66-degrees", "two-faint-dice-from-66-degrees"])
def test_a_picture_too_poor_for_any_cell_to_be_sure_still_shows_where_the_dice_stand(name):
    board, pieces, dice = truth(name)
    reading = like(read_table(rendered(name), board, counters=Unlearned.COUNTERS)[1], pieces)
    assert misread(reading, pieces, dice) <= set(reading.uncertain)
    assert [die.cell for die in reading.dice] == [cell for cell, _ in dice]


def test_a_disc_of_its_cells_colour_is_found_by_comparing_it_with_the_free_cells():
    board, pieces, dice = truth("red-disc-over-the-dots")
    reading = like(read_table(rendered("red-disc-over-the-dots"), board)[1], pieces)
    assert misread(reading, pieces, dice) == set()


@pytest.mark.parametrize("name", ["red-round-tiles", "yellow-disc-on-a-red-tile"])
def test_a_tile_of_a_discs_colour_is_not_taken_for_the_disc(name):
    board, pieces, dice = truth(name)
    reading = like(read_table(rendered(name), board)[1], pieces)
    assert misread(reading, pieces, dice) == set()
    assert len(reading.uncertain) <= 5


def test_a_washed_out_disc_is_still_surely_a_disc():
    board = truth("red-at-the-rim-of-glare")[0]
    doubts = read_table(rendered("red-at-the-rim-of-glare"), board)[1].doubts
    assert sorted(doubts[14, 4]) == ["r", "y"]


@pytest.mark.parametrize("seed", range(3))
def test_with_an_edge_unseen_only_cells_near_clear_dots_are_sure(seed):
    """No dots show in a packed end, so nothing says that its rows were counted right."""
    marks = np.random.default_rng(seed).choice(list("ry"), BUILT_IN_BOARD.shape)
    marks[6:] = "."
    pieces = ["".join(row) for row in marks]
    picture = staged(seed, BUILT_IN_BOARD, pieces).picture
    grid, reading = read_table(picture, BUILT_IN_BOARD)
    assert len(reading.uncertain) <= 2
    support = np.ones(grid.shape)
    support[0] = 0
    doubts = like(read_table(picture, BUILT_IN_BOARD, grid=replace(grid, support=support))[1], pieces).doubts
    assert {(3, column) for column in range(8)} <= doubts.keys()
    assert sum(6 <= row < 19 for row, _ in doubts) <= 2


@pytest.mark.parametrize(
    "name", [pytest.param("white-counters-on-white", marks=ONE_CELL_SLIPS_THROUGH), "glare-on-chips"]
)
def test_counters_that_pass_for_the_paper_or_for_the_other_kind_are_doubted(name):
    board, pieces, dice = truth(name)
    reading = read_table(rendered(name), board, counters=Unlearned.COUNTERS)[1]
    either_way_round = pieces, [row.translate(str.maketrans("ry", "yr")) for row in pieces]
    assert min((misread(reading, each, dice) for each in either_way_round), key=len) <= set(reading.uncertain)


@pytest.mark.parametrize(("name", "is_faint"), [("white-counters-on-white", True), ("glare-on-chips", False)])
def test_counters_of_the_papers_colour_are_named_as_the_cause(name, is_faint):
    reading = read_table(rendered(name), truth(name)[0], counters=Unlearned.COUNTERS)[1]
    assert (reading.advice is Cause.FAINT_COUNTERS) == is_faint


def test_a_die_that_passes_for_a_counter_is_found_by_its_top_and_doubted():
    board, pieces, dice = truth("dark-die-on-a-dark-tile")
    reading = read_table(rendered("dark-die-on-a-dark-tile"), board)[1]
    assert (misread(reading, pieces, dice), reading.uncertain) == (set(), [(1, 6)])


@pytest.mark.parametrize("name", ["die-on-a-black-stone", "green-die-among-green-beans"])
def test_one_die_sets_off_a_search_for_its_partner_among_the_counters(name):
    board, _, dice = truth(name)
    reading = read_table(rendered(name), board, counters=Unlearned.COUNTERS)[1]
    seen = {(die.cell, die.value) for die in reading.dice}
    assert seen >= set(dice)
    assert {cell for cell, _ in seen - set(dice)} <= set(reading.uncertain)


@pytest.mark.parametrize("die", range(2))
def test_a_die_is_not_put_on_the_cell_that_it_leans_over(die):
    picture, board = rendered("glare-from-62-degrees"), truth("glare-from-62-degrees")[0]
    grid, reading = read_table(picture, board)
    cells, cell = read_cells(picture, grid), reading.dice[die].cell
    behind = tuple(np.rint(grid.to_places(grid.above(cell, 0.6)[0]))[::-1].astype(int).tolist())
    cells.content[cell] = cells.content[behind] = 0
    cells.content[cell][[Content.RED, Content.DIE]] = 0.7, 0.3
    cells.content[behind][[Content.FREE, Content.DIE]] = 0.45, 0.55
    assert behind != cell
    assert find_dice(picture, grid, cells).faces.keys() == {each.cell for each in reading.dice}


@pytest.mark.parametrize("name", ["tiny-dots", "faint-dots"])
def test_dots_that_are_hard_to_count_are_not_another_board(name):
    assert cause_of(rendered(name), truth(name)[0]) is Cause.TOO_FAR


@pytest.mark.parametrize("seed", range(3))
def test_a_tall_die_hides_the_cell_behind_it(seed):
    board, pieces, _ = truth("rippled-from-68-degrees")
    picture = banded(np.random.default_rng(seed), rendered("rippled-from-68-degrees"), None)
    assert (13, 1) in like(read_table(picture, board)[1], pieces).behind_dice


def test_a_coin_is_a_doubt():
    grid, reading = read_table(rendered("coin"), BUILT_IN_BOARD)
    coin = np.unravel_index(np.linalg.norm(grid.centres - (915, 455), axis=-1).argmin(), grid.shape)
    assert reading.uncertain == [coin]


@pytest.mark.parametrize(("name", "side", "value"), [("glare-on-a-die", max, 8), ("far-die", max, 6)])
def test_a_side_face_is_never_taken_for_the_top(name, side, value):
    grid, reading = read_table(rendered(name), BUILT_IN_BOARD)
    assert value in side(reading.dice, key=lambda die: grid.centres[die.cell][0]).options


def test_a_region_that_has_slipped_is_never_sure(grid):
    """In one corner the rows lie a whole cell out, and look perfectly clear."""
    slip = (cell_places(grid.shape) >= (4, 13)).all(-1, keepdims=True) * np.array([0.0, -1])
    reading = like(read_table(before(), BUILT_IN_BOARD, grid=replace(grid, bend=slip, support=None))[1], BEFORE_PIECES)
    assert misread(reading, BEFORE_PIECES, BEFORE_DICE) <= set(reading.uncertain)


@pytest.mark.parametrize("mirrored", [None, True])
def test_a_mirrored_picture_is_read_the_right_way(mirrored):
    grid, reading = read_table(cv2.flip(before(), 1), BUILT_IN_BOARD, mirrored=mirrored)
    assert grid.mirrored
    assert misread(like(reading, BEFORE_PIECES), BEFORE_PIECES, BEFORE_DICE) == set()


@pytest.mark.parametrize("seed", range(3))
def test_a_board_with_no_symmetry_shows_a_mirror_without_dice(seed):
    scene = random_table(seed)
    grid, reading = read_table(cv2.flip(scene.picture, 1), IRREGULAR)
    assert grid.mirrored
    assert reading.pieces == tuple("".join(".ry"[content] for content in row) for row in scene.content)


def test_the_flag_overrules_the_numerals(okto, tmp_path):
    cv2.imwrite(str(tmp_path / "mirror.jpg"), cv2.flip(before(), 1))
    assert okto("read", tmp_path / "mirror.jpg", "--mirrored", "no", "--json").one["mirrored"] is False
    answer = okto("read", tmp_path / "mirror.jpg", "--mirrored", "yes", "--json").one
    assert answer["mirrored"] is True
    assert tuple(answer["pieces"]) in (BEFORE_PIECES, half_turned(BEFORE_PIECES))
    assert cv2.contourArea(np.float32(answer["corner_centres"]), oriented=True) < 0


def test_shake_and_glare_are_named():
    assert cause_of(rendered("shaken")) is Cause.BLURRED
    board = truth("glare-from-62-degrees")[0]
    assert cause_of(cv2.convertScaleAbs(rendered("glare-from-62-degrees"), alpha=1.5), board) is Cause.GLARE


@pytest.mark.parametrize(("name", "shape"), [("arm-from-side-to-side", (16, 10)), ("arm-over-an-end", (17, 7))])
def test_an_arm_across_the_board_is_neither_a_fold_nor_another_board(name, shape):
    assert cause_of(rendered(name), shape) is Cause.COVERED


@pytest.mark.parametrize("seed", range(6))
def test_a_dark_arm_on_a_pale_board_is_not_blur(seed, grid):
    rng, pale = np.random.default_rng(seed), cv2.convertScaleAbs(before(), alpha=0.35, beta=165)
    hand = grid.to_pixels(rng.uniform(0, grid.shape[::-1]))
    ends = np.rint([hand, hand + rng.normal(0, 900, 2)]).astype(int).tolist()
    cv2.line(pale, *ends, (30, 35, 50), round(2 * grid.pitch), cv2.LINE_AA)
    assert likely_cause(pale, grid) is None


@pytest.mark.parametrize("seed", range(3))
def test_a_badly_shaken_picture_is_not_another_board(seed, grid):
    assert cause_of(shaken(np.random.default_rng(seed), before(), grid, cells=0.45)) is Cause.BLURRED


@pytest.mark.parametrize("seed", range(2))
def test_a_camera_near_the_table_is_too_low(seed):
    assert cause_of(random_table(seed, tilt=77).picture, IRREGULAR) is Cause.TOO_LOW


def test_the_saved_board_that_fits_is_named(okto, tmp_path):
    picture, saved = staged(0, IRREGULAR).picture, tmp_path / "data/boards/mine.json"
    assert board_in_view(picture, [BUILT_IN_BOARD, Board(("222222",) * 10), IRREGULAR]) == IRREGULAR
    cv2.imwrite(str(tmp_path / "table.png"), picture)
    saved.parent.mkdir(parents=True)
    saved.write_text(json.dumps({"values": IRREGULAR.values}))
    assert okto("read", tmp_path / "table.png").refused(f'--board "{saved}"')
    assert okto("read", BEFORE, "--board", saved).refused("built-in board")


def test_loose_stock_leaves_out_the_board_and_says_where_each_disc_is(okto, tmp_path, grid):
    answer = okto("stock", "--loose", BEFORE, "--overlay", tmp_path / "seen.png", "--json").one
    assert answer["stock"] == {colour: len(centres) for colour, centres in answer["centres"].items()}
    places = grid.to_places(answer["centres"]["red"] + answer["centres"]["yellow"])
    assert ((places < -0.5) | (places > (7.5, 19.5))).any(1).all()
    assert cv2.imread(str(tmp_path / "seen.png")).shape[1] == 1920


def test_half_a_board_is_found_when_any_will_do():
    assert min(find_any_board(before()[:, :1000]).shape) == 8


def test_with_immortals_a_clear_picture_with_no_stack_raises_few_doubts():
    reading = like(read_table(before(), BUILT_IN_BOARD, stacks=True)[1], BEFORE_PIECES)
    assert reading.pieces == BEFORE_PIECES
    assert len(reading.uncertain) <= 3


@pytest.mark.parametrize("seed", range(3))
def test_from_straight_above_the_reader_says_that_stacks_hardly_show(seed):
    picture = random_table(seed, tilt=0).picture
    assert read_table(picture, IRREGULAR, stacks=True)[1].advice is Cause.TOO_HIGH
