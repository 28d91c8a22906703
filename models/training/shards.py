"""Stocks are kept in shards, so that drawing them can use every core, and go on after an interruption."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cv2


def write_missing(paths: Sequence[Path], write: Callable[[int, Path], None]) -> None:
    """`write` gets a shard's number and its path. It is pickled."""
    fresh = multiprocessing.get_context("spawn")  # OpenCV's threads do not survive a fork
    with ProcessPoolExecutor(mp_context=fresh, initializer=cv2.setNumThreads, initargs=(1,)) as workers:
        jobs = [workers.submit(write, number, path) for number, path in enumerate(paths) if not path.exists()]
        for job in jobs:
            job.result()
