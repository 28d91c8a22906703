"""What the players are told about a round that is not over."""

from companion.game.phase import Phase
from companion.referee.decision import is_clear
from companion.referee.explanations import Kind, progress
from companion.referee.round import Round
from companion.referee.rulings import Status
from okto import Cell
from okto.position import changes


def assess(round_: Round) -> Status:
    start, index, clear = round_.turn_start, len(round_.turns), is_clear(round_.weighing.best)
    if index == len(round_.ruled):  # the follower has begun, and lifted those pieces again
        return Status(Phase.TO_PLAY, start.mover, progress(start, start.pieces), is_clear=clear)
    turn, play = round_.ruled[index], round_.plays[index]
    if round_.has_moved_die:
        mover = turn.player if play.kind is Kind.HALF_LAID and turn.changed else None
        return Status(Phase.FOUL, mover, violations=round_.with_moved_die(turn).violations)
    if _is_placing_dice(round_):
        return Status(Phase.TO_PLAY, round_.setting.start.roller, is_clear=False)
    if turn.legal is False:
        return Status(Phase.FOUL, turn.player, violations=turn.violations)
    if start.mover is None:
        return Status(Phase.TO_PLAY, round_.stand.pedestal, is_clear=clear)
    if asked := round_.doubt_of_win if play.is_finished else round_.question():
        return Status(Phase.UNSURE, turn.player, question=asked)
    if turn.legal:
        return Status(Phase.COMPLETE, turn.player, is_clear=clear)
    if play.kind is not Kind.HALF_LAID:
        return Status(Phase.UNSURE, turn.player)
    phase, hidden = Phase.IN_PROGRESS if turn.changed else Phase.TO_PLAY, _out_of_sight(round_, index)
    return Status(phase, turn.player, progress(start, turn.after), is_clear=clear and not hidden, out_of_sight=hidden)


def _is_placing_dice(round_: Round) -> bool:
    """Whether a die is in the roller's hand before any piece is played. A lone disc may be its pedestal."""
    is_in_hand = round_.stand.lifted is None and not all(die.is_standing for die in round_.stand.dice)
    laid = changes(round_.ruled[0].before.pieces, round_.pieces)
    return is_in_hand and not round_.case.has_one_turn and len(laid) <= 1


def _out_of_sight(round_: Round, index: int) -> tuple[Cell, ...]:
    """The free cells behind a die or under a resting thing, on which a piece of this round may lie unseen."""
    plays = round_.plays[: index + 1]
    if all(play.kind is Kind.LEGAL or play.after == play.before.pieces for play in plays):
        return ()
    free = [(row, column) for row, column in round_.unseen_in_reach(index) if plays[-1].after[row][column] == "."]
    return tuple(sorted(cell for cell in free if not round_.span.is_under_a_passing_hand(cell)))
