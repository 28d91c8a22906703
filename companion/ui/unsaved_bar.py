"""The bar that stays over every screen while anything is unsaved, and the tries to save it."""

from collections.abc import Callable

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.metrics import dp

from companion.language import _, sentence
from companion.platform.device import Insets
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.buttons import TapButton
from companion.ui.kit.drawn import place
from companion.ui.kit.layout import Card
from companion.ui.kit.text import Text
from okto import OktoError

RETRY_SECONDS = 3


def _unsaved_text(problem: OktoError) -> str:
    return sentence(_("{problem}. The app keeps trying.", problem=problem))


class UnsavedBar:
    """It takes its room from the screens as the system's bars do, so it covers nothing."""

    def __init__(self, context: Context) -> None:
        self._context, self._folder = context, context.store.folder
        self._insets = Insets()
        self._card: Card | None = None
        self._timer = Clock.create_trigger(lambda _elapsed: self._retry(), RETRY_SECONDS)
        context.stack.bind(size=self._arrange)

    @property
    def text(self) -> str:
        return str(self._card.children[0].text) if self._card else ""

    def tells_of(self, problem: OktoError) -> bool:
        return self.text == _unsaved_text(problem)

    def set_insets(self, insets: Insets) -> None:
        self._insets = insets
        self._arrange()

    def refresh(self) -> None:
        problem = self._folder.problem
        if problem is None:
            if self._card:
                self.close()
                self._context.toast(_("Everything is saved now."))
            return
        text = _unsaved_text(problem)
        if text != self.text:
            self.close()
            words = Text(text, theme.SMALL, theme.TEXT, theme.MEDIUM)
            self._card = Card(words, outline=theme.FOUL, padding=(theme.MARGIN, theme.GAP), size_hint_x=None)
            self._card.bind(height=self._arrange)
            Window.add_widget(self._card)
            self._arrange()
        self._timer()

    def holds_up_closing(self, close: Callable[[], object]) -> bool:
        """After one more try, ask before anything is lost."""
        self._folder.retry()
        if (problem := self._folder.problem) is None:
            return False
        self._context.sheet(
            _("Close without saving?"),
            Text(_unsaved_text(problem)),
            TapButton(_("Keep the app open"), self._context.close_sheet, "main"),
            TapButton(_("Close and lose it"), close, "danger"),
        )
        return True

    def close(self) -> None:
        self._timer.cancel()
        if self._card:
            Window.remove_widget(self._card)
        self._card = None
        self._arrange()

    def _retry(self) -> None:
        def tried(_nothing: None) -> None:
            if self._card:  # or the app has closed meanwhile
                self.refresh()

        self._context.in_background(self._folder.retry, tried)

    def _arrange(self, *_: object) -> None:
        stack, (left, top, right, bottom) = self._context.stack, self._insets
        if card := self._card:
            edge = dp(4)
            top += card.height + edge
            place(card, left + edge, stack.height - top, stack.width - left - right - 2 * edge, card.height)
        stack.insets = (left, top, right, bottom)
