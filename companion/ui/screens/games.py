"""My games: every game that was played, newest first."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.relativelayout import RelativeLayout

from companion.controller import commands
from companion.game.marks import Marks
from companion.language import _, ngettext
from companion.platform import FileKind
from companion.storage.saved_game import GameSummary, SavedGame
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
from okto import Position

FIRST_READ = 8  # of games that were never listed before, these show at once while the older ones are read
UNSAVED_SECONDS = 1  # how often to look whether a game that was not saved is now


class Listed(NamedTuple):
    game: GameSummary
    is_saved: bool


def _facts(game: GameSummary, is_saved: bool) -> str:
    counts = [ngettext("{count} turn", "{count} turns", game.turns)]
    if game.fouls:
        counts.append(ngettext("{count} foul", "{count} fouls", game.fouls))
    facts = [standing_text(game), *(count.replace(" ", "\N{NO-BREAK SPACE}") for count in counts)]
    return f"{' · '.join(facts)}\n{started_text(game) if is_saved else _('Not saved yet')}"


class GamesScreen(Page):
    def __init__(self, context: Context) -> None:
        importing = icon_button("import", _("Import a game"), self._choose_file)
        super().__init__(context, _("My games"), importing, widest=dp(860))
        self._listed: list[Listed] = []
        self._newer = 0  # games that only a later release can open
        self._list = LongList(self._row, spacing=dp(10))
        self._empty = Card(
            heading(_("No games yet")),
            note(_("Every game is kept here by itself, at your table or on screen.")),
            TapButton(_("Play on screen"), partial(context.replace, "new_game"), "main"),
            TapButton(_("Import a game"), self._choose_file, icon="import"),
        )
        self._loading = 0
        self._list_again = Clock.create_trigger(lambda _elapsed: self.enter(), UNSAVED_SECONDS)

    def enter(self) -> None:
        """Games can change while another screen is in front, so they are listed again, after the controller's saves."""
        self._loading += 1
        self._after_controller(partial(self._load, self._loading, None if self._listed else FIRST_READ))

    def leave(self) -> None:
        self._loading += 1
        self._list_again.cancel()

    def _after_controller(self, action: Action) -> None:
        self.context.controller.after(partial(post, action))

    def _load(self, loading: int, most_read: int | None) -> None:
        games = self.context.store.games

        def load() -> tuple[list[Listed], int]:
            begun = [game for game in games.summaries(most_read) if game.has_begun]
            return [Listed(game, games.is_saved(game.id)) for game in begun], games.count_newer()

        def show(loaded: tuple[list[Listed], int]) -> None:
            if loading == self._loading:
                listed, self._newer = loaded
                if listed or most_read is None:
                    self._show(listed)
                if most_read:
                    self._load(loading, None)

        self.context.in_background(load, show)

    def _show(self, listed: list[Listed]) -> None:
        self._listed = listed
        self._list.show_items(listed)
        if not all(each.is_saved for each in listed):
            self._list_again()
        newer = ngettext(
            "{count} game is from a newer version. Update the app to open it.",
            "{count} games are from a newer version. Update the app to open them.",
            self._newer,
        )
        self.body.show(note(newer) if self._newer else None, self._list if listed or self._newer else self._empty)

    def _row(self, item: Listed) -> ListRow:
        game, phone = item.game, self.context.is_phone
        game_set, path = game.details.game_set, game.result.path if game.result else ()
        scene = Scene(Position.of(game_set.board, game.pieces), Marks(path=path), theme.disc_inks(game_set))
        picture = RelativeLayout(size_hint=(None, None), size=(dp(44), dp(96)) if phone else (dp(220), dp(88)))
        picture.add_widget(Thumbnail(scene, size=picture.size))  # which then moves with its row without being redrawn
        buttons = [icon_button("more", _("More"), partial(self._with_game, game.id, self._show_menu))]
        if game.result is None and not phone:
            buttons.insert(0, TapButton(_("Continue"), partial(continue_game, self.context, game), hug=True))
        trailing = Row(*buttons, size_hint_x=None)
        trailing.bind(minimum_width=trailing.setter("width"))
        padding, replay = (dp(14), dp(10), dp(6), dp(10)), partial(self._with_game, game.id, self._replay)
        return ListRow(players_text(game), _facts(*item), replay, picture, trailing, padding=padding)

    def _with_game(self, game_id: str, action: Callable[[SavedGame], None]) -> None:
        if game := self.context.store.games.load(game_id):
            action(game)
        else:
            self.enter()

    def _replay(self, game: SavedGame) -> None:
        self.context.open("replay", game=game)

    def _show_menu(self, game: SavedGame) -> None:
        deleting = MenuItem(_("Delete"), partial(self._delete, game.id), "delete")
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
                self._show([each for each in self._listed if each.game.id != game_id])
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
