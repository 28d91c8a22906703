"""The prompts that begin a round: to roll, to lay the OKTO piece, and to stand the dice."""

from companion.controller import commands
from companion.controller.view import View
from companion.language import _, sentence, side_name
from companion.text.prompts.laying import stack_actions
from companion.text.prompts.prompt import Action, Prompt
from companion.text.turns import opening_text
from okto import Colour
from okto.rounds import is_fresh_set_up


def roll_prompt(view: View) -> Prompt:
    if view.is_computers_turn:
        return Prompt(_("Roll for the computer"), _("It will then say where the dice go."), _roll_actions(view))
    if standing := _standing_real_dice(view):
        return standing
    if view.player is None and not view.game.state.turns and is_fresh_set_up(view.position):
        detail = _("Each player rolls both dice. Whoever has the higher sum rolls again, and stands them on the board.")
        return Prompt(_("Who begins?"), detail, _roll_actions(view))
    headline = sentence(_("{colour}, roll the dice", colour=view.player)) if view.player else _("Roll the dice")
    opening = opening_text(view.game.opening) if view.game.opening else _("The first path from end to end wins.")
    detail = last_pass(view) if view.game.state.turns else opening
    return Prompt(headline, detail or _("Then stand each die on a free cell."), _roll_actions(view))


def _standing_real_dice(view: View) -> Prompt | None:
    """Once a roll has been seen to fall, or one of its dice stands. A throw for who begins has no roller."""
    details, turns = view.game.details, view.game.state.turns
    if not details.at_table or details.app_rolls:
        return None
    detail = _("Each die goes on a free cell, before any piece.")
    if set(view.position.dice) - set(turns[-1].before.dice if turns else ()):  # not one that is still to be lifted
        return Prompt(_("Stand the other die"), detail)
    if not (view.thrown and view.player) or view.is_computers_turn:
        return None
    first, second = view.thrown
    headline = _("{colour}: stand the {first} and the {second}", colour=view.player, first=first, second=second)
    if first == second == 8:
        detail = _("OKTO! First you may lay one free piece anywhere.")
    return Prompt(sentence(headline), detail)


def okto_prompt(view: View) -> Prompt:
    if standing := _standing_real_dice(view):
        return standing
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
