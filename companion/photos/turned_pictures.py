"""The camera's pictures of disputed turns, kept in step with a game whose labels are turned round."""

from pathlib import Path

import cv2

from companion.controller.turning import turned_turn
from companion.storage.games import Games
from companion.storage.saved_game import SavedGame
from vision.pictures.photo import open_photo

QUALITY = 90


def keep_turned_pictures(games: Games, game: SavedGame) -> None:
    """`game` is as it was numbered before. Raises `OktoError`."""
    for turn in (*game.state.turns, *game.taken_back):
        turned = turned_turn(turn)
        if (paths := games.pictures(game, turn)) and not games.pictures(game, turned):
            games.keep_pictures(game, turned, _half_turned(paths[0]), _half_turned(paths[1]))


def _half_turned(path: Path) -> bytes:
    pixels = cv2.rotate(open_photo(path).pixels, cv2.ROTATE_180)
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
