import json
from dataclasses import replace

import pytest

from companion.coach.attempt import Attempt
from companion.coach.retry import graded
from companion.coach.review import DECISIVE, Cause, Review, review
from companion.coach.review_text import graph_lines, key_turn_title, review_data, review_lines
from companion.lessons.steps import cells_named, table
from okto import Colour, Die, Game, Interrupted, OktoPiece, Turn, hint, is_legal_turn
from okto.position import with_marks
from tests.computer_games import small_game_turns


def one_turn(drawing, cells, legal=True, **options):
    before = table(drawing, **options)
    after = with_marks(before.pieces, dict.fromkeys(cells_named(cells), "r"))
    assert is_legal_turn(before, after) == (legal is not False)
    return Turn(before, after, legal)


MISSED_WIN = ("r...y r...y r...y .4... r...y r...y r...y r.1.y", "c4 b8")
# Each lacks only a cell worth 2, so any roll but this one wins.
LOW_ROLL = ("rrryy ....y r..yy r1.1y r..yy r..yy r.... rryyy", "")


def test_a_missed_win_is_named_with_the_winning_turn():
    (key_turn,) = review([one_turn(*MISSED_WIN)]).key_turns
    assert (key_turn.cause, key_turn.best, key_turn.better.pieces[3][0]) == (Cause.MISSED_WIN, 1, "r")


def test_a_low_roll_is_bad_luck_and_no_bad_move():
    (key_turn,) = review([one_turn(*LOW_ROLL)]).key_turns
    assert key_turn.cause is Cause.BAD_LUCK and key_turn.expected > key_turn.best


def test_standing_a_die_where_the_follower_wins_is_a_bad_move():
    (key_turn,) = review([one_turn("r...y r...y r...y ...4. ....y r...y r...y r.1.y", "c4 b8")]).key_turns
    assert (key_turn.cause, key_turn.played) == (Cause.MISTAKE, 0)


def test_a_foul_that_stood_is_compared_with_the_best_legal_turn():
    found = review([one_turn("r...y r...y r...y .1.1. r...y r...y r...y r...y", "a4", legal=False)])
    assert (found.key_turns[0].cause, found.chances[-1]) == (Cause.FOUL, 1)


def test_nobody_is_blamed_for_a_turn_that_was_not_judged():
    unclear = one_turn(*MISSED_WIN, legal=None)
    no_dice = replace(unclear, before=replace(unclear.before, dice=(), roller=None, mover=None))
    found = review([unclear, no_dice])
    assert (found.key_turns, found.unjudged, len(found.chances)) == ((), (0, 1), 3)
    assert "2 turns were not seen clearly" in review_lines(found)[-1]


def test_a_winning_okto_piece_is_judged_though_its_dice_never_stood():
    game = Game(table("..r.y ..r.y ..r.. ..r.. ..r.. ..r.. .yry. yyyyy", in_hand=(8, 8)))
    game.push(OktoPiece((7, 2)))
    found = review(game.turns)
    assert (found.unjudged, found.chances[-1], found.accuracy) == ((), 1, {Colour.RED: 1})
    assert "not seen clearly" not in " ".join(review_lines(found))


def test_a_pass_has_its_own_number():
    found = review([one_turn(*LOW_ROLL), one_turn(*MISSED_WIN), one_turn(*LOW_ROLL)])
    assert [key_turn_title(each) for each in found.key_turns] == [
        "Turn 1, red: bad luck",
        "Turn 2, red: missed win",
        "Turn 3, red: bad luck",
    ]


def test_a_missed_win_shows_even_where_it_cost_almost_nothing():
    found = review([one_turn("..r.. ..r.y ..r.. ..r.. ..r.. ..r1. .2r.y ....y", "a7", roller=Colour.YELLOW)])
    assert found.key_turns[0].swing < DECISIVE and found.missed == {1: 1}


def test_the_terminals_graph_marks_where_a_missed_win_would_have_led():
    assert graph_lines(review([one_turn(*MISSED_WIN)]))[0] == "100% | o"


def test_accuracy_is_the_mean_over_the_turns_with_a_choice():
    drawing = MISSED_WIN[0]
    forced = Turn(table(LOW_ROLL[0], roller=Colour.YELLOW), table(LOW_ROLL[0]).pieces, True)
    found = review([one_turn(*MISSED_WIN), one_turn(drawing, "a4"), forced])
    assert found.accuracy == {Colour.RED: 0.5} and "Accuracy: red 50%." in review_lines(found)


def test_a_game_with_no_turns():
    assert review_lines(review([])) == ["No turn has been played, so there is nothing to review."]


@pytest.mark.parametrize("seed", range(4))
def test_a_whole_game(seed):
    turns, told = small_game_turns(seed), []
    found = review(turns, progress=lambda done, total: told.append((done, total)))
    assert told == [(done + 1, len(turns)) for done in range(len(turns))]
    assert len(found.chances) == len(turns) + 1 and len(found.key_turns) <= 5
    data = json.loads(json.dumps(review_data(found)))
    assert [each["index"] for each in data["key_turns"]] == sorted(key_turn.number for key_turn in found.key_turns)
    for key_turn in found.key_turns:
        assert key_turn_title(key_turn) in review_lines(found)
        if key_turn.better:
            attempt = Attempt.of(key_turn.start, key_turn.better.dice, key_turn.better.pieces)
            assert attempt.pieces == key_turn.better.pieces and graded(key_turn, attempt).right


def test_a_second_try_is_judged_and_graded():
    (key_turn,) = review([one_turn(*MISSED_WIN)]).key_turns

    def tried(taps):
        attempt = Attempt(key_turn.start)
        for cell in cells_named(taps):
            attempt = attempt.tapped(cell)
        return graded(key_turn, attempt)

    assert tried("b4 c5 a4").headline == "That wins!"
    assert not tried("b4 c5 c4").right
    assert tried("b4 c5").violation


def test_a_review_can_be_interrupted():
    with pytest.raises(Interrupted):
        review(small_game_turns(0), stop=lambda: True)


@pytest.mark.parametrize("turns", [1, 70, 71, 72, 300])
def test_the_graph_fits_a_terminal_and_shows_the_last_turn(turns):
    lines = graph_lines(Review((0.5,) * turns + (1.0,), (), ()))
    assert max(map(len, lines)) <= 80 and lines[0].count("*") == 1


def test_the_free_piece_of_a_double_8_costs_nothing_and_can_be_declined():
    start = table("r...y ..... ..... ..... ..... ..... ..... r...y", in_hand=(8, 8))
    best = hint(start)
    shown = Attempt.of(start, best.dice, best.pieces)
    assert shown.pieces == best.pieces and len(shown.laid) == len(shown.prices) + 1
    declined = Attempt(start).declining_okto().tapped((3, 3))
    assert (declined.laid, declined.stood) == ((), (Die((3, 3), 8),))
