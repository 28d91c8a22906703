"""The standing dice from one reading of a video to the next."""

import math
from dataclasses import replace

import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import Cell
from vision.dice.standing import StandingDice, find_dice
from vision.following.rereading import covered
from vision.grid import Grid, cells_where
from vision.pieces.cells import Cells
from vision.reading import SURE_FACE

MOST_MIRROR_ODDS = 12.0  # log odds; a limit, so that a change of camera is soon believed


class DiceInVideo:
    def __init__(self) -> None:
        self.stand_since = math.inf  # when two dice were first seen on their cells
        self._pair: set[Cell] = set()
        self._last: StandingDice | None = None
        self._plain: StandingDice | None = None  # two clear dice, which need no reading while their cells stay alike
        self._earlier_odds = 0.0

    @property
    def mirror_odds(self) -> float:
        """What the numerals say. Each round's count once, however often they are read."""
        return self._earlier_odds + (self._last.mirror_odds if self._last else 0.0)

    def forget(self, changed: Array) -> None:
        if self._plain and any(changed[cell] for cell in self._plain.faces):
            self._plain = None

    def find(self, picture: Array, grid: Grid, cells: Cells, seconds: float) -> StandingDice:
        hidden, like_dice = covered(cells), set(cells_where(cells.content.argmax(-1) == Content.DIE))
        if self._plain and like_dice == {cell for cell in self._plain.faces if not hidden[cell]}:
            return replace(self._plain, faces={cell: self._plain.faces[cell] for cell in like_dice})
        dice = find_dice(picture, grid, cells)
        if self._last and not self._last.faces.keys() & dice.faces.keys():
            self._earlier_odds = float(np.clip(self.mirror_odds, -MOST_MIRROR_ODDS, MOST_MIRROR_ODDS))
        are_clear = all(face.seen(mirrored=None).confidence >= SURE_FACE for face in dice.faces.values())
        self._last, self._plain = dice, dice if len(dice.faces) == 2 and are_clear and not dice.suspects else None
        if len(dice.faces) == 2 and dice.faces.keys() != self._pair:
            self._pair, self.stand_since = set(dice.faces), seconds
        elif not all(cell in dice.faces or hidden[cell] for cell in self._pair):
            self._pair, self.stand_since = set(), math.inf
        return dice
