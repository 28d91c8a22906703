import time

import numpy as np

from companion.platform import Camera
from tests.cameras import plain


def test_only_one_camera_is_ever_open(play):
    player, held, together = play(), set(), []

    def camera_frames(number):
        held.add(number)
        try:
            while True:
                together.append(frozenset(held))
                yield plain(50 * number), time.monotonic()
                time.sleep(0.005)
        finally:
            held.remove(number)

    player.machine.cameras = lambda: [Camera(number, f"Lens {number}") for number in range(3)]
    player.machine.camera_frames = camera_frames
    player.open("cameras")
    player.press("Lens 2")  # while the pictures are still being taken
    player.wait_until(lambda: "Opening…" not in player.words and player.context.camera.feed and held == {2})
    player.press("Lens 1")
    player.wait_until(lambda: held == {1})
    assert set(together) == {frozenset([number]) for number in range(3)}


def test_the_computer_at_a_real_table_is_offered_by_the_viewfinder(play):
    player = play(camera=np.zeros((360, 640, 3), np.uint8))
    player.open("aiming")
    player.wait_until(lambda: "Against the computer" in player.buttons)
    player.press("Against the computer")
    assert player.stack.names == ["home", "new_game"]
