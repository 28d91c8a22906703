"""The live referee with no pixels: scripted situations, then hundreds of seeded games."""

import random

import pytest

from companion.live.referee import Referee
from companion.live.status import Phase
from companion.live.steady import Corrections, Steady
from okto import BUILT_IN_BOARD, Colour, Rules, Stock, set_up
from okto.position import with_marks
from tests.games import Simulation
from vision.reading import Reading, SeenDie

FIVE, ONE = ((7, 3), 5), ((1, 3), 1)
RED = {(5, 3): "r", (6, 3): "r", (0, 3): "r"}
YELLOW = {(8, 3): "y", (2, 3): "y"}


class Watched:
    """A game on the built-in board in which a 5 and a 1 stand, and red is about to play."""

    def __init__(self, rules=None, pieces=None):
        self.referee, self.events = Referee(BUILT_IN_BOARD, rules or Rules()), []
        self.pieces, self.dice = with_marks(set_up(BUILT_IN_BOARD, 1).pieces, pieces or {}), ()
        self.show()
        self.show(dice=(FIVE, ONE))
        self.referee.set_turn(Colour.RED, Colour.RED)

    def show(self, marks=None, dice=None, doubts=None, hidden=()):
        self.pieces, self.dice = with_marks(self.pieces, marks or {}), self.dice if dice is None else dice
        seen = tuple(SeenDie(cell, value, (value,)) for cell, value in self.dice)
        self.events += self.referee.see(Reading(self.pieces, seen, doubts or {}, frozenset(hidden)))
        return self.referee.status

    @property
    def kinds(self):
        return [event.kind for event in self.events]

    @property
    def rulings(self):
        return [(turn.before.mover, turn.legal) for turn in self.referee.record.shown]


def rules_cited(status):
    return [each.rule for each in status.violations] if status.phase is Phase.FOUL else None


def test_a_round_from_roll_to_roll():
    game = Watched()
    half = game.show({(6, 3): "r"})
    assert (half.phase, half.points_left) == (Phase.IN_PROGRESS, (1, 2))
    assert game.show(RED).phase is Phase.COMPLETE
    assert game.show(YELLOW).player is Colour.YELLOW
    assert (game.show(dice=()).phase, game.referee.status.player) == (Phase.ROLL, Colour.YELLOW)
    assert (game.kinds, game.rulings) == (["turn", "turn"], [("red", True), ("yellow", True)])


def test_a_short_turn_is_a_foul_only_when_play_moves_on_and_can_still_be_mended():
    game = Watched()
    game.show({(5, 3): "r", (6, 3): "r"})
    assert game.kinds == []
    game.show({(8, 3): "y"})
    assert (game.kinds, game.rulings) == (["foul", "turn"], [("red", False)])
    game.show({(0, 3): "r"})
    assert game.rulings == [("red", True)]


def test_a_piece_that_nothing_can_mend_is_called_at_once_and_can_be_taken_back():
    game = Watched()
    assert rules_cited(game.show({(12, 0): "r"})) == ["3B"]
    assert game.show({(12, 0): "."}).phase is Phase.TO_PLAY
    assert game.kinds == ["foul", "mended"]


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
    for step in ({"marks": RED}, {"marks": YELLOW}, {"dice": ()}):
        game.show(**step)
    assert game.show(dict.fromkeys(YELLOW, ".")).phase is Phase.TAKING_BACK
    game.show(dict.fromkeys(RED, "."), dice=(FIVE, ONE))
    assert (game.rulings, game.referee.status.player, game.referee.position.stock) == ([], "red", (94, 94))
    assert "foul" not in game.kinds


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
    foul = game.referee.record.turns[0]
    assert (foul.after[0][3], game.rulings) == ("r", [("red", False), ("yellow", True)])
    assert "takeback" not in game.kinds


@pytest.mark.parametrize(
    ("faces", "legal"), [((5, 3, 6, 8), True), ((3, 5), True), ((3, 6, 8, 5), None), ((5, 1, 2, 3, 4, 6, 7, 8), None)]
)
def test_the_rules_settle_a_doubtful_die_only_where_the_picture_backs_them(faces, legal):
    referee, pieces = Referee(BUILT_IN_BOARD, Rules()), set_up(BUILT_IN_BOARD, 1).pieces
    dice = (SeenDie(ONE[0], 1, (1,)), SeenDie(FIVE[0], faces[0], faces))
    for reading in (Reading(pieces), Reading(pieces, dice), Reading(with_marks(pieces, RED), dice)):
        referee.see(reading)
    referee.finish()
    assert [turn.legal for turn in referee.record.shown] == [legal]


def test_a_turn_under_a_hand_is_judged_when_the_hand_leaves():
    game = Watched()
    game.show({(5, 3): "r", (6, 3): "r"}, hidden=[(0, 3)])
    game.show({(8, 3): "y"}, hidden=[(0, 3)])
    assert game.rulings == [("red", None)]
    game.show()
    assert game.rulings == [("red", False)]


def test_an_okto_piece_may_come_before_the_dice():
    game = Watched()
    for step in ({"marks": RED}, {"marks": YELLOW}, {"dice": ()}):
        game.show(**step)
    assert game.show({(19, 7): "y"}).phase is Phase.OKTO
    game.show(dice=(((10, 1), 8), ((10, 6), 8)))
    assert game.show(dict.fromkeys([(9, 1), (11, 1), (9, 6), (11, 6)], "y")).phase is Phase.COMPLETE


