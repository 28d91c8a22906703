"""What can I play?"""

from dataclasses import replace
from functools import partial

from companion.checking.prospects import Plays, doubts_about_plays, plays_of
from companion.game.marks import Marks, by_die, capture_prices
from companion.language import _, colour_name, ngettext, sentence
from companion.text.phrases import cell_sum, doubt_text, points, ways
from companion.text.problems import problem_text
from companion.ui.displays import UNROLLED, Display, tray_die
from companion.ui.kit import theme
from companion.ui.kit.prompt import Step
from companion.ui.screens.check.question import Question
from companion.ui.screens.check.subject import Doubt, Subject
from okto import Cell, Colour, Die, OktoError, Position


class PlaysQuestion(Question):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self._die = 0
        self._way: tuple[Position, int] | None = None  # the one being shown, and the position that it is for

    def choose_die(self, die: int) -> None:
        self._die, self._way = die, None
        self.subject.refresh()

    def step_back(self) -> bool:
        shown = self._way is not None
        if shown:
            self.choose_die(self._die)
        return shown

    def display(self) -> Display:
        subject, position = self.subject, self.subject.inspection.position
        display = self._answer(position) if position.dice else self._no_dice()
        if doubts := doubts_about_plays(subject.inspection.now):
            steps = [*display.steps[:1], subject.doubts_step([Doubt(cell) for cell in doubts])]
            return replace(display, detail=doubt_text(doubts), steps=steps, outline=theme.UNSURE, rule="")
        return display

    def _no_dice(self) -> Display:
        return Display(self.subject.scene(), _("No dice on the board"), _("Tap a free cell to try a die there."))

    def _answer(self, position: Position) -> Display:
        subject = self.subject
        found = subject.worked_out("plays", position, partial(plays_of, position))
        if found is None:
            return Display(subject.scene(), _("Looking…"))
        if isinstance(found, OktoError):
            detail = f"{problem_text(found)} {_('Tap a cell to correct it.')}"
            return Display(subject.scene(), _("This cannot be played"), detail, outline=theme.UNSURE)
        plays = found[self._die % len(found)]
        others = frozenset(cell for other in found for cell in other.cells)
        marks = _marks(position, plays.die, plays.cells)
        dice = [tray_die(position, index, active=die == plays.die) for index, die in enumerate(position.dice)]
        steps = [self._other_player(position)]
        if len(found) > 1:
            other = found[(self._die + 1) % len(found)].die
            steps.insert(0, Step(_("The {die}", die=other.value), partial(self.choose_die, self._die + 1), icon="die"))
        display = Display(
            subject.scene(marks, active=plays.die.cell, faint=others),
            _headline(plays, position.mover if position.roller else None),
            _detail(plays, position),
            steps,
            rule="3B",
            dice=(*dice, *UNROLLED)[:2],
        )
        return self._with_way(display, plays, position) if plays.ways else display

    def _other_player(self, position: Position) -> Step:
        if position.roller is None:
            return Step(_("Who rolled?"), self.subject.ask_whose_turn, icon="person", brief=True)
        other = (position.mover or position.roller).other
        switch = partial(self.subject.change, self.subject.inspection.with_turn(position.roller, other))
        return Step(sentence(colour_name(other)), switch, icon="person", brief=True)

    def _with_way(self, display: Display, plays: Plays, position: Position) -> Display:
        if self._way is None or self._way[0] != position:
            first = Step(_("Show a way"), partial(self._show_way, position, 0), "main")
            return replace(display, steps=[*display.steps, first])
        number = self._way[1] % len(plays.ways)
        way, mover = plays.ways[number], position.mover if position.roller else None
        chosen = _marks(position, plays.die, frozenset(way.cells))
        advised = frozenset(way.cells if mover else ())
        following = partial(self._show_way, position, number + 1) if len(plays.ways) > 1 else None
        return replace(
            display,
            scene=self.subject.scene(
                chosen, active=plays.die.cell, advised=advised, advised_colour=mover or Colour.RED
            ),
            headline=f"{cell_sum(way.cells)} = {points(way.spend)}",
            detail=_("Way {number} of {count}.", number=number + 1, count=plays.count),
            steps=[*display.steps, Step(_("Another way"), following, "main")],
        )

    def _show_way(self, position: Position, number: int) -> None:
        self._way = position, number
        self.subject.refresh()


def _marks(position: Position, die: Die, cells: frozenset[Cell]) -> Marks:
    own = by_die(position, cells, ()) if die == position.dice[0] else by_die(position, (), cells)
    return Marks(options=cells, prices=capture_prices(position, cells), by_die=own)


def _headline(plays: Plays, mover: Colour | None) -> str:
    spend, die = plays.spends[0], plays.die.value
    if not spend:
        return _("The {die} can pay for no free cell", die=die)
    if mover is None:
        return ngettext("The {die} must spend {count} point", "The {die} must spend {count} points", spend, die=die)
    return sentence(_("{colour}: {points} with the {die}", colour=mover, points=points(spend), die=die))


def _detail(plays: Plays, position: Position) -> str:
    sentences = [_("{ways}, on the marked cells.", ways=ways(plays.count))] if plays.cells else [_("It passes.")]
    if len(plays.spends) > 1:
        sentences.append(_("With a capture it must spend {points}.", points=points(plays.spends[1])))
    if position.roller is None:
        sentences.append(_("Whoever rolled may also capture."))
    if position.okto_open and position.roller:
        sentences.append(_("A double 8 also gives one free piece, anywhere."))
    return " ".join(sentences)
