"""Whole tables with their true labels: a board in play, or discs spread out to be counted."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.formats import Content
from models.training.die import DieSprite, draw_die
from models.training.loose_discs import lay_loose, loose_discs, packed, scattered
from models.training.prints import Print, draw_print, fill
from models.training.stage import Camera, DiscStyle, Stage
from models.training.textures import add_clutter, any_colour, busy_surface, ink_of, to_bytes

UNLABELLED = -1
DieSource = Callable[[Generator, float], DieSprite]
KINDS = {"okto": 0.68, "rack": 0.14, "lines": 0.08, "checker": 0.05, "letters": 0.05}


@dataclass
class Scene:
    picture: Array
    camera: Camera
    unit: float  # pixels to a cell, about
    tilt: float
    content: Array  # a `Content` for each cell, or UNLABELLED
    values: Array  # 0 where there are no dots to see
    stacked: Array
    pedestal: Array  # 0 none, 1 red up, 2 yellow up
    faces: Array  # 0 where there is no die
    loose: Array  # (x, y, colour, lies on or under another) for each disc beside the board
    thickness: float = 0  # of one disc on the board; 0 in a rack
    disc_pixels: float = 0  # the diameter of a loose disc, about; 0 beside a board


def draw_spread(
    rng: Generator,
    count: int,
    heaped: bool = False,
    unit: float = 36,
    staging: type[Stage] = Stage,
    glare: float = 0,
    busy: bool = False,
) -> Scene:
    """Up to `count` discs on a bare table, all in view. `glare` is how far a mirrored lamp whitens them."""
    side, tilt = int(count**0.5 * rng.uniform(1.15, 1.9)) + 4, rng.uniform(0, 38)
    stage, style = staging(rng, Camera.framing(rng, (side, side), unit, tilt, 1), unit), DiscStyle.random(rng)
    if busy:
        stage.picture = to_bytes(busy_surface(rng, stage.camera.size, unit))
    middle = np.full(2, (side - 1) / 2)
    groups = [(middle, part, side / 2 - 1) for part in (count // 2, count - count // 2) if part]
    placing = packed if rng.random() < 0.3 else scattered
    discs = loose_discs(rng, groups, style, heaped, lambda at: bool(np.abs(at - middle).max() < side / 2), placing)
    if glare and discs:
        stage.shine(discs[rng.integers(len(discs))][0], rng.uniform(1.5, 5), glare * rng.uniform(0, 0.7), glare)
    stage.cast_shadows([(at, style.radius, level + style.thickness) for at, _, level, _ in discs])
    loose, none = lay_loose(stage, discs, style), np.zeros((0, 0), int)
    stage.develop()
    return Scene(
        stage.picture,
        stage.camera,
        unit,
        tilt,
        none,
        none,
        none,
        none,
        none,
        loose,
        disc_pixels=2 * style.radius * unit,
    )


def lay_print(stage: Stage, artwork: Print) -> Array:
    """Put the board down, and return its outline in cells."""
    height, width = artwork.picture.shape[:2]
    edge = cv2.perspectiveTransform(np.array([[(0.0, 0), (width, 0), (width, height), (0, height)]]), artwork.to_cells)
    if stage.rng.random() < 0.3:  # a tray, a mat or a sheet under it
        mat = edge[0] + np.sign(edge[0] - edge[0].mean(0)) * stage.rng.uniform(0.1, 2, 2)
        fill(stage.picture, stage.camera.see(mat), ink_of(any_colour(stage.rng)))
    fill(stage.picture, stage.camera.see(edge[0] + stage.sun * 0.06), ink_of(any_colour(stage.rng) * 0.25))
    soft = cv2.GaussianBlur(artwork.picture, (0, 0), max(0.3, 22 / stage.unit - 0.1))
    placing = stage.camera.ground @ artwork.to_cells
    cv2.warpPerspective(soft, placing, stage.camera.size, stage.picture, borderMode=cv2.BORDER_TRANSPARENT)
    return np.asarray(edge[0])


def _random_content(rng: Generator, shape: tuple[int, int], with_dice: bool) -> Array:
    full = 0 if rng.random() < 0.12 else rng.uniform(0.03, 1)
    red = rng.uniform(0.3, 0.7) if rng.random() < 0.8 else rng.choice([0.0, 1.0])
    content = np.where(rng.random(shape) < full, np.where(rng.random(shape) < red, Content.RED, Content.YELLOW), 0)
    return np.where(rng.random(shape) < with_dice * rng.uniform(0.02, 0.13), Content.DIE, content)


def draw_scene(
    rng: Generator,
    dice: DieSource = draw_die,
    *,
    values: Array | None = None,
    content: Array | None = None,
    unit: float | None = None,
    tilt: float | None = None,
    kind: str | None = None,
    stacks: Array | None = None,
    margin: float | None = None,
    staging: type[Stage] = Stage,
) -> Scene:
    """A random table. With `values`, `content` and `stacks`, it shows just that OKTO position, and no hand."""
    staged = values is not None
    kind = "okto" if staged else kind or str(rng.choice(list(KINDS), p=list(KINDS.values())))
    shape = (int(rng.integers(5, 15 if kind in ("okto", "letters") else 10)), int(rng.integers(5, 10)))
    shape = shape if values is None else (values.shape[0], values.shape[1])
    unit, tilt = unit or rng.uniform(36, 60), rng.uniform(0, 44) if tilt is None else tilt
    stage = staging(rng, Camera.framing(rng, shape, unit, tilt, margin or rng.uniform(1.3, 3)), unit)
    add_clutter(rng, stage.picture, int(rng.choice([0, 0, 4, 15, 40])), unit)
    artwork, style = draw_print(rng, shape, kind, values), DiscStyle.random(rng)
    edge = lay_print(stage, artwork)
    if rng.random() < 0.45:
        on_discs = rng.uniform(0.1, 0.35 if artwork.hole else 0.8)
        stage.shine(rng.uniform(0, shape[::-1]), rng.uniform(1.2, 4), on_discs * rng.uniform(0.2, 0.9), on_discs)
    if content is None:
        content = _random_content(rng, shape, kind == "okto" and rng.random() < 0.8)
        content *= kind in ("okto", "rack") or rng.random() < 0.6
    stacked, pedestal, faces = np.zeros((3, *shape), int)
    scene = Scene(
        stage.picture, stage.camera, unit, tilt, content.copy(), artwork.values, stacked, pedestal, faces, np.zeros(0)
    )
    scene.stacked[:] = rng.random(shape) < (not staged and not artwork.hole and rng.random() < 0.6) * 0.25
    if stacks is not None:
        scene.stacked[:] = stacks

    low, high = edge.min(0) - style.radius, edge.max(0) + style.radius
    sides = [np.where(np.eye(2)[rng.integers(2)], (low - 1, high + 1)[end], rng.uniform(low, high)) for end in (0, 1)]
    groups = [(side, int(rng.integers(1, 30)), rng.uniform(1.5, 4)) for side in sides if rng.random() < 0.75]
    loose = loose_discs(rng, groups, style, rng.random() < 0.15, lambda at: bool(((at < low) | (at > high)).any()))
    _stand_pieces(stage, scene, artwork, style, dice, kind, [(at, style.radius, style.thickness) for at, *_ in loose])
    scene.loose = lay_loose(stage, loose, style)
    stage.develop()
    if not staged and rng.random() < 0.2:
        _cover(stage, scene)
    scene.picture, scene.values = stage.picture, scene.values * (scene.content == Content.FREE)
    return scene


def _stand_pieces(
    stage: Stage,
    scene: Scene,
    artwork: Print,
    style: DiscStyle,
    dice: DieSource,
    kind: str,
    shadows: list[tuple[Array, float, float]],
) -> None:
    rng = stage.rng
    foreign = kind not in ("okto", "rack") and rng.random() < 0.7  # black and white counters
    colours = (np.full(3, 0.13), np.full(3, 0.92)) if foreign else style.colours
    if artwork.hole:
        style = replace(style, radius=artwork.hole * rng.uniform(0.88, 1), thickness=0.01, rim=rng.uniform(0.5, 1))
    scene.thickness = 0 if artwork.hole else style.thickness
    careless = 0.01 if artwork.hole else rng.uniform(0.02, 0.11)
    pedestal, die_radius = int(rng.choice([0, 0, 1, 2, 2, 2, 3])), rng.uniform(0.44, 0.7)
    pedestal -= pedestal * style.thickness > 0.58
    sliding = rng.uniform(0.01, 0.06)
    cells = np.argwhere(scene.content > 0)
    centres = cells[:, ::-1] + np.clip(rng.normal(0, careless, cells.shape), -0.24, 0.24)
    for (row, col), centre in zip(cells, centres, strict=True):
        is_die = scene.content[row, col] == Content.DIE
        height = pedestal * style.thickness + die_radius if is_die else style.thickness * (1 + scene.stacked[row, col])
        shadows += [] if artwork.hole else [(centre, style.radius, height)]
    stage.cast_shadows(shadows)
    order = np.argsort(-np.linalg.norm(centres - stage.camera.eye[:2], axis=1))
    for index in sorted(order, key=lambda i: scene.content[tuple(cells[i])] == Content.DIE):
        cell, centre = tuple(cells[index]), centres[index]
        if scene.content[cell] != Content.DIE:
            colour = colours[scene.content[cell] - 1]
            stage.disc(centre, 0, style, colour)
            if scene.stacked[cell]:
                stage.upper_disc(centre + rng.normal(0, sliding, 2), centre, style, colour)
            scene.content[cell] = UNLABELLED if foreign else scene.content[cell]
            continue
        up = int(rng.integers(2))
        for level in range(pedestal):
            showing = up if level >= pedestal // 2 else 1 - up
            stage.disc(centre + rng.normal(0, 0.012, 2), level * style.thickness, style, colours[showing])
        sprite = dice(rng, stage.tilt_at(centre))
        stage.die(centre + rng.normal(0, 0.025, 2), pedestal * style.thickness, die_radius, sprite)
        scene.pedestal[cell], scene.faces[cell] = (up + 1) * (pedestal > 0), sprite.value


def _cover(stage: Stage, scene: Scene) -> None:
    shape = scene.content.shape
    mask = stage.hand(stage.camera.see(stage.rng.uniform(0, shape[::-1])))
    inner = cv2.blur(mask, (int(stage.unit * 0.8),) * 2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    hidden = cv2.warpPerspective(inner, scene.camera.ground, shape[::-1], flags=flags) / 255
    scene.content = np.where(hidden > 0.3, Content.COVERED, np.where(hidden > 0.12, UNLABELLED, scene.content))
    x, y = np.clip(scene.loose[:, :2], 0, np.array(stage.camera.size) - 1).astype(int).T
    scene.loose = scene.loose[mask[y, x] < 128]
