"""Rounds open and close with the dice: stood, moved, lifted, or replaced out of sight."""

from enum import Enum, auto

from companion.referee.coverage import Happening
from companion.referee.round import Round
from companion.referee.turn_changes import could_pass, follow_colours
from okto import Cell, Die, outcome
from okto.conduct import colours_laid
from okto.position import Pieces, changes, count_pieces, with_marks
from okto.rounds import OPENING_PIECES
from okto.state import position_after

Dice = tuple[Die, ...]


class DiceChange(Enum):
    NONE = auto()  # nothing new, one die is in someone's hand, or both are on their way back to an earlier round
    AWAITED = auto()  # between rounds, and fewer than two stand
    STOOD = auto()
    PUT_RIGHT = auto()  # they are where this round has them
    REARRANGED = auto()  # before any piece, which the roller may do
    MISPLACED = auto()  # one was seen on a neighbour of its cell, or is now
    MOVED = auto()  # in mid-round, which is a foul
    LIFTED = auto()  # and perhaps stood again, for the next round


def dice_change(round_: Round, dice: Dice) -> DiceChange:
    now, start, kept = round_.now(), round_.start, set(dice) & set(round_.standing)
    if not start.dice:
        return DiceChange.STOOD if len(dice) == 2 else DiceChange.AWAITED
    if set(dice) == set(start.dice):
        return DiceChange.PUT_RIGHT
    if kept and kept == set(dice):
        return DiceChange.NONE
    if round_.undoing(now) and (len(dice) < 2 or round_.history.once_stood(dice)):
        return DiceChange.NONE
    if kept and round_.evidence.are_rivals([die.cell for die in set(dice) ^ set(round_.standing)]):
        return DiceChange.MISPLACED
    nothing_played = start.mover is start.roller and round_.pieces == round_.pieces_at_roll
    if nothing_played and (now == round_.pieces or kept):
        return DiceChange.REARRANGED
    if kept and False in _rulings(round_, round_.pieces) and not round_.coverage.interrupted:
        return DiceChange.MOVED
    return DiceChange.LIFTED


def follow_uncovered(round_: Round, revealed: dict[Cell, str]) -> None:
    """What a die hid or made doubtful, and whatever is `revealed` as both are lifted, was laid while they stood."""
    evidence = round_.evidence
    pieces = with_marks(round_.pieces, evidence.uncovered(round_.now()) | ({} if evidence.reading.dice else revealed))
    if round_.start.dice and pieces != round_.pieces:
        follow_colours(round_, pieces)
        round_.note_pieces(pieces)


def _follow_missed_dice(round_: Round) -> None:
    """Two things that came and went between rounds may have been dice. If both players passed, the other now rolls."""
    cells = {cell for cell in round_.evidence.possible_dice if round_.start.at(cell) == "."}
    if round_.vague_pair and not round_.vague_pair & cells:
        round_.history.set_roller(None)
        round_.note_vague_pair(set())
    if len(cells) == 2:
        round_.note_vague_pair(cells)


def follow_dice(round_: Round, dice: Dice) -> None:
    if not round_.start.dice:
        _follow_missed_dice(round_)
    match dice_change(round_, dice):
        case DiceChange.AWAITED:
            round_.note_dice(dice)
            if round_.setting_up(round_.now()):
                round_.history.start_from(round_.now())
        case DiceChange.STOOD:
            if not _resume_round(round_, dice):
                _open_round(round_, dice)
        case DiceChange.PUT_RIGHT:
            round_.note_dice(round_.start.dice)
        case DiceChange.REARRANGED:
            _rearrange(round_, dice)
        case DiceChange.MISPLACED:
            round_.history.set_dice(dice)
            round_.note_dice(dice)
            round_.undergo(Happening.MISS)
        case DiceChange.MOVED:
            round_.note_dice(dice)
        case DiceChange.LIFTED:
            maybe_moved = bool(set(dice) & set(round_.standing)) and not round_is_done(round_, round_.pieces)
            _end_round(round_, round_.now(), stood_again=bool(dice))
            if maybe_moved:
                round_.undergo(Happening.MISS)
            dice = round_.evidence.dice(())  # afresh, even where one stands on the same cell
            round_.note_dice(dice)
            if len(dice) == 2 and not outcome(round_.start):
                _open_round(round_, dice)


