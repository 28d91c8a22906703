"""The prompts that begin a round: to roll, to lay the OKTO piece, and to stand the dice."""

from companion.controller import commands
from companion.controller.view import View
from companion.language import _, sentence, side_name
from companion.text.prompts.laying import stack_actions
from companion.text.prompts.prompt import Action, Prompt
from companion.text.turns import opening_text
from okto import Colour


def roll_prompt(view: View) -> Prompt:
    if view.is_computers_turn:
        return Prompt(_("Roll for the computer"), _("It will then say where the dice go."), _roll_actions(view))
    headline = sentence(_("{colour}, roll the dice", colour=view.player)) if view.player else _("Roll the dice")
    opening = opening_text(view.game.opening) if view.game.opening else _("The first path from end to end wins.")
    detail = last_pass(view) if view.game.state.turns else opening
    return Prompt(headline, detail or _("Then stand each die on a free cell."), _roll_actions(view))


def okto_prompt(view: View) -> Prompt:
    if view.game.details.at_table:
        rolling = _roll_actions(view) if view.game.details.app_rolls else ()
        return Prompt(
            _("Stand the dice on the board"), _("That disc is a pedestal, or the free piece of a double 8."), rolling
        )
    actions = (*stack_actions(view), Action(_("No free piece"), commands.SkipOkto()))
    headline = sentence(_("OKTO! {colour} gets a free piece", colour=sentence(side_name(view.player or Colour.RED))))
    return Prompt(headline, _("Tap any marked cell, even a rival's."), actions)


def stand_prompt(view: View) -> Prompt:
    position, details = view.position, view.game.details
    if details.at_table and not details.app_rolls:
        return Prompt(_("Stand the dice on the board"), _("The computer is thinking…") if view.thinking else "")
    headline = sentence(_("{colour}: stand the {die}", colour=view.player, die=position.in_hand[view.active_die or 0]))
    if details.at_table and position.okto_open:
        return Prompt(headline, _("OKTO! You may lay one free piece anywhere. Then tap where the dice stand."))
    return Prompt(headline, _("Tap a free cell. Your rival will play from there too."))


def _roll_actions(view: View) -> tuple[Action, ...]:
    details = view.game.details
    app_may_roll = not details.at_table or details.app_rolls or view.is_computers_turn
    return (Action(_("Roll"), commands.RollDice()),) if app_may_roll else ()


def last_pass(view: View) -> str:
    turns = view.game.state.turns
    passed = [turn for turn in turns[-2:] if turn.legal and not turn.changed]
    if not passed or passed[-1] is not turns[-1]:
        return ""
    if len(passed) == 2 and passed[0].before.dice == passed[1].before.dice:
        return _("Neither player could pay for a cell with those dice.")
    return sentence(_("{colour} could not pay for a cell, and passed.", colour=passed[-1].player))
