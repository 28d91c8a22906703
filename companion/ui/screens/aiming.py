"""Aiming the camera, before refereeing a table or to learn a set."""

from functools import partial

from companion.camera.aiming import Found, Learned
from companion.language import _
from companion.ui.context import Context
from companion.ui.kit.prompt import Step
from companion.ui.kit.sheets import MenuItem
from companion.ui.saved_sets import set_name
from companion.ui.screen import Screen
from companion.ui.viewfinder.finder import Viewfinder
from companion.ui.viewfinder.stills import Still
from okto import OktoError


class _ViewfinderScreen(Screen):
    def __init__(self, context: Context, viewfinder: Viewfinder, *ways_on: MenuItem) -> None:
        super().__init__(context)
        self._viewfinder = viewfinder
        viewfinder.ways_on = ways_on
        self.add_widget(viewfinder)
        viewfinder.start()

    @property
    def awaits_reading(self) -> bool:
        return self._viewfinder.is_busy

    @property
    def problem(self) -> OktoError | None:
        return self._viewfinder.problem

    def enter(self) -> None:
        self._viewfinder.resume()

    def leave(self) -> None:
        self._viewfinder.pause()

    def step_back(self) -> bool:
        if self._viewfinder.step_back():
            return True
        self._viewfinder.stop()
        return False


class AimingScreen(_ViewfinderScreen):
    def __init__(self, context: Context) -> None:
        viewfinder = Viewfinder(context, _("Referee my table"), self._referee, takes_photos=False)
        against_computer = partial(context.replace, "new_game", at_table=True, against_computer=True)
        viewfinder.shortcut = Step(_("Against the computer"), against_computer, icon="computer", brief=True)
        super().__init__(
            context,
            viewfinder,
            MenuItem(_("Play on screen"), partial(context.replace, "new_game"), "die"),
            MenuItem(_("Check a photo"), partial(context.replace, "check"), "photo"),
        )

    def _referee(self, found: Found, _still: Still) -> None:
        self.context.referee(self.context.use_set(found.game_set), found.grid)


class LearnScreen(_ViewfinderScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(
            context,
            Viewfinder(context, _("Learn a set"), self._keep),
            MenuItem(_("Type a board"), partial(context.replace, "type_board"), "edit"),
        )

    def _keep(self, found: Found, _still: Still) -> None:
        name = set_name(self.context.use_set(found.game_set))
        self.context.back()
        if isinstance(found, Learned):
            self.context.say_saved(name)
        else:
            self.context.toast(_("I know this set: {name}.", name=name))
