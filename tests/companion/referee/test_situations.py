"""The live referee in scripted situations, with no pixels."""

import pytest

from companion.controller import commands, events
from companion.game.phase import Phase
from companion.referee.corrections import still_holding, with_correction, with_corrections
from okto import BUILT_IN_BOARD, Colour, Rules, Stock
from okto.position import with_marks
from tests.readings import reading_of, seen_die
from tests.watched import FIVE, ONE, OPENING, RED, YELLOW, Table, Watched


def rules_cited(status):
    return [each.rule for each in status.violations] if status.phase is Phase.FOUL else None


def test_a_round_from_roll_to_roll():
    game = Watched()
    half = game.show({(6, 3): "r"})
    assert (half.phase, half.left) == (Phase.IN_PROGRESS, (1, 2))
    assert game.show(RED).phase is Phase.COMPLETE
    assert game.show(YELLOW).player is Colour.YELLOW
    assert (game.show(dice=()).phase, game.view.player) == (Phase.ROLL, Colour.YELLOW)
    assert (game.kinds, game.rulings) == (["TurnFinished", "TurnFinished"], [("red", True), ("yellow", True)])


def test_a_short_turn_is_a_foul_only_when_play_moves_on_and_can_still_be_mended():
    game = Watched()
    game.show({(5, 3): "r", (6, 3): "r"})
    assert game.kinds == []
    game.show({(8, 3): "y"})
    assert (game.kinds, game.rulings) == (["FoulCalled", "TurnFinished"], [("red", False)])
    game.show({(0, 3): "r"})
    assert game.rulings == [("red", True)]


def test_a_piece_that_nothing_can_mend_is_called_at_once_and_can_be_taken_back():
    game = Watched()
    assert rules_cited(game.show({(12, 0): "r"})) == ["3B"]
    assert game.show({(12, 0): "."}).phase is Phase.TO_PLAY
    assert game.kinds == ["FoulCalled", "FoulMended"]


@pytest.mark.parametrize("stray", [(4, 3), (9, 3)])
@pytest.mark.parametrize("laid", [{}, RED])
def test_a_called_foul_stands_while_a_hand_hides_it_and_play_moves_on(stray, laid):
    game = Watched()
    game.show({**laid, stray: "r"})
    game.show(dice=(((13, 3), 2), ((16, 3), 3)), hidden=[(row, column) for row in range(12) for column in range(1, 6)])
    assert game.rulings[0] == ("red", False)
    game.show()
    assert not {"FoulMended", "TurnTakenBack"} & set(game.kinds)


@pytest.mark.parametrize(
    ("steps", "rule"),
    [
        ([{"marks": YELLOW}], "3C"),
        ([{"marks": {(0, 0): "."}}], "3B"),
        ([{"marks": {(0, 0): ".", (10, 0): "y"}}], "3B"),
        ([{"marks": {(6, 3): "r"}}, {"dice": (((7, 4), 5), ONE)}], "3A"),
        ([{"marks": {(6, 3): "r"}}, {"dice": (((7, 3), 6), ONE)}], "3A"),
        ([{"marks": RED}, {"marks": {(6, 3): "y"}}], "3D"),
    ],
    ids=["out of turn", "removed", "moved", "die moved", "die turned", "follower captures"],
)
def test_other_fouls(steps, rule):
    game = Watched()
    assert rule in rules_cited([game.show(**step) for step in steps][-1])


def test_a_legal_round_can_be_taken_back():
    game = Watched()
    game.play_round()
    assert game.show(dict.fromkeys(YELLOW, ".")).phase is Phase.TAKING_BACK
    game.show(dict.fromkeys(RED, "."), dice=(FIVE, ONE))
    assert (game.rulings, game.view.player, game.view.position.stock) == ([], "red", (94, 94))
    assert "FoulCalled" not in game.kinds


def test_the_rules_settle_a_doubt_but_never_a_clear_cell():
    for doubts, legal in (({(0, 3): ".r"}, True), ({}, False)):
        game = Watched()
        game.show({(5, 3): "r", (6, 3): "r"}, doubts=doubts)
        game.show({(8, 3): "y"}, doubts=doubts)
        assert game.rulings == [("red", legal)]


