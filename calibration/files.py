"""Read boards and positions from JSON, typed text or a spreadsheet's CSV."""

import json
import re
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from calibration.typed import parse_table
from okto.errors import OktoError, file_error

MOST_BYTES = 10_000_000
DEEPEST = 20
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]  # unnamed, short files are misjudged
SPREADSHEET_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def decode_text(data: bytes) -> str:
    if not data.strip():
        raise OktoError("the file is empty")
    if data.startswith(SPREADSHEET_STARTS):
        raise OktoError("this is a spreadsheet or an archive: save it as CSV")
    text = from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()  # a board is no prose, so none is too messy
    if text is None:
        raise OktoError("not a picture, a position or a board")
    return str(text)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise file_error(error) from None
    if len(data) > MOST_BYTES:
        raise OktoError("the file is over the limit of 10 MB")
    return decode_text(data)


def _is_deeper_than(limit: int, value: object) -> bool:
    if not isinstance(value, list | dict):
        return False
    items = value.values() if isinstance(value, dict) else value
    return any(limit == 0 or _is_deeper_than(limit - 1, item) for item in items)


def _number(text: str) -> float:
    """Some programs write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number


def parse_json(text: str) -> Any:
    too_deep = OktoError("the JSON is nested more than {limit} deep", limit=DEEPEST)
    try:
        value = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        raise OktoError(
            "bad JSON at line {row}, column {column}: {reason}", row=error.lineno, column=error.colno, reason=error.msg
        ) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise OktoError("the JSON holds a number that is too long") from None
    if _is_deeper_than(DEEPEST, value):
        raise too_deep
    return value


def parse_document(text: str) -> dict[str, Any]:
    """The position format's object, from any of the forms in which people keep a board or a position."""
    if not text.lstrip().startswith(("{", "[")) and not re.search(r'"(values|pieces)"\s*:', text):
        return {"values": list(parse_table(text).values)}
    value = parse_json(re.sub(r"(?m)^[ \t]*(```|//|#).*", "", text))  # fences and comments come with pasted JSON
    return value if isinstance(value, dict) else {"values": value}
