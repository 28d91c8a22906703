from dataclasses import replace

import pytest

from companion.cli.event_lines import event_data, event_lines
from companion.controller.events import NotNow, Refused
from companion.language import set_colour_names, set_language
from companion.text.fouls import foul_banner, foul_words, violation_text
from companion.text.pointing import mend_text
from companion.text.refusals import refusal_text
from companion.text.turns import turn_notes, turn_text
from okto import BUILT_IN_BOARD, Colour, Fault, Turn, Violation, judge_turn, position_to_dict
from okto.obstacles import Obstacle
from okto.position import with_marks
from tests.games import position_of
from tests.watched import OPENING, Watched

BEFORE = position_of(BUILT_IN_BOARD, OPENING, [(7, 3, 5), (0, 1, 1)])
ONLY_THE_FIVE = with_marks(OPENING, {(5, 3): "r", (6, 3): "r"})


def test_a_foul_is_told_as_a_player_would_tell_it():
    (violation,) = judge_turn(BEFORE, ONLY_THE_FIVE).violations
    assert violation_text(violation, Colour.RED) == "Red did not play the 1. It could pay for b2 or c1. (Rule 3B)"
    set_colour_names("black", "white")
    set_language("pt_BR")
    assert foul_words(violation, Colour.RED) == ("Preto não jogou o 1.", "Dava para pagar b2 ou c1.")


@pytest.mark.parametrize("language", ["en", "pt_BR"])
def test_every_fault_and_refusal_has_whole_sentences(language):
    set_language(language)
    fouls = [foul_words(Violation("3B", fault, ((0, 0),), 5, 3, 4, ((1, 1),)), Colour.YELLOW) for fault in Fault]
    refusals = [refusal_text(Refused(reason, (0, 0), 4, 3)) for reason in (*Obstacle, *NotNow)]
    for text in [*(part for words in fouls for part in words), *refusals]:
        assert text.endswith(".")
        assert not {"{", "None"} & {text[0], *text.split()}, text
    assert len(set(fouls)) == len(Fault)


def test_a_win_is_said_in_the_terminal_as_it_happens():
    cells = [(r, 3) for r in range(20) if r not in (1, 5, 6, 7)] + [(r, 4) for r in (0, 1, 2, 6, 7, 8)]
    path = dict.fromkeys(cells, "r")
    game = Watched(pieces=path)
    game.show({(5, 3): "r", (6, 3): "r"})
    assert [line for event in game.events for line in event_lines(event)][-1].startswith("Red wins!")
    assert [line["event"] for event in game.events for line in event_data(event)] == ["turn", "win"]


def test_a_photo_and_the_live_table_say_the_same_of_a_cell_that_the_rules_settle(okto, write):
    game = Watched()
    game.show({(5, 3): "r", (6, 3): "r"}, doubts={(0, 3): ".r"})
    game.show({(8, 3): "y"}, doubts={(0, 3): ".r"})
    (turn,) = game.state.turns
    files = write(position_to_dict(turn.before)), write({"pieces": ONLY_THE_FIVE, "uncertain": [[0, 3]]}, "after.json")
    assert turn_notes(turn) == ["It is legal if d1 is red's: the picture is unclear there."]
    assert turn_notes(turn)[0] in okto("check", *files).out
    assert okto("check", *files, "--json").one["settled"] == [[0, 3]]


@pytest.mark.parametrize(
    ("marks", "deeds"),
    [
        ({}, "passes"),
        ({(5, 3): "r", (6, 3): "R"}, "lays on d6 and d7; stacks an immortal on d7"),
        ({(0, 0): "r", (1, 0): "r", (5, 3): "r"}, "captures a1 and a2; lays on d6"),
        (
            {(0, 7): "R", (1, 7): ".", (5, 3): "y"},
            "stacks an immortal on h1; takes a disc off h2; lays the other colour on d6",
        ),
    ],
)
def test_a_turn_reads_as_words(marks, deeds):
    turn = Turn(BEFORE, with_marks(OPENING, marks), True)
    assert turn_text(turn) == f"Red, with the 5 on d8 and the 1 on b1, {deeds}"


@pytest.mark.parametrize(
    ("dice", "mend", "words"),
    [
        (BEFORE.dice, {(6, 3): "r"}, "One more, next to the 5."),
        (
            BEFORE.dice,
            {(5, 3): "r", (6, 3): "r", (0, 7): "."},
            "Take one back, 6 cells from the 1. 2 more, starting next to the 5.",
        ),
        ((), {(6, 3): "r"}, "One more, on d7."),
    ],
)
def test_a_mend_is_told_by_the_dice_while_they_stand(dice, mend, words):
    assert mend_text(replace(BEFORE, dice=dice), mend) == words


@pytest.mark.parametrize(
    ("marks", "words"),
    [
        ({(6, 3): "r"}, "Foul: Red is 2 points short. The 5 has paid for 3 points, and it can pay for 5 points."),
        ({(6, 3): "r", (8, 3): "r"}, "Foul: Red spent too much with the 5. Its cells cost 7 points."),
    ],
)
def test_a_foul_at_the_table_lists_no_cells(marks, words):
    violations = judge_turn(BEFORE, with_marks(OPENING, marks | {(1, 1): "r"})).violations
    assert str(foul_banner(violations, Colour.RED)) == words
