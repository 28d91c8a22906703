"""`okto replay`."""

import json
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from companion.cli.diagram import diagram
from companion.cli.event_lines import end_data, turn_data
from companion.cli.inputs import check_output
from companion.cli.output import DONE, about, complain, progress, say
from companion.cli.standard_input import on_disk
from companion.coach.review import review
from companion.coach.review_text import review_data, review_lines
from companion.game.marks import turn_marks
from companion.language import _, speak_of
from companion.storage import data_folder, write_atomically
from companion.storage.folder import Folder
from companion.storage.games import Games, read_game
from companion.storage.saved_game import SavedGame
from companion.text.turns import game_text, opening_text, result_lines, turn_lines
from okto import OktoError, Turn


def _latest_game() -> Path:
    games = Games(Folder(data_folder(), complain))
    games.bring_back()
    for summary in games.summaries():
        if summary.has_begun:
            return games.path(summary.id)
    raise OktoError("no game has been saved yet")


def _boards(turn: Turn) -> list[str]:
    before, after = diagram(turn.before), diagram(replace(turn.before, pieces=turn.after), turn_marks(turn))
    return [_("Before"), *before, _("After"), *after]


def _print_review(game: SavedGame, as_json: bool) -> None:
    found = review(game.state.turns, progress=lambda done, total: progress(f"{done}/{total}"))
    progress()
    say([json.dumps(review_data(found))] if as_json else review_lines(found))


def _print_turns(game: SavedGame, call: Namespace) -> None:
    if game.opening and call.turn is None and not call.json:
        say([opening_text(game.opening)])
    for number, turn in enumerate(game.state.turns, 1):
        if call.turn not in (None, number):
            continue
        if call.json:
            say([json.dumps(turn_data("turn" if turn.changed else "pass", turn))])
            continue
        lines = turn_lines(number, turn)
        if call.step or call.turn or turn.legal is False:
            lines += _boards(turn)
        say(lines)
        if call.step and sys.stdin.isatty():
            say([_("Enter: next turn. q: stop.")])
            if sys.stdin.readline() != "\n":
                return
    if call.turn is None:
        say([json.dumps(end_data(game.state))] if call.json else result_lines(game.state))


def run_replay(call: Namespace) -> int:
    path = call.game or _latest_game()
    check_output(call.output, path)
    with about(path):
        game = read_game(on_disk(path))
    speak_of(game.details.sides)
    count = len(game.state.turns)
    if call.turn is not None and not 1 <= call.turn <= count:
        raise OktoError("there is no turn {turn}: the game has {count}", turn=call.turn, count=count)
    if call.output:
        write_atomically(call.output, game_text(game).encode(errors="replace"))
    elif call.review:
        _print_review(game, call.json)
    else:
        _print_turns(game, call)
    return DONE
