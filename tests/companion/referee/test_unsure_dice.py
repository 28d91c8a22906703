"""The live referee, where a die cannot be read for sure."""

from itertools import zip_longest

import pytest

from companion.controller import commands
from companion.game.phase import Phase
from companion.referee.rulings import Question
from companion.text.turns import turn_notes
from okto import Board, Colour, is_legal_turn
from okto.judge import turn_faults
from okto.position import with_marks
from tests.games import table_controller
from tests.readings import reading_of, seen_die
from tests.watched import FIVE, ONE, OPENING, RED, YELLOW, Table, Watched


@pytest.mark.parametrize(
    ("faces", "confidence", "legal"),
    [
        ((5, 3, 6, 8), 0.4, True),
        ((3, 5), 0.6, True),
        ((3, 5), 0.9, None),
        ((3, 6, 5, 8), 0.6, None),
        ((3, 2, 1, 5), 0.6, None),
        ((5, 1, 2, 3, 4, 6, 7, 8), 0.6, True),
    ],
)
def test_the_rules_settle_a_doubtful_die_only_where_the_picture_backs_them(faces, confidence, legal):
    game, pieces = Table(), OPENING
    dice = (seen_die(*ONE), seen_die(FIVE[0], faces, confidence))
    for reading in (reading_of(pieces), reading_of(pieces, dice), reading_of(with_marks(pieces, RED), dice)):
        game.see(reading)
    game.see(reading_of(with_marks(pieces, RED | {(2, 3): "y"}), dice))
    assert [legal for _, legal in game.rulings] == [legal]


def test_another_face_of_an_unsure_die_is_likelier_than_a_piece_on_a_cell_that_looks_free():
    game, laid, doubts = Table(), with_marks(OPENING, {(6, 3): "r", (0, 3): "r"}), {(5, 3): ".r"}
    dice = (seen_die(*ONE), seen_die(FIVE[0], (5, 3)))
    for reading in (reading_of(OPENING), reading_of(OPENING, dice), reading_of(laid, dice, doubts)):
        game.see(reading)
    game.see(reading_of(with_marks(laid, {(2, 3): "y"}), dice, doubts))
    (turn,) = game.state.turns
    assert (turn.after, turn.legal, dict(turn.before.dice)[FIVE[0]]) == (laid, True, 3)


@pytest.mark.parametrize(("laid", "legal"), [({}, True), ({(10, 3): "r"}, False)], ids=["legal", "illegal"])
def test_an_unreadable_die_gives_a_verdict_where_all_its_faces_agree(laid, legal):
    walls = {(18, 0): "y", (19, 1): "y", (19, 0): "."}
    game = Watched(pieces=walls)
    dice = (seen_die(FIVE[0], 5), seen_die((19, 0), tuple(range(1, 9))))
    game.show(dice=())
    game.see(reading_of(game.pieces, dice))
    game.send(commands.SetTurn(Colour.RED, Colour.RED))
    for marks in ({(5, 3): "r", (6, 3): "r"} | laid, {(8, 3): "y"}):
        game.pieces = with_marks(game.pieces, marks)
        game.see(reading_of(game.pieces, dice))
    assert game.rulings == [("red", legal)]
    (turn,) = game.state.turns
    assert turn.guessed_dice == ((19, 0),)
    assert turn_notes(turn)[-1] == "It is only a guess that the die on a20 shows 1."


def round_with(looks, red, yellow):
    """The die on FIVE's cell is seen with each of these options in turn: when stood, after red, and after yellow."""
    game = Watched()
    game.show(dice=())
    for number, (options, marks) in enumerate(zip_longest(looks, ({}, red, yellow))):
        game.pieces = with_marks(game.pieces, marks or {})
        die = seen_die(FIVE[0], options, 1 / len(options))
        game.see(reading_of(game.pieces, (seen_die(*ONE), die)))
        if number == 0:
            game.send(commands.SetTurn(Colour.RED, Colour.RED))
    game.show(dice=())
    return game


