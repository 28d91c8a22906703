"""Turns and whole games in words."""

from companion.language import N_, _, sentence, speaking_of
from companion.storage.saved_game import Opening, SavedGame
from companion.text.fouls import violation_text
from companion.text.phrases import all_of, stock_text
from companion.text.verdicts import guess_text, proviso_text, result_text, ruling_word
from okto import Colour, Result, Turn, cell_name, position_to_dict
from okto.endings import result_on_board
from okto.position import changes
from okto.rounds import first_roller
from okto.state import GameState


def _deed(player: Colour, old: str, new: str) -> str:
    """What a change of one cell is called. A stack is told separately."""
    if new == "." or (old.isupper() and new == old.lower()):
        return N_("takes a disc off {cells}")
    if new.lower() != player.mark:
        return N_("lays the other colour on {cells}")
    return N_("captures {cells}") if old.lower() == player.other.mark else N_("lays on {cells}")


def deeds_text(turn: Turn) -> str:
    """What a turn did, with every cell named."""
    named: dict[str, list[str]] = {}
    for cell, (old, new) in changes(turn.before.pieces, turn.after).items():
        if new != old.upper():
            named.setdefault(_deed(turn.player, old, new), []).append(cell_name(cell))
        if new.isupper():
            named.setdefault(N_("stacks an immortal on {cells}"), []).append(cell_name(cell))
    return "; ".join(_(deed, cells=all_of(cells)) for deed, cells in named.items()) or _("passes")


def turn_text(turn: Turn) -> str:
    before = turn.before
    dice = [_("the {die} on {cell}", die=value, cell=cell_name(cell)) for cell, value in before.dice]
    dice += [_("the {die}", die=value) for value in before.in_hand]
    facts = {"colour": turn.player, "dice": all_of(dice) if dice else _("dice not seen"), "deeds": deeds_text(turn)}
    return sentence(_("{colour}, with {dice}, {deeds}", **facts))


def opening_text(opening: Opening) -> str:
    """The rolls that began a game on screen."""
    red, yellow = (f"{first}+{second}" for first, second in (opening.red, opening.yellow))
    facts = {"first": Colour.RED, "red": red, "second": Colour.YELLOW, "yellow": yellow}
    roller = first_roller(opening.red, opening.yellow)
    start = sentence(_("{first} rolled {red} and {second} {yellow}, so {colour} begins.", colour=roller, **facts))
    columns = _("A roll of {die} chose the starting columns.", die=opening.columns) if opening.columns else ""
    return f"{columns} {start}".strip()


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
    with speaking_of(game.details.sides):
        lines += [opening_text(game.opening)] if game.opening else []
        for number, turn in enumerate(game.state.turns, 1):
            lines += turn_lines(number, turn)
        lines += result_lines(game.state)
    return "\n".join(lines) + "\n"
