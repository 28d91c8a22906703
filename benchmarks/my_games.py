"""How long My games takes to open, and in how much memory: `python -m benchmarks.my_games [--games 1000]`.

Each figure comes from an app that has just started. Exits with 1 if a list that was made before is over a limit.
"""

import argparse
import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from multiprocessing import get_context
from pathlib import Path

from companion.game.moment import Moment
from companion.storage.files import data_folder
from companion.storage.saved_game import Details, SavedGame
from companion.storage.store import Store
from okto import BUILT_IN_BOARD, Colour, Game, set_up
from okto.state import GameState
from tests.computer_games import play_on

LIMIT_SECONDS, LIMIT_MEGABYTES = 1, 300
TURNS, UNDO_STEPS, DIFFERENT_GAMES = 40, 60, 20


def played(seed: int) -> SavedGame:
    opening = replace(set_up(BUILT_IN_BOARD, 3), roller=Colour.RED, mover=Colour.RED)
    states = [GameState.at(opening)]
    for turn in play_on(Game(opening), seed, red="easy", turns=TURNS).turns:
        states.append(states[-1].with_turn(turn))
    undo = [Moment(state) for state in states[:-1] for _tap in range(4)]
    return SavedGame(Details(), Moment(states[-1]), tuple(undo[-UNDO_STEPS:]))


def fill(count: int, spare: Path) -> None:
    games, kinds = Store(data_folder(), print).games, [played(seed) for seed in range(DIFFERENT_GAMES)]
    for number in range(count):
        started = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(hours=number)
        games.save(replace(kinds[number % len(kinds)], details=Details(started=started)))
    spare.write_bytes(games.export(replace(kinds[0], details=Details(started=datetime.now(UTC)))))


def open_my_games(spare: Path | None) -> tuple[float, float, float]:
    """Seconds of processor time to list them all and to import one more, and the process's peak in megabytes."""
    from tests.player import Player

    with Player() as player:
        began = time.process_time()
        player.open("games")
        player.wait_until(lambda: not player.context.working and " vs " in player.words, patience=600)
        listed = time.process_time()
        if spare:
            player.context.store.games.import_file(spare)
        imported = time.process_time()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return listed - began, imported - listed, peak


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    count = parser.parse_args().games
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        os.environ["OKTO_DATA_DIR"], spare = folder, Path(folder, "spare.json")
        pool.submit(fill, count, spare).result()
        seconds, _none, megabytes = pool.submit(open_my_games, None).result()
        print(f"{count} games, listed for the first time: {seconds:.2f} s, {megabytes:.0f} MB")
        seconds, importing, megabytes = pool.submit(open_my_games, spare).result()
        print(f"from then on: {seconds:.2f} s, {megabytes:.0f} MB; an import: {importing:.2f} s")
    return int(seconds > LIMIT_SECONDS or megabytes > LIMIT_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
