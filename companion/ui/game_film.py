"""A game as a short animation to share: the board after each turn, and then the winning path."""

from dataclasses import replace
from functools import partial
from math import ceil

from kivy.clock import Clock
from kivy.graphics import Color, Rectangle

from companion.game.marks import Marks
from companion.photos.overlay import gif_from_screens
from companion.storage.saved_game import SavedGame
from companion.ui.board.scene import Scene
from companion.ui.board.view import BoardView
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.drawn import Drawn, place
from okto.position import changes

WIDTH, HEIGHT, MARGIN = 720, 340, 12  # pixels
MOST_PICTURES = 40  # a longer game shows several turns in each
TURN_SECONDS, END_SECONDS = 0.5, 3.0
FRAMES_TO_DRAW = 2


def scenes_of(game: SavedGame) -> list[Scene]:
    state, inks = game.state, theme.disc_inks(game.details.game_set)
    last = state.opening.pieces
    scenes = [Scene(replace(state.opening, dice=()), inks=inks)]
    turns = [turn for turn in state.turns if turn.changed]
    for turn in turns[:: ceil(len(turns) / MOST_PICTURES) or 1]:
        position = replace(turn.before, pieces=turn.after)
        scenes.append(Scene(position, inks=inks, recent=frozenset(changes(last, turn.after))))
        last = turn.after
    path = state.result.path if state.result else ()
    return [*scenes, Scene(replace(state.position, dice=()), Marks(path=path), inks)]


class _Picture(Drawn):
    def __init__(self) -> None:
        super().__init__(size_hint=(None, None), size=(WIDTH, HEIGHT))
        self.board = BoardView(labels=False)
        place(self.board, MARGIN, MARGIN, WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN)
        self.add_widget(self.board)

    def draw(self) -> None:
        Color(*theme.GROUND)
        Rectangle(pos=self.pos, size=self.size)


def share_film(context: Context, game: SavedGame) -> None:
    """One picture is drawn every few frames, so that the screen goes on answering."""
    scenes, picture, taken = scenes_of(game), _Picture(), list[bytes]()

    def draw_next(frames_left: int, _elapsed: float = 0) -> None:
        picture.board.show(scenes[len(taken)], animate=False)
        if frames_left == 0:
            taken.append(picture.export_as_image().texture.pixels)
        if len(taken) < len(scenes):
            Clock.schedule_once(partial(draw_next, frames_left - 1 if frames_left else FRAMES_TO_DRAW))
            return
        seconds = [TURN_SECONDS] * (len(taken) - 1) + [END_SECONDS]
        encode = partial(gif_from_screens, taken, (WIDTH, HEIGHT), seconds)
        context.in_background(encode, partial(context.export, "game", ".gif"))

    draw_next(FRAMES_TO_DRAW)
