"""The table as the app believes it to be: what the camera read, what people corrected, and undo."""

from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from companion.desk.saved import Saved
from companion.doubts import listed_doubts, seen_position
from companion.live.steady import Corrections, corrected
from okto import BUILT_IN_BOARD, Board, Cell, Colour, Position, Rules, Stock, position_from_dict, position_to_dict
from okto.format import cells_from
from okto.position import changes, stock_from_board
from okto.rounds import stock_after, with_rules
from vision.reading import Reading

UNDO_STEPS = 200
MOST_CAPTURES = 5  # in one turn; with more, the camera is looking at another game
LOW_STOCK = 16  # what two 8s can take in one turn


@dataclass(frozen=True)
class Snapshot:
    position: Position
    reading: Reading  # the same table, with its doubts

    @classmethod
    def sure(cls, position: Position) -> "Snapshot":
        return cls(position, Reading.of(position))


@dataclass(frozen=True)
class State:
    now: Snapshot
    before: Snapshot | None = None  # kept, to judge a turn against
    played: tuple[Cell, ...] = ()  # the dice that the mover has already played


def _snapshot_to_dict(snapshot: Snapshot) -> dict[str, Any]:
    return position_to_dict(snapshot.position) | {"uncertain": snapshot.reading.uncertain}


def _snapshot_from(data: dict[str, Any]) -> Snapshot:
    position = position_from_dict(data)
    return Snapshot(position, listed_doubts(data, position))


def _state_from(data: dict[str, Any]) -> State:
    now, before = _snapshot_from(data), _snapshot_from(data["before"]) if data.get("before") else None
    if before and before.position.board != now.position.board:
        raise ValueError(data)
    return State(now, before, cells_from("played", data.get("played", []), now.position.board))


class Table:
    def __init__(self, saved: Saved) -> None:
        self._saved, self._path = saved, saved.folder / "position.json"
        stored = saved.load(self._path, _state_from)
        self.is_new = stored is None
        self.state = stored or State(Snapshot.sure(Position.of(BUILT_IN_BOARD)))
        self._undo: list[tuple[State, Corrections]] = []
        self._corrections = Corrections()
        self._camera: Reading | None = None

    @property
    def position(self) -> Position:
        return self.state.now.position

    @property
    def reading(self) -> Reading:
        return self.state.now.reading

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def _store(self, state: State) -> None:
        self.state, self.is_new = state, False
        extras = {"before": state.before and _snapshot_to_dict(state.before), "played": state.played}
        self._saved.write(self._path, _snapshot_to_dict(state.now) | extras)

    def change(self, state: State) -> None:
        if state != self.state:
            self._undo = [*self._undo[-UNDO_STEPS:], (self.state, deepcopy(self._corrections))]
            self._store(state)

    def undo(self) -> None:
        if self._undo:
            state, self._corrections = self._undo.pop()
            self._store(state)

    def start(self, position: Position) -> None:
        self.change(State(Snapshot.sure(position)))
        self._corrections, self._camera = Corrections(), None

    def use_board(self, board: Board) -> None:
        if board != self.position.board:
            self.start(Position.of(board, rules=self.position.rules))

    def use_rules(self, rules: Rules) -> None:
        self.amend(rules=rules, stock=with_rules(self.position, rules).stock)

    def amend(self, **fields: Any) -> None:
        """Change what no picture shows: the rules, the stock, or whose turn it is."""
        played = () if "mover" in fields else self.state.played
        self.change(State(Snapshot(replace(self.position, **fields), self.reading), self.state.before, played))

    def move_to(self, position: Position, played: tuple[Cell, ...] = ()) -> None:
        """A turn, or a part of one, played by touch."""
        self.change(State(Snapshot.sure(position), self.state.before, played))

    def keep_before(self, before: Snapshot | None) -> None:
        self.change(replace(self.state, before=before))

    def _following(self, reading: Reading, stock: Stock) -> State:
        old = self.position
        new = seen_position(reading, old.board, old.rules)
        if set(new.dice) == set(old.dice) and old.roller:
            return replace(self.state, now=Snapshot(replace(old, pieces=new.pieces, stock=stock), reading))
        roller = new.roller or old.roller
        return State(Snapshot(replace(new, stock=stock, roller=roller, mover=roller), reading), self.state.before)

    def _moved_discs(self, pieces: tuple[str, ...]) -> Stock:
        """The stock once discs have gone to and from the board, with no sacrifice."""
        old = self.position
        return stock_after(replace(old, rules=replace(old.rules, sacrifice=False)), pieces)

    def see(self, reading: Reading, *, fresh: bool = False) -> None:
        """Take the camera's word, less what people have corrected. `fresh` is for a new photo."""
        reading, old = replace(reading, confidence=()), self.position
        if reading == self._camera and not fresh:
            return
        self._camera = reading
        shown = reading if fresh else self._corrections.apply(reading)
        marks = [(was.lower(), now.lower()) for was, now in changes(old.pieces, shown.pieces).values()]
        same_game = sum(was != "." for was, _ in marks) <= MOST_CAPTURES
        state = self._following(
            shown, stock_after(old, shown.pieces) if same_game else stock_from_board(shown.pieces, old.rules)
        )
        if fresh:
            self.change(state)
            self._corrections = Corrections()
        elif state != self.state:
            self._store(state)

    def mirror(self, position: Position, reading: Reading) -> None:
        """Show what the live referee holds."""
        if (state := State(Snapshot(position, replace(reading, confidence=())))) != self.state:
            self._undo.clear()
            self._store(state)

    def correct(self, cell: Cell, content: str | int) -> None:
        """`content` is a piece's mark, or a die's value. A third die takes the place of the nearer one."""
        fixes = {cell: content}
        others = [die.cell for die in self.reading.dice if die.cell != cell]
        if isinstance(content, int) and len(others) >= 2:
            fixes[min(others, key=lambda at: abs(at[0] - cell[0]) + abs(at[1] - cell[1]))] = "."
        reading = self.reading
        for at, what in fixes.items():
            reading = corrected(reading, at, what)
        state = self._following(reading, self._moved_discs(reading.pieces))
        turn = {"roller": self.position.roller, "mover": self.position.mover}
        self.change(replace(state, now=Snapshot(replace(state.now.position, **turn), reading)))  # type: ignore[arg-type]
        for at, what in fixes.items() if self._camera else ():
            self._corrections.say(self._camera or reading, at, what)

    def is_low(self, colour: Colour) -> bool:
        return self.position.stock.of(colour) <= LOW_STOCK
