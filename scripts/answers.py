"""Print what the reader makes of photos, so that two machines can be compared: `python -m scripts.answers [PHOTO...]`.

By default it reads the example and a few of the tests' hard photos, since qemu is slow. It prints
marks and faces, not the chances behind them, whose last digits differ from one processor to the next.
"""

import json
import sys
from pathlib import Path

from companion.examples import AFTER, BEFORE
from okto import BUILT_IN_BOARD, Board, OktoError
from vision.pictures.photo import open_photo
from vision.table import read_table

RENDERED = Path(__file__).parents[1] / "tests/vision/rendered"
HARD = ("dark-die-on-a-dark-tile", "rippled-from-68-degrees", "tiny-dots")


def answer(photo: Path) -> list[str]:
    """A photo of another board than the built-in one has its values in a JSON file of the same name."""
    truth = photo.with_suffix(".json")
    board = Board(tuple(json.loads(truth.read_bytes())["values"])) if truth.exists() else BUILT_IN_BOARD
    try:
        _grid, reading = read_table(open_photo(photo).pixels, board)
    except OktoError as error:
        return [f"refused: {error}"]
    dice = [(die.cell, die.value) for die in reading.dice]
    return [*reading.pieces, f"dice: {sorted(dice)}", f"uncertain: {sorted(reading.uncertain)}"]


def main() -> None:
    for photo in list(map(Path, sys.argv[1:])) or [BEFORE, AFTER, *(RENDERED / f"{name}.jpg" for name in HARD)]:
        print(f"== {photo.name}", *answer(photo), sep="\n", flush=True)


if __name__ == "__main__":
    main()
