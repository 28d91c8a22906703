"""Play on screen: from taps to moves. Each function returns the next moment, or raises `CommandRefusedError`."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from companion.controller.events import CommandRefusedError, NotNow, Refused
from companion.game.moment import Draft, Moment
from companion.game.phase import Phase
from okto import Cell, Move, OktoPiece, Place, Position, Roll, StandDie, legal_placements
from okto.moves import must_roll, okto_cells, unplayed_dice
from okto.obstacles import cell_price, okto_obstacle, placement_obstacle
from okto.placements import Placements
from okto.position import changes, is_playable, stacks_left
from okto.state import GameState

_placements = lru_cache(maxsize=4)(legal_placements)


def phase_of(moment: Moment) -> Phase:
    position, draft = moment.state.position, moment.draft
    if moment.state.result:
        return Phase.OVER
    if position.roller is None:
        return Phase.CHOOSE_ROLLER
    if must_roll(position):
        return Phase.ROLL
    if not draft.okto_declined and okto_cells(position):
        return Phase.OKTO
    if position.in_hand:
        return Phase.STAND_DICE
    return Phase.IN_PROGRESS if draft.cells or position.played else Phase.TO_PLAY


def fitting(position: Position, die: int, draft: Draft) -> Placements:
    """The die's placements that hold the draft's cells, and leave the discs for its stacks."""
    return _placements(position, die).using(draft.cells).leaving(len(draft.stacks))


def active_die(moment: Moment) -> int:
    """The die that the next tap is for: the chosen one, or else the first that can pay for something."""
    position, chosen = moment.state.position, moment.draft.die
    if position.in_hand:
        return min(chosen or 0, len(position.in_hand) - 1)
    dice = unplayed_dice(position)
    if chosen is not None and chosen in dice:
        return chosen
    return next((die for die in dice if _placements(position, die).cells()), dice[0])


def points_of(position: Position, cells: tuple[Cell, ...]) -> int:
    return sum(cell_price(position, cell) for cell in cells)


def points_left(position: Position, die: int, draft: Draft) -> int:
    """The least that still completes this die."""
    return min(fitting(position, die, draft).spends(), default=0) - points_of(position, draft.cells)


def _drafted(moment: Moment) -> Place:
    return Place(active_die(moment), moment.draft.cells, moment.draft.stacks)


def can_finish_die(moment: Moment) -> bool:
    return phase_of(moment) in (Phase.TO_PLAY, Phase.IN_PROGRESS) and moment.state.allows(_drafted(moment))


def can_stack(moment: Moment) -> bool:
    position, draft, phase = moment.state.position, moment.draft, phase_of(moment)
    if position.mover is None or stacks_left(position, position.mover) <= len(draft.stacks):
        return False
    if phase in (Phase.TO_PLAY, Phase.IN_PROGRESS):
        return bool(fitting(position, active_die(moment), draft).leaving(len(draft.stacks) + 1))
    return phase is Phase.OKTO and position.stock.of(position.mover) > 1


def push(moment: Moment, move: Move) -> Moment:
    state, draft = moment.state.with_move(move), moment.draft
    spent = list(draft.spent)
    if isinstance(move, Place):
        spent[move.die] = points_of(moment.state.position, move.cells)
    if isinstance(move, Roll) or len(state.turns) > len(moment.state.turns):
        return replace(moment, state=state, draft=Draft())
    okto_declined = draft.okto_declined or isinstance(move, StandDie)
    return replace(moment, state=state, draft=Draft(okto_declined=okto_declined, spent=(spent[0], spent[1])))


def pass_where_forced(moment: Moment) -> Moment | None:
    """One die that can pay for nothing. Playing the other first could not change that."""
    if phase_of(moment) not in (Phase.TO_PLAY, Phase.IN_PROGRESS) or moment.draft.cells:
        return None
    position = moment.state.position
    blocked = [die for die in unplayed_dice(position) if not _placements(position, die).cells()]
    return push(moment, Place(blocked[0])) if blocked else None


def _require(moment: Moment, *phases: Phase) -> Phase:
    phase = phase_of(moment)
    if phase in phases:
        return phase
    reasons = {Phase.OVER: NotNow.GAME_OVER, Phase.CHOOSE_ROLLER: NotNow.CHOOSE_ROLLER, Phase.ROLL: NotNow.ROLL_FIRST}
    raise CommandRefusedError(reasons.get(phase, NotNow.ALREADY_ROLLED))


def roll(moment: Moment, values: tuple[int, int]) -> Moment:
    _require(moment, Phase.ROLL)
    if not moment.state.allows(Roll(*values)):
        raise CommandRefusedError(NotNow.NO_ROOM)
    return push(moment, Roll(*values))


def skip_okto(moment: Moment) -> Moment:
    _require(moment, Phase.OKTO)
    return replace(moment, draft=Draft(okto_declined=True))


def stack_next(moment: Moment, on: bool) -> Moment:
    if on and not can_stack(moment):
        raise CommandRefusedError(NotNow.NO_STACK)
    return replace(moment, draft=replace(moment.draft, stack_next=on))


def choose_die(moment: Moment, die: int) -> Moment:
    """The pieces of a half-played die go with the choice where they can, and are otherwise lifted."""
    phase = _require(moment, Phase.STAND_DICE, Phase.TO_PLAY, Phase.IN_PROGRESS)
    position, draft = moment.state.position, replace(moment.draft, die=die)
    if phase is Phase.STAND_DICE:
        return replace(moment, draft=replace(draft, die=min(max(die, 0), 1)))
    if die not in unplayed_dice(position):
        raise CommandRefusedError(NotNow.DIE_PLAYED)
    if not fitting(position, die, draft):
        draft = replace(draft, cells=(), stacks=())
    return _completed(replace(moment, draft=draft))


def finish_die(moment: Moment) -> Moment:
    _require(moment, Phase.TO_PLAY, Phase.IN_PROGRESS)
    if not can_finish_die(moment):
        raise CommandRefusedError(NotNow.DIE_UNFINISHED)
    return push(moment, _drafted(moment))


def stand_die(moment: Moment, cell: Cell) -> Moment:
    move = StandDie(cell, moment.state.position.in_hand[active_die(moment)])
    if not moment.state.allows(move):
        raise CommandRefusedError(Refused(NotNow.CELL_TAKEN, cell))
    return push(moment, move)


def tap(moment: Moment, cell: Cell) -> Moment:
    phase = _require(moment, Phase.OKTO, Phase.STAND_DICE, Phase.TO_PLAY, Phase.IN_PROGRESS)
    position, draft = moment.state.position, moment.draft
    if phase is Phase.OKTO:
        move = OktoPiece(cell, draft.stack_next)
        if not moment.state.allows(move):
            raise CommandRefusedError(Refused(okto_obstacle(position, move), cell))
        return push(moment, move)
    if phase is Phase.STAND_DICE:
        return stand_die(moment, cell)
    if cell in dict(position.dice):
        return choose_die(moment, list(dict(position.dice)).index(cell))
    if cell in draft.cells:
        cells, stacks = (tuple(each for each in group if each != cell) for group in (draft.cells, draft.stacks))
        return replace(moment, draft=replace(draft, cells=cells, stacks=stacks))
    return _lay(moment, cell)


def _lay(moment: Moment, cell: Cell) -> Moment:
    """With the active die if it can pay, and otherwise with the other."""
    position, draft, active = moment.state.position, moment.draft, active_die(moment)
    stacks = (*draft.stacks, cell) if draft.stack_next else draft.stacks
    wanted = replace(draft, cells=(*draft.cells, cell), stacks=stacks, stack_next=False)
    for die in sorted(unplayed_dice(position), key=lambda die: die != active):
        if fitting(position, die, wanted):
            return _completed(replace(moment, draft=replace(wanted, die=die)))
    if draft.cells and can_finish_die(moment) and not position.played:
        with suppress(CommandRefusedError):
            finished = finish_die(moment)
            return tap(stack_next(finished, draft.stack_next), cell)
    obstacle = placement_obstacle(position, cell, active, draft.cells, len(stacks))
    die, points = position.dice[active].value, points_left(position, active, draft)
    raise CommandRefusedError(Refused(obstacle, cell, cell_price(position, cell), die, points))


def _completed(moment: Moment) -> Moment:
    """A die completes by itself once nothing more can be added to it."""
    draft = moment.draft
    more = set(fitting(moment.state.position, active_die(moment), draft).cells()) - set(draft.cells)
    return push(moment, _drafted(moment)) if draft.cells and not more else moment


def restarted(state: GameState) -> Moment:
    """At the start of the open turn, without any dice that no turn could be played from."""
    start = state.turn_start
    if len(start.dice) >= 2 and start.roller and not is_playable(start):
        start = replace(start, dice=(), played=(), in_hand=(), mover=start.roller)
    if len(start.played) == 2:
        start = replace(start, played=())
    return Moment(replace(state, turn_start=start, position=start))


def taken_over(state: GameState) -> Moment:
    """From a real table. A half-laid turn is tapped in again, and starts afresh if it cannot be."""
    start = restarted(state)
    laid = changes(state.turn_start.pieces, state.position.pieces)
    if not laid or not is_playable(start.state.position) or any(new == "." for _, new in laid.values()):
        return start
    for first in unplayed_dice(start.state.position):
        moment, waiting = replace(start, draft=Draft(die=first, okto_declined=True)), dict(laid)
        while waiting and (step := _tap_any(moment, waiting)):
            moment, cell = step
            del waiting[cell]
        if not waiting and moment.state.turns == state.turns:
            return moment
    return start


def _tap_any(moment: Moment, waiting: dict[Cell, tuple[str, str]]) -> tuple[Moment, Cell] | None:
    mover = moment.state.position.mover
    for cell, (_, mark) in waiting.items():
        if mover and mark.lower() == mover.mark and cell not in dict(moment.state.position.dice):
            with suppress(CommandRefusedError):
                return tap(stack_next(moment, mark.isupper()), cell), cell
    return None
