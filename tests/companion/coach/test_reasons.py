from dataclasses import replace

import pytest

from companion.coach.reasons import moves_text, reason
from companion.language import set_language
from companion.lessons.steps import cells_named, table
from okto import Colour, Die, Hint, Place, Rules, hint
from okto.position import with_marks


def turn(drawing, cells, mark="r", **options):
    """A position, and a hint that lays these cells with its first die."""
    position = table(drawing, **options)
    laid = tuple(cells_named(cells))
    return position, Hint(
        (Place(0, laid),), position.dice, with_marks(position.pieces, dict.fromkeys(laid, mark)), 0.5, 0
    )


@pytest.mark.parametrize(
    ("drawing", "cells", "expected"),
    [
        ("r...y r...y r...y .4... r...y r...y r...y r.1.y", "a4", "Connects the two ends, and wins."),
        ("r...y r...y r...y .4... ....y ....y r...y r.1.y", "a4", "Leaves you 7 points from connecting."),
        (
            "r...y r...y r...y ...4. ....y r...y r...y r.1.y",
            "e4",
            "Leaves you 8 points from connecting, and cuts yellow at e4.",
        ),
        (
            "r...y r..4y r...y ..... ....y r...y r...y r.1.y",
            "e2",
            "Leaves you 8 points from connecting, and captures e2 from yellow.",
        ),
        (
            "rrrr. r..11 r...y ..... ....y r...y r...y r...y",
            "e1",
            "Leaves you 8 points from connecting, and shuts yellow out at e1.",
        ),
        ("yyyyy ..2.. ..... ..... ..... ..... ..... r.1..", "b2", "Plays for a draw, as you have no way through."),
        ("r...y ..... ..... .1.1. ..... ..... ..... r...y", "", "No free cell can be paid for, so you pass."),
    ],
)
def test_the_reason_states_what_can_be_counted(drawing, cells, expected):
    assert reason(*turn(drawing, cells)) == expected


def test_the_reason_names_an_immortal_and_a_last_piece():
    drawing = "r...y .2..y r...y ..... ....y ....y r...y r.1.y"
    assert reason(*turn(drawing, "a2", "R", rules=Rules(immortals=8))).endswith("and makes a2 immortal.")
    assert "last piece" in reason(*turn(drawing, "a2", stock=1))


def test_the_reason_in_portuguese():
    set_language("pt_BR")
    said = reason(*turn("r...y r...y r...y ...4. ....y r...y r...y r.1.y", "e4"))
    assert said == "Deixa você a 8 pontos de ligar as pontas e corta o amarelo em e4."


def test_the_moves_are_told_in_order():
    position = table("r.... r.... r.... ..... r.... r.... r.... r....", roller=Colour.YELLOW)
    position = replace(position, dice=(Die((3, 1), 4), Die((4, 3), 1)))
    assert moves_text(position, hint(position)) == "The 4 on b4 pays for a4."
    position = table("r.... r.... r.... ..... r.... r.... r.... r....", in_hand=(4, 1))
    assert moves_text(position, hint(position)).startswith("The 4 goes on b4 and pays for a4; the 1 goes on ")