def test_a_foul_is_recorded_with_the_likely_piece_on_a_doubtful_cell():
    game, doubts = Watched(), {(0, 3): "r."}
    game.show(RED | {(12, 0): "r"}, doubts=doubts)
    game.show(YELLOW, doubts=doubts)
    game.show(dice=())
    foul = game.state.turns[0]
    assert (foul.after[0][3], game.rulings) == ("r", [("red", False), ("yellow", True)])
    assert "TurnRevised" not in game.kinds


def test_a_doubtful_piece_beside_a_whole_set_up_is_no_piece():
    game, doubts = Table(), {(6, 3): "r."}
    game.show({(6, 3): "r"}, doubts=doubts)
    game.show(dice=(FIVE, ONE), doubts=doubts)
    game.show(RED)
    game.show(YELLOW)
    game.show(dice=())
    assert game.rulings == [("red", True), ("yellow", True)]


def test_a_turn_under_a_hand_is_judged_when_the_hand_leaves():
    game = Watched()
    game.show({(5, 3): "r", (6, 3): "r"}, hidden=[(0, 3)])
    game.show({(8, 3): "y"}, hidden=[(0, 3)])
    assert (game.rulings, game.kinds) == ([], [])
    game.show()
    assert game.rulings == [("red", False)]


def test_an_okto_piece_may_come_before_the_dice():
    game = Watched()
    game.play_round()
    assert game.show({(19, 7): "y"}).phase is Phase.OKTO
    game.show(dice=(((10, 1), 8), ((10, 6), 8)))
    assert game.show(dict.fromkeys([(9, 1), (11, 1), (9, 6), (11, 6)], "y")).phase is Phase.COMPLETE


def test_stock_follows_sacrifices_and_stacks():
    game = Watched(Rules(sacrifice=True, immortals=8), {(5, 2): "y", (15, 5): "y"})
    game.show(dice=(((5, 3), 4), ONE))
    game.send(commands.SetTurn(Colour.RED, Colour.RED))
    assert game.show({(5, 2): "r", (0, 3): "R"}).phase is Phase.COMPLETE
    game.show({(0, 3): "r", (1, 2): "y"})  # from above, the stack now looks like one disc
    assert game.view.position.stock == Stock(94 - 3 - 2, 92 + 1 - 1)


def test_a_win_is_kept_when_the_board_is_cleared():
    game = Watched(
        pieces={(r, 3): "r" for r in range(20) if r not in (1, 5, 6, 7)}
        | {(1, 4): "r", (0, 4): "r", (2, 4): "r", (7, 4): "r", (8, 4): "r", (6, 4): "r"}
    )
    assert game.show({(5, 3): "r", (6, 3): "r"}).result.winner is Colour.RED
    game.show({cell: "." for cell in BUILT_IN_BOARD.cells() if cell[0] > 3}, dice=())
    assert (game.rulings, game.kinds) == ([("red", True)], ["TurnFinished", "GameEnded"])


def test_after_a_gap_the_unseen_turns_are_marked_and_the_game_goes_on():
    game = Watched()
    game.send(commands.LoseSight())
    game.show(RED | YELLOW | {(12, 0): "y", (12, 5): "r"}, dice=())
    assert game.rulings == [("red", None), ("yellow", None)]
    game.show(dice=(((18, 3), 1), ((10, 3), 1)))
    assert game.show({(17, 3): "y"}).phase is Phase.COMPLETE


@pytest.mark.parametrize("pedestal", [Colour.RED, None])
def test_a_piece_that_no_die_pays_for_is_a_foul_whoever_rolled_first(pedestal):
    game, pieces = Table(), OPENING
    dice = tuple(seen_die(cell, 1, pedestal=pedestal) for cell in ((9, 1), (9, 6)))
    for reading in (reading_of(pieces), reading_of(pieces, dice), reading_of(with_marks(pieces, {(9, 2): "r"}), dice)):
        game.see(reading)
    game.send(commands.StopWatching())
    assert [legal for _, legal in game.rulings] == [False]


