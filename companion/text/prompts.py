"""What to do now: one sentence to read from a metre away, a line under it, and the next steps."""

from dataclasses import dataclass, replace

from companion.coach.reasons import reason
from companion.controller import commands
from companion.controller.commands import Command
from companion.controller.view import View
from companion.game.marks import is_higher_die
from companion.game.phase import Phase
from companion.language import _, explain, ngettext, sentence, side_name
from companion.referee.rulings import Question
from companion.text.events import advice_text
from companion.text.fouls import foul_banner
from companion.text.phrases import cell_list, doubt_text
from companion.text.questions import answer_text, in_steady_order, question_text, unseen_text
from companion.text.turns import opening_text
from companion.text.verdicts import result_detail, result_headline
from okto import Colour, Stall, cell_name
from okto.moves import can_roll, discs_needed
from okto.position import stacks_left
from okto.stalls import STALL_ROUNDS

MOST_ANSWERS = 3  # more than these are offered only beside the close-up


@dataclass(frozen=True)
class Action:
    label: str
    command: Command


@dataclass(frozen=True)
class Prompt:
    headline: str
    detail: str = ""
    actions: tuple[Action, ...] = ()  # the obvious next step first
    rule: str = ""  # the booklet's number for the rule that was broken


def prompt_for(view: View) -> Prompt:
    if view.violations:
        return _foul(view)
    if view.result:
        return Prompt(
            result_headline(view.result), result_detail(view.result), (Action(_("Rematch"), commands.Rematch()),)
        )
    if view.problem:
        return Prompt(_("I cannot read the board"), sentence(explain(view.problem)).rstrip(".") + ".")
    if view.question:
        return _asking(view, view.question)
    prompt = _computers_turn(view) or _by_phase(view)
    if view.draw_declined:
        return replace(prompt, detail=_("The computer declines: it still hopes to win."))
    if view.stall and (view.phase is Phase.ROLL or view.round_done):
        return _stalled(view, view.stall, prompt)
    if view.advice and not view.advice.is_computers_turn:
        playing = () if view.game.details.at_table else (Action(_("Play it"), commands.PlayHint()),)
        return replace(prompt, detail=reason(view.advice.position, view.advice.hint), actions=playing + prompt.actions)
    return prompt


def _foul(view: View) -> Prompt:
    headline, detail = foul_banner(view.violations, view.player)
    can_allow = view.phase is Phase.FOUL and not view.result
    actions = (Action(_("Let it stand"), commands.AllowTurn()),) if can_allow else ()
    return Prompt(headline, detail, actions, view.violations[0].rule)


def _asking(view: View, question: Question) -> Prompt:
    answers = in_steady_order(question)[::-1] if len(question.answers) <= MOST_ANSWERS else []
    actions = tuple(Action(answer_text(question, each), commands.CorrectCell(question.cell, each)) for each in answers)
    return Prompt(question_text(view, question), _("The ruling depends on it."), actions)


def draw_action(view: View) -> Action:
    if view.game.details.computer:
        return Action(_("Offer a draw"), commands.OfferDraw())
    return Action(_("Agree a draw"), commands.AgreeDraw())


def _stalled(view: View, stall: Stall, playing_on: Prompt) -> Prompt:
    """Between rounds. The draw is offered beside the usual next step."""
    why = {
        Stall.JAMMED: _("No die can place another piece."),
        Stall.NO_WAY_THROUGH: _("Nobody can connect without the free piece of a double 8."),
        Stall.NO_PROGRESS: _("The game has barely moved in {count} rounds.", count=STALL_ROUNDS),
    }[stall]
    if not (view.round_done or can_roll(view.position)):
        return Prompt(_("The game has stalled"), why, (draw_action(view),))
    if view.is_computers_turn and not view.game.details.at_table:  # its roll is a moment away
        return playing_on
    detail = _("{why} Take a draw, or play on. {step}.", why=why, step=playing_on.headline)
    return Prompt(_("The game has stalled"), detail, (*playing_on.actions, draw_action(view)))


