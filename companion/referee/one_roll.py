"""A round's dice have one face each, so what either turn needs of an unsure die bears on the other."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from companion.doubts import Values, variants
from companion.referee.faces import DiceFaces
from okto import Die, Fault, Position, Turn, is_legal_turn
from okto.judge import turn_faults
from okto.position import is_playable, with_marks

Turns = tuple[Turn, Turn]  # the roller's and the follower's


def with_one_roll(faces: DiceFaces, first: Turn, second: Turn) -> Turns:
    differing = {die.cell for die in set(first.before.dice) ^ set(second.before.dice)}
    rulings, turns = {first.legal, second.legal}, None
    if rulings == {True} and differing:
        turns = _reconciled(faces, first, second)
    elif None in rulings:
        turns = _vouching(faces, first, second)
    if turns is None and differing and differing <= {*first.settled, *first.guessed_dice}:
        turns = _rulings_kept(faces, first, second)
    return (faces.with_guesses(turns[0]), faces.with_guesses(turns[1])) if turns else (first, second)


def _with_dice(turn: Turn, dice: tuple[Die, ...]) -> Turn:
    return replace(turn, before=replace(turn.before, dice=dice))


def _is_legal(turn: Turn) -> bool:
    return is_playable(turn.before) and is_legal_turn(turn.before, turn.after)


def _under_each_roll(values: Values, known: Position, first: Turn, second: Turn) -> Iterator[Turns]:
    """With these faces for the dice of `known`, likeliest first."""
    for start, _ in variants(known, first.after, {}, values):
        yield _with_dice(first, start.dice), _with_dice(second, start.dice)


def _without_strays(turn: Turn) -> Turn:
    """A piece that touches neither die makes a foul under every face. The rest of the turn still speaks for one."""
    strays = [cell for each in turn.violations if each.fault is Fault.UNCONNECTED for cell in each.cells]
    return replace(turn, after=with_marks(turn.after, {cell: turn.before.at(cell) for cell in strays}))


def _agreed_roll(faces: DiceFaces, first: Turn, second: Turn) -> tuple[Die, ...] | None:
    """The likeliest faces that make either turn legal, if they also make the other legal."""
    unsure = faces.of(first.before)
    if not (unsure or faces.not_firm(first.before)) or not (first.changed and second.changed):
        return None
    pairs = _under_each_roll(unsure, first.before, first, second)
    pair = next((pair for pair in pairs if any(map(_is_legal, pair))), None)
    if pair is None:  # no look offered a face that suits either, and the others are in no order
        rolls = (_under_each_roll(values, first.before, first, second) for values in faces.conceivable(first.before))
        pair = next((pair for pair in chain.from_iterable(rolls) if all(map(_is_legal, pair))), None)
    return pair[0].before.dice if pair and all(map(_is_legal, pair)) else None


def _vouching(faces: DiceFaces, first: Turn, second: Turn) -> Turns | None:
    """Two turns that agree on an unreadable die vouch for each other. A foul stays one."""
    dice = _agreed_roll(faces, _without_strays(first), _without_strays(second))
    if dice is None:
        return None
    settled = {*faces.of(first.before), *dict(set(dice) - set(first.before.dice))}

    def vouched(turn: Turn) -> Turn:
        if turn.legal is False:
            return _explained(turn, _with_dice(turn, dice))
        return replace(_with_dice(turn, dice), legal=True, settled=tuple(sorted({*turn.settled, *settled})))

    return vouched(first), vouched(second)


def _reconciled(faces: DiceFaces, first: Turn, second: Turn) -> Turns:
    """For two turns that were found legal under different faces of one die.

    If no face suits both, one of them is a foul, and only a clear look at the die says which is not.
    """
    known = faces.with_known_faces(first.before)
    for pair in _under_each_roll(faces.of(known), known, first, second):
        if all(map(_is_legal, pair)):
            return pair
    is_unsure = any(cell in faces.of(known) for cell, _ in set(first.before.dice) - set(second.before.dice))
    return Turn(known, first.after, None), Turn(second.before, second.after, None) if is_unsure else second


def _rulings_kept(faces: DiceFaces, first: Turn, second: Turn) -> Turns | None:
    """Under the likeliest faces that change neither ruling. A foul under every face thus takes the other turn's."""
    rulings = _is_legal(first), _is_legal(second)
    for one, other in _under_each_roll(faces.of(second.before), second.before, first, second):
        if (_is_legal(one), _is_legal(other)) == rulings:
            return _explained(first, one), _explained(second, other)
    return None


def _explained(old: Turn, new: Turn) -> Turn:
    """A foul that was explained by the old faces is explained by the new."""
    if old.legal is False and old.violations == turn_faults(old.before, old.after):
        return replace(new, violations=turn_faults(new.before, new.after))
    return new
