"""An evening of games: the series and its score, the record of two players, and what is shared."""

import numpy as np
import pytest
from kivy.graphics import Rectangle
from PIL import Image, ImageSequence

from companion.controller import commands
from companion.language import _
from companion.storage.saved_game import Details
from companion.ui.board.view import BoardView
from companion.ui.displays import Display
from companion.ui.verdict_card import VerdictCard
from okto import Colour
from tests.player import SMALL_PHONE, TABLET
from tests.stored_games import finished_game, store_games
from tests.tour import sit_down


@pytest.mark.parametrize(
    ("language", "game", "score", "draw"),
    [("en", "Game ", "4 · Ana leads 2–1", "1 draw"), ("pt_BR", "Partida ", "4 · Ana ganha de 2 a 1", "1 empate")],
)
def test_rematches_make_a_series_with_its_score_on_the_table(play, language, game, score, draw):
    player = play()
    sit_down(player, details=Details(names=("Ana", "Bia")))
    for loser in (Colour.YELLOW, Colour.YELLOW, Colour.RED):
        player.wait_for_work()
        assert (game in player.words) == (player.view.game.opening is not None)
        player.send(commands.Resign(loser))
        player.press(_("Rematch"))
    player.wait_for(game + score)
    player.resize(SMALL_PHONE)
    assert "2–1" in player.words.split(" | ")
    player.send(commands.AgreeDraw())
    player.press(_("Summary"))
    player.wait_for(f"{game}{score}, {draw}")


def test_the_summary_has_the_record_of_earlier_evenings_whichever_colours_were_played(play, language):
    player = play()
    player.context.store.games.save(finished_game())  # which João won, as yellow
    sit_down(player, details=Details(names=("[b]João", "Ana")))
    player.send(commands.Resign(Colour.YELLOW))
    player.press(_("Summary"))
    player.wait_for_work()
    lead = _("{colour} leads {most}–{least}", colour=Colour.RED, most=2, least=0)
    assert "[b]João" in lead and player.says("In all your games: {score}", score=lead)


def test_a_finished_game_is_shared_as_a_card_and_as_an_animation(play, language):
    player = play()
    sit_down(player)
    player.tap((2, 1), (5, 3), (6, 2))
    player.send(commands.Resign(Colour.YELLOW))
    folder = player.context.store.folder.path / "OKTO"
    for button, suffix in (("Share a card", "png"), ("Share an animation", "gif")):
        player.press(_("Summary"))
        player.press(_(button))
        player.wait_until(lambda suffix=suffix: list(folder.glob(f"okto-game-*.{suffix}")), 20)
    assert Image.open(next(folder.glob("*.png"))).size == (1200, 1000)
    frames = [
        np.array(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(Image.open(next(folder.glob("*.gif"))))
    ]
    reds = [((frame[..., 0] > 200) & (frame[..., 1] < 90)).sum() for frame in frames]
    assert len(frames) == 3 and reds[2] / reds[0] == pytest.approx(23 / 20, rel=0.04), "20 red discs, and then 23"


def lettering_of(board):
    """The boxes of the letters and numbers on its frame."""
    drawn = [part for part in board._ground.children if type(part) is Rectangle]
    return [(*part.pos, part.pos[0] + part.size[0], part.pos[1] + part.size[1]) for part in drawn]


@pytest.mark.parametrize(("size", "language"), [(TABLET, "en"), (SMALL_PHONE, "pt_BR")])
def test_the_coordinates_lie_whole_within_the_replay_and_the_card(play, size, language):
    player = play(size)
    disputed, _finished = store_games(player.context.store, with_pictures=True)
    player.open("replay", game=disputed)
    player.wait_for_work()
    card = VerdictCard(Display(player.board.scene, ""), "", player.screen._picture())
    player.settle()
    for board in (player.board, next(part for part in card.children if isinstance(part, BoardView))):
        boxes = np.array(lettering_of(board))
        assert board.shows_picture and len(boxes) in (28, 14), "each row and column, or every other one"
        assert (boxes[:, :2] >= board.pos).all() and (boxes[:, 2:] <= (board.right, board.top)).all()
