"""The one wording of each event."""

from companion.coach.reasons import moves_text, reason
from companion.controller import events
from companion.controller.events import Event
from companion.controller.view import Advice
from companion.language import _, explain, sentence
from companion.text.fouls import spoken_foul
from companion.text.refusals import refusal_text
from companion.text.turns import ruling_text
from companion.text.verdicts import result_text
from okto import Turn


def advice_text(advice: Advice) -> str:
    moves = moves_text(advice.position, advice.hint)
    return moves if advice.is_computers_turn else f"{moves} {reason(advice.position, advice.hint)}"


def _finished(turn: Turn) -> str:
    if turn.legal is None:
        return _("I could not judge what {colour} played.", colour=turn.player)
    return sentence(_("{colour} passes.", colour=turn.player)) if turn.legal and not turn.changed else ""


def _rolled(event: events.Rolled) -> str:
    first, second = event.values
    if event.player is None:
        text = _("The dice show {first} and {second}.", first=first, second=second)
    else:
        text = sentence(_("{colour} rolled {first} and {second}.", colour=event.player, first=first, second=second))
    return _("OKTO! {roll}", roll=text) if first == second == 8 else text


def event_text(event: Event) -> str:
    """Empty for what needs no word, such as a legal turn."""
    match event:
        case events.GameBegan(previous) if previous:
            return _("A new game begins.")
        case events.Rolled():
            return _rolled(event)
        case events.TurnFinished(turn):
            return _finished(turn)
        case events.TurnRevised(old, turn) if turn.legal and not old.legal:
            if old.legal is False:
                return _("The foul is cleared. Play on.")
            return _("Now I can see it: {colour} played a legal turn.", colour=turn.player)
        case events.TurnTakenBack(turn) if turn.changed:
            return sentence(_("{colour} takes a turn back.", colour=turn.player))
        case events.TurnOverruled(turn, number) if number:
            return _("Turn {number}: {ruling}.", number=number, ruling=ruling_text(turn))
        case events.FoulCalled(player, violations):
            return " ".join([_("Foul!"), *(str(spoken_foul(violation, player)) for violation in violations)])
        case events.FoulMended():  # by the player, or by a better reading
            return _("The foul is cleared. Play on.")
        case events.GameEnded(result):
            return result_text(result)
        case events.SightLost():
            return _("I may have missed some of the play.")
        case events.Advised(advice):
            return advice_text(advice)
        case events.LaidOtherwise():
            return _("That is not the turn that the computer asked for.")
        case events.Refused():
            return refusal_text(event)
        case events.ViewBlocked(problem) | events.Failed(problem):
            return sentence(explain(problem)).rstrip(".") + "."
    return ""
