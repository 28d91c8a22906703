"""A game played by touch: its commands, and its view."""

from dataclasses import replace

from companion.controller import commands, overrides, touch
from companion.controller.view import View
from companion.game.marks import Marks, by_die, capture_prices
from companion.game.moment import Draft, Moment
from companion.game.phase import Phase
from companion.storage.saved_game import SavedGame
from okto import Cell
from okto.moves import okto_cells, unplayed_dice, with_pieces_laid
from okto.position import Pieces, changes


def play(moment: Moment, command: commands.Playing) -> Moment:
    match command:
        case commands.RollDice(values) if values:
            return touch.roll(moment, values)
        case commands.TapCell(cell):
            return touch.tap(moment, cell)
        case commands.ChooseDie(die):
            return touch.choose_die(moment, die)
        case commands.FinishDie():
            return touch.finish_die(moment)
        case commands.SkipOkto():
            return touch.skip_okto(moment)
        case commands.StackNextPiece(on):
            return touch.stack_next(moment, on)
    return moment


def override(moment: Moment, command: commands.CorrectCell | commands.SetTurn | commands.SetRules) -> Moment:
    """What was tapped in the open turn may no longer be legal, so that turn starts again."""
    state = moment.state
    match command:
        case commands.CorrectCell(cell, content):
            state = replace(state, turn_start=overrides.with_content(state.turn_start, cell, content))
        case commands.SetTurn(roller, mover):
            state = overrides.with_turn(state, roller, mover)
        case commands.SetRules(rules):
            state = overrides.with_other_rules(state, rules)
    return moment if state == moment.state else touch.restarted(state)


def with_forced_passes(game: SavedGame) -> SavedGame:
    """The computer makes its own passes, at its own pace."""
    moment = game.now
    while moment.state.position.mover is not game.details.computer and (passed := touch.pass_where_forced(moment)):
        moment = passed
    return replace(game, now=moment)


def _recent(game: SavedGame, shown: Pieces) -> frozenset[Cell]:
    """A person's open turn, once it has a piece. Before that, all that the last player has laid since the other did.

    That is often two turns, since the follower is the next roller.
    """
    start = game.state.turn_start
    laid, player = set(changes(start.pieces, shown)), start.mover
    if laid and player is not game.details.computer:
        return frozenset(laid)
    for turn in reversed(game.state.turns):
        if turn.changed and laid and turn.player is not player:
            break
        if turn.changed:
            laid, player = laid | set(changes(turn.before.pieces, turn.after)), turn.player
    return frozenset(laid)


def view_on_screen(game: SavedGame) -> View:
    moment, state, draft = game.now, game.state, game.now.draft
    phase, position = touch.phase_of(moment), state.position
    shown = with_pieces_laid(position, draft.cells, draft.stacks)
    marks = Marks(chosen=_recent(game, shown.pieces))
    view = View(game, shown, phase, position.mover, marks, can_stack=touch.can_stack(moment))
    if phase is Phase.OKTO:
        return replace(view, marks=replace(view.marks, options=frozenset(okto_cells(position))))
    if phase is Phase.STAND_DICE:
        return replace(view, active_die=touch.active_die(moment))
    if phase not in (Phase.TO_PLAY, Phase.IN_PROGRESS):
        return view
    active, spent, left = touch.active_die(moment), list(draft.spent), [0, 0]
    spent[active] = touch.points_of(position, draft.cells)
    offered: list[frozenset[Cell]] = [frozenset(), frozenset()]
    for die in unplayed_dice(position):
        left[die] = touch.points_left(position, die, draft if die == active else Draft())
        if die == active or not draft.cells:  # a die that is begun is finished first
            offered[die] = frozenset(touch.fitting(position, die, draft).cells()) - set(draft.cells)
    prices = capture_prices(position, offered[0] | offered[1])
    return replace(
        view,
        marks=replace(view.marks, options=offered[active], prices=prices, by_die=by_die(position, *offered)),
        active_die=active,
        spent=(spent[0], spent[1]),
        left=(left[0], left[1]),
        can_finish_die=touch.can_finish_die(moment),
    )
