"""What lies on a board and is no piece at rest on a cell: discs astray or in hand, dots, mugs, captions.

Each accident paints itself on a finished table, and corrects the labels of the cells that it touches.
"""

from string import ascii_letters, digits

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.formats import Content, rotation
from models.training.prints import CIRCLE, RACKS, SQUARE, fill, outline, polygon
from models.training.scene import DieSource, Scene, draw_scene, label_cover
from models.training.stage import DiscStyle, Stage
from models.training.textures import any_colour, hsv, ink_of

# How far a disc's centre is from a cell's, along the axis on which it is farther. Between two of these limits,
# either answer is right.
ON_CELL, OFF_CELL, BETWEEN_CELLS, CLEAR_OF_CELL = 0.34, 0.42, 0.57, 0.67
UNKNOWN_THING = [Content.STRAY, Content.OTHER_COUNTER]
PRINTS = {"okto": 0.58, "lookalike": 0.1, "stones": 0.14, "chequered": 0.08, "reversi": 0.04, "lines": 0.06}
DISTRACTING_PRINTS = {
    "okto": 0.26, "lookalike": 0.1, "stones": 0.06, "chequered": 0.15, "tiled": 0.18, "reversi": 0.07, "rack": 0.06,
    "walled rack": 0.12,
}  # fmt: skip


def _places(scene: Scene) -> Array:
    return np.asarray(np.indices(scene.content.shape)[::-1].transpose(1, 2, 0))


def _free_cells(rng: Generator, scene: Scene, most: int) -> list[tuple[int, int]]:
    """Some that are in plain sight, with no die beside them."""
    beside_die = cv2.dilate((scene.content == Content.DIE).astype(np.uint8), np.ones((3, 3))) > 0
    free = np.argwhere((scene.content == Content.FREE) & (scene.behind == 0) & ~beside_die)
    return [(row, column) for row, column in rng.permutation(free)[: rng.integers(1, most + 1)].tolist()]


def _label(scene: Scene, cell: tuple[int, int], answers: list[Content]) -> None:
    scene.content[cell], scene.answers[cell] = Content.STRAY, answers


def _prism(stage: Stage, footprint: Array, height: float, colour: Array, mask: Array | None = None) -> None:
    foot, top = stage.camera.see(footprint), stage.camera.see(footprint, height)
    shadow = stage.camera.see(footprint + stage.sun * height * 0.5)
    shaded = stage.picture.copy()
    fill(shaded, cv2.convexHull(np.concatenate([foot, shadow]).astype(np.float32))[:, 0], [0, 0, 0])
    cv2.addWeighted(stage.picture, 0.7, shaded, 0.3, 0, stage.picture)
    body = cv2.convexHull(np.concatenate([foot, top]).astype(np.float32))[:, 0]
    fill(stage.picture, body, ink_of(colour * stage.rng.uniform(0.5, 0.9)))
    fill(stage.picture, top, ink_of(colour))
    if mask is not None:
        fill(mask, body, [255])


def discs_astray(stage: Stage, scene: Scene, style: DiscStyle) -> None:
    """Far off centre, on a line or on a crossing."""
    rng, places = stage.rng, _places(scene)
    taken = list(places[scene.content != Content.FREE].astype(float))
    for cell in _free_cells(rng, scene, 14):
        offset = rng.permutation([rng.uniform(0.2, 0.5) if rng.random() < 0.5 else 0.5, rng.uniform(0, 0.65)])
        centre = places[cell] + offset.clip(max=0.5) * rng.choice([-1, 1], 2) + rng.normal(0, 0.02, 2)
        distances = np.abs(places - centre).max(-1)
        touched = [(row, column) for row, column in np.argwhere(distances < CLEAR_OF_CELL).tolist()]
        is_crowded = any(np.linalg.norm(centre - other) < 2 * style.radius for other in taken)
        if is_crowded or any(scene.content[each] != Content.FREE or scene.behind[each] for each in touched):
            continue
        kind = int(rng.integers(2))
        taken.append(centre)
        stage.cast_shadows([(centre, style.radius * 0.95, style.thickness)])
        stage.disc(centre, 0, style, style.colours[kind])
        for each in touched:
            answers = scene.names[kind] * bool(distances[each] < OFF_CELL)
            answers += [Content.STRAY] * bool(distances[each] > ON_CELL)
            _label(scene, each, answers + [Content.FREE] * bool(distances[each] > BETWEEN_CELLS))
            if distances[each] < OFF_CELL:
                scene.content[each], scene.tops[each] = kind + 1, stage.camera.see(centre, style.thickness)


