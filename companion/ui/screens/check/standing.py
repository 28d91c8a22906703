"""Who has won, and what each player has left."""

from dataclasses import replace
from functools import partial

from companion.checking.prospects import doubts_about_winner, may_be_whole_stock, nearer_to_winning, running_low
from companion.game.marks import Marks
from companion.language import _, colour_name, colour_names, sentence
from companion.photos.reading import as_photo, loose_in
from companion.text.phrases import doubt_text
from companion.text.verdicts import result_detail, result_headline
from companion.ui import displays, questions
from companion.ui.displays import Display
from companion.ui.kit import theme
from companion.ui.kit.prompt import Step
from companion.ui.screens.check.loose import counts_text, loose_spots
from companion.ui.screens.check.question import Question
from companion.ui.screens.check.subject import Doubt, Subject
from okto import Colour, Stock
from okto.endings import result_on_board
from okto.position import stock_from_board
from vision.pieces.loose import LooseCounters


class WinnerQuestion(Question):
    shows_dice = False

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self._colour: Colour | None = None  # None: whoever is nearer

    def display(self) -> Display:
        subject, position = self.subject, self.subject.inspection.position
        result = result_on_board(position)
        if doubts := doubts_about_winner(subject.inspection.now):
            scene = subject.scene(Marks(path=result.path if result else ()))
            steps = [subject.doubts_step([Doubt(cell) for cell in doubts])]
            return Display(scene, _("Someone may have won"), doubt_text(doubts), steps, theme.UNSURE)
        if result:
            scene = subject.scene(Marks(path=result.path))
            return Display(scene, result_headline(result), result_detail(result), outline=theme.GOOD)
        colour = self._colour or nearer_to_winning(position)
        path = displays.best_path(position, colour, subject.inks)
        other = Step(sentence(colour_name(colour.other)), partial(self._follow, colour.other), icon="path")
        scene = subject.scene(path.scene.marks, gaps=path.scene.gaps)
        return Display(scene, _("Nobody has won yet"), f"{path.headline}. {path.detail}", [other], rule=path.rule)

    def _follow(self, colour: Colour) -> None:
        self._colour = colour
        self.subject.refresh()


class StockQuestion(Question):
    shows_dice = False

    def _loose(self) -> LooseCounters | None:
        """Those that lie round the board in its own picture, if any do."""
        shot, counters = self.subject.shot, self.subject.game_set.counters
        if shot is None:
            return None
        found = self.subject.worked_out("loose", shot.still, partial(loose_in, as_photo(shot.still.frame), counters))
        return found if isinstance(found, LooseCounters) and any(found.stock) else None

    def display(self) -> Display:
        subject, position = self.subject, self.subject.inspection.position
        low = running_low(position)
        sentences = [sentence(_("{colour} is running low, and an empty stock loses.", colour=colour)) for colour in low]
        from_board = stock_from_board(position.pieces, position.rules)
        steps = [Step(_("Correct"), self._correct, icon="edit", brief=True)]
        if position.stock != from_board:
            steps.append(Step(_("Count from the board"), partial(self._set, from_board), icon="diagram", brief=True))
        steps.append(Step(_("Count loose discs"), self._count_loose, "main", "camera"))
        scene = subject.scene()
        if (loose := self._loose()) and subject.shot:
            scene = replace(scene, spots=loose_spots(loose, subject.shot.still))
            counts = counts_text(loose.stock)
            sentences.append(
                _("Loose in the picture: {counts}.", counts=counts)
                if loose.sure
                else _("Loose in the picture, roughly: {counts}.", counts=counts)
            )
            if loose.sure and may_be_whole_stock(loose.stock, position.stock):
                steps[-1] = steps[-1]._replace(kind="plain", brief=True)
                steps.append(Step(_("Use this count"), partial(self._use, loose.stock), "main"))
        elif position.stock == from_board:
            sentences.append(_("That is {pieces} each, less those on the board.", pieces=position.rules.pieces))
        headline = _("Left: {counts}", counts=counts_text(position.stock))
        return Display(scene, headline, " ".join(sentences), steps, theme.FOUL if low else None)

    def _count_loose(self) -> None:
        subject, shot = self.subject, self.subject.shot
        photo = shot.still if shot and shot.still.is_photo else None
        held = subject.inspection.position.stock
        subject.context.open("loose", game_set=subject.game_set, held=held, counted=self._use, photo=photo)

    def _set(self, stock: Stock) -> None:
        self.subject.change(self.subject.inspection.with_stock(stock))

    def _use(self, counted: Stock) -> None:
        self.subject.change(self.subject.inspection.with_loose_stock(counted))

    def _correct(self) -> None:
        with colour_names(*self.subject.game_set.colour_names):
            questions.ask_for_stock(self.subject.context, self.subject.inspection.position, self._set)