def _computers_turn(view: View) -> Prompt | None:
    advice, at_table = view.advice, view.game.details.at_table
    if advice and advice.is_computers_turn and not (view.round_done and advice.cells):
        if view.astray:
            return Prompt(_("The computer did not ask for {cells}", cells=cell_list(view.astray)), advice_text(advice))
        if not view.round_done:
            return Prompt(_("Please play this for the computer"), advice_text(advice))
    if view.is_computers_turn and not at_table and view.phase is not Phase.CHOOSE_ROLLER:
        opening = None if view.game.state.turns else view.game.opening
        return Prompt(_("The computer is playing…"), opening_text(opening) if opening else _last_pass(view))
    return None


def _by_phase(view: View) -> Prompt:
    match view.phase:
        case Phase.SET_UP:
            return Prompt(_("Set up the board"), _("Lay the starting pieces. I will follow from there."))
        case Phase.CLEARING:
            return Prompt(_("Starting again?"), _("Set up the board for a new game, or put the pieces back."))
        case Phase.CHOOSE_ROLLER:
            choices = tuple(Action(sentence(side_name(each)), commands.SetTurn(each, each)) for each in Colour)
            return Prompt(_("Who rolls?"), _("In a new game, the higher sum of two dice starts."), choices)
        case Phase.ROLL:
            return _roll(view)
        case Phase.OKTO:
            return _okto(view)
        case Phase.STAND_DICE:
            return _stand_dice(view)
        case Phase.COMPLETE:
            return _complete(view)
        case Phase.TAKING_BACK:
            return Prompt(_("Taking back…"), _("Put the board as it was before the turn, and play on."))
        case Phase.UNSURE:
            return _unsure(view)
    return _play(view)


def _roll_actions(view: View) -> tuple[Action, ...]:
    details = view.game.details
    app_may_roll = not details.at_table or details.app_rolls or view.is_computers_turn
    return (Action(_("Roll"), commands.RollDice()),) if app_may_roll else ()


def _last_pass(view: View) -> str:
    turns = view.game.state.turns
    passed = [turn for turn in turns[-2:] if turn.legal and not turn.changed]
    if not passed or passed[-1] is not turns[-1]:
        return ""
    if len(passed) == 2 and passed[0].before.dice == passed[1].before.dice:
        return _("Neither player could pay for a cell with those dice.")
    return sentence(_("{colour} could not pay for a cell, and passed.", colour=passed[-1].player))


def _roll(view: View) -> Prompt:
    if view.is_computers_turn:
        return Prompt(_("Roll for the computer"), _("It will then say where the dice go."), _roll_actions(view))
    headline = sentence(_("{colour}, roll the dice", colour=view.player)) if view.player else _("Roll the dice")
    opening = opening_text(view.game.opening) if view.game.opening else _("The first path from end to end wins.")
    detail = _last_pass(view) if view.game.state.turns else opening
    return Prompt(headline, detail or _("Then stand each die on a free cell."), _roll_actions(view))


def _stack_actions(view: View) -> tuple[Action, ...]:
    if not view.can_stack or view.player is None:
        return ()
    if view.game.now.draft.stack_next:
        return (Action(_("Plain piece"), commands.StackNextPiece(False)),)
    return (Action(_("Immortal ({count})", count=stacks_left(view.position, view.player)), commands.StackNextPiece()),)


def _okto(view: View) -> Prompt:
    if view.game.details.at_table:
        rolling = _roll_actions(view) if view.game.details.app_rolls else ()
        return Prompt(
            _("Stand the dice on the board"), _("That disc is a pedestal, or the free piece of a double 8."), rolling
        )
    actions = (*_stack_actions(view), Action(_("No free piece"), commands.SkipOkto()))
    headline = sentence(_("OKTO! {colour} gets a free piece", colour=sentence(side_name(view.player or Colour.RED))))
    return Prompt(headline, _("Tap any marked cell, even a rival's."), actions)


def _stand_dice(view: View) -> Prompt:
    position, details = view.position, view.game.details
    if details.at_table and not details.app_rolls:
        return Prompt(_("Stand the dice on the board"), _("The computer is thinking…") if view.thinking else "")
    headline = sentence(_("{colour}: stand the {die}", colour=view.player, die=position.in_hand[view.active_die or 0]))
    if details.at_table and position.okto_open:
        return Prompt(headline, _("OKTO! You may lay one free piece anywhere. Then tap where the dice stand."))
    return Prompt(headline, _("Tap a free cell. Your rival will play from there too."))


