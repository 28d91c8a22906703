"""The bundled example as a short video. `python -m tests.example_video FILE.avi` writes it."""

import sys

import cv2
import numpy as np

from tests.pictures import after, before


def swaying(picture, count, turn=0.0, light=1.0):
    for number in range(count):
        sway = cv2.getRotationMatrix2D((960, 540), turn + 0.15 * np.sin(number / 3), 0.64)
        sway[:, 2] += (-320 + 2 * np.sin(number / 4), -180)
        yield cv2.convertScaleAbs(
            cv2.warpAffine(picture, sway, (1280, 720), borderMode=cv2.BORDER_REPLICATE), alpha=light
        )


def hand(frames):
    for number, frame in enumerate(frames):
        yield cv2.line(frame, (380 + 25 * number, 720), (330 + 25 * number, 380), (110, 140, 205), 130)


def short_turn():
    """Red lays too little, the camera is bumped as the light dims, and the dice are lifted."""
    lifted = after()
    for x, y, source in ((343, 742, 660), (728, 585, 430)):  # paint a clean cell of the same row over each die
        patch = cv2.getRectSubPix(before(), (76, 78), (x + (source - y) * -0.03, source))
        lifted[y - 39 : y + 39, x - 38 : x + 38] = patch
    return [
        *swaying(before(), 10),
        *hand(swaying(before(), 5)),
        *swaying(after(), 10),
        *swaying(after(), 12, 4, 0.6),
        *swaying(lifted, 12, 4, 0.6),
    ]


def write_short_turn(path, rate=10):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, (1280, 720))
    for frame in short_turn():
        writer.write(frame)
    writer.release()


if __name__ == "__main__":
    write_short_turn(sys.argv[1], rate=2)  # a window plays it in real time, and a slow machine must keep up
