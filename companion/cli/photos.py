"""`okto read`, `okto dice` and `okto stock --loose`."""

import time
from argparse import Namespace
from pathlib import Path
from typing import Any

from companion.cli.diagram import diagram
from companion.cli.inputs import Inputs, load_photo
from companion.cli.output import Answer, answer_each, milliseconds_since
from companion.game.marks import Marks
from companion.language import _, explain, sentence
from companion.photos.overlay import draw_loose, save_picture
from companion.photos.reading import PhotoReading, loose_in
from companion.text.phrases import doubt_text, stock_text
from companion.text.verdicts import outcome_text
from models.arrays import Array
from okto import Board, OktoError, Outcome, Position, cell_name, outcome, position_to_dict
from vision.dice.close_up import read_close_up
from vision.dice.mirroring import as_seen, first_mirror_odds, numeral_odds
from vision.grid import mapped, zoom
from vision.pictures.photo import Photo
from vision.pictures.resample import size_of
from vision.refusals import refusal


def _outcome_the_long_way(position: Position) -> Outcome | None:
    """For a grid with unknown values, where nothing says which sides are the ends."""
    rows, columns = position.board.shape
    if rows >= columns:
        return outcome(position)
    crossed = ["".join(column) for column in zip(*position.pieces, strict=True)]
    ended = outcome(Position.of(Board(("1" * rows,) * columns), crossed, stock=position.stock))
    return ended and Outcome(ended.winner, tuple((c, r) for r, c in ended.path))


def _read_lines(seen: PhotoReading, position: Position, ended: Outcome | None) -> list[str]:
    reading, lines = seen.reading, []
    if seen.grid.mirrored:
        lines.append(_("The picture is mirrored, and was read the right way."))
    if reading.dice:
        dice = [_("{die} on {cell}", die=die.value or "?", cell=cell_name(die.cell)) for die in reading.dice]
        lines.append(_("Dice: {dice}.", dice=", ".join(dice)))
    if position.roller:
        lines.append(_("Roller: {colour}.", colour=position.roller))
    lines.append(stock_text(position.stock))
    if ended:
        lines.append(outcome_text(ended))
    if reading.uncertain:
        lines.append(doubt_text(reading.uncertain))
    if reading.advice:
        lines.append(sentence(explain(refusal(reading.advice))))
    return lines


def run_read(call: Namespace) -> int:
    if call.size and call.board:
        raise OktoError("give --size or --board, not both")
    inputs = Inputs(call)

    def job(path: Path) -> Answer:
        start = time.perf_counter()
        board = Board(("1" * call.size[1],) * call.size[0]) if call.size else inputs.board
        seen = inputs.look(path, call.size or board, inputs.rules)
        position, reading = inputs.from_photo(seen, board).position, seen.reading
        ended = _outcome_the_long_way(position) if call.size else outcome(position)
        took = milliseconds_since(start)
        marks = Marks(doubts=frozenset(reading.uncertain), path=ended.path if ended else ())
        lines = _read_lines(seen, position, ended)
        inputs.draw(seen, marks, lines)

        def data() -> dict[str, Any]:
            # The mover is left to its default, so that it follows a later --roller.
            left_out = ({"values"} if call.size else set()) | (set() if call.mover else {"mover"})
            return {key: value for key, value in position_to_dict(position).items() if key not in left_out} | {
                "dice": [{"cell": die.cell, "value": die.value, "confidence": die.confidence} for die in reading.dice],
                "corner_centres": seen.corner_centres,
                "mirrored": seen.grid.mirrored,
                "uncertain": reading.uncertain,
                "behind_dice": sorted(reading.behind_dice),
                "advice": reading.advice and reading.advice.value,
                "confidence": reading.confidence,
                "winner": ended and ended.winner,
                "ms": took,
            }

        return Answer(data, lambda: diagram(position, marks, values=not call.size) + lines)

    return answer_each(call.inputs, job, call.json)


def _in_original(photo: Photo, pixels: Array) -> list[list[float]]:
    scales = (whole / reduced for whole, reduced in zip(photo.size, size_of(photo.pixels), strict=True))
    return mapped(zoom(*scales), pixels).round(1).tolist() if len(pixels) else []


def run_loose_stock(call: Namespace) -> int:
    inputs = Inputs(call)

    def job(path: Path) -> Answer:
        photo = load_photo(path)
        loose = loose_in(photo, inputs.game_set.counters)
        lines = [stock_text(loose.stock)]
        if loose.runs_off:
            lines.append(_("Some discs run off the picture. Show them all, with bare table round them."))
        elif not loose.sure:
            lines.append(_("Not sure: spread the discs further apart, and count again."))
        if inputs.overlay:
            save_picture(inputs.overlay, draw_loose(photo.pixels, loose, lines))
        centres = {"red": _in_original(photo, loose.red), "yellow": _in_original(photo, loose.yellow)}
        data = {"stock": loose.stock._asdict(), "sure": loose.sure, "runs_off": loose.runs_off, "centres": centres}
        return Answer(lambda: data, lambda: lines)

    return answer_each(call.inputs, job, call.json)


def run_dice(call: Namespace) -> int:
    def job(path: Path) -> Answer:
        face = read_close_up(load_photo(path).pixels)
        if face:
            face = as_seen(face, first_mirror_odds(call.mirrored) + numeral_odds(face))
        value, sure, confidence = (face.value, face.sure, round(face.confidence, 3)) if face else (None, False, 0)
        if value is None:
            line = _("The die is too small to read: move closer.") if face else _("No die in view.")
        else:
            line = str(value) if sure else _("{value}, but not sure: please check.", value=value)
        return Answer(lambda: {"value": value, "sure": sure, "confidence": confidence}, lambda: [line])

    return answer_each(call.inputs, job, call.json)