def test_a_wrong_set_up_is_pointed_out():
    game = Table()
    game.see(reading_of(with_marks(OPENING, {(0, 0): ".", (3, 0): "y"})))
    assert [(each.rule, each.cells) for each in game.view.violations] == [("1", ((0, 0), (3, 0)))]


def test_the_players_can_overrule_a_verdict():
    game = Watched()
    game.show({(12, 0): "r"})
    game.send(commands.AllowTurn())
    assert (game.rulings, game.view.player) == ([("red", True)], "yellow")
    game.send(commands.Overrule(0, False))
    assert game.rulings == [("red", False)]


def test_a_correction_holds_until_the_cell_really_changes():
    corrections, shown = with_correction((), reading_of(("y..",)), (0, 0), "r"), []
    for row in ("y.y", "..y", "y.y"):
        corrections = still_holding(corrections, reading_of((row,)))
        shown.append(with_corrections(reading_of((row,)), corrections).pieces[0])
    assert shown == ["r.y", "..y", "y.y"]


def test_a_settled_cell_is_marked_in_the_record():
    game = Watched()
    game.show({(5, 3): "r", (6, 3): "r"}, doubts={(0, 3): ".r", (15, 0): ".r"})
    game.show({(8, 3): "y"}, doubts={(0, 3): ".r"})
    assert game.state.turns[0].settled == ((0, 3),)


@pytest.mark.parametrize(("red", "legal"), [(RED, True), ({(5, 3): "r", (6, 3): "r"}, False)], ids=["laid", "missing"])
def test_a_piece_behind_a_die_is_judged_when_the_die_is_lifted(red, legal):
    game = Watched()
    for marks in ({}, red, YELLOW):
        game.show(marks, behind_dice=[(0, 3)])
    assert game.rulings == [("red", None)]
    game.show(dice=())
    assert game.rulings == [("red", legal), ("yellow", True)]


def test_a_rollers_piece_too_many_behind_a_die_is_a_foul_when_the_die_is_lifted():
    game = Watched()
    for marks in ({}, RED | {(2, 4): "r"}, YELLOW):
        game.show(marks, behind_dice=[(2, 4)])
    assert game.rulings == [("red", True)]
    game.show(dice=())
    assert (game.rulings, game.kinds.count("FoulCalled")) == ([("red", False), ("yellow", True)], 1)


def test_a_followers_piece_behind_a_die_is_theirs():
    game = Watched()
    for marks in ({}, RED, YELLOW):
        game.show(marks, behind_dice=[(2, 3)])
    game.show(dice=())
    assert game.rulings == [("red", True), ("yellow", True)]


def test_overruling_an_early_turn_withdraws_nothing_and_calls_no_foul_again():
    game = Watched()
    for step in ({"marks": RED}, {"marks": {(8, 3): "y"}}, {"dice": ()}):
        game.show(**step)
    assert game.rulings == [("red", True), ("yellow", False)]
    for index, legal in ((0, False), (1, True), (0, True), (1, False)):
        game.events.clear()
        game.send(commands.Overrule(index, legal))
        assert (game.kinds, game.rulings[index][1]) == (["TurnOverruled"], legal)
    assert game.view.game.taken_back == ()


def test_a_finished_turn_offers_its_player_nothing_more():
    game = Watched()
    assert game.show(RED).marks.options == {(8, 3), (2, 3), (1, 2), (1, 4)}  # yellow's
    assert (game.show(YELLOW).marks.options, game.view.round_done) == (set(), True)


@pytest.mark.parametrize("lift_seen", [True, False])
def test_a_roller_who_plays_straight_after_standing_the_dice_is_still_refereed(lift_seen):
    game = Watched()
    game.show(RED)
    game.show(YELLOW)
    if lift_seen:
        game.show(dice=())
    game.show({(13, 3): "y"}, dice=(((12, 3), 3), ((18, 4), 1)))
    game.show({(12, 2): "r"})
    assert (game.rulings[2], "SightLost" in game.kinds) == (("yellow", False), False)