def small_dots(stage: Stage, scene: Scene, style: DiscStyle) -> None:
    """Stickers, sweets and drops in the discs' own colours, up to a little over half their width."""
    rng = stage.rng
    for cell in _free_cells(rng, scene, 5):
        footprint = cell[::-1] + rng.normal(0, 0.1, 2) + CIRCLE * min(0.23, style.radius * rng.uniform(0.38, 0.6))
        colour = DiscStyle.random(rng).colours[int(rng.random() < 0.4)]
        _prism(stage, footprint, rng.uniform(0, 0.1) * (rng.random() < 0.5), colour)
        _label(scene, cell, [Content.STRAY])


def _angular_shape(rng: Generator) -> Array:
    if rng.random() < 0.75:
        return np.asarray(SQUARE * (1, rng.uniform(0.7, 1)) * rng.uniform(0.22, 0.4))
    return polygon(int(rng.choice([3, 5, 6]))) * rng.uniform(0.3, 0.46)


def unknown_things(stage: Stage, scene: Scene, _: DiscStyle) -> None:
    rng = stage.rng
    for cell in _free_cells(rng, scene, 5):
        footprint = cell[::-1] + rng.normal(0, 0.08, 2) + _angular_shape(rng) @ rotation(rng.uniform(0, 7))
        _prism(stage, footprint, rng.uniform(0, 0.4) * (rng.random() < 0.5), any_colour(rng))
        _label(scene, cell, UNKNOWN_THING)


def angular_counters(stage: Stage, scene: Scene, style: DiscStyle) -> None:
    """Scraps of paper or small blocks, as a set's two kinds."""
    rng, shape = stage.rng, _angular_shape(stage.rng)
    height, twist = rng.uniform(0.1, 0.4) * (rng.random() < 0.3), rng.choice([0.05, 0.2, 1])
    cells = _free_cells(rng, scene, int(scene.content.size * 0.7))
    for cell in sorted(cells, key=lambda cell: -np.linalg.norm(cell[::-1] - stage.camera.eye[:2])):
        kind, centre = int(rng.integers(2)), cell[::-1] + rng.normal(0, 0.05, 2)
        footprint = (shape + rng.normal(0, 0.015, shape.shape)) @ rotation(rng.normal(0, twist))
        _prism(stage, centre + footprint, height, style.colours[kind] * rng.uniform(0.94, 1.04))
        scene.content[cell], scene.tops[cell] = kind + 1, stage.camera.see(centre, height)
        scene.answers[cell] = [Content.OTHER_COUNTER, *scene.names[kind]]


def large_thing(stage: Stage, scene: Scene, _: DiscStyle) -> None:
    """A mug, a phone or a card."""
    rng, mask = stage.rng, np.zeros(stage.picture.shape[:2], np.uint8)
    centre = rng.uniform(0, scene.content.shape[::-1])
    colour = DiscStyle.random(rng).colours[rng.integers(2)] if rng.random() < 0.4 else any_colour(rng)
    if rng.random() < 0.55:
        radius, height = rng.uniform(0.9, 1.9), rng.uniform(1, 3)
        handle = (SQUARE * (0.45, 0.15) + (radius + 0.2, 0)) @ rotation(rng.uniform(0, 7))
        _prism(stage, centre + handle, height * 0.8, colour, mask)
        _prism(stage, centre + CIRCLE * radius, height, colour, mask)
        drink = hsv(25, rng.uniform(0.2, 0.8), rng.uniform(0.1, 0.8))
        fill(stage.picture, stage.camera.see(centre + CIRCLE * radius * 0.86, height), ink_of(drink))
    else:
        footprint = (SQUARE * rng.uniform(0.7, (1.5, 3))) @ rotation(rng.uniform(0, 7))
        _prism(stage, centre + footprint, rng.uniform(0, 0.4), colour, mask)
    label_cover(scene, mask)


