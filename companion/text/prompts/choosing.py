"""Which prompt a view calls for: a foul, the end, a question, a hint, or else that of its phase."""

from dataclasses import replace

from companion.coach.reasons import reason
from companion.controller import commands
from companion.controller.view import View
from companion.game.phase import Phase
from companion.language import _, explain, ngettext, sentence, side_name
from companion.referee.rulings import Question
from companion.text.events import advice_text
from companion.text.fouls import foul_banner
from companion.text.phrases import cell_list, doubt_text
from companion.text.prompts.laying import play_prompt
from companion.text.prompts.prompt import Action, Prompt
from companion.text.prompts.rolling import last_pass, okto_prompt, roll_prompt, stand_prompt
from companion.text.questions import answer_text, in_steady_order, question_text
from companion.text.turns import opening_text
from companion.text.verdicts import result_detail, result_headline
from okto import Colour, Stall
from okto.moves import can_roll
from okto.stalls import STALL_ROUNDS

MOST_ANSWERS = 3  # more than these are offered only beside the close-up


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
        return Prompt(_("The computer is playing…"), opening_text(opening) if opening else last_pass(view))
    return None


def _by_phase(view: View) -> Prompt:
    match view.phase:
        case Phase.SET_UP if not view.is_seen:
            return Prompt(_("Looking at the table…"))
        case Phase.SET_UP:
            return Prompt(_("Set up the board"), _("Lay the starting pieces. I will follow from there."))
        case Phase.CLEARING:
            return Prompt(_("Starting again?"), _("Set up the board for a new game, or put the pieces back."))
        case Phase.CHOOSE_ROLLER:
            choices = tuple(Action(sentence(side_name(each)), commands.SetTurn(each, each)) for each in Colour)
            return Prompt(_("Who rolls?"), _("In a new game, the higher sum of two dice starts."), choices)
        case Phase.ROLL:
            return roll_prompt(view)
        case Phase.OKTO:
            return okto_prompt(view)
        case Phase.STAND_DICE:
            return stand_prompt(view)
        case Phase.COMPLETE:
            return _complete(view)
        case Phase.TAKING_BACK:
            return Prompt(_("Taking back…"), _("Put the board as it was before the turn, and play on."))
        case Phase.UNSURE:
            return _unsure(view)
    return play_prompt(view)


def _complete(view: View) -> Prompt:
    player, rolls = view.player or Colour.RED, view.game.details.app_rolls
    if not view.round_done:
        detail = sentence(_("{colour} played a legal turn.", colour=player))
        return Prompt(sentence(_("{colour}, your turn", colour=player.other)), detail)
    next_roller = (view.position.roller or player).other
    actions = (Action(_("Roll"), commands.RollDice()),) if rolls else ()
    detail = sentence(_("{colour} played a legal turn.", colour=player))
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
