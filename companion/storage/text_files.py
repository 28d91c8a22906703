"""Read a text file in whichever encoding it was saved."""

from pathlib import Path

from charset_normalizer import from_bytes

from okto.errors import OktoError, file_error

MOST_BYTES = 10_000_000
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]  # unnamed, short files are misjudged
SPREADSHEET_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def decode_text(data: bytes) -> str:
    if not data.strip():
        raise OktoError("the file is empty")
    if data.startswith(SPREADSHEET_STARTS):
        raise OktoError("this is a spreadsheet or an archive: save it as CSV")
    text = from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()  # a board is no prose, so none is too messy
    if text is None:
        raise OktoError("not a picture, a position or a board")
    return str(text)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise file_error(error) from None
    if len(data) > MOST_BYTES:
        raise OktoError("the file is over the limit of 10 MB")
    return decode_text(data)