def caption(stage: Stage, scene: Scene, _: DiscStyle) -> None:
    """A camera app's name or clock. What lies under it still shows."""
    rng = stage.rng
    text = "".join(rng.choice(list(ascii_letters + digits * 3 + "  :-"), rng.integers(5, 18)))
    start = stage.camera.see(rng.uniform(0, scene.content.shape[::-1])) - (len(text) * stage.unit / 5, 0)
    colour = DiscStyle.random(rng).colours[rng.integers(2)] if rng.random() < 0.5 else np.ones(3)
    scale = stage.unit / 40 * rng.uniform(0.5, 1.2)
    cv2.putText(stage.picture, text, start.astype(int).tolist(), 0, scale, ink_of(colour), int(scale * 2) + 1, 16)


def stains(stage: Stage, scene: Scene, _: DiscStyle) -> None:
    """Rings and blots, through which the print still shows."""
    rng, stained = stage.rng, stage.picture.copy()
    free = cv2.warpPerspective(
        np.uint8(255) * (scene.content == Content.FREE) * (scene.behind == 0), scene.camera.ground, scene.camera.size
    )
    colour = hsv(rng.uniform(-15, 50), rng.uniform(0.3, 0.9), rng.uniform(0.3, 0.9))
    for centre in rng.uniform(0, scene.content.shape[::-1], (rng.integers(1, 7), 2)):
        lumps = 1 + cv2.resize(rng.normal(0, 0.2, (6, 1)), (1, len(CIRCLE)))
        blot = stage.camera.see(centre + CIRCLE * lumps * rng.uniform(0.2, 0.7))
        cv2.fillPoly(stained, [blot.astype(np.int32)], ink_of(colour), cv2.LINE_AA)
    ring = stage.camera.see(rng.uniform(0, scene.content.shape[::-1]) + CIRCLE * rng.uniform(0.9, 1.8))
    outline(stained, ring, ink_of(colour), int(stage.unit * rng.uniform(0.05, 0.2)))
    strength = rng.uniform(0.12, 0.4)
    soft = cv2.addWeighted(stage.picture, 1 - strength, stained, strength, 0)
    cv2.copyTo(soft, (free > 215).astype(np.uint8), stage.picture)


def spare_rows(stage: Stage, scene: Scene, style: DiscStyle) -> None:
    """Counters lined up along the board's edges, often in step with its cells. They are no part of it."""
    rng, sides = stage.rng, scene.content.shape[::-1]
    for axis, end in rng.permutation(list(np.ndindex(2, 2)))[: rng.integers(1, 4)]:
        step = 1 if rng.random() < 0.6 else rng.uniform(2 * style.radius, 1.2)
        gap, start = 0.5 + style.radius + rng.uniform(0.02, 0.35), rng.choice([0, 0, rng.uniform(0, 2)])
        along = np.arange(start, sides[1 - axis] - rng.choice([0.5, 0.5, 2]), step)
        row = np.insert(along[:, None], axis, sides[axis] - 1 + gap if end else -gap, axis=1)
        row += rng.normal(0, rng.uniform(0.01, 0.06), row.shape)
        stage.cast_shadows([(centre, style.radius * 0.95, style.thickness) for centre in row])
        second_kind = rng.choice([0, 0.5, 1])
        for centre in sorted(row, key=lambda centre: -np.linalg.norm(centre - stage.camera.eye[:2])):
            stage.disc(centre, 0, style, style.colours[int(rng.random() < second_kind)])


