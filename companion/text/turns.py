"""Turns and whole games in words."""

from companion.language import _, colour_names, sentence
from companion.storage.saved_game import SavedGame, listed_turns
from companion.text.fouls import violation_text
from companion.text.phrases import die_text, stock_text
from companion.text.verdicts import guess_text, proviso_text, result_text, ruling_word
from okto import Cell, Result, Turn, cell_name, position_to_dict
from okto.endings import result_on_board
from okto.position import changes
from okto.state import GameState


def _change_text(cell: Cell, old: str, new: str) -> str:
    """An x marks a capture, a minus a piece that is gone, and a star a stack."""
    name = cell_name(cell)
    if new == ".":
        return f"-{name}"
    if old != "." and old.lower() != new.lower():
        name = f"x{name}"
    return f"{name}*" if new.isupper() else name


def turn_text(turn: Turn) -> str:
    before = turn.before
    played = [_change_text(cell, *marks) for cell, marks in changes(before.pieces, turn.after).items()]
    dice = " + ".join([*map(die_text, before.dice), *map(str, before.in_hand)]) or _("dice not seen")
    return sentence(
        _("{colour} ({dice}): {cells}", colour=turn.player, dice=dice, cells=" ".join(played) or _("passes"))
    )


def ruling_text(turn: Turn) -> str:
    ruling = _("Not judged") if turn.legal is None else ruling_word(turn.legal)
    return _("{ruling} (the players' call)", ruling=ruling) if turn.overruled else ruling


def turn_notes(turn: Turn) -> list[str]:
    """What there is to say after the ruling."""
    guesses = [guess_text(turn)] if turn.guessed_dice else []
    if turn.legal is False:
        return [*(violation_text(violation, turn.player) for violation in turn.violations), *guesses]
    return [proviso_text(turn), *guesses] if turn.settled and not turn.overruled else guesses


def turn_lines(number: int, turn: Turn) -> list[str]:
    return [f"{number}. {turn_text(turn)} – {ruling_text(turn)}", *(f"   {note}" for note in turn_notes(turn))]


def final_result(state: GameState) -> Result | None:
    """Also that of a finished game which was only found on the table."""
    return state.result or result_on_board(state.position)


def result_lines(state: GameState) -> list[str]:
    result = final_result(state)
    return [result_text(result) if result else _("Nobody has won."), stock_text(state.position.stock)]


def game_text(game: SavedGame) -> str:
    position = game.state.position
    rows, columns = position.board.shape
    rules = [f"{key}={value}" for key, value in position_to_dict(position)["rules"].items()]
    lines = [" ".join([_("OKTO on a {columns}×{rows} board.", rows=rows, columns=columns), *rules])]
    with colour_names(*game.details.game_set.colour_names):
        for number, (_index, turn) in enumerate(listed_turns(game.state), 1):
            lines += turn_lines(number, turn)
        lines += result_lines(game.state)
    return "\n".join(lines) + "\n"
