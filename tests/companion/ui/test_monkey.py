"""Random taps, drags, typing, keys, Back, pauses and turns of the screen, wherever they lead."""

from random import Random

import pytest
from kivy.core.window import Window

from companion.platform import Place
from companion.ui.board.view import BoardView
from companion.ui.kit.text import Field
from companion.ui.screens import SCREENS, files
from tests import pictures
from tests.player import SIZES, Machine
from tests.tour import sit_down

STEPS = 110
WORDS = ["", " ", "[b]x[/b]", "{colour}", "../..", "ação 🎲", "1111\n2222\n1111", "W" * 80]
KEYS = ["tab", "shift+tab", "enter", "spacebar", "left", "up", "right", "down", "end", "ctrl+z"]
DOORS = ["new_game", "table", "aiming", "check", "games", "sets", "settings", "lessons"]


@pytest.fixture(autouse=True)
def own_files(tmp_path, monkeypatch):
    """The file chooser shows only what is made here, so the monkey never opens a file of the machine's."""
    home = tmp_path / "home"
    (home / "empty").mkdir(parents=True)
    (home / "board.txt").write_text("1111\n2222\n1111")
    (home / "cut short.json").write_text("{")
    (home / "no picture.jpg").write_text("words")
    entries = files._entries

    def entries_at_home(folder, suffixes):
        return entries(folder, suffixes) if folder.is_relative_to(home) else []

    monkeypatch.setattr(files, "_entries", entries_at_home)
    monkeypatch.setattr(files.FilesScreen, "_last_folders", {})
    monkeypatch.setattr(Machine, "places", lambda _machine: [Place("Home folder", home)])


def somewhere(rng, widget):
    return widget.to_window(widget.x + widget.width * rng.random(), widget.y + widget.height * rng.random())


def fiddle(player, rng):
    roll = rng.random()
    buttons, fields = list(player.buttons.values()), player.widgets(Field)
    boards = [board for board in player.widgets(BoardView) if board.tapped and board.projection()]
    if roll < 0.04:
        player.back()
    elif roll < 0.06:
        player.resize(rng.choice([*SIZES, (915, 412)]))
    elif roll < 0.08:
        player.app.on_pause()
        player.app.on_resume()
    elif roll < 0.16:
        player.touch(somewhere(rng, player.stack), to=somewhere(rng, player.stack) if roll < 0.12 else None)
    elif roll < 0.22:
        player.key(*rng.choices(KEYS, k=3))
    elif roll < 0.3 and fields:
        player.touch(player.reveal(rng.choice(fields)))
        Window.dispatch("on_textinput", rng.choice(WORDS))
    elif roll < 0.55 and boards:
        options = sorted(boards[0].scene.marks.options)
        player.touch(boards[0].projection().at(*rng.choice(options)) if options else somewhere(rng, boards[0]))
    elif buttons:
        player.touch(player.reveal(rng.choice(buttons)))


@pytest.mark.parametrize("seed", range(len(DOORS)))
def test_a_monkey_raises_nothing(play, seed, caplog):
    rng = Random(seed)
    door = DOORS[seed % len(DOORS)]
    player = play(rng.choice(SIZES), pictures.before() if seed % 2 else None, seed=seed)
    sit_down(player)
    player.tap((2, 1), (5, 3), (6, 2))
    for step in range(STEPS):
        if (player.screen_name == "home" and rng.random() < 0.7) or step == 0:
            player.context.open_from_home(door)
            player.settle()
        fiddle(player, rng)
        assert player.screen_name in SCREENS
    player.wait_for_work()
    assert [record.getMessage() for record in caplog.records if record.exc_info and record.levelname == "ERROR"] == []
