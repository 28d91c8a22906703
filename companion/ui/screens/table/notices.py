"""What the table says in passing, in the place of the prompt's detail."""

from dataclasses import replace
from typing import NamedTuple

from companion.controller import events
from companion.controller.view import View
from companion.language import _
from companion.text.events import event_text
from companion.text.refusals import refusal_rule
from companion.ui.displays import Display
from companion.ui.kit import theme
from okto import Cell

TOLD_IN_PASSING = (events.GameBegan, events.TurnRevised, events.FoulMended, events.SightLost, events.LaidOtherwise)


class Notice(NamedTuple):
    text: str
    rule: str = ""
    is_refusal: bool = False  # it goes as soon as the game moves on
    cell: Cell | None = None


def notice_of(event: events.Event, view: View | None) -> Notice | None:
    """`view` is the one before the event."""
    if isinstance(event, events.Refused):
        return Notice(event_text(event), refusal_rule(event), True, event.cell)
    is_unjudged = isinstance(event, events.TurnFinished) and event.turn.legal is None
    if is_unjudged and view and view.behind_dice:
        return Notice(_("A die hides part of that turn, so I cannot judge it yet."))
    text = event_text(event) if is_unjudged or isinstance(event, TOLD_IN_PASSING) else ""
    return Notice(text) if text else None


def with_notice(display: Display, notice: Notice, view: View) -> Display:
    """Only the answer to a tap may cover a foul or a question."""
    if (display.filled or view.question) and not notice.is_refusal:
        return display
    scene = display.scene
    if notice.cell and notice.cell in view.position.board and notice.cell not in dict(view.position.dice):
        scene = replace(scene, marks=replace(scene.marks, faults=scene.marks.faults | {notice.cell}))
    outline = theme.UNSURE if notice.is_refusal else display.outline
    return replace(display, scene=scene, detail=notice.text, rule=notice.rule, outline=outline)
