import pytest

from companion.language import LANGUAGES
from companion.ui.start import prepare

prepare((1280, 800), headless=True)  # before any test imports Kivy


@pytest.fixture(params=LANGUAGES)
def language(request):
    """A test that asks for this runs once in each language, and `play` opens the app in that one."""
    return request.param


@pytest.fixture
def play(request):
    """`play(size, camera=frame, font_scale=1.3)` opens the app on Home. Calling it again restarts the app."""
    from tests.player import Player

    players = []

    def start(*args, **options):
        if players:
            players.pop().close()
        if "language" in request.fixturenames:
            options["language"] = request.getfixturevalue("language")
        players.append(Player(*args, **options))
        return players[-1]

    yield start
    for player in players:
        player.close()


@pytest.fixture
def own_readings(monkeypatch):
    """The table opens no camera: the test shows the referee each reading."""
    from companion.ui.screens.table.watching import Watching

    monkeypatch.setattr(Watching, "_start", lambda watching: setattr(watching, "is_on", True))
