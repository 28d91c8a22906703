"""A board with its words, as the table, Check and Replay all show it: a foul, a turn, a player's best path."""

from dataclasses import dataclass, field, replace

from companion.game.marks import Marks, is_higher_die, turn_marks
from companion.language import _, ngettext, sentence, side_name
from companion.text.fouls import foul_words
from companion.text.phrases import cell_list
from companion.text.turns import ruling_text, turn_notes, turn_text
from companion.text.verdicts import share_text
from companion.ui.board.scene import Scene
from companion.ui.dice_tray import TrayDie
from companion.ui.kit import theme
from companion.ui.kit.prompt import Step
from companion.ui.kit.theme import DiscInks, Ink
from okto import Colour, Position, Turn, Verdict, Violation
from okto.paths import best_route, diagonal_gaps
from okto.position import changes

MOST_NAMED = 6  # cells; the board shows the rest
RESTING = theme.FAINT
UNROLLED = (TrayDie("?", RESTING), TrayDie("?", RESTING))


@dataclass(frozen=True)
class Display:
    scene: Scene
    headline: str
    detail: str = ""
    steps: list[Step] = field(default_factory=list)
    outline: Ink | None = None
    rule: str = ""
    dice: tuple[TrayDie, ...] = UNROLLED
    past_turn: int | None = None  # its place in the strip; the camera's picture cannot show it
    filled: bool = False  # the panel is a banner, in the outline's ink


def tray_die(position: Position, index: int, caption: str = "", active: bool = False) -> TrayDie:
    """Of those that stand and then those in hand, with the ink and the shape that mark its cells."""
    value = position.dice_values[index]
    ink, sign = (theme.ACCENT, "square") if is_higher_die(position, index) else (theme.OTHER_DIE, "ring")
    return TrayDie(str(value), ink, caption, sign, active)


def dice_at_fault(position: Position, violations: tuple[Violation, ...] = ()) -> tuple[TrayDie, ...]:
    """The dice of a turn that is looked at as a whole."""
    dice = []
    for index, (cell, value) in enumerate(position.dice[:2]):
        blame = [fault for fault in violations if fault.die == value and fault.used is not None]
        if blame or any(cell in fault.cells for fault in violations):
            dice.append(
                TrayDie(str(value), theme.FOUL, spent_text(blame[0].used or 0, value) if blame else "", "cross")
            )
        else:
            dice.append(tray_die(position, index)._replace(sign=""))
    return (*dice, *UNROLLED)[:2]


def spent_text(points: int, value: int) -> str:
    return _("{spent} of {die}", spent=points, die=value)


def foul_display(scene: Scene, turn: Turn) -> Display:
    first, *others = (foul_words(violation, turn.player) for violation in turn.violations)
    detail = " ".join([first.detail, *map(str, others)])
    dice = dice_at_fault(turn.before, turn.violations)
    return Display(scene, first.headline, detail, outline=theme.FOUL, rule=turn.violations[0].rule, dice=dice)


def past_turn(turn: Turn, place: int, inks: DiscInks) -> Display:
    scene = Scene(replace(turn.before, pieces=turn.after), turn_marks(turn), inks)
    if turn.legal is False and turn.violations:
        return replace(foul_display(scene, turn), past_turn=place)
    headline = _("Turn {number}: {colour}", number=place + 1, colour=sentence(side_name(turn.player)))
    detail = " ".join([f"{turn_text(turn)}. {ruling_text(turn)}.", *turn_notes(turn)])
    return Display(scene, headline, detail, dice=dice_at_fault(turn.before), past_turn=place)


def legal_turn(before: Position, verdict: Verdict, inks: DiscInks) -> Display:
    scene = Scene(
        before,
        inks=inks,
        advised=frozenset(changes(before.pieces, verdict.nearest or before.pieces)),
        advised_colour=before.mover or Colour.RED,
    )
    detail = sentence("; ".join(map(share_text, verdict.shares))) + "." if verdict.shares else ""
    return Display(
        scene, _("This would be legal"), detail, outline=theme.ACCENT, dice=dice_at_fault(before), past_turn=-1
    )


def best_path(position: Position, colour: Colour, inks: DiscInks) -> Display:
    route = best_route(position, colour)
    scene = Scene(position, Marks(path=route.path), inks, gaps=frozenset(route.gaps))
    headline = ngettext(
        "{colour} is {count} piece short", "{colour} is {count} pieces short", len(route.gaps), colour=colour
    )
    notes = [_("Still missing: {cells}.", cells=cell_list(route.gaps))] if 0 < len(route.gaps) <= MOST_NAMED else []
    for pair in diagonal_gaps(route)[:1]:
        notes.append(_("{cells} touch only at a corner, and a diagonal is a gap.", cells=cell_list(pair)))
    if route.blocked:
        notes.append(_("Every way is walled off by pieces that cannot be captured."))
    detail = " ".join(notes) or _("This is the way that needs the fewest.")
    return Display(scene, sentence(headline), detail, outline=theme.UNSURE, rule="2", dice=dice_at_fault(position))
