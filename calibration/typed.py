"""A board as people type it, or as a spreadsheet saves it.

Titles, notes and the labels of rows and columns are passed over. A line that might be a row never is: it is read, or
refused with its number.
"""

import csv
import re
from dataclasses import dataclass, replace
from statistics import mode
from unicodedata import normalize

from okto.board import MAX_SIDE, MIN_SIDE, Board, column_name
from okto.errors import OktoError, quoted

SEPARATORS = ";\t|,"  # the comma comes last, since it is also a decimal mark
VALUES = ("1", "2", "3", "4")
DASHES = ("-", "--", "–", "—", "<-", "<--", "->", "<", "←", "→")
LONGEST_LINE = 2000
MOST_LINES = 10 * MAX_SIDE

COMMENT = re.compile(r"(#(?![A-Z/0]+[!?,;\t|]|N/A)|//).*")  # but a spreadsheet's #N/A or #REF! is a cell
RULED_LINE = re.compile(r"[\s,;|\"'`:+=_*~─-╿–—-]*(```\w*)?")
LABEL = re.compile(r"\s*(?:[-*•]\s+|(?:[^\W\d_]+ ?)?\d\d?\s*(?:[):]|\.(?!0)|-\s)|[^\W\d_]+\s*[:)]|[^\W\d_]\.)\s*")
SIZE = re.compile(r"(?<![\w.,])(\d\d?) ?[x×X] ?(\d\d?)(?!\w)")
DATE = re.compile(r"\b\d{1,4}[-/.]\d\d?[-/.]\d{2,4}(?!\d)|\d\d?:\d\d(:\d\d)?")
YEAR = re.compile(r"\b(19|20)\d\d\b")
WORD = re.compile(r"[^\W\d_]{2}")
DIGITS_IN_A_ROW = re.compile(r"\d(?:[\W_]{0,3}\d)*")
LOOKS_LIKE_ONES = re.compile(r"[lIi!]{3,}")


@dataclass(frozen=True)
class Line:
    number: int  # from 1, as an editor shows it
    text: str  # without its comment
    cells: tuple[str, ...]  # without a note after them; an empty cell is ""
    first_column: int = 1  # of the first of these cells
    labelled: bool = False  # whether a label such as "1." stood before them
    packed: bool = False  # whether they were typed with nothing between them

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_row(self) -> bool:
        numbers = sum(cell.isdecimal() and len(cell) <= 2 for cell in self.cells)
        return numbers >= 2 and numbers * 2 > len(self.filled) and not SIZE.fullmatch(self.text.strip())

    def without_first(self, count: int) -> "Line":
        return replace(self, cells=self.cells[count:], first_column=self.first_column + count)


def _plain_number(field: str) -> str:
    """Spreadsheets write 3 as "3", ="3", 3.0, 3,00 or 3e+00."""
    return re.sub(r"(?i)^(\d\d?)([.,]0+)?(e\+?0+)?$", r"\1", field.strip().strip("\"'=").strip())


def _fields(text: str) -> list[str]:
    for separator in SEPARATORS:
        if re.search(rf"{re.escape(separator)}.*{re.escape(separator)}", text):
            return [_plain_number(field) for field in next(csv.reader([text], delimiter=separator))]
    return [_plain_number(field) for field in re.split(r"[\s;|,]+", text.strip())]


def _without_note(fields: list[str]) -> list[str]:
    """A note starts at the first word, bracket or dash after the values."""
    for index, field in enumerate(fields):
        if index and field in DASHES and WORD.search(" ".join(fields[index:])):
            return fields[:index]
        if any(char.isdecimal() for char in "".join(fields[:index])) and re.match(r"[(\[]|[^#]*[^\W\d_]{2}", field):
            if re.match(r"\d{2}", field) or sum(later in VALUES for later in fields[index:]) >= MIN_SIDE:
                continue  # a mistyped cell, or a word in the middle of a row
            last_value = re.match(r"\d(?= )", field)
            fields = fields[:index] + ([last_value[0]] if last_value else [])
            break
    while fields and not fields[-1]:
        fields = fields[:-1]
    return fields


def _split_line(number: int, text: str) -> Line:
    label = LABEL.match(text)
    cells = _without_note(_fields(text[label.end() :] if label else text))
    filled = [cell for cell in cells if cell]
    line = Line(number, text, tuple(cells), labelled=bool(label))
    if not filled or not re.fullmatch(r"[^\s.,]{3,}", filled[-1]) or not re.search(r"\d", filled[-1]):
        return line
    if len(filled) == 1 and not DATE.search(text) and not (YEAR.search(text) and WORD.search(text)):
        return replace(line, cells=tuple(filled[0]), packed=True)
    if len(filled) == 2 and re.fullmatch(r"\d\d?|[^\W\d_]", filled[0]) and not YEAR.search(text):
        return replace(line, cells=tuple(filled[1]), labelled=True, packed=True)
    return line


def _lines(text: str) -> list[Line]:
    numbered = enumerate(normalize("NFKC", text).splitlines(), 1)
    bare = [(number, COMMENT.sub("", line[:LONGEST_LINE]).replace("\u200b", "")) for number, line in numbered]
    written = [(number, line) for number, line in bare if not RULED_LINE.fullmatch(line)]
    if len(written) > MOST_LINES:
        raise OktoError("the file has {count} lines; a board has at most 32 rows", count=len(written))
    return [_split_line(number, line) for number, line in written]


