"""Counting the discs that are spread on the table, with no board in view."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from calibration.sets import GameSet
from companion.camera.feed import Feed, Job, SourceState
from companion.language import _, colour_names, sentence
from companion.photos.reading import as_photo, loose_in
from companion.platform import FileKind
from companion.text.problems import problem_text
from companion.ui.board.scene import Scene
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.bars import TopBar
from companion.ui.kit.icons import Point
from companion.ui.kit.prompt import Prompt, Step
from companion.ui.kit.stage import Stage
from companion.ui.screen import Screen
from companion.ui.viewfinder.lens import LensView
from companion.ui.viewfinder.stills import Still
from models.arrays import Array
from okto import Colour, OktoError, Stock
from vision.pictures.photo import open_photo
from vision.pieces.loose import LooseCounters

Count = tuple[Still, LooseCounters]


def counts_text(stock: Stock) -> str:
    counts = {"red": stock.red, "yellow": stock.yellow}
    return _("{first} {red}, {second} {yellow}", first=Colour.RED, second=Colour.YELLOW, **counts)


def loose_spots(loose: LooseCounters, still: Still) -> tuple[tuple[Point, Colour], ...]:
    height, width = still.frame.shape[:2]
    kinds = {Colour.RED: loose.red, Colour.YELLOW: loose.yellow}
    return tuple(((x / width, y / height), colour) for colour, centres in kinds.items() for x, y in centres.tolist())


def _runs_off_text() -> str:
    return _("Some discs run off the picture. Show them all, with bare table round them.")


def _is_far_short(counted: Stock, held: Stock) -> bool:
    """A colour of which no disc is in view is taken to lie elsewhere."""
    return any(0 < seen < expected / 2 for seen, expected in zip(counted, held, strict=True))


class LooseScreen(Screen):
    """It takes the picture by itself once two counts in a row are sure and agree. `held` is the stock so far.

    Given a `photo`, it counts that, and opens the camera only when asked to.
    """

    def __init__(
        self,
        context: Context,
        game_set: GameSet,
        held: Stock,
        counted: Callable[[Stock], object],
        photo: Still | None = None,
    ) -> None:
        super().__init__(context)
        self._game_set, self._held, self._counted = game_set, held, counted
        self._board, self._prompt = LensView(), Prompt()
        self._feed: Feed | None = None
        self._is_live = True
        self._last: Stock | None = None
        self._photo = Step(_("Open a photo"), partial(context.pick_file, FileKind.PHOTO, self._open), "plain", "photo")
        self.add_widget(Stage(TopBar(_("Loose discs"), context.back), self._board, self._prompt))
        if photo:
            self._board.show_picture(photo.preview)
            self._count_photo(lambda: photo.frame)

    def enter(self) -> None:
        if self._is_live:
            self._look()

    def leave(self) -> None:
        if self._feed:
            self.context.camera.give_back()
        self._feed = None

    def _look(self) -> None:
        self._is_live, self._last = True, None
        self._board.show(Scene())
        self._ask_for_discs()
        self._feed = self.context.camera.take(self._board.show_picture, self._note_state)
        self._feed.assign(Job(lambda frame, _seconds: self._count(frame), self._consider, self._complain))

    def _ask_for_discs(self, *steps: Step, runs_off: bool = False) -> None:
        detail = _runs_off_text() if runs_off else _("Show them from above, with none on top of another.")
        self._prompt.show(_("Spread the discs out"), detail, [self._photo._replace(brief=True), *steps])

    def _count(self, frame: Array) -> Count:
        return Still.of(frame), loose_in(as_photo(frame), self._game_set.counters)

    def _note_state(self, state: SourceState) -> None:
        if state.problem:
            steps = [self._photo._replace(kind="main")]
            self._prompt.show(_("No picture from the camera"), problem_text(state.problem), steps, theme.UNSURE)

    def _complain(self, problem: OktoError) -> None:
        steps = [self._photo] if self._is_live else [Step(_("Use the camera"), self._look), self._photo]
        self._prompt.show(_("I cannot count these"), problem_text(problem), steps, theme.UNSURE)

    def _consider(self, count: Count, _seconds: float) -> None:
        loose = count[1]
        if loose.sure and any(loose.stock) and loose.stock == self._last:
            self._hold(count)
        else:
            self._last = loose.stock if loose.sure else None
            count_now = partial(self._hold, count) if any(loose.stock) and not loose.runs_off else None
            self._ask_for_discs(Step(_("Count now"), count_now, "main"), runs_off=loose.runs_off)

    def _open(self, path: Path) -> None:
        self._count_photo(lambda: open_photo(path).pixels)

    def _count_photo(self, pixels: Callable[[], Array]) -> None:
        self._is_live = False
        self.leave()
        self._prompt.show(_("Counting…"))
        self.context.in_background(lambda: self._count(pixels()), self._hold, self._complain)

    def _hold(self, count: Count) -> None:
        still, loose = count
        self._is_live = False
        self.leave()
        self._board.show_picture(still.preview)
        self._board.show(Scene(inks=theme.disc_inks(self._game_set), spots=loose_spots(loose, still)))
        with colour_names(*self._game_set.colour_names):
            self._offer(loose)

    def _offer(self, loose: LooseCounters) -> None:
        """A count that is likely to be of only some of the discs is never the step that stands out."""
        headline, use = sentence(counts_text(loose.stock)), partial(self._use, loose.stock)
        photo, again = self._photo._replace(brief=True), Step(_("Count again"), self._look, "main", "camera")
        if not any(loose.stock):
            detail = _("Show them from above, with none on top of another.")
            self._prompt.show(_("No loose discs in this photo"), detail, [photo, again], theme.UNSURE)
        elif loose.runs_off:
            self._prompt.show(_("I cannot count these"), _runs_off_text(), [photo, again], theme.UNSURE)
        elif _is_far_short(loose.stock, self._held):
            detail = _("I expected {counts}. Are there more, out of view?", counts=counts_text(self._held))
            self._prompt.show(headline, detail, [photo, Step(_("No more"), use), again], theme.UNSURE)
        else:
            detail = (
                _("Each one that I counted is marked.") if loose.sure else _("Not sure: spread them further apart.")
            )
            steps = [photo, again._replace(kind="plain", brief=True), Step(_("Use this count"), use, "main")]
            self._prompt.show(headline, detail, steps, theme.GOOD if loose.sure else theme.UNSURE)

    def _use(self, stock: Stock) -> None:
        self.context.back()
        self._counted(stock)
