"""The table's menu: everything that is not the obvious next step."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kivy.metrics import dp

from companion.controller import commands
from companion.controller.view import View
from companion.language import _
from companion.text.prompts import draw_action
from companion.ui.context import Context
from companion.ui.kit.buttons import Action, TapButton
from companion.ui.kit.layout import Column, Tiles
from companion.ui.kit.prompt import Step
from companion.ui.kit.sheets import MenuItem
from companion.ui.kit.text import Text, note
from companion.ui.players import player_name
from companion.ui.rule_sheet import show_rules
from companion.ui.screens.table import corrections
from okto import Colour


def show_menu(
    context: Context,
    view: View,
    correct_cell: Action,
    show_path: Callable[[Colour], object],
    other_view: Step,
    turn_round: Action,
) -> None:
    groups = {
        _("Help"): _help_items(context, view, show_path),
        _("Change"): _change_items(context, view, correct_cell),
        _("Camera"): _camera_items(context, view, other_view, turn_round),
        _("Stop playing"): _leaving_items(context, view),
    }
    parts = []
    for title, items in groups.items():
        buttons = [TapButton(item.text, context.closing_sheet(item.action), icon=item.icon) for item in items]
        parts += [Column(note(title), Tiles(*buttons, narrowest=dp(140)), spacing=dp(4))] if items else []
    context.sheet(_("Menu"), *parts)


def _help_items(context: Context, view: View, show_path: Callable[[Colour], object]) -> list[MenuItem]:
    details, items = view.game.details, []
    if not view.result:
        items.append(MenuItem(_("Show the best path"), partial(show_path, view.player or Colour.RED), "path"))
    if not view.result and details.computer is None:
        switch = partial(context.controller.send, commands.ChangeDetails(replace(details, hints=not details.hints)))
        items.append(MenuItem(_("Turn hints off") if details.hints else _("Turn hints on"), switch, "hint"))
    return [*items, MenuItem(_("The rules"), partial(show_rules, context), "book")]


def _change_items(context: Context, view: View, correct_cell: Action) -> list[MenuItem]:
    at_table = view.game.details.at_table
    items = [
        MenuItem(_("Put something right"), partial(_show_overrides, context, view, correct_cell), "edit"),
        MenuItem(_("Players, dice and rules"), partial(context.open, "new_game", changing=True), "person"),
    ]
    if view.can_undo and (at_table or view.result):  # otherwise Undo is beside the prompt
        text = _("Undo my last correction") if at_table and not view.result else _("Undo")
        items.append(MenuItem(text, partial(context.controller.send, commands.Undo()), "undo"))
    return items


def _camera_items(context: Context, view: View, other_view: Step, turn_round: Action) -> list[MenuItem]:
    details = view.game.details
    if not (details.at_table and other_view.action):
        return []
    by_touch = partial(context.controller.send, commands.ChangeDetails(replace(details, at_table=False)))
    items = [
        MenuItem(other_view.text, other_view.action, other_view.icon),
        MenuItem(_("Aim the camera again"), partial(context.open, "aiming"), "camera"),
        MenuItem(_("Go on without the camera"), by_touch, "die"),
    ]
    if view.position.board.symmetric:  # any other board shows by its values which way it lies
        items.append(MenuItem(_("Turn the labels round"), turn_round, "again"))
    return items


def _leaving_items(context: Context, view: View) -> list[MenuItem]:
    end = MenuItem(_("End the game"), partial(_show_endings, context, view), "flag")
    new = MenuItem(_("New game"), partial(context.open, "new_game", at_table=view.game.details.at_table), "plus")
    return [new] if view.result else [end, new]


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
            items.append(MenuItem(text, partial(_confirm_resignation, context, view, colour), "flag"))
    context.menu(_("End the game"), items)


def _confirm_resignation(context: Context, view: View, colour: Colour) -> None:
    details = view.game.details
    resign = partial(context.controller.send, commands.Resign(colour))
    context.sheet(
        _("{name}, do you resign?", name=player_name(details, colour)),
        Text(_("The game ends, and {name} wins.", name=player_name(details, colour.other))),
        Tiles(
            TapButton(_("Resign"), context.closing_sheet(resign), "danger", "flag"),
            TapButton(_("Play on"), context.close_sheet, "main"),
            narrowest=dp(120),
        ),
    )
