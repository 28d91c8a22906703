"""Choose a turn. Cheap gains shortlist the candidates, the evaluation ranks them, and the follower answers the best."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple, TypeVar

from okto.bits import each_bit
from okto.computer.effort import Effort
from okto.computer.evaluation import FOLLOWER, ROLLER, WON, Gains, Prospect
from okto.computer.groups import Stand, prey_of, promising_groups
from okto.computer.levels import Breadth
from okto.computer.wins import Play, WinSearch, points_to_connect

STEPS_PER_CANDIDATE = 60
WIN_POSITIONS = 6000  # the most that the search for the mover's win may add
THREAT_POSITIONS = 100  # the same for the follower's win in reply to one turn
STACK_RISK = 0.06  # the least, in log-odds, for which one of the few immortals is spent
Item = TypeVar("Item")


class Line(NamedTuple):
    """A turn or the start of one, and its score for the player who makes it."""

    score: float
    after: Prospect
    plays: tuple[Play, ...] = ()
    okto: int = 0

    @property
    def origins(self) -> int:
        return sum(play.die.origin for play in self.plays)


def best_first(lines: Iterable[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: -line.score)


class Planner:
    """Plans for `side`. `standing` holds the dice on the board, played or not; the follower will play them too."""

    def __init__(
        self,
        start: Prospect,
        side: int,
        standing: Sequence[Stand],
        breadth: Breadth,
        rng: random.Random,
        effort: Effort,
    ) -> None:
        self.start, self.side, self.standing = start, side, tuple(standing)
        self.breadth, self.rng, self.effort = breadth, rng, effort
        self.layout = start.ground.layout
        self.blocked = sum(die.origin for die in standing)
        self._slopes = start.own_slopes(side) if breadth.heedless else start.slopes()
        self._score = Prospect.own_score if breadth.heedless else Prospect.score
        self._gains: dict[tuple[Prospect, int], Gains] = {}
        self._limit = effort.positions + breadth.positions

    def plan(self, dice: Sequence[Stand], okto_open: bool = False) -> Line:
        """The best turn found with the dice still to play. One in hand has the origin 0."""
        if self.breadth.finds_wins and (win := self._win(dice, okto_open)):
            return win
        self._limit = self.effort.positions + self.breadth.positions
        okto = self._okto_piece(dice) if okto_open else 0
        start = self.start.after(self.side, okto)
        if start.winner is not None:
            return Line(start.score(self.side), start, (), okto)
        lines = (
            self._turns(start, self.side, dice, self.blocked, self.breadth.standing)
            if all(die.origin for die in dice)
            else self._turns_from_hand(start, dice)
        )
        finalists = best_first(map(self._blurred, lines))[: self.breadth.finalists]
        if self.breadth.replies:
            finalists = best_first(self._blurred(self.answered(line)) for line in self._while_fresh(finalists))
        return finalists[0]._replace(okto=okto)

    def answered(self, line: Line) -> Line:
        """A whole turn with its true score: that at the end of the round, after the follower's best answer."""
        if self.side == FOLLOWER or line.after.winner is not None:
            return line._replace(score=line.after.score(self.side))
        dice = sorted({*self.standing, *(play.die for play in line.plays)})
        blocked = self.blocked | line.origins
        if self.breadth.finds_wins:
            threats = WinSearch(line.after, FOLLOWER, blocked, self.effort, self.effort.positions + THREAT_POSITIONS)
            if threats.find(dice):
                return line._replace(score=-WON)
        answers = self._turns(line.after, FOLLOWER, dice, blocked, 1 + self.breadth.replies)
        return line._replace(score=-answers[0].score)

    def stacks(self, line: Line, allowed: int) -> int:
        """Which of the turn's pieces to make immortal. A disc stays in stock, so each placement stays legal."""
        now, stacks = line.after, 0
        if not allowed or now.winner is not None:
            return 0
        exposed = now.mortals(self.side) & ~self.start.pieces[self.side] & self.layout.around(now.free)
        risks = sorted(((self._risk(now, bit), bit) for bit in each_bit(exposed)), reverse=True)
        for risk, bit in risks[:allowed]:
            stacked = now.after(self.side, 0, bit)
            cost = now.score(self.side) - stacked.score(self.side)  # of the second disc, where discs are short
            if stacked.winner is None and risk > STACK_RISK + max(0, cost):
                now, stacks = stacked, stacks | bit
        return stacks

    def _risk(self, prospect: Prospect, bit: int) -> float:
        """What losing this piece would cost, times the chance that a roll can pay for it."""
        self.effort.spend(positions=1)
        too_low = (2 * self.layout.value[bit] - 1) / 8
        return (1 - too_low**2) * (prospect.score(self.side) - prospect.after(1 - self.side, bit).score(self.side))

    def ranked(self, die: Stand) -> list[int]:
        """The best of a standing die's placements, if it is played next; the best first."""
        lines = self._placements(Line(0.0, self.start), self.side, die, self.blocked, self.breadth.standing)
        return [line.plays[0].cells for line in lines]

    def _while_fresh(self, items: Iterable[Item]) -> Iterator[Item]:
        """The first item, and the rest for as long as the work allowed lasts."""
        for item in items:
            yield item
            if self.effort.positions > self._limit:
                return

    def _blurred(self, line: Line) -> Line:
        if not self.breadth.blur:
            return line
        return line._replace(score=line.score + self.rng.gauss(0, self.breadth.blur))

    def _gains_at(self, prospect: Prospect, side: int) -> Gains:
        if (prospect, side) not in self._gains:
            self._gains[prospect, side] = Gains(prospect, side, self._slopes)
            self.effort.spend(positions=1)
        return self._gains[prospect, side]

    def _placements(self, line: Line, side: int, die: Stand, blocked: int, count: int) -> list[Line]:
        """The line, continued by each of the die's `count` most promising placements; the best first."""
        before = line.after
        if before.winner is not None:
            return [line._replace(plays=(*line.plays, Play(die, 0)))]
        gains, enough = self._gains_at(before, side), STEPS_PER_CANDIDATE * (count + 1)
        lines = []
        for group in promising_groups(before, side, die, blocked, gains, enough, self.effort)[:count]:
            after = before.after(side, group)
            lines.append(Line(self._score(after, side), after, (*line.plays, Play(die, group))))
        self.effort.spend(positions=len(lines))
        return best_first(lines)

    def _turns(self, start: Prospect, side: int, dice: Sequence[Stand], blocked: int, count: int) -> list[Line]:
        """Turns with dice that stand, in either order; the best first."""
        lines: list[Line] = []
        for order in permutations(dice):
            begun = self._placements(Line(0.0, start), side, order[0], blocked, count)
            if len(order) == 1:
                return begun
            for line in self._while_fresh(begun[: 1 + count // 4]):
                lines += self._placements(line, side, order[1], blocked, count)
        return best_first({line.after.pieces: line for line in lines}.values())

    def _turns_from_hand(self, start: Prospect, dice: Sequence[Stand]) -> list[Line]:
        """The roller's turns: the best few first dice, each with the best few second ones."""
        root, breadth = Line(0.0, start), self.breadth
        leads = best_first(line for die in sorted(set(dice)) for line in self._stood(root, die, breadth.stands))
        lines: list[Line] = []
        tried: set[Stand] = set()
        for lead in leads:
            first = lead.plays[0].die
            second = dice[1] if dice[0] in (first, Stand(first.value, 0)) else dice[0]
            if first in tried or not (second.origin or lead.after.free & ~self.blocked & ~first.origin):
                continue
            tried.add(first)
            lines += self._stood(lead, second, (breadth.stands + 1) // 2)[: 1 + breadth.finalists // breadth.leads]
            if len(tried) == breadth.leads or self.effort.positions > self._limit:
                break
        return lines or self._turns_on_first_cells(start, dice)

    def _turns_on_first_cells(self, start: Prospect, dice: Sequence[Stand]) -> list[Line]:
        """For a board so full that each first placement would take the second die's cell."""
        cells = each_bit(start.free & ~self.blocked)
        stood = [Stand(die.value, die.origin or next(cells)) for die in dice]
        return self._turns(start, ROLLER, stood, sum(die.origin for die in stood), self.breadth.standing)

    def _stood(self, line: Line, die: Stand, count: int) -> list[Line]:
        """The line continued by a die on each of `count` cells, scored after the follower has used that die too."""
        blocked = self.blocked | line.origins
        origins = [die.origin] if die.origin else self._origins(line.after, die.value, blocked, count)
        width = self.breadth.standing if die.origin else self.breadth.placements
        lines = []
        for origin in self._while_fresh(origins):
            stand, best = Stand(die.value, origin), -2 * WON
            for placed in self._placements(line, ROLLER, stand, blocked, width):
                if placed.score < best:  # an answer seldom helps the roller, so this one cannot catch up
                    break
                if self.breadth.replies and placed.after.winner is None:
                    answer = self._placements(placed, FOLLOWER, stand, blocked, self.breadth.replies)[0]
                    placed = placed._replace(score=-answer.score)
                best = max(best, placed.score)
                lines.append(self._blurred(placed))
        return best_first(lines)

    def _origins(self, prospect: Prospect, value: int, blocked: int, count: int) -> list[int]:
        """The `count` cells whose neighbours promise the roller most and leave the follower least, and a quiet one."""
        layout, free = self.layout, prospect.free & ~blocked
        affordable = sum(cells for worth, cells in layout.worth.items() if worth <= value) & free
        prey = sum(cells for worth, cells in layout.worth.items() if 2 * worth <= value) & prey_of(prospect, ROLLER)
        mine, theirs = self._gains_at(prospect, ROLLER), self._gains_at(prospect, FOLLOWER)
        promise, stir = {}, {}
        for origin in each_bit(free):
            near = sorted(each_bit(layout.around(origin) & (affordable | prey)), key=mine.__getitem__, reverse=True)
            promise[origin] = self.rng.gauss(0, 1e-6 + self.breadth.blur / 4)
            stir[origin] = len(near) + self.rng.random()
            if near:
                best = near.pop(0)
                promise[origin] += mine[best]
                if near and layout.points(best | near[0]) <= value:
                    promise[origin] += mine[near.pop(0)] / 2
                promise[origin] -= max((theirs[bit] for bit in near if bit & free), default=0) / 2
        self.effort.spend(steps=5 * len(promise))
        chosen = sorted(promise, key=promise.__getitem__, reverse=True)[:count]
        quiet = min(stir, key=stir.__getitem__)
        return chosen if quiet in chosen else [*chosen, quiet]

    def _okto_cells(self, dice: Sequence[Stand]) -> Iterator[int]:
        """Where the free piece may go: it must leave room for the dice, and the stock must cover its sacrifice."""
        start = self.start
        cells = start.pieces[FOLLOWER] & ~start.immortals
        if (start.free & ~self.blocked).bit_count() > sum(not die.origin for die in dice):
            cells |= start.free & ~self.blocked
        for bit in each_bit(cells):
            sacrifice = self.layout.value[bit] if start.ground.rules.sacrifice and not bit & start.free else 0
            if 1 + sacrifice <= start.stock[ROLLER]:
                yield bit

    def _okto_piece(self, dice: Sequence[Stand]) -> int:
        gains = self._gains_at(self.start, ROLLER)
        cells = [0, *sorted(self._okto_cells(dice), key=gains.__getitem__, reverse=True)[: self.breadth.stands]]
        self.effort.spend(positions=len(cells))
        return max(cells, key=lambda bit: self._score(self.start.after(ROLLER, bit), ROLLER))

    def _win(self, dice: Sequence[Stand], okto_open: bool) -> Line | None:
        points, starts = sum(die.value for die in dice), []
        for okto in [0, *self._okto_cells(dice)] if okto_open else [0]:
            start = self.start.after(self.side, okto)
            if start.winner == self.side:
                return Line(WON, start, (), okto)
            self.effort.spend(positions=1)
            if start.winner is None and (needed := points_to_connect(start, self.side, points)) is not None:
                starts.append((needed, okto, start))
        limit = self.effort.positions + WIN_POSITIONS
        for _, okto, after in sorted(starts):
            if plays := WinSearch(after, self.side, self.blocked, self.effort, limit).find(dice):
                for play in plays:
                    after = after.after(self.side, play.cells)
                return Line(WON, after, plays, okto)
        return None
