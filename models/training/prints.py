"""Flat artwork for boards: imagined OKTO sets, and other games' grids, which teach what a cell is."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.training.textures import (
    add_clutter,
    any_colour,
    brightness,
    contrasting,
    hsv,
    ink_of,
    log_uniform,
    noise,
    surface,
    tinted,
    to_bytes,
    to_floats,
)

CELL = 64  # pixels
BLEED = 0.6  # pixels by which OpenCV fattens a smoothed shape
OKTO_KINDS = ("okto", "lookalike", "stones")
OTHER_GAMES = ("chequered", "tiled", "reversi")
RACKS = ("rack", "walled rack")
FINE = 4  # bits of sub-pixel precision in OpenCV's drawing


@dataclass(frozen=True)
class Print:
    picture: Array
    margin: tuple[int, int]  # pixels left of and above the first cell
    values: Array  # 0 where a cell has no dots
    paper: Array  # the colour of the cells that counters lie on
    hole: float = 0  # radius in cells, where the board is an upright rack whose discs sit in holes

    @property
    def to_cells(self) -> Array:
        """From the picture's pixels to (column, row), with whole numbers at the cells' centres."""
        left, top = self.margin
        return np.array([[1 / CELL, 0, -left / CELL - 0.5], [0, 1 / CELL, -top / CELL - 0.5], [0, 0, 1]])


def fill(picture: Array, points: Array, colour: list[float]) -> None:
    cv2.fillConvexPoly(picture, np.rint(points * 2**FINE).astype(np.int32), colour, cv2.LINE_AA, FINE)


def outline(picture: Array, points: Array, colour: list[float], width: int, closed: bool = True) -> None:
    cv2.polylines(picture, [np.rint(points * 2**FINE).astype(np.int32)], closed, colour, width, cv2.LINE_AA, FINE)


def polygon(corners: int, phase: float = 0) -> Array:
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False) + phase
    return np.column_stack([np.cos(angles), np.sin(angles)])


CIRCLE = polygon(28)
SQUARE = polygon(4, np.pi / 4) * 2**0.5


def _cell_shape(rng: Generator) -> Array:
    kind = rng.random()
    if kind < 0.25:
        return SQUARE
    if kind < 0.55:
        return CIRCLE
    if kind < 0.72:
        return polygon(8, np.pi / 8) / float(np.cos(np.pi / 8))
    if kind < 0.77:
        return polygon(int(rng.choice([4, 6])))
    rounding, ring = rng.uniform(0.15, 0.6), polygon(24, np.pi / 24)
    rounded: Array = ring * rounding + np.sign(ring) * (1 - rounding)
    return rounded


def _dot_layouts(rng: Generator) -> tuple[list[Array], float]:
    """Where the dots of 1 to 4 lie in a cell, and their radius."""
    kind, radius = rng.random(), rng.uniform(0.033, 0.085)
    if kind < 0.33:  # as on a die
        reach = rng.uniform(max(0.11, radius * 1.8), 0.27)
        third = [(-1, -1), (0, 0), (1, 1)] if rng.random() < 0.7 else [(-1, 0.8), (0, -1), (1, 0.8)]
        second = [(-1, -1), (1, 1)] if rng.random() < 0.75 else [(-1, 0), (1, 0)]
        layouts = [np.array(spots) * reach for spots in ([(0, 0)], second, third, SQUARE)]
    elif kind < 0.62:  # in a line, through the middle or along one side
        radius = rng.uniform(0.033, 0.066)
        step = rng.uniform(max(0.11, radius * 2.6), 0.21)
        side = 0 if rng.random() < 0.6 else rng.uniform(0.15, 0.33)
        flush = side and rng.random() < 0.4
        layouts = [
            np.column_stack([(np.arange(n) - (1.5 if flush else (n - 1) / 2)) * step, np.full(n, side)])
            for n in range(1, 5)
        ]
    elif kind < 0.9:  # in a ring, in the middle or in a corner
        reach, phase = rng.uniform(max(0.085, radius * 1.8), 0.24), rng.integers(8) * np.pi / 4
        corner = max(0.0, 0.37 - reach - radius) * (rng.random() < 0.3)
        layouts = [polygon(n, phase) * reach * (n > 1) + corner for n in range(1, 5)]
    else:  # filling the four corners of a square, one by one
        corners = SQUARE[rng.permutation(4)] * rng.uniform(max(0.08, radius * 1.4), 0.33)
        layouts = [corners[:n] for n in range(1, 5)]
    angle = rng.integers(4) * np.pi / 2 + (np.pi / 4 if 0.33 < kind < 0.4 and not side else 0)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return [layout @ turn for layout in layouts], radius


def _paper(rng: Generator) -> Array:
    kind = rng.random()
    if kind < 0.3:
        return hsv(rng.uniform(20, 60), rng.uniform(0, 0.2), rng.uniform(0.75, 1))
    if kind < 0.45:
        return hsv(rng.uniform(22, 45), rng.uniform(0.25, 0.65), rng.uniform(0.45, 0.9))
    return hsv(rng.uniform(0, 360), rng.uniform(0, 0.6), rng.uniform(0.06, 0.3)) if kind < 0.6 else any_colour(rng)


def _disc_colour(rng: Generator) -> Array:
    """A red or a yellow, from a disc's own to a paler or duller one."""
    hue = rng.uniform(-16, 18) if rng.random() < 0.4 else rng.uniform(34, 72)
    return hsv(hue, rng.uniform(0.35, 1), rng.uniform(0.5, 1))


