"""One round as the referee rules on it: its turns, which of them are finished, and who rolls next."""

from dataclasses import replace
from functools import cached_property

from companion.referee import priors
from companion.referee.cases import case_of
from companion.referee.decision import question, ruled_turn
from companion.referee.evidence import MARKS, Evidence
from companion.referee.explanations import Kind, weigh
from companion.referee.rulings import Question
from companion.referee.span import Setting, Span
from companion.referee.stands import Stand
from okto import Cell, Colour, Position, Turn, outcome
from okto.conduct import may_be_okto_piece, with_moved_dice
from okto.position import Pieces, changes, with_marks
from okto.rounds import next_turn_even_without_dice, with_turn_laid
from okto.unseen import cells_in_reach


def unwatched_turns(start: Position, pieces: Pieces) -> tuple[Turn, ...]:
    """What each colour did with no dice in view. It cannot be judged."""
    turns, changed = [], changes(start.pieces, pieces).items()
    for colour in Colour:
        own = {cell: new for cell, (old, new) in changed if (old if new == "." else new).lower() == colour.mark}
        if own:
            turns.append(Turn(replace(start, dice=(), in_hand=(), mover=colour), with_marks(start.pieces, own), None))
            start = with_turn_laid(turns[-1].before, turns[-1].after)
    return tuple(turns)


