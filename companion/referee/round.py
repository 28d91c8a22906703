"""One round as the referee rules on it: which turns are finished, and what stands in the open one."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from companion.referee import priors
from companion.referee.cases import case_of
from companion.referee.decision import is_clear, question, ruled_turn
from companion.referee.evidence import MARKS, Evidence
from companion.referee.explanations import Kind, Play, progress, weigh
from companion.referee.rulings import Phase, Question, Status
from companion.referee.span import Setting, Span
from companion.referee.stands import Stand
from okto import Cell, Colour, Position, Turn, outcome
from okto.conduct import may_be_okto_piece, with_moved_dice
from okto.position import Pieces, changes, with_marks
from okto.rounds import after_turn
from okto.state import position_after
from okto.unseen import cells_in_reach


def unwatched_turns(start: Position, pieces: Pieces) -> tuple[Turn, ...]:
    """What each colour did with no dice in view. It cannot be judged."""
    turns, changed = [], changes(start.pieces, pieces).items()
    for colour in Colour:
        own = {cell: new for cell, (old, new) in changed if (old if new == "." else new).lower() == colour.mark}
        if own:
            turns.append(Turn(replace(start, dice=(), mover=colour), with_marks(start.pieces, own), None))
            start = after_turn(turns[-1].before, turns[-1].after)
    return tuple(turns)


@dataclass(frozen=True)
class Sight:
    """What the camera shows at present."""

    evidence: Evidence
    under_hands: frozenset[Cell]


class Round:
    """`earlier` is the last ruling on the same dice. A foul that it called, or a turn that it ended, holds."""

    def __init__(
        self, sight: Sight, setting: Setting, stand: Stand, following: Stand | None, earlier: "Round | None"
    ) -> None:
        self.stand, self._sight, self._following, self._given = stand, sight, following, setting
        self.ruled: list[Turn] = []  # each of its turns so far, finished or not
        self.is_stale = False  # a person has overruled some of its evidence
        self._span = Span(sight.evidence, setting, stand, following)
        self.unwatched = self._unwatched(setting.start)
        if self.unwatched:
            setting = replace(setting, start=position_after(self.unwatched[-1].before, self.unwatched[-1].after))
        self.setting = setting = replace(setting, doubt_of_roller=self._doubt_of_roller(setting))
        self._has_next_dice = following is not None and len(following.dice) == 2
        self._accused = {turn.player for turn in earlier.ruled if turn.legal is False} if earlier else set()
        self._rule(is_over=stand.lifted is not None)
        self._shares_a_die = bool(following and not stand.was_cleared and following.dice_in_common(stand))
        # Once a round is complete, one die that stays where it was is the next roll's.
        self._has_moved_die = self._shares_a_die and self._was_cut_short
        if self._has_moved_die:
            self._rule(is_over=False)
        self._doubt_of_win = self._weakest_of_winning_path()
        self._finished = self._count_finished(earlier)

    def still_holds(self, sight: Sight, setting: Setting, following: Stand | None) -> bool:
        """Whether nothing new bears on it: the next dice stand, and no cell that it lacks has come into view."""
        span = self._span
        is_as_given = following is self._following and setting == self._given
        if self.is_stale or not (self._has_next_dice and is_as_given and (self.is_over or self.is_unplayed)):
            return False
        return not (sight.evidence.latest.seen & (span.ends > span.looks.now)).any()

    @property
    def turns(self) -> list[Turn]:
        """The finished ones."""
        turns = self.ruled[: self._finished]
        if self._has_moved_die and self._is_left_behind and self._plays[-1].kind is Kind.HALF_LAID:
            turns[-1] = self._with_moved_die(turns[-1]) if turns[-1].changed else turns[-1]
        return turns

    @property
    def open_turn(self) -> Turn | None:
        if self._finished < len(self.ruled):
            return self.ruled[self._finished]
        return None

    @cached_property
    def is_over(self) -> bool:
        last = self.ruled[-1]
        ends_it = self.case.is_over or self._is_left_behind or outcome(after_turn(last.before, last.after))
        return self.open_turn is None and bool(ends_it or last.player is not last.before.roller)

    @property
    def is_complete(self) -> bool:
        """Both have played, and legally."""
        last = self.ruled[-1]
        return last.player is not last.before.roller and all(turn.legal for turn in self.ruled)

    @cached_property
    def is_unplayed(self) -> bool:
        """The dice only lay where they fell, or were tried on these cells. An OKTO piece may have come meanwhile."""
        first, following = self.ruled[0].before, self._following
        laid = {cell for cell in changes(first.pieces, self.pieces) if self._span.has_plainly_changed(cell, first)}
        was_there = self._span.changed_between_rounds(first.pieces).keys() >= laid
        if self.stand.lifted is None or self.case.has_one_turn or len(laid) > 1 or not (was_there or first.okto_open):
            return False
        is_same_roll = following is not None and (self._shares_a_die or following.has_the_roll_of(self.stand))
        return is_same_roll or not self.is_complete

    def setting_after(self) -> Setting:
        """Of the next round."""
        last, best = self.ruled[-1], self._weighing.best
        start = position_after(last.before, last.after)
        is_in_order = best.order.out_of_turn < priors.WITHDRAW_BELOW
        knows_roller = is_in_order and self._weighing.doubt_of(best.order) <= 1 - priors.SETTLE_FROM
        if not outcome(start) and (self._has_moved_die or not knows_roller):
            start = replace(start, dice=(), roller=None, mover=None)
        is_vague = self.case.missed >= priors.MISSED_PLAY_AFTER_A_GAP or not any(turn.changed for turn in self.ruled)
        doubt = priors.UNSEEN_CHANGE if is_vague else priors.UNSEEN_PASSES + self._weighing.doubt_of(best.order)
        return Setting(
            start,
            self.stand.lifted or self._sight.evidence.now,
            doubt_of_roller=doubt,
            is_whole=not self._has_moved_die,
        )

    @property
    def turn_start(self) -> Position:
        if self.open_turn is None:
            return position_after(self.ruled[-1].before, self.ruled[-1].after)
        start = self.open_turn.before
        is_anyones = self.setting.start.roller is None and len(self.ruled) == 1 and not self.open_turn.changed
        return replace(start, roller=None, mover=None) if is_anyones else start

    @property
    def pieces(self) -> Pieces:
        return self.ruled[-1].after

    @property
    def has_plain_piece(self) -> bool:
        start = self.ruled[0].before
        return any(self._span.has_plainly_changed(cell, start) for cell in changes(start.pieces, self.pieces))

    def question(self) -> Question | None:
        unsettled = [turn.player for turn in self.ruled if turn.legal is not False]
        return self._doubt_of_win or question(self._weighing, unsettled)

    def status(self) -> Status:
        """Of a round that is not over."""
        turn, start, clear = self.open_turn, self.turn_start, is_clear(self._weighing.best)
        if turn is None:  # the follower has begun, and lifted those pieces again
            return Status(Phase.TO_PLAY, start.mover, progress(start, start.pieces), is_clear=clear)
        play = self._plays[self._finished]
        if self._has_moved_die:
            mover = turn.player if play.kind is Kind.HALF_LAID and turn.changed else None
            return Status(Phase.FOUL, mover, violations=self._with_moved_die(turn).violations)
        if self._is_placing_dice:
            return Status(Phase.TO_PLAY, self.setting.start.roller, is_clear=False)
        if turn.legal is False:
            return Status(Phase.FOUL, turn.player, violations=turn.violations)
        if start.mover is None:
            return Status(Phase.TO_PLAY, self.stand.pedestal, is_clear=clear)
        if asked := self._doubt_of_win if play.is_finished else self.question():
            return Status(Phase.UNSURE, turn.player, question=asked)
        if turn.legal:
            return Status(Phase.COMPLETE, turn.player, is_clear=clear)
        if play.kind is not Kind.HALF_LAID:
            return Status(Phase.UNSURE, turn.player)
        phase, hidden = Phase.IN_PROGRESS if turn.changed else Phase.TO_PLAY, self._lastingly_hidden(play)
        return Status(
            phase, turn.player, progress(start, turn.after), is_clear=clear and not hidden, out_of_sight=hidden
        )

    def _rule(self, *, is_over: bool) -> None:
        self.case = case_of(self._span, self.setting, is_over=is_over)
        self._weighing = weigh(self.case)
        self._plays = self._weighing.best.plays
        self.ruled = [ruled_turn(self.case, self._weighing, play, self._accused) for play in self._plays]

    @property
    def _is_placing_dice(self) -> bool:
        """Whether a die is in the roller's hand before any piece is played. A lone disc may be its pedestal."""
        is_in_hand = self.stand.lifted is None and not all(die.is_standing for die in self.stand.dice)
        first = self.ruled[0]
        return is_in_hand and not self.case.has_one_turn and len(changes(first.before.pieces, self.pieces)) <= 1

    @property
    def _was_cut_short(self) -> bool:
        """Whether the turn that was being laid, or the one still to come, is a foul if the round ends here."""
        unfinished = self.ruled[-1:] if self.ruled[-1].changed else self.ruled
        return any(turn.legal is False for turn in unfinished)

    def _unwatched(self, start: Position) -> tuple[Turn, ...]:
        pieces = with_marks(start.pieces, {} if start.dice else self._span.changed_between_rounds(start.pieces))
        return () if may_be_okto_piece(start, pieces) else unwatched_turns(start, pieces)

    def _doubt_of_roller(self, setting: Setting) -> float:
        """Anything like a die since the last round may have been a round that both passed."""
        like = min(self._span.dice_like_things(self.stand.cells), priors.UNSEEN_CHANGE)
        return max(setting.doubt_of_roller, like) if setting.doubt_of_roller else 0

    @property
    def _is_left_behind(self) -> bool:
        """Other dice have been played, or have come and gone."""
        return self._following is not None and (self.case.was_played_on or self._following.was_cleared)

    def _count_finished(self, earlier: "Round | None") -> int:
        last = self.ruled[-1]
        wins = last.legal and outcome(after_turn(last.before, last.after)) and not self._doubt_of_win
        if wins or self._is_left_behind:
            return len(self.ruled)
        for index, (play, turn) in enumerate(zip(self._plays, self.ruled, strict=True)):
            was_finished = earlier is not None and any(
                (each.player, each.after, each.legal) == (turn.player, turn.after, turn.legal or False)
                for each in earlier.turns
                if each.before.mover is each.before.roller
            )
            waits = not self._has_next_dice and not turn.legal and self._will_show_more(play, turn, index)
            if not was_finished and (not play.is_finished or waits or (turn is last and self._doubt_of_win)):
                return index
        return len(self.ruled)

    def _unseen_in_reach(self, play: Play, index: int) -> frozenset[Cell]:
        unseen = self._weighing.best.order.unseen[index]
        return frozenset().union(*(unseen & cells_in_reach(play.before.board, die) for die in play.before.dice))

    def _will_show_more(self, play: Play, turn: Turn, index: int) -> bool:
        """A hand that came during the turn will soon go. A foul also waits for the dice to go, to be recorded whole."""
        return any(
            self._span.looks.seen[self._span.began :, *cell].any()
            if cell in self._sight.under_hands
            else turn.legal is False
            for cell in self._unseen_in_reach(play, index)
        )

    def _lastingly_hidden(self, play: Play) -> tuple[Cell, ...]:
        """The free cells behind a die or under a resting thing, on which a piece of this round may lie unseen."""
        if all(
            each.kind is Kind.LEGAL or each.after == each.before.pieces for each in self._plays[: self._finished + 1]
        ):
            return ()
        seen_since = np.asarray(self._span.looks.seen[self._span.began :].any(0))
        free = (cell for cell in self._unseen_in_reach(play, self._finished) if play.after[cell[0]][cell[1]] == ".")
        return tuple(sorted(cell for cell in free if cell not in self._sight.under_hands or not seen_since[cell]))

    def _weakest_of_winning_path(self) -> Question | None:
        """If that cell is too unsure for the win to be announced."""
        last, chances = self.ruled[-1], self._sight.evidence.latest.chances
        ended = outcome(after_turn(last.before, last.after))
        if not ended or not ended.path or outcome(last.before):
            return None
        mark = MARKS.index(ended.winner.mark)
        weakest = min(ended.path, key=lambda cell: chances[cell][mark])
        answers = ended.winner.mark, ended.winner.other.mark, "."
        return Question(weakest, answers) if chances[weakest][mark] < priors.CALL_FROM else None

    def _with_moved_die(self, turn: Turn) -> Turn:
        standing = [die.likeliest for die in self._following.dice] if self._following else []
        return with_moved_dice(turn, [die.likeliest for die in self.stand.dice], standing)