def _rule_lines(rng: Generator, picture: Array, origin: Array, shape: tuple[int, int], ink: Array) -> None:
    rows, cols = shape
    width, wobble = int(rng.choice([1, 1, 1, 2, 2, 3, 4, 6])), 1.2 * (rng.random() < 0.1)
    inner = int(rng.random() < 0.08)  # no outer line: the frame or the paper's edge ends the grid
    lines = [[(0, r), (cols, r)] for r in range(inner, rows + 1 - inner)]
    lines += [[(c, 0), (c, rows)] for c in range(inner, cols + 1 - inner)]
    for line in lines:
        outline(picture, origin + np.array(line) * CELL + rng.normal(0, wobble, (2, 2)), ink_of(ink), width, False)


def _border(rng: Generator, picture: Array, origin: Array, shape: tuple[int, int], ground: Array) -> None:
    """Frames, coordinates and a title around the grid."""
    rows, cols = shape
    size, ink = np.array([cols, rows]) * CELL, ink_of(contrasting(rng, ground, 0.15))
    for _ in range(rng.choice([0, 0, 1, 2])):
        out = origin * rng.uniform(0.1, 1)
        outline(picture, origin + size / 2 + SQUARE * (size / 2 + out), ink, int(rng.integers(1, 7)))
    labels: list[tuple[str, float, float]] = []
    if rng.random() < 0.3:
        for side in (-0.5, 1.5):
            x, y = (origin * side + size * (side > 0)) + origin * (side < 0)
            labels += [(chr(65 + c % 26), origin[0] + (c + 0.5) * CELL, y) for c in range(cols)]
            labels += [(str(r + 1), x, origin[1] + (r + 0.5) * CELL) for r in range(rows)]
    elif rng.random() < 0.6:
        labels.append(("O K T O", origin[0] + rng.uniform(0, size[0] * 0.7), origin[1] / 2))
    font, scale = int(rng.integers(5)), min(rng.uniform(0.5, 1.3), origin.min() / 32)
    for text, x, y in labels:
        cv2.putText(picture, text, (int(x - 10 * scale), int(y + 10 * scale)), font, scale, ink, 2, cv2.LINE_AA)


