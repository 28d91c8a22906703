"""The few shapes that a printed set needs, drawn in millimetres on pydyf's pages."""

import io

import pydyf

Ink = tuple[float, float, float]
"""Red, green and blue, from 0 to 1."""

POINTS = 72 / 25.4  # to a millimetre
FONTS = {"Plain": "Helvetica", "Bold": "Helvetica-Bold"}  # every reader has these, so none is embedded
ARC = 0.5523  # how far a Bézier's handles reach for a quarter circle


class Page:
    """Millimetres from the top left corner."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.stream = pydyf.Stream(compress=True)
        self.stream.set_matrix(POINTS, 0, 0, -POINTS, 0, height * POINTS)

    def box(self, x: float, y: float, width: float, height: float, fill: Ink, line: Ink, pen: float) -> None:
        self.stream.set_color_rgb(*fill)
        self.stream.set_color_rgb(*line, stroke=True)
        self.stream.set_line_width(pen)
        self.stream.rectangle(x, y, width, height)
        self.stream.fill_and_stroke()

    def line(self, x: float, y: float, to_x: float, to_y: float, ink: Ink, pen: float) -> None:
        self.stream.set_color_rgb(*ink, stroke=True)
        self.stream.set_line_width(pen)
        self.stream.move_to(x, y)
        self.stream.line_to(to_x, to_y)
        self.stream.stroke()

    def circle(self, x: float, y: float, radius: float, ink: Ink) -> None:
        self.stream.set_color_rgb(*ink)
        self.stream.move_to(x + radius, y)
        for dx, dy in ((radius, 0), (0, radius), (-radius, 0), (0, -radius)):  # each quarter ends at (-dy, dx)
            handles = x + dx - ARC * dy, y + dy + ARC * dx, x - dy + ARC * dx, y + dx + ARC * dy
            self.stream.curve_to(*handles, x - dy, y + dx)
        self.stream.fill()

    def text(self, x: float, y: float, words: str, size: float, ink: Ink, font: str = "Plain") -> None:
        self.stream.set_color_rgb(*ink)
        self.stream.begin_text()
        self.stream.set_font_size(font, size)
        self.stream.set_text_matrix(1, 0, 0, -1, x, y)
        self.stream.show_text(f"<{words.encode('cp1252', 'replace').hex()}>")
        self.stream.end_text()


def _font(name: str) -> pydyf.Dictionary:
    entries = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": f"/{name}", "Encoding": "/WinAnsiEncoding"}
    return pydyf.Dictionary(entries)


def document(pages: list[Page]) -> bytes:
    pdf = pydyf.PDF()
    pdf.catalog["ViewerPreferences"] = pydyf.Dictionary({"PrintScaling": "/None"})  # a cell keeps its true size
    resources = pydyf.Dictionary({"Font": pydyf.Dictionary({key: _font(name) for key, name in FONTS.items()})})
    for page in pages:
        pdf.add_object(page.stream)
        entries = {
            "Type": "/Page",
            "Parent": pdf.pages.reference,
            "MediaBox": pydyf.Array([0, 0, page.width * POINTS, page.height * POINTS]),
            "Resources": resources,
            "Contents": page.stream.reference,
        }
        pdf.add_page(pydyf.Dictionary(entries))
    output = io.BytesIO()
    pdf.write(output)
    return output.getvalue()
