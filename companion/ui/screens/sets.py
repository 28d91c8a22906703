"""My sets: the list of them, and one set with all that can be done to it."""

from functools import partial
from pathlib import Path

from kivy.metrics import dp

from calibration.sets import BUNDLED_SETS, SHORT_SET, GameSet, set_from_dict, set_to_dict
from companion.language import _, sentence
from companion.platform import FileKind
from companion.storage.documents import parse_document
from companion.storage.files import json_bytes
from companion.storage.text_files import read_text
from companion.ui.board.view import Thumbnail
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.buttons import Action, ListRow, TapButton, icon_button
from companion.ui.kit.layout import Card, Row, Tiles
from companion.ui.kit.long_list import LongList
from companion.ui.kit.pictures import Disc, Icon
from companion.ui.kit.text import Text, note
from companion.ui.saved_sets import ask_for_names, counters_text, set_name, set_picture
from companion.ui.screen import Page
from okto import Colour


def _all_sets(context: Context) -> dict[str, GameSet]:
    return context.store.sets.all() | BUNDLED_SETS


def _summary(game_set: GameSet) -> str:
    rows, columns = game_set.board.shape
    return f"{columns}×{rows} · {counters_text(game_set)}"


def _origin(bundled: GameSet) -> str:
    if bundled == SHORT_SET:
        return _("For a ten-minute game. This board is the app's own, and not the game author's.")
    return _("A reconstruction: the retail board's size and values are unknown, so yours may differ.")


class SetsScreen(Page):
    def __init__(self, context: Context) -> None:
        choose_file = partial(context.pick_file, FileKind.DOCUMENT, self._import)
        super().__init__(context, _("My sets"), icon_button("import", _("Open a board file"), choose_file))
        self._list = LongList(self._row, spacing=dp(10))
        self.body.show(self._list, note(_("The camera recognises each of these by itself.")))
        self.footer.show(
            Tiles(
                TapButton(_("Type a board"), partial(context.open, "type_board"), icon="edit"),
                TapButton(_("Learn a set"), partial(context.open, "learn"), "main", "camera"),
            )
        )

    def enter(self) -> None:
        last = self.context.game_set
        self._list.show_items([(set_id, each, each == last) for set_id, each in _all_sets(self.context).items()])

    def _row(self, item: tuple[str, GameSet, bool]) -> ListRow:
        set_id, game_set, in_use = item
        size = (dp(44), dp(96)) if self.context.is_phone else (dp(200), dp(80))
        return ListRow(
            set_name(game_set),
            _summary(game_set) + (f"\n{_('In use')}" if in_use else ""),
            partial(self.context.open, "set", set_id=set_id),
            Thumbnail(set_picture(game_set), size=size),
            Icon("next", theme.QUIET),
            outline=theme.ACCENT if in_use else None,
        )

    def _import(self, path: Path) -> None:
        def add(game_set: GameSet) -> None:
            saved = self.context.use_set(game_set.renamed(game_set.name or path.stem.encode(errors="replace").decode()))
            self.enter()
            self.context.say_saved(set_name(saved))

        self.context.in_background(lambda: set_from_dict(parse_document(read_text(path))), add)


class SetScreen(Page):
    def __init__(self, context: Context, set_id: str) -> None:
        super().__init__(context, "")
        self._id = set_id
        self._picture = Thumbnail(size_hint_x=1)
        self._discs = [Disc(colour) for colour in Colour]
        self._names = [Text(font=theme.MEDIUM) for _colour in Colour]
        counters = Row(self._discs[0], self._names[0], self._discs[1], self._names[1], spacing=dp(12))
        self._use = TapButton(_("Use this set"), self._choose, "main")

        def row(text: str, icon: str, action: Action) -> ListRow:
            return ListRow(text, "", action, Icon(icon))

        is_own, has_counters = set_id not in BUNDLED_SETS, self._set.counters is not None
        self._note = note(_origin(self._set))
        actions = Tiles(
            row(_("Rename"), "edit", self._rename) if is_own else None,
            row(_("Swap the colours"), "again", self._swap) if has_counters else None,
            row(_("Correct the values"), "diagram", partial(context.open, "type_board", set_id=set_id)),
            row(_("Print"), "print", lambda: context.open("print", game_set=self._set)),
            row(_("Export"), "share", self._export),
            row(_("Delete"), "delete", self._delete) if is_own else None,
            narrowest=dp(300),
        )
        self.body.show(Card(self._picture, counters, self._note if has_counters or not is_own else None), actions)
        self.bind(size=self._fit_picture)

    @property
    def _set(self) -> GameSet:
        return _all_sets(self.context)[self._id]

    def _fit_picture(self, *_size: object) -> None:
        self._picture.height = min(self.height * 0.32, self.width * 0.4)

    def enter(self) -> None:
        game_set = self._set
        self.bar.title.text = set_name(game_set)
        self._picture.show(set_picture(game_set), animate=False)
        for colour, disc, name in zip(Colour, self._discs, self._names, strict=True):
            disc.inks, name.text = theme.disc_inks(game_set), sentence(_(game_set.look(colour).name))
        if game_set.counters:
            self._note.text = _("In the rules, {name} stands for red.", name=_(game_set.red.name))
        self.footer.show(None if game_set == self.context.game_set else self._use)

    def _choose(self) -> None:
        self.context.use_set(self._set)
        self.enter()

    def _replace(self, game_set: GameSet) -> None:
        self.context.store.sets.replace(self._id, game_set)
        self.enter()

    def _rename(self) -> None:
        ask_for_names(self.context, self._set, self._replace)

    def _swap(self) -> None:
        self._replace(self._set.swapped())

    def _export(self) -> None:
        self.context.export("set", ".json", json_bytes(set_to_dict(self._set)))

    def _delete(self) -> None:
        context, name = self.context, self._set.name
        removed = context.store.sets.remove(self._id)
        context.back()
        shelf = context.stack.screen

        def restore(path: Path) -> None:
            context.store.sets.restore(path)
            if context.stack.screen is shelf:
                shelf.enter()

        context.toast(_("{name} was deleted.", name=name), undo=partial(restore, removed) if removed else None)
