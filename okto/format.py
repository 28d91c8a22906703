"""The position format: between a `Position` and the plain values of its JSON."""

from dataclasses import asdict, fields, replace
from typing import Any

from okto.board import Board, Cell
from okto.errors import OktoError, quoted
from okto.position import Colour, Die, Position, Stock, stock_from_board
from okto.rules import MOST_PIECES, Rules, check_number, not_one_of

FORMAT_VERSION = 1


class NewerFormatError(OktoError):
    """A file that a later release wrote."""


def check_version(data: dict[str, Any], newest: int = FORMAT_VERSION) -> None:
    version = data.get("version", 1)
    check_number("version", version, 1, 10**9)
    if version > newest:
        raise NewerFormatError("written by a newer version of the app (format {version}): update it", version=version)


def _whole(value: object) -> Any:
    """Spreadsheets and some languages write 3 as 3.0 or "3"."""
    if isinstance(value, str) and value.isascii() and value.isdigit() and len(value) < 10:
        return int(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def mapping_from(name: str, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise OktoError("{name} must be a JSON object, not {found}", name=name, found=quoted(value))
    return value


def list_from(name: str, value: object) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise OktoError("{name} must be a list, not {found}", name=name, found=quoted(value))
    return list(value)


def rows_from(name: str, value: object) -> tuple[str, ...]:
    """Each row may be a string, a number such as 1221, or a list with one entry a cell."""
    rows = []
    for number, row in enumerate(list_from(name, value), 1):
        if isinstance(row, list | tuple):
            marks = [(mark if isinstance(mark, str) else str(_whole(mark))).strip() for mark in row]
            for column, mark in enumerate(marks, 1):
                if len(mark) != 1:
                    raise OktoError(
                        "{name}, row {row}, column {column}: {found} is not one cell",
                        name=name, row=number, column=column, found=quoted(mark),
                    )  # fmt: skip
            rows.append("".join(marks))
        else:
            rows.append("".join(str(row).split()))
    return tuple(rows)


def colour_from(name: str, value: object) -> Colour | None:
    try:
        return None if value is None else Colour(str(value).strip().lower())
    except ValueError:
        raise not_one_of(name, value, tuple(Colour)) from None


def rules_from_dict(value: object) -> Rules:
    options, known = mapping_from("rules", value), tuple(option.name for option in fields(Rules))
    for name in options:
        if name not in known:
            raise not_one_of("a rule", name, known)
    return Rules(**{name: _whole(option) for name, option in options.items()})


def cells_from(name: str, value: object, board: Board) -> tuple[Cell, ...]:
    cells = [tuple(list_from(name, cell)) for cell in list_from(name, value)]
    for cell in cells:
        if [type(number) for number in cell] != [int, int] or (cell[0], cell[1]) not in board:
            raise OktoError("{name}: {found} is not a cell of this board", name=name, found=quoted(list(cell)))
    return tuple((row, column) for row, column in cells)


def board_from_dict(data: dict[str, Any]) -> Board:
    return position_from_dict({key: data.get(key) for key in ("version", "values")}).board


def board_to_dict(board: Board) -> dict[str, Any]:
    return {"version": FORMAT_VERSION, "values": list(board.values)}


def _die(value: object) -> Die:
    entry = mapping_from("a die", value)
    cell = [_whole(number) for number in list_from("a die's cell", entry.get("cell"))]
    if [type(number) for number in cell] != [int, int]:
        raise OktoError("a die's cell must be [row, column], not {found}", found=quoted(cell))
    return Die((cell[0], cell[1]), _whole(entry.get("value")))


def _in_hand(roll: object, standing: int) -> tuple[int, ...]:
    if standing >= 2:
        return ()
    values = tuple(_whole(value) for value in list_from("roll", roll))
    if values and len(values) + standing != 2:
        raise OktoError(
            "roll must hold the value of each die that is not on the board, not {found}", found=quoted(roll)
        )
    return values


def position_from_dict(data: object, board: Board | None = None) -> Position:
    """Read a position, or a board file. `board` stands in where there are no `values`. Raises `OktoError`."""
    given = {key: value for key, value in mapping_from("a position", data).items() if value is not None}
    check_version(given)
    if "values" in given:
        board = Board(rows_from("values", given["values"]))
    if board is None or not {"values", "pieces"} & given.keys():
        raise OktoError('there is no "values": this is not a board or a position')
    rules = rules_from_dict(given.get("rules", {}))
    pieces = rows_from("pieces", given["pieces"]) if "pieces" in given else None
    stock = stock_from_board(pieces or (), rules)._asdict()
    for name, count in mapping_from("stock", given.get("stock", {})).items():
        check_number(f"stock.{colour_from('stock', name)}", _whole(count), -MOST_PIECES, 2 * MOST_PIECES)
        stock[name.strip().lower()] = _whole(count)
    if not isinstance(given.get("okto_played", False), bool):
        raise not_one_of("okto_played", given["okto_played"], ("true", "false"))
    position = Position.of(
        board,
        pieces,
        dice=[_die(die) for die in list_from("dice", given.get("dice", []))],
        roller=colour_from("roller", given.get("roller")),
        mover=colour_from("mover", given.get("mover")),
        stock=Stock(**stock),
        rules=rules,
        okto_played=given.get("okto_played", False),
    )
    played = cells_from("played", given.get("played", []), board)
    return replace(
        position,
        in_hand=_in_hand(given.get("roll", []), len(position.dice)),
        played=tuple(index for index, die in enumerate(position.dice[:2]) if die.cell in played),
    )


def uncertain_cells(data: dict[str, Any], board: Board) -> list[Cell]:
    """A position file is sure of everything but the cells that it lists as `uncertain`."""
    return sorted(set(cells_from("uncertain", data.get("uncertain") or [], board)))


def dice_to_list(dice: tuple[Die, ...]) -> list[dict[str, Any]]:
    return [{"cell": list(die.cell), "value": die.value} for die in dice]


def position_to_dict(position: Position) -> dict[str, Any]:
    """Plain values, ready for `json.dumps`. Only the rules that differ from the basic game are written."""
    basic = asdict(Rules())
    data = {
        **board_to_dict(position.board),
        "pieces": list(position.pieces),
        "dice": dice_to_list(position.dice),
        "roller": position.roller and position.roller.value,
        "mover": position.mover and position.mover.value,
        "stock": position.stock._asdict(),
        "rules": {name: option for name, option in asdict(position.rules).items() if option != basic[name]},
        "okto_played": position.okto_played,
    }
    if position.in_hand:
        data["roll"] = list(position.in_hand)
    if position.played:
        data["played"] = [list(position.dice[index].cell) for index in position.played]
    return data