def test_stock_follows_sacrifices_and_stacks():
    game = Watched(Rules(sacrifice=True, immortals=8), {(5, 2): "y", (15, 5): "y"})
    game.show(dice=(((5, 3), 4), ONE))
    game.referee.set_turn(Colour.RED, Colour.RED)
    assert game.show({(5, 2): "r", (0, 3): "R"}).phase is Phase.COMPLETE
    game.show({(0, 3): "r", (1, 2): "y"})  # from above, the stack now looks like one disc
    assert game.referee.position.stock == Stock(94 - 3 - 2, 92 + 1 - 1)


def test_a_win_is_kept_when_the_board_is_cleared():
    game = Watched(
        pieces={(r, 3): "r" for r in range(20) if r not in (1, 5, 6, 7)}
        | {(1, 4): "r", (0, 4): "r", (2, 4): "r", (7, 4): "r", (8, 4): "r", (6, 4): "r"}
    )
    assert game.show({(5, 3): "r", (6, 3): "r"}).outcome.winner is Colour.RED
    game.show({cell: "." for cell in BUILT_IN_BOARD.cells() if cell[0] > 3}, dice=())
    assert (game.rulings, game.kinds) == ([("red", True)], ["win", "turn"])


def test_after_a_gap_the_unseen_turns_are_marked_and_the_game_goes_on():
    game = Watched()
    game.referee.lose_sight()
    game.show(RED | YELLOW | {(12, 0): "y", (12, 5): "r"}, dice=())
    assert game.rulings == [("red", None), ("yellow", None)]
    game.show(dice=(((18, 3), 1), ((10, 3), 1)))
    assert game.show({(17, 3): "y"}).phase is Phase.COMPLETE


@pytest.mark.parametrize(("pedestal", "legal"), [(Colour.RED, False), (None, None)])
def test_the_pedestals_vouch_for_a_first_roller_whose_rival_could_have_passed(pedestal, legal):
    referee, pieces = Referee(BUILT_IN_BOARD, Rules()), set_up(BUILT_IN_BOARD, 1).pieces
    dice = tuple(SeenDie(cell, 1, (1,), pedestal=pedestal) for cell in ((9, 1), (9, 6)))
    for reading in (Reading(pieces), Reading(pieces, dice), Reading(with_marks(pieces, {(9, 2): "r"}), dice)):
        referee.see(reading)
    referee.finish()
    assert [turn.legal for turn in referee.record.shown] == [legal]


def test_a_wrong_set_up_is_pointed_out():
    referee = Referee(BUILT_IN_BOARD, Rules())
    referee.see(Reading(with_marks(set_up(BUILT_IN_BOARD, 1).pieces, {(0, 0): ".", (3, 0): "y"})))
    assert [(each.rule, each.cells) for each in referee.status.violations] == [("1", ((0, 0), (3, 0)))]


def test_the_players_can_overrule_a_verdict():
    game = Watched()
    game.show({(12, 0): "r"})
    game.referee.allow_open_turn()
    assert (game.rulings, game.referee.status.player) == ([("red", True)], "yellow")
    game.referee.overrule(game.referee.record.turns[0], False)
    assert game.rulings == [("red", False)]


def test_one_odd_frame_is_never_passed_on():
    steady, true, odd = Steady(), Reading(("r..",)), Reading(("ry.",))
    passed = [steady.add(reading) for reading in (true, true, odd, true, true)]
    assert [reading and reading.pieces for reading in passed] == [None, true.pieces, None, None, true.pieces]


def test_a_correction_holds_until_the_cell_really_changes():
    corrections = Corrections()
    corrections.say(Reading(("y..",)), (0, 0), "r")
    assert [corrections.apply(Reading((row,))).pieces[0] for row in ("y.y", "..y", "y.y")] == ["r.y", "..y", "y.y"]


@pytest.mark.parametrize(
    "troubles", [{}, {"take_backs": 0.2}, {"noise": 0.15}], ids=["clean", "take-backs", "misreads"]
)
def test_fair_games_are_followed_exactly(troubles):
    for seed in range(50):
        game = Simulation(random.Random(seed), **troubles).play()
        assert (game.false_alarms, game.stuck, game.heard) == ([], False, [turn[:3] for turn in game.played]), seed
        assert game.referee.position.stock == game.position.stock


@pytest.mark.parametrize(
    "troubles",
    [{}, {"noise": 0.12, "take_backs": 0.1}, {"noise": 0.1, "take_backs": 0.1, "gaps": 0.07}],
    ids=["clean", "misreads", "gaps"],
)
def test_games_with_fouls(troubles):
    games = [Simulation(random.Random(seed), fouls=0.12, **troubles).play() for seed in range(60)]
    assert [seed for seed, game in enumerate(games) if game.false_alarms or game.stuck] == []
    fouls = [(game, turn) for game in games for turn in game.played if not turn.legal and turn.seen]
    # A foul may go uncalled only where the record says that the turn could not be judged.
    assert [turn for game, turn in fouls if not game.called(turn) and not game.left_unjudged(turn)] == []
    assert sum(game.called(turn) for game, turn in fouls) > 0.8 * len(fouls) > 40
