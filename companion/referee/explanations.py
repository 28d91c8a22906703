"""Weigh the explanations of one round: the evidence for each, times how likely players are to do that.

No placement is listed. Boards are proposed from the evidence, likeliest first, and the rules are asked about each.
"""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from math import prod
from typing import NamedTuple

from companion.referee import priors
from okto import Cell, Colour, Die, Position, is_legal_turn, outcome
from okto.position import Pieces, changes, is_playable, with_marks
from okto.progress import Progress, turn_progress
from okto.rounds import stock_after, with_turn_laid
from okto.unseen import cells_in_reach, may_be_legal, may_become_legal

MOST_PROPOSALS = 100
FAINTEST = 2e-4  # of the weight of a cell's or die's likeliest option; a fainter one is not proposed
NEGLIGIBLE = 0.01  # of the weight found so far


class Course(NamedTuple):
    """One cell's marks through a round: before it, between its two turns, and after it."""

    before: str
    between: str
    after: str


Option = Course | int  # for a die, its face
Options = Mapping[Cell, Mapping[Option, float]]


@dataclass(frozen=True, eq=False)
class Order:
    """The evidence, if this player played first."""

    first: Colour
    options: Options  # with the weight of the evidence for each. Any other cell stays as it is
    weight: float = 1.0
    out_of_turn: float = 0.0  # the chance that they had no right to
    unseen: tuple[frozenset[Cell], frozenset[Cell]] = (frozenset(), frozenset())  # at the end of each turn


@dataclass(frozen=True)
class Case:
    """All that is known of one round. Where `start` has the follower to move, only that turn is left of it."""

    start: Position
    orders: Sequence[Order]
    is_over: bool  # its last turn is finished
    missed: float = 0.0  # the prior that play was missed, so that no turn is what it seems
    was_played_on: bool = False  # in a later round, so this one hardly ended the game
    has_one_turn: bool = False


class Kind(Enum):
    LEGAL = auto()
    HALF_LAID = auto()
    UNSEEN = auto()  # legal only if cells that are out of sight have changed
    FOUL = auto()


class Play(NamedTuple):
    """One turn of an explanation."""

    player: Colour
    before: Position
    after: Pieces
    kind: Kind
    is_finished: bool
    blame: float  # the chance that the player is at fault, if this explanation holds


class Explanation(NamedTuple):
    order: Order
    picks: Mapping[Cell, Option]
    plays: tuple[Play, ...]
    weight: float

    def play_of(self, player: Colour) -> Play | None:
        return next((play for play in self.plays if play.player is player), None)


@dataclass(frozen=True)
class Weighing:
    explanations: Sequence[Explanation]  # in the order of the evidence for them alone
    total: float  # their weights, and that of the legal ones that the search may have stopped short of

    @cached_property
    def best(self) -> Explanation:
        return max(self.explanations, key=lambda each: each.weight)

    def foul_chance(self, player: Colour) -> float:
        return sum(weight * play.blame for weight, play in self._plays(player)) / self.total

    def legal_chance(self, player: Colour) -> float:
        """That the turn is legal as far as it has been laid."""
        legal = (w * (1 - play.blame) for w, play in self._plays(player) if play.kind in (Kind.LEGAL, Kind.HALF_LAID))
        return sum(legal) / self.total

    def doubt_of(self, order: Order) -> float:
        """The chance that the other player played first."""
        return sum(each.weight for each in self.explanations if each.order is not order) / self.total

    def _plays(self, player: Colour) -> Iterator[tuple[float, Play]]:
        return ((each.weight, play) for each in self.explanations if (play := each.play_of(player)))


def weigh(case: Case) -> Weighing:
    """Stops once what is left could not change the decision, or at a fixed count, so that every machine agrees."""
    found: list[Explanation] = []
    ranked = [(order, _ranked(order.options)) for order in case.orders]
    left = sum(order.weight * prod(sum(w for _, w in each) for each in options.values()) for order, options in ranked)
    total = innocent = 0.0
    for evidence, order, picks in heapq.merge(*(_proposals(*each) for each in ranked), key=lambda each: -each[0]):
        if len(found) == MOST_PROPOSALS:
            # Of what is left, about as many may be legal as one in all those that were tried.
            return Weighing(found, total + max(evidence, left / MOST_PROPOSALS))
        found.append(explanation := explain(case, order, picks, evidence))
        total, left = total + explanation.weight, left - evidence
        innocent += explanation.weight * all(play.kind is not Kind.FOUL for play in explanation.plays)
        # Against an innocent explanation, what is left matters only if it is a foul.
        if left * (priors.FOUL if innocent > total / 2 and left < innocent else 1) < NEGLIGIBLE * total:
            break
    return Weighing(found, total)


def with_pieces(position: Position, pieces: Pieces) -> Position:
    """As if these had been its pieces all along: discs go to and from the stock, and none is sacrificed."""
    if pieces == position.pieces:
        return position
    stock = stock_after(replace(position, rules=replace(position.rules, sacrifice=False)), pieces)
    return replace(position, pieces=pieces, stock=stock)


