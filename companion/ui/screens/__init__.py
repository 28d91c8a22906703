"""The screens, by name. They open one another through `Context.open`, and never import one another."""

from importlib import import_module
from typing import Any

SCREENS = {
    "home": "home.HomeScreen",
    "new_game": "new_game.NewGameScreen",
    "table": "table.screen.TableScreen",
    "aiming": "aiming.AimingScreen",
    "learn": "aiming.LearnScreen",
    "check": "check.screen.CheckScreen",
    "loose": "check.loose.LooseScreen",
    "games": "games.GamesScreen",
    "replay": "replay.ReplayScreen",
    "sets": "sets.SetsScreen",
    "set": "sets.SetScreen",
    "type_board": "type_board.TypeBoardScreen",
    "print": "printing.PrintScreen",
    "settings": "settings.SettingsScreen",
    "cameras": "cameras.CamerasScreen",
    "checkup": "checkup.CheckupScreen",
    "files": "files.FilesScreen",
    "lessons": "lessons.LessonsScreen",
    "lesson": "lesson.LessonScreen",
    "review": "review.ReviewScreen",
    "retry": "retry.RetryScreen",
    "puzzles": "puzzles.PuzzlesScreen",
    "puzzle": "puzzle.PuzzleScreen",
}


def screen_class(name: str) -> Any:
    """Each is imported when it is first opened, which keeps the app's start short."""
    module, _dot, class_name = SCREENS[name].rpartition(".")
    return getattr(import_module(f"{__name__}.{module}"), class_name)
