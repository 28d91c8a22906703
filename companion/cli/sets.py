"""`okto calibrate` and `print`."""

from argparse import Namespace
from pathlib import Path

from calibration.printing import Captions, printable_set, tiles
from companion.cli.diagram import diagram
from companion.cli.inputs import check_output, load_board, load_photo
from companion.cli.output import Answer, answer_each, show
from companion.language import _
from companion.marks import Marks
from companion.sight import learn_from
from companion.storage import write_atomically, write_json
from companion.words import cell_list
from okto import BUILT_IN_BOARD, Position
from okto.format import board_to_dict


def run_calibrate(call: Namespace) -> int:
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


def run_print(call: Namespace) -> int:
    check_output(call.output, call.board)
    board = load_board(call.board)
    title = _("OKTO, a game by Vince Vader. Unofficial print.")
    captions = Captions(
        _("Sheet {number} of {count}: row {row}, column {column}. Print at 100%, trim at the marks and join."),
        _("Cut out and glue to card. Two discs back to back, one of each colour, make a pedestal."),
        title + " " + _("The board is a reconstruction.") * (board == BUILT_IN_BOARD),
    )
    write_atomically(call.output, printable_set(board, call.paper, call.cell, captions))
    sheets = len(tiles(board, call.paper, call.cell))
    line = _("Saved {name}. Sheets for the board: {count}; the rest are discs.", name=call.output, count=sheets)
    return show(Answer(lambda: {"file": str(call.output), "board_sheets": sheets}, lambda: [line]), call.json)
