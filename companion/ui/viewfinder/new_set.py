"""A set that was learned just now, laid before a person to confirm with one tap."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from calibration.sets import GameSet
from companion.camera.aiming import Found, Learned
from companion.game.marks import Marks
from companion.language import _, ngettext
from companion.ui.board.scene import Scene
from companion.ui.board.view import Thumbnail
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.buttons import Action
from companion.ui.kit.prompt import Prompt, Step
from companion.ui.saved_sets import ask_for_names, counters_text, with_next_value
from companion.ui.viewfinder.pair import Pair
from companion.ui.viewfinder.stills import Still
from okto import Board, Cell, Position


class NewSet:
    def __init__(
        self,
        context: Context,
        pair: Pair,
        prompt: Prompt,
        learned: Learned,
        still: Still,
        confirmed: Callable[[Found, Still], object],
        look_again: Action,
    ) -> None:
        self._context, self._pair, self._prompt, self.still = context, pair, prompt, still
        self._confirmed, self._look_again = confirmed, look_again
        self._learned = replace(learned, game_set=learned.game_set.renamed(_("My set")))
        self._changes: list[Cell] = []  # each tap on a value, for Undo
        self._photo = Thumbnail(straightens=True) if learned.is_new_board else pair.main
        if learned.is_new_board:  # the diagram goes beside the photo, so that each can be seen whole
            pair.main.show_picture(None)
            pair.main.tapped = self._change_value
            pair.show_beside(self._photo)
        self._photo.show_picture(still.preview)
        self._photo.show_grid(learned.grid)
        self._show()

    def close(self) -> None:
        self._pair.main.tapped = None
        self._pair.show_beside(None)

    @property
    def _board(self) -> Board:
        """With the person's changes."""
        return reduce(with_next_value, self._changes, self._learned.game_set.board)

    @property
    def _changed(self) -> frozenset[Cell]:
        read, board = self._learned.game_set.board, self._board
        return frozenset(cell for cell in self._changes if board.value(cell) != read.value(cell))

    @property
    def _guesses(self) -> frozenset[Cell]:
        return frozenset(self._learned.unseen) - set(self._changes)

    def _show(self) -> None:
        learned, game_set, board = self._learned, self._learned.game_set, self._board
        marks = Marks(options=self._changed, doubts=self._guesses)
        position, inks = Position.of(board, learned.reading.pieces), theme.disc_inks(game_set)
        self._photo.show(Scene(position, marks, inks, stickers=game_set.counters is not None), animate=False)
        if learned.is_new_board:
            self._pair.main.show(Scene(Position.of(board), marks), animate=False)
        look_again = Step(_("Look again"), self._look_again, icon="again", brief=True)
        steps = [
            Step(_("Undo"), self._undo, icon="undo", brief=True) if self._changes else look_again,
            Step(_("Names"), self._name, icon="edit", brief=True),
        ]
        if game_set.counters:
            steps.append(Step(_("Swap"), self._swap))
        steps.append(Step(_("Use this set"), self._confirm, "main"))
        self._prompt.show(self._headline(), self._detail(), steps, theme.GOOD)

    def _headline(self) -> str:
        game_set = self._learned.game_set
        if not self._learned.is_new_board:
            return _("New counters: {counters}", counters=counters_text(game_set))
        rows, columns = game_set.board.shape
        return _("A new board, {columns}×{rows}", rows=rows, columns=columns)

    def _detail(self) -> str:
        learned, sentences = self._learned, []
        if learned.game_set.counters:
            sentences.append(_("In the rules, {name} stands for red.", name=_(learned.game_set.red.name)))
        if count := len(self._changed):
            sentences.append(ngettext("You changed {count} value.", "You changed {count} values.", count))
        if count := len(self._guesses):
            sentences.append(
                ngettext(
                    "I guessed {count} value, marked ?. Tap to change it.",
                    "I guessed {count} values, marked ?. Tap one to change it.",
                    count,
                )
            )
        elif learned.is_new_board:
            sentences.append(_("If a value is wrong, tap it."))
        return " ".join(sentences)

    def _change_value(self, cell: Cell) -> None:
        self._changes.append(cell)
        self._show()

    def _undo(self) -> None:
        del self._changes[-1:]
        self._show()

    def _swap(self) -> None:
        learned = self._learned
        self._learned = replace(
            learned, game_set=learned.game_set.swapped(), reading=learned.reading.with_colours_swapped()
        )
        self._show()

    def _name(self) -> None:
        ask_for_names(self._context, self._learned.game_set, self._rename)

    def _rename(self, game_set: GameSet) -> None:
        self._learned = replace(self._learned, game_set=game_set)
        self._show()

    def _confirm(self) -> None:
        saved = self._context.use_set(replace(self._learned.game_set, board=self._board))
        self._confirmed(replace(self._learned, game_set=saved), self.still)
