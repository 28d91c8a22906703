"""How long each frame holds the screen's thread while the referee runs: `python -m benchmarks.frames [VIDEO]`.

With no video, a camera shows the bundled example, and a foul is played and taken back again and again. The board is
tapped now and then. Exits with 1 if any frame takes more than the limit, in processor time of that thread.
"""

import argparse
import os
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

import numpy as np

from calibration.sets import BUILT_IN_SET
from tests import pictures
from tests.player import Player

LIMIT_MS, FRAME_SECONDS = 50, 1 / 30
SCENE_SECONDS, TAP_SECONDS = 3, 4


def time_frames(player: Player, seconds: float, staged: bool) -> list[tuple[float, float]]:
    """For each frame, milliseconds of the thread's own time and of the clock's."""
    scenes = cycle([pictures.after(), pictures.answered(), pictures.after(), pictures.before()])
    taps = cycle([lambda: player.finger(player.board.center).lift(), player.stack.close_sheet])
    began = time.monotonic()
    next_scene, next_tap, times = began + SCENE_SECONDS, began + TAP_SECONDS, []
    while (now := time.monotonic()) < began + seconds:
        if staged and now > next_scene:
            player.machine.frame, next_scene = next(scenes), now + SCENE_SECONDS
        own = time.thread_time()
        if now > next_tap:
            next(taps)()
            next_tap = now + TAP_SECONDS
        player.painted_frame()
        times.append(((time.thread_time() - own) * 1000, (time.monotonic() - now) * 1000))
        time.sleep(max(0, now + FRAME_SECONDS - time.monotonic()))
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", nargs="?", type=Path, help="of a game on the built-in board")
    parser.add_argument("--seconds", type=float, default=30)
    call = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # a last reading may still be saved
        os.environ["OKTO_DATA_DIR"] = folder
        with Player(camera=pictures.before(), source=call.video or 0, game_set=BUILT_IN_SET) as player:
            player.wait_until(lambda: player.screen_name == "table" and not player.screen.awaits_reading)
            player.painted_frame()  # the first compiles the shaders
            own, clock = np.array(time_frames(player, call.seconds, staged=call.video is None)).T
            turns = len(player.view.game.state.turns) + len(player.view.game.taken_back)
    print(f"{len(own)} frames, {turns} turns refereed")
    for name, times in (("screen's thread", own), ("on the clock", clock)):
        median, high = np.percentile(times, (50, 99))
        print(f"{name}: median {median:.1f} ms, 99% {high:.1f} ms, longest {times.max():.1f} ms")
    return int(own.max() > LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
