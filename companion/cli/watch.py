"""`okto watch`."""

import json
import time
from argparse import Namespace
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from companion.announcer import announce
from companion.camera.capture import SourceState, newest_frames
from companion.camera.sources import Source, parse_source, source_name
from companion.camera.watcher import Watcher
from companion.cli.event_lines import Line, end_data, event_data, event_lines
from companion.cli.inputs import check_output, load_set
from companion.cli.output import DONE, about, complain, progress
from companion.controller import commands, events
from companion.controller.controller import Controller
from companion.language import _
from companion.platform import Device, this_device
from companion.storage import data_folder
from companion.storage.folder import Folder
from companion.storage.games import Games
from companion.storage.saved_game import Details
from companion.text.turns import result_lines
from companion.voice import Talk, Voice
from okto import OktoError
from okto.format import rules_from_dict
from okto.state import GameState
from vision.video import Video


class _Printer:
    """Prints each event, and knows how far the video or the watching has come."""

    def __init__(self, as_json: bool) -> None:
        self.seconds = 0.0
        self._as_json = as_json

    def event(self, event: events.Event) -> None:
        self._print(map(self._timed, event_data(event)) if self._as_json else event_lines(event))

    def end(self, state: GameState) -> None:
        self._print([self._timed(end_data(state))] if self._as_json else result_lines(state))

    def _timed(self, data: Line) -> str:
        return json.dumps(data | {"at": round(self.seconds, 2)})

    def _print(self, lines: Iterable[str]) -> None:
        for line in lines:
            progress()
            print(line, flush=True)


def _follow_video(path: Path, watcher: Watcher, printer: _Printer) -> None:
    video = Video(path)
    for frame, seconds in video:
        printer.seconds = seconds
        watcher.see(frame, seconds)
        if watcher.tracker:
            video.skip_until = watcher.tracker.idle_until
        progress(f"{video.share_done:.0%}")


def _follow_camera(source: Source, device: Device, watcher: Watcher, printer: _Printer) -> None:
    started = time.monotonic()

    def report(state: SourceState) -> None:
        if state.problem:
            printer.seconds = time.monotonic() - started
            complain(state.problem)
            watcher.interrupt()

    device.keep_awake(True)
    try:
        for frame, seconds in newest_frames(source, device, report):
            printer.seconds = max(printer.seconds, seconds - started)
            watcher.see(frame, seconds)
    finally:
        device.keep_awake(False)


def _voice(device: Device, wanted: bool) -> Voice:
    """Without a voice the game is still refereed, after a word on why."""
    voice = Voice(device.speech, Talk.EVERYTHING if wanted else Talk.OFF)
    if wanted and (problem := voice.check()):
        complain(problem)
        voice.talk = Talk.OFF
    return voice


def run_watch(call: Namespace) -> int:
    source, game_set = parse_source(call.source), load_set(call.board)
    check_output(call.record, call.board, source if isinstance(source, Path) else None)
    games = Games(Folder(data_folder(), complain), call.record, keeps_unplayed=False)
    controller = Controller(games, threaded=False)
    printer = _Printer(call.json)
    saved_as: dict[str, None] = {}

    def show(event: events.Event) -> None:
        if isinstance(event, events.ViewChanged) and event.view and event.view.game.id:
            saved_as[event.view.game.id] = None
        printer.event(event)

    device = this_device()
    voice = _voice(device, call.speak)
    controller.listen(show)
    controller.listen(partial(announce, voice))
    controller.send(commands.NewGame(Details(game_set, at_table=True), rules_from_dict(dict(call.rule))))
    watcher = Watcher(controller, None if call.record else games, mirrored=call.mirrored)
    with about(source_name(source) if not isinstance(source, Path) else source):
        try:
            if isinstance(source, Path):
                _follow_video(source, watcher, printer)
            else:
                _follow_camera(source, device, watcher, printer)
        finally:  # also after Ctrl-C, which is how a camera is stopped
            controller.send(commands.StopWatching())
            progress()
            if watcher.has_read and controller.view:
                printer.end(controller.view.game.state)
        if not watcher.has_read:
            raise watcher.sighting.problem or OktoError("the board was never still for long enough to read")
    if not call.json:
        for game_id in saved_as:
            print(_("Saved as {name}.", name=games.path(game_id)))
    voice.wait()
    if voice.problem and voice.talk is not Talk.OFF:
        complain(voice.problem)
    return DONE
