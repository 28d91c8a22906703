"""Read boards and positions from JSON, typed text or a spreadsheet's CSV."""

import json
import re
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from calibration.typed import ends_first, parse_table
from okto.errors import OktoError, file_error, quoted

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


def _fault(error: json.JSONDecodeError) -> OktoError:
    """What is wrong, in our own words. Python's are in English only, and change from version to version."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if error.msg.startswith(("Unterminated string", "Invalid control")):
        return OktoError("a closing quotation mark is missing")
    if "escape" in error.msg:
        return OktoError("a backslash must be written twice")
    if not rest.strip():
        return OktoError("the text ends too soon: it may have been cut short")
    if error.msg.startswith("Extra data"):
        return OktoError("there is more text after the end")
    if "trailing comma" in error.msg or (before.endswith(",") and rest[0] in "]}"):
        return OktoError("a comma has nothing after it")
    if "':'" in error.msg:
        return OktoError("a colon is missing")
    if "','" in error.msg:
        return OktoError("a comma or a closing bracket is missing")
    if rest[0].isalpha() or rest[0] in "'“”‘’":
        return OktoError('text must stand between straight double quotation marks, such as "red"')
    return OktoError("{found} does not belong here", found=quoted(rest[0]))


def parse_json(text: str) -> Any:
    too_deep = OktoError("the JSON is nested more than {limit} deep", limit=DEEPEST)
    try:
        value = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        raise OktoError(
            "bad JSON at line {row}, column {column}: {reason}",
            row=error.lineno,
            column=error.colno,
            reason=_fault(error),
        ) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise OktoError("the JSON holds a number that is too long") from None
    if _is_deeper_than(DEEPEST, value):
        raise too_deep
    return value


def is_json(text: str) -> bool:
    """Whether it was meant as JSON, sound or not."""
    return text.lstrip().startswith(("{", "[")) or bool(re.search(r'"(values|pieces)"\s*:', text))


def parse_document(text: str) -> dict[str, Any]:
    """The position format's object, from any of the forms in which people keep a board or a position."""
    if not is_json(text):
        return {"values": list(ends_first(parse_table(text)).values)}
    value = parse_json(re.sub(r"(?m)^[ \t]*(```|//|#).*", "", text))  # fences and comments come with pasted JSON
    return value if isinstance(value, dict) else {"values": value}
