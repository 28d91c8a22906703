"""Follow one game from readings of the table.

The open round and the last one are explained afresh after every reading, so second thoughts, late mends and cells
that come into view need no rules of their own. Older rounds are committed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.game.phase import Phase
from companion.referee import going_back
from companion.referee.account import Account
from companion.referee.memory import Memory
from companion.referee.round import unwatched_turns
from companion.referee.rulings import Ruling, Status
from okto import Cell, Die, Position, Turn, outcome
from okto.conduct import colours_laid, late_piece_faults
from okto.position import Pieces, is_playable
from okto.rounds import next_turn_even_without_dice, with_turn_laid
from okto.state import GameState
from vision.reading import Reading

FAIR_PHASES = (Phase.SET_UP, Phase.ROLL, Phase.TO_PLAY, Phase.IN_PROGRESS, Phase.COMPLETE, Phase.OVER)


class Referee:
    """Each call is given the game as it stands, and answers with a ruling on it."""

    def __init__(self, game: GameState) -> None:
        self._memory = Memory(game)
        self._record = game  # as it was last ruled on
        self._throw: tuple[int, ...] = ()  # as the dice fell, until they are played
        self._is_waiting = True  # for a clearer view, so that even a reading with no news is weighed

    def see(self, game: GameState, reading: Reading, told: Mapping[Cell, str]) -> Ruling | None:
        """`told` has the marks that people have vouched for. The answer is None where nothing has changed."""
        self._follow_people(game)
        has_news = self._memory.take(reading, told)
        return self._rule(game) if has_news or self._is_waiting else None

    def see_throw(self, values: tuple[int, int]) -> bool:
        """The next dice to be played should show these. Returns whether that is news."""
        is_news = sorted(values) != sorted(self._throw)
        self._throw, self._is_waiting = values, True
        return is_news

    def lose_sight(self) -> bool:
        """Anything may happen before the next reading. Returns whether that is news."""
        return self._memory.note_gap()

    def reassess(self, game: GameState) -> Ruling:
        """After people have changed the game."""
        self._follow_people(game)
        return self._rule(game)

    def finish(self, game: GameState) -> Ruling:
        """The watching is over: close whatever was played."""
        self._follow_people(game)
        start, status = game.turn_start, self._memory.account.status
        if not outcome(start):
            return self._with_turns(game, self._memory.account.last_turns())
        late = Turn(replace(start, mover=status.player), game.position.pieces, False, status.violations)
        return Ruling(len(game.turns), (late,) if status.violations else (), start, game.position, Status(Phase.OVER))

    def allow_open_turn(self, game: GameState) -> Ruling:
        """The players say that what lies on the table is legal."""
        start, now = game.turn_start, game.position.pieces
        allowed = [Turn(start, now, True, overruled=True)] if is_playable(start) else unwatched_turns(start, now)
        return self._with_turns(game, allowed)

    def vouch(self, game: GameState) -> None:
        """A player has said whose turn it is. Before it begins, that also says that nothing was missed."""
        self._follow_people(game)
        self._memory.vouch(for_whole_round=game.position.pieces == game.turn_start.pieces)

    def overrule(self, cell: Cell, content: str | int) -> bool:
        """A person says what a cell holds. Returns whether that is the face of a die that is known."""
        self._is_waiting = True
        if isinstance(content, int):
            self._throw = ()
        return self._memory.overrule(cell, content)

    def _follow_people(self, game: GameState) -> None:
        if (game.turns, game.turn_start) != (self._record.turns, self._record.turn_start):
            self._go_on_from(game.turns, game.turn_start)

    def _go_on_from(self, turns: tuple[Turn, ...], start: Position, *, is_take_back: bool = False) -> None:
        self._memory.go_on_from(turns, start, is_take_back=is_take_back)
        self._record, self._is_waiting = replace(self._record, turns=turns, turn_start=start), True

    def _with_turns(self, game: GameState, turns: Sequence[Turn]) -> Ruling:
        self._follow_people(game)
        if turns:
            self._go_on_from((*game.turns, *turns), next_turn_even_without_dice(turns[-1].before, turns[-1].after))
        return self._rule(game)

    def _rule(self, game: GameState) -> Ruling:
        """Fair play is taken as it is. Anything else may be players going back, or clearing a finished game."""
        memory, self._is_waiting = self._memory, True
        self._record = record = replace(self._record, position=game.position)
        if record.turn_start.in_hand and record.turn_start.dice:  # the app's own dice are half stood
            return self._ruling(game, game.position.pieces, Status(Phase.STAND_DICE, record.turn_start.roller))
        account, table = memory.explain(), memory.evidence.table(game.position.pieces)
        turns = _with_old_notes((*memory.committed, *account.turns), record.turns)
        news = [turn for turn in turns if turn not in record.turns]
        is_fair = account.status.phase in FAIR_PHASES and all(turn.legal for turn in news)
        if not is_fair or (outcome(record.turn_start) and not _reopens_the_end(record, account, table)):
            if ruling := self._going_back(game, table):
                return ruling
            if outcome(record.turn_start):
                return self._after_the_end(game, account)
        has_gap = any(turn in news for turn in memory.missed_turns(account)) and memory.note_gap()
        memory.accept(account := self._held_to_the_throw(account))
        self._record = replace(record, turns=turns, turn_start=account.turn_start)
        is_all_judged = all(turn.legal is not None for turn in turns[-2:])
        self._is_waiting = not (is_fair and is_all_judged and memory.evidence.now and not account.status.out_of_sight)
        return replace(self._ruling(game, account.pieces, account.status), after_gap=has_gap)

    def _ruling(self, game: GameState, pieces: Pieces, status: Status) -> Ruling:
        """From the game to the record."""
        turns, start, kept = self._record.turns, self._record.turn_start, 0
        while kept < min(len(turns), len(game.turns)) and turns[kept] == game.turns[kept]:
            kept += 1
        dice = tuple(Die(cell, dict(start.dice).get(cell, value)) for cell, value in self._memory.dice)
        return Ruling(kept, turns[kept:], start, replace(with_turn_laid(start, pieces), dice=dice), status)

    def _held_to_the_throw(self, account: Account) -> Account:
        """Before a piece is laid, ask about a die that stands with another face up than it fell with."""
        round_ = account.open_round
        if round_ is None or not self._throw or round_.stand.lifted is not None:
            return account
        if round_.plainly_changed:
            self._throw = ()
        elif asked := round_.stand.question_about(self._throw):
            return replace(account, status=Status(Phase.UNSURE, account.status.player, question=asked))
        return account

    def _going_back(self, game: GameState, table: Pieces) -> Ruling | None:
        memory, record = self._memory, self._record
        dice, is_over = {die.cell for die in memory.dice}, outcome(record.turn_start)
        if going_back.shows_new_game(record, table, dice, was_watched=not memory.is_after_a_gap):
            last = () if is_over else tuple(memory.account.last_turns())
            start = next_turn_even_without_dice(last[-1].before, last[-1].after) if last else record.turn_start
            return Ruling(len(game.turns), last, start, start, Status(Phase.CLEARING), game_left=True)
        if (index := going_back.taken_back_to(record, table, dice)) is not None:
            start = record.turns[index].before
            start = replace(start, dice=()) if start.mover is start.roller else start
            self._go_on_from(record.turns[:index], start, is_take_back=True)
            return self._rule(game)
        if not is_over and going_back.is_being_undone(record, table):
            return self._ruling(game, table, Status(Phase.TAKING_BACK, record.turn_start.mover))
        if not is_over and going_back.is_being_cleared(record, table) and not memory.has_new_dice:
            return self._ruling(game, table, Status(Phase.CLEARING))
        return None

    def _after_the_end(self, game: GameState, account: Account) -> Ruling:
        """A win stays while the board is cleared. A piece that is laid afterwards is a foul."""
        start, status = self._record.turn_start, Status(Phase.OVER)
        convicts = any(turn.legal is False for round_ in account.rounds[-1:] for turn in round_.ruled)
        if convicts and (faults := late_piece_faults(start, account.pieces)):
            status = Status(Phase.FOUL, min(colours_laid(start.pieces, account.pieces)), violations=faults)
        self._memory.account = replace(self._memory.account, status=status)
        return self._ruling(game, account.pieces, status)


def _reopens_the_end(record: GameState, account: Account, table: Pieces) -> bool:
    """Whether a fair account may replace a win: it wins with all that lies there, or the winner has thought again."""
    if outcome(account.turn_start):
        return account.pieces == account.turn_start.pieces
    return bool(colours_laid(record.position.pieces, table))


def _with_old_notes(turns: Sequence[Turn], recorded: Sequence[Turn]) -> tuple[Turn, ...]:
    """A turn is not revised only because a doubt that it noted has cleared."""
    kept = [
        old if (old.before, old.after, old.legal) == (new.before, new.after, new.legal) else new
        for new, old in zip(turns, recorded, strict=False)
    ]
    return (*kept, *turns[len(kept) :])
