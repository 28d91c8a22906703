"""A board drawn in the terminal. Colour is an extra: letters and brackets carry everything."""

import os
import sys

from companion.cli.output import Styled
from companion.game.marks import Marks
from companion.language import _
from okto import Cell, Position
from okto.board import column_name

STYLES = {"r": "1;31", "y": "1;33", "die": "1;7", "free": "2"}


def _styled(text: str, style: str) -> str:
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return f"\x1b[{STYLES[style]}m{text}\x1b[0m" if coloured else text


def _cell(position: Position, cell: Cell, marks: Marks, values: bool) -> str:
    die, mark = next((die for die in position.dice if die.cell == cell), None), position.at(cell)
    if die:
        return _styled(f"<{die.value}{'?' if cell in marks.doubts else '>'}", "die")
    brackets = (
        ("??", marks.doubts),
        ("!!", marks.faults),
        ("==", marks.path),
        ("[]", marks.chosen),
        ("()", marks.options),
    )
    pair = next((pair for pair, cells in brackets if cell in cells), "  ")
    free = str(position.board.value(cell)) if values else "."
    return pair[0] + (_styled(free, "free") if mark == "." else _styled(mark, mark.lower())) + pair[1]


def diagram(position: Position, marks: Marks | None = None, *, values: bool = True) -> list[str]:
    marks, (rows, columns) = marks or Marks(), position.board.shape
    lines = ["   " + "".join(f"{column_name(column):^3}" for column in range(columns))]
    lines += [
        f"{r + 1:>2} " + "".join(_cell(position, (r, c), marks, values) for c in range(columns)) for r in range(rows)
    ]
    keys = (
        (position.dice, _("<5> die")),
        (marks.options, _("( ) can be played")),
        (marks.chosen, _("[ ] played")),
        (marks.faults, _("! ! at fault")),
        (marks.path, _("= = winning path")),
        (marks.doubts, _("? ? unsure")),
    )
    legend = "   ".join(text for shown, text in keys if shown)
    if legend:
        lines.append(legend)
    return [Styled(line.rstrip()) for line in lines]
