"""Read a D8: one network finds the top face, and another reads that face laid flat."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from models.arrays import Array
from models.formats import (
    FACE_PIXELS,
    MIRRORED,
    NO_NUMERAL,
    TOP_PIXELS,
    TOP_STRIDE,
    TOP_UNIT,
    TURNED,
    face_crop,
    lean_angle,
    rotation,
    square_view,
    standardised,
    with_tilt,
)
from models.runner import run, sigmoid, softmax
from okto.board import Cell
from vision.chances.odds import TINY, Question, log_odds
from vision.grid import Grid
from vision.pictures.resample import cut_out
from vision.pictures.shake import Shake, find_shake
from vision.reading import ANY_FACE, FACES, SURE_FACE

SURE = 0.95
BEYOND_DOUBT = 0.9945  # needs no other look. None gives more than 0.996, because of UNEXPLAINED
TOP_IS_LARGEST = 22  # degrees off vertical; from lower down a side may pass for the top, so two views must agree
SMALLEST_FACE = 7  # pixels from the face's centre to a corner; below this a numeral is about 4 pixels tall
SMALLEST_SURE_FACE, AMPLE_FACE = 9.5, 16
MIDDLE_HEIGHT = 0.5  # cells from the board to a die's centre, between no pedestal and a tall one
BOARD_VIEW = 1.9  # cells across the picture that the locator gets
STEADIED_REACH = 1.6  # cells from a die's centre: that picture, and room for the ripples at the edges
UNEXPLAINED = 0.004  # the weight of "none of these", against which each numeral must stand
TWISTS = (-20, 0, 20)  # degrees, for a closer look
OTHER_HAND = 0.05  # how far a numeral of the other handedness counts as none


@dataclass(frozen=True, eq=False)
class Face:
    """The chance of each value from 1 to 8. What is missing from the sum is the chance that none was seen."""

    chances: Array
    pixels: float
    centre: Array  # in the picture
    by_hand: Array  # the chances if the picture is true, and if it is mirrored
    mirror_odds: float  # the log odds, from this numeral alone, that the picture is mirrored
    presence: float  # the locator's chance that there is a top face at all
    tilt: float = 0  # degrees off vertical, from which it is seen
    is_steadied: bool = False  # undoing a smear leaves ripples, which can pass for strokes

    def seen(self, mirrored: bool | None) -> "Face":
        """This face in a true or a mirrored picture. Where that is unknown, the numeral itself has the say."""
        share = sigmoid(np.array(self.mirror_odds)) if mirrored is None else float(mirrored)
        return replace(self, chances=self.by_hand[0] * (1 - share) + self.by_hand[1] * share)

    def maybe_a_side(self) -> "Face":
        """It is as likely to be another face than the top, which may then show anything."""
        return replace(self, chances=self.chances / 2, by_hand=self.by_hand / 2)

    @property
    def value(self) -> int | None:
        """None for a die too small to read."""
        return int(self.chances.argmax()) + 1 if self.pixels >= SMALLEST_FACE else None

    @property
    def confidence(self) -> float:
        return float(self.chances.max()) if self.value else 0.0

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE and self.pixels >= SMALLEST_SURE_FACE

    @property
    def question(self) -> Question:
        """Which value it shows. The chance that no numeral was seen is shared among all."""
        unread = max(0.0, 1 - float(self.chances.sum()))
        signs = {
            "always": 1.0,
            "clear": log_odds(self.chances.max()) / 5,
            "no numeral": np.log10(1 + unread / UNEXPLAINED),
            "small face": max(0.0, np.log(AMPLE_FACE / max(self.pixels, SMALLEST_FACE))),
            "slant": (self.tilt / 60) ** 2,
            "steadied": float(self.is_steadied),
        }
        logs = np.log(self.chances + unread / FACES + TINY)
        return Question("faces", logs, {"the network": logs}, signs)

    @property
    def calibrated(self) -> tuple[float, ...]:
        return tuple(self.question.calibrated().tolist()) if self.value else ANY_FACE


@dataclass(frozen=True, eq=False)
class Top:
    centre: Array
    shape: Array  # takes the upright unit triangle to the face
    presence: float

    @property
    def radius(self) -> float:
        return float(np.linalg.norm(self.shape, 2))


def top_view(centre: Array, side: float, angle: float = 0, mirrored: bool = False) -> Array:
    return square_view(centre, side, TOP_PIXELS, angle, mirrored)


def locate(picture: Array, views: list[Array], tilt: float | None = None) -> list[Top]:
    crops = [with_tilt(standardised(cut_out(picture, view, (TOP_PIXELS, TOP_PIXELS))), tilt) for view in views]
    tops = []
    for view, scores in zip(views, run("die_top", crops), strict=True):
        shares = softmax(np.append(scores[0], np.zeros(1)))
        heat, (y, x) = shares[:-1].reshape(scores[0].shape), np.indices(scores[0].shape)
        peak = np.unravel_index(heat.argmax(), heat.shape)
        weights = heat * (np.maximum(abs(y - peak[0]), abs(x - peak[1])) <= 1) + 1e-12 * (heat == heat.max())
        places = np.stack([x, y]) * TOP_STRIDE + (TOP_STRIDE - 1) / 2 + scores[1:3] * TOP_UNIT
        found = (np.concatenate([places, scores[3:]]) * weights).sum((1, 2)) / weights.sum()
        shape = found[[2, 3, 3, 4]].reshape(2, 2) * TOP_UNIT @ rotation(np.arctan2(found[6], found[5]) / 3)
        shape = view[:, :2] @ shape * (np.sign(np.linalg.det(view[:, :2])), 1)
        tops.append(Top(view @ (*found[:2], 1), shape, float(1 - shares[-1])))
    return tops


def _numerals(network: str, picture: Array, tops: list[Top], twists: tuple[float, ...]) -> Array:
    """The chance of each of the face network's classes, by estimate of the face, by twist and by corner."""
    crops = [
        standardised(cut_out(picture, face_crop(top.centre, top.shape @ rotation(angle)), (FACE_PIXELS, FACE_PIXELS)))
        for top in tops
        for twist in twists
        for angle in np.radians(twist + np.array([0, 120, 240]))
    ]
    return softmax(run(network, crops)).reshape(len(tops), len(twists), 3, -1)


