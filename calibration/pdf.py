"""The few vector shapes that a printed set needs, as PDF.

The PDF libraries that draw (reportlab, fpdf2) all need Pillow, which the app does not carry on Android.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

Colour = tuple[float, float, float]
POINTS = 72 / 25.4  # to a millimetre
ARC = 0.5523  # how far a Bézier's handles reach for a quarter circle


class Page:
    """Millimetres from the top left corner."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.steps: list[str] = []
        self._do(POINTS, 0, 0, -POINTS, 0, height * POINTS, "cm")

    def _do(self, *words: float | str) -> None:
        self.steps.append(" ".join(word if isinstance(word, str) else f"{word:.4f}" for word in words))

    def box(self, x: float, y: float, width: float, height: float, fill: Colour, line: Colour, pen: float) -> None:
        self._do(*fill, "rg", *line, "RG", pen, "w", x, y, width, height, "re B")

    def line(self, x: float, y: float, to_x: float, to_y: float, colour: Colour) -> None:
        self._do(*colour, "RG 0.2 w", x, y, "m", to_x, to_y, "l S")

    def circle(self, x: float, y: float, radius: float, fill: Colour) -> None:
        self._do(*fill, "rg", x + radius, y, "m")
        dx, dy = radius, 0.0
        for _ in range(4):
            self._do(x + dx - ARC * dy, y + dy + ARC * dx, x - dy + ARC * dx, y + dx + ARC * dy, x - dy, y + dx, "c")
            dx, dy = -dy, dx
        self._do("f")

    def text(self, x: float, y: float, words: str, size: float, colour: Colour) -> None:
        self._do(
            *colour, "rg BT /F 1 Tf", size, 0, 0, -size, x, y, f"Tm <{words.encode('cp1252', 'replace').hex()}> Tj ET"
        )

    @contextmanager
    def clipped(self, x: float, y: float, width: float, height: float) -> Iterator[None]:
        self._do("q", x, y, width, height, "re W n")
        yield
        self._do("Q")


def document(pages: list[Page]) -> bytes:
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R /ViewerPreferences << /PrintScaling /None >> >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>".encode(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        drawing = zlib.compress("\n".join(page.steps).encode())
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {page.width * POINTS:.2f} {page.height * POINTS:.2f}]"
            f" /Resources << /Font << /F 3 0 R >> >> /Contents {len(objects) + 2} 0 R >>".encode()
        )
        objects.append(b"<< /Length %d /Filter /FlateDecode >>\nstream\n%b\nendstream" % (len(drawing), drawing))
    body, index = b"%PDF-1.6\n%\xe2\xe3\xcf\xd3\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, content in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    return (
        body + index + b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n" % (len(objects) + 1, len(body))
    )