def _counts(labels: list[str]) -> bool:
    """Whether these are 1, 2, 3…, or 0, 1, 2…, or a, b, c…, in either direction."""
    places = range(len(labels))
    runs = [str(n) for n in places], [str(n + 1) for n in places], [column_name(n) for n in places]
    lowered = [label.lower() for label in labels]
    return len(labels) >= MIN_SIDE and (lowered in runs or lowered[::-1] in runs)


def _might_be_row(line: Line, width: int) -> bool:
    """For a line above or below the rows."""
    text = SIZE.sub("", DATE.sub("", line.text))
    if WORD.search(text):
        text = YEAR.sub("", text)
    runs = [len(re.sub(r"\D", "", run)) for run in DIGITS_IN_A_ROW.findall(text)]
    if max(runs, default=0) >= max(MIN_SIDE, width - 2) or LOOKS_LIKE_ONES.fullmatch(text.strip()):
        return True
    fields = [field for field in _fields(text) if field]
    if len(fields) == 1 and not WORD.search(text):
        fields = list(fields[0])
    if abs(len(fields) - width) > 1 or _counts(fields) or _counts(fields[1:]):
        return False
    mostly_marks = sum(len(field) == 1 for field in fields) * 2 > len(fields)
    return mostly_marks or (len(fields) == width and len(set(fields)) == 1)


def _unclear_line(line: Line) -> OktoError:
    return OktoError(
        "line {line}: {found} may be a row of the board; correct it, or put # before it",
        line=line.number, found=quoted(line.text.strip()),
    )  # fmt: skip


def _without_column_numbers(rows: list[Line]) -> tuple[list[Line], bool]:
    """The rows without a line of column numbers above or below them, and whether that line left a corner for labels."""
    has_corner = False
    for end in (0, -1):
        if len(rows) <= MIN_SIDE:
            break
        line, neighbour = rows[end], rows[1 if end == 0 else -2]
        numbers = line.filled if line.filled[0].isdecimal() else line.filled[1:]
        if not _counts(numbers):
            continue
        shorter = len(numbers) == len(neighbour.filled) - 1
        if set(numbers) <= set(VALUES) and not shorter and line.labelled == neighbour.labelled:
            raise OktoError(
                "line {line}: {found} may be column numbers or a row; delete it, or give the board as JSON",
                line=line.number, found=quoted(line.text.strip()),
            )  # fmt: skip
        rows, has_corner = [row for row in rows if row is not line], has_corner or shorter
    return rows, has_corner


def _without_row_labels(rows: list[Line], has_corner: bool) -> list[Line]:
    if any(row.labelled for row in rows) and not all(row.labelled for row in rows):
        raise _unclear_line(next(row for row in rows if row.labelled != mode(row.labelled for row in rows)))
    if any(row.packed or row.labelled for row in rows):
        return rows
    indent = min(row.cells.index(row.filled[0]) for row in rows if row.filled)
    rows = [row.without_first(indent) for row in rows]
    labels = ["".join(row.cells[:1]) for row in rows]
    if not _counts(labels) and not all(WORD.search(label) for label in labels):
        return rows
    if set(labels) <= set(VALUES) and not has_corner:
        if len(rows[0].cells) <= MIN_SIDE:
            return rows
        raise OktoError(
            "line {line}: the first column may be row numbers or values; delete it, or give the board as JSON",
            line=rows[0].number,
        )
    return [row.without_first(1) for row in rows]


def _check_cells(rows: list[Line]) -> None:
    width = mode(len(row.cells) for row in rows)
    for row in rows:
        for column, cell in enumerate(row.cells, row.first_column):
            if cell not in VALUES:
                raise OktoError(
                    "line {line}, column {column}: {found} is not a value from 1 to 4",
                    line=row.number, column=column, found=quoted(cell),
                )  # fmt: skip
        if len(row.cells) != width:
            raise OktoError(
                "line {line}: this row has {found} cells, where others have {width}",
                line=row.number, found=len(row.cells), width=width,
            )  # fmt: skip


def ends_first(board: Board) -> Board:
    """A board that was typed with its ends at the left and the right, given a quarter turn; any other as it is.

    The ends are worth 1. Where all four sides are, the path runs the long way.
    """
    turned = Board(tuple(map("".join, zip(*reversed(board.values), strict=True))))
    rows, columns = board.shape
    return turned if _has_ends(turned) and (columns > rows or not _has_ends(board)) else board


def _has_ends(board: Board) -> bool:
    return set(board.values[0] + board.values[-1]) == {"1"}


def parse_table(text: str) -> Board:
    """Rows of digits from 1 to 4, packed or apart, just as they stand. Raises `OktoError`."""
    lines = _lines(text)
    places = [index for index, line in enumerate(lines) if line.is_row]
    if not places:
        raise OktoError("no rows of values from 1 to 4 were found: this is not a board or a position")
    above, rows, below = lines[: places[0]], lines[places[0] : places[-1] + 1], lines[places[-1] + 1 :]
    for line in rows:
        if not line.filled:
            raise _unclear_line(line)
    rows, has_corner = _without_column_numbers(rows)
    if above and _counts(above[-1].filled) and len(above[-1].filled) == len(rows[0].filled) - 1:
        has_corner = True
    rows = _without_row_labels(rows, has_corner)
    _check_cells(rows)
    for line in above + below:
        if _might_be_row(line, len(rows[0].cells)):
            raise _unclear_line(line)
    return Board(tuple("".join(row.cells) for row in rows))
