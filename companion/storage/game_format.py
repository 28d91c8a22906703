"""A saved game to and from the plain values of its file.

Version 2 lacks `opening` and `dice_seed`, and version 1 has only `position` and `turns`.
"""

import json
import zlib
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any

from cattrs import Converter

import okto
from calibration.sets import GameSet, set_from_dict, set_to_dict
from companion.game.moment import Draft, Moment
from companion.storage.saved_game import Details, GameSummary, Opening, SavedGame
from okto import Board, Cell, OktoError, Position, Result, Turn, position_from_dict, position_to_dict
from okto.format import cells_from, check_version, rows_from
from okto.moves import FACES
from okto.position import Pieces, check_pieces

GAME_VERSION = 3


@lru_cache(maxsize=1024)
def _position_data(position: Position) -> dict[str, Any]:
    """The board is written once, at the top of the file."""
    return {key: value for key, value in position_to_dict(position).items() if key not in ("values", "version")}


def _exactly(value: object, kind: type) -> object:
    if type(value) is not kind:
        raise TypeError(value)
    return value


def _content(value: object, _kind: object) -> object:
    if value not in (".", "r", "y", "R", "Y", 0, *FACES):
        raise ValueError(value)
    return value


@lru_cache(maxsize=32)
def _set_from_json(text: str) -> GameSet:
    """Most games are played with the same few sets."""
    return set_from_dict(json.loads(text))


def _plain_converter() -> Converter:
    """For what needs no board."""
    converter = Converter(detailed_validation=False, omit_if_default=False)
    for kind in (bool, int, str):
        converter.register_structure_hook_func(lambda found, kind=kind: found is kind, _exactly)  # type: ignore[misc]
    converter.register_structure_hook(GameSet, lambda data, _: _set_from_json(json.dumps(data)))
    converter.register_unstructure_hook(GameSet, set_to_dict)
    converter.register_structure_hook(datetime, lambda text, _: datetime.fromisoformat(text).astimezone())
    converter.register_unstructure_hook(datetime, datetime.isoformat)
    return converter


_summary_converter = _plain_converter()


@lru_cache(maxsize=8)
def _converter(board: Board) -> Converter:
    def pieces(value: object, _kind: object) -> Pieces:
        rows = rows_from("pieces", value)
        check_pieces(rows, board)
        return rows

    def cells(value: object, _kind: object) -> tuple[Cell, ...]:
        return cells_from("cells", value, board)

    converter = _plain_converter()
    converter.register_structure_hook_func(lambda kind: kind == Pieces, pieces)
    converter.register_structure_hook_func(lambda kind: kind == tuple[Cell, ...], cells)
    converter.register_structure_hook(str | int, _content)
    converter.register_structure_hook(Position, lambda data, _: position_from_dict(data | {"values": None}, board))
    converter.register_unstructure_hook(Position, _position_data)
    return converter


def _moment_data(moment: Moment, shared: int) -> dict[str, Any]:
    """Without its first `shared` turns."""
    converter = _converter(moment.state.position.board)
    data: dict[str, Any] = converter.unstructure(replace(moment.state, turns=moment.state.turns[shared:]))
    return data | {key: converter.unstructure(getattr(moment, key)) for key in ("draft", "corrections")}


def _undo_data(moment: Moment, turns: tuple[Turn, ...]) -> dict[str, Any]:
    own, shared = moment.state.turns, 0
    while shared < min(len(own), len(turns)) and own[shared] == turns[shared]:
        shared += 1
    return _moment_data(moment, shared) | {"shared_turns": shared}


def game_to_dict(game: SavedGame) -> dict[str, Any]:
    converter = _converter(game.state.position.board)
    return {
        "version": GAME_VERSION,
        "details": converter.unstructure(game.details),
        "opening": converter.unstructure(game.opening),
        "dice_seed": game.dice_seed,
        **_moment_data(game.now, 0),
        "position": position_to_dict(game.state.position),
        "taken_back": converter.unstructure(game.taken_back),
        "undo": [_undo_data(moment, game.state.turns) for moment in game.undo],
    }


def _moment_from(data: dict[str, Any], board: Board, earlier: tuple[Turn, ...] = ()) -> Moment:
    state = {"turn_start": data["position"]} | data
    moment = _converter(board).structure(data | {"state": state}, Moment)
    moment = replace(moment, state=replace(moment.state, turns=earlier + moment.state.turns))
    _check(moment.state.turns, moment.state.agreed, moment.draft)
    cells_from("cells", [correction.cell for correction in moment.corrections], board)
    return moment


def _check(turns: tuple[Turn, ...], agreed: Result | None = None, draft: Draft | None = None) -> None:
    if any(turn.before.mover is None for turn in turns) or (draft and draft.die not in (None, 0, 1)):
        raise ValueError(turns)
    if agreed and (agreed.ending, agreed.winner is None) not in (("drawn", True), ("resigned", False)):
        raise ValueError(agreed)


def is_game(data: dict[str, Any]) -> bool:
    """The app's, or the library's."""
    return {"turns", "position"} <= data.keys() or {"start", "steps"} <= data.keys()


def game_from_dict(data: dict[str, Any]) -> SavedGame:
    if {"start", "steps"} <= data.keys():
        state = okto.game_from_dict(data).state
        return SavedGame(Details(GameSet(state.position.board)), Moment(state))
    check_version(data, GAME_VERSION)
    if not is_game(data):
        raise OktoError("this is not a saved game")
    board = position_from_dict(data["position"]).board
    converter, now = _converter(board), _moment_from(data, board)
    details = Details(GameSet(board), at_table=True)
    if "details" in data:
        details = converter.structure(data["details"], Details)
    taken_back = converter.structure(data.get("taken_back", ()), tuple[Turn, ...])
    _check(taken_back)
    if details.game_set.board != board:
        raise ValueError(details)
    undo = [_moment_from(each, board, now.state.turns[: each["shared_turns"]]) for each in data.get("undo", ())]
    opening = converter.structure(data["opening"], Opening) if data.get("opening") else None
    seed = converter.structure(data.get("dice_seed", _seed_of_older_game(details)), int)
    return SavedGame(details, now, tuple(undo), taken_back, opening=opening, dice_seed=seed)


def _seed_of_older_game(details: Details) -> int:
    """The same each time that the file is opened."""
    return zlib.crc32(str(details.started and details.started.timestamp()).encode())


def summary_to_dict(summary: GameSummary) -> dict[str, Any]:
    data: dict[str, Any] = _summary_converter.unstructure(summary)
    return data


def summary_from_dict(data: dict[str, Any]) -> GameSummary:
    summary = _summary_converter.structure(data, GameSummary)
    check_pieces(summary.pieces, summary.details.game_set.board)
    return summary
