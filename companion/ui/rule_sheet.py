"""What a rule's number means, on a sheet with a picture. The engine marks the cells, so a picture cannot be wrong."""

from functools import partial

from kivy.metrics import dp

from companion.game.marks import Marks, placement_marks
from companion.language import _
from companion.ui.board.scene import Scene
from companion.ui.board.view import Thumbnail
from companion.ui.context import Context
from companion.ui.kit.prompt import Step
from companion.ui.kit.sheets import MenuItem
from companion.ui.kit.text import Text, note
from okto import Board, Colour, Die, Position, legal_placements, outcome, set_up
from okto.position import with_marks

BOARD = Board(tuple(value * 5 for value in "111234321111"))


def _explanations() -> dict[str, tuple[str, str]]:
    """By the booklet's code: a title, and the rule in our own words."""
    return {
        "1": (
            _("Set-up"),
            _(
                "Red rolls a die and counts that many columns from the right; yellow counts the same from the left. "
                "Each lays three pieces in that column, at both ends. The higher roll of two dice starts."
            ),
        ),
        "2": (
            _("Join the two ends"),
            _(
                "The first unbroken path from one end of the board to the other wins, and the game stops there. "
                "Pieces join side to side. A diagonal is a gap."
            ),
        ),
        "3A": (
            _("Roll, and stand the dice"),
            _(
                "The roller stands both dice on any free cells before laying a piece. "
                "They stay there, unturned, until both players have used them."
            ),
        ),
        "3B": (
            _("Spend all you can"),
            _(
                "Play one die, then the other. A cell costs its dots. The new pieces must form one group with the "
                "die, and spend as many of its points as they can. Points left over are lost."
            ),
        ),
        "3C": (
            _("Follow with the same dice"),
            _(
                "After the roller, the other player uses the same two dice on the cells that are left. "
                "Then that player lifts them and rolls."
            ),
        ),
        "3D": (
            _("Captures"),
            _(
                "Only the roller may replace a rival piece, for twice what its cell is worth. "
                "Pieces on cells worth 1 are safe."
            ),
        ),
        "3E": (
            _("OKTO!"),
            _(
                "On a double 8, the roller may first put one piece anywhere for free, even in place of a rival's. "
                "Then the two 8s are played as usual."
            ),
        ),
        "5E": (
            _("Mind your stock"),
            _("You can lay only the pieces that you still have. Whoever runs out without joining the ends loses."),
        ),
        "A1": (_("Fewer pieces"), _("Each player starts with fewer than 100 pieces, so the stock can run out sooner.")),
        "A2": (
            _("Immortals"),
            _(
                "In the turn in which you lay a piece, you may stack a second disc on it for no points. "
                "Nothing can remove it, not even an OKTO. You have only so many."
            ),
        ),
        "A3": (
            _("Start in the centre"),
            _("Instead of the lines at the ends, each player starts with two pieces side by side on cells worth 4."),
        ),
        "A4": (
            _("Sacrifice"),
            _("Whoever captures also gives up, for good, as many pieces from the stock as that cell is worth."),
        ),
    }


def _with_options(marks: dict[tuple[int, int], str], value: int, mover: Colour = Colour.RED) -> Scene:
    dice = Die((4, 2), value), Die((10, 0), 2)
    pieces = with_marks(Position.of(BOARD).pieces, marks)
    position = Position.of(BOARD, pieces, dice=dice, roller=Colour.RED, mover=mover)
    return Scene(position, placement_marks(position, legal_placements(position, 0)), active=dice[0].cell)


def _picture(code: str) -> Scene | None:
    match code:
        case "1":
            return Scene(set_up(BOARD, 1))
        case "2":
            position = Position.of(BOARD, [".r..y"] * 5 + [".rr.y"] + ["..ry."] * 6)
            ended = outcome(position)
            return Scene(position, Marks(path=ended.path if ended else ()))
        case "3A" | "3B":
            return _with_options({}, 5)
        case "3C":
            return _with_options({(3, 2): "r", (4, 1): "r"}, 5, Colour.YELLOW)
        case "3D" | "A4":
            return _with_options({(3, 2): "y", (4, 1): "y", (4, 3): "y"}, 6)
        case "A2":
            return _with_options({(3, 2): "Y", (4, 1): "y", (4, 3): "Y"}, 6)
    return None


def show_rule(context: Context, code: str) -> None:
    title, text = _explanations()[code]
    scene = _picture(code)
    picture = Thumbnail(scene, size_hint_x=1, height=dp(130 if context.is_phone else 190)) if scene else None
    context.sheet(title, picture, Text(text), note(_("Rule {code} in the game's booklet.", code=code)))


def show_rules(context: Context) -> None:
    items = [
        MenuItem(f"{code} · {title}", partial(show_rule, context, code))
        for code, (title, _text) in _explanations().items()
    ]
    context.menu(_("The rules"), items)


def rule_link(context: Context, code: str | None) -> Step | None:
    """For `Prompt.show(link=...)`."""
    if code not in _explanations():
        return None
    return Step(_("Rule {code}", code=code), partial(show_rule, context, code))