def disc_in_hand(stage: Stage, scene: Scene, style: DiscStyle) -> None:
    """A fingertip, and sometimes a thumb, holds a disc on a cell or above one."""
    rng, unit = stage.rng, stage.unit * stage.rng.uniform(0.8, 1.25)
    for cell in _free_cells(rng, scene, 1):
        centre = cell[::-1] + rng.normal(0, 0.15, 2)
        stage.cast_shadows([(centre, style.radius, rng.uniform(0.1, 0.6))])
        stage.disc(centre, 0, style, style.colours[rng.integers(2)])
        mask, turn = np.zeros(stage.picture.shape[:2], np.uint8), rotation(rng.uniform(0, 7))
        width, length, side = rng.uniform(0.42, 0.75), rng.uniform(1.6, 3.2), rng.choice([-1, 1])
        tip = np.array([rng.uniform(0.1, style.radius + width * 0.3), rng.normal(0, 0.06)])
        palm = tip + (length + 1, side * rng.uniform(0.3, 1))
        thumb = (0, side * (style.radius + 0.1)) if rng.random() < 0.3 else palm + (-1.2, -side * rng.uniform(1.6, 2.4))
        limbs = [(tip, tip + (length + 1, 0), width), (thumb, palm + (0.8, 0), width * 1.1)]
        limbs += [(palm, palm + (1.2, 0), rng.uniform(2, 3)), (palm + (1, 0), palm + (30, rng.normal(0, 6)), 1.9)]
        for *ends, thickness in limbs:
            start, end = (stage.camera.see(centre, style.thickness) + np.array(ends) @ turn * unit).astype(int).tolist()
            cv2.line(mask, start, end, (255,), int(thickness * unit), cv2.LINE_AA)
        stage.paint_hand(mask, np.zeros_like(mask), unit)
        label_cover(scene, mask)
        distances = np.abs(_places(scene) - centre).max(-1)
        for row, column in np.argwhere((distances < CLEAR_OF_CELL) & (scene.content != Content.COVERED)).tolist():
            scene.answers[row, column] = list(Content)
        scene.content[distances < 0.5] = Content.COVERED


# In the order in which they are painted, with the share of tables on which each happens.
ACCIDENTS = {discs_astray: 0.8, small_dots: 0.35, unknown_things: 0.3, caption: 0.1, large_thing: 0.14}
DISTRACTIONS = {stains: 0.35, spare_rows: 0.7, caption: 0.35}


def some_accidents(stage: Stage, scene: Scene, style: DiscStyle) -> None:
    for accident, share in ACCIDENTS.items():
        if stage.rng.random() < share:
            accident(stage, scene, style)
    if stage.rng.random() < 0.45:
        disc_in_hand(stage, scene, style)


def some_distractions(stage: Stage, scene: Scene, style: DiscStyle) -> None:
    for distraction, share in DISTRACTIONS.items():
        if stage.rng.random() < share:
            distraction(stage, scene, style)


def draw_accidents(rng: Generator, dice: DieSource) -> Scene:
    """A thinly filled table with several accidents, or with counters of an unusual sort."""
    kind, sort = str(rng.choice(list(PRINTS), p=list(PRINTS.values()))), rng.random()
    if sort < 0.06:
        return draw_scene(rng, dice, kind="rack", margin=1.3, own_pieces=True)
    if sort < 0.2:
        return draw_scene(rng, dice, kind=kind, margin=1.3, own_pieces=True, fullest=0, accident=angular_counters)
    own_pieces = rng.random() < 0.3
    return draw_scene(rng, dice, kind=kind, margin=1.3, own_pieces=own_pieces, fullest=0.5, accident=some_accidents)


def draw_distractions(rng: Generator, dice: DieSource) -> Scene:
    """An orderly table, with much that could pass for a counter: tiles, holes, stains, captions or spares."""
    kind = str(rng.choice(list(DISTRACTING_PRINTS), p=list(DISTRACTING_PRINTS.values())))
    if kind in RACKS:
        return draw_scene(rng, dice, kind=kind, margin=1.3, own_pieces=rng.random() < 0.8)
    return draw_scene(rng, dice, kind=kind, margin=2, accident=some_distractions)
