"""The latest samples, kept in memory while other processes make more."""

import multiprocessing
from multiprocessing.queues import Queue

import numpy as np
import torch

from models.arrays import Array
from models.training.sources import Sample, Source
from models.training.variations import Batch

PARCEL_BYTES = 4_000_000
FIRST_PARCELS = 100  # with fewer, the first steps would learn them by heart


def _make_parcels(source: Source, parcels: "Queue[list[Array]]") -> None:
    rng = np.random.default_rng()
    while True:
        samples: list[Sample] = []
        while not samples or len(samples) * samples[0][0].nbytes < PARCEL_BYTES:
            samples += source(rng)
        pictures, *labels = (np.stack(part) for part in zip(*samples, strict=True))
        parcels.put([pictures.astype(np.float16), *labels])


class SamplePool:
    """Make it before training starts any thread, since its workers are forked."""

    def __init__(self, source: Source, workers: int, gigabytes: float) -> None:
        context = multiprocessing.get_context("fork")
        self._parcels: Queue[list[Array]] = context.Queue(4 * workers)
        for _ in range(workers):
            context.Process(target=_make_parcels, args=(source, self._parcels), daemon=True).start()
        first = [torch.from_numpy(part) for part in self._parcels.get()]
        self._room = int(gigabytes * 1e9 / sum(part[0].nbytes for part in first))
        self._parts = [part.new_empty((self._room, *part.shape[1:])) for part in first]
        self.made = 0
        for _ in range(FIRST_PARCELS):
            self._take_parcel()

    def _take_parcel(self) -> None:
        parcel = self._parcels.get()
        places = (torch.arange(len(parcel[0])) + self.made) % self._room
        for part, fresh in zip(self._parts, parcel, strict=True):
            part[places] = torch.from_numpy(fresh)
        self.made += len(places)

    def batch(self, size: int) -> Batch:
        for _ in range(self._parcels.qsize()):
            self._take_parcel()
        chosen = torch.randint(min(self.made, self._room), (size,))
        pictures, *labels = (part[chosen] for part in self._parts)
        return [pictures.to(torch.float32, memory_format=torch.channels_last), *labels]
