import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import okto
from okto import OktoError, position_from_dict, position_to_dict
from tests.strategies import junk, positions

BOARD = {"values": ["111", "222", "111"]}


@given(positions())
def test_what_is_written_reads_back(position):
    assert position_from_dict(json.loads(json.dumps(position_to_dict(position)))) == position


@given(positions(), st.data())
def test_damage_gives_our_own_error_or_a_whole_position(position, data):
    written = position_to_dict(position)
    holder = data.draw(st.sampled_from([written, written["stock"], written["dice"][0]]))
    holder[data.draw(st.sampled_from(sorted(holder)))] = data.draw(junk)
    try:
        read = position_from_dict(written)
    except OktoError as error:
        assert "\n" not in str(error)
    else:
        assert position_from_dict(position_to_dict(read)) == read


def test_the_defaults():
    position = position_from_dict(
        BOARD | {"pieces": ["rR.", "...", "..y"], "roller": "Yellow", "rules": {"pieces": 50}}
    )
    assert (position.mover, position.stock, position.okto_played) == ("yellow", (47, 49), False)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"values": ["111", "252", "111"]}, "values, row 2, column 2"),
        ({"values": ["111", "22", "111"]}, "row 2, column 3"),
        ({"values": [[1, 1, 1], [2, 12, 2], [1, 1, 1]]}, "row 2, column 2"),
        ({"values": ["1" * 33] * 3}, "3 to 32"),
        ({"pieces": ["...", "...", ".x."]}, "pieces, row 3, column 2"),
        ({"dice": [{"cell": [3, 0], "value": 1}]}, "off the board"),
        ({"dice": [{"cell": [0, 0], "value": 9}]}, "1 to 8"),
        ({"rules": {"immortal": 8}}, "immortals"),
        ({"version": 2}, "newer version"),
    ],
)
def test_an_error_names_its_cause(change, cause):
    with pytest.raises(OktoError, match=cause):
        position_from_dict(BOARD | change)


def test_every_public_name_is_documented():
    assert [name for name in okto.__all__ if not getattr(okto, name).__doc__] == []
