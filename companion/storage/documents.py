"""Read boards and positions from JSON, typed text or a spreadsheet's CSV."""

import re
from typing import Any

from calibration.typed import ends_first, parse_table
from companion.storage.json_text import parse_json


def is_json(text: str) -> bool:
    """Whether it was meant as JSON, sound or not."""
    return text.lstrip().startswith(("{", "[")) or bool(re.search(r'"(values|pieces)"\s*:', text))


def parse_document(text: str) -> dict[str, Any]:
    """The position format's object, from any of the forms in which people keep a board or a position."""
    if not is_json(text):
        return {"values": list(ends_first(parse_table(text)).values)}
    value = parse_json(re.sub(r"(?m)^[ \t]*(```|//|#).*", "", text))  # fences and comments come with pasted JSON
    return value if isinstance(value, dict) else {"values": value}
