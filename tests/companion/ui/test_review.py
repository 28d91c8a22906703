from dataclasses import replace

import pytest

from companion.coach.reasons import percent
from companion.game.moment import Moment
from companion.language import _, set_language
from companion.lessons.steps import cells_named, table
from companion.storage.saved_game import Details, SavedGame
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
def test_a_key_turn_can_be_tried_before_the_better_one_is_shown(play, size, language):
    player = play(size)
    set_language(language)
    reviewed(player, game_with_a_missed_win())
    assert _("missed win") in player.words and not player.clipped()
    player.press(_("Try it again"))
    assert not player.board.scene.advised and not player.board.scene.marks.chosen and not player.clipped()
    player.tap(*cells_named("b4 c5"))
    player.press(_("Pass"))
    assert _("Rule {code}", code="3B") in player.words and not player.clipped()
    player.tap(*cells_named("a4"))
    assert _("That wins!") in player.words
    player.press(_("Show me"))
    assert _("Connects the two ends, and wins.") in player.words and not player.clipped()
    player.back()
    assert player.screen_name == "review" and _("missed win") in player.words


def test_the_graph_and_the_arrows_choose_the_turn(play):
    game = game_with_a_missed_win()
    player = reviewed(play(), game)
    (graph,) = player.widgets(ChanceGraph)
    assert graph.curve[1] == (0.5, 1) and graph.chances[1] < 1  # the win that red had, and let go
    assert "Accuracy" in player.words and all(f"{percent(each)}%" in player.words for each in graph.accuracy.values())
    player.touch(graph.to_window(*graph.point_of(2)))
    assert player.board.scene.position.pieces == game.state.turns[1].after
    player.press("Previous turn")
    player.key("left")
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


def test_the_players_are_called_by_their_names(play):
    game = replace(game_with_a_missed_win(), details=Details(names=("Ana", "Bia")))
    player = reviewed(play(), game)
    assert "Turn 1, Ana: missed win" in player.words and "Ana could have won" in player.words
    player.press("Try it again")
    assert "Ana can win this turn" in player.words


def test_a_game_with_no_turns_says_so(play):
    assert "nothing to review" in reviewed(play(), saved(())).words
