"""The looks that bear on one round, and the times among them that matter."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from companion.referee import priors
from companion.referee.evidence import MARKS, Evidence, mark_numbers
from companion.referee.stands import Stand
from okto import Cell, Position
from okto.position import Pieces
from okto.unseen import cells_in_reach
from vision.grid import cells_where


@dataclass(frozen=True)
class Setting:
    """Where a round starts from, and what is known of it besides the looks."""

    start: Position
    since: int  # when the round before it ended
    dice_gone: int = 0  # when later dice, which were not played, were lifted
    agreed: int = 0  # when the players last changed the record, which makes it right as of then
    doubt_of_roller: float = priors.UNSEEN_PASSES
    is_whole: bool = True  # it was not joined late


class Span:
    """The looks from the end of the last round until now, and the times among them that matter to this one."""

    def __init__(self, evidence: Evidence, setting: Setting, stand: Stand, following: Stand | None) -> None:
        first = max(0, setting.since - 1)
        self.looks = looks = evidence.since(first)
        self.stand, self.following = stand, following
        self.since, self.began = setting.since - first, max(0, stand.began - first)
        self.opened = max(0, stand.opened - first, setting.agreed - first)
        self.lifted = None if stand.lifted is None else stand.lifted - first
        self.next_began = following.began - first if following else looks.now + 1
        self.next_opened = following.opened - first if following else looks.now
        self.first_seen = looks.first_seen(max(self.since, setting.dice_gone - first))
        # Each cell's last word on the round: the first sight of it once the dice were lifted.
        self.ends = np.full(looks.marks[0].shape, looks.now) if self.lifted is None else looks.first_seen(self.lifted)
        for die in stand.dice:  # a lifted die leaves its pedestal
            self.ends[die.cell] = max(0, die.last_seen - first)
        self.marks, self.sure = looks.at(looks.marks, self.ends), looks.at(looks.sure, self.ends)

    def changed_between_rounds(self, pieces: Pieces) -> dict[Cell, str]:
        """What plainly changed before the dice stood, and has stayed so."""
        looks = self.looks
        marks = looks.marks[self.opened]
        changed = (marks != mark_numbers(pieces)) & (marks == self.marks) & looks.sure[self.opened] & self.sure
        changed &= marks != looks.marks[0]
        return {cell: MARKS[marks[cell]] for cell in cells_where(changed) if cell not in self.stand.cells}

    def has_plainly_changed(self, cell: Cell, start: Position) -> bool:
        return bool(self.sure[cell]) and MARKS[self.marks[cell]] != start.at(cell).lower()

    def dice_like_things(self, known: Collection[Cell]) -> float:
        """The chance that other dice stood on the board before this round's did."""
        like = self.looks.die_like[self.since : self.opened + 1].max(0, initial=0)
        for cell in known:
            like[cell] = 0
        return float(like.max())

    def okto_chance(self) -> float:
        """That the next roll is a double 8."""
        dice = self.following.dice if self.following else []
        return float(dice[0].faces[-1] * dice[1].faces[-1]) if len(dice) == 2 else priors.OKTO

    def has_play_after(self, time: int) -> bool:
        """Whether any cell has plainly gained a piece since then."""
        marks, sure = self.looks.marks, self.looks.sure
        time = min(time, self.looks.now)
        return bool(((marks[-1] != marks[time]) & (marks[-1] > 0) & sure[-1] & self.looks.seen[time]).any())

    def is_under_a_passing_hand(self, cell: Cell) -> bool:
        """Whether it is hidden by something that came after the dice did, and is no die."""
        seen = self.looks.seen[self.began :, *cell]
        return bool(seen.any() and not seen[-1]) and cell not in self.looks.behind_dice[-1]

    def begins_in_a_gap(self, start: Position) -> bool:
        """Whether several pieces came while the dice changed, so that a whole round may lie between two looks."""
        looks, recorded = self.looks, mark_numbers(start.pieces)
        first_marks = looks.at(looks.marks, self.first_seen)
        came_with_the_dice = (self.first_seen > self.opened) & (first_marks != recorded)
        came = set(cells_where(came_with_the_dice & looks.at(looks.sure, self.first_seen)))
        in_reach = (cells_in_reach(start.board, die.likeliest) for die in self.stand.dice)
        return len(came) > 1 and bool(came.difference(*in_reach))  # or else it is only quick play

    def ends_in_a_gap(self) -> bool:
        """The same, as its own dice went."""
        if self.lifted is None:
            return False
        looks = self.looks
        came_late = (self.marks != looks.marks[self.lifted - 1]) & self.sure & looks.seen[self.lifted - 1]
        colours = set(self.marks[came_late].tolist()) - {0}
        return len(colours) > 1 or (came_late & (self.ends >= self.next_began)).sum() > 1
