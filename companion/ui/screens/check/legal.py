"""Was that legal?"""

from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from companion.checking.inspection import FREE, Inspection
from companion.checking.turn import Ruling, for_next_turn, judge
from companion.game.marks import Marks, turn_marks, verdict_marks
from companion.language import _, colour_name, ngettext, sentence
from companion.text.dates import date_text
from companion.text.phrases import doubt_text
from companion.text.problems import problem_text
from companion.text.verdicts import proviso_text, verdict_lines
from companion.ui import displays
from companion.ui.board.backdrop import Pixels
from companion.ui.board.scene import Scene
from companion.ui.displays import Display, dice_at_fault
from companion.ui.kit import theme
from companion.ui.kit.buttons import Action
from companion.ui.kit.prompt import Step
from companion.ui.screens.check.question import Question
from companion.ui.screens.check.subject import Doubt, Subject
from companion.ui.verdict_card import share_verdict
from okto import Cell, Colour, OktoError

if TYPE_CHECKING:
    from vision.grid import Grid


class LegalQuestion(Question):
    def __init__(self, subject: Subject, take_picture: Action) -> None:
        super().__init__(subject)
        self._take_picture = take_picture
        self._submitted = False  # the new pieces have all been tapped
        self._aside: str | None = None  # "before", or "legal turn"

    @property
    def _has_turn(self) -> bool:
        inspection = self.subject.inspection
        return not inspection.awaits_after if inspection.before else self._submitted and bool(inspection.new_pieces)

    def picture(self) -> "tuple[Pixels, Grid] | None":
        if self._aside is None or not self._has_turn:
            return super().picture()
        shot = self.subject.earlier_shot if self.subject.inspection.before else None
        return (shot.still.preview, shot.grid) if shot else None

    def tap(self, cell: Cell) -> None:
        inspection = self.subject.inspection
        if inspection.before is None and not self._has_turn and inspection.position.at(cell) != FREE:
            self._submitted = False
            self.subject.change(inspection.with_piece_tapped(cell))
        else:
            self.subject.ask_about([Doubt(cell, earlier=self._aside == "before" and self._has_turn)])

    def step_back(self) -> bool:
        if self._has_turn and self._aside:
            self._look_at(None)
        elif self._has_turn and self.subject.inspection.before is None:
            self._submit(False)
        else:
            return False
        return True

    def _look_at(self, aside: str | None) -> None:
        self._aside = aside
        self.subject.refresh()

    def _submit(self, submitted: bool) -> None:
        self._submitted = submitted
        self._look_at(None)

    def _begin_with(self, inspection: Inspection) -> None:
        self._submitted, self._aside = False, None
        self.subject.change(inspection)

    def _start_again(self) -> Step:
        forget = partial(self._begin_with, self.subject.inspection.without_turn())
        return Step(_("Start again"), forget, icon="again", brief=True)

    def display(self) -> Display:
        inspection = self.subject.inspection
        if self._has_turn:
            return self._verdict(inspection)
        display = self._ask_for_after() if inspection.before else self._ask_for_new_pieces(inspection)
        return replace(display, dice=dice_at_fault(inspection.position))

    def _ask_for_after(self) -> Display:
        steps = [self._start_again(), Step(_("Take the picture after"), self._take_picture, "main", "camera")]
        return Display(self.subject.scene(), _("Now play the turn"), _("The board before it is kept."), steps)

    def _ask_for_new_pieces(self, inspection: Inspection) -> Display:
        new, board = inspection.new_pieces, inspection.position.board
        prices = {cell: 2 * board.value(cell) for cell, old in new.items() if old != FREE}
        scene = self.subject.scene(Marks(options=frozenset(new), prices=prices))
        if new:
            headline = ngettext("{count} new piece", "{count} new pieces", len(new))
            other = self._start_again()
        else:
            headline = _("Tap the new pieces")
            other = Step(_("Not played yet"), partial(self._begin_with, inspection.kept_as_before()))
        judging = Step(_("Judge the turn"), partial(self._submit, True) if new else None, "main")
        return Display(scene, headline, _("Tap one twice if it captured."), [other, judging])

    def _verdict(self, inspection: Inspection) -> Display:
        subject, back = self.subject, [Step(_("Back to the verdict"), partial(self._look_at, None), "main")]
        if self._aside == "before" and inspection.before:
            before = inspection.before
            scene = Scene(before.position, Marks(doubts=frozenset(before.reading.uncertain)), subject.inks)
            words = _("Before the turn"), _("Tap a cell to correct it.")
            return Display(scene, *words, [self._start_again(), *back], dice=dice_at_fault(before.position))
        ruling = subject.worked_out("turn", inspection, partial(judge, inspection))
        if ruling is None:
            return Display(subject.scene(), _("Judging…"), dice=dice_at_fault(inspection.position))
        if isinstance(ruling, OktoError):
            detail = f"{problem_text(ruling)} {_('Tap a cell to correct it.')}"
            return Display(subject.scene(), _("I cannot judge this"), detail, [self._start_again()], theme.UNSURE)
        if self._aside == "legal turn":
            return replace(displays.legal_turn(ruling.before, ruling.judgement.verdict, subject.inks), steps=back)
        if ruling.depends_on_roller:
            return self._ask_who_rolled(ruling)
        display = self._doubt(ruling) if ruling.judgement.legal is None else self._ruling(ruling)
        steps = [self._start_again(), Step(_("Share"), partial(self._share, display), icon="share", brief=True)]
        if inspection.before:
            steps.insert(1, Step(_("Before"), partial(self._look_at, "before"), icon="first", brief=True))
        return replace(display, steps=[*steps, *display.steps])

    def _ask_who_rolled(self, ruling: Ruling) -> Display:
        def answer(roller: Colour) -> None:
            self.subject.change(self.subject.inspection.with_turn(roller, ruling.turn.player))

        steps = [Step(sentence(colour_name(roller)), partial(answer, roller)) for roller in Colour]
        scene = self.subject.scene(turn_marks(replace(ruling.turn, legal=None)))
        words = _("Who rolled?"), _("The verdict depends on it.")
        return Display(scene, *words, steps, theme.UNSURE, "3D", dice_at_fault(ruling.before))

    def _doubt(self, ruling: Ruling) -> Display:
        subject, judged = self.subject, ruling.judgement
        turn = judged.provisional or ruling.turn
        marks = replace(turn_marks(turn), doubts=frozenset(judged.deciding))
        asked = [Doubt(cell, earlier) for cell in judged.deciding for earlier in (False, True)]
        doubts = [doubt for doubt in asked if subject.is_unclear(doubt)] or [Doubt(cell) for cell in judged.deciding]
        return Display(
            Scene(replace(turn.before, pieces=turn.after), marks, subject.inks),
            _("Probably legal") if judged.provisional else _("I am not sure"),
            proviso_text(turn) if judged.provisional else doubt_text(judged.deciding),
            [subject.doubts_step(doubts)],
            theme.UNSURE,
            dice=dice_at_fault(turn.before),
        )

    def _ruling(self, ruling: Ruling) -> Display:
        turn, verdict = ruling.turn, ruling.judgement.verdict
        position = replace(turn.before, pieces=turn.after)
        onward = Step(_("Next turn"), partial(self._begin_with, for_next_turn(self.subject.inspection)), "main")
        lines = verdict_lines(verdict, turn.player)
        if turn.legal:
            marks = replace(verdict_marks(turn.before, turn.after, verdict), options=frozenset())
            headline = sentence(_("{colour} played a legal turn", colour=turn.player))
            scene = Scene(position, marks, self.subject.inks)
            return Display(scene, headline, " ".join(lines), [onward], theme.GOOD, dice=dice_at_fault(turn.before))
        display = displays.foul_display(Scene(position, turn_marks(turn), self.subject.inks), turn)
        steps = [onward._replace(kind="plain", icon="next", brief=True)]
        if verdict.nearest:
            steps.append(Step(_("Show a legal turn"), partial(self._look_at, "legal turn"), "main"))
        return replace(display, steps=steps)

    def _share(self, display: Display) -> None:
        share_verdict(self.subject.context, display, date_text(datetime.now().astimezone()), self.picture())
