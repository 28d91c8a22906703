"""What the referee keeps between readings: the looks, the dice, the committed turns, and its last account."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.game.phase import Phase
from companion.referee import priors
from companion.referee.account import Account, account_of
from companion.referee.evidence import Evidence
from companion.referee.rulings import Status
from companion.referee.span import Setting
from companion.referee.stands import Stand, follow_dice
from okto import Cell, Die, Position, Turn
from okto.state import GameState
from vision.reading import Reading


class Memory:
    def __init__(self, game: GameState) -> None:
        self.evidence = Evidence(game.position)
        self.committed = game.turns
        self._setting = Setting(game.turn_start, since=1)  # of the first round that is not committed
        self.account = Account([], self._setting, game.position.pieces, Status(Phase.ROLL))
        dice = game.turn_start.dice or (game.turns[-1].before.dice if game.turns else ())
        self._stands = [Stand.recorded(dice, 0)] if len(dice) == 2 else []
        self._spent = [] if game.turn_start.dice else self._stands[:1]  # their round is committed already
        self._gaps = {0}  # the times after which the board was out of sight

    @property
    def stand(self) -> Stand | None:
        """The dice that are on the board."""
        return self._stands[-1] if self._stands and self._stands[-1].lifted is None else None

    @property
    def dice(self) -> list[Die]:
        return sorted(die.likeliest for die in self.stand.dice if die.is_standing) if self.stand else []

    @property
    def has_new_dice(self) -> bool:
        """Whether two dice stand that no account has had."""
        known = [*self._spent, *(round_.stand for round_ in self.account.rounds)]
        return self.stand is not None and len(self.stand.dice) == 2 and self.stand not in known

    @property
    def is_after_a_gap(self) -> bool:
        return self.evidence.now - 1 in self._gaps

    def take(self, reading: Reading, told: Mapping[Cell, str]) -> bool:
        """Returns whether it shows other pieces, doubts or dice than the last."""
        look, dice = self.evidence.latest, self.dice
        self.evidence.take(reading, told)
        follow_dice(self._stands, reading, self.evidence)
        self._resume_dice_put_back()
        return dice != self.dice or not self.evidence.latest.shows_the_same(look)

    def note_gap(self) -> bool:
        """Returns whether that is news."""
        is_news = self.evidence.now not in self._gaps
        self._gaps.add(self.evidence.now)
        return is_news

    def overrule(self, cell: Cell, content: str | int) -> bool:
        """A person says what a cell holds. Returns whether that is the face of a die that is known."""
        for round_ in (*self.account.rounds, *self.account.unplayed):
            round_.is_stale = True
        if isinstance(content, str):
            self.evidence.overrule(cell, content)
            return False
        question = self.account.status.question
        stand = self.account.rounds[-1].stand if question and question.cell == cell else self.stand
        die = next((die for die in stand.dice if die.cell == cell), None) if stand else None
        if die:
            die.overrule(content)
        return die is not None

    def vouch(self, *, for_whole_round: bool) -> None:
        """A person has said who rolled."""
        self._setting = replace(self._setting, doubt_of_roller=0, is_whole=self._setting.is_whole or for_whole_round)

    def explain(self) -> Account:
        stands = [stand for stand in self._stands if stand not in self._spent]
        is_setting_up = not self.committed and not self._setting.start.dice
        return account_of(
            self.evidence, self._setting, stands, self.account, is_setting_up=is_setting_up, gaps=self._gaps
        )

    def accept(self, account: Account) -> None:
        """Only its last round that is over, and its open one, stay open to revision."""
        self.account, over = account, [round_ for round_ in account.rounds if round_.is_over]
        if len(over) > 1:
            self.committed += tuple(turn for round_ in over[:-1] for turn in (*round_.unwatched, *round_.turns))
            self._setting = over[-2].setting_after()
            self._stands = self._stands[self._stands.index(over[-2].stand) + 1 :]
            self.account = replace(account, rounds=account.rounds[len(over) - 1 :])
            self.evidence.forget_before(self._setting.since - 1)

    def go_on_from(self, turns: tuple[Turn, ...], start: Position, *, is_take_back: bool = False) -> None:
        """Commit these turns, whatever the camera has made of them."""
        now, standing = self.evidence.now, [self.stand] if self.stand else []

        def standing_as(dice: Sequence[Die]) -> list[Stand]:
            return [stand for stand in standing if stand.cells == dict(dice).keys()]

        self.committed, self._setting = turns, replace(self.account.setting, start=start, agreed=now)
        self._stands = (standing_as(start.dice) or [Stand.recorded(start.dice, now)]) if start.dice[1:] else standing
        self._spent = standing_as(turns[-1].before.dice) if turns and not start.dice and not is_take_back else []
        self.account = Account([], self._setting, self.account.pieces, self.account.status)

    def missed_turns(self, account: Account) -> list[Turn]:
        """Those that are unjudged because play outran the camera, where no gap is known of."""
        missed: list[Turn] = []
        for round_ in account.rounds:
            if not any(gap >= round_.setting.since - 1 for gap in self._gaps):
                has_gap = round_.case.missed >= priors.MISSED_PLAY_AFTER_A_GAP
                missed += [*round_.unwatched, *(round_.turns if has_gap else ())]
        return [turn for turn in missed if turn.legal is None and turn.changed]

    def _resume_dice_put_back(self) -> None:
        """The same dice on the same cells go on with their round, unless it was complete and they were lifted."""
        last = next((round_ for round_ in reversed(self.account.rounds) if round_.stand.lifted is not None), None)
        if last is None or self.stand is None or self.stand.dice_in_common(last.stand) < 2:
            return
        is_played_anew = self.account.open_round is not None and last.is_over and self.account.pieces != last.pieces
        if not is_played_anew and not (last.is_complete and last.stand.was_cleared):
            last.stand.resume(self.evidence.now)
            del self._stands[self._stands.index(last.stand) + 1 :]
