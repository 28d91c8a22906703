"""From the controller's view of the game to what the table shows."""

from dataclasses import dataclass, field, replace

from companion.controller.view import View
from companion.language import _
from companion.referee.rulings import Phase
from companion.storage.saved_game import listed_turns
from companion.ui.board.scene import Scene
from companion.ui.kit import theme
from companion.ui.kit.bars import TurnChip
from companion.ui.kit.prompt import Step
from companion.ui.kit.theme import Ink
from companion.ui.players import player_name, player_to_move
from companion.ui.screens.table.dice_tray import TrayDie
from companion.ui.screens.table.players_bar import Seat
from okto import Colour, Position, Violation
from okto.position import stacks_left

RESTING = theme.mixed(theme.RAISED, theme.QUIET, 0.45)
UNROLLED = (TrayDie("?", RESTING), TrayDie("?", RESTING))


@dataclass(frozen=True)
class Display:
    scene: Scene
    headline: str
    detail: str = ""
    steps: list[Step] = field(default_factory=list)
    outline: Ink | None = None
    rule: str = ""
    dice: tuple[TrayDie, ...] = UNROLLED
    past_turn: int | None = None  # its place in the strip; the camera's picture cannot show it


def seats(view: View) -> list[Seat]:
    position, details = view.position, view.game.details
    has_rolled = bool(position.dice or position.in_hand) and not view.result
    return [
        Seat(
            colour,
            player_name(details, colour),
            position.stock.of(colour),
            stacks_left(position, colour) if position.rules.immortals else None,
            has_rolled and position.roller is colour,
            player_to_move(view) is colour,
            theme.disc_inks(details.game_set),
        )
        for colour in Colour
    ]


def turn_chips(view: View) -> list[TurnChip]:
    """The finished turns, and last the one being played."""
    chips = [TurnChip(turn.player, turn.legal) for _index, turn in listed_turns(view.game.state)]
    if view.player and not view.result and view.phase not in (Phase.SET_UP, Phase.CLEARING, Phase.TAKING_BACK):
        chips.append(TurnChip(view.player, None if view.phase is Phase.UNSURE else view.phase is not Phase.FOUL))
    return chips


def dice_at_fault(position: Position, violations: tuple[Violation, ...] = ()) -> tuple[TrayDie, ...]:
    """The dice of a turn that is looked at as a whole."""
    dice = []
    for cell, value in position.dice[:2]:
        blame = [fault for fault in violations if fault.die == value and fault.used is not None]
        ink = theme.FOUL if blame or any(cell in fault.cells for fault in violations) else theme.TEXT
        dice.append(TrayDie(str(value), ink, _spent(blame[0].used or 0, value) if blame else ""))
    return (*dice, *UNROLLED)[:2]


def _spent(points: int, value: int) -> str:
    return _("{spent} of {die}", spent=points, die=value)


def tray_dice(view: View) -> tuple[TrayDie, ...]:
    position = view.position
    if view.violations:
        return dice_at_fault(position, view.violations)
    if position.in_hand:
        stood = [TrayDie(str(value), RESTING) for _cell, value in position.dice]
        held = [
            TrayDie(str(value), theme.ACCENT if index == view.active_die else theme.TEXT)
            for index, value in enumerate(position.in_hand)
        ]
        return (*stood, *held, *UNROLLED)[:2]
    if view.left is None or len(position.dice) != 2:
        return dice_at_fault(position)
    dice = []
    for index, (_cell, value) in enumerate(position.dice):
        ink = theme.ACCENT if index == view.active_die else theme.TEXT if view.left[index] else RESTING
        dice.append(TrayDie(str(value), ink, _spent(view.spent[index], value)))
    return tuple(dice)


def live_scene(view: View) -> Scene:
    position, marks, advice = view.position, view.marks, view.advice
    standing = view.active_die is not None and not position.in_hand and view.active_die < len(position.dice)
    scene = Scene(
        position,
        replace(marks, chosen=frozenset()),
        theme.disc_inks(view.game.details.game_set),
        active=position.dice[view.active_die or 0].cell if standing else None,
        recent=marks.chosen,
    )
    if view.phase is Phase.OKTO or (view.is_computers_turn and not view.violations):
        # Nearly every cell can take an OKTO piece, and the computer's options are not a person's business.
        faint = marks.options if not view.is_computers_turn else frozenset()
        scene = replace(scene, marks=replace(scene.marks, options=frozenset(), prices={}), faint=faint)
    if advice is None or advice.position.mover is None:
        return scene
    return replace(
        scene,
        advised=frozenset(cell for cell in advice.cells if position.at(cell) != advice.hint.pieces[cell[0]][cell[1]]),
        advised_colour=advice.position.mover,
        advised_dice=tuple(die for die in advice.hint.dice if die not in position.dice),
    )
