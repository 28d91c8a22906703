"""Follow one game from steady readings of the table.

The open turn is always judged afresh from its start to the table as it is now, so second thoughts cost nothing.
A turn ends only when play moves on: the other colour starts, the dice are lifted, or the game is won.
"""

from dataclasses import replace

from companion.referee.assessment import assess
from companion.referee.clearing import Clearing, clearing_shown
from companion.referee.coverage import Coverage, Happening
from companion.referee.dice_changes import follow_dice, follow_uncovered
from companion.referee.evidence import is_covered
from companion.referee.gaps import is_one_step
from companion.referee.revisions import follow_take_backs, take_in_revealed
from companion.referee.round import Round
from companion.referee.rulings import Ruling
from companion.referee.turn_changes import close_open_turn, close_winning_turn, follow_colours
from okto import Cell, Die, Turn, outcome
from okto.position import changes, with_marks
from okto.rounds import after_turn, is_fresh_set_up, set_up_faults
from okto.state import GameState
from vision.reading import Reading

WAIT_FOR_CLEAR_VIEW = 3  # readings; what happened in a gap is best worked out from the whole board


class Referee:
    """Each call is given the game as it stands, and answers with a ruling on it."""

    def __init__(self, game: GameState) -> None:
        self._round = Round(game)
        self._waited = 0

    def see(self, game: GameState, reading: Reading) -> Ruling | None:
        """None where the reading changes nothing."""
        round_, evidence = self._open(game), self._round.evidence
        interrupted = round_.coverage.interrupted
        if interrupted and is_covered(reading) and self._waited < WAIT_FOR_CLEAR_VIEW:
            self._waited += 1
            return None
        if not evidence.take(reading, round_.standing) and not interrupted:
            return None
        dice = self._dice_now()
        if round_.coverage is Coverage.NOT_JOINED:
            self._join(dice)
            return self._ruling(game)
        match clearing_shown(round_, dice):
            case Clearing.NEW_GAME:
                evidence.go_back()
                return replace(self.finish(game), game_left=True)
            case Clearing.UNDER_WAY:
                round_.undergo(Happening.SWEEP)
                return self._ruling(game)
        if round_.coverage is Coverage.BEING_CLEARED:
            round_.undergo(Happening.REGAIN_SIGHT)
        jumped = not round_.coverage.interrupted and not is_one_step(round_, dice)
        if jumped:
            round_.undergo(Happening.LOSE_SIGHT)
        self._follow(dice, jumped)
        return replace(self._ruling(game), after_gap=jumped)

    def lose_sight(self) -> bool:
        """Anything may happen before the next reading. Returns whether that is news."""
        before, self._waited = self._round.coverage, 0
        self._round.undergo(Happening.LOSE_SIGHT)
        return self._round.coverage is not before

    def reassess(self, game: GameState) -> Ruling:
        """After people have changed the game."""
        self._open(game)
        return self._ruling(game)

    def finish(self, game: GameState) -> Ruling:
        """The watching is over: close whatever was played."""
        close_open_turn(self._open(game))
        return self._ruling(game)

    def allow_open_turn(self, game: GameState) -> Ruling:
        """The players say that what lies on the table is legal."""
        round_ = self._open(game)
        if round_.start.dice and round_.start.mover:
            round_.close_turn(Turn(round_.start, round_.pieces, True, overruled=True))
        else:
            round_.skip_to(round_.pieces)
        return self._ruling(game)

    def vouch(self, game: GameState) -> None:
        """A player who says whose turn it is, before it begins, also says that nothing was missed."""
        if self._round.pieces == game.turn_start.pieces:
            self._round.undergo(Happening.CATCH_UP)

    def stand_dice(self, dice: tuple[Die, ...]) -> None:
        """Dice that exist only on the screen."""
        self._round.stand_dice(dice)

    def mistrust(self, game: GameState, cell: Cell, content: str | int) -> Ruling:
        """A person says that this cell was misread, perhaps since before this turn."""
        round_ = self._open(game)
        at_start, seen = round_.start.at(cell), round_.pieces[cell[0]][cell[1]]
        round_.evidence.forget_reading()
        if isinstance(content, int):
            round_.evidence.faces.forget(cell)
        elif content.lower() == at_start.lower():
            round_.note_earlier_marks({cell: content})
        elif content.lower() == seen.lower():
            round_.note_pieces(with_marks(round_.pieces, {cell: content}))
        elif at_start == seen:
            round_.evidence.note_unseen(cell, max(0, len(game.turns) - 1))
        return self._ruling(game)

    def _open(self, game: GameState) -> Round:
        self._round.open_game(game)
        return self._round

    def _ruling(self, game: GameState) -> Ruling:
        round_ = self._round
        turns, kept = round_.history.turns, 0
        while kept < min(len(turns), len(game.turns)) and turns[kept] == game.turns[kept]:
            kept += 1
        position = replace(after_turn(round_.start, round_.pieces), dice=round_.standing)
        return Ruling(kept, tuple(turns[kept:]), round_.start, position, assess(round_))

    def _dice_now(self) -> tuple[Die, ...]:
        """A die that was only guessed at, and now reads clearly as one of the guesses, has not been turned."""
        round_ = self._round
        guesses = round_.evidence.faces.guesses
        dice, known = round_.evidence.dice(round_.standing), round_.start.dice
        if dict(dice).keys() == dict(known).keys() and round_.dice_unmoved:
            clearer = {die.cell: die for die in dice if die.value in guesses.get(die.cell, ())}
            round_.history.set_dice(tuple(clearer.get(die.cell, die) for die in known))
            round_.note_dice(round_.start.dice)
        return dice

    def _as_settled(self, dice: tuple[Die, ...], stood: tuple[Die, ...]) -> tuple[Die, ...]:
        """Since they `stood`, a ruling may have given an unsure die another face. It has not been rolled again."""
        guesses = self._round.evidence.faces.guesses
        settled = {die.cell: die for die in self._round.standing if die.value in guesses.get(die.cell, ())}
        return tuple(settled.get(die.cell, die) if die in stood else die for die in dice)

    def _join(self, dice: tuple[Die, ...]) -> None:
        round_ = self._round
        pieces = round_.evidence.reading.pieces
        if outcome(after_turn(round_.start, pieces)):  # the last game is still on the table
            round_.note_pieces(pieces)
            return
        without_doubtful = with_marks(pieces, dict.fromkeys(round_.evidence.unclear, "."))
        if is_fresh_set_up(replace(round_.start, pieces=without_doubtful)):  # a set-up has room for no more pieces
            pieces = without_doubtful
        round_.join(pieces, dice)
        if dice and set_up_faults(round_.start):
            round_.undergo(Happening.MISS)

    def _follow(self, dice: tuple[Die, ...], jumped: bool) -> None:
        round_, stood = self._round, self._round.standing
        revealed = take_in_revealed(round_)
        covered = is_covered(round_.evidence.reading)
        removed = any(new == "." for _, new in changes(round_.pieces, round_.now()).values())
        if jumped or (round_.coverage.interrupted and (covered or removed)):
            round_.undergo(Happening.MISS)
        follow_take_backs(round_, dice)
        if not outcome(round_.start):
            follow_uncovered(round_, revealed)
            follow_dice(round_, self._as_settled(dice, stood))
            follow_colours(round_, round_.now())
        if round_.coverage.interrupted and covered and not round_.start.dice:
            round_.history.set_roller(None)
        round_.note_pieces(round_.now())
        close_winning_turn(round_)
        if not covered:
            round_.undergo(Happening.REGAIN_SIGHT)
