"""From the controller's view of the game to what the table shows."""

from dataclasses import replace

from companion.controller.view import View
from companion.game.marks import Marks
from companion.game.phase import Phase
from companion.ui.board.scene import Scene
from companion.ui.callouts import with_mend, with_reasons
from companion.ui.dice_tray import TrayDie
from companion.ui.displays import RESTING, UNROLLED, dice_at_fault, spent_text, tray_die
from companion.ui.kit import theme
from companion.ui.kit.bars import TurnChip
from companion.ui.players import player_name, player_to_move
from companion.ui.screens.table.players_bar import Seat
from okto import Colour
from okto.position import stacks_left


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
    chips = [TurnChip(turn.player, turn.legal) for turn in view.game.state.turns]
    if view.player and not view.result and view.phase not in (Phase.SET_UP, Phase.CLEARING, Phase.TAKING_BACK):
        chips.append(TurnChip(view.player, None if view.phase is Phase.UNSURE else view.phase is not Phase.FOUL))
    return chips


def tray_dice(view: View) -> tuple[TrayDie, ...]:
    position = view.position
    if view.violations:
        return dice_at_fault(position, view.violations)
    if view.thrown and not position.dice and view.player:
        thrown = replace(position, in_hand=view.thrown)
        return tuple(tray_die(thrown, index)._replace(sign="") for index in range(2))
    if position.in_hand:
        active = None if view.active_die is None else len(position.dice) + view.active_die
        count = len(position.dice) + len(position.in_hand)
        return (*(tray_die(position, index, active=index == active) for index in range(count)), *UNROLLED)[:2]
    if view.left is None or view.question or len(position.dice) != 2:
        return dice_at_fault(position)
    dice = []
    for index, (_cell, value) in enumerate(position.dice):
        die = tray_die(position, index, spent_text(view.spent[index], value), index == view.active_die)
        dice.append(die if view.left[index] or die.active else die._replace(ink=RESTING, sign="check"))
    return tuple(dice)


def live_scene(view: View) -> Scene:
    position, marks, advice = view.position, view.marks, view.advice
    if view.phase is not Phase.UNSURE:  # a die hides the cell behind it in every round, which alone needs no answer
        marks = replace(marks, doubts=marks.doubts - view.behind_dice)
    standing = view.active_die is not None and not position.in_hand and view.active_die < len(position.dice)
    scene = Scene(
        position,
        replace(marks, chosen=frozenset()),
        theme.disc_inks(view.game.details.game_set),
        active=position.dice[view.active_die or 0].cell if standing else None,
        recent=marks.chosen,
        stickers=False,
    )
    unseen = frozenset([view.question.cell] if view.question else view.out_of_sight)
    if unseen and not view.violations:  # nothing is offered that the answer could make a foul
        scene = without_options(replace(scene, marks=replace(scene.marks, doubts=unseen), active=None))
    details = view.game.details
    if view.phase is Phase.STAND_DICE and not view.is_computers_turn and (details.app_rolls or not details.at_table):
        scene = replace(scene, standing=position.in_hand[view.active_die or 0])
    elif not details.at_table:
        scene = replace(scene, laying=view.player)
    computer_acts = details.computer is not None and view.next_to_act is details.computer
    if view.phase is Phase.OKTO or (computer_acts and not view.violations):
        # Nearly every cell can take an OKTO piece, and the computer's options are not a person's business.
        faint = frozenset() if computer_acts else marks.options
        scene = replace(without_options(scene), faint=faint)
    if view.violations:
        return with_mend(scene, position, view.mend)
    if advice is None or advice.position.mover is None:
        return scene
    if advice.is_computers_turn:
        scene = with_mend(scene, position, {cell: advice.position.at(cell) for cell in view.astray})
    else:
        scene = with_reasons(replace(without_options(scene), recent=frozenset()), advice.position, advice.hint)
    return replace(
        scene,
        advised=frozenset(cell for cell in advice.cells if position.at(cell) != advice.hint.pieces[cell[0]][cell[1]]),
        advised_colour=advice.position.mover,
        advised_dice=tuple(die for die in advice.hint.dice if die not in position.dice),
    )


def without_options(scene: Scene) -> Scene:
    return replace(scene, marks=replace(scene.marks, options=frozenset(), prices={}, by_die=Marks().by_die))
