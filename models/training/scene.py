"""Whole tables with their true labels: a board in play, or discs spread out to be counted."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.formats import Content
from models.training.die import HALF_HEIGHT, DieSprite, draw_die
from models.training.loose_discs import lay_loose, loose_discs, packed, scattered
from models.training.moulds import counter_colours, draw_mould, names_for
from models.training.prints import CIRCLE, OKTO_KINDS, RACKS, Print, draw_print, fill
from models.training.stage import Camera, DiscStyle, Stage
from models.training.textures import add_clutter, any_colour, busy_surface, hsv, ink_of, to_bytes

UNLABELLED = -1
DieSource = Callable[[Generator, float], DieSprite]
KINDS = {"okto": 0.56, "rack": 0.2, "chequered": 0.11, "reversi": 0.09, "lines": 0.02, "letters": 0.02}
GAMES = dict.fromkeys(OKTO_KINDS, "okto") | dict.fromkeys(RACKS, "rack") | {"tiled": "chequered"}  # by print
USUAL_FORMS = {"chequered": "draught", "reversi": "disc"}


@dataclass
class Scene:
    picture: Array
    camera: Camera
    unit: float  # pixels to a cell, about
    tilt: float
    content: Array  # a `Content` for each cell, or UNLABELLED; RED and YELLOW are the two kinds, whatever their colour
    values: Array  # 0 where there are no dots to see
    stacked: Array
    pedestal: Array  # 0 none, 1 red up, 2 yellow up
    faces: Array  # 0 where there is no die
    loose: Array  # (x, y, colour, lies on or under another) for each disc beside the board
    thickness: float = 0  # of one disc on the board; 0 in a rack
    disc_pixels: float = 0  # the diameter of a loose disc, about; 0 beside a board
    names: tuple[list[Content], ...] = ([Content.RED], [Content.YELLOW])  # what each kind may fairly be called
    tops: Array = field(default_factory=lambda: np.zeros((0, 0, 2)))  # the pixel of each counter's top
    behind: Array = field(default_factory=lambda: np.zeros((0, 0)))  # the share of each cell that a die hides
    answers: dict[tuple[int, int], list[Content]] = field(default_factory=dict)  # where `content` cannot say them


def _names(style: DiscStyle, own_pieces: bool) -> tuple[list[Content], ...]:
    return tuple(map(names_for, style.colours)) if own_pieces else Scene.names


def draw_spread(
    rng: Generator,
    count: int,
    heaped: bool = False,
    unit: float = 36,
    staging: type[Stage] = Stage,
    glare: float = 0,
    busy: bool = False,
    own_pieces: bool = False,
) -> Scene:
    """Up to `count` discs on a bare table, all in view. `glare` is how far a mirrored lamp whitens them."""
    side, tilt = int(count**0.5 * rng.uniform(1.15, 1.9)) + 4, rng.uniform(0, 50)
    stage, style = staging(rng, Camera.framing(rng, (side, side), unit, tilt, 1), unit), DiscStyle.random(rng)
    if own_pieces:
        style = DiscStyle.from_home(rng, any_colour(rng))
    elif staging is not Stage or rng.random() < 0.5:
        style = style.moulded(rng)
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
        names=_names(style, own_pieces),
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


def _random_content(rng: Generator, shape: tuple[int, int], with_dice: bool, fullest: float) -> Array:
    full = 0 if rng.random() < 0.12 else rng.uniform(0.03, 1) * fullest
    red = rng.uniform(0.3, 0.7) if rng.random() < 0.8 else rng.choice([0.0, 1.0])
    content = np.where(rng.random(shape) < full, np.where(rng.random(shape) < red, Content.RED, Content.YELLOW), 0)
    return np.where(rng.random(shape) < with_dice * rng.uniform(0.015, 0.09), Content.DIE, content)


def _random_tilt(rng: Generator, kind: str) -> float:
    if kind == "okto":
        return float(rng.uniform(0, 42) if rng.random() < 0.55 else rng.uniform(42, 71))
    return float(rng.uniform(0, 44 if kind == "rack" else 56))


def _random_style(rng: Generator, artwork: Print, kind: str, own_pieces: bool, traced: bool) -> DiscStyle:
    if own_pieces and not artwork.hole:
        return DiscStyle.from_home(rng, artwork.paper, USUAL_FORMS.get(kind) if rng.random() < 0.6 else None)
    style = DiscStyle.random(rng)
    if artwork.hole:
        if own_pieces:
            style = replace(style, colours=counter_colours(rng, any_colour(rng)))
        radius = artwork.hole * rng.uniform(0.88, 1)
        mould = draw_mould(rng, "draught", radius, 0.08) if rng.random() < 0.35 else None
        return replace(
            style, radius=radius, thickness=0.01, rim=rng.uniform(0.5, 1), star=rng.random() < 0.35, mould=mould
        )
    return style.moulded(rng) if traced or rng.random() < 0.55 else style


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
    own_pieces: bool | None = None,
    fullest: float = 1,
    accident: Callable[[Stage, Scene, DiscStyle], None] | None = None,
) -> Scene:
    """A random table. With `values`, `content` and `stacks`, it shows just that OKTO position, and no hand."""
    staged = values is not None
    print_kind = kind or ("okto" if staged else str(rng.choice(list(KINDS), p=list(KINDS.values()))))
    kind = GAMES.get(print_kind, print_kind)
    if own_pieces is None:
        own_pieces = not staged and rng.random() < {"okto": 0.45, "rack": 0}.get(kind, 0.92)
    shape = (int(rng.integers(6, 13 if kind in ("okto", "letters") else 10)), int(rng.integers(6, 10)))
    shape = shape if values is None else (values.shape[0], values.shape[1])
    unit, tilt = unit or rng.uniform(36, 56), _random_tilt(rng, kind) if tilt is None else tilt
    stage = staging(rng, Camera.framing(rng, shape, unit, tilt, margin or rng.uniform(1.3, 2.6)), unit)
    add_clutter(rng, stage.picture, int(rng.choice([0, 0, 4, 15, 40])), unit)
    artwork = draw_print(rng, shape, print_kind, values)
    style = _random_style(rng, artwork, kind, own_pieces, staging is not Stage)
    edge = lay_print(stage, artwork)
    if rng.random() < 0.45:
        on_discs = rng.uniform(0.1, 0.35 if artwork.hole else 0.8 if own_pieces else 1.25)
        stage.shine(
            rng.uniform(0, shape[::-1]), rng.uniform(1.2, 4), min(0.85, on_discs * rng.uniform(0.2, 0.9)), on_discs
        )
    if content is None:
        content = _random_content(rng, shape, kind == "okto" and rng.random() < 0.8, fullest)
        if kind == "chequered" and rng.random() < 0.75:
            content *= np.indices(shape).sum(0) % 2
        if kind == "okto" and rng.random() < 0.3:
            content[rng.random(shape) < 0.05] = Content.STRAY
    stacked, pedestal, faces = np.zeros((3, *shape), int)
    scene = Scene(
        stage.picture, stage.camera, unit, tilt, content.copy(), artwork.values, stacked, pedestal, faces, np.zeros(0)
    )
    scene.names, scene.thickness = _names(style, own_pieces), 0 if artwork.hole else style.thickness
    stackable = not staged and kind == "okto" and style.thickness < 0.24 and rng.random() < 0.6
    scene.stacked[:] = rng.random(shape) < stackable * 0.25 if stacks is None else stacks

    low, high = edge.min(0) - style.radius, edge.max(0) + style.radius
    sides = [np.where(np.eye(2)[rng.integers(2)], (low - 1, high + 1)[end], rng.uniform(low, high)) for end in (0, 1)]
    groups = [(side, int(rng.integers(1, 22)), rng.uniform(1.5, 4)) for side in sides if rng.random() < 0.7]
    loose = loose_discs(rng, groups, style, rng.random() < 0.15, lambda at: bool(((at < low) | (at > high)).any()))
    _stand_pieces(stage, scene, style, dice, [(at, style.radius, style.thickness) for at, *_ in loose])
    scene.loose = lay_loose(stage, loose, style)
    stage.develop()
    if accident:
        accident(stage, scene, style)
    elif not staged and rng.random() < 0.15:
        label_cover(scene, stage.hand(stage.camera.see(rng.uniform(0, shape[::-1]))))
    scene.picture, scene.values = stage.picture, scene.values * (scene.content == Content.FREE)
    return scene


def _stand_pieces(
    stage: Stage, scene: Scene, style: DiscStyle, dice: DieSource, shadows: list[tuple[Array, float, float]]
) -> None:
    rng, in_rack = stage.rng, not scene.thickness
    careless, sliding = 0.01 if in_rack else rng.uniform(0.02, 0.12), rng.uniform(0.01, 0.06)
    pedestal, die_radius = int(rng.choice([0, 0, 1, 2, 2, 2, 3])), rng.uniform(0.42, 0.7)
    pedestal = min(pedestal, int(0.58 / style.thickness)) * (style.thickness < 0.24)
    cells = [(row, column) for row, column in np.argwhere(scene.content > 0).tolist()]
    centres = {cell: cell[::-1] + np.clip(rng.normal(0, careless, 2), -0.26, 0.26) for cell in cells}
    for cell in [] if in_rack else cells:
        if scene.content[cell] == Content.DIE:
            shadows.append((centres[cell], style.radius, pedestal * style.thickness + die_radius))
        elif scene.content[cell] != Content.STRAY:
            shadows.append((centres[cell], style.radius * 0.95, style.thickness * (1 + scene.stacked[cell])))
    stage.cast_shadows(shadows)

    def distance(cell: tuple[int, int]) -> float:
        overhang = (scene.content[cell] == Content.DIE) * (0.6 if scene.tilt > 35 else 99)
        return float(np.linalg.norm(centres[cell] - stage.camera.eye[:2]) - overhang)

    scene.tops, outlines = np.zeros((*scene.content.shape, 2)), np.zeros(stage.picture.shape[:2], np.uint8)
    for cell in sorted(cells, key=distance, reverse=True):
        centre = centres[cell]
        if scene.content[cell] == Content.STRAY:
            _drop_stray(stage, centre)
        elif scene.content[cell] == Content.DIE:
            scene.pedestal[cell], scene.faces[cell] = _stand_die(stage, centre, style, pedestal, die_radius, dice)
            top = pedestal * style.thickness + die_radius * 2 * HALF_HEIGHT
            rings = [stage.camera.see(centre + CIRCLE * die_radius * 0.66, height) for height in (0, top)]
            fill(outlines, cv2.convexHull(np.concatenate(rings).astype(np.float32))[:, 0], [255])
        else:
            colour = style.colours[scene.content[cell] - 1]
            stage.disc(centre, 0, style, colour)
            if scene.stacked[cell]:
                stage.upper_disc(centre + rng.normal(0, sliding, 2), centre, style, colour)
            scene.tops[cell] = stage.camera.see(centre, style.thickness * (1 + scene.stacked[cell]))
    scene.behind = _hidden_shares(scene, outlines) * (scene.content != Content.DIE)


def _stand_die(
    stage: Stage, centre: Array, style: DiscStyle, pedestal: int, radius: float, dice: DieSource
) -> tuple[int, int]:
    """Returns the pedestal's label and the die's value."""
    rng, up = stage.rng, int(stage.rng.integers(2))
    for level in range(pedestal):
        showing = up if level >= pedestal // 2 else 1 - up
        stage.disc(centre + rng.normal(0, 0.012, 2), level * style.thickness, style, style.colours[showing])
    sprite = dice(rng, stage.camera.tilt_at(centre))
    stage.die(centre + rng.normal(0, 0.025, 2), pedestal * style.thickness, radius, sprite)
    return (up + 1) * (pedestal > 0), sprite.value


def _drop_stray(stage: Stage, centre: Array) -> None:
    """A coin, or a crumb of any shape."""
    rng = stage.rng
    if rng.random() < 0.45:
        mould = draw_mould(rng, "draught", rng.uniform(0.2, 0.44), rng.uniform(0.04, 0.07))
        silver, bronze = (
            hsv(40, rng.uniform(0, 0.12), rng.uniform(0.4, 0.8)),
            hsv(*rng.uniform((20, 0.3, 0.4), (42, 0.6, 0.7))),
        )
        colour = silver if rng.random() < 0.6 else bronze
    else:
        size = rng.uniform(0.11, 0.26)
        mould = draw_mould(rng, "bean", size, size * rng.uniform(0.4, 1.2))
        lumps = 1 + cv2.resize(rng.normal(0, 0.22, (4, 9)), mould.shade.shape[::-1])
        mould = replace(mould, points=(mould.points * lumps[..., None]).astype(np.float32), shade=mould.shade * lumps)
        colour = any_colour(rng) if rng.random() < 0.4 else hsv(*rng.uniform((15, 0.3, 0.3), (45, 0.8, 0.9)))
        centre = centre + rng.normal(0, 0.1, 2)
    stage.disc(centre, 0, replace(DiscStyle.random(rng), mould=mould), colour)


def _hidden_shares(scene: Scene, outlines: Array) -> Array:
    """How much of the middle of each cell, at a counter's height, lies within these outlines."""
    places = np.indices(scene.content.shape)[::-1].transpose(1, 2, 0)[:, :, None]
    around = np.concatenate([CIRCLE[::2] * 0.32, CIRCLE[::4] * 0.16])
    pixels = scene.camera.see(places + around, scene.thickness / 2)
    x, y = np.moveaxis(np.clip(pixels, 0, np.array(scene.camera.size) - 1).astype(int), -1, 0)
    return np.asarray(outlines[y, x].mean(-1) / 255)


def label_cover(scene: Scene, mask: Array) -> None:
    """Something now covers this mask's pixels."""
    shape = scene.content.shape
    inner = cv2.blur(mask, (int(scene.unit * 0.8),) * 2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    hidden = cv2.warpPerspective(inner, scene.camera.ground, shape[::-1], flags=flags) / 255
    scene.content = np.where(hidden > 0.3, Content.COVERED, np.where(hidden > 0.12, UNLABELLED, scene.content))
    x, y = np.clip(scene.loose[:, :2], 0, np.array(scene.camera.size) - 1).astype(int).T
    scene.loose = scene.loose[mask[y, x] < 128]