def _complete(view: View) -> Prompt:
    player, rolls = view.player or Colour.RED, view.game.details.app_rolls
    if not view.round_done:
        detail = sentence(_("{colour}'s turn is legal.", colour=player))
        return Prompt(sentence(_("{colour}, your turn", colour=player.other)), detail)
    next_roller = (view.position.roller or player).other
    actions = (Action(_("Roll"), commands.RollDice()),) if rolls else ()
    detail = sentence(_("{colour}'s turn is legal.", colour=player))
    if rolls:
        return Prompt(sentence(_("{colour}, roll the dice", colour=next_roller)), detail, actions)
    return Prompt(sentence(_("{colour}, lift the dice and roll", colour=next_roller)), detail)


def _unsure(view: View) -> Prompt:
    actions = (Action(_("Let it stand"), commands.AllowTurn()),)
    if view.marks.doubts:
        count = len(view.marks.doubts)
        return Prompt(
            ngettext("Check {count} cell", "Check {count} cells", count), doubt_text(sorted(view.marks.doubts)), actions
        )
    return Prompt(_("I cannot judge this turn"), _("I did not see all of it. Play on, and I will catch up."), actions)


def _capture_detail(view: View) -> str:
    cell, price = min(view.marks.prices.items(), key=lambda item: item[::-1])
    facts = {"cell": cell_name(cell), "price": price}
    if not view.position.rules.sacrifice:
        return _("Capturing {cell} costs {price} points.", **facts)
    discs = discs_needed(view.position, cell) - 1
    return _("Capturing {cell} costs {price} points, and {discs} pieces from your stock.", discs=discs, **facts)


def _play(view: View) -> Prompt:
    dice, active = view.position.dice, view.active_die
    if len(dice) < 2:
        return Prompt(_("Put the die back"), _("Both dice stay for the whole round."))
    if view.out_of_sight:
        return Prompt(
            unseen_text(view, view.out_of_sight[0]), _("Play on as usual, or tap ? to tell me what is there.")
        )
    actions = _stack_actions(view)
    if view.player is None:
        return Prompt(_("Whoever rolled: play the {first} and the {second}", first=dice[0].value, second=dice[1].value))
    both = _(
        "{colour}: play the {first} and the {second}", colour=view.player, first=dice[0].value, second=dice[1].value
    )
    if active is None or view.left is None:
        return Prompt(sentence(both))
    if all(view.marks.by_die) and not any(view.spent) and not view.can_finish_die:
        return Prompt(sentence(both), _marks_detail(view, None), actions)
    left, facts = view.left[active], {"colour": view.player, "die": dice[active].value}
    if view.can_finish_die:
        done = _("Done with the {die}", **facts) if view.spent[active] else _("Pass the {die}", **facts)
        actions = (Action(done, commands.FinishDie()), *actions)
        headline = _("{colour}: capture with the {die}, or stop", **facts)
    elif view.spent[active]:
        headline = ngettext(
            "{colour}: {count} more point on the {die}", "{colour}: {count} more points on the {die}", left, **facts
        )
    else:
        headline = ngettext(
            "{colour}: spend {count} point with the {die}",
            "{colour}: spend {count} points with the {die}",
            left,
            **facts,
        )
    return Prompt(sentence(headline), _marks_detail(view, active), actions)


def _marks_detail(view: View, die: int | None) -> str:
    """What the marks on the board mean, for one die or for both."""
    values = [each.value for each in view.position.dice]
    if view.game.now.draft.stack_next:
        details = [_("The next piece will be immortal.")]
    elif die is not None:
        details = [_("Any square will do.") if is_higher_die(view.position, die) else _("Any ring will do.")]
    elif values[0] == values[1]:
        details = [_("Squares for one {die}, rings for the other.", die=values[0])]
    else:
        details = [
            _("Squares for the {high}, rings for the {low}, in either order.", high=max(values), low=min(values))
        ]
    if view.marks.prices:
        details.append(_capture_detail(view))
    elif die is not None and view.left and view.left[1 - die]:
        details.append(_("Then play the {die}.", die=values[1 - die]))
    return " ".join(details)
