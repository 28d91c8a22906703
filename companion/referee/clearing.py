"""Telling the end of a game on the table, a swept board or a fresh set-up, from a take-back or an accident."""

from dataclasses import replace
from enum import Enum, auto

from companion.referee.coverage import Coverage
from companion.referee.round import Round
from okto import Die, outcome
from okto.position import Pieces, changes, count_pieces
from okto.rounds import OPENING_PIECES, is_fresh_set_up

MANY_GONE = 5  # pieces that have left the board: more than a slip of the hand, or a player about to capture


class Clearing(Enum):
    NONE = auto()
    UNDER_WAY = auto()
    NEW_GAME = auto()


def _first_round_taken_back(round_: Round, now: Pieces, dice: tuple[Die, ...]) -> bool:
    history = round_.history
    if outcome(round_.start) or history.taken_back_to(now, dice) is None:
        return False
    return history.once_stood(dice) or (len(history.turns) <= 2 and not round_.coverage.interrupted)


def clearing_shown(round_: Round, dice: tuple[Die, ...]) -> Clearing:
    now, start = round_.now(), round_.start
    if not start.dice and round_.setting_up(now) and round_.coverage is not Coverage.BEING_CLEARED:
        return Clearing.NONE
    if now != start.pieces:
        if is_fresh_set_up(replace(start, pieces=now)) and not _first_round_taken_back(round_, now, dice):
            return Clearing.NEW_GAME
        if not count_pieces(now) and not dice and not _first_round_taken_back(round_, now, dice):
            return Clearing.NEW_GAME
    gone = sum(new == "." for _, new in changes(start.pieces, now).values())
    if gone < MANY_GONE or round_.undoing(now):
        return Clearing.NONE
    if round_.history.taken_back_to(now, dice) is not None:
        return Clearing.NONE
    if len(dice) < 2 or set(dice) & set(round_.standing):
        return Clearing.UNDER_WAY
    # Play goes on: with this game after an accident, or with one whose set-up went unseen.
    played = count_pieces(start.pieces) - OPENING_PIECES[start.rules.start]
    return Clearing.NEW_GAME if outcome(start) or 2 * gone > played else Clearing.NONE
