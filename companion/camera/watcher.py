"""The one tracker: frames in, and commands out to the controller."""

from collections import deque

import cv2

from companion.controller import commands, events
from companion.controller.controller import Controller
from companion.controller.view import View
from companion.storage.games import Games
from models.arrays import Array
from okto import OktoError, Turn
from okto.position import Pieces, changes, count_pieces, with_marks
from vision.grid import Grid
from vision.pictures.resample import flattened
from vision.reading import Reading
from vision.tracking import Sighting, Tracker

LOST_SECONDS = 1.0  # without the board, after which play may have gone on unseen
PROBLEM_SECONDS = 2.0  # a hand that passes over the lens is not worth a word
PICTURE_CELL = 48  # pixels
PICTURES_KEPT = 40  # enough for two turns of single pieces


class Watcher:
    """`see` runs on the reader's thread. Call `close` when done, since it listens to the controller."""

    def __init__(
        self,
        controller: Controller,
        games: Games | None = None,
        *,
        marked: Grid | None = None,
        mirrored: bool | None = None,
    ) -> None:
        """With `games`, each disputed turn keeps its pictures. `marked` is a grid to start from."""
        self._controller, self._games, self._marked, self._mirrored = controller, games, marked, mirrored
        self.tracker: Tracker | None = None
        self.sighting = Sighting()
        self.has_read = False
        self._looking_for: object = None
        self._lost_since: float | None = None
        self._problem: str | None = None
        self._problem_since: float | None = None
        self._confirmed: Turn | None = None
        self._pictures: deque[tuple[Reading, Array]] = deque(maxlen=PICTURES_KEPT)
        controller.listen(self._hear)

    def close(self) -> None:
        self._controller.stop_listening(self._hear)
        self._controller.send(commands.ReportView(None))

    def interrupt(self) -> None:
        """The camera has dropped out or was paused."""
        self._controller.send(commands.LoseSight())

    def see(self, frame: Array, seconds: float) -> Sighting:
        view = self._controller.view
        if view is None or not view.game.details.at_table:
            return Sighting()
        tracker = self._tracker_for(view)
        self.sighting = sighting = tracker.see(frame, seconds)
        self._note_gap(sighting, seconds)
        self._report(sighting.problem, seconds)
        if sighting.throw:
            self._controller.send(commands.SeeThrow(sighting.throw))
        if sighting.grid and (reading := sighting.reading):
            self.has_read = True
            self._keep_picture(reading, frame, sighting.grid)
            self._controller.send(commands.See(tracker.board, reading))
            self._confirm(tracker, view, reading)
        return sighting

    def _note_gap(self, sighting: Sighting, seconds: float) -> None:
        """Only looks that failed count as time without the board, so a slow reader is no gap."""
        if sighting.grid:
            self._lost_since = None
        elif self._lost_since is None:
            self._lost_since = seconds
        elif seconds - self._lost_since > LOST_SECONDS:
            self.interrupt()

    def _tracker_for(self, view: View) -> Tracker:
        game_set, stacks = view.game.details.game_set, view.position.rules.immortals > 0
        looking_for = game_set.board, game_set.counters, stacks
        if self.tracker is None or looking_for != self._looking_for:
            marked = self._marked if self.tracker is None else self.sighting.grid
            self.tracker = Tracker(
                game_set.board,
                stacks=stacks,
                known=Reading.of(view.position) if count_pieces(view.position.pieces) else None,
                marked=marked if marked and marked.shape == game_set.board.shape else None,
                counters=game_set.counters,
                mirrored=self._mirrored,
            )
            self._looking_for = looking_for
            self._pictures.clear()
        return self.tracker

    def _confirm(self, tracker: Tracker, view: View, reading: Reading) -> None:
        """Once for each legal turn, the tracker learns from the cells that the history is sure of."""
        state = view.game.state
        if state.turns and state.turns[-1].legal and state.turns[-1] != self._confirmed:
            self._confirmed = state.turns[-1]
            differing = changes(state.turn_start.pieces, reading.pieces).keys() - reading.doubts.keys()
            unknown = {*differing, *reading.hidden, *(die.cell for die in reading.dice)}
            tracker.confirm(with_marks(state.turn_start.pieces, dict.fromkeys(unknown, "?")))

    def _report(self, problem: OktoError | None, seconds: float) -> None:
        if problem is None:
            self._problem_since = None
        elif self._problem_since is None:
            self._problem_since = seconds
        if self._problem_since is not None and seconds - self._problem_since < PROBLEM_SECONDS:
            return
        words = str(problem) if problem else None
        if words != self._problem:
            self._problem = words
            self._controller.send(commands.ReportView(problem))

    def _keep_picture(self, reading: Reading, frame: Array, grid: Grid) -> None:
        if self._games and not (self._pictures and self._pictures[-1][0].gist == reading.gist):
            self._pictures.append((reading, flattened(frame, grid, PICTURE_CELL)))

    def _hear(self, event: events.Event) -> None:
        view = self._controller.view
        if not isinstance(event, events.TurnFinished | events.TurnRevised) or not view or not self._games:
            return
        turn, pictures = event.turn, list(self._pictures)
        if pictures and (turn.legal is not True or turn.settled or turn.overruled):
            before, after = (_picture_of(pictures, turn, pieces) for pieces in (turn.before.pieces, turn.after))
            if before and after:
                self._games.keep_pictures(view.game, turn, before, after)


def _picture_of(pictures: list[tuple[Reading, Array]], turn: Turn, pieces: Pieces) -> bytes | None:
    """The latest that shows these pieces, with the turn's dice if any has them."""
    lower = [row.lower() for row in pieces]

    def shows(reading: Reading) -> bool:
        return len(reading.pieces) == len(lower) and changes(reading.gist[0], lower).keys() <= set(reading.uncertain)

    def has_dice(reading: Reading) -> bool:
        return {die.cell for die in reading.dice} == dict(turn.before.dice).keys()

    showing = sorted((each for each in pictures if shows(each[0])), key=lambda each: has_dice(each[0]))
    return cv2.imencode(".jpg", showing[-1][1], [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes() if showing else None
