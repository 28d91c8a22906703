"""Why a move is not legal."""

from okto.board import Cell, cell_name
from okto.errors import OktoError
from okto.moves import FACES, Move, OktoPiece, Place, Roll, StandDie, discs_needed, must_roll, unplayed_dice
from okto.position import Colour, Position, playable, stacks_left
from okto.search import PlacementSearch


def why_illegal(position: Position, move: Move) -> OktoError:
    """For a move that `is_legal_move` refuses in a game that goes on."""
    mover = position.mover
    if mover is None or position.roller is None:
        return OktoError("the roller is not known: say whether red or yellow rolled")
    if not isinstance(move, Roll) and must_roll(position):
        return OktoError("the dice have not been rolled")
    match move:
        case Roll():
            return _against_roll(position, move)
        case StandDie():
            return _against_stand(position, move)
        case OktoPiece():
            return _against_okto(position, mover, move)
        case Place():
            return _against_placement(position, mover, move)
    return OktoError("a move is a Roll, an OktoPiece, a StandDie or a Place")


def _against_roll(position: Position, move: Roll) -> OktoError:
    if not must_roll(position):
        return OktoError("the dice of this round have yet to be played")
    if move.first not in FACES or move.second not in FACES:
        return OktoError("a die shows 1 to 8")
    return OktoError("the board has no room for two dice")


def _against_stand(position: Position, move: StandDie) -> OktoError:
    if move.value not in position.in_hand:
        return OktoError("no {value} is waiting to be stood", value=move.value)
    if move.cell not in position.board:
        return OktoError("{cell} is off the board", cell=move.cell)
    return OktoError("a die needs a free cell, and {cell} is taken", cell=cell_name(move.cell))


def _against_okto(position: Position, mover: Colour, move: OktoPiece) -> OktoError:
    if not position.okto_open:
        return OktoError("only the roller of a double 8 has a free piece, once, before playing a die")
    return (
        _against_cell(position, mover, move.cell)
        or _against_discs(position, mover, (move.cell,), move.stack)
        or OktoError("the board has no room for two dice")
    )


def _against_cell(position: Position, mover: Colour, cell: Cell) -> OktoError | None:
    if cell not in position.board:
        return OktoError("{cell} is off the board", cell=cell)
    if cell in dict(position.dice):
        return OktoError("a die stands on {cell}", cell=cell_name(cell))
    if position.at(cell).lower() == mover.mark:
        return OktoError("{colour} already has a piece on {cell}", colour=mover, cell=cell_name(cell))
    if position.at(cell).isupper():
        return OktoError("the piece on {cell} is immortal", cell=cell_name(cell))
    return None


def _against_capture(position: Position, cell: Cell) -> OktoError | None:
    if position.at(cell) != "." and position.mover is not position.roller:
        return OktoError("only the roller may capture")
    if position.at(cell) != "." and position.board.value(cell) == 1:
        return OktoError("the piece on {cell} is safe, as the cell is worth 1", cell=cell_name(cell))
    return None


def _against_discs(position: Position, mover: Colour, cells: tuple[Cell, ...], stacks: int) -> OktoError | None:
    if stacks > (left := stacks_left(position, mover)):
        return OktoError("immortals left to make: {left}", left=left)
    discs, held = stacks + sum(discs_needed(position, cell) for cell in cells), position.stock.of(mover)
    return OktoError("it takes {discs} from a stock of {held}", discs=discs, held=held) if discs > held else None


def _against_placement(position: Position, mover: Colour, move: Place) -> OktoError:
    if position.in_hand:
        return OktoError("both dice must stand before either is played")
    playable(position)
    if move.die not in unplayed_dice(position):
        return OktoError("the dice still to be played are {dice}", dice=unplayed_dice(position))
    if len(set(move.cells)) < len(move.cells) or len(set(move.stacks)) < len(move.stacks):
        return OktoError("a cell is named twice")
    if not set(move.stacks) <= set(move.cells):
        return OktoError("a piece is stacked only as it is laid")
    for cell in move.cells:
        if reason := _against_cell(position, mover, cell) or _against_capture(position, cell):
            return reason
    return _against_discs(position, mover, move.cells, len(move.stacks)) or _against_spend(position, move)


def _against_spend(position: Position, move: Place) -> OktoError:
    search = PlacementSearch(position)
    cells, face = search.layout.mask(move.cells), search.budgets[move.die]
    if cells & ~search.line_of(move.die):
        return OktoError("the cells must lie in the die's row or column")
    if not search.is_group(move.die, cells):
        return OktoError("the cells and the die must join side by side")
    if search.price(cells) > face:
        return OktoError("the cells cost {price}, and the die shows {face}", price=search.price(cells), face=face)
    best = search.best(move.die, search.rivals(cells, 0), search.stock)
    better = " + ".join(map(cell_name, search.layout.cells(best)))
    if search.price(best) == search.price(cells):
        return OktoError("{cells} would fill more cells for the same points", cells=better)
    return OktoError(
        "it spends {spent}, where {cells} would spend {most}",
        spent=search.price(cells), cells=better, most=search.price(best),
    )  # fmt: skip
