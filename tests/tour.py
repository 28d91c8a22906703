"""A walk through the screens, for the layout test and for looking at.

`python -m tests.tour FOLDER 412x915 pt_BR 1.3` saves a picture of each, at that size, language and font scale.
After those may come `dark`, `large` for the largest text, and the names of the only walks to take.
"""

import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from calibration.sets import GameSet
from companion.controller import commands
from companion.language import _
from companion.storage.saved_game import Details
from okto import BUILT_IN_BOARD, Colour, Die, Position, Rules, set_up
from okto.position import with_marks
from tests import pictures
from tests.library_tour import aiming, check_up, checking, shelves
from tests.player import Player
from tests.readings import reading_of, seen_die

DICE = [Die(*die) for die in pictures.BEFORE_DICE]
MID_GAME = Position.of(BUILT_IN_BOARD, pictures.BEFORE_PIECES, dice=DICE, roller=Colour.RED)
PLAYERS = Details(names=("The home team", "Visitors"), app_rolls=True, hints=True)


def sit_down(player, start=MID_GAME, details=PLAYERS):
    details = replace(details, game_set=GameSet(start.board))
    player.context.open_table(commands.NewGame(details, start.rules, start))
    player.settle()


def show_referee(player, marks=None, start=MID_GAME, **reading):
    """A reading, as if from the camera."""
    dice = [seen_die(*die) for die in start.dice]
    player.send(commands.See(start.board, reading_of(with_marks(start.pieces, marks or {}), dice, **reading)))


def by_touch(player):
    yield "home-first"
    player.press(_("Play on screen"))
    yield "new-game"
    player.press(_("The computer"))
    yield "new-game-computer"
    player.press(_("Rules"))
    yield "rules"
    player.back()
    player.press(_("A friend"))
    player.press(_("Start"))
    yield "roll"
    player.press(_("Roll"))
    yield "stand"
    rules = Rules(immortals=8, sacrifice=True)
    sit_down(player, replace(MID_GAME, dice=(DICE[0], Die((6, 3), 8)), rules=rules))
    player.tap((6, 3), (5, 3))
    yield "play"
    player.tap((15, 6))
    yield "refused"
    player.press(_("Rule {code}", code="3B"))
    yield "rule"
    player.back()
    player.press(_("Menu"))
    yield "menu"
    player.press(_("Show the best path"))
    yield "path"
    player.back()
    sit_down(player)
    player.press(_("Hint"))
    yield "hint"
    player.back()
    yield "home"
    sit_down(player, replace(MID_GAME, dice=()))
    player.send(commands.RollDice((8, 8)))
    yield "okto"
    almost = with_marks(MID_GAME.pieces, {(row, 2): "r" for row in range(20) if row != 3})
    sit_down(player, replace(MID_GAME, pieces=almost, dice=(Die((3, 3), 2), Die((10, 6), 4))))
    player.tap((3, 2))
    yield "end"
    player.press(_("Summary"))
    yield "summary"
    player.back()


def first_evening(player):
    """The camera is left dark, and the referee is shown each reading."""
    player.machine.allow_camera = lambda allowed, refused: None
    empty = Position.of(BUILT_IN_BOARD)
    sit_down(player, empty, Details(names=("Ana", "Bia"), at_table=True))
    show_referee(player, start=empty)
    player.press(_("Roll one die"))
    player.press("3")
    yield "set-up"
    show_referee(player, start=set_up(BUILT_IN_BOARD, 3))
    yield "who-begins"
    player.send(commands.Resign(Colour.YELLOW))
    sit_down(player, MID_GAME, Details(names=("Ana", "Bia"), at_table=True))
    show_referee(player, behind_dice=[(5, 3)])
    show_referee(player, {(6, 2): "r"}, behind_dice=[(5, 3)])
    player.wait_for_work()
    yield "behind-die"
    player.tap((5, 3))
    yield "question"
    player.back()
    player.context.home()
    del player.machine.allow_camera
    player.context.camera.close()


def at_the_table(player):
    player.machine.frame = pictures.before()
    sit_down(player, MID_GAME, Details(at_table=True))
    player.wait_until(lambda: not player.screen.awaits_reading)
    player.send(commands.SetTurn(Colour.RED, Colour.RED))
    yield "camera"
    player.tap((6, 1))
    yield "correct"
    player.back()
    player.machine.frame = pictures.after()
    player.wait_until(lambda: player.view.position.at((6, 2)) == "r")
    player.machine.frame = pictures.answered()
    player.wait_for(_("Show a legal turn"))
    yield "foul-camera"
    player.press(_("Menu"))
    player.press(_("Diagram"))
    yield "foul"
    player.press(_("Show a legal turn"))
    player.wait_for_work()
    yield "legal-turn"
    player.back()
    player.press(_("Let it stand"))
    player.machine.frame = None
    player.wait_for(_("The camera shows nothing"))
    yield "no-camera"


def elsewhere(player):
    for name in ("games", "lessons", "puzzles"):
        player.context.home()
        player.open(name)
        player.wait_for_work()
        yield f"first-{name}"


WALKS = (by_touch, first_evening, at_the_table, elsewhere, aiming, checking, shelves, check_up)


def choose_look(player, dark, text_size=1.0):
    from companion.ui.kit import theme  # not before the player has prepared Kivy

    player.context.store.change_settings(dark=dark, text_size=text_size)
    theme.choose(dark, text_size)
    player.stack.rebuild()
    player.settle()


def main(folder, size="1280x800", language="en", font_scale="1", *parts):
    Path(folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as data:
        os.environ["OKTO_DATA_DIR"] = data
        with Player(tuple(map(int, size.split("x"))), language=language, font_scale=float(font_scale)) as player:
            choose_look(player, "dark" in parts, 1.5 if "large" in parts else 1.0)
            for walk in [walk for walk in WALKS if walk.__name__ in parts] or WALKS:
                for name in walk(player):
                    player.screenshot(Path(folder) / f"{name}.png", wait=1.4 if name == "end" else 0.6)
                    if clipped := player.clipped():
                        print(name, "clips", clipped)


if __name__ == "__main__":
    main(*sys.argv[1:])
