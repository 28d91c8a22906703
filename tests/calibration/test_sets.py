import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.sets import GameSet, Look, set_from_dict, set_to_dict
from okto import Colour, OktoError
from okto.format import NewerFormatError, check_version
from tests.strategies import boards
from vision.counters import Counters

STORED = Path(__file__).parents[1] / "stored"
GO_STONES = STORED / "2/boards/board-go-stones.json"

shades = st.tuples(*[st.floats(0, 20)] * 3)
rgbs = st.tuples(*[st.integers(0, 255)] * 3)
game_sets = st.builds(
    GameSet,
    boards(most=6),
    st.none() | st.builds(Counters, shades, shades),
    st.sampled_from(["", "Mesa da vovó", "[b]{mine}"]),
    st.builds(Look, st.sampled_from(["red", "black", "feijão"]), rgbs),
    st.builds(Look, st.sampled_from(["yellow", "light blue"]), rgbs),
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda items: st.lists(items, max_size=4),
)


def stored(path):
    return json.loads(path.read_text(encoding="utf-8"))


@given(game_sets)
def test_a_set_reads_back_and_swaps_back(game_set):
    assert set_from_dict(json.loads(json.dumps(set_to_dict(game_set)))) == game_set
    assert game_set.swapped().swapped() == game_set


def test_an_old_board_file_means_red_and_yellow_and_is_written_as_it_was():
    data = stored(STORED / "1/boards/board-mesa-da-vov.json")
    game_set = set_from_dict(data)
    assert (game_set.counters, game_set.colour_names, game_set.name) == (None, ("red", "yellow"), "Mesa da vovó")
    assert set_to_dict(game_set) == data


def test_a_release_that_knows_only_red_and_yellow_refuses_learned_counters():
    with pytest.raises(NewerFormatError):
        check_version(set_to_dict(set_from_dict(stored(GO_STONES))), newest=1)


def test_swapping_moves_the_shade_with_the_name():
    swapped = set_from_dict(stored(GO_STONES)).swapped()
    assert (swapped.look(Colour.YELLOW).name, swapped.counters.yellow) == ("black", (0.36, 0.36, 0.37))


@pytest.mark.parametrize(
    ("names", "cause"),
    [((" ", "white"), "1 to 20"), (("x" * 21, "white"), "1 to 20"), (("Ivory", "ivory "), "different")],
)
def test_colour_names_must_tell_the_players_apart(names, cause):
    with pytest.raises(OktoError, match=cause):
        GameSet().with_colour_names(*names)


@given(st.sampled_from(["name", "rgb", "shade"]), json_values)
def test_a_damaged_entry_gives_a_set_or_our_own_error(key, value):
    data = stored(GO_STONES)
    data["counters"]["red"][key] = value
    try:
        game_set = set_from_dict(data)
    except OktoError as error:
        assert key in str(error)
    else:
        assert set_from_dict(set_to_dict(game_set)) == game_set


def test_a_set_file_is_shown_without_loading_numpy():
    code = "import sys; from companion.cli.main import main; main(sys.argv[1:]); sys.exit('numpy' in sys.modules)"
    shown = subprocess.run([sys.executable, "-c", code, "show", GO_STONES, "--json"], capture_output=True, check=True)
    assert json.loads(shown.stdout)["values"] == stored(GO_STONES)["values"]