@pytest.mark.parametrize(
    "looks",
    [[(8,), (8, 5), (8, 5)], [(8,), (8, 5), (5,)], [(3, 8), (5, 8), (8, 3)], [(5,), (1, 2, 3, 4, 6), (5,)]],
    ids=["unsettled", "corrected", "wavering", "a vague glimpse"],
)
def test_a_die_that_the_reader_wavers_on_raises_no_alarm(looks):
    game = round_with(looks, RED, YELLOW)
    assert (game.rulings, "FoulCalled" in game.kinds) == ([("red", True), ("yellow", True)], False)
    assert {dict(turn.before.dice)[FIVE[0]] for turn in game.state.turns} == {5}


@pytest.mark.parametrize("looks", [[(3, 5)] * 3, [(5, 3)] * 3 + [(3,)]], ids=["never clear", "clear at last"])
def test_a_die_cannot_excuse_each_turn_with_another_face(looks):
    game = round_with(looks, RED, {(7, 4): "y", (2, 3): "y"})  # red has spent a 5, and yellow a 3
    game.show(dice=(((15, 3), 2), ((15, 6), 2)))
    is_clear = looks[-1] == (3,)
    assert game.rulings == ([("red", False), ("yellow", True)] if is_clear else [("red", None), ("yellow", None)])
    assert ("FoulCalled" in game.kinds) is is_clear


def test_both_turns_of_a_round_record_the_face_that_suits_them_both():
    game = round_with([(4, 5)] * 3, RED, YELLOW)
    assert [(turn.legal, dict(turn.before.dice)[FIVE[0]]) for turn in game.state.turns] == [(True, 5)] * 2


def test_two_turns_that_agree_settle_an_unreadable_die_and_two_that_differ_do_not():
    looks = [(5, 1, 2, 3, 4, 6, 7, 8)] * 3
    game = round_with(looks, RED, YELLOW)
    assert [(turn.legal, turn.settled) for turn in game.state.turns] == [(True, (FIVE[0],))] * 2
    game = round_with(looks, RED, YELLOW | {(9, 3): "y"})
    assert (game.rulings, "FoulCalled" in game.kinds) == ([("red", None), ("yellow", None)], False)


@pytest.mark.parametrize("fouling", ["red", "yellow"])
@pytest.mark.parametrize("faces", [(3, 5), (8, 1, 2, 3, 4, 5, 6, 7)])
def test_a_foul_under_every_face_is_recorded_and_explained_with_the_face_that_the_other_turn_needs(fouling, faces):
    red, yellow = (RED | {(16, 1): "r"}, YELLOW) if fouling == "red" else (RED, YELLOW | {(16, 1): "y"})
    first, second = round_with([faces] * 3, red, yellow).state.turns
    foul, other = (first, second) if fouling == "red" else (second, first)
    assert first.before.dice == second.before.dice and is_legal_turn(other.before, other.after)
    assert (foul.legal, foul.violations, foul.guessed_dice) == (False, turn_faults(foul.before, foul.after), (FIVE[0],))


@pytest.mark.parametrize("fouling", ["red", "yellow"])
@pytest.mark.parametrize("agreeing", [True, False])
def test_a_turn_with_a_stray_piece_still_vouches_for_an_unreadable_die(fouling, agreeing):
    """Red spends 5 of it. Yellow spends 4, which a 5 allows, or else 8."""
    turns = {"red": RED, "yellow": YELLOW if agreeing else YELLOW | {(9, 3): "y"}}
    turns[fouling] = turns[fouling] | {(16, 1): fouling[0]}
    game = round_with([(5, 1, 2, 3, 4, 6, 7, 8)] * 3, *turns.values())
    other = "red" if fouling == "yellow" else "yellow"
    assert dict(game.rulings) == {fouling: False, other: True if agreeing or other == "red" else None}


