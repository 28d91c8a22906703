"""The texts that are meant for translation. `python -m tests.messages` lists what the catalogues lack or can drop."""

import ast
import builtins
from pathlib import Path

import polib

ROOT = Path(__file__).parents[1]


def _is_marked(node):
    name = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
    ours = name in ("_", "N_", "ngettext") or (name.endswith("Error") and name not in vars(builtins))
    return ours and node.args and isinstance(node.args[0], ast.Constant) and isinstance(node.args[0].value, str)


def source_messages():
    """Each text, and a file that has it."""
    found = {}
    for package in ("okto", "vision", "calibration", "companion"):
        for path in sorted((ROOT / package).rglob("*.py")):
            for node in filter(_is_marked, ast.walk(ast.parse(path.read_text(encoding="utf-8")))):
                found.setdefault(node.args[0].value, path.relative_to(ROOT))
    return found


def catalogue_entries():
    """(the catalogue's name, an entry)."""
    paths = sorted((ROOT / "companion/locale/pt_BR").glob("*.po"))
    return [(path.name, entry) for path in paths for entry in polib.pofile(path) if entry.translated()]


def translations(entry):
    return [entry.msgstr] if entry.msgstr else list(entry.msgstr_plural.values())


def problems():
    wanted, first = source_messages(), {}
    for catalogue, entry in catalogue_entries():
        earlier = first.setdefault(entry.msgid, (catalogue, entry))
        if entry.msgid not in wanted:
            yield f"stale in {catalogue}: {entry.msgid!r}"
        elif earlier[1] is not entry:
            yield f"twice, in {earlier[0]} and {catalogue}: {entry.msgid!r}"
    for text, path in wanted.items():
        if text not in first:
            yield f"missing for {path}: {text!r}"


if __name__ == "__main__":
    print("\n".join(problems()))
