"""A set to print: the board at true size, tiled over sheets, and discs to cut out. Lengths are in millimetres."""

import math
from dataclasses import dataclass

from calibration.pdf import Colour, Page, document
from okto.board import DOTS, Board, column_name

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 12.0  # left bare by printers, and room for the marks
BORDER = 9.0
DISC = 0.8  # of a cell
INK, PALE = (0.12, 0.14, 0.2), (0.55, 0.57, 0.62)
TINTS = ((1, 1, 1), (0.92, 0.95, 0.99), (0.84, 0.9, 0.98), (0.76, 0.85, 0.96))
DISCS = {"red": (0.85, 0.13, 0.13), "yellow": (1, 0.84, 0.1)}


@dataclass(frozen=True)
class Captions:
    """The words on the sheets, with `str.format` fields."""

    tile: str
    discs: str
    title: str


@dataclass(frozen=True)
class Tile:
    """A part of the artwork, which its sheet shows at (MARGIN, MARGIN)."""

    row: int
    column: int
    left: float
    top: float
    width: float
    height: float


def _cuts(cells: int, cell: float, room: float) -> list[float]:
    """Where the artwork is cut along one side: always on a grid line, so that no cell's dots are split."""
    pieces = 1 if cells * cell + 2 * BORDER <= room else max(2, math.ceil(cells / ((room - BORDER) // cell)))
    return [0, *(BORDER + cell * round(cells * n / pieces) for n in range(1, pieces)), cells * cell + 2 * BORDER]


def tiles(board: Board, paper: str, cell: float) -> list[Tile]:
    (rows, columns), (width, height) = board.shape, PAPERS[paper]
    xs, ys = _cuts(columns, cell, width - 2 * MARGIN), _cuts(rows, cell, height - 2 * MARGIN)
    return [
        Tile(r, c, xs[c], ys[r], xs[c + 1] - xs[c], ys[r + 1] - ys[r])
        for r in range(len(ys) - 1)
        for c in range(len(xs) - 1)
    ]


def _draw_board(page: Page, board: Board, cell: float, x: float, y: float) -> None:
    """With the first cell's corner at (x, y)."""
    for r, c in board.cells():
        value, left, top = board.value((r, c)), x + c * cell, y + r * cell
        page.box(left, top, cell, cell, fill=TINTS[value - 1], line=INK, pen=0.5)
        for dx, dy in DOTS[value - 1]:
            page.circle(left + cell * (0.5 + 0.19 * dx), top + cell * (0.5 + 0.19 * dy), cell * 0.065, INK)
    for r in range(board.shape[0]):
        page.text(x - 6.5, y + (r + 0.5) * cell + 1, f"{r + 1:>2}", 3.2, PALE)
    for c in range(board.shape[1]):
        page.text(x + (c + 0.5) * cell - 1, y - 3, column_name(c), 3.2, PALE)


def _tile_page(board: Board, paper: str, cell: float, tile: Tile, caption: str, title: str) -> Page:
    page = Page(*PAPERS[paper])
    with page.clipped(MARGIN, MARGIN, tile.width, tile.height):
        x, y = MARGIN + BORDER - tile.left, MARGIN + BORDER - tile.top
        _draw_board(page, board, cell, x, y)
        page.text(x, y + board.shape[0] * cell + 5.5, title, 2.6, PALE)
    for x, outward in ((MARGIN, -1), (MARGIN + tile.width, 1)):
        for y, downward in ((MARGIN, -1), (MARGIN + tile.height, 1)):
            page.line(x + outward, y, x + outward * 6, y, INK)
            page.line(x, y + downward, x, y + downward * 6, INK)
    page.text(MARGIN + 3, MARGIN - 4, caption, 2.8, INK)
    return page


def _disc_pages(paper: str, cell: float, count: int, colour: Colour, caption: str) -> list[Page]:
    (width, height), step = PAPERS[paper], cell * DISC + 1.5
    across, down = int((width - 2 * MARGIN) // step), int((height - 2 * MARGIN) // step)
    pages = [Page(width, height) for _ in range(math.ceil(count / (across * down)))]
    for number in range(count):
        sheet, place = divmod(number, across * down)
        x, y = MARGIN + (place % across + 0.5) * step, MARGIN + (place // across + 0.5) * step
        pages[sheet].circle(x, y, cell * DISC / 2, colour)
    for page in pages:
        page.text(MARGIN, MARGIN - 4, caption, 2.8, INK)
    return pages


def printable_set(board: Board, paper: str, cell: float, words: Captions) -> bytes:
    """A PDF: the board's tiles in reading order, then 104 discs of each colour, four of them for pedestals."""
    parts = tiles(board, paper, cell)
    pages = []
    for number, tile in enumerate(parts, 1):
        caption = words.tile.format(number=number, count=len(parts), row=tile.row + 1, column=tile.column + 1)
        pages.append(_tile_page(board, paper, cell, tile, caption, words.title))
    for colour in DISCS.values():
        pages += _disc_pages(paper, cell, 104, colour, words.discs)
    return document(pages)
