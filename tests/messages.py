"""Every text in the source that is meant for translation."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
MARKERS = {"_", "OktoError", "BoardNotFoundError", "NewerFormatError", "OtherBoardError"}


def source_messages():
    found = {}
    for path in sorted(
        path for name in ("okto", "vision", "calibration", "companion") for path in (ROOT / name).rglob("*.py")
    ):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            marked = isinstance(node, ast.Call) and getattr(node.func, "id", None) in MARKERS and node.args
            if marked and isinstance(node.args[0], ast.Constant):
                found[node.args[0].value] = None
    return list(found)
