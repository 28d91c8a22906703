"""What the manual of the last release, 0.2.0, showed to programs. Anything else is free to change."""

import inspect
from dataclasses import fields, is_dataclass

import pytest

import okto
from calibration import sets
from companion.cli.arguments import build_parser
from companion.examples import AFTER, BEFORE

NAMES = """
    Board BUILT_IN_BOARD Cell Colour Die Position Rules Stock
    Game Move Roll OktoPiece StandDie Place Turn Result Ending
    set_up roll legal_placements judge_turn is_legal_turn next_turn outcome
    Placement Verdict Violation Fault Outcome
    hint Hint Level Interrupted cell_name position_from_dict position_to_dict OktoError
"""
CALLS = [
    (okto.Roll, "first second", ""),
    (okto.OktoPiece, "cell", "stack"),
    (okto.StandDie, "cell value", ""),
    (okto.Place, "die", "cells stacks"),
    (okto.Game.push, "self move", ""),
    (okto.Game.is_legal, "self move", ""),
    (okto.Game.push_turn, "self pieces", "judged"),
    (okto.Game.resign, "self loser", ""),
    (okto.set_up, "board rolled", ""),
    (okto.hint, "position", "level seed"),
]
MEMBERS = {
    okto.Game: "legal_moves pop position turns result is_jammed agree_draw",
    okto.Position: "of pieces dice in_hand played mover",
    okto.Hint: "moves",
    okto.Result: "ending",
    okto.Turn: "legal",
    okto.Placement: "cells spend",
    okto.Verdict: "legal stock violations",
    okto.Violation: "rule fault cells",
    sets: "GameSet set_from_dict set_to_dict",
}
TABLE = "--board b --rule pieces=50 --roller red --mover yellow --okto-played --mirrored no"
COMMANDS = [
    "app --board b --source 0 --screenshot s.png --window 800x600",
    "example --overlay o.png --copy-to f",
    "calibrate p -o b --corners 1,1,9,1,9,9,1,9 --size 8x20 --own-pieces --swap --names a b",
    "show p q",
    f"read p q {TABLE} --size 6x7 --corners 1,1,9,1,9,9,1,9 --own-pieces --overlay o.png",
    "dice p q",
    f"moves p {TABLE} --overlay o.png --all",
    f"check p q {TABLE} --overlay o.png",
    f"hint p {TABLE} --roll 5,3 --level easy --seed 1",
    f"stock p {TABLE} --loose --overlay o.png",
    "print -o b.pdf --board b --paper letter --cell 22.5",
    "print --output b.pdf --counter 22",
    "watch v --board b --rule immortals=8 --record g.json --speak",
    "replay g.json --turn 2 --step -o g.txt",
    "replay --review",
    "doctor --source 0",
]
POSITION = "version values pieces dice roller stock rules okto_played"
KEYS = [
    (("read", BEFORE), f"{POSITION} corner_centres mirrored uncertain behind_dice advice confidence winner ms"),
    (("show", BEFORE), f"{POSITION} uncertain"),
    (("moves", BEFORE, "--roller", "red"), "dice winner uncertain ms"),
    (
        ("check", BEFORE, AFTER, "--roller", "red"),
        "legal violations winner stock path nearest flipped_by uncertain settled",
    ),
    (("hint", BEFORE, "--roller", "red", "--level", "easy"), "dice pieces chance reason positions uncertain ms"),
    (("stock", BEFORE), "stock uncertain"),
    (("calibrate", BEFORE, "-o", "board.json"), "version values inferred guessed"),
    (("print", "-o", "board.pdf"), "file board_sheets cell"),
]


def test_the_library_keeps_its_names():
    assert set(NAMES.split()) <= set(okto.__all__)
    for owner, names in MEMBERS.items():
        stored = [field.name for field in fields(owner)] if is_dataclass(owner) else []
        assert set(names.split()) <= {*dir(owner), *stored}, owner


@pytest.mark.parametrize(("function", "needed", "optional"), CALLS)
def test_each_call_takes_what_was_shown_and_needs_no_more(function, needed, optional):
    signature = inspect.signature(function)
    assert list(signature.bind(*needed.split()).arguments) == needed.split()
    assert set(optional.split()) <= signature.parameters.keys()


@pytest.mark.parametrize("call", COMMANDS)
def test_each_command_keeps_its_flags(call):
    assert build_parser().parse_args([*call.split(), "--json", "--lang", "pt"]).command == call.split()[0]


@pytest.mark.parametrize(("words", "keys"), KEYS, ids=[words[0] for words, _ in KEYS])
def test_each_answer_keeps_its_keys(okto, tmp_path, monkeypatch, words, keys):
    monkeypatch.chdir(tmp_path)
    assert set(keys.split()) <= okto(*words, "--json").one.keys()
