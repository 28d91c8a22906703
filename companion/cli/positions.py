"""`okto moves`, `check`, `stock` and `example`."""

import time
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from companion.cli.diagram import diagram
from companion.cli.inputs import Inputs
from companion.cli.output import DONE, ILLEGAL, UNSURE, Answer, about, answer_each, violations_data
from companion.doubts import judge_readings
from companion.examples import AFTER, BEFORE, ROLLER
from companion.language import _, sentence
from companion.marks import placement_marks, verdict_marks
from companion.storage import make_folder, write_atomically
from companion.words import (
    cell_list,
    die_text,
    doubt_text,
    headline,
    must_spend,
    outcome_text,
    stock_text,
    verdict_lines,
    ways,
)
from okto import OktoError, legal_placements, outcome
from okto.position import check_stock, playable

LISTED = 12


def milliseconds_since(start: float) -> float:
    return round((time.perf_counter() - start) * 1000, 2)


def run_moves(call: Namespace) -> int:
    inputs = Inputs(call)

    def job(path: Path) -> Answer:
        start, given = time.perf_counter(), inputs.position(path)
        given.check_dice_read()
        position, uncertain = given.position, given.reading.uncertain
        lists, ended = [legal_placements(position, die) for die in (0, 1)], outcome(position)
        took, marks = milliseconds_since(start), replace(placement_marks(position, *lists), doubts=frozenset(uncertain))
        titles = [
            f"{die_text(die)}: {must_spend(found)} ({ways(len(found))})"
            for die, found in zip(position.dice, lists, strict=True)
        ]
        notes = [outcome_text(ended) if ended else sentence(_("{colour} to play.", colour=position.mover))]
        notes += [doubt_text(uncertain)] * bool(uncertain)
        inputs.draw(given.sight, marks, notes + titles)

        def text() -> list[str]:
            lines = diagram(position, marks) + notes
            for title, found in zip(titles, lists, strict=True):
                shown = found if call.all else found[:LISTED]
                lines += [title, *(f"  {cell_list(each.cells, ' + ')} = {each.spend}" for each in shown if each.cells)]
                lines += [_("  and {count} more: --all lists them", count=len(found) - len(shown))] * (
                    len(shown) < len(found)
                )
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


def run_check(call: Namespace) -> int:
    if len(call.inputs) % 2:
        raise OktoError("check takes pairs of files: BEFORE AFTER")
    inputs = Inputs(call)

    def job(pair: tuple[Path, Path]) -> Answer:
        given = inputs.position(pair[0])
        with about(pair[0]):
            before = (
                given.position if len(given.position.dice) >= len(given.reading.dice) else given.with_dice_guessed()
            )
            playable(before)
        later = inputs.after(pair[1], before)
        judged = judge_readings(before, given.reading, later.reading)
        verdict, legal, ended = judged.verdict, judged.legal, outcome(before)
        if legal is None:
            verdict = replace(verdict, violations=(), nearest=None, shares=(), flipped_by=(), stock=before.stock)
            verdict = replace(verdict, winner=ended.winner if ended else None, path=ended.path if ended else ())
        marks = verdict_marks(before, judged.after, verdict, judged.deciding)
        lines = [sentence(_("{colour}'s turn: {ruling}.", colour=before.mover, ruling=headline(legal).lower()))]
        lines += [doubt_text(judged.deciding)] if legal is None else verdict_lines(verdict)
        lines.append(stock_text(verdict.stock))
        inputs.draw(later.sight or given.sight, marks, lines)
        return Answer(
            lambda: {
                "legal": legal,
                "violations": violations_data(verdict.violations),
                "winner": verdict.winner,
                "stock": verdict.stock._asdict(),
                "path": verdict.path,
                "nearest": verdict.nearest,
                "flipped_by": dict(verdict.flipped_by),
                "uncertain": judged.deciding,
            },
            lambda: diagram(replace(before, pieces=judged.after), marks) + lines,
            UNSURE if legal is None else DONE if legal else ILLEGAL,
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
        lines = [stock_text(stock)] + [doubt_text(uncertain)] * bool(uncertain)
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
