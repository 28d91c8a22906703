"""From the weighed explanations of a round to a ruling on each turn, and the one thing that is worth asking."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from companion.referee import priors
from companion.referee.explanations import Case, Course, Explanation, Kind, Option, Play, Weighing, explain
from companion.referee.rulings import Question
from okto import Cell, Colour, Turn
from okto.conduct import turn_out_of_order
from okto.judge import turn_faults
from vision.reading import SURE_CELL, SURE_FACE


def ruled_turn(case: Case, weighing: Weighing, play: Play, called: Collection[Turn] = ()) -> Turn:
    """A play of the best explanation, as a turn. `called` holds the fouls that have been called already."""
    for foul in called:
        # A hand that hides some cells has not yet put anything right.
        if play.kind is Kind.UNSEEN and (foul.before, foul.after) == (play.before, play.after):
            return foul
    best, turn = weighing.best, Turn(play.before, play.after, None)
    unsure_dice = [die.cell for die in play.before.dice if _is_unsure(best, die.cell)]
    bar = priors.WITHDRAW_BELOW if any(foul.player is play.player for foul in called) else priors.CALL_FROM
    if play.blame and weighing.foul_chance(play.player) >= bar:
        if play is best.plays[0] and best.order.out_of_turn > priors.WITHDRAW_BELOW:
            return turn_out_of_order(play.before, play.player, play.after)
        faults = turn_faults(play.before, play.after)
        return replace(turn, legal=False, violations=faults, guessed_dice=tuple(unsure_dice)) if faults else turn
    if play.kind is Kind.LEGAL and weighing.legal_chance(play.player) >= priors.SETTLE_FROM:
        settled = deciding_doubts(case, best, play.player)
        guessed = tuple(cell for cell in unsure_dice if cell not in settled)
        return replace(turn, legal=True, settled=settled, guessed_dice=guessed)
    return turn


def deciding_doubts(case: Case, explanation: Explanation, player: Colour) -> tuple[Cell, ...]:
    """The unsure cells and dice of which another reading would change whether this player's turn is legal."""

    def is_legal(picks: dict[Cell, Option]) -> bool:
        play = explain(case, explanation.order, {**explanation.picks, **picks}).play_of(player)
        return play is not None and play.kind is Kind.LEGAL

    unsure, as_it_is = [cell for cell in explanation.picks if _is_unsure(explanation, cell)], is_legal({})
    deciding = (c for c in unsure if any(is_legal({c: rival}) != as_it_is for rival in _rivals(explanation, c)))
    return tuple(sorted(deciding))


def is_clear(explanation: Explanation) -> bool:
    """Whether players can be told what to lay next: no other reading of a die, or of a cell near one, is likely."""
    return not any(_is_unsure(explanation, cell, priors.ADVISE_FROM) for cell in explanation.picks)


def question(weighing: Weighing, players: Collection[Colour]) -> Question | None:
    """Where one of these players may have fouled: the cell or die whose answer would leave the least doubt of it."""
    for player in players:
        if weighing.foul_chance(player) >= priors.ASK_FROM:
            doubt = {cell: _doubt_left(weighing, player, cell) for cell in weighing.best.picks}
            cell = min(doubt, key=doubt.__getitem__)
            if doubt[cell] < _doubt_left(weighing, player, None) * (1 - priors.ASK_FROM):
                return Question(cell, _answers(weighing, cell))
    return None


def _answers(weighing: Weighing, cell: Cell) -> tuple[str | int, ...]:
    """Any face, but only the marks that some explanation has."""
    options = weighing.best.order.options[cell]
    return tuple(dict.fromkeys(_answer(option) for option in sorted(options, key=lambda option: -options[option])))


def _doubt_left(weighing: Weighing, player: Colour, asked: Cell | None) -> float:
    """The variance of the verdict that is to be expected once this cell has been told."""
    by_answer: dict[str | int | None, list[tuple[float, float]]] = {}
    for each in weighing.explanations:
        play = each.play_of(player)
        answer = _answer(each.picks[asked]) if asked else None
        by_answer.setdefault(answer, []).append((each.weight, play.blame if play else 0))
    totals = [(sum(w for w, _ in group), sum(w * blame for w, blame in group)) for group in by_answer.values()]
    return sum(guilty * (1 - guilty / weight) for weight, guilty in totals if weight)


def _answer(option: Option) -> str | int:
    """People can say what a cell holds now, and not what it held."""
    return option.after if isinstance(option, Course) else option


def _shares(explanation: Explanation, cell: Cell) -> dict[tuple[str, str] | int, float]:
    """The evidence for each reading of a cell or die, whoever made the change."""
    weights: dict[tuple[str, str] | int, float] = {}
    for option, weight in explanation.order.options[cell].items():
        weights[_reading(option)] = max(weight, weights.get(_reading(option), 0))
    return {reading: weight / sum(weights.values()) for reading, weight in weights.items()}


def _reading(option: Option) -> tuple[str, str] | int:
    return (option.before, option.after) if isinstance(option, Course) else option


def _sure_from(option: Option) -> float:
    return SURE_CELL if isinstance(option, Course) else SURE_FACE


def _is_unsure(explanation: Explanation, cell: Cell, sure_from: float | None = None) -> bool:
    pick, weights = explanation.picks[cell], explanation.order.options[cell]
    sure_from = sure_from or _sure_from(pick)
    is_plain = weights[pick] >= sure_from * sum(weights.values())
    return not is_plain and _shares(explanation, cell)[_reading(pick)] < sure_from


def _rivals(explanation: Explanation, cell: Cell) -> Iterator[Option]:
    pick, shares = explanation.picks[cell], _shares(explanation, cell)
    for option in explanation.order.options[cell]:
        if _reading(option) != _reading(pick) and shares[_reading(option)] >= (1 - _sure_from(pick)) / len(shares):
            yield option
