"""Play on screen, through the window."""

import re
from dataclasses import replace
from random import Random

import pytest

from calibration.sets import GameSet
from companion.controller import commands
from companion.game.phase import Phase
from companion.speech.voice import Talk
from companion.storage.saved_game import Details
from companion.text.turns import game_text
from okto import BUILT_IN_BOARD, SHORT_BOARD, Board, Colour, Die, Ending, Level, Position, Rules, is_legal_turn, set_up
from okto.position import count_pieces, with_marks
from tests.player import PHONE, SMALL_PHONE, TABLET
from tests.stored_games import game_ids
from tests.tour import MID_GAME, sit_down

SMALL = Board(tuple(value * 6 for value in "1123443211"))


def free_cells(view):
    position = view.position
    return [cell for cell in position.board.cells() if position.at(cell) == "." and cell not in dict(position.dice)]


def take_a_step(player, rng):
    """One tap, as someone would who only follows the marks and the buttons."""
    view, buttons = player.view, player.buttons
    immortal = next((name for name in buttons if name.startswith("Immortal")), None)
    if "Agree a draw" in buttons:
        player.press("Agree a draw")
    elif view.phase is Phase.ROLL:
        player.press("Roll")
    elif view.phase is Phase.STAND_DICE:
        player.tap(rng.choice(free_cells(view)))
    elif immortal and rng.random() < 0.15:
        player.press(immortal)
    elif options := sorted(player.board.scene.marks.prices or player.board.scene.marks.options or view.marks.options):
        player.tap(rng.choice(options))
    else:
        player.press(next(name for name in buttons if name.startswith(("Done with", "Pass"))))


def choose_board(player, name):
    player.press("Short board" if "Short board" in player.buttons else "Built-in board")
    player.press(name)


def test_a_game_starts_with_two_taps_and_no_camera(play):
    player = play(PHONE)
    player.press("Play on screen")
    player.press("Start")
    assert (player.taps, player.screen_name, player.machine.asked) == (2, "table", 0)
    assert count_pieces(player.view.position.pieces) == 12
    assert "roll the dice" in player.words


@pytest.mark.parametrize("seed", range(4))
def test_a_round_takes_one_tap_to_roll_one_for_each_die_and_one_for_each_piece(play, seed):
    player, rng = play(SMALL_PHONE, seed=seed), Random(seed)
    player.press("Play on screen")
    choose_board(player, "Built-in board")
    player.press("Start")
    player.taps = 0
    player.press("Roll")
    if player.view.phase is Phase.OKTO:
        player.tap((10, 3))
    player.tap((5, 3), (14, 4))
    while player.view.phase is not Phase.ROLL:
        player.tap(rng.choice(sorted(player.view.marks.options - set(player.view.marks.prices))))
    assert player.taps == 1 + 2 + count_pieces(player.view.position.pieces) - 12
    assert len(player.view.game.state.turns) == 2


@pytest.mark.parametrize("seed", range(2))
def test_a_whole_game_by_touch_with_every_advanced_rule(play, seed):
    player, rng = play(PHONE, seed=seed), Random(seed)
    player.press("Play on screen")
    player.press("Rules")
    for rule in ("50", "Immortals", "Start in the centre", "Sacrifice", "Done", "Start"):
        player.press(rule)
    assert player.view.position.rules == Rules(pieces=50, immortals=8, start="centre", sacrifice=True)
    while not player.view.result:
        assert player.taps < 600
        take_a_step(player, rng)
    state = player.view.game.state
    assert all(is_legal_turn(turn.before, turn.after) for turn in state.turns)
    assert set("RY") & set("".join(state.position.pieces)), "an immortal was made"
    assert "wins!" in player.words or "draw" in player.words
    player.press("Summary")
    assert "Pieces laid" in player.words
    player.back()
    player.press("Rematch")
    assert player.view.game.state.turns == () and player.view.position.rules.sacrifice
    assert len(game_ids(player.context.store.games)) == 2


