"""Make the manual's pictures and the README's animation: `python -m scripts.make_pictures`.

In the animation the real app watches the bundled, rendered example.
Only the camera is staged: discs are copied into its picture.
"""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from companion.controller import commands
from companion.storage.saved_game import Details
from models.arrays import Array
from okto import BUILT_IN_BOARD, Cell, Colour
from tests import library_tour, pictures, tour
from tests.player import PHONE, Player
from tests.printed_board import photographed, printed
from vision.grid import Grid
from vision.table import read_table

FOLDER = Path(__file__).parents[1] / "docs/screens"
ANIMATION, PAGE = (880, 550), (960, 600)  # pixels
COLOURS = 128
Walk = Callable[[Player], Iterator[str]]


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
    small = [resized(pixels, ANIMATION)[..., ::-1] for pixels, _seconds in frames]
    palette = Image.fromarray(np.vstack(small)).quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (Image.fromarray(each.copy()).quantize(palette=palette, dither=Image.Dither.NONE) for each in small)
    durations = [round(seconds * 1000) for _pixels, seconds in frames]
    first.save(FOLDER / "foul.gif", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def save_flat(name: str, pixels: Array, size: tuple[int, int] | None = PAGE) -> None:
    """A screen with no photo in it needs few colours."""
    picture = Image.fromarray(resized(pixels, size)[..., ::-1].copy())
    picture.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE).save(
        FOLDER / name, optimize=True
    )


def save_photo(name: str, pixels: Array) -> None:
    cv2.imwrite(str(FOLDER / name), resized(pixels, PAGE), [cv2.IMWRITE_JPEG_QUALITY, 80, cv2.IMWRITE_JPEG_OPTIMIZE, 1])


def resized(pixels: Array, size: tuple[int, int] | None) -> Array:
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA) if size else pixels


@contextmanager
def fresh_app(dark: bool = False, **options: Any) -> Iterator[Player]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # a last reading may still be saved
        os.environ["OKTO_DATA_DIR"] = folder
        with Player(**{"language": "en"} | options) as player:
            tour.choose_look(player, dark)
            yield player


def at_stops(walk: Walk, *stops: str, seconds: float = 0.6, **options: Any) -> list[Array]:
    """Some of the screens that one of the tour's walks passes, in its order."""
    taken = []
    with fresh_app(**options) as player:
        for _name in islice((name for name in walk(player) if name in stops), len(stops)):
            player.rest(seconds)
            taken.append(player.pixels())
    return taken


def loupe() -> Array:
    with fresh_app(size=PHONE) as player:
        tour.sit_down(player)
        player.tap((5, 3))
        finger = player.finger(player.board.projection().at(7, 3))
        player.rest(0.6)
        pixels = np.asarray(player.pixels())
        finger.lift()
        return pixels


def set_up() -> Array:
    """On our own print, which the camera sees aslant."""
    with fresh_app(camera=photographed(printed(BUILT_IN_BOARD), seed=5)[0]) as player:
        player.press("Start the camera")
        player.wait_until(lambda: "Roll one die" in player.buttons)
        player.press("Roll one die")
        player.press("3")
        player.rest(0.6)
        return np.asarray(player.pixels())


def phones() -> Array:
    (ladder,) = at_stops(tour.by_touch, "new-game-computer", size=PHONE, language="pt_BR")
    (win,) = at_stops(tour.by_touch, "end", seconds=3, size=PHONE, dark=True)
    gap = np.full((PHONE[1], 16, 3), 255, np.uint8)
    return np.hstack([loupe(), gap, ladder, gap, win])


def main() -> None:
    with fresh_app(camera=pictures.before()) as player:
        frames = record_foul(player)
    save_animation(frames)
    save_photo("foul.jpg", frames[-2][0])
    save_flat("phone.png", phones(), size=None)
    save_flat("inicio.png", at_stops(tour.by_touch, "home-first", language="pt_BR")[0])
    hint, home = at_stops(tour.by_touch, "hint", "home")
    save_flat("hint.png", hint)
    save_flat("home.png", home)
    save_photo("set-up.jpg", set_up())
    stand, new_board = at_stops(library_tour.aiming, "aim-advice", "aim-new-board")
    save_photo("stand.jpg", stand)
    save_flat("new-board.png", new_board)
    save_photo("check.jpg", at_stops(library_tour.checking, "check-foul")[0])
    review, lesson = at_stops(library_tour.shelves, "review", "lesson", dark=True)
    save_flat("review.png", review)
    save_flat("lesson.png", lesson)


if __name__ == "__main__":
    main()
