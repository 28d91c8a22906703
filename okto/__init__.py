"""The rules of OKTO: positions, moves, games and verdicts, with no I/O.

>>> import okto
>>> before = okto.position_from_dict({
...     "values": ["111", "222", "333", "111"],
...     "dice": [{"cell": [1, 0], "value": 3}, {"cell": [3, 2], "value": 1}],
...     "roller": "red",
... })
>>> [[okto.cell_name(cell) for cell in p.cells] for p in okto.legal_placements(before, 1)]
[['b4']]
>>> verdict = okto.judge_turn(before, ["...", ".r.", "...", ".r."])
>>> verdict.legal, verdict.violations[0].rule, verdict.violations[0].fault
(False, '3B', <Fault.UNDERSPENT: 'underspent'>)
>>> okto.judge_turn(before, verdict.nearest).legal
True

The names in `__all__` are the public interface. The modules behind them may change.
"""

from okto.board import BUILT_IN_BOARD, SHORT_BOARD, Board, Cell, cell_name
from okto.computer.effort import Interrupted
from okto.computer.hints import Hint, hint
from okto.computer.levels import Level
from okto.endings import Ending, Result
from okto.errors import OktoError
from okto.format import position_from_dict, position_to_dict
from okto.game import Game
from okto.game_format import game_from_dict, game_to_dict
from okto.judge import is_legal_turn, judge_turn
from okto.moves import Move, OktoPiece, Place, Roll, StandDie
from okto.paths import Outcome, outcome
from okto.placements import Placement, legal_placements
from okto.position import Colour, Die, Position, Stock
from okto.rounds import next_turn, roll, set_up
from okto.rules import Rules
from okto.stalls import Stall
from okto.state import Turn
from okto.verdict import Fault, Verdict, Violation

__all__ = [
    "BUILT_IN_BOARD",
    "SHORT_BOARD",
    "Board",
    "Cell",
    "Colour",
    "Die",
    "Ending",
    "Fault",
    "Game",
    "Hint",
    "Interrupted",
    "Level",
    "Move",
    "OktoError",
    "OktoPiece",
    "Outcome",
    "Place",
    "Placement",
    "Position",
    "Result",
    "Roll",
    "Rules",
    "Stall",
    "StandDie",
    "Stock",
    "Turn",
    "Verdict",
    "Violation",
    "cell_name",
    "game_from_dict",
    "game_to_dict",
    "hint",
    "is_legal_turn",
    "judge_turn",
    "legal_placements",
    "next_turn",
    "outcome",
    "position_from_dict",
    "position_to_dict",
    "roll",
    "set_up",
]
