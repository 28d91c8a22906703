"""A set to print, in the present language. The command line and the screens both come through here."""

from dataclasses import dataclass

from calibration.printing import Wording, printable_set
from calibration.sets import GameSet
from calibration.tiling import Tile, Tiling, best_tiling
from companion.language import _
from okto import BUILT_IN_BOARD, SHORT_BOARD


@dataclass(frozen=True)
class PrintedSet:
    pdf: bytes
    board_sheets: int
    cell: float  # a cell's side, in millimetres
    has_discs: bool


def _rules() -> list[tuple[str, str]]:
    return [
        (
            _("What you need"),
            _(
                "Two players, two eight-sided dice, and up to 100 counters each, of two kinds that look clearly "
                "different. With your own counters, the darker kind plays red. The dots on a cell are its price."
            ),
        ),
        (
            _("The goal (2)"),
            _(
                "Join the two ends of the board with a path of your own pieces. Each step goes to a cell that shares "
                "a side: a diagonal is a gap. The first to join them wins at once. If you run out of pieces before "
                "that, you lose. If the board jams, you may agree a draw."
            ),
        ),
        (
            _("Setting up (1)"),
            _(
                "Red rolls one die and counts that many columns from the right; yellow counts as many from the left. "
                "Roll again if the count leaves the board or gives both the same column. In your column, lay a line "
                "of three pieces at each end. Then each rolls both dice, and the higher sum rolls first."
            ),
        ),
        (
            _("A round (3A, 3C)"),
            _(
                "The roller rolls both dice and stands each on any free cell. The roller plays one die and then the "
                "other, in either order. The dice stay where they are, and the opponent plays them too, on the cells "
                "that are left. The opponent then lifts the dice and rolls for the next round."
            ),
        ),
        (
            _("Playing a die (3B)"),
            _(
                "The die's number is what you have to spend. Pay for free cells and put a piece on each. These cells "
                "must reach the die side by side, through one another only: never through an older piece or the "
                "other die. Spend as much as you can. A 3 between a 2 and a 3 takes the 3; a 6 among 4s takes one "
                "cell, and the rest is lost. Pass only when the die can pay for nothing."
            ),
        ),
        (
            _("Capturing (3D)"),
            _(
                "Only the roller may capture, and never has to. Pay twice the cell's price, give the piece back to "
                "its owner and put yours there. You may go on from that cell. Pieces on cells with one dot are safe."
            ),
        ),
        (
            _("OKTO (3E)"),
            _(
                "On a double 8, before standing the dice, the roller may put one piece on any cell for free, even in "
                "place of an opponent's. The round then goes on with the two 8s."
            ),
        ),
        (
            _("Advanced rules, in any mix"),
            _(
                "A1: play with 80, 70, 60 or 50 pieces each. A2: up to eight times, stack two counters on a cell as "
                "you take it, and nothing can remove them. A3: start with no lines, but with two pieces each on "
                "neighbouring 4s of one column. A4: whoever removes a piece also gives up, for good, as many pieces "
                "from stock as that cell has dots."
            ),
        ),
    ]


def _tile_caption(tiling: Tiling, tile: Tile) -> str:
    size = _("Print at 100%: a cell is {cell:g} mm.", cell=tiling.cell)
    if len(tiling.tiles) == 1:
        return size
    joining = _(
        "Sheet {number} of {count} (row {row}, column {column}). Cut along the long lines, and tape from behind.",
        number=tiling.tiles.index(tile) + 1, count=len(tiling.tiles), row=tile.row + 1, column=tile.column + 1,
    )  # fmt: skip
    return f"{joining} {size}"


def print_set(
    game_set: GameSet, paper: str = "a4", cell: float | None = None, counter: float | None = None
) -> PrintedSet:
    """`counter` is the diameter of the players' own counters. Those who have counters get no discs to cut out."""
    tiling = best_tiling(game_set.board.shape, paper, cell, counter)
    credit = _("OKTO, a game by Vince Vader. Unofficial print.")
    if game_set.board == BUILT_IN_BOARD:
        credit += " " + _("The board is a reconstruction.")
    elif game_set.board == SHORT_BOARD:
        credit += " " + _("This short board is ours, not the author's.")
    words = Wording(
        credit=credit,
        tile_captions=[_tile_caption(tiling, tile) for tile in tiling.tiles],
        discs_caption=_("Cut out and glue to card. Two discs back to back, one of each colour, make a pedestal."),
        rules_title=_("How to play OKTO"),
        rules=_rules(),
    )
    discs = counter is None and game_set.counters is None
    return PrintedSet(printable_set(game_set.board, tiling, words, discs=discs), len(tiling.tiles), tiling.cell, discs)
