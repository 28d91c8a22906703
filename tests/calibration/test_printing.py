from dataclasses import replace

import cv2
import numpy as np
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.figures import FIGURES
from calibration.printing import tile_corner
from calibration.tiling import MARGIN, PAPERS, best_tiling
from okto import BUILT_IN_BOARD, Board, Die, is_legal_turn
from tests.pictures import IRREGULAR

PIXELS_A_MM = 3
WIDE = Board(("1" * 12, *["234234234234"] * 13, "1" * 12))


def rendered(page):
    return page.render(scale=PIXELS_A_MM * 25.4 / 72).to_numpy()[..., :3].copy()


def joined(pages, tiling):
    """The sheets cut along their seams and taped, on white paper."""
    rows = {}
    for page, tile in zip(pages, tiling.tiles, strict=False):
        left, top = (round(length * PIXELS_A_MM) for length in tile_corner(tiling, tile))
        width, height = (round(len(span) * tiling.cell * PIXELS_A_MM) for span in (tile.columns, tile.rows))
        rows.setdefault(tile.row, []).append(rendered(page)[top : top + height, left : left + width])
    return np.pad(
        np.vstack([np.hstack(row) for row in rows.values()]), [(40, 40), (40, 40), (0, 0)], constant_values=255
    )


@pytest.mark.parametrize(
    ("board", "paper", "grey"), [(BUILT_IN_BOARD, "a4", True), (IRREGULAR, "letter", False), (WIDE, "a4", False)]
)
def test_a_printed_board_is_learned_back(okto, write, tmp_path, board, paper, grey):
    okto("print", "-o", tmp_path / "set.pdf", "--paper", paper, "--board", write({"values": board.values}))
    pages = pypdfium2.PdfDocument(tmp_path / "set.pdf")
    assert np.allclose(np.sort(pages[0].get_size()) * 25.4 / 72, PAPERS[paper], atol=0.01)
    picture = joined(pages, best_tiling(board.shape, paper))
    cv2.imwrite(str(tmp_path / "joined.png"), cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) if grey else picture)
    learned = okto("calibrate", tmp_path / "joined.png", "-o", tmp_path / "back.json", "--json").one
    assert tuple(learned["values"]) == board.values


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("counter", [None, 19, 22])
def test_the_built_in_board_takes_two_sheets_with_one_short_seam(paper, counter):
    tiling = best_tiling(BUILT_IN_BOARD.shape, paper, counter=counter)
    assert (len(tiling.tiles), tiling.seam_cells) == (2, 8)


@given(st.integers(3, 32), st.integers(3, 32), st.sampled_from(list(PAPERS)), st.floats(10, 54))
def test_every_cell_is_printed_once_within_the_margins_and_fits_the_counters(rows, columns, paper, counter):
    tiling = best_tiling((rows, columns), paper, counter=counter)
    assert 0.6 <= counter / tiling.cell <= 0.951
    printed = [(row, column) for tile in tiling.tiles for row in tile.rows for column in tile.columns]
    assert sorted(printed) == [(row, column) for row in range(rows) for column in range(columns)]
    for tile in tiling.tiles:
        far_corner = np.add(tile_corner(tiling, tile), np.array([len(tile.columns), len(tile.rows)]) * tiling.cell)
        assert min(*tile_corner(tiling, tile), *(tiling.sheet - far_corner)) >= MARGIN - 1e-6


def test_there_are_discs_for_both_players_unless_they_have_counters(okto, tmp_path):
    sheets = okto("print", "-o", tmp_path / "set.pdf", "--json").one["board_sheets"]
    pages = list(pypdfium2.PdfDocument(tmp_path / "set.pdf"))[sheets + 1 :]
    inked = [
        cv2.inRange(cv2.cvtColor(rendered(page), cv2.COLOR_BGR2HSV), (0, 180, 180), (180, 255, 255)) for page in pages
    ]
    assert [cv2.connectedComponents(mask)[0] - 1 for mask in inked] == [104, 104]
    sheets = okto("print", "-o", tmp_path / "own.pdf", "--counter", "22", "--json").one["board_sheets"]
    assert len(pypdfium2.PdfDocument(tmp_path / "own.pdf")) == sheets + 1


def test_counters_too_large_for_the_cells_are_refused(okto, tmp_path):
    answer = okto("print", "-o", tmp_path / "set.pdf", "--counter", "40", "--cell", "22", "--json").one
    assert "need cells of 40 to 66 mm" in answer["error"]


@pytest.mark.parametrize(("language", "title"), [("en", "How to play OKTO"), ("pt", "Como jogar OKTO")])
@pytest.mark.parametrize("paper", PAPERS)
def test_the_rules_fit_their_page(okto, tmp_path, language, title, paper):
    sheets = okto("print", "-o", tmp_path / "set.pdf", "--paper", paper, "--lang", language, "--json").one[
        "board_sheets"
    ]
    page = pypdfium2.PdfDocument(tmp_path / "set.pdf")[sheets]
    text = page.get_textpage()
    assert text.get_text_range().startswith(title)
    assert "?" not in text.get_text_range()  # what a letter that the font lacks turns into
    boxes = np.array([text.get_rect(index) for index in range(text.count_rects())]) * 25.4 / 72
    assert boxes[:, :2].min() >= MARGIN
    assert boxes[:, 2].max() <= PAPERS[paper][0] - MARGIN
    ink = rendered(page).min(axis=2) < 128
    credit_top = round((PAPERS[paper][1] - MARGIN - 4) * PIXELS_A_MM)
    assert not ink[credit_top - PIXELS_A_MM : credit_top].any(), "the figures end above the credit"


@pytest.mark.parametrize("figure", [figure for figure in FIGURES if figure.after], ids=lambda figure: figure.caption)
def test_each_printed_example_is_a_legal_placement(figure):
    before = replace(figure.before, dice=(*figure.before.dice, Die((0, 0), 1)))  # a 1 that can pay for nothing
    assert is_legal_turn(before, figure.after)
