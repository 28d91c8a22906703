"""The pictures in an MJPEG stream, found by JPEG's own markers: cameras' boundaries and lengths are often wrong."""

import re
from collections.abc import Iterator

START, END, START_OF_SCAN = b"\xff\xd8\xff", b"\xff\xd9", 0xDA
START_OR_END = re.compile(b"|".join((START, END)))
MOST_FRAME_BYTES = 30_000_000


class JpegFinder:
    def __init__(self) -> None:
        self._bytes = bytearray()

    def add(self, chunk: bytes) -> Iterator[bytes]:
        """The pictures that this completes. One that is cut short by the next is dropped."""
        self._bytes += chunk
        while (start := self._bytes.find(START)) >= 0:
            del self._bytes[:start]
            marker = START_OR_END.search(self._bytes, self._end_of_headers())
            if marker is None:
                if len(self._bytes) <= MOST_FRAME_BYTES:
                    return
                break
            if marker[0] == END:
                yield bytes(self._bytes[: marker.end()])
            del self._bytes[: marker.start()]
        del self._bytes[: 1 - len(START)]  # a marker may lie across two chunks

    def _end_of_headers(self) -> int:
        """They may hold a thumbnail, with a start and an end of its own."""
        data, at = self._bytes, 2
        while at + 4 <= len(data) and data[at] == 0xFF and data[at + 1] != START_OF_SCAN:
            at += 1 if data[at + 1] == 0xFF else 2 + int.from_bytes(data[at + 2 : at + 4], "big")
        return at
