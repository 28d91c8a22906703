"""Follow one game from readings of the table.

The open round and the last one are explained afresh after every reading, so second thoughts, late mends and cells
that come into view need no rules of their own. Older rounds are committed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.referee import going_back, priors
from companion.referee.account import Account, account_of
from companion.referee.evidence import Evidence
from companion.referee.round import Sight, unwatched_turns
from companion.referee.rulings import Phase, Ruling, Status
from companion.referee.span import Setting
from companion.referee.stands import Stand, follow_dice
from okto import Cell, Die, Position, Turn, outcome
from okto.conduct import colours_laid, late_piece_faults
from okto.position import Pieces, changes, is_playable
from okto.rounds import after_turn
from okto.state import GameState, position_after
from vision.reading import Reading

PLAIN_PHASES = (Phase.SET_UP, Phase.ROLL, Phase.TO_PLAY, Phase.IN_PROGRESS, Phase.COMPLETE, Phase.OVER)


class Referee:
    """Each call is given the game as it stands, and answers with a ruling on it."""

    def __init__(self, game: GameState) -> None:
        self._sight = Sight(Evidence(game.position), frozenset())
        self._committed, self._setting = game.turns, Setting(game.turn_start, since=1)
        dice = game.turn_start.dice or (game.turns[-1].before.dice if game.turns else ())
        self._stands = [Stand.recorded(dice, 0)] if len(dice) == 2 else []
        self._spent = self._stands[:1] if not game.turn_start.dice else []  # their round is in the record already
        self._throw: tuple[int, ...] = ()  # as the dice fell, until they are played
        self._gaps = {0}  # the times after which the board was out of sight
        self._account = Account([], self._setting, game.position.pieces, Status(Phase.ROLL))
        self._ruled = game.turns, game.turn_start
        self._is_settled = False  # nothing waits for a clearer view

    def see(self, game: GameState, reading: Reading, told: Mapping[Cell, str]) -> Ruling | None:
        """`told` has the marks that people have vouched for. The answer is None where nothing has changed."""
        self._follow_people(game)
        evidence, last_look, dice = self._sight.evidence, self._sight.evidence.latest, self._standing()
        evidence.take(reading, told)
        self._sight = Sight(evidence, reading.hidden - reading.behind_dice)
        follow_dice(self._stands, reading, evidence)
        self._resume_dice_put_back()
        if self._is_settled and evidence.latest.shows_the_same(last_look) and dice == self._standing():
            return None
        return self._rule(game)

    def see_throw(self, values: tuple[int, int]) -> bool:
        """The next dice to be played should show these. Returns whether that is news."""
        is_news = sorted(values) != sorted(self._throw)
        self._throw, self._is_settled = values, False
        return is_news

    def lose_sight(self) -> bool:
        """Anything may happen before the next reading. Returns whether that is news."""
        is_news = self._sight.evidence.now not in self._gaps
        self._gaps.add(self._sight.evidence.now)
        return is_news

    def reassess(self, game: GameState) -> Ruling:
        """After people have changed the game."""
        self._follow_people(game)
        return self._rule(game)

    def finish(self, game: GameState) -> Ruling:
        """The watching is over: close whatever was played."""
        self._follow_people(game)
        start, now = game.turn_start, game.position.pieces
        if not outcome(start):
            return self._with_turns(game, self._account.last_turns())
        if not self._account.status.violations:
            return self._as_it_stands(game, Status(Phase.OVER), now)
        late = Turn(replace(start, mover=self._account.status.player), now, False, self._account.status.violations)
        return Ruling(len(game.turns), (late,), start, game.position, Status(Phase.OVER))

    def allow_open_turn(self, game: GameState) -> Ruling:
        """The players say that what lies on the table is legal."""
        start, now = game.turn_start, game.position.pieces
        allowed = [Turn(start, now, True, overruled=True)] if is_playable(start) else unwatched_turns(start, now)
        return self._with_turns(game, allowed)

    def vouch(self, game: GameState) -> None:
        """A player has said whose turn it is. Before it begins, that also says that nothing was missed."""
        self._follow_people(game)
        is_whole = self._setting.is_whole or game.position.pieces == game.turn_start.pieces
        self._setting = replace(self._setting, doubt_of_roller=0, is_whole=is_whole)

    def overrule(self, cell: Cell, content: str | int) -> bool:
        """A person says what a cell holds. Returns whether that is the face of a die that is known."""
        self._is_settled = False
        for round_ in (*self._account.rounds, *self._account.unplayed):
            round_.is_stale = True
        if isinstance(content, str):
            self._sight.evidence.overrule(cell, content)
            return False
        question = self._account.status.question
        asked = [self._account.rounds[-1].stand] if question and question.cell == cell else []
        for stand in asked or [stand for stand in self._stands if stand.lifted is None]:
            for die in stand.dice:
                if die.cell == cell:
                    die.overrule(content)
                    self._throw = ()
                    return True
        return False

    # The game's record.

    def _follow_people(self, game: GameState) -> None:
        if (game.turns, game.turn_start) != self._ruled:
            self._go_on_from(game.turns, game.turn_start)

    def _go_on_from(self, turns: tuple[Turn, ...], start: Position) -> None:
        """Commit these turns, whatever the camera has made of them."""
        now, standing = self._sight.evidence.now, [stand for stand in self._stands if stand.lifted is None]

        def stand_on(dice: Sequence[Die]) -> list[Stand]:
            return [stand for stand in standing if stand.cells == dict(dice).keys()]

        self._committed, self._ruled, self._is_settled = turns, (turns, start), False
        self._setting = replace(self._account.setting, start=start, agreed=now)
        self._stands = (stand_on(start.dice) or [Stand.recorded(start.dice, now)]) if len(start.dice) == 2 else standing
        self._spent = stand_on(turns[-1].before.dice) if turns and not start.dice else []
        self._account = Account([], self._setting, self._account.pieces, self._account.status)

    def _with_turns(self, game: GameState, turns: Sequence[Turn]) -> Ruling:
        if turns:
            self._go_on_from((*game.turns, *turns), position_after(turns[-1].before, turns[-1].after))
        return self._rule(game)

    def _commit_old_rounds(self) -> None:
        """All but the last round that is over, and the open one."""
        over = [round_ for round_ in self._account.rounds if round_.is_over]
        if len(over) > 1:
            self._committed += tuple(turn for round_ in over[:-1] for turn in (*round_.unwatched, *round_.turns))
            self._setting = over[-2].setting_after()
            self._stands = self._stands[self._stands.index(over[-2].stand) + 1 :]
            self._account = replace(self._account, rounds=self._account.rounds[len(over) - 1 :])
            self._sight.evidence.forget_before(self._setting.since - 1)

    def _resume_dice_put_back(self) -> None:
        """The same dice on the same cells go on with their round, unless it was over in every way."""
        last = next((round_ for round_ in reversed(self._account.rounds) if round_.stand.lifted is not None), None)
        if last is None or self._stands[-1].lifted is not None or self._stands[-1].dice_in_common(last.stand) < 2:
            return
        is_played_anew = self._account.open_round is not None and last.is_over and self._account.pieces != last.pieces
        if not is_played_anew and not (last.is_complete and last.stand.was_cleared):
            last.stand.resume(self._sight.evidence.now)
            del self._stands[self._stands.index(last.stand) + 1 :]

    # Rulings.

    def _explained(self) -> Account:
        stands = [stand for stand in self._stands if stand not in self._spent]
        is_setting_up = not self._committed and not self._setting.start.dice
        return account_of(
            self._sight, self._setting, stands, self._account, is_setting_up=is_setting_up, gaps=self._gaps
        )

    def _rule(self, game: GameState) -> Ruling:
        recorded, account = replace(game, turns=self._ruled[0], turn_start=self._ruled[1]), self._explained()
        turns = _with_old_notes((*self._committed, *account.turns), recorded.turns)
        news = [turn for turn in turns if turn not in recorded.turns]
        is_plain = account.status.phase in PLAIN_PHASES and all(turn.legal for turn in news)
        has_read = self._sight.evidence.now > 0
        self._is_settled = is_plain and has_read and not account.status.out_of_sight
        self._is_settled &= all(turn.legal is not None for turn in turns[-2:])
        now = self._sight.evidence.table(game.position.pieces)
        if outcome(recorded.turn_start):
            is_plain &= bool(outcome(account.turn_start) or colours_laid(game.position.pieces, now))
            is_plain &= account.pieces == account.turn_start.pieces or not outcome(account.turn_start)
        if not is_plain and (ruling := self._going_back(game, recorded, now)):
            return ruling
        if not is_plain and outcome(recorded.turn_start):
            return self._after_the_end(game, account)
        account = self._held_to_the_throw(account)
        self._account, self._ruled = account, (turns, account.turn_start)
        self._commit_old_rounds()
        kept = next((at for at, pair in enumerate(zip(turns, game.turns, strict=False)) if pair[0] != pair[1]), None)
        kept = min(len(turns), len(game.turns)) if kept is None else kept
        position = self._position(account.turn_start, account.pieces)
        return Ruling(kept, turns[kept:], account.turn_start, position, account.status, self._is_outrun(account, news))

    def _held_to_the_throw(self, account: Account) -> Account:
        """Before a piece is laid, ask about a die that stands with another face up than it fell with."""
        round_ = account.open_round
        if round_ is None or not self._throw or round_.stand.lifted is not None:
            return account
        if round_.has_plain_piece:
            self._throw = ()
        elif asked := round_.stand.question_about(self._throw):
            return replace(account, status=Status(Phase.UNSURE, account.status.player, question=asked))
        return account

    def _going_back(self, game: GameState, recorded: GameState, now: Pieces) -> Ruling | None:
        dice = {die.cell for die in self._standing()}
        was_watched = self._sight.evidence.now - 1 not in self._gaps
        if going_back.shows_new_game(recorded, now, dice, was_watched=was_watched):
            last = () if outcome(recorded.turn_start) else tuple(self._account.last_turns())
            start = position_after(last[-1].before, last[-1].after) if last else recorded.turn_start
            return Ruling(len(game.turns), last, start, start, Status(Phase.CLEARING), game_left=True)
        if (index := going_back.taken_back_to(recorded, now, dice)) is not None:
            start = recorded.turns[index].before
            self._go_on_from(recorded.turns[:index], replace(start, dice=()) if start.mover is start.roller else start)
            self._spent = []
            return self._rule(game)
        if outcome(recorded.turn_start):
            return None
        if going_back.is_being_undone(recorded, now):
            return self._as_it_stands(game, Status(Phase.TAKING_BACK, recorded.turn_start.mover), now)
        if going_back.is_being_cleared(recorded, now) and not self._account_moves_on():
            return self._as_it_stands(game, Status(Phase.CLEARING), now)
        return None

    def _account_moves_on(self) -> bool:
        """Whether two dice stand that no ruling has had."""
        stand = self._stands[-1] if self._stands else None
        known = [*self._spent, *(round_.stand for round_ in self._account.rounds)]
        return stand is not None and stand.lifted is None and len(stand.dice) == 2 and stand not in known

    def _after_the_end(self, game: GameState, account: Account) -> Ruling:
        """A win stays while the board is cleared. A piece that is laid afterwards is a foul."""
        start, status = self._ruled[1], Status(Phase.OVER)
        convicts = any(turn.legal is False for round_ in account.rounds[-1:] for turn in round_.ruled)
        if convicts and (faults := late_piece_faults(start, account.pieces)):
            status = Status(Phase.FOUL, min(colours_laid(start.pieces, account.pieces)), violations=faults)
        self._account = replace(self._account, status=status)
        return self._as_it_stands(game, status, account.pieces)

    def _as_it_stands(self, game: GameState, status: Status, now: Pieces) -> Ruling:
        turns, start = self._ruled
        return Ruling(
            min(len(turns), len(game.turns)), turns[len(game.turns) :], start, self._position(start, now), status
        )

    def _standing(self) -> list[Die]:
        stands = [stand for stand in self._stands if stand.lifted is None]
        return sorted(die.likeliest for stand in stands for die in stand.dice if die.is_standing)

    def _position(self, start: Position, pieces: Pieces) -> Position:
        faces = dict(start.dice)
        dice = tuple(Die(cell, faces.get(cell, value)) for cell, value in self._standing())
        return replace(after_turn(start, pieces), dice=dice)

    def _is_outrun(self, account: Account, news: Sequence[Turn]) -> bool:
        """Whether a new turn is unjudged because play was missed, and no gap has been reported for it."""
        missed = [
            turn
            for round_ in account.rounds
            if not any(gap >= round_.setting.since - 1 for gap in self._gaps)
            for turn in (*round_.unwatched, *round_.turns * (round_.case.missed >= priors.MISSED_PLAY_AFTER_A_GAP))
        ]
        if not any(turn.legal is None and changes(turn.before.pieces, turn.after) for turn in missed if turn in news):
            return False
        return self.lose_sight()


def _with_old_notes(turns: Sequence[Turn], recorded: Sequence[Turn]) -> tuple[Turn, ...]:
    """A turn is not revised only because a doubt that it noted has cleared."""
    kept = [
        old if (old.before, old.after, old.legal) == (new.before, new.after, new.legal) else new
        for new, old in zip(turns, recorded, strict=False)
    ]
    return (*kept, *turns[len(kept) :])