def test_a_die_that_is_clear_is_neither_settled_nor_guessed():
    game = round_with([(5,)] * 3, RED, YELLOW)
    assert [turn.settled + turn.guessed_dice for turn in game.state.turns] == [(), ()]


def test_the_next_roll_on_the_same_cell_says_nothing_about_an_unsure_die():
    game = Watched()
    game.show(dice=())
    dice = seen_die(*ONE), seen_die(FIVE[0], (5, 8, 6, 3))
    game.see(reading_of(game.pieces, dice))
    game.send(commands.SetTurn(Colour.RED, Colour.RED))
    for marks in (RED, YELLOW):
        game.pieces = with_marks(game.pieces, marks)
        game.see(reading_of(game.pieces, dice))
    game.show(dice=((FIVE[0], 8), ((15, 3), 2)))
    assert (game.rulings, "FoulCalled" in game.kinds) == ([("red", True), ("yellow", True)], False)
    assert dict(game.view.position.dice) == {FIVE[0]: 8, (15, 3): 2}


@pytest.mark.parametrize("leans_over", ".y", ids=["a free cell", "a piece"])
def test_a_die_that_is_first_seen_one_cell_out_has_not_been_moved(leans_over):
    behind, doubts = (7, 4), {FIVE[0]: "r.", (7, 4): ".yr"}
    game = Watched(pieces={behind: leans_over})
    game.show(dice=())
    game.see(reading_of(with_marks(game.pieces, {behind: "."}), (seen_die(*ONE), seen_die(behind, 5)), doubts))
    game.send(commands.SetTurn(Colour.RED, Colour.RED))
    first = with_marks(game.pieces, {(0, 3): "r", behind: "."})
    game.see(reading_of(first, (seen_die(*ONE), seen_die(behind, 5)), doubts))
    game.show(RED, dice=(FIVE, ONE), behind_dice=[behind])
    game.show(YELLOW, behind_dice=[behind])
    game.show(dice=())
    assert (game.rulings, "FoulCalled" in game.kinds) == ([("red", True), ("yellow", True)], False)
    assert game.state.position.at(behind) == leans_over


def test_a_die_that_passes_for_a_disc_in_mid_round_is_no_foul():
    game = Watched()
    for marks in (RED, YELLOW):
        game.pieces = with_marks(game.pieces, marks)
        game.see(reading_of(with_marks(game.pieces, {FIVE[0]: "r"}), (seen_die(*ONE),)))
    game.show(dice=())
    assert (game.rulings, "FoulCalled" in game.kinds) == ([("red", True), ("yellow", True)], False)


def test_one_unsure_look_does_not_rule_out_the_face_that_earlier_looks_put_second():
    game = round_with([(8, 5, 2, 6, 3), (8, 5, 2, 6, 3), (8, 6, 2)], RED, YELLOW)
    assert False not in dict(game.rulings).values() and "FoulCalled" not in game.kinds


@pytest.mark.parametrize("faces", [(3, 2), (2, 7, 3, 1), (8, 1, 7, 2, 3)])
def test_two_turns_that_agree_on_a_face_that_no_look_offered_are_no_fouls(faces):
    game = round_with([faces] * 3, RED, YELLOW)
    assert (game.rulings, "FoulCalled" in game.kinds) == ([("red", True), ("yellow", True)], False)
    assert [(dict(turn.before.dice)[FIVE[0]], turn.settled) for turn in game.state.turns] == [(5, (FIVE[0],))] * 2


@pytest.mark.parametrize("fouling", ["red", "yellow"])
def test_a_face_that_no_look_offered_is_no_excuse_once_the_other_turn_rules_it_out(fouling):
    """The die shows a 5, and one player spends only 3 of it."""
    turns = ({(6, 3): "r", (0, 3): "r"}, YELLOW) if fouling == "red" else (RED, {(7, 4): "y", (2, 3): "y"})
    game = round_with([(5, 1)] * 3, *turns)
    assert game.rulings == [("red", fouling != "red"), ("yellow", fouling != "yellow")]
    assert game.kinds.count("FoulCalled") == 1