def _rulings(round_: Round, pieces: Pieces) -> list[bool | None]:
    """On the turns that the round has left, if nothing more is laid."""
    start, evidence = round_.start, round_.evidence
    first = start.mover is not None and evidence.rule(start, pieces).legal
    if first is False or start.mover is not start.roller:
        return [first]
    return [first, evidence.rule(position_after(start, pieces), pieces).legal]


def round_is_done(round_: Round, pieces: Pieces) -> bool:
    """Whether both have played legally, if the follower has passed."""
    return all(_rulings(round_, pieces))


def _rearrange(round_: Round, dice: Dice) -> None:
    """After a new roll, or a round that both may have passed, either player may be the roller."""
    start = round_.start
    same_roll = sorted(die.value for die in dice) == sorted(die.value for die in start.dice)
    one_stayed = bool(set(dice) & set(round_.standing))
    if not (same_roll or one_stayed) or could_pass(round_, start.roller):
        round_.history.set_roller(None)
    if not same_roll and round_.evidence.was_behind_dice & round_.evidence.reading.hidden:
        round_.undergo(Happening.MISS)  # a whole round may have been played there
    round_.history.set_dice(dice if len(dice) == 2 else ())
    round_.note_dice(dice)


def _resume_round(round_: Round, dice: Dice) -> bool:
    """Whether these dice were lifted too soon, and are back."""
    turns = round_.history.turns
    if not turns or turns[-1].legal or set(turns[-1].before.dice) != set(dice):
        return False
    follower_waits = not turns[-1].changed and len(turns) > 1 and turns[-2].before.dice == turns[-1].before.dice
    round_.reopen_turn(len(turns) - 2 if follower_waits else len(turns) - 1)
    return True


def _laid_before_the_dice(round_: Round, now: Pieces) -> bool:
    """Whether more was laid than the OKTO piece, which alone may come first."""
    start = round_.start
    early = sum(new != "." for _, new in changes(start.pieces, round_.pieces).values())
    set_up_unseen = count_pieces(start.pieces) < OPENING_PIECES[start.rules.start] <= count_pieces(now)
    if not early and set_up_unseen and round_.setting_up(round_.pieces):
        return now != round_.pieces
    return early > 1


def _open_round(round_: Round, dice: Dice) -> None:
    now = round_.now()
    early = _laid_before_the_dice(round_, now)
    if early or (round_.coverage.interrupted and now != round_.start.pieces):
        round_.undergo(Happening.MISS)
        if early or len(colours_laid(round_.start.pieces, now)) > 1:
            round_.skip_to(now)
        round_.history.set_roller(None)
    round_.stand_dice(dice)
    # A piece where a die now stands was taken off, or misread: either way the round starts without it.
    emptied = [cell for cell, _ in dice if round_.start.at(cell) != "."]
    round_.note_earlier_marks(dict.fromkeys(emptied, "."))
    for cell in round_.evidence.unclear.intersection(emptied):  # unless the die is misread, and only leans over it
        round_.evidence.note_unseen(cell, max(0, len(round_.history.turns) - 1))
        round_.undergo(Happening.MISS)


def _end_round(round_: Round, now: Pieces, stood_again: bool) -> None:
    """Where the dice were stood again, `now` may hold some of the next round."""
    history, interrupted = round_.history, round_.coverage.interrupted
    unseen = now != round_.pieces and (stood_again or interrupted)
    final = now
    if round_is_done(round_, round_.pieces) and not (unseen and interrupted and round_is_done(round_, now)):
        final, unseen = round_.pieces, False
    seen_whole = round_.coverage.may_call_fouls
    if unseen:
        round_.undergo(Happening.MISS)
    start, first = round_.start, len(history.turns)
    follow_colours(round_, final, ending=True)
    while round_.start.dice and round_.start.mover and not outcome(round_.start):
        round_.close_turn(round_.rule(final))
        final = round_.start.pieces
    explained = round_.start.pieces == final and all(turn.legal for turn in history.turns[first:])
    if unseen and not explained:  # more than the rest of this round was played
        history.turns[first:], history.turn_start = [], start
        history.skip_to(final)
    elif round_.start.dice and not outcome(round_.start):
        history.skip_to(final)
    if not seen_whole:
        history.set_roller(None)
    round_.undergo(Happening.CATCH_UP if explained or not unseen else Happening.MISS)
    round_.note_pieces(round_.start.pieces)
