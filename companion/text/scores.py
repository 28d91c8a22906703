"""The score between two players, in words."""

from companion.language import _, ngettext, sentence
from companion.scores.series import Score
from okto import Colour


def score_text(score: Score) -> str:
    most, least = max(score.red, score.yellow), min(score.red, score.yellow)
    if most == least:
        lead = _("Level at {wins}–{wins}", wins=most)
    else:
        leader = Colour.RED if score.red > score.yellow else Colour.YELLOW
        lead = sentence(_("{colour} leads {most}–{least}", colour=leader, most=most, least=least))
    return f"{lead}, {ngettext('{count} draw', '{count} draws', score.draws)}" if score.draws else lead


def series_text(score: Score, is_over: bool) -> str:
    """Empty in a first game. `is_over` says whether the score counts the game in hand."""
    number = sum(score) + (not is_over)
    return _("Game {number} · {score}", number=number, score=score_text(score)) if number > 1 else ""
