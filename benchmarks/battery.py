"""The share of one core that refereeing takes, which is what drains a battery: `python -m benchmarks.battery`.

A camera shows the bundled example with a little noise. In the busy minute a hand passes, and leaves another position,
every few seconds. Painting the window is left out, since a device's graphics chip does that.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle

import cv2
import numpy as np

from calibration.sets import BUILT_IN_SET
from models.arrays import Array
from tests import pictures
from tests.player import Player

FRAME_SECONDS, STILL_FRAMES, HAND_FRAMES, NOISE = 0.1, 30, 15, 2


def noisy(picture: Array) -> list[Array]:
    noises = np.random.default_rng(0).normal(0, NOISE, (3, *picture.shape))
    return [np.clip(picture + noise, 0, 255).astype(np.uint8) for noise in noises]


def quiet() -> Iterator[Array]:
    return cycle(noisy(pictures.before()))


def busy() -> Iterator[Array]:
    frames = []
    for picture in (pictures.after(), pictures.answered(), pictures.after(), pictures.before()):
        for step in range(HAND_FRAMES):
            frames.append(
                cv2.line(picture.copy(), (500 + 40 * step, 1080), (450 + 40 * step, 560), (110, 140, 205), 190)
            )
        frames += noisy(picture) * (STILL_FRAMES // 3)
    return cycle(frames)


def share(player: Player, frames: Iterator[Array], seconds: float) -> float:
    began, used = time.monotonic(), time.process_time()
    while (now := time.monotonic()) < began + seconds:
        player.machine.frame = next(frames)
        player.frame()
        time.sleep(max(0, now + FRAME_SECONDS - time.monotonic()))
    return (time.process_time() - used) / (time.monotonic() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory() as folder:
        os.environ["OKTO_DATA_DIR"] = folder
        with Player(camera=pictures.before(), source=0, game_set=BUILT_IN_SET) as player:
            player.wait_until(lambda: player.screen_name == "table" and not player.screen.awaits_reading)
            for name, frames in (("quiet", quiet()), ("busy", busy())):
                print(f"{name}: {share(player, frames, seconds):.0%} of one core")


if __name__ == "__main__":
    main()
