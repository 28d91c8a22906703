"""The screen: the viewfinder until there is a picture, and then that picture under one question at a time."""

from functools import partial
from pathlib import Path

from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout

from calibration.sets import GameSet
from companion import examples
from companion.camera.aiming import Found
from companion.checking.inspection import Inspection
from companion.language import _, colour_names
from companion.platform import FileKind
from companion.ui.board.view import BoardView
from companion.ui.context import Context
from companion.ui.dice_tray import DiceTray
from companion.ui.game_choices import last_choices
from companion.ui.kit import theme
from companion.ui.kit.bars import TopBar
from companion.ui.kit.buttons import TapButton, icon_button
from companion.ui.kit.choices import Choice
from companion.ui.kit.layout import show_only
from companion.ui.kit.prompt import Prompt, Step
from companion.ui.kit.sheets import MenuItem
from companion.ui.kit.stage import Stage
from companion.ui.rule_sheet import rule_link
from companion.ui.rules_form import RulesForm, rules_summary
from companion.ui.screen import Screen
from companion.ui.screens.check.legal import LegalQuestion
from companion.ui.screens.check.plays import PlaysQuestion
from companion.ui.screens.check.question import Question
from companion.ui.screens.check.standing import StockQuestion, WinnerQuestion
from companion.ui.screens.check.subject import Doubt, Shot, Subject
from companion.ui.viewfinder.finder import Viewfinder
from companion.ui.viewfinder.stills import Still
from okto import Board, Cell, OktoError, Position, Rules
from vision.reading import Reading


