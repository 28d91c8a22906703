"""Between a `Game` and the plain values of its JSON: where it started, and each step since."""

from typing import Any

from okto.endings import Result
from okto.errors import OktoError, quoted
from okto.format import (
    cells_from,
    check_version,
    colour_from,
    list_from,
    mapping_from,
    position_from_dict,
    position_to_dict,
    rows_from,
)
from okto.game import Game, Step
from okto.moves import OktoPiece, Place, Roll, StandDie
from okto.state import Turn

GAME_VERSION = 1


def game_to_dict(game: Game) -> dict[str, Any]:
    """Plain values, ready for `json.dumps`."""
    return {"version": GAME_VERSION, "start": position_to_dict(game.start), "steps": list(map(_written, game.steps))}


def game_from_dict(data: object) -> Game:
    """Plays the steps again, so each is checked and can be popped. Raises `OktoError`."""
    given = mapping_from("a game", data)
    if not {"start", "steps"} <= given.keys():
        raise OktoError('there is no "start" and "steps": this is not a game that game_to_dict wrote')
    check_version(given, GAME_VERSION)
    game = Game(position_from_dict(given["start"]))
    for number, step in enumerate(list_from("steps", given["steps"]), 1):
        try:
            _play(game, step)
        except OktoError as error:
            raise OktoError("step {number}: {reason}", number=number, reason=error) from None
    return game


def _written(step: Step) -> dict[str, Any]:
    match step:
        case Roll(first, second):
            return {"roll": [first, second]}
        case OktoPiece(cell, stack):
            return {"okto": list(cell), "stack": bool(stack)}
        case StandDie(cell, value):
            return {"stand": list(cell), "value": value}
        case Place(die, cells, stacks):
            return {"place": die, "cells": list(map(list, cells)), "stacks": list(map(list, stacks))}
        case Turn():
            return {"turn": list(step.after), "judged": step.legal is not None}
        case Result():
            return {"resign": step.winner.other.value} if step.winner else {"draw": True}


def _play(game: Game, step: object) -> None:
    board = game.position.board
    match step:
        case {"roll": [int(first), int(second)]}:
            game.push(Roll(first, second))
        case {"okto": cell, "stack": bool(stack)}:
            game.push(OktoPiece(cells_from("okto", [cell], board)[0], stack))
        case {"stand": cell, "value": int(value)}:
            game.push(StandDie(cells_from("stand", [cell], board)[0], value))
        case {"place": int(die), "cells": cells, "stacks": stacks}:
            game.push(Place(die, cells_from("cells", cells, board), cells_from("stacks", stacks, board)))
        case {"turn": pieces, "judged": bool(judged)}:
            game.push_turn(rows_from("turn", pieces), judged=judged)
        case {"resign": name} if loser := colour_from("resign", name):
            game.resign(loser)
        case {"draw": True}:
            game.agree_draw()
        case _:
            raise OktoError("{found} is not a step of a game", found=quoted(step))
