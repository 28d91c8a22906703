"""The viewfinder itself: it says what to change until it has a set and a picture of it."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from companion.camera.aiming import Advice, Aim, Aimer, Found, Learned, Steadying
from companion.camera.feed import Feed, Job, Preview, SourcePhase, SourceState
from companion.language import _
from companion.platform import FileKind
from companion.text.fouls import Words
from companion.text.problems import problem_text
from companion.ui.board.scene import Scene
from companion.ui.context import Context
from companion.ui.game_choices import has_played
from companion.ui.kit import theme
from companion.ui.kit.bars import TopBar
from companion.ui.kit.buttons import icon_button
from companion.ui.kit.prompt import Prompt, Step
from companion.ui.kit.sheets import MenuItem
from companion.ui.kit.stage import Stage
from companion.ui.viewfinder.advice import advice_words
from companion.ui.viewfinder.checks import checks_of
from companion.ui.viewfinder.corners import Corners
from companion.ui.viewfinder.lens import LensView
from companion.ui.viewfinder.new_set import NewSet
from companion.ui.viewfinder.pair import Pair
from companion.ui.viewfinder.stand import StandPicture
from companion.ui.viewfinder.stills import Still, aim_at, open_still
from models.arrays import Array
from okto import OktoError
from vision.grid import Grid
from vision.refusals import Cause

ADVICE_SECONDS = 1.2  # for which a piece of advice stays, so that it can be read
Result = TypeVar("Result")


class Viewfinder(Stage):
    """Its screen calls `resume`, `pause` and `step_back`. `found` is called once for each `start`.

    `ways_on` are the screen's other ways forward, the best first: they are in the menu, and take the camera's place
    where there is none. `shortcut` is one more, always in view.
    """

    def __init__(
        self, context: Context, title: str, found: Callable[[Found, Still], object], *, takes_photos: bool = True
    ) -> None:
        self._view, self._prompt = LensView(), Prompt()
        bar = TopBar(title, context.back, icon_button("more", _("Menu"), self._show_menu))
        self._pair = Pair(self._view)
        super().__init__(bar, self._pair, self._prompt)
        self.ways_on: Sequence[MenuItem] = ()
        self.shortcut: Step | None = None
        self.problem: OktoError | None = None
        self.is_busy = True  # it has had nothing to say yet
        self._context, self._found, self._takes_photos = context, found, takes_photos
        self._stand = None if takes_photos else StandPicture()  # for a photo, the tablet is held in the hand
        self._stacks = False
        self.source: Path | None = None  # a photo or a video, in place of the camera
        self._photo: Still | None = None
        self._grid: Grid | None = None
        self._feed: Feed | None = None
        self._aside: Corners | NewSet | None = None
        self._wants_frames = self._is_shown = False
        self._attempt = 0
        self._advised: tuple[Words | None, float] = (None, 0)

    def start(self, source: Path | None = None, *, stacks: bool | None = None) -> None:
        self.stop()
        self.source, self._photo, self._grid, self.problem, self.is_busy = source, None, None, None, True
        self._stacks = self._stacks if stacks is None else stacks
        self._view.show_picture(None)
        self._view.show_grid(None)
        self._view.show(Scene())
        if source is None:
            self._ask_for_frames()
        else:
            self._prompt.show(_("Reading the board…"))
            self._in_background(partial(open_still, source), self._look_at_photo)

    def resume(self) -> None:
        self._is_shown = True
        if self._wants_frames:
            self._ask_for_frames()

    def pause(self) -> None:
        self._is_shown = False
        self._let_go_of_camera()

    def step_back(self) -> bool:
        """Only out of the corners: after a new set, looking again would find the same set, and trap a person."""
        placing = isinstance(self._aside, Corners)
        if placing:
            self.start(self.source)
        return placing

    def choose_photo(self) -> None:
        self._context.pick_file(FileKind.PHOTO, self.start)

    def stop(self) -> None:
        """`found` will not be called until the next `start`."""
        self._attempt += 1
        self._wants_frames = False
        self._view.checks = ()
        self._pair.show_beside(None)
        self._let_go_of_camera()
        if self._aside:
            self._aside.close()
        self._aside = None

    def _let_go_of_camera(self) -> None:
        if self._feed:
            self._context.camera.give_back()
        self._feed = None

    def _aimer(self) -> Aimer:
        last, saved = self._context.game_set, self._context.store.sets.all().values()
        sets = [last, *(each for each in saved if each != last)]
        mirrored = self._context.mirrored if self.source is None else self._context.mirrored_this_run
        return Aimer(sets, stacks=self._stacks, mirrored=mirrored)

    def _in_background(self, work: Callable[[], Result], done: Callable[[Result], object]) -> None:
        """Dropped if the viewfinder has been sent elsewhere meanwhile."""
        attempt = self._attempt

        def answer(listener: Callable[[Any], object], outcome: object) -> None:
            if attempt == self._attempt:
                listener(outcome)

        self._context.in_background(work, partial(answer, done), partial(answer, self._fail))

    def _look_at_photo(self, photo: Still | None) -> None:
        if photo is None:
            self._ask_for_frames()
            return
        self._photo = photo
        self._view.show_picture(photo.preview)
        self._in_background(partial(self._aimer().look, photo.frame), lambda aim: self._consider(aim, photo))

    def _ask_for_frames(self) -> None:
        self._wants_frames, self._advised = True, (None, 0)
        if not self._is_shown:
            return
        if not has_played(self._context.store, at_table=True):
            self._pair.show_beside(self._stand)
        self._prompt.show(_("Starting the camera…"), steps=[self.shortcut] if self.shortcut else [])
        self._feed = self._context.camera.take(self._show_preview, self._note_state, self.source)
        self._feed.assign(Job(partial(aim_at, self._aimer()), lambda seen, _seconds: self._consider(*seen), self._fail))

    def _show_preview(self, preview: Preview) -> None:
        self._view.show_picture(preview)

    def _note_state(self, state: SourceState) -> None:
        if state.problem:
            self._view.show_picture(None)
            self._fail(state.problem, reconnecting=state.phase is SourcePhase.RECONNECTING)

    def _fail(self, problem: OktoError, reconnecting: bool = False) -> None:
        self.problem, self.is_busy, self._advised = problem, False, (None, 0)
        self._view.checks = ()
        self._pair.show_beside(None)
        headline = _("The camera has dropped out") if reconnecting else _("No picture from the camera")
        if self.source is not None:
            headline = _("I cannot open this file")
            retry = Step(_("Use the camera"), self.start, icon="camera", brief=True)
        elif self._context.device.takes_streams:
            retry = Step(_("Choose a camera"), self._choose_camera, icon="camera", brief=True)
        else:  # a phone or a tablet, where the usual cause is a permission that can be asked for again
            retry = Step(_("Try again"), self.start, icon="again", brief=True)
        ways = [Step(way.text, way.action) for way in self._ways()]
        # Where photos are of no use, the shortcut too leads back to the camera.
        best, *others = [self.shortcut, *ways] if self.shortcut and self._takes_photos else ways
        steps = [retry, *others[:1], best._replace(kind="main", brief=False)]
        self._prompt.show(headline, problem_text(problem), steps, theme.UNSURE)

    def _consider(self, aim: Aim, still: Still | None) -> None:
        self._grid = aim.grid
        if isinstance(aim, Found) and still:
            self._take(aim, still)
            return
        if self._photo is None:
            self._view.checks = checks_of(aim)
            if isinstance(aim, Advice) and aim.cause in (Cause.NO_BOARD, Cause.TOO_LOW):
                self._pair.show_beside(self._stand)
        self._view.show_grid(aim.grid, crop=False)
        self._view.show(Scene(rim=theme.ACCENT if isinstance(aim, Steadying) else theme.UNSURE))
        if isinstance(aim, Advice):
            self.problem, self.is_busy = aim.problem, False
            self._advise(aim, still)
        else:
            self.problem, self.is_busy, self._advised = None, True, (None, 0)
            steps = [self.shortcut] if self.shortcut else []
            self._prompt.show(_("Good. Hold still…"), "", steps, theme.ACCENT)

    def _advise(self, advice: Advice, still: Still | None) -> None:
        words = advice_words(advice.problem, live=self._photo is None)
        shown, since = self._advised
        if words != shown and self._photo is None and shown and time.monotonic() < since + ADVICE_SECONDS:
            return
        if words != shown:
            self._advised = words, time.monotonic()
        steps = [self.shortcut] if self.shortcut else []
        steps.append(Step(_("Place the corners"), self._place_corners, "plain", "diagram", brief=bool(advice.anyway)))
        if advice.anyway and still:
            steps.append(Step(_("Use it anyway"), partial(self._take, advice.anyway, still), "main"))
        elif self._photo:
            steps.append(Step(_("Another photo"), self.choose_photo, "main"))
        self._prompt.show(*words, steps)

    def _take(self, found: Found, still: Still) -> None:
        self.stop()
        self.problem, self.is_busy = None, False
        if isinstance(found, Learned):
            look_again = partial(self.start, None) if self._photo is None else self.choose_photo
            self._aside = NewSet(self._context, self._pair, self._prompt, found, still, self._finish, look_again)
        else:
            self._finish(found, still)

    def _finish(self, found: Found, still: Still) -> None:
        self.stop()
        self._view.show_picture(still.preview)
        self._view.show_grid(found.grid, crop=False)
        self._prompt.show(_("Got it"), found.game_set.name, outline=theme.GOOD)
        self._found(found, self._photo or still)

    def _frame_in_view(self) -> Array | None:
        if isinstance(self._aside, NewSet):
            return self._aside.still.frame
        return self._photo.frame if self._photo else self._feed.frame if self._feed else None

    def _place_corners(self) -> None:
        frame = self._frame_in_view()
        if frame is not None:
            self.stop()
            self._in_background(partial(Still.of, frame), self._show_corners)

    def _show_corners(self, still: Still) -> None:
        self._aside = Corners(
            self._context, self._view, self._prompt, self._aimer(), still, self._grid, self._take, self.step_back
        )

    def _choose_camera(self) -> None:
        self._context.open("cameras")
        self.start()

    def _ways(self) -> list[MenuItem]:
        photo = [MenuItem(_("Open a photo"), self.choose_photo, "photo")] if self._takes_photos else []
        return [*photo, *self.ways_on]

    def _show_menu(self) -> None:
        items = self._ways()
        if self._frame_in_view() is not None:
            items.append(MenuItem(_("Place the corners"), self._place_corners, "diagram"))
        if self.source is not None:
            items.append(MenuItem(_("Use the camera"), self.start, "camera"))
        items.append(MenuItem(_("Choose a camera"), self._choose_camera, "settings"))
        self._context.menu(_("Menu"), items)
