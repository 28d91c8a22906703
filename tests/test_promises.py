"""What each release offered to programs. Entries are added here, and never changed or removed."""

import inspect

import pytest

import okto
from companion.cli.arguments import build_parser
from companion.examples import AFTER, BEFORE

RELEASE_1_PARAMETERS = {
    "Board": "values",
    "Die": "cell value",
    "Outcome": "winner path",
    "Placement": "cells spend",
    "Position": "board pieces stock dice roller mover rules okto_played",
    "Rules": "pieces immortals start sacrifice reach capture ties",
    "Stock": "red yellow",
    "Verdict": "legal violations winner path stock shares nearest flipped_by",
    "Violation": "rule fault cells die used allowed better",
    "cell_name": "cell",
    "is_legal_turn": "before after",
    "judge_turn": "before after",
    "legal_placements": "position die",
    "next_turn": "before after",
    "outcome": "position",
    "position_from_dict": "data board",
    "position_to_dict": "position",
    "roll": "position dice roller",
    "set_up": "board rolled rules swapped",
}
RELEASE_1_OTHER_NAMES = {"BUILT_IN_BOARD", "Cell", "Colour", "Fault", "OktoError"}
TABLE = "--board b --rule pieces=50 --roller red --mover yellow --okto-played"
RELEASE_1_CALLS = [
    "app --board b --source 0 --screenshot s.png --window 800x600",
    "example --overlay o.png --copy-to f",
    "calibrate p -o b --corners 1,1,9,1,9,9,1,9 --size 8x20",
    f"read p q {TABLE} --size 6x7 --corners 1,1,9,1,9,9,1,9 --overlay o.png",
    "dice p q",
    f"moves p {TABLE} --overlay o.png --all",
    f"check p q {TABLE} --overlay o.png",
    f"stock p {TABLE} --loose",
    "print --output b.pdf --board b --paper letter --cell 22.5",
    "watch v --board b --rule immortals=8 --record g.json",
    "replay g.json --turn 2 --step -o g.txt",
]
POSITION_KEYS = "version values pieces dice roller stock rules okto_played"
RELEASE_1_KEYS = [
    (("read", BEFORE), f"{POSITION_KEYS} corner_centres uncertain confidence winner ms"),
    (("moves", BEFORE, "--roller", "red"), "dice winner uncertain ms"),
    (("check", BEFORE, AFTER, "--roller", "red"), "legal violations winner stock path nearest flipped_by uncertain"),
    (("stock", BEFORE), "stock uncertain"),
    (("calibrate", BEFORE, "-o", "board.json"), "version values inferred guessed"),
    (("print", "-o", "board.pdf"), "file board_sheets"),
]


def test_the_library_keeps_its_names_and_parameters():
    assert {*RELEASE_1_PARAMETERS, *RELEASE_1_OTHER_NAMES} <= set(okto.__all__)
    for name, released in RELEASE_1_PARAMETERS.items():
        parameters = list(inspect.signature(getattr(okto, name)).parameters.values())
        count = len(released.split())
        assert [each.name for each in parameters[:count]] == released.split()
        assert all(each.default is not inspect.Parameter.empty for each in parameters[count:]), name


@pytest.mark.parametrize("call", RELEASE_1_CALLS)
def test_each_command_keeps_its_flags(call):
    assert build_parser().parse_args([*call.split(), "--json", "--lang", "pt"]).command == call.split()[0]


@pytest.mark.parametrize(("words", "keys"), RELEASE_1_KEYS, ids=[words[0] for words, _ in RELEASE_1_KEYS])
def test_each_answer_keeps_its_keys(okto, tmp_path, monkeypatch, words, keys):
    monkeypatch.chdir(tmp_path)
    assert set(keys.split()) <= okto(*words, "--json").one.keys()
