"""Parse JSON, and say what is wrong with it in words that can be translated."""

import json
from typing import Any

from okto.errors import OktoError, quoted

DEEPEST = 20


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
