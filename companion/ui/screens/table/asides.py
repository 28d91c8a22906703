"""What the table can show in place of the game as it stands: an earlier turn, a legal turn, a player's best path."""

from dataclasses import replace

from companion.controller.view import View
from companion.language import _, colour_name, ngettext, sentence
from companion.marks import Marks, turn_marks
from companion.storage.saved_game import listed_turns
from companion.text.fouls import foul_words
from companion.text.phrases import cell_list
from companion.text.turns import ruling_text, turn_notes, turn_text
from companion.text.verdicts import share_text
from companion.ui.board.scene import Scene
from companion.ui.kit import theme
from companion.ui.screens.table.display import Display, dice_at_fault, live_scene
from okto import Colour, Position, Turn, Verdict
from okto.paths import best_route, diagonal_gaps
from okto.position import changes

MOST_NAMED = 6  # cells; the board shows the rest


def foul_display(scene: Scene, turn: Turn) -> Display:
    first, *others = (foul_words(violation, turn.player) for violation in turn.violations)
    detail = " ".join([first.detail, *map(str, others)])
    dice = dice_at_fault(turn.before, turn.violations)
    return Display(scene, first.headline, detail, outline=theme.FOUL, rule=turn.violations[0].rule, dice=dice)


def past_turn(view: View, place: int) -> Display:
    turn = listed_turns(view.game.state)[place][1]
    scene = Scene(replace(turn.before, pieces=turn.after), turn_marks(turn), live_scene(view).inks)
    if turn.legal is False and turn.violations:
        return replace(foul_display(scene, turn), past_turn=place)
    headline = _("Turn {number}: {colour}", number=place + 1, colour=sentence(colour_name(turn.player)))
    detail = " ".join([f"{turn_text(turn)}. {ruling_text(turn)}.", *turn_notes(turn)])
    return Display(scene, headline, detail, dice=dice_at_fault(turn.before), past_turn=place)


def legal_turn(before: Position, verdict: Verdict, view: View) -> Display:
    scene = Scene(
        before,
        inks=live_scene(view).inks,
        advised=frozenset(changes(before.pieces, verdict.nearest or before.pieces)),
        advised_colour=before.mover or Colour.RED,
    )
    detail = sentence("; ".join(map(share_text, verdict.shares))) + "." if verdict.shares else ""
    return Display(
        scene, _("This would be legal"), detail, outline=theme.ACCENT, dice=dice_at_fault(before), past_turn=-1
    )


def best_path(view: View, colour: Colour) -> Display:
    route = best_route(view.position, colour)
    scene = Scene(view.position, Marks(path=route.path), live_scene(view).inks, gaps=frozenset(route.gaps))
    headline = ngettext(
        "{colour} is {count} piece short", "{colour} is {count} pieces short", len(route.gaps), colour=colour
    )
    notes = [_("Still missing: {cells}.", cells=cell_list(route.gaps))] if 0 < len(route.gaps) <= MOST_NAMED else []
    for pair in diagonal_gaps(route)[:1]:
        notes.append(_("{cells} touch only at a corner, and a diagonal is a gap.", cells=cell_list(pair)))
    if route.blocked:
        notes.append(_("Every way is walled off by pieces that cannot be captured."))
    detail = " ".join(notes) or _("This is the way that needs the fewest.")
    return Display(scene, sentence(headline), detail, outline=theme.UNSURE, rule="2", dice=dice_at_fault(view.position))
