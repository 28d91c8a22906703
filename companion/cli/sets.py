"""`okto calibrate`, `show` and `print`."""

from argparse import Namespace
from pathlib import Path

from calibration.sets import GameSet, set_to_dict
from companion.cli.diagram import diagram
from companion.cli.inputs import Inputs, check_output, load_document, load_photo, load_set, names_photo
from companion.cli.output import Answer, answer_each, show
from companion.game.marks import Marks
from companion.language import _, ngettext
from companion.storage import write_atomically, write_json
from companion.text.phrases import cell_list, stock_text
from companion.text.printed_set import print_set
from okto import OktoError, Position, position_to_dict


def run_calibrate(call: Namespace) -> int:
    # These bring OpenCV, which `show` and `print` start faster without.
    from calibration.own_counters import learn_counters
    from companion.photos.reading import learn_from

    check_output(call.output, call.photo)
    if call.swap and not call.own_pieces:
        raise OktoError("--swap needs --own-pieces")

    def job(path: Path) -> Answer:
        photo = load_photo(path)
        learned = learn_from(photo, call.corners, call.size)
        game_set = GameSet(learned.board)
        if call.own_pieces:
            game_set = learn_counters(photo.pixels, learned.grid, learned.board)
        if call.swap:
            game_set = game_set.swapped()
        if call.names:
            game_set = game_set.with_colour_names(*call.names)
        unseen = sorted(learned.inferred + learned.guessed)
        data = set_to_dict(game_set) | {"inferred": unseen, "guessed": learned.guessed}
        write_json(call.output, data)

        rows, columns = learned.board.shape
        lines = diagram(Position.of(learned.board), Marks(doubts=frozenset(unseen)))
        lines.append(_("Saved the {columns}×{rows} board as {name}.", rows=rows, columns=columns, name=call.output))
        if game_set.counters:
            lines.append(_counters_text(game_set))
        elif learned.has_other_counters:
            lines.append(_("These counters are not red and yellow: add --own-pieces to learn them too."))
        if learned.inferred:
            lines.append(_("Inferred from the pattern, please confirm: {cells}.", cells=cell_list(learned.inferred)))
        if learned.guessed:
            lines.append(_("Hidden or unclear, and only guessed: {cells}.", cells=cell_list(learned.guessed)))
        return Answer(lambda: data, lambda: lines)

    return answer_each([call.photo], job, call.json)


def _counters_text(game_set: GameSet) -> str:
    red, yellow = map(_, game_set.colour_names)
    return _("Counters: {red} plays red (r), and {yellow} plays yellow (y).", red=red, yellow=yellow)


def run_show(call: Namespace) -> int:
    inputs = Inputs(call)

    def job(path: Path) -> Answer:
        if not names_photo(path) and "counters" in load_document(path):
            return _shown_set(load_set(path))
        given = inputs.position(path)
        position, uncertain = given.position, given.uncertain
        return Answer(
            lambda: position_to_dict(position) | {"uncertain": uncertain},
            lambda: diagram(position, Marks(doubts=frozenset(uncertain))) + _facts(position),
        )

    return answer_each(call.inputs, job, call.json)


def _shown_set(game_set: GameSet) -> Answer:
    empty = Position.of(game_set.board)
    return Answer(
        lambda: position_to_dict(empty) | set_to_dict(game_set),
        lambda: [*diagram(empty), *_facts(empty), _counters_text(game_set)],
    )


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
    printed = print_set(load_set(call.board), call.paper, call.cell, call.counter)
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
