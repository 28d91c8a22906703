"""The wins that people missed in their own games become puzzles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.coach.wins import choice_in, winning_turn, wins
from companion.puzzles.progress import Progress, ProgressFile
from companion.puzzles.puzzle import Kind, Puzzle, with_red_to_move
from companion.storage.games import Games
from companion.storage.saved_game import SavedGame
from okto import outcome
from okto.position import is_playable

NEWEST_GAMES, MOST_KEPT = 20, 200


def missed_wins(game: SavedGame) -> Iterator[Puzzle]:
    """Not the computer's, nor those of a turn that the camera was unsure of."""
    for turn in game.state.turns:
        is_sure = turn.legal and is_playable(turn.before) and not (turn.settled or turn.guessed_dice)
        if not is_sure or turn.player is game.details.computer or outcome(turn.before) or wins(turn.before, turn.after):
            continue
        start = choice_in(turn)
        if found := winning_turn(start):
            yield with_red_to_move(Puzzle(Kind.WIN, None, start, found.dice, found.pieces))


def collect_missed_wins(games: Games, file: ProgressFile) -> None:
    """Search the newest games that are new, or have gone on, since the last time. It can take some seconds."""
    searched = file.load().searched
    newest = {summary.id: summary.turns for summary in games.summaries()[:NEWEST_GAMES]}
    if newest != searched:
        fresh = (games.load(game_id) for game_id, turns in newest.items() if searched.get(game_id) != turns)
        found = [puzzle for game in fresh if game for puzzle in missed_wins(game)]
        file.change(partial(_with_own, found, newest))


def _with_own(found: list[Puzzle], searched: dict[str, int], progress: Progress) -> Progress:
    own = {puzzle.id: puzzle for puzzle in (*found, *progress.own)}
    return replace(progress, own=tuple(own.values())[:MOST_KEPT], searched=searched)
