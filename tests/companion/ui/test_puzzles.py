from datetime import date

import pytest

from companion.language import _, set_language
from companion.puzzles.collection import puzzle_of_the_day, puzzles_of
from companion.puzzles.puzzle import Kind
from companion.puzzles.words import grade_name, kind_name, task_text
from okto import is_legal_turn
from okto.position import changes
from tests.companion.puzzles.test_progress import game_in_which_yellow_lays

SMALL_PHONE = (360, 640)


def solve(player):
    puzzle = player.screen.puzzle
    assert task_text(puzzle) in player.words and not player.clipped()
    if puzzle.kind is Kind.REFEREE:
        player.press(_("Legal") if is_legal_turn(puzzle.start, puzzle.pieces) else _("Foul"))
    else:
        player.tap(*(die.cell for die in puzzle.dice if puzzle.start.in_hand))
        player.tap(*changes(puzzle.start.pieces, puzzle.pieces))
        if _("Done") in player.buttons:
            player.press(_("Done"))
    assert not player.clipped()
    return puzzle


def solved(player):
    return player.context.store.puzzles.load().solved


@pytest.mark.parametrize("kind", Kind)
def test_a_puzzle_of_each_kind_is_solved_and_stays_so(play, kind):
    player = play(SMALL_PHONE)
    set_language("pt_BR")
    player.open("puzzles")
    player.wait_for_work()
    player.press(f"{kind_name(kind)}: {grade_name(3)}")
    first = solve(player)
    player.press(_("Next puzzle"))
    assert player.screen.puzzle == puzzles_of(kind, 3)[1]
    player = play(SMALL_PHONE)
    player.open("puzzles")
    assert solved(player) == {first.id}
    assert _("{number} of {count}", number=1, count=len(puzzles_of(kind, 3))) in player.words


def test_an_answer_that_was_shown_or_wrong_does_not_count(play):
    player = play()
    player.open("puzzle", puzzles=puzzles_of(Kind.WIN, 2))
    player.press("Show me")
    assert "This is one answer" in player.words and player.board.scene.marks.path
    player.open("puzzle", puzzles=puzzles_of(Kind.REFEREE, 1))
    puzzle = player.screen.puzzle
    player.press("Foul" if is_legal_turn(puzzle.start, puzzle.pieces) else "Legal")
    assert "No: it is" in player.words and not solved(player)


def test_home_leads_to_todays_puzzle_and_then_to_more(play):
    player = play()
    player.press("Today's puzzle")
    assert solve(player) == puzzle_of_the_day(date.today())
    player.press("More puzzles")
    assert "1 day in a row" in player.words
    player.back()
    assert player.screen_name == "home" and "Solved!" in player.words


def test_a_missed_win_comes_back_as_a_puzzle(play):
    player = play()
    player.context.store.games.save(game_in_which_yellow_lays("c4 b8"))
    player.open("puzzles")
    player.wait_for_work()
    player.press("From your own games")
    assert solve(player).grade is None and "That wins!" in player.words


def test_home_leads_with_the_camera(play):
    player = play()
    assert [name for name, button in player.buttons.items() if getattr(button, "kind", "") == "main"] == [
        "Start the camera"
    ]
    player.press("Start the camera")
    assert player.screen_name == "aiming"