@pytest.mark.parametrize("other_die", [(1, 3), (18, 3)])
def test_every_cell_that_goes_on_with_a_begun_die_is_marked(other_die):
    game = Watched()
    game.show(dice=(((6, 3), 5), (other_die, 1)))
    game.send(commands.SetTurn(Colour.RED, Colour.RED))
    assert game.show({(5, 3): "r"}).marks.options == {(6, 2), (6, 4), (7, 3)}


def test_a_piece_too_many_behind_a_die_is_not_held_against_the_next_turn():
    game = Watched()
    for marks in ({}, RED, YELLOW | {(12, 0): "y"}):
        game.show(marks, behind_dice=[(12, 0)])
    game.show(dice=())
    assert game.rulings == [("red", True), ("yellow", False)]
    assert game.state.turn_start.at((12, 0)) == "y"


@pytest.mark.parametrize(("guess", "doubts"), [({(6, 3): "r"}, {(6, 3): "r."}), ({}, {(2, 3): ".y"})])
def test_a_piece_laid_on_a_cell_that_was_always_in_doubt_raises_no_false_alarm(guess, doubts):
    game = Table()
    game.show(guess, doubts=doubts)
    game.show(dice=(FIVE, ONE), doubts=doubts)
    game.send(commands.SetTurn(Colour.RED, Colour.RED))
    game.show(RED, doubts={cell: marks for cell, marks in doubts.items() if cell not in RED})
    game.show(YELLOW)
    game.show(dice=())
    assert "FoulCalled" not in game.kinds
    assert game.rulings[-1] == ("yellow", True)


def test_a_piece_that_was_long_in_doubt_is_not_held_against_the_turn_in_which_it_clears():
    game, doubts = Table(), {(12, 0): "yr."}
    game.show(doubts=doubts)
    game.show(dice=(FIVE, ONE), doubts=doubts)
    game.show(RED | {(12, 0): "y"}, doubts=doubts)
    game.show({(8, 3): "y"}, doubts=doubts)
    game.show()
    assert "FoulCalled" not in game.kinds


@pytest.mark.parametrize(("stray", "legal"), [({}, True), ({(16, 1): "y"}, False)])
def test_a_doubtful_piece_that_clears_does_not_keep_the_follower_from_being_judged(stray, legal):
    doubtful = (8, 3)
    game, doubts = Watched(), {doubtful: "y."}
    game.show(RED)
    game.show({doubtful: "y"}, doubts=doubts)
    game.show(YELLOW | stray, doubts=doubts)
    game.show()
    game.show(dice=())
    assert game.rulings == [("red", True), ("yellow", legal)]


@pytest.mark.parametrize("was_hidden", [False, True], ids=["doubted", "hidden"])
def test_a_follower_who_starts_on_a_cell_that_was_long_unclear_is_not_accused(was_hidden):
    game, first = Watched(), (14, 3)
    unclear = {"hidden": [first], "behind_dice": [first]} if was_hidden else {"doubts": {first: ".ry"}}
    next_dice = ((15, 3), 2), ((18, 6), 1)
    for step in ({"marks": RED}, {"marks": YELLOW}, {"dice": ()}, {"dice": next_dice}):
        game.show(**step, **unclear)
    game.show({(15, 4): "y", (17, 6): "y"}, **unclear)
    game.show({first: "r"})
    game.show({(18, 5): "r"})
    game.show(dice=())
    assert "FoulCalled" not in game.kinds
    assert game.rulings[2:] == [("yellow", True), ("red", True)]


def test_a_hidden_piece_that_either_round_could_reach_goes_to_the_turn_that_needs_it():
    game, first = Watched(), (7, 1)
    hidden, next_dice = {"behind_dice": [first]}, (((6, 1), 3), ((18, 6), 1))
    for step in ({"marks": RED}, {"marks": YELLOW}, {"dice": ()}, {"dice": next_dice}):
        game.show(**step, **hidden)
    game.show({(6, 0): "y", (17, 6): "y"}, **hidden)
    game.show({first: "r"})
    game.show({(18, 5): "r"})
    game.show(dice=())
    assert "FoulCalled" not in game.kinds
    assert game.rulings[2:] == [("yellow", True), ("red", True)]


