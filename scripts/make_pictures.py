"""Make the manual's pictures and the README's animation: `python -m scripts.make_pictures`.

In the animation the real app watches the bundled, rendered example.
Only the camera is staged: discs are copied into its picture.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from companion.controller import commands
from companion.storage.saved_game import Details
from models.arrays import Array
from okto import BUILT_IN_BOARD, Cell, Colour
from tests import pictures, tour
from tests.player import PHONE, Player
from vision.grid import Grid
from vision.table import read_table

FOLDER = Path(__file__).parents[1] / "docs/screens"
SIZE, COLOURS = (880, 550), 128


def with_disc(picture: Array, grid: Grid, model: Cell, cell: Cell) -> Array:
    """The disc that lies on `model`, copied to `cell`."""
    around = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 0.46
    source, target = (grid.to_pixels(around + at[::-1]).astype(np.float32) for at in (model, cell))
    moved = cv2.warpPerspective(picture, cv2.getPerspectiveTransform(source, target), picture.shape[1::-1])
    mask = cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.float32), target.astype(np.int32), 1.0)
    blend = cv2.blur(mask, (3, 3))[..., None]
    return np.asarray(moved * blend + picture * (1 - blend), np.uint8)


def record_foul(player: Player) -> list[tuple[Array, float]]:
    """Each picture, and the seconds for which it shows."""
    frames = []

    def hold(seconds: float) -> None:
        player.rest(0.6)
        frames.append((player.pixels(), seconds))

    def lay(picture: Array, cell: Cell, seconds: float) -> None:
        player.machine.frame = picture
        player.wait_until(lambda: player.view.position.at(cell) != ".")
        hold(seconds)

    tour.sit_down(player, tour.MID_GAME, Details(at_table=True))
    player.wait_until(lambda: not player.screen.awaits_reading)
    player.send(commands.SetTurn(Colour.RED, Colour.RED))
    hold(1.8)
    grid, _reading = read_table(pictures.before(), BUILT_IN_BOARD)
    lay(with_disc(pictures.before(), grid, (5, 2), (5, 3)), (5, 3), 1.5)
    lay(pictures.after(), (6, 2), 1.5)
    lay(with_disc(pictures.after(), grid, (6, 1), (6, 4)), (6, 4), 3.5)
    player.press("Show a legal turn")
    player.wait_for_work()
    hold(2.5)
    return frames


def save_animation(frames: list[tuple[Array, float]]) -> None:
    """With one palette and no dithering, each picture stores only what changed."""
    small = [cv2.resize(pixels, SIZE, interpolation=cv2.INTER_AREA)[..., ::-1] for pixels, _seconds in frames]
    palette = Image.fromarray(np.vstack(small)).quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (Image.fromarray(each.copy()).quantize(palette=palette, dither=Image.Dither.NONE) for each in small)
    durations = [round(seconds * 1000) for _pixels, seconds in frames]
    first.save(FOLDER / "foul.gif", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def save_flat(name: str, pixels: Array) -> None:
    """A screen with no photo in it needs few colours."""
    picture = Image.fromarray(pixels[..., ::-1].copy())
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE).save(
        FOLDER / name, optimize=True
    )


@contextmanager
def fresh_app(**options: Any) -> Iterator[Player]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["OKTO_DATA_DIR"] = folder
        with Player(**{"language": "en"} | options) as player:
            yield player


def at_stop(stop: str, seconds: float = 0.6, **options: Any) -> Array:
    """One of the screens that the tour passes."""
    with fresh_app(**options) as player:
        next(name for name in tour.by_touch(player) if name == stop)
        player.rest(seconds)
        return np.asarray(player.pixels())


def loupe() -> Array:
    with fresh_app(size=PHONE) as player:
        tour.sit_down(player)
        player.tap((5, 3))
        finger = player.finger(player.board.projection().at(7, 3))
        player.rest(0.6)
        pixels = np.asarray(player.pixels())
        finger.lift()
        return pixels


def main() -> None:
    with fresh_app(camera=pictures.before()) as player:
        frames = record_foul(player)
    save_animation(frames)
    cv2.imwrite(str(FOLDER / "foul.jpg"), frames[-2][0], [cv2.IMWRITE_JPEG_QUALITY, 85])
    save_flat("home.png", at_stop("home"))
    save_flat("inicio.png", at_stop("home-first", language="pt_BR"))
    phones = [loupe(), at_stop("new-game-computer", size=PHONE, language="pt_BR"), at_stop("end", 3, size=PHONE)]
    gap = np.full((PHONE[1], 16, 3), 255, np.uint8)
    save_flat("phone.png", np.hstack([phones[0], gap, phones[1], gap, phones[2]]))


if __name__ == "__main__":
    main()