class Round:
    """`earlier` is the last ruling on the same dice. A foul that it called, or a turn that it ended, holds."""

    def __init__(
        self, evidence: Evidence, setting: Setting, stand: Stand, following: Stand | None, earlier: "Round | None"
    ) -> None:
        self.stand, self._evidence, self._following, self._given = stand, evidence, following, setting
        self.ruled: list[Turn] = []  # each of its turns so far, finished or not
        self.is_stale = False  # a person has overruled some of its evidence
        self.span = Span(evidence, setting, stand, following)
        self.unwatched = self._unwatched(setting.start)
        if self.unwatched:
            last = self.unwatched[-1]
            setting = replace(setting, start=next_turn_even_without_dice(last.before, last.after))
        self.setting = setting = replace(setting, doubt_of_roller=self._doubt_of_roller(setting))
        self._has_next_dice = following is not None and len(following.dice) == 2
        self._called = [turn for turn in earlier.ruled if turn.legal is False] if earlier else []
        self._rule(is_over=stand.lifted is not None)
        self._shares_a_die = bool(following and not stand.was_cleared and following.dice_in_common(stand))
        # Once a round is complete, one die that stays where it was is the next roll's.
        self.has_moved_die = self._shares_a_die and self._was_cut_short
        if self.has_moved_die:
            self._rule(is_over=False)
        self.doubt_of_win = self._weakest_of_winning_path()
        self._finished = self._count_finished(earlier)

    def still_holds(self, evidence: Evidence, setting: Setting, following: Stand | None) -> bool:
        """Whether nothing new bears on it: the next dice stand, and no cell that it lacks has come into view."""
        span = self.span
        is_as_given = following is self._following and setting == self._given
        if self.is_stale or not (self._has_next_dice and is_as_given and (self.is_over or self.is_unplayed)):
            return False
        return not (evidence.latest.seen & (span.ends > span.looks.now)).any()

    @property
    def turns(self) -> list[Turn]:
        """The finished ones."""
        turns = self.ruled[: self._finished]
        if self.has_moved_die and self._is_left_behind and self.plays[-1].kind is Kind.HALF_LAID:
            turns[-1] = self.with_moved_die(turns[-1]) if turns[-1].changed else turns[-1]
        return turns

    @cached_property
    def is_over(self) -> bool:
        last = self.ruled[-1]
        ends_it = self.case.is_over or self._is_left_behind or outcome(with_turn_laid(last.before, last.after))
        return self._finished == len(self.ruled) and bool(ends_it or last.player is not last.before.roller)

    @property
    def is_complete(self) -> bool:
        """Both have played, and legally."""
        last = self.ruled[-1]
        return last.player is not last.before.roller and all(turn.legal for turn in self.ruled)

    @cached_property
    def is_unplayed(self) -> bool:
        """The dice only lay where they fell, or were tried on these cells. An OKTO piece may have come meanwhile."""
        first, following, laid = self.ruled[0].before, self._following, self.plainly_changed
        was_there = self.span.changed_between_rounds(first.pieces).keys() >= laid
        if self.stand.lifted is None or self.case.has_one_turn or len(laid) > 1 or not (was_there or first.okto_open):
            return False
        is_same_roll = following is not None and (self._shares_a_die or following.has_the_roll_of(self.stand))
        return (is_same_roll and not laid) or not self.is_complete

    def setting_after(self) -> Setting:
        """Of the next round."""
        last, best = self.ruled[-1], self.weighing.best
        start = next_turn_even_without_dice(last.before, last.after)
        is_in_order = best.order.out_of_turn < priors.WITHDRAW_BELOW
        knows_roller = is_in_order and self.weighing.doubt_of(best.order) <= 1 - priors.SETTLE_FROM
        if not outcome(start) and (self.has_moved_die or not knows_roller):
            start = replace(start, dice=(), roller=None, mover=None)
        is_vague = self.case.missed >= priors.MISSED_PLAY_AFTER_A_GAP or not any(turn.changed for turn in self.ruled)
        doubt = priors.UNSEEN_CHANGE if is_vague else priors.UNSEEN_PASSES + self.weighing.doubt_of(best.order)
        is_whole = not self.has_moved_die and not self.span.ends_in_a_gap()
        return Setting(start, self.stand.lifted or self._evidence.now, doubt_of_roller=doubt, is_whole=is_whole)

    @property
    def turn_start(self) -> Position:
        if self._finished == len(self.ruled):
            return next_turn_even_without_dice(self.ruled[-1].before, self.ruled[-1].after)
        start = self.ruled[self._finished].before
        is_anyones = self.setting.start.roller is None and len(self.ruled) == 1 and not self.ruled[0].changed
        return replace(start, roller=None, mover=None) if is_anyones else start

    @property
    def pieces(self) -> Pieces:
        return self.ruled[-1].after

    @property
    def plainly_changed(self) -> set[Cell]:
        start = self.ruled[0].before
        return {cell for cell in changes(start.pieces, self.pieces) if self.span.has_plainly_changed(cell, start)}

    def unseen_in_reach(self, index: int) -> frozenset[Cell]:
        """The cells that one of its turns could reach, and that have not been seen since."""
        unseen, start = self.weighing.best.order.unseen[index], self.plays[index].before
        return frozenset().union(*(unseen & cells_in_reach(start.board, die) for die in start.dice))

    def question(self) -> Question | None:
        unsettled = [turn.player for turn in self.ruled if turn.legal is not False]
        return self.doubt_of_win or question(self.weighing, unsettled)

    def _rule(self, *, is_over: bool) -> None:
        self.case = case_of(self.span, self.setting, is_over=is_over)
        self.weighing = weigh(self.case)
        self.plays = self.weighing.best.plays
        self.ruled = [ruled_turn(self.case, self.weighing, play, self._called) for play in self.plays]

    @property
    def _was_cut_short(self) -> bool:
        """Whether the turn that was being laid, or the one still to come, is a foul if the round ends here."""
        unfinished = self.ruled[-1:] if self.ruled[-1].changed else self.ruled
        return any(turn.legal is False for turn in unfinished)

    def _unwatched(self, start: Position) -> tuple[Turn, ...]:
        pieces = with_marks(start.pieces, {} if start.dice else self.span.changed_between_rounds(start.pieces))
        return () if may_be_okto_piece(start, pieces) else unwatched_turns(start, pieces)

    def _doubt_of_roller(self, setting: Setting) -> float:
        """Anything like a die since the last round may have been a round that both passed."""
        like = min(self.span.dice_like_things(self.stand.cells), priors.UNSEEN_CHANGE)
        return max(setting.doubt_of_roller, like) if setting.doubt_of_roller else 0

    @property
    def _is_left_behind(self) -> bool:
        """Other dice have been played, or have come and gone."""
        return self._following is not None and (self.case.was_played_on or self._following.was_cleared)

    def _count_finished(self, earlier: "Round | None") -> int:
        last = self.ruled[-1]
        wins = last.legal and outcome(with_turn_laid(last.before, last.after)) and not self.doubt_of_win
        if wins or self._is_left_behind:
            return len(self.ruled)
        for index, (play, turn) in enumerate(zip(self.plays, self.ruled, strict=True)):
            was_finished = earlier is not None and any(
                (each.player, each.after, each.legal) == (turn.player, turn.after, turn.legal or False)
                for each in earlier.turns
                if each.before.mover is each.before.roller
            )
            waits = not self._has_next_dice and not turn.legal and self._will_show_more(index)
            if not was_finished and (not play.is_finished or waits or (turn is last and self.doubt_of_win)):
                return index
        return len(self.ruled)

    def _will_show_more(self, index: int) -> bool:
        """A passing hand will soon go. A foul also waits for what the dice hide, so that it is recorded whole."""
        unseen = self.unseen_in_reach(index)
        is_behind_dice = self.ruled[index].legal is False and bool(unseen & self._evidence.latest.behind_dice)
        return is_behind_dice or any(map(self.span.is_under_a_passing_hand, unseen))

    def _weakest_of_winning_path(self) -> Question | None:
        """If that cell is too unsure for the win to be announced."""
        last, chances = self.ruled[-1], self._evidence.latest.chances
        ended = outcome(with_turn_laid(last.before, last.after))
        if not ended or not ended.path or outcome(last.before):
            return None
        mark = MARKS.index(ended.winner.mark)
        weakest = min(ended.path, key=lambda cell: chances[cell][mark])
        answers = ended.winner.mark, ended.winner.other.mark, "."
        return Question(weakest, answers) if chances[weakest][mark] < priors.CALL_FROM else None

    def with_moved_die(self, turn: Turn) -> Turn:
        standing = [die.likeliest for die in self._following.dice] if self._following else []
        return with_moved_dice(turn, [die.likeliest for die in self.stand.dice], standing)
