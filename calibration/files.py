"""Read boards and positions from JSON, typed text or a spreadsheet's CSV."""

import codecs
import csv
import json
import re
from pathlib import Path
from typing import Any
from unicodedata import normalize

from okto.board import MAX_SIDE, Board, column_name
from okto.errors import OktoError, file_error, quoted

MOST_BYTES = 10_000_000
DEEPEST = 20
SEPARATORS = ",;\t|"


def decode_text(data: bytes) -> str:
    if not data.strip():
        raise OktoError("the file is empty")
    encodings: list[str] = [json.detect_encoding(data)]
    encodings += [] if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else ["cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a\0")
        except UnicodeDecodeError:
            continue
        if not re.search(r"[\0-\x08\x0e-\x1f]", text):
            return text
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise OktoError("this is a spreadsheet or an archive: save it as CSV")
    raise OktoError("not a picture, a position or a board")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise file_error(error) from None
    if len(data) > MOST_BYTES:
        raise OktoError("the file is over the limit of 10 MB")
    return decode_text(data)


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while level and depth <= DEEPEST:
        level = [
            item for v in level if isinstance(v, list | dict) for item in (v.values() if isinstance(v, dict) else v)
        ]
        depth += bool(level)
    return depth


def parse_json(text: str) -> Any:
    too_deep = OktoError("the JSON is nested more than {limit} deep", limit=DEEPEST)
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise OktoError(
            "bad JSON at line {row}, column {column}: {reason}", row=error.lineno, column=error.colno, reason=error.msg
        ) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise OktoError("the JSON holds a number that is too long") from None
    if _depth(value) > DEEPEST:
        raise too_deep
    return value


def _fields(line: str, separator: str | None) -> list[str]:
    if separator and separator in line:
        fields = next(csv.reader([line[:2000]], delimiter=separator, skipinitialspace=True))
    else:
        fields = line[:2000].split()
    fields = [re.sub(r"(?i)^(\d)([.,]0+)?(e\+?0+)?$", r"\1", field.strip().strip("\"'=").strip()) for field in fields]
    filled = [field for field in fields if field]
    return list(filled[0]) if len(filled) == 1 and re.fullmatch(r"\d\S{2,}", filled[0]) and not separator else fields


def _is_row(fields: list[str]) -> bool:
    filled = [field for field in fields if field]
    return len(filled) >= 2 and sum(bool(re.fullmatch(r"\d\d?", field)) for field in filled) * 2 > len(filled)


def _is_mistyped_row(fields: list[str], width: int) -> bool:
    cells = list(fields[0]) if len(fields) == 1 else fields
    return (
        len(cells) == width
        and all(len(cell) <= 1 for cell in cells)
        and bool(re.search(r"\d|^[lIi]+$", "".join(cells)))
    )


def _without_labels(rows: list[tuple[int, list[str]]], lettered: bool) -> tuple[list[tuple[int, list[str]]], int]:
    """Drop a spreadsheet's numbered header and first column, where they cannot be values. Also: columns dropped."""

    def counts_up(fields: list[str]) -> bool:
        return any(fields == [str(n + start) for n in range(len(fields))] for start in (0, 1))

    def labels(fields: list[str]) -> bool:
        return counts_up(fields) and (len(fields) > 4 or fields[:1] == ["0"])

    if labels([field for field in rows[0][1] if field]):
        rows = rows[1:]
    first = [fields[0] for _, fields in rows]
    if rows and (labels(first) or (lettered and counts_up(first))):
        return [(number, fields[1:]) for number, fields in rows], 1
    return rows, 0


def parse_table(text: str) -> Board:
    """A board as rows of digits, packed or apart. Titles, notes and empty rows around them are passed over."""
    lines = [
        (number, line)
        for number, line in enumerate(normalize("NFKC", text).splitlines(), 1)
        if line.strip(SEPARATORS + " \"'\xa0")
    ]
    lines = [
        (number, line) for number, line in lines if not re.match(r"\s*#(?![A-Z/0]+[!?,;\t|])", line)
    ]  # but not #N/A
    if len(lines) > 10 * MAX_SIDE:
        raise OktoError("the file has {count} lines; a board has at most 32 rows", count=len(lines))
    separator = max(SEPARATORS, key=lambda s: (sum(line.count(s) > 1 for _, line in lines), s != ","))
    used = separator if sum(line.count(separator) > 1 for _, line in lines) * 2 > len(lines) else None
    rows = [(number, _fields(line if used else line.rstrip(SEPARATORS), used)) for number, line in lines]
    numeric = [index for index, (_, fields) in enumerate(rows) if _is_row(fields)]
    if not numeric:
        raise OktoError("no rows of values from 1 to 4 were found: this is not a board or a position")
    width = len(rows[numeric[0]][1])
    # A row full of typing errors must not pass for a title, or the board would lose a row in silence.
    numeric += [
        i for i in (numeric[0] - 1, numeric[-1] + 1) if 0 <= i < len(rows) and _is_mistyped_row(rows[i][1], width)
    ]
    numeric.sort()
    above = [field.lower() for field in rows[numeric[0] - 1][1] if field] if numeric[0] else []
    rows = rows[numeric[0] : numeric[-1] + 1]
    indent = min(next((i for i, field in enumerate(fields) if field), 0) for _, fields in rows)
    lettered = above == [column_name(c) for c in range(len(above))] and len(above) == sum(map(bool, rows[0][1])) - 1
    rows, dropped = _without_labels([(number, fields[indent:] or [""]) for number, fields in rows], lettered)
    width = max((i + 1 for i, field in enumerate(rows[0][1]) if field), default=0) if rows else 0
    for number, fields in rows:
        for column, field in enumerate(fields + [""] * (width - len(fields))):
            where = {"row": number, "column": column + indent + dropped + 1, "found": quoted(field)}
            if column >= width and field:
                raise OktoError("row {row}, column {column}: this row is longer than the first", **where)
            if column < width and field not in ("1", "2", "3", "4"):
                raise OktoError("row {row}, column {column}: {found} is not a value from 1 to 4", **where)
    return Board(tuple("".join(fields) for _, fields in rows))


def parse_document(text: str) -> dict[str, Any]:
    """The position format's object, from any of the forms in which people keep a board or a position."""
    if not text.lstrip().startswith(("{", "[")) and not re.search(r'"(values|pieces)"\s*:', text):
        return {"values": list(parse_table(text).values)}
    value = parse_json(re.sub(r"(?m)^[ \t]*(```|//|#).*", "", text))  # fences and comments come with pasted JSON
    return value if isinstance(value, dict) else {"values": value}
