"""The prompts for laying pieces: which die, how many points, and what the marks mean."""

from companion.controller import commands
from companion.controller.view import View
from companion.game.marks import is_higher_die
from companion.language import _, ngettext, sentence
from companion.text.prompts.prompt import Action, Prompt
from companion.text.questions import unseen_text
from okto import cell_name
from okto.moves import discs_needed
from okto.position import stacks_left


def play_prompt(view: View) -> Prompt:
    dice, active = view.position.dice, view.active_die
    if len(dice) < 2:
        return Prompt(_("Put the die back"), _("Both dice stay for the whole round."))
    if view.out_of_sight:
        return Prompt(
            unseen_text(view, view.out_of_sight[0]), _("Play on as usual, or tap ? to tell me what is there.")
        )
    actions = stack_actions(view)
    if view.player is None:
        return Prompt(_("Whoever rolled: play the {first} and the {second}", first=dice[0].value, second=dice[1].value))
    both = _(
        "{colour}: play the {first} and the {second}", colour=view.player, first=dice[0].value, second=dice[1].value
    )
    if active is None or view.left is None:
        return Prompt(sentence(both), _why_no_marks(view))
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


def _why_no_marks(view: View) -> str:
    if unsure := [die.value for die in view.position.dice if die.cell in view.marks.doubts]:
        return _("I am not sure of the {die}, so I mark no cells. Tap it to tell me.", die=unsure[0])
    return _("I mark no cells until I can see the board clearly.") if view.marks.doubts else ""


def stack_actions(view: View) -> tuple[Action, ...]:
    if not view.can_stack or view.player is None:
        return ()
    if view.game.now.draft.stack_next:
        return (Action(_("Plain piece"), commands.StackNextPiece(False)),)
    return (Action(_("Immortal ({count})", count=stacks_left(view.position, view.player)), commands.StackNextPiece()),)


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
        is_double = values[0] == values[1]
        details.append(_("Then play the other die.") if is_double else _("Then play the {die}.", die=values[1 - die]))
    return " ".join(details)


def _capture_detail(view: View) -> str:
    cell, price = min(view.marks.prices.items(), key=lambda item: item[::-1])
    facts = {"cell": cell_name(cell), "price": price}
    if not view.position.rules.sacrifice:
        return _("Capturing {cell} costs {price} points.", **facts)
    discs = discs_needed(view.position, cell) - 1
    return _("Capturing {cell} costs {price} points, and {discs} pieces from your stock.", discs=discs, **facts)