def explain(case: Case, order: Order, picks: Mapping[Cell, Option], evidence: float = 1.0) -> Explanation:
    at = case.start.at
    courses = {cell: pick for cell, pick in picks.items() if isinstance(pick, Course) and pick != (at(cell),) * 3}
    dice = tuple(Die(cell, pick) for cell, pick in picks.items() if isinstance(pick, int))
    before, between, after = (
        with_marks(case.start.pieces, {cell: course[stage] for cell, course in courses.items()}) for stage in range(3)
    )
    roller = case.start.roller if case.has_one_turn else order.first
    start = replace(with_pieces(case.start, before), dice=dice, in_hand=(), roller=roller, mover=order.first)
    played, ended = _played(start, between)
    has_follower = not case.has_one_turn and (after != between or (case.is_over and not ended))
    first, prior = _play(case, start, between, has_follower or case.is_over, order.unseen[0])
    if between == before:  # nobody is out of turn who lays nothing
        prior *= 1 - order.out_of_turn
    else:
        first = first._replace(blame=1 - (1 - first.blame) * (1 - order.out_of_turn))
    plays = [first]
    if has_follower:
        if before == between != after and first.kind is Kind.FOUL:  # that is the other order: the follower played first
            plays[0], prior = first._replace(blame=0), case.missed
        following = replace(played, mover=order.first.other, okto_played=False, played=())
        second, its_prior = _play(case, following, after, case.is_over, order.unseen[1])
        plays, prior, ended = [*plays, second], prior * its_prior, _played(following, after)[1]
    if ended and case.was_played_on:
        prior *= priors.FOUL
    return Explanation(order, picks, tuple(plays), evidence * prior)


@lru_cache(maxsize=256)
def _played(before: Position, after: Pieces) -> tuple[Position, bool]:
    """The position once a turn stands, and whether it ends the game."""
    position = with_turn_laid(before, after)
    return position, outcome(position) is not None


def _play(
    case: Case, before: Position, after: Pieces, is_finished: bool, unseen: frozenset[Cell]
) -> tuple[Play, float]:
    """With its prior."""
    player = before.mover or Colour.RED
    if unseen:
        unseen &= set(changes(before.pieces, after)).union(*(cells_in_reach(before.board, die) for die in before.dice))
    kind = _kind(before, after, is_finished, unseen)
    if kind is not Kind.FOUL:
        return Play(player, before, after, kind, is_finished, 0), priors.UNSEEN_CHANGE if kind is Kind.UNSEEN else 1
    removed = [old.lower() for old, new in changes(before.pieces, after).values() if new == "."]
    foul = priors.FOUL * prod(priors.OWN_REMOVED if old == player.mark else priors.RIVAL_REMOVED for old in removed)
    return Play(player, before, after, kind, is_finished, foul / (foul + case.missed)), foul + case.missed


@lru_cache(maxsize=4096)
def _kind(before: Position, after: Pieces, is_finished: bool, unseen: frozenset[Cell]) -> Kind:
    if not is_playable(before):  # the record has more discs than the set
        return Kind.UNSEEN
    if is_legal_turn(before, after):
        return Kind.LEGAL
    if outcome(before):
        return Kind.FOUL
    if not is_finished and (after == before.pieces or progress(before, after)):
        return Kind.HALF_LAID
    could_be = may_be_legal if is_finished else may_become_legal
    return Kind.UNSEEN if unseen and could_be(before, after, unseen) else Kind.FOUL


@lru_cache(maxsize=256)
def progress(before: Position, now: Pieces) -> Progress | None:
    return turn_progress(before, now)


Ranked = dict[Cell, list[tuple[Option, float]]]


def _ranked(options: Options) -> Ranked:
    ranked = {cell: sorted(each.items(), key=lambda option: -option[1]) for cell, each in options.items()}
    return {cell: [option for option in each if option[1] >= FAINTEST * each[0][1]] for cell, each in ranked.items()}


def _proposals(order: Order, ranked: Ranked) -> Iterator[tuple[float, Order, dict[Cell, Option]]]:
    """Every way to pick one option for each cell and die, by falling weight."""
    likeliest = {cell: options[0][0] for cell, options in ranked.items()}
    doubtful = [(cell, options) for cell, options in ranked.items() if len(options) > 1]
    queue = [(-order.weight * prod(options[0][1] for options in ranked.values()), (0,) * len(doubtful), 0)]
    while queue:
        weight, ranks, last_stepped = heapq.heappop(queue)
        stepped = {cell: options[rank][0] for (cell, options), rank in zip(doubtful, ranks, strict=True) if rank}
        yield -weight, order, likeliest | stepped
        # Stepping on only from the last one stepped reaches each way once.
        for at in range(last_stepped, len(doubtful)):
            options, rank = doubtful[at][1], ranks[at]
            if rank + 1 < len(options):
                lower = weight * options[rank + 1][1] / options[rank][1]
                heapq.heappush(queue, (lower, (*ranks[:at], rank + 1, *ranks[at + 1 :]), at))
