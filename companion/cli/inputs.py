"""Positions from files and photos, with the flags applied."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from calibration.sets import BUILT_IN_SET, BUNDLED_SETS, SHORT_SET, GameSet, set_from_dict
from companion.cli.output import about
from companion.cli.standard_input import on_disk
from companion.game.marks import Marks
from companion.language import set_colour_names
from companion.storage.documents import parse_document
from companion.storage.files import check_holds_no_game, data_folder, parse_object
from companion.storage.text_files import read_text
from okto import Board, Cell, Colour, Die, OktoError, Position, Rules, cell_name, position_from_dict, position_to_dict
from okto.format import rules_from_dict, uncertain_cells
from vision.counters import CounterChoice, Unlearned
from vision.pictures.kinds import is_photo
from vision.refusals import Cause, OtherBoardError

if TYPE_CHECKING:
    from companion.photos.reading import PhotoReading
    from companion.storage.saved_game import SavedGame
    from vision.pictures.photo import Photo
    from vision.reading import Reading


@dataclass(frozen=True)
class Given:
    position: Position
    uncertain: list[Cell]
    seen: "PhotoReading | None" = None

    @cached_property
    def reading(self) -> "Reading":
        """Made only when asked for, since a position file need not wait for numpy."""
        from vision.reading import Reading

        return self.seen.reading if self.seen else Reading.of(self.position, self.uncertain)

    def with_dice_guessed(self) -> Position:
        """A die that is too small to read gets a stand-in value; its doubt stays in the reading."""
        return replace(self.position, dice=tuple(Die(die.cell, die.options[0]) for die in self.reading.dice))

    def check_dice_read(self) -> None:
        for die in self.seen.reading.dice if self.seen else ():
            if die.value is None:
                raise OktoError("the die on {cell} is too small to read: move closer", cell=cell_name(die.cell))


@contextmanager
def _decoders_silenced() -> Iterator[None]:
    """libjpeg, libpng and libtiff write their own warnings straight to the terminal."""
    kept = os.dup(2)
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def load_photo(path: Path) -> "Photo":
    from vision.pictures.photo import open_photo

    with about(path), _decoders_silenced():
        return open_photo(on_disk(path))


def names_photo(path: Path) -> bool:
    return on_disk(path).is_file() and is_photo(on_disk(path))


def load_document(path: Path) -> dict[str, Any]:
    return parse_document(read_text(on_disk(path)))


def _saved_game(data: dict[str, Any]) -> "SavedGame | None":
    if not {"turns", "steps"} & data.keys():  # a position need not wait for these imports
        return None
    from companion.storage.game_format import game_from_dict, is_game

    return parse_object(data, game_from_dict) if is_game(data) else None


def _position_data(path: Path) -> dict[str, Any]:
    """Of a saved game, its last position."""
    data = load_document(path)
    return position_to_dict(game.state.position) if (game := _saved_game(data)) else data


def load_set(path: Path | None) -> GameSet:
    if path is None:
        return BUILT_IN_SET
    if str(path) in BUNDLED_SETS and not os.path.isfile(path):
        return BUNDLED_SETS[str(path)]
    with about(path):
        if names_photo(path):
            raise OktoError("this is a photo, not a board file: run okto calibrate on it")
        data = load_document(path)
        return game.details.game_set if (game := _saved_game(data)) else set_from_dict(data)


def load_board(path: Path | None) -> Board:
    return load_set(path).board


def _board_that_fits(photo: "Photo", expected: Board) -> OtherBoardError | None:
    """A refusal that names the built-in or saved board in this photo, if there is one."""
    from vision.table import board_in_view

    files: dict[Board, Path] = {}
    for path in sorted((data_folder() / "boards").glob("*.json")):
        with suppress(OktoError):
            files.setdefault(load_board(path), path)
    board = board_in_view(photo.pixels, [BUILT_IN_SET.board, SHORT_SET.board, *files])
    if board is None or board == expected:
        return None
    if board == BUILT_IN_SET.board:
        return OtherBoardError("this is the built-in board: leave out --board", Cause.OTHER_BOARD)
    if board == SHORT_SET.board:
        return OtherBoardError("this is the short board: add --board short", Cause.OTHER_BOARD)
    return OtherBoardError('this is another of your boards: add --board "{path}"', Cause.OTHER_BOARD, path=files[board])


def check_not_input(output: Path | None, *inputs: Path | None) -> None:
    if output and output.exists() and any(path and path.exists() and output.samefile(path) for path in inputs):
        raise OktoError("{name} is an input: write to another file", name=output.name)


def check_output(output: Path | None, *inputs: Path | None) -> None:
    """Before the work is done, so that none is wasted."""
    check_not_input(output, *inputs)
    if output:
        check_holds_no_game(output)


class Inputs:
    def __init__(self, call: Namespace) -> None:
        self.call = call
        self.rules = rules_from_dict(dict(call.rule))
        self.overlay: Path | None = getattr(call, "overlay", None)
        check_output(self.overlay, call.board, *call.inputs)
        if self.overlay and len(call.inputs) > 1 + (call.command in ("check", "example")):
            raise OktoError("--overlay draws one result: give one input")

    @cached_property
    def game_set(self) -> GameSet:
        game_set = load_set(self.call.board)
        set_colour_names(*game_set.colour_names)
        return game_set

    @property
    def board(self) -> Board:
        return self.game_set.board

    @property
    def counters(self) -> CounterChoice:
        return Unlearned.COUNTERS if getattr(self.call, "own_pieces", False) else self.game_set.counters

    def _flagged(self, position: Position) -> Position:
        roller = Colour(self.call.roller) if self.call.roller else position.roller
        mover = Colour(self.call.mover) if self.call.mover else position.mover or roller
        return replace(position, roller=roller, mover=mover, okto_played=position.okto_played or self.call.okto_played)

    def look(self, path: Path, board: Board | tuple[int, int], rules: Rules) -> "PhotoReading":
        from companion.photos.reading import look_at

        corners, mirrored = getattr(self.call, "corners", None), getattr(self.call, "mirrored", None)
        with about(path):
            photo = load_photo(path)
            try:
                return look_at(photo, board, rules, corners, counters=self.counters, mirrored=mirrored)
            except OtherBoardError as error:
                better = _board_that_fits(photo, self.board) if board == self.board else None
                raise better or error from None

    def from_photo(self, seen: "PhotoReading", board: Board) -> Given:
        from companion.photos.doubts import seen_position

        position = self._flagged(replace(seen_position(seen.reading, board, self.rules), mover=None))
        return Given(position, seen.reading.uncertain, seen)

    def position(self, path: Path) -> Given:
        with about(path):
            if names_photo(path):
                return self.from_photo(self.look(path, self.board, self.rules), self.board)
            data = _position_data(path)
            if isinstance(data.get("rules") or {}, dict):
                data["rules"] = (data.get("rules") or {}) | dict(self.call.rule)
            position = position_from_dict(data, None if data.get("values") else self.board)
            position = self._flagged(position if data.get("mover") else replace(position, mover=None))
            return Given(position, uncertain_cells(data, position.board))

    def after(self, path: Path, before: Position) -> Given:
        """Only the pieces count."""
        with about(path):
            if names_photo(path):
                seen = self.look(path, before.board, before.rules).matched_to(before)
                return Given(replace(before, pieces=seen.reading.pieces), seen.reading.uncertain, seen)
            data = _position_data(path)
            if data.get("pieces") is None:
                raise OktoError('there is no "pieces" to judge')
            position = position_from_dict({key: data.get(key) for key in ("version", "pieces")}, before.board)
            return Given(replace(before, pieces=position.pieces), uncertain_cells(data, position.board))

    def draw(self, seen: "PhotoReading | None", marks: Marks, lines: list[str]) -> None:
        if self.overlay:
            if seen is None:
                raise OktoError("--overlay needs a photo to draw on")
            from companion.photos.overlay import draw_overlay, save_picture

            save_picture(self.overlay, draw_overlay(seen.photo.pixels, seen.grid, seen.reading, marks, lines))
