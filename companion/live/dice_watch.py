"""Rounds open and close with the dice: stood, moved, lifted, or replaced out of sight."""

from dataclasses import replace

from companion.live.history import following
from companion.live.play import OPENING_PIECES, Play, colours_laid, count_pieces
from companion.live.turn_watch import could_pass, follow_colours
from okto import Die, Position, outcome
from okto.position import Pieces, changes


def follow_dice(play: Play, dice: tuple[Die, ...]) -> None:
    now, base, kept = play.now(), play.base, set(dice) & set(play.standing)
    if not base.dice:
        play.standing = dice
        if len(dice) == 2:
            _open_round(play, dice)
        elif play.setting_up(now):
            play.base = Position.of(base.board, now, rules=base.rules)
    elif set(dice) == set(base.dice):
        play.standing = base.dice
    elif len(kept) == len(dice) > 0:
        pass  # nothing new, or one die is in someone's hand
    elif play.undoing(now) and (len(dice) < 2 or play.history.once_stood(dice)):
        pass  # the dice are on their way back to an earlier round
    elif base.mover is base.roller and play.pieces == play.at_roll and (now == play.pieces or kept):
        # Nothing is played yet, so the roller may still move the dice. After a new roll, or a round
        # that both may have passed, either player may be the roller.
        same_roll = sorted(die.value for die in dice) == sorted(die.value for die in base.dice)
        roller = base.roller if (same_roll or kept) and not could_pass(play, base.roller) else None
        play.base, play.standing = (
            replace(base, dice=dice if len(dice) == 2 else (), roller=roller, mover=roller),
            dice,
        )
    elif kept and not _round_done(play, play.pieces) and not play.after_gap:
        play.standing = dice
    else:
        _end_round(play, now, fresh=bool(dice))
        play.standing = dice
        if len(dice) == 2 and not outcome(play.base):
            _open_round(play, dice, reopen=False)


def _round_done(play: Play, pieces: Pieces) -> bool:
    """Whether both have played legally, if the follower has passed."""
    if play.base.mover is None or not play.evidence.rule(play.base, pieces).legal:
        return False
    return play.base.mover is not play.base.roller or bool(
        play.evidence.rule(following(play.base, pieces), pieces).legal
    )


def _open_round(play: Play, dice: tuple[Die, ...], reopen: bool = True) -> None:
    turns = play.history.turns
    if reopen and turns and set(turns[-1].before.dice) == set(dice) and not turns[-1].legal:
        # The dice were lifted too soon, and are back.
        both = not turns[-1].changed and len(turns) > 1 and turns[-2].before.dice == turns[-1].before.dice
        play.history.reopen(len(turns) - 1 - both)
        play.standing = play.base.dice
        return
    now = play.now()
    early = sum(new != "." for _, new in changes(play.base.pieces, play.pieces).values())
    if (
        play.setting_up(play.pieces)
        and count_pieces(play.base.pieces) < OPENING_PIECES[play.base.rules.start] < count_pieces(now) + 1
    ):
        early = early or 2 * (now != play.pieces)
    if early > 1 or (play.after_gap and now != play.base.pieces):
        play.trusted = False
        if early > 1 or len(colours_laid(play.base.pieces, now)) > 1:
            play.history.skip_to(now)
            play.pieces = now
        play.base = replace(play.base, roller=None, mover=None)
    play.base, play.at_roll = replace(play.base, dice=dice), play.pieces
    # A piece where a die now stands was taken off, or misread: either way the round starts without it.
    play.history.adopt({die.cell: "." for die in dice})


def _end_round(play: Play, now: Pieces, fresh: bool) -> None:
    """The dice are gone, or `fresh` ones stand. In the second case `now` may hold some of the next round."""
    unseen = now != play.pieces and (fresh or play.after_gap)
    if _round_done(play, play.pieces) and not (unseen and play.after_gap and _round_done(play, now)):
        final, unseen = play.pieces, False
    else:
        final = now
    followed, play.trusted = play.trusted, play.trusted and not unseen
    start, first = play.base, len(play.history.turns)
    follow_colours(play, final, ending=True)
    while play.base.dice and play.base.mover and not outcome(play.base):
        play.close(play.rule(final))
        final = play.base.pieces
    explained = play.base.pieces == final and all(turn.legal for turn in play.history.turns[first:])
    if unseen and not explained:  # more than the rest of this round was played
        play.history.turns[first:], play.base = [], start
    if (unseen and not explained) or (play.base.dice and not outcome(play.base)):
        play.history.skip_to(final)
    if not followed:
        play.base = replace(play.base, roller=None, mover=None)
    play.trusted, play.pieces = explained or not unseen, play.base.pieces