@pytest.mark.parametrize(("answer", "phase"), [(5, Phase.COMPLETE), (2, Phase.FOUL)])
def test_a_die_that_is_only_just_sure_is_asked_about_before_a_foul_is_called(answer, phase):
    game = Watched()
    game.show(dice=())
    dice = seen_die(*ONE), seen_die(FIVE[0], 2, 0.96)
    game.see(reading_of(game.pieces, dice))
    game.send(commands.SetTurn(Colour.RED, Colour.RED))
    view = game.see(reading_of(with_marks(game.pieces, RED), dice))
    assert (view.phase, view.marks.doubts, "FoulCalled" in game.kinds) == (Phase.UNSURE, {FIVE[0]}, False)
    assert game.send(commands.CorrectCell(FIVE[0], answer)).phase is phase


@pytest.mark.parametrize(
    ("seen", "doubted", "legal"),
    [((), [(10, 1), (10, 5)], True), ([((10, 1), 1)], [(10, 5)], True), ((), [(10, 5)], True), ((), [], False)],
    ids=["both dice missed", "one missed", "one doubt", "nothing"],
)
def test_a_round_that_both_may_have_passed_with_dice_that_were_missed_gets_nobody_accused(seen, doubted, legal):
    """Yellow is due to roll, and red plays first."""
    game = Watched()
    game.play_round()
    game.show(dice=seen, doubts=dict.fromkeys(doubted, ".d"))
    game.show(dice=())
    game.show(dice=(((15, 3), 2), ((15, 6), 2)))
    game.show({(16, 3): "r", (16, 6): "r"})
    assert game.view.phase is (Phase.COMPLETE if legal else Phase.FOUL)


def test_two_unreadable_dice_are_not_rolled_again_when_a_ruling_gives_both_other_faces():
    """Red's turn fits 8 and 1, and also 5 and 4. The looks come to favour the second pair in mid-round."""
    board = Board(("11111111", "12112222", "23132121", "33211231", "12244141", "13442411", "33331321", "11111111"))
    game = Table(controller=table_controller(board))
    pieces = with_marks(("........",) * 8, {(4, 2): "y", (4, 7): "r", (5, 7): "r", (6, 6): "r"})
    red = dict.fromkeys([(3, 5), (4, 5), (5, 6), (1, 4), (2, 4), (3, 3)], "r")
    steps = [({}, 8), (red, 8), ({(4, 4): "y"}, 8), *[({}, 5)] * 5, ({(6, 4): "y", (6, 5): "y"}, 5)]
    game.send(commands.See(board, reading_of(pieces)))
    for number, (marks, likeliest) in enumerate(steps):
        pieces = with_marks(pieces, marks)
        vague = seen_die((3, 4), (likeliest, 13 - likeliest, 6, 3), 0.4 + number / 100)
        game.send(commands.See(board, reading_of(pieces, (vague, seen_die((5, 5), (3, 1, 2, 7, 4, 5, 8, 6), 0.3)))))
        if number == 0:
            game.send(commands.SetTurn(Colour.RED, Colour.RED))
    game.send(commands.See(board, reading_of(pieces)))
    assert game.rulings == [("red", True), ("yellow", True)]


@pytest.mark.parametrize(("thrown", "asked"), [((1, 5), None), ((5, 1), None), ((1, 3), Question(FIVE[0], (3, 5)))])
def test_a_die_that_is_stood_with_another_face_than_it_fell_with_is_asked_about(thrown, asked):
    game = Table()
    game.show()
    game.send(commands.SeeThrow(thrown))
    assert (game.show(dice=(FIVE, ONE)).question, game.kinds) == (asked, ["Thrown"])
    assert game.send(commands.CorrectCell(FIVE[0], 5)).phase is Phase.TO_PLAY