def _chances(own: Array, other: Array) -> Array:
    """For each estimate of the face, the chance of each value, from the classes of one handedness and of the other.

    A numeral points at one of three corners, so one view should show it upright and the other two turned.
    """
    seen = own / (1 - other.sum(-1, keepdims=True) * (1 - OTHER_HAND))
    upright, turned = seen[..., :TURNED], np.sqrt(seen[..., TURNED:] + 0.02)
    support = (upright * np.roll(turned, 1, 2) * np.roll(turned, 2, 2)).sum(2).mean(1)
    return np.asarray(support / (support.sum(1, keepdims=True) + UNEXPLAINED))


def face_of(network: str, picture: Array, tops: list[Top], twists: tuple[float, ...] = (0,)) -> Face:
    numerals = _numerals(network, picture, tops, twists)
    true, mirrored = numerals[..., :MIRRORED], numerals[..., MIRRORED:NO_NUMERAL]
    presence = np.array([[top.presence] for top in tops])
    by_hand = (np.stack([_chances(true, mirrored), _chances(mirrored, true)]) * presence).mean(1)
    nothing = numerals[..., NO_NUMERAL].sum() / 2  # speaks for neither side
    odds = float(np.log((mirrored.sum() + nothing) / (true.sum() + nothing)))
    pixels, centre = np.median([top.radius for top in tops]), np.median([top.centre for top in tops], axis=0)
    return Face(by_hand[0], float(pixels), centre, by_hand, odds, float(presence.mean()))


@dataclass(frozen=True, eq=False)
class DieView:
    """Where a die would show in a picture, and how it is seen from there."""

    centre: Array
    pixels: float  # to a cell
    angle: float  # by which it leans
    tilt: float  # degrees off vertical

    @classmethod
    def on(cls, grid: Grid, cell: tuple[float, float]) -> "DieView":
        centre, pixels = grid.above(cell, MIDDLE_HEIGHT)
        return cls(centre, pixels, lean_angle(grid.above(cell, 0)[0], centre), grid.tilt(cell))

    @classmethod
    def at(cls, grid: Grid, pixel: Array) -> "DieView":
        """Of a die that lies anywhere on the table."""
        column, row = grid.to_places(pixel)
        return replace(cls.on(grid, (row, column)), centre=pixel)

    @property
    def crops(self) -> list[Array]:
        """Each is turned until the die leans straight up, as in a close-up."""
        side = self.pixels * BOARD_VIEW
        return [
            top_view(self.centre, side, self.angle),
            top_view(self.centre, side * 0.85, self.angle, mirrored=True),
            top_view(self.centre, side * 0.78, self.angle + 0.1),
            top_view(self.centre, side * 1.05, self.angle - 0.1, mirrored=True),
        ]


def find_top(picture: Array, view: DieView) -> tuple[float, Array]:
    """The chance that a top face shows here, and its pixel, from one look. That is far quicker than reading it."""
    top = locate(picture, view.crops[:1], view.tilt)[0]
    return top.presence, top.centre


def read_die(picture: Array, view: DieView) -> Face:
    crops, tilt = view.crops, view.tilt
    tops = locate(picture, crops[: 1 if tilt < TOP_IS_LARGEST else 2], tilt)
    for network in ("die_face", "die_face_careful"):
        face = face_of(network, picture, tops)
        if face.seen(mirrored=None).confidence > BEYOND_DOUBT:
            return replace(face, tilt=tilt)
    face = face_of("die_face_careful", picture, tops + locate(picture, crops[len(tops) :], tilt), TWISTS)
    return replace(face, tilt=tilt)


@dataclass(frozen=True, eq=False)
class DiceInPicture:
    """Reads the dice of one picture. If it is shaken, a die that is not clear is read again with the smear undone."""

    picture: Array
    grid: Grid

    @cached_property
    def _shake(self) -> Shake | None:
        return find_shake(self.picture, self.grid)

    def read(self, cell: Cell) -> Face:
        view = DieView.on(self.grid, cell)
        face = read_die(self.picture, view)
        if face.seen(mirrored=None).confidence >= SURE_FACE or self._shake is None:
            return face
        steadied = self._shake.undone(self.picture, view.centre + np.array([[-1], [1]]) * STEADIED_REACH * view.pixels)
        return replace(read_die(steadied, view), is_steadied=True)