def test_the_computer_answers_by_itself_and_a_hint_is_marked(play):
    player, rng = play(), Random(1)
    for button in ("Play on screen", "The computer", "Start"):
        player.press(button)
    assert player.view.game.details.level is Level.BEGINNER
    while len(player.view.game.state.turns) < 4 or player.view.phase is not Phase.TO_PLAY:
        assert player.view.player is Colour.RED
        take_a_step(player, rng)
    player.press("Hint")
    advised = player.board.scene.advised
    assert advised and advised == set(player.view.advice.cells)


def test_a_refused_tap_says_why_and_links_to_the_rule(play):
    player = play()
    sit_down(player)
    player.tap((15, 6))
    assert "cannot reach g16" in player.words
    player.press("Rule 3B")
    assert "Spend all you can" in player.words
    player.back()
    player.tap((5, 3))
    assert "cannot reach" not in player.words and "2 of 5" in player.words


def test_undo_lifts_a_piece_and_a_restart_resumes_in_mid_turn(play):
    player = play()
    sit_down(player)
    player.tap((5, 3), (6, 2))
    player.press("Undo")
    player = play(PHONE)
    assert "The home team to play" in player.words
    player.press("Continue")
    assert "3 more points on the 5" in player.words
    player.press("Undo")
    assert player.view.position.pieces == MID_GAME.pieces


def test_real_dice_are_entered_and_a_double_eight_gives_its_piece_first(play):
    player = play()
    sit_down(player, replace(MID_GAME, dice=()), Details(app_rolls=False))
    for button in ("Roll", "8", "8"):
        player.press(button)
    assert "OKTO!" in player.words
    player.tap((0, 0))
    assert player.view.position.at((0, 0)) == "r" and player.view.phase is Phase.STAND_DICE


def test_a_capture_shows_its_price_and_its_sacrifice(play):
    player = play()
    sit_down(player, replace(MID_GAME, dice=(Die((6, 2), 6), Die((1, 1), 1)), rules=Rules(sacrifice=True)))
    assert player.board.scene.marks.prices == {(6, 1): 6}
    assert "b7 costs 6 points" in player.words and "3 pieces from your stock" in player.words
    player.tap((6, 1))
    assert player.view.position.stock == (MID_GAME.stock.red - 4, MID_GAME.stock.yellow + 1)


def test_a_jammed_game_offers_a_draw(play):
    player = play()
    sit_down(player, Position.of(Board(("111",) * 3), ["r.y", "yyr", "ryr"][::-1], roller=Colour.RED))
    player.press("Agree a draw")
    assert player.view.result.ending is Ending.DRAWN and "Rematch" in player.buttons


def test_a_win_draws_its_path_and_leads_to_the_review(play):
    player = play()
    almost = with_marks(Position.of(SMALL).pieces, {(row, 2): "r" for row in range(10) if row != 2})
    sit_down(player, Position.of(SMALL, almost, dice=[Die((2, 3), 2), Die((7, 5), 4)], roller=Colour.RED))
    player.tap((2, 2))
    assert "The home team wins!" in player.words and len(player.board.scene.marks.path) == 10
    player.press("Review")
    assert player.screen_name == "review"


def test_the_menu_corrects_a_cell_the_stock_and_the_turn_and_resigns(play):
    player = play(TABLET)
    sit_down(player, replace(MID_GAME, dice=()))

    def put_right(what):
        for button in ("Menu", "Put something right", what):
            player.press(button)

    put_right("A cell or a die")
    player.tap((10, 5))
    player.press("Yellow")
    assert player.view.position.at((10, 5)) == "y"
    put_right("The stock")
    player.press("The home team -")
    player.press("Done")
    assert player.view.position.stock.red == MID_GAME.stock.red - 1
    put_right("Whose turn it is")
    player.press("Visitors")
    player.press("Done")
    assert "Visitors, roll the dice" in player.words
    for button in ("Menu", "End the game", "Visitors resigns", "Play on"):
        player.press(button)
    assert player.view.result is None
    for button in ("Menu", "End the game", "Visitors resigns", "Resign"):
        player.press(button)
    assert "The home team wins! | Visitors resigned." in player.words
    player.press("Menu")
    player.press("Undo")
    assert player.view.result is None


