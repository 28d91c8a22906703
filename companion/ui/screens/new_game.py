"""New game: one tap starts it as the last one was played. The same form changes the game in hand."""

from dataclasses import replace
from functools import partial
from typing import Any

from kivy.metrics import dp

from calibration.sets import BUILT_IN_SET, BUNDLED_SETS, SHORT_SET, GameSet
from companion.controller import commands
from companion.language import _, colour_name, colour_names, sentence
from companion.scores.ladder import records
from companion.ui.board.scene import Scene
from companion.ui.board.view import Thumbnail
from companion.ui.context import Context
from companion.ui.game_choices import GameChoices, last_choices, remember_choices
from companion.ui.kit import theme
from companion.ui.kit.buttons import ListRow, TapButton
from companion.ui.kit.choices import Choice, Toggle
from companion.ui.kit.layout import Card, Column, Row, Tiles
from companion.ui.kit.pickers import PictureButton
from companion.ui.kit.pictures import Disc, Icon
from companion.ui.kit.sheets import MenuItem
from companion.ui.kit.text import Field, note
from companion.ui.ladder_picker import LadderPicker
from companion.ui.rules_form import RulesForm, rules_summary
from companion.ui.saved_sets import set_name
from companion.ui.screen import Page
from okto import Colour, Level, Position, Rules

LONGEST_NAME = 20


