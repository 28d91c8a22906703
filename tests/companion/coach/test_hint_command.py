import pytest

from okto import Die, is_legal_turn, position_from_dict, roll

START = {"values": ["1111", "2222", "3333", "2222", "1111"], "roller": "red"}
DICE = [{"cell": [2, 1], "value": 5}, {"cell": [3, 3], "value": 3}]


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_roll_comes_from_the_file_or_the_flag(okto, write, level):
    from_file = okto("hint", write(START | {"roll": [5, 3]}), "--level", level, "--json").one
    from_flag = okto("hint", write(START), "--roll", "5,3", "--level", level, "--json").one
    assert from_file | {"ms": 0} == from_flag | {"ms": 0}
    dice = [Die(tuple(die["cell"]), die["value"]) for die in from_file["dice"]]
    assert [die.value for die in dice] == [5, 3] and 0 <= from_file["chance"] <= 1
    assert is_legal_turn(roll(position_from_dict(START), dice), from_file["pieces"])


def test_dice_that_stand_stay_where_they_are(okto, write):
    path = write(START | {"dice": DICE, "mover": "yellow"})
    assert okto("hint", path, "--json").one["dice"] == DICE
    text = okto("hint", path).out
    reasons = okto("hint", path, "--json").one["reasons"]
    assert reasons and all(each["text"] in text and set(each) == {"idea", "text", "cells"} for each in reasons)
    assert "Chance for yellow" in text and "[y]" in text


def test_a_missing_or_needless_roll_is_named(okto, write):
    assert okto("hint", write(START)).refused("give the roll")
    assert okto("hint", write(START | {"dice": DICE}), "--roll", "5,3").refused("leave out --roll")