def test_a_piece_too_many_that_the_follower_lays_behind_a_die_is_a_foul_when_it_is_lifted():
    game = Watched()
    game.show(RED)
    game.show(YELLOW)
    game.show({(1, 4): "y"}, behind_dice=[(1, 4)])
    assert game.show(dice=()).phase is Phase.ROLL
    assert game.rulings == [("red", True), ("yellow", False)]


def test_a_foul_stays_one_when_more_of_its_pieces_show_behind_a_die():
    game, hidden = Watched(), {"behind_dice": [(0, 3)]}
    game.show(RED | {(12, 0): "r"}, **hidden)
    game.show(YELLOW, **hidden)
    game.show(dice=())
    assert (game.rulings, game.state.turns[0].after[0][3]) == ([("red", False), ("yellow", True)], "r")


def test_a_doubtful_piece_that_proves_real_once_the_dice_are_lifted_belongs_to_their_round():
    game = Watched()
    game.show(RED)
    game.show(YELLOW)
    game.show({(1, 4): "y"}, doubts={(1, 4): "y."})
    assert game.show(dice=()).phase is Phase.ROLL
    assert game.rulings == [("red", True), ("yellow", False)]


def test_among_many_new_doubts_the_likeliest_reading_is_recorded_and_not_judged():
    game = Watched()
    doubts = dict.fromkeys(RED, "r.") | {(row, column): ".r" for row in (6, 7, 8) for column in (1, 2, 4, 5)}
    game.show(RED, doubts=doubts)
    game.show(YELLOW, doubts=doubts)
    assert (game.rulings, game.state.turns[0].after) == ([("red", None)], with_marks(OPENING, RED))


@pytest.mark.parametrize("roller", Colour)
def test_the_pedestals_name_the_roller_where_both_turns_show_at_once(roller):
    game, pieces = Table(), with_marks(OPENING, {(0, 3): "r", (17, 3): "r", (2, 3): "y", (19, 3): "y"})
    dice, later = (tuple(seen_die((row, 3), 1, pedestal=up) for row in (1, 18)) for up in (roller, None))
    for reading in (reading_of(OPENING), reading_of(OPENING, dice), reading_of(pieces, later), reading_of(pieces)):
        game.see(reading)
    assert game.rulings == [(roller, True), (roller.other, True)]


def test_the_pedestals_name_a_roller_whose_pieces_are_all_doubts():
    game, doubts = Table(), dict.fromkeys(RED, "r.y")
    dice = tuple(seen_die(cell, value, pedestal=Colour.RED) for cell, value in (ONE, FIVE))
    game.see(reading_of(OPENING))
    game.see(reading_of(OPENING, dice))
    game.see(reading_of(with_marks(OPENING, RED), dice, doubts))
    game.see(reading_of(with_marks(OPENING, RED | YELLOW), dice, doubts))
    game.see(reading_of(with_marks(OPENING, RED | YELLOW), (), doubts))
    assert game.rulings == [("red", True), ("yellow", True)]


def test_a_doubtful_piece_that_a_revised_turn_needs_stays_in_the_record():
    game, doubts = Watched(), {(5, 3): ".r"}
    game.show({(6, 3): "r", (0, 3): "r", (5, 3): "."}, behind_dice=[(0, 3)], doubts=doubts)
    game.show(YELLOW, behind_dice=[(0, 3)], doubts=doubts)
    game.show(dice=(), doubts=doubts)
    assert game.rulings == [("red", True), ("yellow", True)]
    assert [turn.after[5][3] for turn in game.state.turns] == ["r", "r"]


