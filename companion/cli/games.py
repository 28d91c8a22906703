"""`okto watch` and `replay`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.cli.diagram import diagram
from companion.cli.inputs import check_output, load_board, names_camera
from companion.cli.output import DONE, about, complain, progress, violations_data
from companion.language import _, sentence
from companion.live.record import (
    Record,
    Turn,
    record_from_dict,
    record_text,
    result_lines,
    saved_games,
    turn_lines,
    turn_marks,
)
from companion.live.status import Event
from companion.storage import data_folder, load_object, write_atomically
from companion.words import violation_text
from okto import OktoError, Position, outcome
from okto.format import dice_to_list, rules_from_dict


def _turn_data(turn: Turn) -> dict[str, Any]:
    violations = violations_data(turn.violations if turn.legal is False else ())
    return {"dice": dice_to_list(turn.before.dice), "pieces": turn.after, "legal": turn.legal, "violations": violations}


def _event_data(event: Event) -> dict[str, Any]:
    details = (
        _turn_data(event.turn)
        if event.turn
        else {"violations": violations_data(event.violations)}
        if event.violations
        else {}
    )
    return {"event": event.kind} | ({"player": event.player} if event.player else {}) | details


def _event_lines(event: Event, record: Record) -> list[str]:
    if event.kind == "turn" and event.turn in record.shown:
        return turn_lines(record.shown.index(event.turn) + 1, event.turn)
    if event.kind == "foul":
        return [_("Foul! {fault}", fault=violation_text(violation)) for violation in event.violations]
    texts = {
        "takeback": _("{colour} takes a turn back.", colour=event.player),
        "mended": _("{colour} has put it right.", colour=event.player),
        "gap": _("the board was out of sight for a while."),
    }
    return [sentence(texts[event.kind])] if event.kind in texts else []


def _print_end(position: Position, as_json: bool) -> None:
    ended = outcome(position)
    data = {"event": "end", "winner": ended and ended.winner, "stock": position.stock._asdict()}
    print(json.dumps(data) if as_json else "\n".join(result_lines(position)), flush=True)


def run_watch(call: Namespace) -> int:
    from companion.live.session import Session, new_record_path
    from vision.video import Video, persistent_camera

    board, is_camera = load_board(call.board), names_camera(call.source)
    check_output(call.record, call.board, Path(call.source))
    session = Session(board, rules_from_dict(dict(call.rule)), call.record or new_record_path(data_folder()), complain)

    def report(events: Iterable[Event]) -> None:
        for event in events:
            progress()
            for line in [json.dumps(_event_data(event))] if call.json else _event_lines(event, session.referee.record):
                print(line, flush=True)

    with about(call.source):
        source = persistent_camera(int(call.source), complain) if is_camera else Video(Path(call.source))
        try:
            for frame, seconds in source:
                report(session.see(frame, seconds))
                if isinstance(source, Video):
                    source.skip_until = session.tracker.idle_until
                    progress(f"{source.share_done:.0%}")
        finally:  # also after Ctrl-C, which is how a camera is stopped
            report(session.finish())
            progress()
            if session.reading:
                _print_end(session.referee.position, call.json)
        if session.reading is None:
            raise session.sighting.problem or OktoError("the board was never still for long enough to read")
    if session.path.exists() and not call.json:
        print(_("Saved as {name}.", name=session.path))
    return DONE


def _boards(turn: Turn) -> list[str]:
    before, after = diagram(turn.before), diagram(replace(turn.before, pieces=turn.after), turn_marks(turn))
    return [_("Before"), *before, _("After"), *after]


def run_replay(call: Namespace) -> int:
    path = call.game or next(iter(saved_games(data_folder())), None)
    if path is None:
        raise OktoError("no game has been saved yet")
    check_output(call.output, path)
    with about(path):
        record = load_object(path, record_from_dict)
    if call.turn is not None and not 1 <= call.turn <= len(record.shown):
        raise OktoError("the game has {count} turns", count=len(record.shown))
    if call.output:
        write_atomically(call.output, record_text(record).encode())
        return DONE
    for number, turn in enumerate(record.shown, 1):
        if call.turn not in (None, number):
            continue
        if call.json:
            print(json.dumps(_event_data(Event("turn", turn, turn.before.mover))))
            continue
        print("\n".join(turn_lines(number, turn) + _boards(turn) * bool(call.step or call.turn or turn.legal is False)))
        if call.step and sys.stdin.isatty():
            print(_("Enter: next turn. q: stop."), flush=True)
            if sys.stdin.readline() != "\n":
                return DONE
    if call.turn is None:
        _print_end(record.position, call.json)
    return DONE