def test_an_earlier_turn_and_the_best_path_are_shown_without_touching_the_game(play):
    player = play()
    sit_down(player)
    player.tap((2, 1), (5, 3), (6, 2), (0, 1))
    game = player.view.game
    player.touch(player.screen._strip.point_of(0))
    assert "Turn 1: The home team" in player.words and player.board.scene.position.at((0, 1)) == "."
    player.press("Visitors")
    assert "Visitors is" in player.words and player.board.scene.gaps
    assert player.back() and player.screen_name == "table"
    assert player.view.game == game and player.board.scene.position.at((0, 1)) == "y"


def test_names_stay_text_are_remembered_and_can_be_changed_in_mid_game(play):
    player = play()
    player.press("Play on screen")
    player.type("Red", "[b]Zé[/b]  &amp;")
    player.press("Start")
    assert "[b]Zé[/b] &amp;" in player.words
    player.press("Roll")
    rolled = player.view.position
    player.press("Menu")
    player.press("Players, dice and rules")
    player.type("Yellow", "Bia")
    player.press("Done")
    assert player.view.position == rolled and player.stack.names == ["home", "table"]
    player = play()
    player.press("Play on screen")
    player.press("Start")
    assert player.view.game.details.names == ("[b]Zé[/b] &amp;", "Bia")


@pytest.mark.parametrize("stored", [{"screen": 3}, {"screen": {"rules": {"pieces": 0}}}, {"screen": {"level": "x"}}])
def test_spoiled_choices_fall_back_to_the_basic_game(play, stored):
    player = play()
    player.context.store.change_settings(new_game=stored)
    player.press("Play on screen")
    player.press("Start")
    assert player.view.position.rules == Rules()


def test_the_table_survives_its_game_being_closed(play):
    player = play()
    sit_down(player)
    player.send(commands.CloseGame())
    player.press("New game")
    assert player.screen_name == "new_game"


def test_roll_undo_roll_gives_the_same_dice_also_after_a_restart(play):
    player = play()
    sit_down(player, replace(MID_GAME, dice=()))
    player.press("Roll")
    rolled = player.view.position.in_hand
    player.press("Undo")
    player.press("Roll")
    assert player.view.position.in_hand == rolled
    player.press("Undo")
    player = play(seed=5)
    player.press("Continue")
    player.press("Roll")
    assert player.view.position.in_hand == rolled


def test_a_tap_where_the_hint_puts_the_5_stands_the_5_and_a_button_plays_the_rest(play):
    player = play()
    sit_down(player, replace(MID_GAME, dice=()))
    player.send(commands.RollDice((6, 5)))
    player.press("Hint")
    hint = player.view.advice.hint
    five = next(die for die in player.board.scene.advised_dice if die.value == 5)
    player.tap(five.cell)
    assert player.view.position.dice == (five,)
    player.press("Play it")
    assert player.view.game.state.turns[0].after == hint.pieces


def test_passes_count_in_the_strip_and_the_summary(play):
    player = play()
    sit_down(player, replace(MID_GAME, dice=()))
    player.send(commands.RollDice((1, 2)))
    player.tap((9, 3), (10, 6))
    player.touch(player.screen._strip.point_of(1))
    assert "Turn 2" in player.words and "with the 1 on d10 and the 2 on g11, passes" in player.words
    player.back()
    player.send(commands.AgreeDraw())
    player.press("Summary")
    assert "1 | Turns | 1 | 1 | Passes | 1" in player.words


def test_a_new_game_tells_its_opening_rolls(play):
    player = play()
    player.press("Play on screen")
    player.press("Start")
    opening, position = player.view.game.opening, player.view.position
    assert position.pieces == set_up(position.board, opening.columns).pieces
    assert position.roller == ("red" if sum(opening.red) > sum(opening.yellow) else "yellow")
    assert f"A roll of {opening.columns} chose the starting columns. Red rolled {opening.red[0]}+" in player.words


