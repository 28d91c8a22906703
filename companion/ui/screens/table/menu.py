"""The table's menu: everything that is not the obvious next step."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.controller import commands
from companion.controller.view import View
from companion.language import _
from companion.text.prompts import draw_action
from companion.ui.context import Context
from companion.ui.kit.buttons import Action
from companion.ui.kit.prompt import Step
from companion.ui.kit.sheets import MenuItem
from companion.ui.players import player_name
from companion.ui.rule_sheet import show_rules
from companion.ui.screens.table import corrections
from okto import Colour


def show_menu(
    context: Context, view: View, correct_cell: Action, show_path: Callable[[Colour], object], other_view: Step
) -> None:
    details, send = view.game.details, context.controller.send
    items = []
    if view.can_undo and (details.at_table or view.result):  # otherwise Undo is beside the prompt
        text = _("Undo my last correction") if details.at_table and not view.result else _("Undo")
        items.append(MenuItem(text, partial(send, commands.Undo()), "undo"))
    if not view.result:
        items.append(MenuItem(_("Show the best path"), partial(show_path, view.player or Colour.RED), "path"))
    if not view.result and details.computer is None:
        switch = partial(send, commands.ChangeDetails(replace(details, hints=not details.hints)))
        items.append(MenuItem(_("Turn hints off") if details.hints else _("Turn hints on"), switch, "hint"))
    items += [
        MenuItem(_("Put something right"), partial(_show_overrides, context, view, correct_cell), "edit"),
        MenuItem(_("Players, dice and rules"), partial(context.open, "new_game", changing=True), "person"),
    ]
    if details.at_table and other_view.action:
        items.append(MenuItem(other_view.text, other_view.action, other_view.icon))
        items.append(MenuItem(_("Aim the camera again"), partial(context.open, "aiming"), "camera"))
        by_touch = partial(send, commands.ChangeDetails(replace(details, at_table=False)))
        items.append(MenuItem(_("Go on without the camera"), by_touch, "die"))
    if not view.result:
        items.append(MenuItem(_("End the game"), partial(_show_endings, context, view), "flag"))
    items += [
        MenuItem(_("New game"), partial(context.open, "new_game", at_table=details.at_table), "plus"),
        MenuItem(_("The rules"), partial(show_rules, context), "book"),
    ]
    context.menu(_("Menu"), items)


def _show_overrides(context: Context, view: View, correct_cell: Action) -> None:
    items = [
        MenuItem(_("A cell or a die"), correct_cell, "diagram"),
        MenuItem(_("Whose turn it is"), partial(corrections.ask_whose_turn, context, view), "person"),
        MenuItem(_("The stock"), partial(corrections.ask_for_stock, context, view), "list"),
    ]
    context.menu(_("Put something right"), items)


def _show_endings(context: Context, view: View) -> None:
    details, send = view.game.details, context.controller.send
    draw = draw_action(view)
    items = [MenuItem(draw.label, partial(send, draw.command), "draw")]
    for colour in Colour:
        if colour is not details.computer:
            text = _("{name} resigns", name=player_name(details, colour))
            items.append(MenuItem(text, partial(send, commands.Resign(colour)), "flag"))
    context.menu(_("End the game"), items)
