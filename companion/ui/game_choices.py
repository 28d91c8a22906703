"""What was last chosen for a game, on screen and at the table, so that the next one starts with one tap."""

from dataclasses import dataclass, field, replace

from cattrs import Converter

from calibration.sets import BUILT_IN_SET, SHORT_SET, GameSet
from companion.storage.saved_game import Details
from companion.storage.store import Store
from okto import Colour, Level, OktoError, Rules


@dataclass(frozen=True)
class GameChoices:
    at_table: bool = False
    app_rolls: bool = True
    names: tuple[str, str] = ("", "")
    computer: Colour | None = None
    level: Level = Level.BEGINNER
    hints: bool = False
    rules: Rules = field(default_factory=Rules)
    short_board: bool | None = None  # None: not chosen yet

    @classmethod
    def of(cls, details: Details, rules: Rules) -> "GameChoices":
        return cls(
            details.at_table, details.app_rolls, details.names, details.computer, details.level, details.hints, rules
        )

    def game_set(self, last_used: GameSet, is_phone: bool) -> GameSet:
        """Until one is chosen, a phone gets the short board: the built-in one's cells are too small there."""
        short = is_phone and last_used == BUILT_IN_SET if self.short_board is None else self.short_board
        return SHORT_SET if short and not self.at_table else last_used

    def details(self, game_set: GameSet) -> Details:
        red, yellow = (" ".join(name.split()) for name in self.names)
        return Details(game_set, (red, yellow), self.at_table, self.app_rolls, self.computer, self.level, self.hints)


def _key(at_table: bool) -> str:
    return "table" if at_table else "screen"


def has_played(store: Store, at_table: bool) -> bool:
    return _key(at_table) in store.settings.new_game


def last_choices(store: Store, at_table: bool) -> GameChoices:
    try:
        choices = Converter(detailed_validation=False).structure(store.settings.new_game[_key(at_table)], GameChoices)
    except (KeyError, IndexError, TypeError, ValueError, OktoError):  # none yet, or edited by hand
        choices = GameChoices(app_rolls=not at_table)
    return replace(choices, at_table=at_table)


def remember_choices(store: Store, choices: GameChoices) -> None:
    store.change_settings(new_game=store.settings.new_game | {_key(choices.at_table): Converter().unstructure(choices)})