def test_a_piece_that_the_rules_supposed_is_a_foul_when_its_cell_proves_free():
    game, doubts = Watched(), {(0, 3): ".r"}
    game.show({(5, 3): "r", (6, 3): "r"}, doubts=doubts)
    game.show(YELLOW, doubts=doubts)
    assert game.rulings == [("red", True)]
    game.show(dice=())
    assert (game.rulings, game.kinds.count("FoulCalled")) == ([("red", False), ("yellow", True)], 1)
    assert game.state.turns[0].after[0][3] == game.state.turn_start.at((0, 3)) == "."


def test_a_stain_that_looked_like_a_piece_before_a_foul_is_no_part_of_it():
    game, doubts = Table(), {(9, 3): "y."}
    game.show(doubts=doubts)
    game.show(dice=(FIVE, ONE), doubts=doubts)
    game.show(RED, doubts=doubts)
    game.show(YELLOW | {(12, 0): "y"}, doubts=doubts)
    game.show(dice=(), doubts=doubts)
    assert game.rulings == [("red", True), ("yellow", False)]
    assert game.state.turns[1].after == with_marks(OPENING, RED | YELLOW | {(12, 0): "y"})


def test_a_cell_that_only_the_next_dice_hide_was_seen_when_the_last_round_ended():
    game, dice, hidden = Watched(), (((0, 2), 1), ((6, 4), 1)), {"behind_dice": [(0, 1)]}
    game.show(RED)
    game.show(YELLOW)
    game.show(dice=dice, **hidden)
    game.show({(1, 2): "y"}, **hidden)
    game.show({(0, 1): "r"}, **hidden)
    game.show(dice=())
    assert game.rulings == [("red", True), ("yellow", True), ("yellow", True), ("red", True)]


def test_an_okto_piece_and_two_eights_that_pay_for_nothing_are_no_foul():
    walls = {(0, 1): "r", (1, 1): "r", (2, 0): "y", (0, 0): ".", (1, 0): "."}
    game = Watched(pieces=walls)
    game.play_round()
    for step in ({"marks": {(12, 4): "y"}}, {"dice": (((0, 0), 8), ((1, 0), 8))}, {"dice": ()}):
        game.show(**step)
    assert [(turn.player, turn.changed, turn.legal) for turn in game.state.turns[2:]] == [
        ("yellow", True, True),
        ("red", False, True),
    ]
    assert "FoulCalled" not in game.kinds


@pytest.mark.parametrize("count", [1, 2, 3, 6])
def test_any_number_of_stray_pieces_laid_at_once_is_a_foul(count):
    assert rules_cited(Watched().show({(12, column): "r" for column in range(count)})) == ["3B"]


def test_whoever_plays_on_a_cell_that_the_roller_wrongly_emptied_is_not_accused():
    game = Watched(pieces={(8, 3): "y"})
    for marks in (RED, {(8, 3): "."}, {(2, 3): "y"}, {(8, 3): "y"}):
        game.show(marks)
    game.show(dice=())
    assert [event.player for event in game.events if isinstance(event, events.FoulCalled)] == ["red"]
    assert False not in [legal for player, legal in game.rulings if player == "yellow"]


def test_an_elbow_on_two_far_cells_does_not_stop_the_refereeing():
    game, elbow = Watched(), {"hidden": [(19, 3), (19, 4)]}
    for step in ({"marks": RED}, {"marks": {(8, 3): "y"}}, {"dice": ()}):
        game.show(**step, **elbow)
    assert game.rulings == [("red", True), ("yellow", False)]


def test_a_round_is_judged_though_some_part_of_the_board_is_always_under_a_hand():
    game = Watched()
    halves = [[cell for cell in BUILT_IN_BOARD.cells() if (cell[0] > 3) is far] for far in (False, True)]
    for step in ({"marks": RED}, {"marks": {(8, 3): "y"}}, {"dice": ()}, {"dice": (((2, 5), 2), ((15, 6), 1))}):
        for half in halves:
            game.show(**step, hidden=half)
    assert game.rulings == [("red", True), ("yellow", False)]