@pytest.mark.parametrize(
    ("size", "default", "other", "name"),
    [(PHONE, SHORT_BOARD, BUILT_IN_BOARD, "Built-in board"), (TABLET, BUILT_IN_BOARD, SHORT_BOARD, "Short board")],
)
def test_a_phone_starts_on_the_short_board_until_another_is_chosen(play, size, default, other, name):
    player = play(size)
    player.press("Play on screen")
    assert ("not the game author's" in player.words) == (default == SHORT_BOARD)
    player.press("Start")
    assert player.view.position.board == default
    player.open("new_game")
    choose_board(player, name)
    player.press("Start")
    player.open("new_game")
    player.press("Start")
    assert (player.view.position.board, player.context.game_set.board) == (other, BUILT_IN_BOARD)


def test_a_stalled_game_says_why_and_may_be_played_on_or_drawn_with_the_computer(play):
    player = play()
    start = Position.of(Board(("1111",) * 5), ["rrrr", "....", "....", "....", "yyyy"], roller=Colour.RED)
    sit_down(player, start, Details(computer=Colour.YELLOW, app_rolls=True))
    assert "The game has stalled" in player.words and "free piece of a double 8" in player.words
    player.press("Roll")
    assert player.view.position.in_hand and "stalled" not in player.words
    player.press("Undo")
    player.press("Offer a draw")
    assert player.view.result.ending is Ending.DRAWN


@pytest.mark.parametrize(("computer", "accepts"), [(Colour.YELLOW, False), (Colour.RED, True)])
def test_the_computer_takes_a_draw_only_when_its_chances_are_poor(play, computer, accepts):
    player = play()
    almost = with_marks(Position.of(SMALL).pieces, {(row, 2): "y" for row in range(10) if row != 2})
    sit_down(player, Position.of(SMALL, almost, roller=computer.other), Details(computer=computer))
    player.press("Menu")
    player.press("End the game")
    player.press("Offer a draw")
    assert (player.view.result is not None, "The computer declines" in player.words) == (accepts, not accepts)


def test_a_win_against_the_computer_offers_the_next_level_and_counts_in_the_ladder(play):
    player = play()
    almost = with_marks(Position.of(SMALL).pieces, {(row, 2): "r" for row in range(10) if row != 2})
    start = Position.of(SMALL, almost, dice=[Die((2, 3), 2), Die((7, 5), 4)], roller=Colour.RED)
    sit_down(player, start, Details(computer=Colour.YELLOW, level=Level.EASY))
    player.tap((2, 2))
    player.press("Next: Casual")
    assert (player.view.result, player.view.game.details.level) == (None, Level.CASUAL)
    player.send(commands.Resign(Colour.RED))
    player.open("new_game")
    player.press("The computer")
    player.wait_for_work()
    assert "2. Easy | Won 1, drew 0, lost 0 |   | 3. Casual | Won 0, drew 0, lost 1 | Try this one next" in player.words
    player.press("Start")
    assert player.view.game.details.level is Level.CASUAL


@pytest.mark.parametrize("language", ["en", "pt_BR"])
def test_a_named_game_calls_nobody_by_a_colour_on_screen_aloud_or_in_its_export(play, language):
    player = play(language=language)
    player.context.voice.talk = Talk.EVERYTHING
    details = Details(GameSet(SMALL), ("Ana", "Roll"), app_rolls=True, hints=True)
    player.context.open_table(commands.NewGame(details))
    player.settle()
    seen = [player.words]
    while len(player.view.game.state.turns) < 4:
        for command in (commands.RollDice(), commands.AskHint(), commands.PlayHint()):
            player.send(command)
            seen.append(player.words)
    player.touch(player.screen._strip.point_of(1))
    seen.append(player.words)
    player.send(commands.Resign(Colour.YELLOW))
    player.wait_until(lambda: any("Ana" in said and "Roll" in said for said in player.machine.speech.said))
    everything = " ".join([*seen, player.words, *player.machine.speech.said, game_text(player.view.game)])
    assert not re.findall("(?i)\\b(?:red|yellow|vermelho|amarelo|d?o Ana|d?o Roll)\\b", everything)
    assert "Roll resigned." in everything or "Roll desistiu." in everything, "a name is not translated"
