"""A set to print: the board at true size, the rules, and discs to cut out. Lengths are in millimetres."""

import math
import textwrap
from dataclasses import dataclass, replace

from calibration.figures import FIGURES
from calibration.pdf import Ink, Page, document
from calibration.tiling import CAPTION, LABELS, MARGIN, Tile, Tiling, headroom
from okto import Position
from okto.board import DOTS, TOOTH_DEPTH, TOOTH_REACH, Board, column_name

BLACK, GREY = (0.0, 0.0, 0.0), (0.35, 0.35, 0.35)
# Pale, so that the dots stand out as well from a black and white printer.
TINTS = ((1.0, 1.0, 1.0), (0.94, 0.96, 1.0), (0.88, 0.92, 0.99), (0.82, 0.88, 0.98))
RED, YELLOW = (0.8, 0.1, 0.1), (1.0, 0.86, 0.1)  # without colour, one dark and one light
GRID_PEN, THIN_PEN = 0.5, 0.2
DOT_RADIUS, DOT_SPACING, DISC_DIAMETER = 0.07, 0.2, 0.8  # of a cell
DISCS_EACH = 104  # the stock, and four for pedestals
DISC_GAP = 1.5
SMALL_TYPE, BODY_TYPE, TITLE_TYPE = 2.8, 3.9, 8.0
RULES_TYPE = 3.4
FIGURE_CELL, FIGURE_GAP = 6.5, 18.0
WHITE = (1.0, 1.0, 1.0)
TEXT_MARGIN = 18.0
LETTER_WIDTH = 0.5  # of the type's size; Helvetica's average in running text is a little less


@dataclass(frozen=True)
class Wording:
    """The words on the sheets, already translated."""

    credit: str
    tile_captions: list[str]  # one for each tile
    discs_caption: str
    rules_title: str
    rules: list[tuple[str, str]]  # a heading, and its paragraph


def _draw_cell(page: Page, x: float, y: float, side: float, value: int, pen: float = GRID_PEN) -> None:
    page.box(x, y, side, side, fill=TINTS[value - 1], line=BLACK, pen=pen)
    for dx, dy in DOTS[value - 1]:
        page.circle(x + side * (0.5 + DOT_SPACING * dx), y + side * (0.5 + DOT_SPACING * dy), side * DOT_RADIUS, BLACK)


def _draw_teeth(page: Page, x: float, y: float, side: float) -> None:
    """Half a tooth above each upper corner of a cell, so that a seam may run through one."""
    reach, depth = TOOTH_REACH * side, TOOTH_DEPTH * side
    for left in (x, x + side - reach):
        page.box(left, y - depth, reach, depth, fill=BLACK, line=BLACK, pen=THIN_PEN)


def _draw_seam_marks(page: Page, shape: tuple[int, int], tile: Tile, box: tuple[float, float, float, float]) -> None:
    """Each edge that meets another sheet runs on to the paper's edge, as a line to cut or to lay that sheet along."""
    left, top, right, bottom = box
    for y, is_seam in ((top, tile.rows.start > 0), (bottom, tile.rows.stop < shape[0])):
        if is_seam:
            page.line(0, y, page.width, y, GREY, THIN_PEN)
    for x, is_seam in ((left, tile.columns.start > 0), (right, tile.columns.stop < shape[1])):
        if is_seam:
            page.line(x, 0, x, page.height - MARGIN - CAPTION, GREY, THIN_PEN)


def tile_corner(tiling: Tiling, tile: Tile) -> tuple[float, float]:
    """Where a tile's first cell lies on its sheet. The tile is centred, so that the sheets' edges line up."""
    width, height = tiling.sheet
    left = (width + LABELS - len(tile.columns) * tiling.cell) / 2
    return left, (height + headroom(tiling.cell) - CAPTION - len(tile.rows) * tiling.cell) / 2


def _tile_page(board: Board, tiling: Tiling, tile: Tile, caption: str, credit: str) -> Page:
    page, side, (left, top) = Page(*tiling.sheet), tiling.cell, tile_corner(tiling, tile)
    _draw_seam_marks(page, board.shape, tile, (left, top, left + side * len(tile.columns), top + side * len(tile.rows)))
    for down, row in enumerate(tile.rows):
        for across, column in enumerate(tile.columns):
            _draw_cell(page, left + across * side, top + down * side, side, board.value((row, column)))
        if tile.column == 0:
            page.text(left - LABELS, top + (down + 0.5) * side + 1, str(row + 1).rjust(2), BODY_TYPE, GREY)
    if tile.row == 0:
        for across, column in enumerate(tile.columns):
            _draw_teeth(page, left + across * side, top, side)
            page.text(left + (across + 0.5) * side - 1, top - 2, column_name(column), BODY_TYPE, GREY)
    page.text(MARGIN + LABELS, page.height - MARGIN - 5, caption, SMALL_TYPE, GREY)
    page.text(MARGIN + LABELS, page.height - MARGIN - 1, credit, SMALL_TYPE, GREY)
    return page


