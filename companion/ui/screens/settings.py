"""Settings. Each takes effect at once, and is stored."""

from functools import partial

from companion import __version__
from companion.camera.sources import source_name
from companion.language import LANGUAGES, _, set_language
from companion.speech.voice import Talk
from companion.storage.settings import TEXT_SIZES
from companion.text.problems import problem_text
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.buttons import ListRow
from companion.ui.kit.choices import Choice, Toggle
from companion.ui.kit.layout import Card
from companion.ui.kit.pictures import Icon
from companion.ui.kit.text import Text, note
from companion.ui.screen import Page
from okto import OktoError


class SettingsScreen(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Settings"))
        settings = context.store.settings
        languages = [(_("Automatic"), None), *((name, code) for code, name in LANGUAGES.items())]
        levels = [(_("Silent"), Talk.OFF), (_("Fouls and wins"), Talk.FOULS), (_("Everything"), Talk.EVERYTHING)]
        sizes = list(zip((_("Normal"), _("Large"), _("Largest")), TEXT_SIZES, strict=True))
        self._voice_problem = Text("", theme.SMALL + 1, theme.UNSURE)
        self._voice_parts = (
            Text(_("What the referee says aloud"), font=theme.MEDIUM),
            Choice(levels, settings.talk, self._talk),
        )
        self._voice = Card(*self._voice_parts)
        self._camera = self._link(_("Camera"), "", "cameras")
        self.body.show(
            Card(Text(_("Language"), font=theme.MEDIUM), Choice(languages, settings.language, self._speak)),
            Card(
                Text(_("Colours"), font=theme.MEDIUM),
                Choice([(_("Light"), False), (_("Dark"), True)], settings.dark, lambda dark: self._restyle(dark=dark)),
                Text(_("Text size"), font=theme.MEDIUM),
                Choice(sizes, settings.text_size, lambda size: self._restyle(text_size=size)),
            ),
            Toggle(_("Sounds"), settings.sound, self._switch_sound, _("Dice, pieces, and a chime for a foul.")),
            self._voice,
            self._camera,
            self._link(_("Check-up"), _("Tries the camera, the reader and the voice, and writes a report."), "checkup"),
            Card(
                Text(f"OKTO Companion {__version__}", font=theme.MEDIUM),
                note(_("OKTO is a game by Vince Vader. This app is unofficial, and works offline.")),
                note(_("Set in Inter, a typeface under the SIL Open Font License.")),
            ),
        )

    def _link(self, title: str, detail: str, screen: str) -> ListRow:
        return ListRow(title, detail, partial(self.context.open, screen), trailing=Icon("next", theme.QUIET))

    def enter(self) -> None:
        source = self.context.camera.source
        names = {camera.number: camera.name for camera in self.context.device.cameras()}
        self._camera.detail.text = (
            names.get(source, _("None found")) if isinstance(source, int) else source_name(source)
        )
        self._check_voice()

    def _speak(self, language: str | None) -> None:
        self.context.store.change_settings(language=language)
        set_language(language or self.context.device.language())
        self.context.stack.rebuild()

    def _restyle(self, **changes: object) -> None:
        store = self.context.store
        store.change_settings(**changes)
        theme.choose(store.settings.dark, store.settings.text_size)
        self.context.stack.rebuild()

    def _switch_sound(self, on: bool) -> None:
        self.context.store.change_settings(sound=on)

    def _talk(self, talk: Talk) -> None:
        voice = self.context.voice
        self.context.store.change_settings(talk=talk)
        voice.talk = talk
        voice.hush()
        voice.say(_("This is your referee."), urgent=True)
        self._check_voice()

    def _check_voice(self) -> None:
        if self.context.voice.talk is Talk.OFF:
            self._show_voice_problem(None)
        else:
            self.context.in_background(self.context.voice.check, self._show_voice_problem)

    def _show_voice_problem(self, problem: OktoError | None) -> None:
        self._voice_problem.text = problem_text(problem) if problem else ""
        self._voice.show(*self._voice_parts, self._voice_problem if problem else None)
