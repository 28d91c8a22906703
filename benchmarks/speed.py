"""Time and memory of reading, on one core (Linux): `python -m benchmarks.speed [VIDEO]`."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2

from benchmarks.rules import milliseconds
from companion.examples import BEFORE
from companion.photos.reading import look_at
from okto import BUILT_IN_BOARD, Rules
from vision.pictures.photo import open_photo
from vision.pictures.video import Video
from vision.tracking import Tracker

REPEATS = 10
# Its own high-water mark: the one that getrusage gives a child starts from its parent's.
PEAK_OF_READ = """
import re, sys
from companion.cli.main import main
main(["read", sys.argv[1]])
print(int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) // 1024)
"""


def photo(path: Path, name: str) -> None:
    reading = milliseconds(lambda: look_at(open_photo(path), BUILT_IN_BOARD, Rules()))
    decoding = milliseconds(lambda: cv2.imread(str(path)))
    peak = subprocess.check_output([sys.executable, "-c", PEAK_OF_READ, str(path)], text=True).split()[-1]
    print(f"{name}: {reading:.0f} ms, {reading / decoding:.1f} times its decoding; the process peaks at {peak} MB")


def video(path: Path) -> None:
    """The same game again and again, as one long video."""
    tracker, clock, works = Tracker(BUILT_IN_BOARD), 0.0, []
    for repeat in range(1, REPEATS + 1):
        start = clock
        for frame, seconds in Video(path):
            clock, began = start + seconds, time.process_time()
            if tracker.see(frame, clock).reading:
                works.append(time.process_time() - began)
        if repeat in (1, REPEATS):
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
            print(f"peak memory after {repeat} lengths: {peak} MB")
    print(f"a frame that gives a reading: median {1000 * statistics.median(works):.0f} ms")


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    cv2.setNumThreads(1)
    if sys.argv[1:]:
        video(Path(sys.argv[1]))
        return
    with tempfile.TemporaryDirectory() as folder:
        photo(BEFORE, "1080p")
        large = Path(folder, "large.jpg")
        cv2.imwrite(str(large), cv2.resize(open_photo(BEFORE).pixels, (9424, 5301)))
        photo(large, "50 megapixels")


if __name__ == "__main__":
    main()
