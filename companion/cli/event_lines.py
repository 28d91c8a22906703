"""The controller's events in the terminal, for people or as JSON."""

from typing import Any

from companion.cli.output import violations_data
from companion.controller import events
from companion.text.events import event_text
from companion.text.turns import final_result, result_lines, turn_lines
from okto import Turn
from okto.format import dice_to_list
from okto.state import GameState

Line = dict[str, Any]


def turn_data(kind: str, turn: Turn) -> Line:
    return {
        "event": kind,
        "player": turn.player,
        "dice": dice_to_list(turn.before.dice),
        "pieces": turn.after,
        "legal": turn.legal,
        "violations": violations_data(turn.violations if turn.legal is False else (), turn.player),
        "settled": turn.settled,
        "guessed_dice": turn.guessed_dice,
    }


def end_data(state: GameState) -> Line:
    result = final_result(state)
    return {"event": "end", "winner": result and result.winner, "stock": state.position.stock._asdict()}


def event_data(event: events.Event) -> list[Line]:
    match event:
        case events.TurnFinished(turn):
            return [turn_data("turn" if turn.changed else "pass", turn)]
        case events.TurnTakenBack(turn) if turn.changed:
            return [turn_data("takeback", turn)]
        case events.TurnRevised(old, turn):
            withdrawn = [turn_data("takeback", old)] if old.changed else []
            return [*withdrawn, turn_data("turn" if turn.changed else "pass", turn)]
        case events.Thrown(values):
            return [{"event": "roll", "values": values}]
        case events.FoulCalled(player, violations):
            return [{"event": "foul", "player": player, "violations": violations_data(violations, player)}]
        case events.FoulMended(player):
            return [{"event": "mended", "player": player}]
        case events.GameEnded(result):
            return [{"event": "win", "player": result.winner}]
        case events.GameBegan(previous) if previous:
            return [end_data(previous.state) | {"event": "new_game"}]
        case events.SightLost():
            return [{"event": "gap"}]
        case events.ViewBlocked():
            return [{"event": "unreadable", "message": event_text(event)}]
    return []


def event_lines(event: events.Event) -> list[str]:
    match event:
        case events.TurnFinished(turn, number) | events.TurnRevised(_, turn, number):
            return turn_lines(number, turn)
        case events.GameBegan(previous) if previous:
            return [*result_lines(previous.state), event_text(event)]
    text = event_text(event)
    return [text] if text else []
