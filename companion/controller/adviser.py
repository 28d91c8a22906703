"""The computer's part in a game: when it thinks, its moves on screen, and how long its advice holds."""

from companion.coach.reasons import reasons
from companion.controller import commands, events
from companion.controller.commands import ComputerAdvises, ComputerMoves
from companion.controller.events import CommandRefusedError, Event, NotNow
from companion.controller.in_hand import InHand
from companion.controller.rolls import next_roll
from companion.controller.thinker import Stop, Thinker
from companion.controller.view import Advice, View
from companion.game.phase import Phase
from companion.storage.saved_game import SavedGame
from okto import Level, Position, Roll, hint, outcome
from okto.moves import can_roll, must_roll
from okto.position import Pieces, changes, is_playable
from okto.rounds import with_turn_laid


def _has_turn(position: Position) -> bool:
    """Whether there is anything to advise on."""
    if position.mover is None or outcome(position) or must_roll(position):
        return False
    if position.in_hand:
        return "".join(position.pieces).count(".") >= 2
    return is_playable(position)


def _is_same_turn(advice: Advice, start: Position) -> bool:
    return (advice.turn_pieces, advice.position.mover) == (start.pieces, start.mover)


def _still_holds(advice: Advice, start: Position, now: Pieces) -> bool:
    """The computer's own turn holds whatever pieces were laid, so that the players can still put them right."""
    advised = advice.hint
    rolled = sorted((*start.in_hand, *(die.value for die in start.dice)))
    if not _is_same_turn(advice, start) or rolled != sorted(die.value for die in advised.dice):
        return False
    asked, known = advice.position, with_turn_laid(start, advice.position.pieces)
    if (asked.roller, asked.rules, asked.stock) != (known.roller, known.rules, known.stock):  # the players changed one
        return False
    followed = changes(start.pieces, now).items() <= changes(start.pieces, advised.pieces).items()
    return set(start.dice) <= set(advised.dice) and (followed or advice.is_computers_turn)


class Adviser:
    def __init__(self, thinker: Thinker, pause: float) -> None:
        self._thinker, self._pause = thinker, pause
        self._plan: ComputerMoves | None = None  # the rest of the computer's turn on screen
        self.advice: Advice | None = None

    @property
    def is_thinking(self) -> bool:
        return self._thinker.topic is not None

    def forget(self) -> None:
        self._thinker.cancel()
        self._plan = self.advice = None

    def carry_out(self, hand: InHand, command: commands.Advising) -> list[Event]:
        match command:
            case commands.AskHint():
                self._ask_hint(hand)
            case commands.PlayHint():
                hand.play_hint(self.advice)
            case commands.OfferDraw():
                hand.offer_draw()
            case ComputerMoves() | ComputerAdvises():
                return self._take(hand, command)
        return []

    def _ask_hint(self, hand: InHand) -> None:
        position = hand.position_to_play()
        if not hand.view().can_hint or not _has_turn(position):
            raise CommandRefusedError(NotNow.NO_HINT)
        self._advise(position, Level.HARD, hand.game.dice_seed)

    def _take(self, hand: InHand, result: ComputerMoves | ComputerAdvises) -> list[Event]:
        """What the thinker has found, unless the game has moved on."""
        if result.position != self._thinker.topic:
            return []
        self._thinker.cancel()
        if isinstance(result, ComputerMoves):
            first, *rest = result.moves
            hand.push_computers_move(first)
            self._plan = ComputerMoves(hand.game.state.position, tuple(rest)) if rest else None
            return []
        position, details = result.position, hand.game.details
        start = position if hand.table else hand.game.state.turn_start
        self.advice = Advice(position, start.pieces, result.hint, position.mover is details.computer)
        if hand.table and details.app_rolls and self.advice.is_computers_turn:
            for move in result.hint.moves:
                hand.push_computers_move(move)
        return [events.Advised(self.advice)]

    def follow(self, hand: InHand, view: View, news: list[Event]) -> list[Event]:
        """After each command: drop advice that no longer fits, and start thinking if it is the computer's turn."""
        said = self._review_advice(hand, news)
        position, details = hand.position_to_play(), hand.game.details
        if position != self._thinker.topic:
            self._thinker.cancel()
        if view.result or position.mover is None or position.mover is not details.computer or self.is_thinking:
            return said
        if hand.table is None:
            self._play(hand.game)
        elif self.advice is None and _has_turn(position) and view.phase is not Phase.CLEARING and not view.round_done:
            self._advise(position, details.level, hand.game.dice_seed)
        return said

    def _review_advice(self, hand: InHand, news: list[Event]) -> list[Event]:
        advice, state = self.advice, hand.game.state
        start, now = hand.position_to_play() if hand.table else state.turn_start, state.position.pieces
        if advice is None or (_still_holds(advice, start, now) and not state.result):
            return []
        self.advice = None
        finished = [event.turn for event in news if isinstance(event, events.TurnFinished)]
        endings = {turn.after for turn in finished if _is_same_turn(advice, turn.before) and turn.legal}
        if _is_same_turn(advice, state.turn_start) and start is not state.turn_start:  # complete, and not yet closed
            endings.add(now)
        other_dice = _is_same_turn(advice, start) and len(start.dice) == 2 and not finished and not state.result
        if advice.is_computers_turn and (other_dice or endings - {advice.hint.pieces}):
            return [events.LaidOtherwise()]
        return []

    def _advise(self, position: Position, level: Level, seed: int) -> None:
        def think(stop: Stop) -> ComputerAdvises:
            found = hint(position, level=level, seed=seed, stop=stop)
            reasons(position, found)  # their searches are kept, so the screen's thread need not wait for them
            return ComputerAdvises(position, found)

        self._thinker.start(position, think)

    def _play(self, game: SavedGame) -> None:
        """The next move on screen, after a pause in which people can follow the last."""
        position, level, seed = game.state.position, game.details.level, game.dice_seed
        plan = ComputerMoves(position, (Roll(*next_roll(game)),)) if can_roll(position) else self._plan
        if plan and plan.position == position:
            self._thinker.start(position, lambda _stop: plan, self._pause)
        elif _has_turn(position):
            self._thinker.start(
                position,
                lambda stop: ComputerMoves(position, hint(position, level=level, seed=seed, stop=stop).moves),
                self._pause,
            )
