"""What My games and Replay both say about a saved game, and both offer to do with it."""

from functools import partial

from companion.controller import commands
from companion.language import _
from companion.storage.saved_game import GameSummary, SavedGame
from companion.text.dates import date_text
from companion.text.turns import final_result, game_text
from companion.ui.context import Context
from companion.ui.kit.sheets import MenuItem
from companion.ui.players import player_name
from okto import Colour


def players_text(game: SavedGame | GameSummary) -> str:
    red, yellow = (player_name(game.details, colour) for colour in Colour)
    return _("{red} vs {yellow}", red=red, yellow=yellow)


def standing_text(game: GameSummary) -> str:
    if game.result is None:
        return _("Unfinished")
    winner = game.result.winner
    return _("{name} won", name=player_name(game.details, winner)) if winner else _("Drawn")


def started_text(game: SavedGame | GameSummary) -> str:
    return date_text(game.details.started) if game.details.started else ""


def continue_game(context: Context, game: SavedGame | GameSummary) -> None:
    context.open_table(commands.OpenGame(game.id))


def game_actions(context: Context, game: SavedGame) -> list[MenuItem]:
    def export_file() -> None:
        context.in_background(partial(context.store.games.export, game), partial(context.export, "game", ".json"))

    def export_text() -> None:
        context.export("game", ".txt", game_text(game).encode(errors="replace"))

    items = []
    if final_result(game.state) is None:
        items.append(MenuItem(_("Continue"), partial(continue_game, context, game), "next"))
    if game.state.turns:
        items.append(MenuItem(_("Review"), partial(context.open, "review", game=game), "chart"))
    return [
        *items,
        MenuItem(_("Export the game"), export_file, "share", _("A file that another copy of the app can import.")),
        MenuItem(_("Export as text"), export_text, "list", _("Every turn and its verdict, to read or print.")),
    ]
