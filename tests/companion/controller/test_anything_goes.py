"""Random touches, readings, undos, changes of source and board, and restarts: nothing raises, and no turn is lost."""

import random
from dataclasses import replace

import pytest

from calibration.sets import GameSet
from companion.cli.event_lines import event_data, event_lines
from companion.controller import commands, events
from companion.controller.controller import Controller
from companion.language import set_language
from companion.storage.saved_game import Details
from companion.storage.store import Store
from companion.text.prompts import prompt_for
from okto import Board, Colour, Die, Position, Stock, outcome
from okto.position import free_cells, is_playable, with_marks
from okto.rounds import set_up, usable_rolls
from tests.games import SMALL_BOARD, random_rules, random_turn
from tests.readings import reading_of, seen_die
from tests.stored_games import game_ids
from vision.reading import Reading

BOARDS = (SMALL_BOARD, SMALL_BOARD, Board(("1111", "2322", "4132", "1111")))


class Monkey:
    def __init__(self, rng, folder):
        self.rng, self.folder, self.finished = rng, folder, set()
        self.restart(None)
        self.send(self.new_game())

    def restart(self, game_id):
        self.store = Store(self.folder, pytest.fail)
        self.controller = Controller(self.store.games, threaded=False, seed=self.rng.randrange(99))
        self.controller.listen(self.hear)
        if game_id:
            self.send(commands.OpenGame(game_id))

    def hear(self, event):
        event_data(event), event_lines(event)
        if isinstance(event, events.TurnFinished | events.TurnRevised):
            self.finished.add((event.turn.before.pieces, event.turn.after))

    def send(self, command):
        self.controller.send(command)

    @property
    def view(self):
        return self.controller.view

    def rules(self):
        return replace(random_rules(self.rng), immortals=self.rng.choice([0, 2]))

    def details(self, board):
        rng = self.rng
        computer = rng.choice([None, None, *Colour])
        return Details(GameSet(board), ("", ""), rng.random() < 0.6, rng.random() < 0.25, computer, hints=False)

    def new_game(self):
        return commands.NewGame(self.details(self.rng.choice(BOARDS)), self.rules())

    def cell(self):
        return self.rng.choice(list(self.rng.choice([self.view.position.board] * 9 + [SMALL_BOARD]).cells()))

    def next_table(self):
        """What a table would show next, in a fair game."""
        rng, start, now = self.rng, self.view.game.state.turn_start, self.view.position
        if not any(row.strip(".") for row in now.pieces) and usable_rolls(now.board, now.rules):
            return set_up(now.board, rng.choice(usable_rolls(now.board, now.rules)), now.rules)
        if len(now.dice) < 2 and len(free_cells(now)) > 1:
            return replace(now, dice=tuple(Die(cell, rng.randint(1, 8)) for cell in rng.sample(free_cells(now), 2)))
        turn = replace(now, roller=start.roller or Colour.RED, mover=start.mover or Colour.RED)
        if now.pieces != start.pieces:
            if turn.mover is not turn.roller:
                return replace(now, dice=())
            turn = replace(turn, mover=turn.mover.other)
        if not is_playable(turn) or outcome(turn):
            return Position.of(now.board)
        after = random_turn(rng, turn)
        return replace(now, pieces=after) if after != now.pieces else replace(now, dice=())

    def reading(self):
        rng, table = self.rng, self.next_table()
        cells, turns = list(table.board.cells()), self.view.game.state.turns
        if turns and rng.random() < 0.06:
            table = rng.choice([rng.choice(turns).before, Position.of(table.board)])
        reading = Reading.of(table)
        if rng.random() < 0.25:
            marks = {cell: rng.choice(".ryR") for cell in rng.sample(cells, rng.choice([0, 1, 2, 9]))}
            unread = seen_die(rng.choice(cells), None)
            reading = reading_of(
                with_marks(table.pieces, marks),
                rng.choice(
                    [reading.dice, reading.dice[:1], tuple({die.cell: die for die in (*reading.dice, unread)}.values())]
                ),
                {cell: rng.choice([".r", "y.", "ry."]) for cell in rng.sample(cells, rng.randint(0, 2))},
                frozenset(rng.sample(cells, rng.choice([0, 0, 4]))),
            )
        return commands.See(table.board, reading)

    def sensible(self):
        view, actions = self.view, prompt_for(self.view).actions
        if view.game.details.at_table and not (view.position.in_hand and view.game.details.app_rolls):
            return actions[0].command if actions and self.rng.random() < 0.3 else self.reading()
        if view.marks.options and self.rng.random() < 0.9:
            return commands.TapCell(self.rng.choice(sorted(view.marks.options)))
        return self.rng.choice(actions).command if actions else commands.TapCell(self.cell())

    def wild(self):
        rng, view, colour = self.rng, self.view, self.rng.choice(list(Colour))
        return rng.choice(
            [
                *[commands.Undo()] * 4,
                *[commands.ChangeDetails(self.details(rng.choice([view.position.board] * 4 + [SMALL_BOARD])))] * 2,
                self.new_game(),
                self.reading(),
                commands.OpenGame(rng.choice(game_ids(self.store.games))),
                commands.TapCell(self.cell()),
                commands.CorrectCell(self.cell(), rng.choice([".", "r", "y", "Y", 3, 8])),
                commands.RollDice(rng.choice([None, (8, 8)])),
                commands.ChooseDie(rng.randint(0, 1)),
                commands.FinishDie(),
                rng.choice([commands.AskHint(), commands.PlayHint()]),
                commands.SkipOkto(),
                commands.StackNextPiece(),
                commands.SetTurn(colour, rng.choice(list(Colour))),
                commands.SetStock(Stock(rng.choice([2, 30]), rng.choice([0, 9, 60]))),
                commands.SetRules(self.rules()),
                commands.Overrule(rng.randint(0, 6), rng.random() < 0.5),
                commands.AllowTurn(),
                commands.LoseSight(),
                commands.StopWatching(),
                rng.choice([commands.Resign(colour), commands.AgreeDraw(), commands.OfferDraw(), commands.Rematch()]),
            ]
        )

    def step(self):
        if self.rng.random() < 0.03:
            before = self.view.game
            self.restart(before.id)
            assert self.view.game.state.turns[: len(before.state.turns)] == before.state.turns
        else:
            self.send(self.wild() if self.rng.random() < 0.25 else self.sensible())
        assert prompt_for(self.view).headline

    def kept(self):
        games = [self.store.games.load(game_id) for game_id in game_ids(self.store.games)]
        return {(turn.before.pieces, turn.after) for game in games for turn in game.state.turns + game.taken_back}


@pytest.mark.parametrize("seed", range(30))
def test_nothing_raises_and_no_finished_turn_is_lost(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)
    set_language(("en", "pt_BR")[seed % 2])
    monkey = Monkey(random.Random(seed), tmp_path)
    for _ in range(150):
        monkey.step()
    assert monkey.finished
    assert monkey.finished <= monkey.kept()
    assert monkey.store.games.load(monkey.view.game.id) == monkey.view.game
