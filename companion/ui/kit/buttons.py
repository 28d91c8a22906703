"""Whatever can be tapped: buttons, cards and rows."""

from collections.abc import Callable
from typing import Any, Literal

from kivy.metrics import dp
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty
from kivy.uix.behaviors import ButtonBehavior

from companion.ui.kit import paint, theme
from companion.ui.kit.drawn import Drawn, place
from companion.ui.kit.keys import Focusable, Key
from companion.ui.kit.layout import Card, Column, Row
from companion.ui.kit.text import FitText, Text, note, text_size
from companion.ui.kit.theme import Ink

Action = Callable[[], object]
Kind = Literal["plain", "main", "quiet", "danger"]
LOOKS: dict[str, tuple[Ink, Ink]] = {  # ground and lettering
    "plain": (theme.RAISED, theme.TEXT),
    "main": (theme.ACCENT, theme.GROUND),
    "quiet": (theme.CLEAR, theme.QUIET),
    "danger": (theme.RAISED, theme.FOUL),
}
ICON_SIDE = dp(22)


class Tappable(Focusable, ButtonBehavior):
    """Does what it stood for when the finger came down, even if it has been given another job since.

    `name` is what it is called where it shows no text. With no `action` it is at rest.
    """

    action = ObjectProperty(None, allownone=True)
    name = StringProperty("")
    _pressed_action: Action | None = None

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if any(child.dispatch("on_touch_down", touch) for child in self.children):
            return True
        return self.action is not None and bool(super().on_touch_down(touch))

    def on_press(self) -> None:
        self._pressed_action = self.action

    def on_release(self) -> None:
        if self._pressed_action:
            self._pressed_action()

    @property
    def takes_focus(self) -> bool:
        return self.action is not None

    def press_key(self, key: Key) -> bool:
        if self.action is None or key not in (Key.ENTER, Key.SPACE):
            return False
        self.action()
        return True

    def lit(self, ground: Ink) -> Ink:
        return theme.mixed(ground, theme.TEXT, 0.16) if self.state == "down" else ground


class TapButton(Tappable, Drawn):
    """It fills the width that it is given, or with `hug` takes only what its words need. All of it can be changed."""

    text = StringProperty("")
    icon = StringProperty("")
    kind = StringProperty("plain")
    chosen = BooleanProperty(False)
    redraw_on = ("text", "icon", "kind", "chosen", "action", "state")

    def __init__(
        self,
        text: str = "",
        action: Action | None = None,
        kind: Kind = "plain",
        icon: str = "",
        hug: bool = False,
        **more: Any,
    ) -> None:
        height = max(dp(52), theme.text_pixels(theme.BODY) * 2.3)
        more = {"size_hint_y": None, "height": height, "pos_hint": {"center_y": 0.5}} | more
        super().__init__(text=text, action=action, kind=kind, icon=icon, **more)
        self.label = FitText(font=theme.MEDIUM, halign="center")
        self.add_widget(self.label)
        if hug:
            self.size_hint_x = None
            self.bind(text=self._hug, icon=self._hug)
            self._hug()

    @property
    def _text_width(self) -> float:
        return float(text_size(self.text, theme.MEDIUM, round(theme.text_pixels(self.label.largest)))[0] + dp(4))

    @property
    def natural_width(self) -> float:
        if not self.text:
            return float(max(theme.TARGET, self.height))
        width = self._text_width + dp(40) + (ICON_SIDE + theme.GAP if self.icon else 0)
        return float(max(width, dp(170)) if self.kind == "main" and self.height > dp(50) else width)

    def _hug(self, *_: object) -> None:
        self.width = self.natural_width

    def draw(self) -> None:
        ground, ink = LOOKS[self.kind]
        if self.chosen:
            ground, ink = theme.mixed(theme.PANEL, theme.ACCENT, 0.16), theme.TEXT
        elif self.action is None:
            ground, ink = theme.faded(theme.RAISED, 0.4 * ground[3]), theme.faded(theme.QUIET, 0.45)
        paint.box(self.pos, self.size, self.lit(ground), theme.BUTTON_CORNER)
        if self.chosen:
            paint.box(self.pos, self.size, theme.ACCENT, theme.BUTTON_CORNER, dp(2))
        self.label.text, self.label.color = self.text, ink
        room = self.width - dp(12)
        # Where there is no room for both, the words matter more than the icon.
        has_icon = self.icon and (not self.text or self._text_width + ICON_SIDE + theme.GAP <= room)
        icon_room = (ICON_SIDE + theme.GAP * bool(self.text)) if has_icon else 0
        words = min(room, self._text_width) if self.text else 0
        left = self.center_x - (icon_room + words) / 2
        if has_icon:
            paint.stamp(self.icon, (round(left + ICON_SIDE / 2), round(self.center_y)), ICON_SIDE / 2, ink)
        place(self.label, left + icon_room, self.y + dp(2), words, self.height - dp(4))


def icon_button(icon: str, name: str, action: Action | None, kind: Kind = "quiet") -> TapButton:
    return TapButton("", action, kind, icon, name=name, size_hint_x=None, width=theme.TARGET, height=theme.TARGET)


class TapCard(Tappable, Card):
    """A card that is one large button. Buttons inside it still work."""

    redraw_on = ("ground", "outline", "state")

    def __init__(self, name: str, action: Action | None, *parts: Any, **more: Any) -> None:
        super().__init__(name=name, action=action, **more)
        self.show(*parts)

    def draw(self) -> None:
        super().draw()
        if self.state == "down":
            paint.box(self.pos, self.size, self.lit(theme.CLEAR), theme.CARD_CORNER)


class ListRow(TapCard):
    """A title over a detail, between an optional picture and an optional button. Update `.title.text` and so on."""

    def __init__(
        self,
        title: str,
        detail: str = "",
        action: Action | None = None,
        leading: Any = None,
        trailing: Any = None,
        **more: Any,
    ) -> None:
        self.title, self.detail = Text(title, font=theme.MEDIUM), note(detail)
        row = Row(leading, Column(self.title, self.detail, spacing=0), trailing, spacing=dp(14))
        super().__init__(title, action, row, **{"padding": (theme.MARGIN, dp(14))} | more)
        self.title.bind(text=self.setter("name"))
