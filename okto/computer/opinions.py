"""What the computer makes of a position, in the library's own terms."""

import random
from collections.abc import Sequence

from okto.computer.effort import Effort, Stop
from okto.computer.evaluation import FOLLOWER, ROLLER, Prospect, ground_of
from okto.computer.groups import Stand
from okto.computer.levels import BREADTHS, Level
from okto.computer.network import Weakness, chance_of
from okto.computer.planner import Line, Planner
from okto.computer.weights import NETWORK
from okto.paths import outcome
from okto.placements import Placement, legal_placements
from okto.position import Colour, Position, playable
from okto.rounds import with_turn_laid


def prospect_of(position: Position, next_roller: Colour, weakness: Weakness = (0, 0)) -> Prospect:
    ground = ground_of(position.board, position.rules, NETWORK)
    colours = next_roller, next_roller.other
    first, second = (ground.layout.marked(position.pieces, each.mark + each.mark.upper()) for each in colours)
    stock = position.stock.of(next_roller), position.stock.of(next_roller.other)
    prospect = Prospect(ground, (first, second), ground.layout.marked(position.pieces, "RY"), stock, weakness)
    if ended := outcome(position):
        prospect.winner = colours.index(ended.winner)
    return prospect


def planner_for(
    position: Position, level: Level, seed: int = 0, stop: Stop | None = None, opponent_weakness: float = 0
) -> Planner:
    side = ROLLER if position.mover is position.roller else FOLLOWER
    weakness = (opponent_weakness, 0.0) if side == ROLLER else (0.0, opponent_weakness)
    prospect = prospect_of(position, (position.roller or Colour.RED).other, weakness)
    standing = [Stand(die.value, prospect.ground.layout.bit(die.cell)) for die in position.dice]
    rng = random.Random(f"{seed} {position.pieces} {position.in_hand}")
    return Planner(prospect, side, standing, BREADTHS[level], rng, Effort(stop))


def chance_at_turn_end(position: Position, stop: Stop | None = None) -> float:
    """The mover's expected result if their turn ends with the board as it is."""
    planner = planner_for(position, Level.HARD, stop=stop)
    return chance_of(planner.answered(Line(0.0, planner.start)).score)


def chance_after(before: Position, after: Sequence[str], stop: Stop | None = None) -> float:
    """The mover's expected result once their turn has left these pieces. Both dice must stand."""
    playable(before)
    return chance_at_turn_end(with_turn_laid(before, after), stop)


def chance_before_roll(position: Position, roller: Colour) -> float:
    """What `roller` can expect with the dice lifted and theirs to throw."""
    return chance_of(prospect_of(position, roller).score(FOLLOWER))


def best_placements(position: Position, die: int, count: int) -> list[Placement]:
    """The first `count` of `legal_placements` once they are ranked: the computer's best few in order, then the rest."""
    legal = legal_placements(position, die)
    if len(legal) == 1:
        return list(legal[:count])
    planner = planner_for(position, Level.HARD)
    best = []
    for group in planner.ranked(planner.standing[die]):
        captured = group & ~planner.start.free
        best.append(
            Placement(planner.layout.cells(group), planner.layout.points(group) + planner.layout.points(captured))
        )
    return list(dict.fromkeys([*best, *legal[:count]]))[:count]
