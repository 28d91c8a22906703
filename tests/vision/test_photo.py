import io
import struct
import sys
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from companion.examples import BEFORE
from okto import OktoError
from tests.pictures import BEFORE_PIECES, before
from vision.pictures.photo import open_photo

SMALL = Image.open(BEFORE).resize((960, 540), Image.Resampling.LANCZOS)
PIXELS = np.array(SMALL)[..., ::-1]
STORED_AS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def saved(image, kind, **options):
    file = io.BytesIO()
    pillow_heif.from_pillow(image).save(file, quality=90) if kind == "HEIC" else image.save(file, kind, **options)
    return file.getvalue()


def looks_the_same(photo):
    return photo.size == (960, 540) and np.abs(photo.pixels.astype(int) - PIXELS).mean() < 4


FORMS = {
    "progressive": lambda: saved(SMALL, "JPEG", progressive=True),
    "cmyk": lambda: saved(SMALL.convert("CMYK"), "JPEG"),
    "with a trailer": lambda: saved(SMALL, "JPEG") + b"\0\0\0\x18ftypmp42" * 50,
    "alpha": lambda: saved(SMALL.convert("RGBA"), "PNG"),
    "palette": lambda: saved(SMALL.quantize(256), "PNG"),
    "16-bit": lambda: cv2.imencode(".png", PIXELS.astype(np.uint16) * 257)[1].tobytes(),
    "webp": lambda: saved(SMALL, "WEBP"),
    "lossless webp": lambda: saved(SMALL, "WEBP", lossless=True),
    "tiff": lambda: saved(SMALL, "TIFF", compression="tiff_lzw"),
    "16-bit tiff": lambda: cv2.imencode(".tif", PIXELS.astype(np.uint16) * 257)[1].tobytes(),
    "bmp": lambda: saved(SMALL, "BMP"),
    "heic": lambda: saved(SMALL, "HEIC"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_the_same_under_any_name(okto, write, form):
    path = write(FORMS[form](), "mesa do João 1.TXT")
    assert looks_the_same(open_photo(path))
    assert tuple(okto("read", path, "--json").one["pieces"]) == BEFORE_PIECES


AVIF = pytest.param("AVIF", marks=pytest.mark.skipif(sys.platform == "win32", reason="OpenCV for Windows has no AVIF"))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", AVIF])
@pytest.mark.parametrize("orientation", STORED_AS)
def test_each_exif_rotation_comes_upright(write, kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert looks_the_same(open_photo(write(saved(SMALL.transpose(STORED_AS[orientation]), kind, exif=exif, speed=10))))


def test_a_large_photo_is_reported_in_its_own_pixels(okto, write):
    large = write(cv2.imencode(".jpg", cv2.resize(before(), None, fx=3, fy=3))[1].tobytes())
    assert open_photo(large).pixels.shape == (1620, 2880, 3)
    small, big = okto("read", BEFORE, large, "--json").lines
    assert np.allclose(np.array(small["corner_centres"]) * 3, big["corner_centres"], atol=9)


def test_heic_without_the_extra_says_how_to_get_it(okto, write, monkeypatch):
    path = write(FORMS["heic"]())
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    assert okto("read", path).refused("pillow-heif")
    monkeypatch.setattr(sys, "frozen", True, raising=False)  # as in a bundle
    assert okto("read", path).refused("choose a JPEG")


def test_avif_without_a_decoder_is_not_called_damaged(okto, write, monkeypatch):
    if sys.platform != "win32":
        monkeypatch.setattr(cv2, "haveImageWriter", lambda _extension: False)
    assert okto("read", write(saved(SMALL, "AVIF", speed=10))).refused("AVIF photos cannot be opened here")


def test_a_grey_photo_says_that_colour_is_needed(okto, write):
    assert okto("read", write(saved(SMALL.convert("L"), "JPEG"))).refused("colour is needed")


def test_a_huge_picture_is_refused_from_its_header(okto, write):
    header = b"IHDR" + struct.pack(">IIBBBBB", 20000, 20000, 8, 2, 0, 0, 0)
    bomb = b"\x89PNG\r\n\x1a\n" + struct.pack(">I", 13) + header + struct.pack(">I", zlib.crc32(header))
    assert okto("read", write(bomb)).refused("200 megapixels")


@pytest.mark.parametrize("form", ["progressive", "cmyk", "alpha", "webp", "tiff", "bmp", "heic"])
def test_a_cut_file_gets_one_line(okto, write, form):
    whole = FORMS[form]()
    assert okto("read", write(whole[: len(whole) * 2 // 3])).refused("cut short")


@given(
    st.sampled_from(["JPEG", "PNG", "WEBP", "TIFF", "BMP", "AVIF"]),
    st.integers(0, 200),
    st.binary(min_size=1, max_size=4),
)
@settings(max_examples=150)
def test_a_damaged_header_gives_a_picture_or_our_own_error(write, kind, at, noise):
    data = saved(SMALL.resize((48, 32)), kind)
    try:
        assert open_photo(write(data[:at] + noise + data[at + len(noise) :])).pixels.shape[2] == 3
    except OktoError as error:
        assert "\n" not in str(error)