def _cut_holes(rng: Generator, picture: Array, centres: Array, radius: float, plate: Array) -> None:
    behind = to_bytes(surface(rng, picture.shape[1::-1], CELL * 2))
    if rng.random() < 0.5:
        behind = cv2.addWeighted(behind, 0.25, behind, 0, rng.uniform(0, 190))
    add_clutter(rng, behind, int(rng.integers(0, 14)), CELL)
    # A room seen through the holes is greyer or darker than a disc; if it were not, the label could not be learned.
    vivid, dim = (rng.uniform(0.1, 0.5), 1.0) if rng.random() < 0.6 else (rng.uniform(0.5, 1), rng.uniform(0.2, 0.65))
    grey = cv2.cvtColor(cv2.cvtColor(behind, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    behind = cv2.addWeighted(behind, vivid * dim, grey, (1 - vivid) * dim, 0)
    through, depth = np.zeros(picture.shape[:2], np.uint8), rng.normal(0, 0.06, 2)
    mouth, wall, lip = through.copy(), ink_of(plate * rng.uniform(0.3, 0.9)), ink_of(plate * rng.uniform(0.6, 1.6))
    for centre in centres:
        fill(picture, centre + CIRCLE * CELL * (radius + 0.04), lip)
        fill(picture, centre + CIRCLE * CELL * radius, wall)
        fill(mouth, centre + CIRCLE * CELL * radius, [255])
        fill(through, centre + (CIRCLE * radius + depth) * CELL + (centres.mean(0) - centre) * 0.02, [255])
    cv2.copyTo(cv2.GaussianBlur(behind, (0, 0), rng.uniform(0.5, 3)), cv2.min(through, mouth), picture)


def _cut_holes_before_a_wall(rng: Generator, picture: Array, centres: Array, radius: float, plate: Array) -> None:
    """The wall shows through each hole, partly in the rack's own shadow. That crescent tells a hole from a disc."""
    wall = plate * rng.uniform(0.5, 1) if rng.random() < 0.5 else any_colour(rng)
    behind = np.full_like(picture, ink_of(wall * rng.uniform(0.25, 0.75)))
    mouths, sun = np.zeros(picture.shape[:2], np.uint8), polygon(1, rng.uniform(0, 7)) * rng.uniform(0.1, 0.3)
    for centre in centres:
        fill(picture, centre + CIRCLE * CELL * (radius + 0.02), ink_of(plate * rng.uniform(0.7, 1.3)))
        fill(mouths, centre + CIRCLE * CELL * radius, [255])
        fill(behind, centre + (CIRCLE * radius + sun) * CELL, ink_of(wall))
    cv2.copyTo(cv2.GaussianBlur(behind, (0, 0), rng.uniform(0.8, 5)), mouths, picture)


def _ornament(rng: Generator, picture: Array) -> None:
    """A carved or patterned frame, some of the time."""
    if rng.random() < 0.35:
        motif = noise(rng, (int(rng.integers(16, CELL)),) * 2, rng.uniform(0.3, 1.5), 0.8) > rng.uniform(0, 1)
        repeats = np.array(picture.shape[:2]) // len(motif) + 1
        picture[np.tile(motif, repeats)[: picture.shape[0], : picture.shape[1]]] = ink_of(any_colour(rng))


def _draw_chequers(rng: Generator, picture: Array, origin: Array, shape: tuple[int, int], dark: Array) -> None:
    """Printed or inlaid squares. Cells whose row and column add up to an odd number are the dark ones."""
    light = hsv(rng.uniform(20, 55), rng.uniform(0, 0.6), rng.uniform(0.65, 1))
    if rng.random() < 0.25:
        light = contrasting(rng, dark, 0.1)
    uneven, grain = rng.uniform(0, 0.07), log_uniform(rng, 0.01, 0.14)
    wood = noise(rng, (CELL * 3, CELL * 3), rng.uniform(0.6, 3), rng.uniform(0.2, 0.8), rng.choice([1, 8, 20]))
    for row, column in np.ndindex(shape):
        (x, y), (left, top) = origin + np.array([column, row]) * CELL, rng.integers(CELL * 2, size=2)
        gain = 1 + rng.normal(0, uneven) + grain * wood[top : top + CELL, left : left + CELL, None]
        picture[y : y + CELL, x : x + CELL] = to_bytes((dark if (row + column) % 2 else light) * gain)
    if rng.random() < 0.3:
        _rule_lines(rng, picture, origin, shape, any_colour(rng))


def _draw_chequered_tiles(rng: Generator, picture: Array, centres: Array, shape: tuple[int, int], dark: Array) -> None:
    """Round or many-sided tiles of two colours, which may well be a counter's, with another colour between them."""
    light = _disc_colour(rng) if rng.random() < 0.4 else contrasting(rng, dark, 0.1)
    between = dark * rng.uniform(0.2, 0.9) if rng.random() < 0.5 else any_colour(rng)
    tile, size = _cell_shape(rng) * rng.uniform(0.4, 0.5) * CELL, np.array(shape[::-1]) * CELL
    fill(picture, centres.mean(0) + SQUARE * size / 2, ink_of(between))
    for centre, (row, column) in zip(centres, np.ndindex(shape), strict=True):
        fill(picture, centre + tile, ink_of(dark if (row + column) % 2 else light))


def _draw_reversi(rng: Generator, picture: Array, origin: Array, shape: tuple[int, int], felt: Array) -> None:
    """Ruled felt, or a moulded tray with ribs or wells."""
    size = np.array(shape[::-1]) * CELL
    fill(picture, origin + size / 2 + SQUARE * size / 2, ink_of(felt))
    line = felt * rng.uniform(0, 0.6) if rng.random() < 0.8 else contrasting(rng, felt, 0.15)
    if rng.random() < 0.55:
        _rule_lines(rng, picture, origin, shape, line)
    else:
        well, lean = _cell_shape(rng) * rng.uniform(0.4, 0.49) * CELL, rng.normal(0, 1.8, 2)
        lit, floor = felt + (1 - felt) * rng.uniform(0.03, 0.4), felt * rng.uniform(0.8, 1.1)
        for centre in origin + (np.indices(shape)[::-1].reshape(2, -1).T + 0.5) * CELL:
            for offset, colour in ((lean, lit), (-lean, felt * 0.3 + line * 0.7), (0, floor)):
                fill(picture, centre + offset + well * (0.94 if colour is floor else 1), ink_of(colour))
    for crossing in rng.integers(1, shape[::-1], (rng.choice([0, 4]), 2)):
        fill(picture, origin + (crossing + CIRCLE * 0.07) * CELL, ink_of(line))


def _wear(rng: Generator, picture: Array) -> None:
    """Scratches and strips of tape, none of which is a thing on a cell."""
    worn = picture.copy()
    for _ in range(rng.integers(2, 12)):
        ends = rng.uniform(0, picture.shape[1::-1]) + rng.normal(0, CELL * log_uniform(rng, 0.1, 3), (2, 2))
        outline(worn, ends, [float(rng.choice([40, 255, 255]))] * 3, int(log_uniform(rng, 1, 26)), False)
    strength = rng.uniform(0.04, 0.3)
    cv2.addWeighted(picture, 1 - strength, cv2.blur(worn, (3, 3)), strength, 0, picture)


def _streaks(rng: Generator, picture: Array) -> Array:
    """With strip lights and windows mirrored in a glossy board."""
    light = np.zeros((picture.shape[0] // 4, picture.shape[1] // 4, 3), np.uint8)
    for _ in range(rng.integers(1, 7)):
        ends = rng.uniform(0, light.shape[1::-1]) + rng.normal(0, CELL / 4 * log_uniform(rng, 0.2, 1.5), (2, 2))
        outline(light, ends, [rng.uniform(110, 255)] * 3, int(log_uniform(rng, 1, 9)), False)
    veil = cv2.resize(cv2.GaussianBlur(light, (0, 0), rng.uniform(0.5, 2.5)), picture.shape[1::-1])
    return cv2.add(picture, cv2.multiply(255 - picture, veil, scale=1 / 255))


def draw_print(rng: Generator, shape: tuple[int, int], kind: str = "okto", values: Array | None = None) -> Print:
    """`kind` is okto, lines, chequered, tiled, reversi, letters, rack or walled rack.

    Or it is lookalike or stones: OKTO, with cells that resemble red and yellow discs, or round grey counters.
    A rack is mostly blue. A walled one is of any colour, and stands close before a plain wall.
    """
    rows, cols = shape
    border = log_uniform(rng, 0.08, 1.5)
    origin = (np.array([border, border * rng.uniform(0.8, 1.5)]) * CELL).astype(int)
    paper = _paper(rng)
    if kind == "lookalike" and rng.random() < 0.6:
        paper = _disc_colour(rng)
    if kind == "stones":
        paper = hsv(rng.uniform(0, 360), rng.uniform(0, 0.15), rng.uniform(0.1, 1))
    if kind == "rack" and rng.random() < 0.7:
        paper = hsv(rng.uniform(205, 250), rng.uniform(0.6, 1), rng.uniform(0.25, 0.9))
    if kind == "reversi" and rng.random() < 0.8:
        paper = hsv(rng.uniform(100, 175), rng.uniform(0.5, 1), rng.uniform(0.2, 0.75))
    if kind == "chequered" and rng.random() < 0.8:
        paper = hsv(
            rng.choice([rng.uniform(10, 35), rng.uniform(0, 360)]), rng.uniform(0, 0.85), rng.uniform(0.07, 0.5)
        )
    frame = paper if rng.random() < (0.25 if kind in OTHER_GAMES else 0.6) or kind in RACKS else any_colour(rng)
    picture = np.full((rows * CELL + 2 * origin[1], cols * CELL + 2 * origin[0], 3), ink_of(frame), np.uint8)
    centres = origin + (np.indices(shape)[::-1].reshape(2, -1).T + 0.5) * CELL
    if values is None:
        values = rng.integers(1, 5, shape if rng.random() < 0.6 else (rows, 1)) * np.ones(shape, int)
    hole = 0.0
    if kind in RACKS:
        hole = rng.uniform(0.29, 0.44)
        (_cut_holes if kind == "rack" else _cut_holes_before_a_wall)(rng, picture, centres, hole, paper)
    elif kind == "tiled":
        _border(rng, picture, origin, shape, frame)
        _draw_chequered_tiles(rng, picture, centres, shape, paper)
    elif kind in OTHER_GAMES:
        _ornament(rng, picture)
        _border(rng, picture, origin, shape, frame)
        (_draw_chequers if kind == "chequered" else _draw_reversi)(rng, picture, origin, shape, paper)
    else:
        _border(rng, picture, origin, shape, frame)
        _draw_cells(rng, picture, origin, centres, values, kind, paper, frame)
    if rng.random() < 0.25:
        _wear(rng, picture)
    if rng.random() < (0.5 if kind in OTHER_GAMES else 0.08):
        picture = _streaks(rng, picture)
    if rng.random() < 0.25:  # the fold
        y = picture.shape[0] / 2
        outline(picture, np.array([[0, y], [picture.shape[1], y]]), ink_of(paper * 0.6 + rng.uniform(0, 0.4)), 1)
    grain = noise(rng, picture.shape[1::-1], rng.uniform(1, 5), rng.uniform(0, 0.9), rng.choice([1, 1, 12]))
    picture = to_bytes(tinted(to_floats(picture), 1 + log_uniform(rng, 0.004, 0.1) * grain))
    return Print(picture, (int(origin[0]), int(origin[1])), values * (kind in OKTO_KINDS), paper, hole)


def _draw_cells(
    rng: Generator, picture: Array, origin: Array, centres: Array, values: Array, kind: str, paper: Array, frame: Array
) -> None:
    rows, cols = values.shape
    tiled = rng.random() < {"lines": 0.2, "lookalike": 0.85, "stones": 1}.get(kind, 0.55)
    hollow = tiled and rng.random() < 0.25
    tile = _cell_shape(rng) * rng.uniform(0.4, 0.485) * CELL if tiled else SQUARE * CELL / 2
    if kind == "stones":
        tile = CIRCLE * rng.uniform(0.38, 0.485) * CELL
    ink, faint = contrasting(rng, paper, 0.27), rng.uniform(0.3, 1)
    if rng.random() < 0.6:
        ink = np.full(3, rng.uniform(0, 0.25) if paper.mean() > 0.45 else rng.uniform(0.75, 1), np.float32)
    ground = paper if hollow or not tiled else contrasting(rng, paper, 0.07)
    if tiled and not hollow and np.abs(frame - paper).max() > 0.2 and rng.random() < 0.7:
        ground = frame
    size = np.array([cols, rows]) * CELL
    fill(picture, origin + size / 2 + SQUARE * size / 2, ink_of(ground))
    other, by_value = any_colour(rng), rng.uniform(0.03, 0.14) * (rng.random() < 0.35)
    colours = [paper + (other - paper) * by_value * n for n in range(4)]
    if rng.random() < 0.1:
        colours = [paper * 0.55 + any_colour(rng) * 0.45 for _ in range(4)]
    dark = paper * 0.85 + ink * 0.15
    checked = rng.random() < 0.07
    layouts, radius = _dot_layouts(rng)
    dot = (CIRCLE[::2] if rng.random() < 0.85 else polygon(4, rng.integers(2) * np.pi / 4) * 1.2) * (
        radius * CELL - BLEED
    )
    inks = [ink] * 4 if rng.random() < 0.9 else [contrasting(rng, colour, 0.27) for colour in colours]
    if kind == "lookalike" and rng.random() < 0.65:  # a colour for each value
        colours = [_disc_colour(rng) if rng.random() < 0.5 else any_colour(rng) for _ in range(4)]
        inks = [
            ink if abs(brightness(ink) - brightness(colour)) > 0.15 else contrasting(rng, colour, 0.2)
            for colour in colours
        ]
    ring, crowd, letter_tile = int(rng.integers(1, 4)), rng.uniform(0, 0.7), any_colour(rng)
    for index, (centre, value) in enumerate(zip(centres, values.ravel(), strict=True)):
        colour = colours[value - 1] if kind in OKTO_KINDS else paper
        if checked and sum(divmod(index, cols)) % 2:
            colour = dark
        lettered = kind == "letters" and rng.random() < crowd
        if lettered or (kind == "letters" and rng.random() < 0.2):
            colour = letter_tile if lettered else any_colour(rng)
        fill(picture, centre + tile, ink_of(colour))
        if hollow:
            outline(picture, centre + tile, ink_of(paper + (ink - paper) * faint), ring)
        if lettered:
            at, letter = (int(centre[0] - 15), int(centre[1] + 12)), chr(65 + rng.integers(26))
            cv2.putText(picture, letter, at, 2, 1.15, ink_of((colour.mean() < 0.6) * np.ones(3)), 2, cv2.LINE_AA)
        for spot in layouts[value - 1] if kind in OKTO_KINDS else []:
            fill(picture, centre + spot * CELL + dot, ink_of(inks[value - 1]))
    if not tiled and (not checked or rng.random() < 0.3):
        line = ink if rng.random() < 0.75 else contrasting(rng, paper, 0.15)
        _rule_lines(rng, picture, origin, (rows, cols), paper + (line - paper) * faint)
