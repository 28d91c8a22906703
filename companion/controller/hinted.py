"""Following a hint on screen: tap by tap, or all at once."""

from dataclasses import replace

from companion.controller import touch
from companion.controller.view import Advice
from companion.game.moment import Moment
from companion.game.phase import Phase
from okto import Cell, Hint, OktoPiece, Place
from okto.moves import unplayed_dice
from okto.state import GameState


def ready_for_tap(moment: Moment, hint: Hint, cell: Cell) -> Moment:
    """So that a tap on one of the hint's cells does what the hint says there, unless the player chose another die."""
    position, draft = moment.state.position, moment.draft
    if position.in_hand:
        value = dict(hint.dice).get(cell)
        okto_due = touch.phase_of(moment) is Phase.OKTO and any(isinstance(move, OktoPiece) for move in hint.moves)
        if value is None or value not in position.in_hand or draft.die is not None or okto_due:
            return moment
        return replace(moment, draft=replace(draft, die=position.in_hand.index(value), okto_declined=True))
    placements = {hint.dice[move.die]: set(move.cells) for move in hint.moves if isinstance(move, Place)}
    hinted = {die: placements.get(position.dice[die], set()) for die in unplayed_dice(position)}
    die = next((die for die, cells in hinted.items() if cell in cells), None)
    if die is None or cell in draft.cells:
        return moment
    if draft.cells and set(draft.cells) == hinted.get(1 - die) and touch.can_finish_die(moment):
        return touch.finish_die(moment)
    return replace(moment, draft=replace(draft, die=die)) if draft.die is None else moment


def played(moment: Moment, advice: Advice) -> Moment:
    """From where the hint was asked for, since any taps since then were part of it."""
    asked = advice.position
    start = replace(moment.state.turn_start, dice=asked.dice, in_hand=asked.in_hand)
    moment = Moment(GameState(start, asked, moment.state.turns))
    for move in advice.hint.moves:
        moment = touch.push(moment, move)
    return moment
