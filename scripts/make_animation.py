"""Record the referee catching a foul, for the README: `python -m scripts.make_animation`.

The real app watches the bundled, rendered example. Only the camera is staged: discs are copied into its picture.
"""

import os
import tempfile
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from companion.controller import commands
from companion.storage.saved_game import Details
from models.arrays import Array
from okto import BUILT_IN_BOARD, Cell, Colour
from tests import pictures, tour
from tests.player import Player
from vision.grid import Grid
from vision.table import read_table

OUTPUT = Path(__file__).parents[1] / "docs/screens/foul.gif"
SIZE, COLOURS = (880, 550), 128


def with_disc(picture: Array, grid: Grid, model: Cell, cell: Cell) -> Array:
    """The disc that lies on `model`, copied to `cell`."""
    around = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 0.46
    source, target = (grid.to_pixels(around + at[::-1]).astype(np.float32) for at in (model, cell))
    moved = cv2.warpPerspective(picture, cv2.getPerspectiveTransform(source, target), picture.shape[1::-1])
    mask = cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.float32), target.astype(np.int32), 1.0)
    blend = cv2.blur(mask, (3, 3))[..., None]
    return np.asarray(moved * blend + picture * (1 - blend), np.uint8)


def record(player: Player) -> list[tuple[Array, float]]:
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


def save(frames: list[tuple[Array, float]]) -> None:
    """With one palette and no dithering, each picture stores only what changed."""
    small = [cv2.resize(pixels, SIZE, interpolation=cv2.INTER_AREA)[..., ::-1] for pixels, _seconds in frames]
    palette = Image.fromarray(np.vstack(small)).quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (Image.fromarray(each.copy()).quantize(palette=palette, dither=Image.Dither.NONE) for each in small)
    durations = [round(seconds * 1000) for _pixels, seconds in frames]
    first.save(OUTPUT, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["OKTO_DATA_DIR"] = folder
        with Player(camera=pictures.before(), language="en") as player:
            save(record(player))
    print(f"{OUTPUT.name}: {OUTPUT.stat().st_size // 1024} kB")
