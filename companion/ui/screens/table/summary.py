"""A finished game in a few numbers."""

from functools import partial
from typing import NamedTuple

from kivy.metrics import dp

from companion.controller.view import View
from companion.language import _, ngettext
from companion.scores.series import head_to_head, series_score
from companion.storage.saved_game import Details, GameSummary
from companion.text.scores import score_text, series_text
from companion.ui.context import Context
from companion.ui.displays import Display
from companion.ui.game_film import share_film
from companion.ui.kit import theme
from companion.ui.kit.buttons import TapButton
from companion.ui.kit.layout import Column, Row, Tiles
from companion.ui.kit.pictures import Disc
from companion.ui.kit.text import FitText, Text, heading
from companion.ui.players import player_name
from companion.ui.saved_games import players_text, started_text
from companion.ui.verdict_card import share_verdict
from okto import Colour
from okto.position import changes
from okto.state import GameState


class Tally(NamedTuple):
    turns: int
    passes: int
    laid: int
    captures: int
    fouls: int


def tally(state: GameState, colour: Colour) -> Tally:
    turns = [turn for turn in state.turns if turn.player is colour]
    changed = [marks for turn in turns for marks in changes(turn.before.pieces, turn.after).values()]
    replaced = [old.lower() for old, new in changed if new.lower() == colour.mark]
    return Tally(
        len(turns),
        sum(not turn.changed for turn in turns),
        len(replaced),
        replaced.count(colour.other.mark),
        sum(turn.legal is False for turn in turns),
    )


def summary_line(state: GameState) -> str:
    both = Tally(*map(sum, zip(*(tally(state, colour) for colour in Colour), strict=True)))
    parts = [ngettext("{count} turn", "{count} turns", both.turns)]
    if both.captures:
        parts.append(ngettext("{count} capture", "{count} captures", both.captures))
    if both.fouls:
        parts.append(ngettext("{count} foul", "{count} fouls", both.fouls))
    return ", ".join(parts) + "."


def show_summary(context: Context, view: View, ending: Display) -> None:
    details, state = view.game.details, view.game.state
    red, yellow = (tally(state, colour) for colour in Colour)
    lines = [
        (_("Turns"), red.turns, yellow.turns),
        (_("Passes"), red.passes, yellow.passes),
        (_("Pieces laid"), red.laid, yellow.laid),
        (_("Captures"), red.captures, yellow.captures),
        (_("Pieces in stock"), *view.position.stock),
    ]
    if details.at_table:
        lines.append((_("Fouls"), red.fouls, yellow.fouls))
    players = [
        Column(
            Disc(colour, theme.disc_inks(details.game_set), dp(48), pos_hint={"center_x": 0.5}),
            FitText(player_name(details, colour), font=theme.MEDIUM, halign="center", size_hint_y=None, height=dp(44)),
        )
        for colour in Colour
    ]
    rows = [
        Row(
            heading(str(left), halign="center"),
            Text(name, ink=theme.QUIET, halign="center", size_hint_x=2),
            heading(str(right), halign="center"),
        )
        for name, left, right in lines
    ]
    scores = Text(font=theme.MEDIUM, halign="center")
    caption = f"{players_text(view.game)} · {started_text(view.game)}"
    card = partial(share_verdict, context, ending, caption, None, "game")
    sharing = Tiles(
        TapButton(_("Share a card"), context.closing_sheet(card), icon="photo"),
        TapButton(_("Share an animation"), context.closing_sheet(partial(share_film, context, view.game)), icon="play"),
        narrowest=dp(140),
    )
    context.sheet(ending.headline, Row(players[0], Text(size_hint_x=0.8), players[1]), *rows, scores, sharing)
    context.in_background(
        context.store.games.summaries, lambda games: setattr(scores, "text", _scores_text(details, games))
    )


def _scores_text(details: Details, games: list[GameSummary]) -> str:
    series, ever = series_score(details, games), head_to_head(details, games)
    lines = [series_text(series, is_over=True)]
    if ever and ever != series:
        lines.append(_("In all your games: {score}", score=score_text(ever)))
    return "\n".join(filter(None, lines))
