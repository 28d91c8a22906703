"""Discs that lie on the table: scattered, pushed together, or heaped."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.formats import rotation
from models.training.prints import CIRCLE
from models.training.stage import DiscStyle, Stage

Disc = tuple[Array, int, float, bool]  # its centre, colour and level, and whether it lies on or under another
Placing = Callable[[Generator, int, Array, float, float, list[Array]], list[Array]]


def scattered(rng: Generator, count: int, centre: Array, room: float, gap: float, taken: list[Array]) -> list[Array]:
    """Places for discs, about half of which touch another."""
    places: list[Array] = []
    clinging = rng.uniform(0, 0.9)
    for _ in range(count * 8):
        place = centre + rng.uniform(-room, room, 2)
        if places and rng.random() < clinging:
            place = places[rng.integers(len(places))] + CIRCLE[rng.integers(len(CIRCLE))] * gap * 1.01
        if not taken or np.linalg.norm(np.array(taken) - place, axis=1).min() >= gap:
            places.append(place)
            taken.append(place)
        if len(places) == count:
            break
    return places


def packed(rng: Generator, count: int, centre: Array, room: float, gap: float, taken: list[Array]) -> list[Array]:
    """Places for discs that are swept into a patch, or set out in rows."""
    basis = np.array([(1, 0), (0.5, 0.75**0.5) if rng.random() < 0.75 else (0, 1)]) @ rotation(rng.uniform(0, 7))
    slack, middle = rng.uniform(0.01, 0.14), centre + rng.uniform(-room, room, 2) / 2
    sites = (np.indices((19, 19)).reshape(2, -1).T - 9) @ basis * gap * (1 + slack)
    sites = middle + sites + rng.uniform(-1, 1, sites.shape) * gap * slack / 3
    order = np.argsort(np.linalg.norm(sites - middle, axis=1) + rng.normal(0, gap * 0.6, len(sites)))
    places = [at for at in sites[order] if not taken or np.linalg.norm(np.array(taken) - at, axis=1).min() >= gap]
    taken += places[:count]
    return places[:count]


def loose_discs(
    rng: Generator,
    groups: list[tuple[Array, int, float]],
    style: DiscStyle,
    heaped: bool,
    clear: Callable[[Array], bool],
    placing: Placing = scattered,
) -> list[Disc]:
    """Each group is (centre, count, room). Discs stay where `clear` allows them."""
    taken: list[Array] = []
    discs = []
    mixed, first = rng.random() < 0.4, int(rng.integers(2))
    for index, (centre, count, room) in enumerate(groups):
        for place in filter(clear, placing(rng, count, centre, room, style.radius * 2, taken)):
            discs.append((place, int(rng.integers(2)) if mixed else (index + first) % 2, 0.0, False))
    for _ in range(rng.integers(2, 4 + len(discs) // 2) if heaped and discs else 0):
        base = discs[rng.integers(len(discs))]
        place = base[0] + CIRCLE[rng.integers(len(CIRCLE))] * style.radius * rng.uniform(0.5, 1.5)
        under = [np.linalg.norm(disc[0] - place) < style.radius * 1.75 for disc in discs]
        level = max(disc[2] for disc, below in zip(discs, under, strict=True) if below) + style.thickness
        if clear(place):
            discs = [(*disc[:3], disc[3] or bool(below)) for disc, below in zip(discs, under, strict=True)]
            discs.append((place, int(rng.integers(2)) if mixed else base[1], level, True))
    return discs


def lay_loose(stage: Stage, discs: list[Disc], style: DiscStyle) -> Array:
    discs = sorted(discs, key=lambda disc: (disc[2], -np.linalg.norm(disc[0] - stage.camera.eye[:2])))
    for centre, colour, level, _ in discs:
        stage.disc(centre, level, style, style.colours[colour])
    seen = [(*stage.camera.see(at, level + style.thickness), colour, over) for at, colour, level, over in discs]
    return np.array(seen, np.float32).reshape(-1, 4)
