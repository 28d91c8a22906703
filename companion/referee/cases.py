"""Turn the looks at one round into a case: who may have played first, and the evidence for each."""

from companion.referee import priors
from companion.referee.courses import Courses
from companion.referee.explanations import Case, Order
from companion.referee.span import Setting, Span
from okto import Colour


def case_of(span: Span, setting: Setting, *, is_over: bool) -> Case:
    start, cells = setting.start, Courses(span, setting.start)
    is_whole = setting.is_whole and not span.begins_in_a_gap(start) and not span.ends_in_a_gap()
    trust = span.looks.trust[-1 if span.lifted is None else span.lifted]
    missed = (priors.MISSED_PLAY if is_whole else priors.MISSED_PLAY_AFTER_A_GAP) + (1 - trust) / trust
    was_played_on = span.following is not None and span.has_play_after(span.next_began)
    if start.mover and start.mover is not start.roller:
        order = Order(start.mover, cells.options(None), unseen=(cells.unseen(start.mover, is_over), frozenset()))
        return Case(start, [order], is_over, missed, was_played_on, has_one_turn=True)
    doubt = setting.doubt_of_roller if is_whole else max(setting.doubt_of_roller, priors.UNSEEN_CHANGE)
    orders = []
    for first in sorted(Colour, key=lambda colour: colour is not start.roller):
        by_right, out_of_turn = (1.0, 0.0) if start.roller in (None, first) else (doubt, priors.OUT_OF_TURN)
        shown = span.stand.pedestal
        by_right *= priors.WRONG_PEDESTAL if shown is first.other else 1
        out_of_turn *= priors.WRONG_PEDESTAL if shown is first else 1
        weight = (by_right + out_of_turn) * (priors.LATE_PIECE if cells.began_later(first) else 1)
        unseen = cells.unseen(first, False, until=first.other), cells.unseen(first.other, is_over)
        orders.append(Order(first, cells.options(first), weight, out_of_turn / (by_right + out_of_turn), unseen))
    return Case(start, orders, is_over, missed, was_played_on)
