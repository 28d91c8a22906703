import re
from dataclasses import replace

import pytest

from companion.coach.reasons import Idea, moves_text, reason, reasons
from companion.language import set_language
from companion.lessons.steps import cells_named, table
from okto import Board, Colour, Die, Hint, Place, Rules, hint
from okto.position import with_marks


def turn(drawing, cells, mark="r", **options):
    """A position, and a hint that lays these cells with its first die."""
    position = table(drawing, **options)
    laid = tuple(cells_named(cells))
    return position, Hint(
        (Place(0, laid),), position.dice, with_marks(position.pieces, dict.fromkeys(laid, mark)), 0.5, 0
    )


def said(*arguments, **options):
    return {each.idea: (each.text, list(each.cells)) for each in reasons(*turn(*arguments, **options))}


@pytest.mark.parametrize(
    ("drawing", "cells", "idea", "text", "drawn"),
    [
        (
            "r...y r...y r...y .4... r...y r...y r...y r.1.y",
            "a4",
            Idea.WINS,
            "Connects the two ends, and wins.",
            "a1 a2 a3 a4 a5 a6 a7 a8",
        ),
        (
            "r...y r...y r...y .4... ....y ....y r...y r.1.y",
            "a4",
            Idea.THREATENS,
            "Threatens to win: you lack only a5, a6 (7 points).",
            "a5 a6",
        ),
        (
            "r...y .2..y ....y ..... ....y ....y ....y ..1.y",
            "a2",
            Idea.ADVANCES,
            "Leaves you 17 points from connecting.",
            "",
        ),
        ("r...y r...y r...y ...4. ....y r...y r...y r.1.y", "e4", Idea.BLOCKS, "Blocks yellow at e4.", "e4"),
        ("r...y r..4y r...y ..... ....y r...y r...y r.1.y", "e2", Idea.BLOCKS, "Captures e2 from yellow.", "e2"),
        ("rrrr. r..11 r...y ..... ....y r...y r...y r...y", "e1", Idea.BLOCKS, "Shuts yellow out at e1.", "e1"),
        (
            "r...y r...y r...y ...4. ....y r...y r...y r.1.y",
            "c4",
            Idea.LEAVES,
            "Yellow can still win with these dice.",
            "e4",
        ),
        (
            "r...y ..... ..... .1.1. ..... ..... ..... r...y",
            "",
            Idea.LEAVES,
            "Leaves yellow nothing to lay with these dice.",
            "",
        ),
        (
            "r...y ..... ..... .1.1. ..... ..... ..... r...y",
            "",
            Idea.OTHER,
            "No free cell can be paid for, so you pass.",
            "",
        ),
        (
            "r...y ..... ..... 4r.1. ..... ..... ..... r...y",
            "a3",
            Idea.LEAVES,
            "With the same dice, the best for yellow is a5.",
            "a5",
        ),
    ],
)
def test_each_reason_states_what_can_be_checked_and_names_its_cells(drawing, cells, idea, text, drawn):
    assert said(drawing, cells)[idea] == (text, cells_named(drawn))


def test_a_follower_leaves_the_dice_to_nobody():
    assert Idea.LEAVES not in said("r...y r...y r...y ...4. ....y r...y r...y r.1.y", "e4", roller=Colour.YELLOW)


def test_gaps_that_no_die_can_pay_for_are_no_way_through():
    """b7 and c6 each cost 4, and either would connect, but no die can stand beside them."""
    drawing = "r....y r....y rr...y yr..yy .ry... yr.y.r y.ry.. yrr... .rrry. rr.ryy rrrryy ryy.yy"
    position = table(drawing, board=Board(tuple(value * 6 for value in "111234432111")), in_hand=(4, 2))
    first = reasons(position, hint(position))[0]
    assert first.idea is Idea.ADVANCES and int(re.search(r"(\d+) points", first.text)[1]) > 16
    walled = reason(*turn("yyyyy ..2.. ..... ..... ..... ..... ..... r.1..", "b2"))
    assert walled.startswith("No die can pay for a way through, so this plays for a draw.")


def test_the_reason_names_an_immortal_and_a_last_piece():
    drawing = "r...y .2..y r...y ..... ....y ....y r...y r.1.y"
    assert "Makes a2 immortal." in reason(*turn(drawing, "a2", "R", rules=Rules(immortals=8)))
    assert "last piece" in reason(*turn(drawing, "a2", stock=1))


def test_the_reasons_follow_a_change_of_language():
    blocking = turn("r...y r...y r...y ...4. ....y r...y r...y r.1.y", "e4")
    assert "Blocks yellow at e4." in reason(*blocking)
    set_language("pt_BR")
    assert "Bloqueia o amarelo em e4." in reason(*blocking)


def test_the_moves_are_told_in_order():
    position = table("r.... r.... r.... ..... r.... r.... r.... r....", roller=Colour.YELLOW)
    position = replace(position, dice=(Die((3, 1), 4), Die((4, 3), 1)))
    assert moves_text(position, hint(position)) == "The 4 on b4 pays for a4."
    position = table("r.... r.... r.... ..... r.... r.... r.... r....", in_hand=(4, 1))
    assert moves_text(position, hint(position)).startswith("The 4 goes on b4 and pays for a4; the 1 goes on ")