class CheckScreen(Screen):
    def __init__(self, context: Context, source: Path | None = None) -> None:
        super().__init__(context)
        self._subject: Subject | None = None
        self._questions: dict[str, Question] = {}
        self._shows_diagram = False
        stored = context.store.checked()
        self._stored = stored and Inspection.restored(stored)

        self._viewfinder = Viewfinder(context, _("Check the board"), self._take)
        self._viewfinder.ways_on = (
            MenuItem(_("Try the example"), partial(self._aim, examples.BEFORE), "star"),
            MenuItem(_("Enter a board by hand"), self._enter_by_hand, "edit"),
        )
        self._board, self._tray = BoardView(self._tap, straightens=True), DiceTray(self._choose_die)
        self._prompt = Prompt(self._tray)
        retake = icon_button("camera", _("New picture"), self._aim_camera, "plain")
        bar = TopBar(_("Check the board"), context.back, retake, icon_button("more", _("Menu"), self._show_menu))
        tabs = [(_("Moves"), "plays"), (_("Legal?"), "legal"), (_("Winner"), "winner"), (_("Stock"), "stock")]
        self._tabs = Choice(tabs, "plays", lambda _tab: self._refresh(), narrowest=dp(40))
        self._answers = BoxLayout(orientation="vertical")
        show_only(self._answers, Stage(bar, self._board, self._prompt), self._tabs)
        self.bind(size=self._fit_tabs)

        if source is None and self._stored and self._stored.awaits_after:
            self._restore()
        else:
            self._aim(source)

    @property
    def _is_aiming(self) -> bool:
        return self._viewfinder.parent is not None

    @property
    def awaits_reading(self) -> bool:
        return self._viewfinder.is_busy if self._is_aiming else self.context.working > 0

    @property
    def problem(self) -> OktoError | None:
        return self._viewfinder.problem if self._is_aiming else None

    def enter(self) -> None:
        self._viewfinder.resume()

    def leave(self) -> None:
        self._viewfinder.pause()

    def step_back(self) -> bool:
        if not self._is_aiming:
            return self._questions[self._tabs.value].step_back()
        if self._viewfinder.step_back():
            return True
        self._viewfinder.stop()
        if self._subject:
            self._show_answers()
        return self._subject is not None

    def _fit_tabs(self, *_size: object) -> None:
        phone = theme.is_phone(self.size)
        side = theme.GAP if phone else dp(20)
        self._tabs.padding, self._tabs.spacing = (side, 0, side, theme.GAP if phone else dp(14)), (side / 2,) * 2
        for button in self._tabs.children:
            button.height = dp(44) if phone else dp(52)

    # Getting a board.

    @property
    def _rules(self) -> Rules:
        """Those last used here, or else those of the last game at a table."""
        known = self._subject.inspection if self._subject else self._stored
        return known.position.rules if known else last_choices(self.context.store, at_table=True).rules

    def _aim(self, source: Path | None) -> None:
        way_back = self._show_answers if self._subject else self._restore if self._stored else None
        self._viewfinder.shortcut = way_back and Step(_("Last board"), way_back, icon="undo", brief=True)
        show_only(self, self._viewfinder)
        self._viewfinder.start(source, stacks=self._rules.immortals > 0)

    def _aim_camera(self) -> None:
        self._aim(None)

    def _choose_photo(self) -> None:
        self.context.pick_file(FileKind.PHOTO, self._aim)

    def _take_picture_after(self) -> None:
        """In the way that the picture before was taken."""
        if self._viewfinder.source == examples.BEFORE:
            self._aim(examples.AFTER)
        elif self._viewfinder.source:
            self._choose_photo()
        else:
            self._aim_camera()

    def _take(self, found: Found, still: Still) -> None:
        subject, board = self._subject, found.game_set.board
        if subject and subject.inspection.position.board == board:
            subject.take_later_picture(found, still)
        else:
            subject = self._new_subject(found.game_set, Inspection.of(found.reading, board, self._rules))
            subject.shot = Shot(still, found.grid)
            self.context.store.keep_checked(subject.inspection.stored)
        self._begin(subject)

    def _restore(self) -> None:
        if self._stored:
            self._begin(self._new_subject(self._set_with(self._stored.position.board), self._stored))

    def _set_with(self, board: Board) -> GameSet:
        sets = [self.context.game_set, *self.context.store.sets.all().values()]
        return next((each for each in sets if each.board == board), GameSet(board))

    def _enter_by_hand(self) -> None:
        game_set = self.context.game_set
        empty = Reading.of(Position.of(game_set.board))
        self._begin(self._new_subject(game_set, Inspection.of(empty, game_set.board, self._rules)))

    def _new_subject(self, game_set: GameSet, inspection: Inspection) -> Subject:
        return Subject(self.context, game_set, inspection, self._refresh)

    def _begin(self, subject: Subject) -> None:
        self._subject = subject
        self._questions = {
            "plays": PlaysQuestion(subject),
            "legal": LegalQuestion(subject, self._take_picture_after),
            "winner": WinnerQuestion(subject),
            "stock": StockQuestion(subject),
        }
        if subject.inspection.before:
            self._tabs.value = "legal"
        self._show_answers()

    # Asking about it.

    def _show_answers(self) -> None:
        self._viewfinder.stop()
        show_only(self, self._answers)
        self._refresh()

    def _refresh(self) -> None:
        if self._subject is None or not self._questions:
            return
        question = self._questions[self._tabs.value]
        with colour_names(*self._subject.game_set.colour_names):
            display = question.display()
        picture = None if self._shows_diagram else question.picture()
        self._board.show_picture(picture[0] if picture else None)
        self._board.show_grid(picture[1] if picture else None, crop=not display.scene.spots)
        self._board.show(display.scene, animate=False)
        self._tray.show(display.dice)
        self._prompt.leading = self._tray if question.shows_dice else None
        link = rule_link(self.context, display.rule)
        self._prompt.show(display.headline, display.detail, display.steps, display.outline, link)

    def _tap(self, cell: Cell) -> None:
        self._questions[self._tabs.value].tap(cell)

    def _choose_die(self, die: int) -> None:
        question = self._questions[self._tabs.value]
        if isinstance(question, PlaysQuestion):
            question.choose_die(die)

    def _switch_view(self) -> None:
        self._shows_diagram = not self._shows_diagram
        self._refresh()

    def _show_menu(self) -> None:
        subject, items = self._subject, []
        if subject is None:
            return
        if subject.can_undo:
            items.append(MenuItem(_("Undo"), subject.undo, "undo"))
        if doubts := [Doubt(cell) for cell in subject.inspection.now.reading.uncertain]:
            items.append(MenuItem(subject.doubts_step(doubts).text, partial(subject.ask_about, doubts), "question"))
        if subject.shot:
            text, icon = (_("Photo"), "photo") if self._shows_diagram else (_("Diagram"), "diagram")
            items.append(MenuItem(text, self._switch_view, icon))
        items += [
            MenuItem(_("Whose turn it is"), subject.ask_whose_turn, "person"),
            MenuItem(_("Rules"), partial(self._ask_for_rules, subject), "book", rules_summary(self._rules)),
            MenuItem(_("Open a photo"), self._choose_photo, "folder"),
        ]
        self.context.menu(_("Menu"), items)

    def _ask_for_rules(self, subject: Subject) -> None:
        form = RulesForm(self._rules, lambda rules: subject.change(subject.inspection.with_rules(rules)))
        self.context.sheet(_("Rules"), form, TapButton(_("Done"), self.context.close_sheet, "main"))
