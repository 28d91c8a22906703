"""Every screen at every size."""

from itertools import combinations

import pytest
from kivy.metrics import dp

from companion.ui.kit.buttons import TapButton
from companion.ui.kit.prompt import Prompt
from tests import tour
from tests.player import PHONE, SMALL_PHONE, TABLET, UPRIGHT_TABLET


def faults_in(player):
    faults = player.clipped()
    buttons = player.widgets(TapButton)
    faults += [f"{each.name or each.text} is too small" for each in buttons if min(each.size) < dp(40)]
    for one, other in combinations(buttons, 2):
        apart = one.right <= other.x + 1 or other.right <= one.x + 1 or one.top <= other.y + 1 or other.top <= one.y + 1
        if one.parent is other.parent and not apart:
            faults.append(f"{one.name or one.text} overlaps {other.name or other.text}")
    return faults


@pytest.mark.parametrize(
    ("size", "language", "font_scale"),
    [
        (TABLET, "pt_BR", 1.3),
        (UPRIGHT_TABLET, "en", 1),
        (PHONE, "en", 2),
        (SMALL_PHONE, "pt_BR", 1.3),
        ((915, 412), "pt_BR", 1),
    ],
)
def test_nothing_is_clipped_overlapping_or_too_small(play, size, language, font_scale):
    player = play(size, language=language, font_scale=font_scale)
    every_walk = [
        walk for walk in tour.WALKS if walk is not tour.check_up
    ]  # its folder's name has to break in mid-word
    walks = every_walk if size == SMALL_PHONE else (tour.by_touch, tour.elsewhere)
    faults = {name: faults_in(player) for walk in walks for name in walk(player)}
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.parametrize("size", [PHONE, SMALL_PHONE])
@pytest.mark.parametrize("font_scale", [1, 2])
def test_on_a_phone_the_cells_take_seven_tenths_of_the_height_and_never_move(play, size, font_scale):
    player = play(size, font_scale=font_scale)
    tour.sit_down(player)
    projection = player.board.projection()
    assert projection.pitch * 20 >= 0.7 * size[1]
    player.tap((5, 3), (15, 6))
    assert player.board.projection().at(0, 0) == projection.at(0, 0)


def test_on_a_small_phone_every_prompt_can_be_read(play, language):
    player, sizes = play(SMALL_PHONE), {}
    for name in (name for walk in (tour.by_touch, tour.first_evening) for name in walk(player)):
        for prompt in player.widgets(Prompt):
            sizes[name] = prompt.headline.font_size, prompt.detail.font_size
    assert len(sizes) > 8
    assert {name: size for name, size in sizes.items() if size[0] < dp(16) or size[1] < dp(12)} == {}


def test_the_systems_bars_cover_nothing(play):
    player = play(PHONE)
    tour.sit_down(player)
    player.stack.insets = (10, 60, 20, 40)
    player.settle()
    for button in player.buttons.values():
        assert 10 <= button.x <= button.right <= PHONE[0] - 20 and 40 <= button.y <= button.top <= PHONE[1] - 60