def _draw_position(page: Page, left: float, top: float, position: Position) -> float:
    """Returns its right edge."""
    side, dice = FIGURE_CELL, dict(position.dice)
    for row, column in position.board.cells():
        x, y, mark = left + column * side, top + row * side, position.at((row, column))
        _draw_cell(page, x, y, side, position.board.value((row, column)), THIN_PEN)
        if mark != ".":
            page.circle(x + side / 2, y + side / 2, side * DISC_DIAMETER / 2, BLACK)
            page.circle(x + side / 2, y + side / 2, side * DISC_DIAMETER / 2 - THIN_PEN, RED if mark == "r" else YELLOW)
        if die := dice.get((row, column)):
            page.box(x + side * 0.1, y + side * 0.1, side * 0.8, side * 0.8, fill=BLACK, line=BLACK, pen=THIN_PEN)
            page.text(x + side * 0.32, y + side * 0.73, str(die), side * 0.65, WHITE, "Bold")
    return left + position.board.shape[1] * side


def _draw_figures(page: Page, top: float) -> None:
    left = TEXT_MARGIN
    for figure in FIGURES:
        page.text(left, top, figure.caption, 1.15 * RULES_TYPE, BLACK, "Bold")
        left = _draw_position(page, left, top + 2, figure.before)
        if figure.after:
            middle = top + 2 + FIGURE_CELL * figure.before.board.shape[0] / 2
            for x, y in ((left + 1.5, middle), (left + 4.5, middle - 1.5), (left + 4.5, middle + 1.5)):  # an arrow
                page.line(x, y, left + 6.5, middle, BLACK, GRID_PEN)
            left = _draw_position(page, left + 8, top + 2, replace(figure.before, pieces=figure.after))
        left += FIGURE_GAP


def _rules_page(width: float, height: float, words: Wording) -> Page:
    page, y = Page(width, height), TEXT_MARGIN + TITLE_TYPE / 2
    page.text(TEXT_MARGIN, y, words.rules_title, TITLE_TYPE, BLACK, "Bold")
    letters_a_line = int((width - 2 * TEXT_MARGIN) / (RULES_TYPE * LETTER_WIDTH))
    for heading, paragraph in words.rules:
        y += 2.2 * RULES_TYPE
        page.text(TEXT_MARGIN, y, heading, 1.15 * RULES_TYPE, BLACK, "Bold")
        for line in textwrap.wrap(paragraph, letters_a_line):
            y += 1.35 * RULES_TYPE
            page.text(TEXT_MARGIN, y, line, RULES_TYPE, BLACK)
    _draw_figures(page, y + 3 * RULES_TYPE)
    page.text(TEXT_MARGIN, height - MARGIN - 1, words.credit, SMALL_TYPE, GREY)
    return page


def _disc_pages(width: float, height: float, diameter: float, ink: Ink, caption: str) -> list[Page]:
    step = diameter + DISC_GAP
    across, down = int((width - 2 * MARGIN) // step), int((height - 2 * MARGIN - CAPTION) // step)
    pages = [Page(width, height) for _ in range(math.ceil(DISCS_EACH / (across * down)))]
    for number in range(DISCS_EACH):
        sheet, place = divmod(number, across * down)
        x, y = MARGIN + (place % across + 0.5) * step, MARGIN + (place // across + 0.5) * step
        pages[sheet].circle(x, y, diameter / 2, BLACK)  # a rim, without which a light disc is lost on white paper
        pages[sheet].circle(x, y, diameter / 2 - GRID_PEN, ink)
    for page in pages:
        page.text(MARGIN, height - MARGIN - 1, caption, SMALL_TYPE, GREY)
    return pages


def printable_set(board: Board, tiling: Tiling, words: Wording, *, discs: bool) -> bytes:
    """A PDF: the board's tiles in reading order, a page of rules, and then any discs."""
    captioned = zip(tiling.tiles, words.tile_captions, strict=True)
    pages = [_tile_page(board, tiling, tile, caption, words.credit) for tile, caption in captioned]
    width, height = sorted(tiling.sheet)
    pages.append(_rules_page(width, height, words))
    if discs:
        for ink in (RED, YELLOW):
            pages += _disc_pages(width, height, tiling.cell * DISC_DIAMETER, ink, words.discs_caption)
    return document(pages)
