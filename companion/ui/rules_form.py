"""The advanced rules and the house rules, to choose from."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from companion.language import _, ngettext
from companion.ui.kit import theme
from companion.ui.kit.choices import Choice, Toggle
from companion.ui.kit.layout import Column
from companion.ui.kit.text import Text, note
from okto import Rules

STOCKS = (100, 80, 70, 60, 50)
IMMORTALS = 8
BASIC = Rules()


def _switches() -> list[tuple[str, object, str, str]]:
    """Each rule that is on or off: its key, its value when on, its title and what it does."""
    return [
        ("immortals", IMMORTALS, _("Immortals"), _("Up to eight pieces may be stacked, and nothing removes them.")),
        ("start", "centre", _("Start in the centre"), _("Two pieces each on cells worth 4, and no start lines.")),
        ("sacrifice", True, _("Sacrifice"), _("A capture also discards as many pieces as the cell is worth.")),
        ("reach", "straight", _("Straight lines only"), _("House rule: pieces stay in the die's row or column.")),
        ("capture", "forced", _("Forced captures"), _("House rule: you must capture if that spends more.")),
        ("ties", "most_cells", _("Most cells"), _("House rule: between equal spends, fill the most cells.")),
    ]


def rules_summary(rules: Rules) -> str:
    changed = [title for key, _on, title, _detail in _switches() if getattr(rules, key) != getattr(BASIC, key)]
    if rules.pieces != BASIC.pieces:
        changed.insert(0, ngettext("{count} piece each", "{count} pieces each", rules.pieces))
    return " · ".join(changed) or _("The basic game")


class RulesForm(Column):
    def __init__(self, rules: Rules, changed: Callable[[Rules], object]) -> None:
        self.rules, self._changed = rules, changed
        stocks = sorted({*STOCKS, rules.pieces}, reverse=True)
        toggles = [
            Toggle(
                title,
                getattr(rules, key) != getattr(BASIC, key),
                partial(self._switch, key, on),
                detail,
                ground=theme.GROUND,
            )
            for key, on, title, detail in _switches()
        ]
        super().__init__(
            Text(_("Pieces for each player"), font=theme.MEDIUM),
            Choice([(str(count), count) for count in stocks], rules.pieces, partial(self._set, "pieces")),
            note(_("With fewer pieces, running out becomes a threat.")),
            *toggles,
        )

    def _switch(self, key: str, value_when_on: object, on: bool) -> None:
        self._set(key, value_when_on if on else getattr(BASIC, key))

    def _set(self, key: str, value: Any) -> None:
        self.rules = replace(self.rules, **{key: value})
        self._changed(self.rules)
