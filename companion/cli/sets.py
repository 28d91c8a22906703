"""`okto calibrate`, `show` and `print`."""

from argparse import Namespace
from pathlib import Path

from calibration.sets import GameSet
from companion.cli.diagram import diagram
from companion.cli.inputs import Inputs, check_output, load_board, load_photo
from companion.cli.output import Answer, answer_each, show
from companion.language import _, ngettext
from companion.marks import Marks
from companion.printed_set import print_set
from companion.storage import write_atomically, write_json
from companion.words import cell_list, stock_text
from okto import Position, position_to_dict
from okto.format import board_to_dict


def run_calibrate(call: Namespace) -> int:
    from companion.sight import learn_from

    check_output(call.output, call.photo)

    def job(path: Path) -> Answer:
        learned = learn_from(load_photo(path), call.corners, call.size)
        data = board_to_dict(learned.board) | {
            "inferred": sorted(learned.inferred + learned.guessed),
            "guessed": learned.guessed,
        }
        write_json(call.output, data)
        rows, columns = learned.board.shape
        lines = diagram(Position.of(learned.board), Marks(doubts=frozenset(data["inferred"])))
        lines.append(_("Saved the {columns}×{rows} board as {name}.", rows=rows, columns=columns, name=call.output))
        if learned.inferred:
            lines.append(_("Inferred from the pattern, please confirm: {cells}.", cells=cell_list(learned.inferred)))
        if learned.guessed:
            lines.append(_("Hidden or unclear, and only guessed: {cells}.", cells=cell_list(learned.guessed)))
        return Answer(lambda: data, lambda: lines)

    return answer_each([call.photo], job, call.json)


def run_show(call: Namespace) -> int:
    inputs = Inputs(call)

    def job(path: Path) -> Answer:
        given = inputs.position(path)
        position, uncertain = given.position, given.reading.uncertain
        return Answer(
            lambda: position_to_dict(position) | {"uncertain": uncertain},
            lambda: diagram(position, Marks(doubts=frozenset(uncertain))) + _facts(position),
        )

    return answer_each(call.inputs, job, call.json)


def _facts(position: Position) -> list[str]:
    """What a diagram does not show."""
    rows, columns = position.board.shape
    lines = [_("Columns: {columns}. Rows: {rows}.", rows=rows, columns=columns)]
    if set(position.board.values[0] + position.board.values[-1]) != {"1"}:
        lines.append(_("The first and last rows are the ends, and are usually worth 1. Is this board on its side?"))
    if position.roller:
        lines.append(_("Roller: {colour}.", colour=position.roller))
    if position.mover:
        lines.append(_("To play: {colour}.", colour=position.mover))
    if position != Position.of(position.board):
        lines.append(stock_text(position.stock))
    if rules := position_to_dict(position)["rules"]:
        lines.append(_("Rules: {rules}.", rules=", ".join(f"{key}={value}" for key, value in rules.items())))
    return lines


def run_print(call: Namespace) -> int:
    check_output(call.output, call.board)
    printed = print_set(GameSet(load_board(call.board)), call.paper, call.cell, call.counter)
    write_atomically(call.output, printed.pdf)
    lines = [
        ngettext(
            "Saved {name}. The board takes {count} sheet, with cells of {cell:g} mm.",
            "Saved {name}. The board takes {count} sheets, with cells of {cell:g} mm.",
            printed.board_sheets, name=call.output, cell=printed.cell,
        ),
        _("Then come the rules, and discs to cut out.") if printed.has_discs else _("Then come the rules."),
    ]  # fmt: skip
    data = {"file": str(call.output), "board_sheets": printed.board_sheets, "cell": printed.cell}
    return show(Answer(lambda: data, lambda: lines), call.json)
