"""`okto watch`."""

import json
import os
import time
from argparse import Namespace
from functools import partial
from pathlib import Path

from companion.camera.capture import SourceState, newest_frames
from companion.camera.sources import Source, parse_source, source_name
from companion.camera.watcher import Watcher
from companion.cli.event_lines import Line, end_data, event_data, event_lines
from companion.cli.inputs import check_not_input, load_set
from companion.cli.output import DONE, NamedError, about, complain, progress, say
from companion.cli.standard_input import on_disk
from companion.controller import commands, events
from companion.controller.controller import Controller
from companion.language import _
from companion.platform import Device, this_device
from companion.speech.announcer import announce
from companion.speech.voice import Talk, Voice
from companion.storage import data_folder
from companion.storage.folder import Folder
from companion.storage.games import Games
from companion.storage.saved_game import Details
from companion.text.turns import result_lines
from okto import OktoError
from okto.format import rules_from_dict
from okto.state import GameState
from vision.pictures.video import Video


class _Printer:
    """Prints each event, and knows how far the video or the watching has come."""

    def __init__(self, as_json: bool) -> None:
        self.seconds = 0.0
        self._as_json = as_json
        self._result_told: list[str] = []

    def event(self, event: events.Event) -> None:
        if self._as_json:
            say(map(self._timed, event_data(event)))
        elif isinstance(event, events.GameEnded):
            self._result_told = event_lines(event)
            say(self._result_told)
        else:
            self._say_news(event_lines(event))
            if isinstance(event, events.GameBegan):
                self._result_told = []

    def end(self, state: GameState) -> None:
        if self._as_json:
            say([self._timed(end_data(state))])
        else:
            self._say_news(result_lines(state))

    def _timed(self, data: Line) -> str:
        return json.dumps(data | {"at": round(self.seconds, 2)})

    def _say_news(self, lines: list[str]) -> None:
        """A game's summing up leaves out a result that was told when it came."""
        say(line for line in lines if line not in self._result_told)


class _Record:
    """Where the games go, and the truth about whether they got there."""

    def __init__(self, call: Namespace) -> None:
        self._folder, self._as_json = Folder(data_folder(), complain), call.json
        self._ids: dict[str, None] = {}
        self.games = Games(self._folder, call.record, replaces=call.replace, keeps_unplayed=False)

    def hear(self, event: events.Event) -> None:
        if isinstance(event, events.ViewChanged) and event.view and event.view.game.id:
            self._ids[event.view.game.id] = None
            self._folder.retry()

    def finish(self) -> None:
        """Raises `OktoError` if one more try leaves anything unsaved."""
        self._folder.retry()
        if not self._as_json:
            saved = filter(self.games.is_saved, self._ids)
            say(_("Saved as {name}.", name=self.games.path(game_id)) for game_id in saved)
        if problem := self._folder.problem:
            raise OktoError("not everything was saved ({reason})", reason=problem)


def _check_record(call: Namespace, source: Source) -> None:
    """Before the game, while the call can still be put right."""
    path = call.record
    check_not_input(path, call.board, source if isinstance(source, Path) else None)
    if path is None or not os.path.exists(path):
        return
    if os.path.isdir(path):
        raise OktoError("cannot save {name}: this is a folder, not a file", name=path)
    if not os.path.isfile(path):
        raise OktoError("cannot save {name}: it is not an ordinary file", name=path)
    if path.stat().st_size and not call.replace:
        raise OktoError("{name} already exists: record to another file, or add --replace", name=path)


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
    _check_record(call, source)
    record, printer, device = _Record(call), _Printer(call.json), this_device()
    voice = _voice(device, call.speak)
    controller = Controller(record.games, threaded=False)
    for listener in (record.hear, printer.event, partial(announce, voice)):
        controller.listen(listener)
    controller.send(commands.NewGame(Details(game_set, at_table=True), rules_from_dict(dict(call.rule))))
    watcher = Watcher(controller, None if call.record else record.games, mirrored=call.mirrored)
    name = source if isinstance(source, Path) else source_name(source)
    try:
        with about(name):
            if isinstance(source, Path):
                _follow_video(on_disk(source), watcher, printer)
            else:
                _follow_camera(source, device, watcher, printer)
    finally:  # also after Ctrl-C, which is how a camera is stopped
        controller.send(commands.StopWatching())
        progress()
        if watcher.has_read and controller.view:
            printer.end(controller.view.game.state)
        record.finish()
    if not watcher.has_read:
        never_still = OktoError("the board was never still for long enough to read")
        raise NamedError(name, watcher.sighting.problem or never_still)
    voice.wait()
    if voice.problem and voice.talk is not Talk.OFF:
        complain(voice.problem)
    return DONE
