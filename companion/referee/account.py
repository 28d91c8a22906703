"""The referee's account of the rounds that are still open to revision, and of the table between rounds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.game.phase import Phase
from companion.referee import priors
from companion.referee.assessment import assess
from companion.referee.evidence import MARKS, Evidence
from companion.referee.explanations import with_pieces
from companion.referee.round import Round, unwatched_turns
from companion.referee.rulings import Status
from companion.referee.span import Setting
from companion.referee.stands import Stand
from okto import Cell, Position, Turn, outcome
from okto.conduct import colours_laid, may_be_okto_piece
from okto.position import Pieces, changes, count_pieces, with_marks
from okto.rounds import OPENING_PIECES, is_fresh_set_up, set_up_faults


@dataclass(frozen=True)
class Account:
    rounds: Sequence[Round]
    setting: Setting  # of the round that is open, or else of the next
    pieces: Pieces  # on the table now
    status: Status
    unplayed: Sequence[Round] = ()  # dice that stood and were not played

    @property
    def open_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].is_over else None

    @property
    def turns(self) -> list[Turn]:
        return [turn for round_ in self.rounds for turn in (*round_.unwatched, *round_.turns)]

    @property
    def turn_start(self) -> Position:
        return self.open_round.turn_start if self.open_round else self.setting.start

    def last_turns(self) -> list[Turn]:
        """What else was played, if nothing more will be seen."""
        if self.open_round:
            return [turn for turn in self.open_round.ruled[len(self.open_round.turns) :] if turn.changed]
        start = self.setting.start
        return list(unwatched_turns(start, self.pieces)) if colours_laid(start.pieces, self.pieces) else []


def account_of(
    evidence: Evidence,
    setting: Setting,
    stands: Sequence[Stand],
    earlier: Account,
    *,
    is_setting_up: bool,
    gaps: Collection[int],
) -> Account:
    """`gaps` are the times after which the board was out of sight."""
    rounds: list[Round] = []
    unplayed: list[Round] = []
    known = {round_.stand: round_ for round_ in (*earlier.rounds, *earlier.unplayed)}
    for previous, stand, following in zip([None, *stands], stands, [*stands[1:], None], strict=False):
        if len(stand.dice) < 2 or outcome(setting.start):
            continue
        its_setting = _at_set_up(evidence, setting, stand) if is_setting_up and not rounds else setting
        if outcome(its_setting.start):
            continue
        if previous and previous.lifted and previous.lifted > its_setting.since:
            its_setting = replace(its_setting, dice_gone=previous.lifted)
        if its_setting.doubt_of_roller and any(setting.since - 1 <= gap < stand.began for gap in gaps):
            its_setting = replace(its_setting, doubt_of_roller=priors.UNSEEN_CHANGE)
        round_ = known.get(stand)
        if round_ is None or not round_.still_holds(evidence, its_setting, following):
            round_ = Round(evidence, its_setting, stand, following, round_)
        if round_.is_unplayed:
            unplayed.append(round_)
            setting = replace(setting, start=replace(setting.start, dice=()))
            continue
        rounds.append(round_)
        if not round_.is_over:
            return Account(rounds, round_.setting, round_.pieces, assess(round_), unplayed)
        setting = round_.setting_after()
    if is_setting_up and not rounds:
        return replace(_during_set_up(evidence, setting), unplayed=unplayed)
    return replace(_between_rounds(evidence, setting, rounds), unplayed=unplayed)


def _set_up_at(evidence: Evidence, start: Position, time: int, dice: Collection[Cell]) -> Position:
    """Before the first turn, the board is whatever the players have set up. Doubts go the way of a right set-up."""
    chances = evidence.at(time).chances
    marks = np.array(list(MARKS))[chances.argsort(-1)]
    likeliest = with_marks(tuple(map("".join, marks[..., -1])), dict.fromkeys(dice, "."))
    second, first = np.sort(chances)[..., -2:].transpose(2, 0, 1)
    wrong = [cell for fault in set_up_faults(with_pieces(start, likeliest)) for cell in fault.cells]
    doubted = [cell for cell in wrong if second[cell] > priors.WRONG_SET_UP * first[cell]]
    mended = with_pieces(start, with_marks(likeliest, {cell: str(marks[cell][-2]) for cell in doubted}))
    return mended if is_fresh_set_up(mended) else with_pieces(start, likeliest)


def _at_set_up(evidence: Evidence, setting: Setting, stand: Stand) -> Setting:
    opened = max(stand.opened, setting.agreed)
    start = _set_up_at(evidence, setting.start, opened, stand.cells)
    is_unfinished = count_pieces(start.pieces) < OPENING_PIECES[start.rules.start]
    is_late = bool(set_up_faults(start)) and (opened == 0 or is_unfinished)
    return replace(setting, start=start, since=opened, is_whole=not is_late)


def _during_set_up(evidence: Evidence, setting: Setting) -> Account:
    start = _set_up_at(evidence, setting.start, evidence.now, ())
    if outcome(start):  # the last game is still on the table
        return Account([], setting, start.pieces, Status(Phase.CLEARING))
    status = Status(Phase.ROLL, start.roller)
    missing = OPENING_PIECES[start.rules.start] - count_pieces(start.pieces)
    if missing >= 0 and (faults := set_up_faults(start)):  # with more pieces, it is a game that was joined late
        status = Status(Phase.SET_UP, violations=() if missing else faults)
    return Account([], replace(setting, start=start), start.pieces, status)


def _between_rounds(evidence: Evidence, setting: Setting, rounds: Sequence[Round]) -> Account:
    start = setting.start
    pedestals = {cell: start.at(cell) for cell in rounds[-1].stand.cells} if rounds else {}
    now = with_marks(evidence.table(start.pieces), pedestals)
    changed = changes(start.pieces, now).values()
    if outcome(start):
        status = Status(Phase.OVER)
    elif rounds and (asked := rounds[-1].question()):
        status = Status(Phase.UNSURE, rounds[-1].ruled[-1].player, question=asked)
    elif may_be_okto_piece(start, now):
        status = Status(Phase.OKTO, start.roller)
    elif len(changed) <= 2 and all(old == "." for old, _ in changed):  # pedestals, waiting for their dice
        status = Status(Phase.ROLL, start.roller)
    else:
        status = Status(Phase.UNSURE, start.roller)
    return Account(rounds, setting, now, status)
