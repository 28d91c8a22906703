"""My games: every game that was played, newest first."""

from functools import partial
from pathlib import Path

from kivy.metrics import dp

from companion.controller import commands
from companion.language import _, ngettext
from companion.marks import Marks
from companion.platform import FileKind
from companion.storage.saved_game import SavedGame, listed_turns
from companion.text.turns import final_result
from companion.ui.board.scene import Scene
from companion.ui.board.view import Thumbnail
from companion.ui.context import Context, post
from companion.ui.kit import theme
from companion.ui.kit.buttons import Action, ListRow, TapButton, icon_button
from companion.ui.kit.layout import Card, Row
from companion.ui.kit.long_list import LongList
from companion.ui.kit.sheets import MenuItem
from companion.ui.kit.text import heading, note
from companion.ui.saved_games import continue_game, game_actions, players_text, standing_text, started_text
from companion.ui.screen import Page

FIRST_LOADED = 8  # these show at once, while the older ones load


def _summary(game: SavedGame) -> str:
    turns = [turn for _index, turn in listed_turns(game.state)]
    facts = [standing_text(game), ngettext("{count} turn", "{count} turns", len(turns))]
    if fouls := sum(turn.legal is False for turn in turns):
        facts.append(ngettext("{count} foul", "{count} fouls", fouls))
    return f"{' · '.join(facts)}\n{started_text(game)}"


class GamesScreen(Page):
    def __init__(self, context: Context) -> None:
        importing = icon_button("import", _("Import a game"), self._choose_file)
        super().__init__(context, _("My games"), importing, widest=dp(860))
        self._games: dict[str, SavedGame] = {}
        self._list = LongList(self._row, spacing=dp(10))
        self._empty = Card(
            heading(_("No games yet")),
            note(_("Every game is kept here by itself, at your table or on screen.")),
            TapButton(_("Play on screen"), partial(context.replace, "new_game"), "main"),
            TapButton(_("Import a game"), self._choose_file, icon="import"),
        )
        self._loading = 0

    def enter(self) -> None:
        """Games can change while another screen is in front, so they are read again, after the controller's saves."""
        self._loading += 1
        self._after_controller(partial(self._load, self._loading, None if self._games else FIRST_LOADED))

    def _after_controller(self, action: Action) -> None:
        self.context.controller.after(partial(post, action))

    def _load(self, loading: int, most: int | None) -> None:
        games = self.context.store.games

        def load() -> list[SavedGame]:
            return [game for game in map(games.load, games.ids()[:most]) if game]

        def show(loaded: list[SavedGame]) -> None:
            if loading == self._loading:
                self._show(loaded)
                if most and len(games.ids()) > len(loaded):
                    self._load(loading, None)

        self.context.in_background(load, show)

    def _show(self, games: list[SavedGame]) -> None:
        self._games = {game.id: game for game in games}
        self._list.show_items([(game.id, players_text(game), _summary(game)) for game in games])
        self.body.show(self._list if games else self._empty)

    def _row(self, item: tuple[str, str, str]) -> ListRow:
        game_id, title, summary = item
        game, phone = self._games[game_id], self.context.is_phone
        result = final_result(game.state)
        scene = Scene(
            game.state.position, Marks(path=result.path if result else ()), theme.disc_inks(game.details.game_set)
        )
        picture = Thumbnail(scene, size=(dp(44), dp(96)) if phone else (dp(220), dp(88)))
        buttons = [icon_button("more", _("More"), partial(self._show_menu, game_id))]
        if result is None and not phone:
            buttons.insert(0, TapButton(_("Continue"), partial(continue_game, self.context, game), hug=True))
        trailing = Row(*buttons, size_hint_x=None)
        trailing.bind(minimum_width=trailing.setter("width"))
        padding = (dp(14), dp(10), dp(6), dp(10))
        return ListRow(title, summary, partial(self._open, game_id), picture, trailing, padding=padding)

    def _open(self, game_id: str) -> None:
        self.context.open("replay", game=self._games[game_id])

    def _show_menu(self, game_id: str) -> None:
        game = self._games[game_id]
        deleting = MenuItem(_("Delete"), partial(self._delete, game_id), "delete")
        self.context.menu(players_text(game), [*game_actions(self.context, game), deleting])

    def _delete(self, game_id: str) -> None:
        context = self.context
        was_in_hand = context.view is not None and context.view.game.id == game_id

        def restore(removed: Path) -> None:
            context.store.games.restore(removed)
            if was_in_hand and context.view is None:
                context.controller.send(commands.OpenGame(game_id))
            self.enter()

        def remove() -> None:
            if removed := context.store.games.remove(game_id):
                self._loading += 1
                self._show([game for game in self._games.values() if game.id != game_id])
                context.toast(_("The game was deleted."), undo=partial(restore, removed))

        if was_in_hand:
            context.controller.send(commands.CloseGame())
        self._after_controller(remove)

    def _choose_file(self) -> None:
        self.context.pick_file(FileKind.DOCUMENT, self._import)

    def _import(self, path: Path) -> None:
        def imported(game: SavedGame) -> None:
            self.enter()
            self.context.toast(_("Imported: {game}, {date}.", game=players_text(game), date=started_text(game)))

        self.context.in_background(partial(self.context.store.games.import_file, path), imported)
