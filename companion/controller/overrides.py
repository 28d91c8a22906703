"""The players' own word on the game: whose turn it is, the stock, the rules, and what is on a cell."""

from dataclasses import replace

from companion.controller.events import CommandRefusedError, NotNow
from okto import Cell, Colour, Die, Position, Result, Rules, Stock
from okto.board import steps_between
from okto.position import with_marks
from okto.rounds import stock_after, with_rules
from okto.state import GameState


def with_turn(state: GameState, roller: Colour, mover: Colour) -> GameState:
    """Nobody gets to play the same dice twice. Between rounds, the roller is the one to move."""
    start = state.turn_start
    if len(start.dice) < 2:
        mover = roller
    if (roller, mover) == (start.roller, start.mover):
        return state
    round_half_over = any(map(state.has_played_these_dice, Colour))
    if round_half_over and (state.has_played_these_dice(mover) or mover is roller):
        raise CommandRefusedError(NotNow.TURN_PLAYED)
    played = start.played if mover is start.mover else ()
    return replace(
        state,
        turn_start=replace(start, roller=roller, mover=mover, played=played),
        position=replace(state.position, roller=roller, mover=mover),
    )


def with_stock(state: GameState, shown: Stock, stock: Stock) -> GameState:
    """The players hold `stock` where the screen shows `shown`."""

    def shifted(position: Position) -> Position:
        held = position.stock
        return replace(
            position, stock=Stock(held.red + stock.red - shown.red, held.yellow + stock.yellow - shown.yellow)
        )

    return replace(state, turn_start=shifted(state.turn_start), position=shifted(state.position))


def with_other_rules(state: GameState, rules: Rules) -> GameState:
    return replace(state, turn_start=with_rules(state.turn_start, rules), position=with_rules(state.position, rules))


def with_agreement(state: GameState, result: Result) -> GameState:
    if state.result:
        raise CommandRefusedError(NotNow.GAME_OVER)
    return replace(state, agreed=result)


def nearest_die(dice: list[Cell], cell: Cell) -> Cell:
    """The one that a third die, put on this cell, takes the place of."""
    return min(dice, key=lambda at: steps_between(at, cell))


def with_content(position: Position, cell: Cell, content: str | int) -> Position:
    """Discs go to and from the stock, with no sacrifice."""
    dice = {at: value for at, value in position.dice if at != cell}
    if isinstance(content, int):
        if len(dice) >= 2:
            del dice[nearest_die(list(dice), cell)]
        dice[cell] = content
    pieces = with_marks(position.pieces, {cell: content if isinstance(content, str) else "."})
    stock = stock_after(replace(position, rules=replace(position.rules, sacrifice=False)), pieces)
    edited = replace(position, pieces=pieces, stock=stock)
    if dice == dict(position.dice):
        return edited
    mover = position.mover if len(dice) == 2 else position.roller
    return replace(edited, dice=tuple(Die(*die) for die in dice.items()), in_hand=(), played=(), mover=mover)
