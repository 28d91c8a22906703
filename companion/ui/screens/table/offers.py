"""The next steps that the table offers in each state of the game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.controller import commands
from companion.controller.view import View
from companion.game.marks import turn_marks
from companion.game.phase import Phase
from companion.language import _, explain, sentence, side_name
from companion.scores.ladder import level_above
from companion.text import prompts
from companion.text.fouls import foul_banner
from companion.ui import displays
from companion.ui.board.scene import Scene
from companion.ui.callouts import with_mend
from companion.ui.context import Context
from companion.ui.displays import Display
from companion.ui.game_choices import last_choices, remember_choices
from companion.ui.kit import theme
from companion.ui.kit.buttons import Action
from companion.ui.kit.prompt import Step
from companion.ui.kit.sheets import MenuItem
from companion.ui.players import level_name
from companion.ui.screens.table import corrections
from companion.ui.screens.table.display import live_scene, tray_dice, without_options
from companion.ui.screens.table.setting_up import SettingUp
from companion.ui.screens.table.summary import show_summary, summary_line
from okto import Cell, Colour, OktoError, Position, Turn, judge_turn
from okto.position import Pieces, is_playable

Aside = Callable[[View], Display]


class Offers:
    """`look_at` shows an aside, or with None the game again."""

    def __init__(
        self,
        context: Context,
        look_at: Callable[[Aside | None], None],
        correct_cell: Action,
        ask_about: Callable[[list[Cell]], None],
        tell: Callable[[str], None],
    ) -> None:
        self._context, self._look_at = context, look_at
        self._correct_cell, self._ask_about = correct_cell, ask_about
        self._setting_up = SettingUp(context, partial(look_at, None), tell)
        self._accepted_foul: Turn | None = None

    def _sending(self, command: commands.Command) -> Action:
        return partial(self._context.controller.send, command)

    def now(self, view: View, camera_problem: OktoError | None = None) -> Display:
        prompt = prompts.prompt_for(view)
        display = Display(live_scene(view), prompt.headline, prompt.detail, rule=prompt.rule, dice=tray_dice(view))
        offered = [self._step_for(action, view) for action in reversed(prompt.actions)]
        aim = Step(_("Aim again"), partial(self._context.open, "aiming"), "main")
        if camera_problem or view.problem:  # the table may have changed since it was last seen
            display = replace(display, scene=without_options(display.scene))
        if camera_problem and not view.result:
            by_touch = Step(
                _("Play on screen"), self._sending(commands.ChangeDetails(replace(view.game.details, at_table=False)))
            )
            detail = sentence(explain(camera_problem)).rstrip(".") + "."
            headline, dice = _("The camera shows nothing"), displays.dice_at_fault(view.position)
            return Display(display.scene, headline, detail, [by_touch, aim], theme.UNSURE, dice=dice)
        if view.violations:
            state = view.game.state
            shown = self._legal_turn_step(state.turn_start, state.position.pieces) if offered else []
            steps = [Step(_("Misread"), self._correct_cell), *offered, *shown]
            return replace(display, steps=steps, outline=theme.FOUL, filled=True)
        if view.result:
            return self._ending(view, display, offered)
        if view.problem:
            return replace(display, steps=[aim, self.view_step()], outline=theme.UNSURE)
        if question := view.question:
            closer = Step(_("Look closer"), partial(self._ask_about, [question.cell]), icon="camera")
            answers = [step._replace(kind="plain") for step in offered]  # none is put forward
            return replace(display, steps=[closer, *answers], outline=theme.UNSURE)
        if foul := self._standing_foul(view):
            return foul
        guided = self._setting_up.guided(view, replace(display, steps=offered))
        display, offered, unsure = guided, list(guided.steps), view.phase is Phase.UNSURE
        if unclear := display.scene.marks.doubts:
            ask = partial(self._ask_about, sorted(unclear))
            offered.append(Step(_("Check"), ask, "main" if unsure else "plain", "question"))
        return replace(display, steps=[*offered, *self._steady_steps(view)], outline=theme.UNSURE if unsure else None)

    def roll(self, view: View) -> None:
        if view.game.details.app_rolls or view.is_computers_turn:
            self._context.controller.send(commands.RollDice())
        else:
            corrections.ask_for_roll(self._context)

    def _step_for(self, action: prompts.Action, view: View) -> Step:
        match action.command:
            case commands.RollDice():
                return Step(action.label, partial(self.roll, view), "main", "die")
            case commands.PlayHint():
                return Step(action.label, self._sending(action.command), "main", "hint")
            case commands.StackNextPiece():
                return Step(action.label, self._sending(action.command), icon="star")
            case commands.AllowTurn() | commands.SkipOkto() | commands.AgreeDraw() | commands.OfferDraw():
                return Step(action.label, self._sending(action.command))
        return Step(action.label, self._sending(action.command), "main")

    def _steady_steps(self, view: View) -> list[Step]:
        """These keep their places at the far end, whatever else is on offer."""
        details, steps = view.game.details, []
        is_before_play = not (view.game.state.turns or view.position.dice or view.position.in_hand)
        offers_to_play_it = view.advice and not details.at_table  # in the place of Hint
        if details.at_table and is_before_play:
            players = partial(self._context.open, "new_game", changing=True)
            steps.append(Step(_("Players"), players, icon="person", brief=True))
        elif (details.hints or details.computer) and not offers_to_play_it:
            can_hint = view.can_hint and not view.thinking
            steps.append(
                Step(_("Hint"), self._sending(commands.AskHint()) if can_hint else None, icon="hint", brief=True)
            )
        undo = Step(_("Undo"), self._sending(commands.Undo()) if view.can_undo else None, icon="undo", brief=True)
        return [*steps, self.view_step() if details.at_table else undo]

    def view_step(self) -> Step:
        """Between the camera's picture and the diagram."""
        store = self._context.store
        diagram = store.settings.diagram

        def switch() -> None:
            store.change_settings(diagram=not diagram)
            self._look_at(None)

        return Step(
            _("Camera") if diagram else _("Diagram"), switch, icon="camera" if diagram else "diagram", brief=True
        )

    def _ending(self, view: View, display: Display, offered: list[Step]) -> Display:
        scene = replace(display.scene, recent=frozenset())
        ending = replace(
            display, scene=scene, detail=f"{display.detail} {summary_line(view.game.state)}", outline=theme.GOOD
        )
        steps = [Step(_("Summary"), partial(show_summary, self._context, view, ending), icon="list", brief=True)]
        if view.game.state.turns:
            steps.append(Step(_("Review"), partial(self._context.open, "review", game=view.game), icon="chart"))
        if climb := self._next_level_step(view):
            offered = [*(step._replace(kind="plain") for step in offered), climb]
        return replace(ending, steps=[*steps, *offered])

    def _next_level_step(self, view: View) -> Step | None:
        """After a win against the computer."""
        details, store = view.game.details, self._context.store
        level = level_above(details.level)
        if not (level and details.computer and view.result and view.result.winner is details.computer.other):
            return None

        def climb() -> None:
            remember_choices(store, replace(last_choices(store, details.at_table), level=level))
            self._context.controller.send(commands.NewGame(replace(details, level=level), view.position.rules))

        return Step(_("Next: {level}", level=level_name(level)), climb, "main")

    def _standing_foul(self, view: View) -> Display | None:
        turns, foul = view.game.state.turns, view.standing_foul
        if foul is None or foul == self._accepted_foul:
            return None

        def accept() -> None:
            self._accepted_foul = foul
            self._look_at(None)

        def dispute() -> None:
            items = [
                MenuItem(_("Correct a cell or a die"), self._correct_cell, "edit"),
                MenuItem(
                    _("Count that turn as legal"), self._sending(commands.Overrule(len(turns) - 1, True)), "check"
                ),
            ]
            self._context.menu(_("Misread"), items)

        marks = replace(turn_marks(foul), chosen=frozenset(), doubts=view.marks.doubts)
        scene = with_mend(Scene(view.position, marks, live_scene(view).inks, stickers=False), view.position, view.mend)
        steps = [Step(_("Misread"), dispute), Step(_("Let it stand"), accept)]
        steps += self._legal_turn_step(foul.before, foul.after)
        headline, detail = foul_banner(foul.violations, foul.player)
        return Display(scene, headline, detail, steps, theme.FOUL, foul.violations[0].rule, filled=True)

    def _legal_turn_step(self, before: Position, after: Pieces) -> list[Step]:
        def show() -> None:
            self._context.in_background(
                partial(judge_turn, before, after),
                lambda verdict: self._look_at(lambda view: displays.legal_turn(before, verdict, live_scene(view).inks)),
            )

        return [Step(_("Show a legal turn"), show, "main")] if is_playable(before) else []

    def past_turn(self, place: int, view: View) -> Display:
        turns = view.game.state.turns
        if place >= len(turns):  # it has been taken back since
            return replace(self.now(view), steps=[])
        turn = turns[place]
        replay = partial(self._context.open, "replay", game=view.game, turn=place)
        steps = [Step(_("Replay"), replay, icon="list", brief=True)]
        if view.game.details.at_table:
            overrule = self._sending(commands.Overrule(place, not turn.legal))
            steps.append(Step(_("Call a foul") if turn.legal else _("Call it legal"), overrule))
        return replace(displays.past_turn(turn, place, live_scene(view).inks), steps=steps)

    def best_path(self, colour: Colour, view: View) -> Display:
        other = partial(self._look_at, partial(self.best_path, colour.other))
        steps = [Step(sentence(side_name(colour.other)), other, icon="path")]
        return replace(displays.best_path(view.position, colour, live_scene(view).inks), steps=steps)
