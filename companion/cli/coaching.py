"""`okto hint`."""

import time
from argparse import Namespace
from dataclasses import asdict, replace
from pathlib import Path

from companion.cli.diagram import diagram
from companion.cli.inputs import Inputs
from companion.cli.output import Answer, answer_each, milliseconds_since
from companion.coach.reasons import chance_text, moves_text, reason, reasons
from companion.game.marks import Marks
from companion.text.phrases import doubt_text
from okto import OktoError, Position, hint
from okto.position import changes, playable


def _with_roll(position: Position, roll: tuple[int, int] | None) -> Position:
    if roll and position.dice:
        raise OktoError("the dice already stand on this board: leave out --roll")
    return replace(position, in_hand=tuple(roll)) if roll else position


def run_hint(call: Namespace) -> int:
    inputs = Inputs(call)

    def job(path: Path) -> Answer:
        start, given = time.perf_counter(), inputs.position(path)
        given.check_dice_read()
        position, uncertain = _with_roll(given.position, call.roll), given.uncertain
        found = hint(position, level=call.level, seed=call.seed)
        took = milliseconds_since(start)

        def text() -> list[str]:
            marks = Marks(chosen=frozenset(changes(position.pieces, found.pieces)), doubts=frozenset(uncertain))
            after = replace(position, dice=found.dice, pieces=found.pieces, in_hand=())
            lines = diagram(after, marks)
            lines += [moves_text(position, found), reason(position, found), chance_text(playable(after), found.chance)]
            if uncertain:
                lines.append(doubt_text(uncertain))
            return lines

        def data() -> dict[str, object]:
            return {
                "dice": [die._asdict() for die in found.dice],
                "pieces": found.pieces,
                "chance": round(found.chance, 3),
                "reason": reason(position, found),
                "reasons": [asdict(each) for each in reasons(position, found)],
                "positions": found.positions,
                "uncertain": uncertain,
                "ms": took,
            }

        return Answer(data, text)

    return answer_each(call.inputs, job, call.json)