class NewGameScreen(Page):
    def __init__(
        self,
        context: Context,
        at_table: bool = False,
        changing: bool = False,
        computer_level: str | None = None,
        against_computer: bool = False,
    ) -> None:
        self._game = context.view.game if changing and context.view else None
        super().__init__(context, _("Players, dice and rules") if self._game else _("New game"))
        if self._game:
            in_use = GameChoices.of(self._game.details, self._game.state.position.rules)
            self._choices = replace(in_use, short_board=last_choices(context.store, at_table=False).short_board)
        else:
            self._choices = last_choices(context.store, at_table)
        if computer_level:
            self._choices = replace(self._choices, computer=Colour.YELLOW, level=Level(computer_level))
        elif against_computer:
            self._choices = replace(self._choices, computer=self._choices.computer or Colour.YELLOW)
        choices = self._choices

        self._friend = PictureButton(_("A friend"), Icon("person", side=dp(34)), partial(self._change, computer=None))
        self._computer = PictureButton(_("The computer"), Icon("computer", side=dp(34)), self._choose_computer)
        self._opponents = Row(self._friend, self._computer)
        self._level = LadderPicker(self._setter("level"))
        self._discs = {colour: Disc(colour) for colour in Colour}
        self._fields = {colour: self._name_field(colour) for colour in Colour}
        self._seats = {colour: Row(self._discs[colour], self._fields[colour]) for colour in Colour}
        self._names = Tiles(narrowest=dp(240))
        self._swap = TapButton(_("Swap colours"), self._swap_colours, icon="again")
        self._who, self._against = Card(), note(_("Play against"))

        places = [(_("On this screen"), False), (_("At my table"), True)]
        dice = [(_("The app rolls"), True), (_("Real dice"), False)]
        self._dice = Choice(dice, choices.app_rolls, self._setter("app_rolls"))
        self._how = Card(
            Column(note(_("Where")), Choice(places, choices.at_table, self._choose_place)),
            Column(note(_("Dice")), self._dice),
        )
        self._hints = Toggle(_("Hints"), choices.hints, self._setter("hints"), _("Either player may ask for one."))
        self._rules = ListRow(_("Rules"), "", self._show_rules, Icon("book"), Icon("next", theme.QUIET))
        self._picture = Thumbnail(size=(dp(56) if context.is_phone else dp(100), dp(56)))
        self._board = ListRow("", "", self._show_sets, self._picture, Icon("next", theme.QUIET))
        self.footer.show(TapButton(_("Done") if self._game else _("Start"), self._start, "main", height=dp(58)))
        self._update()

    def enter(self) -> None:
        games = self.context.store.games
        self.context.in_background(lambda: records(games.summaries()), self._level.show_records)

    def _chosen_set(self) -> GameSet:
        if self._game:
            return self._game.details.game_set
        return self._choices.game_set(self.context.game_set, self.context.is_phone)

    def _name_field(self, colour: Colour) -> Field:
        index = list(Colour).index(colour)

        def typed(name: str) -> None:
            names = list(self._choices.names)
            names[index] = name
            self._choices = replace(self._choices, names=(names[0], names[1]))

        return Field(_("Name (optional)"), self._choices.names[index], typed, longest=LONGEST_NAME)

    def _setter(self, key: str) -> Any:
        return lambda value: self._change(**{key: value})

    def _change(self, **changes: Any) -> None:
        self._choices = replace(self._choices, **changes)
        self._update()

    def _choose_computer(self) -> None:
        self._change(computer=self._choices.computer or Colour.YELLOW)

    def _choose_place(self, at_table: bool) -> None:
        self._change(at_table=at_table, app_rolls=last_choices(self.context.store, at_table).app_rolls)

    def _swap_colours(self) -> None:
        red, yellow = self._choices.names
        self._fields[Colour.RED].text, self._fields[Colour.YELLOW].text = yellow, red
        self._change(computer=self._choices.computer and self._choices.computer.other)

    def _update(self) -> None:
        choices, game_set = self._choices, self._chosen_set()
        inks = theme.disc_inks(game_set)
        self._level.mark(choices.level)
        self._friend.outline = None if choices.computer else theme.ACCENT
        self._computer.outline = theme.ACCENT if choices.computer else None
        with colour_names(*game_set.colour_names):
            for colour, field in self._fields.items():
                field.name = sentence(colour_name(colour))
                self._discs[colour].inks = inks
        people = [seat for colour, seat in self._seats.items() if colour is not choices.computer]
        self._names.show(*people, self._swap if choices.computer else None)
        self._who.show(self._against, self._opponents, self._level if choices.computer else None, self._names)
        self._dice.value = choices.app_rolls
        self._rules.detail.text = rules_summary(choices.rules)
        self._board.title.text, self._board.detail.text = set_name(game_set), _about(game_set)
        self._picture.show(Scene(Position.of(game_set.board)), animate=False)
        board = None if self._game or choices.at_table else self._board
        hints = None if choices.computer else self._hints
        self.body.show(self._who, board, self._rules, self._how, hints)

    def _show_rules(self) -> None:
        def changed(rules: Rules) -> None:
            self._change(rules=rules)

        done = TapButton(_("Done"), self.context.close_sheet, "main")
        self.context.sheet(_("Rules"), RulesForm(self._choices.rules, changed), done)

    def _show_sets(self) -> None:
        def choose(set_id: str, game_set: GameSet) -> None:
            if game_set != SHORT_SET:  # which is no reason to look for another board on the table
                self.context.store.change_settings(game_set=set_id)
            self._change(short_board=game_set == SHORT_SET)

        sets = BUNDLED_SETS | self.context.store.sets.all()
        items = [
            MenuItem(set_name(each), partial(choose, key, each), detail=_about(each)) for key, each in sets.items()
        ]
        self.context.menu(_("Which board?"), items)

    def _start(self) -> None:
        context, choices = self.context, self._choices
        remember_choices(context.store, choices)
        details = choices.details(self._chosen_set())
        if self._game:
            context.controller.send(commands.ChangeDetails(details))
            context.open_table(commands.SetRules(choices.rules))
        elif choices.at_table:
            context.send(commands.NewGame(details, choices.rules), then=partial(context.open_from_home, "aiming"))
        else:
            context.open_table(commands.NewGame(details, choices.rules))


def _about(game_set: GameSet) -> str:
    if game_set == SHORT_SET:
        return _("For a ten-minute game. This board is the app's own, and not the game author's.")
    return _("The full game, on a reconstruction of the retail board.") if game_set == BUILT_IN_SET else ""
