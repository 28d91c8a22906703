"""`okto moves`, `check`, `stock` and `example`."""

import time
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from companion.cli.diagram import diagram
from companion.cli.inputs import Inputs
from companion.cli.output import DONE, ILLEGAL, UNSURE, Answer, about, answer_each, milliseconds_since, violations_data
from companion.examples import AFTER, BEFORE, ROLLER
from companion.game.marks import placement_marks, verdict_marks
from companion.language import _, sentence
from companion.storage import make_folder, write_atomically
from companion.text.phrases import cell_sum, die_text, doubt_text, must_spend, stock_text, ways
from companion.text.verdicts import outcome_text, proviso_text, ruling_word, verdict_lines
from okto import OktoError, Position, Verdict, legal_placements, outcome
from okto.computer.opinions import best_placements
from okto.placements import Placements
from okto.position import check_stock, playable

if TYPE_CHECKING:
    from companion.referee.two_pictures import Judgement

LISTED = 12


def _placement_lines(position: Position, die: int, found: Placements, every: bool) -> list[str]:
    """Of a long list, the best."""
    shown = list(found) if every or len(found) <= LISTED else best_placements(position, die, LISTED)
    lines = [f"  {cell_sum(each.cells)} = {each.spend}" for each in shown if each.cells]
    if len(shown) < len(found):
        lines.append(_("  and {count} more: --all lists them", count=len(found) - len(shown)))
    return lines


def run_moves(call: Namespace) -> int:
    inputs = Inputs(call)

    def job(path: Path) -> Answer:
        start, given = time.perf_counter(), inputs.position(path)
        given.check_dice_read()
        position, uncertain = given.position, given.uncertain
        lists, ended = [legal_placements(position, die) for die in (0, 1)], outcome(position)
        took, marks = milliseconds_since(start), replace(placement_marks(position, *lists), doubts=frozenset(uncertain))
        titles = [
            f"{die_text(die)}: {must_spend(found)} ({ways(len(found))})"
            for die, found in zip(position.dice, lists, strict=True)
        ]
        notes = [outcome_text(ended) if ended else sentence(_("{colour} to play.", colour=position.mover))]
        if uncertain:
            notes.append(doubt_text(uncertain))
        inputs.draw(given.seen, marks, notes + titles)

        def text() -> list[str]:
            lines = diagram(position, marks) + notes
            for die in (0, 1):
                lines += [titles[die], *_placement_lines(position, die, lists[die], call.all)]
            return lines

        def data() -> dict[str, object]:
            dice = [
                {
                    "cell": die.cell,
                    "value": die.value,
                    "placements": [{"cells": p.cells, "spend": p.spend} for p in found],
                }
                for die, found in zip(position.dice, lists, strict=True)
            ]
            return {"dice": dice, "winner": ended and ended.winner, "uncertain": uncertain, "ms": took}

        return Answer(data, text)

    return answer_each(call.inputs, job, call.json)


def _withheld(before: Position) -> Verdict:
    """Where a turn cannot be judged, the winner and the stock are those before it."""
    ended = outcome(before)
    return Verdict(False, (), ended.winner if ended else None, ended.path if ended else (), before.stock)


def _check_lines(before: Position, judged: "Judgement", verdict: Verdict) -> list[str]:
    lines = [sentence(_("{colour}'s turn: {ruling}.", colour=before.mover, ruling=ruling_word(judged.legal).lower()))]
    if judged.provisional:
        lines.append(proviso_text(judged.provisional))
    elif judged.legal is None:
        lines.append(doubt_text(judged.deciding))
    else:
        lines += verdict_lines(verdict, before.mover)
    return [*lines, stock_text(verdict.stock)]


def run_check(call: Namespace) -> int:
    from companion.referee.two_pictures import judge_readings

    if len(call.inputs) % 2:
        raise OktoError("check takes pairs of files: BEFORE AFTER")
    inputs = Inputs(call)

    def job(pair: tuple[Path, Path]) -> Answer:
        given = inputs.position(pair[0])
        with about(pair[0]):
            all_read = len(given.position.dice) >= len(given.reading.dice)
            before = given.position if all_read else given.with_dice_guessed()
            playable(before)
        later = inputs.after(pair[1], before)
        judged = judge_readings(before, given.reading, later.reading)
        verdict = _withheld(before) if judged.legal is None else judged.verdict
        marks = verdict_marks(before, judged.after, verdict, judged.deciding)
        lines = _check_lines(before, judged, verdict)
        inputs.draw(later.seen or given.seen, marks, lines)
        return Answer(
            lambda: {
                "legal": judged.legal,
                "violations": violations_data(verdict.violations, before.mover),
                "winner": verdict.winner,
                "stock": verdict.stock._asdict(),
                "path": verdict.path,
                "nearest": verdict.nearest,
                "flipped_by": dict(verdict.flipped_by),
                "uncertain": judged.deciding,
                "settled": judged.provisional.settled if judged.provisional else (),
            },
            lambda: diagram(replace(before, pieces=judged.after), marks) + lines,
            {None: UNSURE, True: DONE, False: ILLEGAL}[judged.legal],
        )

    return answer_each(list(zip(call.inputs[::2], call.inputs[1::2], strict=True)), job, call.json)


def run_stock(call: Namespace) -> int:
    if call.loose:
        from companion.cli.photos import run_loose_stock

        return run_loose_stock(call)
    inputs = Inputs(call)

    def from_board(path: Path) -> Answer:
        given = inputs.position(path)
        check_stock(given.position)
        stock, uncertain = given.position.stock, sorted({*given.reading.doubts, *given.reading.hidden})
        lines = [stock_text(stock)]
        if uncertain:
            lines.append(doubt_text(uncertain))
        return Answer(lambda: {"stock": stock._asdict(), "uncertain": uncertain}, lambda: lines)

    return answer_each(call.inputs, from_board, call.json)


def run_example(call: Namespace) -> int:
    if call.copy_to:
        copies = {path: make_folder(call.copy_to) / path.name for path in (BEFORE, AFTER)}
        for path, copy in copies.items():
            if copy.exists() and copy.read_bytes() != path.read_bytes():
                raise OktoError("{name} already exists", name=copy)
        for path, copy in copies.items():
            write_atomically(copy, path.read_bytes())
        return DONE
    flags = {
        "inputs": [BEFORE, AFTER],
        "board": None,
        "mirrored": None,
        "rule": [],
        "roller": ROLLER,
        "mover": None,
        "okto_played": False,
    }
    status = run_check(Namespace(**vars(call), **flags))
    return DONE if status == ILLEGAL else status  # the foul is the point of the example