def test_dice_may_be_tried_on_other_cells_and_pedestals_may_come_first():
    game = Watched()
    game.play_round()
    game.show(dice=(((12, 1), 2), ((15, 6), 1)))
    game.show({(15, 3): "y"}, dice=(((15, 6), 1),))
    game.show({(15, 3): "."}, dice=(((15, 3), 2), ((15, 6), 1)))
    assert game.show({(16, 3): "y"}).phase is Phase.COMPLETE
    assert (game.view.player, len(game.state.turns), "FoulCalled" in game.kinds) == ("yellow", 2, False)


def test_pieces_that_are_brushed_along_between_rounds_and_straightened_change_nothing():
    game = Watched()
    game.play_round()
    whole, turns = game.pieces, game.state.turns
    game.show({(5, 3): ".", (6, 3): ".", (5, 4): "r", (6, 4): "r"})
    assert (game.show(pieces=whole).phase, game.state.turns) == (Phase.ROLL, turns)
    assert "FoulCalled" not in game.kinds


def test_a_win_that_rests_on_an_unclear_cell_is_asked_about_and_not_announced():
    path = {(row, 3): "r" for row in range(20) if row not in (1, 5, 6, 7)}
    game = Watched(pieces=path | dict.fromkeys([(1, 4), (0, 4), (2, 4), (7, 4), (8, 4), (6, 4)], "r"))
    view = game.show({(5, 3): "r", (6, 3): "r"}, doubts={(5, 3): "r."})
    assert (view.result, view.question.cell) == (None, (5, 3))
    assert game.send(commands.CorrectCell((5, 3), "r")).result.winner is Colour.RED


def test_no_points_are_counted_while_a_die_may_hide_the_last_piece():
    view = Watched().show(RED, behind_dice=[(0, 3)])
    assert (view.out_of_sight, view.left, view.marks.options) == (((0, 3),), None, set())


def test_a_piece_on_a_cell_that_a_player_once_called_free_is_still_seen():
    game, stain = Watched(), {(0, 3): "r."}
    game.show(doubts=stain)
    game.send(commands.CorrectCell((0, 3), "."))
    assert game.show(RED).phase is Phase.COMPLETE


@pytest.mark.parametrize("is_lifted_first", [False, True])
def test_a_follower_who_takes_the_rollers_new_piece_is_the_one_accused(is_lifted_first):
    game = Watched()
    for marks in (RED, *[{(6, 3): "."}] * is_lifted_first, {(6, 3): "y"}, {(2, 3): "y"}):
        game.show(marks)
    game.show(dice=())
    assert game.rulings == [("red", True), ("yellow", False)]


def test_a_round_that_is_taken_back_and_played_on_the_same_cells_by_the_other_colour_is_no_foul():
    game, five = Table(), {(8, 3): "y", (7, 2): "y", (2, 3): "y"}
    game.show()
    game.show(dice=(FIVE, ONE))
    for marks in (RED, five, dict.fromkeys(five, "."), dict.fromkeys(RED, "."), {(2, 3): "r"}):
        game.show(marks)
    assert (game.view.phase, game.view.player) == (Phase.IN_PROGRESS, "red")


def test_the_apps_dice_stay_as_they_are_when_the_watching_stops_with_one_of_them_stood():
    game = Table(app_rolls=True)
    game.show()
    for command in (commands.SetTurn(Colour.RED, Colour.RED), commands.RollDice((3, 5)), commands.TapCell((7, 3))):
        game.send(command)
    start = game.state.turn_start
    game.send(commands.StopWatching())
    assert (game.state.turn_start, len(start.dice), len(start.in_hand)) == (start, 1, 1)


@pytest.mark.parametrize("first_thought", [{}, {(7, 2): "r", (7, 4): "r"}], ids=["at once", "after a second thought"])
def test_a_rollers_new_piece_that_goes_during_the_followers_turn_is_the_followers_foul(first_thought):
    game = Watched()
    for marks in (first_thought, dict.fromkeys(first_thought, "."), RED, YELLOW, {(0, 3): "."}):
        game.show(marks)
    game.show(dice=(((15, 3), 2), ((15, 6), 2)))
    game.show({(16, 3): "y"})
    assert game.rulings == [("red", True), ("yellow", False)]
