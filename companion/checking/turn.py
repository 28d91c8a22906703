"""Was that turn legal?"""

from dataclasses import dataclass, replace

from companion.checking.inspection import Inspection
from companion.referee.two_pictures import Judgement, judge_readings
from companion.storage.checked import SeenPosition
from okto import Colour, Position, Stock, Turn
from okto.position import changes, playable
from okto.rounds import stock_after


@dataclass(frozen=True)
class Ruling:
    before: Position
    judgement: Judgement
    depends_on_roller: bool = False  # and nobody has said who rolled

    @property
    def turn(self) -> Turn:
        judged = self.judgement
        return Turn(self.before, judged.after, judged.legal, judged.verdict.violations)


def _without_new_pieces(inspection: Inspection) -> SeenPosition:
    now, reading = inspection.position, inspection.now.reading
    for cell, mark in inspection.new_pieces.items():
        reading = reading.corrected(cell, mark)
    before = replace(now, pieces=reading.pieces, okto_played=False)
    left = stock_after(before, now.pieces)
    stock = Stock(*(2 * held - after for held, after in zip(now.stock, left, strict=True)))
    return SeenPosition(replace(before, stock=stock), reading)


def turn_start(inspection: Inspection) -> SeenPosition:
    """The mover is whoever laid the most new pieces. A first picture from before the roll takes the second's dice."""
    now, before = inspection.now, inspection.before or _without_new_pieces(inspection)
    start, reading = before.position, before.reading
    if len(reading.dice) < 2 and len(now.reading.dice) > len(reading.dice):
        start = replace(start, dice=now.position.dice, roller=now.position.roller or start.roller)
        reading = replace(reading, dice=now.reading.dice)
    laid = "".join(new for _old, new in changes(start.pieces, now.position.pieces).values()).lower()
    mover = max(Colour, key=lambda colour: (laid.count(colour.mark), colour is start.mover))
    return SeenPosition(replace(start, mover=mover, roller=start.roller or now.position.roller), reading)


def judge(inspection: Inspection) -> Ruling:
    """It may take a second. Raises `OktoError` where there is no turn to judge."""
    start = turn_start(inspection)
    mover = start.position.mover or Colour.RED
    rulings = []
    for roller in [start.position.roller] if start.position.roller else [mover, mover.other]:
        before = replace(start.position, roller=roller)
        playable(before)
        rulings.append(Ruling(before, judge_readings(before, start.reading, inspection.now.reading)))
    return replace(rulings[0], depends_on_roller=rulings[0].judgement.legal != rulings[-1].judgement.legal)


def for_next_turn(inspection: Inspection) -> Inspection:
    """This picture becomes the one before. Its dice count for the next turn only if their roller has just played."""
    start, now = turn_start(inspection).position, inspection.now
    if start.roller and start.roller is start.mover:
        following = replace(now.position, roller=start.roller, mover=start.roller.other)
        return Inspection(replace(now, position=following)).kept_as_before()
    roller = start.mover if start.roller else None
    lifted = SeenPosition(replace(now.position, dice=(), roller=roller, mover=roller), replace(now.reading, dice=()))
    return Inspection(lifted).kept_as_before()
