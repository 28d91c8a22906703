"""What a tap would do, shown while a finger, the pointer or the keyboard's cursor is on a cell."""

from dataclasses import replace
from functools import lru_cache

from companion.game.spare_die import with_spare_die
from companion.ui.board.scene import Scene
from okto import Cell, Die, Position, legal_placements
from okto.position import free_cells


def previewed(scene: Scene, cell: Cell) -> Scene:
    position = scene.position
    if position is None:
        return scene
    if scene.standing and cell in free_cells(position):
        die = Die(cell, scene.standing)
        others = tuple(each for each in scene.advised_dice if each.cell != cell)
        return replace(scene, advised_dice=(*others, die), faint=_could_pay_for(position, die))
    if scene.laying and cell in scene.marks.options | scene.faint:
        return replace(scene, advised=scene.advised | {cell}, advised_colour=scene.laying)
    return scene


@lru_cache(maxsize=64)
def _could_pay_for(position: Position, die: Die) -> frozenset[Cell]:
    """While the other die is still in hand, it is taken to stand out of the way."""
    stood = replace(position, dice=(die, *position.dice), in_hand=())
    return frozenset(legal_placements(stood if position.dice else with_spare_die(stood), 0).cells())
