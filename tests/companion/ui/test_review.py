from dataclasses import replace

import pytest

from companion.language import _, set_language
from companion.lessons.steps import cells_named, table
from companion.storage.saved_game import Details, Moment, SavedGame
from companion.ui.chance_graph import ChanceGraph
from okto import Game, Place
from okto.state import GameState
from tests.computer_games import play_on

DRAWING = "r...y r...y r...y .4... r.... r.... r...y r.1.y"


def saved(turns):
    state = replace(GameState.at(table(DRAWING)), turns=turns)
    return SavedGame(Details(), Moment(state))


def game_with_a_missed_win():
    game = Game(table(DRAWING))
    game.push(Place(0, tuple(cells_named("c4"))))
    game.push(Place(1, tuple(cells_named("b8"))))
    return saved(play_on(game, seed=0, turns=5).turns)


def reviewed(player, game):
    player.open("review", game=game)
    player.wait_for_work()
    return player


@pytest.mark.parametrize(("size", "language"), [((1280, 800), "en"), ((360, 640), "pt_BR"), ((640, 360), "pt_BR")])
def test_the_better_move_can_be_tried_on_the_board(play, size, language):
    player = play(size)
    set_language(language)
    reviewed(player, game_with_a_missed_win())
    assert _("missed win") in player.words and not player.clipped()
    player.press(_("Better move"))
    scene = player.board.scene
    assert (3, 0) in scene.advised and not player.clipped()
    player.tap(*(die.cell for die in scene.advised_dice))
    player.press(_("Done"))
    assert _("Rule {code}", code="3B") in player.words and not player.clipped()
    player.tap(*scene.advised)
    player.press(_("Done"))
    assert _("This turn gives {percent}%", percent=100) in player.words
    player.back()
    assert player.screen_name == "review" and _("missed win") in player.words


def test_the_graph_and_the_arrows_choose_the_turn(play):
    game = game_with_a_missed_win()
    player = reviewed(play(), game)
    (graph,) = player.widgets(ChanceGraph)
    player.touch(graph.to_window(*graph.point_of(2)))
    assert player.board.scene.position.pieces == game.state.turns[1].after
    player.press("Previous turn")
    player.press("Previous turn")
    assert "The start" in player.words and "Previous turn" not in player.buttons


def test_leaving_stops_the_thinking_and_coming_back_starts_it_again(play):
    player = play()
    player.open("review", game=saved(game_with_a_missed_win().state.turns * 200))
    player.open("lessons")
    player.wait_until(lambda: not player.context.working, patience=10)
    player.back()
    assert player.context.working and "Going through the game" in player.words
    player.back()
    player.wait_for_work()


def test_a_game_with_no_turns_says_so(play):
    assert "nothing to review" in reviewed(play(), saved(())).words
