"""A desktop's keyboard and mouse pointer: which widget or screen each key goes to, and what the pointer is over."""

from typing import TYPE_CHECKING, Any

from kivy.core.window import Window

from companion.ui.board.view import BoardView
from companion.ui.kit.buttons import TapButton
from companion.ui.kit.focus import Focus, stops
from companion.ui.kit.keys import Key, key_for
from companion.ui.kit.text import Field

if TYPE_CHECKING:
    from companion.ui.window import ScreenStack


class Keyboard:
    def __init__(self, stack: "ScreenStack") -> None:
        self._stack = stack
        self._focus = Focus()
        self._listeners = {"on_key_down": self._hear_key, "mouse_pos": self._hover, "on_touch_down": self._hear_touch}

    def listen(self, on: bool) -> None:
        (Window.bind if on else Window.unbind)(**self._listeners)

    @property
    def _reachable(self) -> list[Any]:
        stack = self._stack
        return stops(stack.sheet or stack.screen, stack.toast) if stack.names else []

    @property
    def focused(self) -> Any:
        return self._focus.among(self._reachable)

    def begin(self) -> None:
        """On a screen or a sheet that has just opened, the first text field takes the focus."""
        self._focus.drop()
        if field := next((part for part in self._reachable if isinstance(part, Field)), None):
            self._focus.give_to(field)

    def _hear_key(self, _window: object, code: int, _scancode: object, _text: object, modifiers: list[str]) -> bool:
        key, focused = key_for(code, modifiers), self.focused
        if key is None or not self._stack.names:
            return False
        if key in (Key.NEXT, Key.PREVIOUS):
            self._focus.step(self._reachable, 1 if key is Key.NEXT else -1)
            return True
        if isinstance(focused, Field):
            return self._press_in_field(focused, key)
        return key is not Key.ESCAPE and self._press(focused, key)

    def _press_in_field(self, field: Field, key: Key) -> bool:
        """Any other key is left to the field."""
        if key is Key.ESCAPE:
            field.focus = False  # or it would swallow the key, which goes on to mean Back
        elif key is Key.ENTER and not field.multiline and not field.get_property_observers("on_text_validate"):
            return self._press_main_button()
        return False

    def _press(self, focused: Any, key: Key) -> bool:
        """Space is the screen's before it is a button's, so that it rolls wherever the focus was left."""
        if focused and key is not Key.SPACE and focused.press_key(key):
            return True
        if not self._stack.sheet and self._stack.screen.press_key(key):
            if not isinstance(focused, BoardView):
                self._focus.drop()
            return True
        if key is Key.SPACE and focused:
            return bool(focused.press_key(key))
        return key is Key.ENTER and self._press_main_button()

    def _press_main_button(self) -> bool:
        """Only where there is just one."""
        layer = self._stack.sheet or self._stack.screen
        main = [part for part in stops(layer) if isinstance(part, TapButton) and part.kind == "main"]
        return len(main) == 1 and main[0].press_key(Key.ENTER)

    def _hear_touch(self, *_: object) -> None:
        self._focus.drop()

    def _hover(self, _window: object, point: tuple[float, float]) -> None:
        for part in self._reachable:
            if isinstance(part, BoardView):
                part.hover(part.to_widget(*point))
