"""Draw the app's icon and synthesise its sounds: `python scripts/make_assets.py`."""

import wave
from pathlib import Path

import cv2
import numpy as np

ASSETS = Path(__file__).parents[1] / "companion/ui/assets"
RATE = 16000


def make_icon() -> None:
    """A D8 from above, between a red disc and a yellow one."""
    night, accent, deep, text = (31, 22, 16, 255), (189, 214, 53, 255), (120, 138, 30, 255), (232, 240, 243, 255)
    picture = np.full((2048, 2048, 4), night, np.uint8)
    angles = np.radians(np.arange(6) * 60 - 90)
    corners = (np.column_stack([np.cos(angles), np.sin(angles)]) * 700 + 1024).astype(np.int32)
    cv2.circle(picture, (470, 1560), 300, (58, 65, 229, 255), -1)
    cv2.circle(picture, (1578, 488), 300, (46, 203, 248, 255), -1)
    cv2.polylines(picture, [corners], True, night, 90)
    cv2.fillConvexPoly(picture, corners, deep)
    cv2.fillConvexPoly(picture, corners[::2].copy(), accent)
    cv2.polylines(picture, [corners, corners[::2].copy()], True, text, 28)
    for y, radius in ((885, 100), (1110, 125)):
        cv2.circle(picture, (1024, y), radius, night, 62)
    cv2.imwrite(str(ASSETS / "icon.png"), cv2.resize(picture, (512, 512), interpolation=cv2.INTER_AREA))


def make_sound(name: str, notes: list[tuple[float, float]], loudness: float = 0.5) -> None:
    """Each note is a pitch in hertz and a length in seconds."""
    parts = []
    for pitch, seconds in notes:
        time = np.arange(int(RATE * seconds)) / RATE
        tone = np.sin(2 * np.pi * pitch * time) + 0.3 * np.sin(4 * np.pi * pitch * time)
        parts.append(tone * np.minimum(time / 0.008, 1) * (1 - time / seconds) ** 1.5)
    with wave.open(str(ASSETS / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((np.concatenate(parts) * loudness * 32000).astype("<i2").tobytes())


if __name__ == "__main__":
    make_icon()
    make_sound("foul", [(392, 0.16), (277, 0.32)])
    make_sound("win", [(523, 0.12), (659, 0.12), (784, 0.12), (1047, 0.4)])
    make_sound("piece", [(620, 0.05)], loudness=0.25)
    make_sound("capture", [(740, 0.05), (440, 0.11)], loudness=0.3)
    make_sound("roll", [(pitch, 0.045) for pitch in (310, 420, 260, 390, 290, 470)], loudness=0.2)
