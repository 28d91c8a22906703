"""Doubt a cell whose reading changes while its pixels do not.

A shadow or a stain can lie so near the line between a piece and none that a swaying camera tips it either way.
"""

from dataclasses import replace
from itertools import product

from models.arrays import Array
from okto.board import Cell
from vision.reading import Reading
from vision.stillness import unchanged_cells


class Wavering:
    def __init__(self) -> None:
        self._thumbnail: Array | None = None
        self._marks: dict[Cell, str] = {}  # what each cell has been read as, since its pixels last changed

    def doubted(self, reading: Reading, thumbnail: Array) -> Reading:
        """The same reading, in doubt where it contradicts an earlier one of the same pixels."""
        if self._thumbnail is not None:
            unchanged = unchanged_cells(self._thumbnail, thumbnail)
            self._marks = {cell: marks for cell, marks in self._marks.items() if unchanged[cell]}
        self._thumbnail, doubts = thumbnail, dict(reading.doubts)
        in_sight = set(product(range(len(reading.pieces)), range(len(reading.pieces[0])))) - reading.hidden
        for cell in sorted(in_sight):
            mark = reading.pieces[cell[0]][cell[1]]
            others = self._marks.get(cell, "").replace(mark.lower(), "")
            if others:
                doubts[cell] = "".join(dict.fromkeys(doubts.get(cell, mark) + others))
            if mark == "." or cell not in reading.doubts:  # a doubtful piece is no evidence against a clearer look
                self._marks[cell] = others + mark.lower()
        return replace(reading, doubts=doubts)
