"""Draws a scene on whichever canvas is open, as a diagram or as marks over a picture."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from kivy.metrics import dp

from companion.game.marks import is_higher_die
from companion.ui.board.callouts import cell_boxes, place_words
from companion.ui.board.motion import Motion
from companion.ui.board.projection import Projection
from companion.ui.board.scene import Scene
from companion.ui.kit import paint, theme
from companion.ui.kit.icons import Point
from companion.ui.kit.theme import Ink
from models.arrays import Array
from okto import Cell, Colour, Position
from okto.board import column_name

COLOURS = {"r": Colour.RED, "y": Colour.YELLOW}


@dataclass(frozen=True)
class Painter:
    scene: Scene
    position: Position
    projection: Projection
    motion: Motion
    over_picture: bool

    def draw(self) -> None:
        scene, marks = self.scene, self.scene.marks
        self._wash(
            scene.recent, theme.TEXT, 0 if self.over_picture else 0.35, frame=0.7
        )  # a real disc keeps its colour
        self._wash(scene.faint - marks.options, theme.ACCENT, 0.1, frame=0.35)
        self._options()
        self._wash(marks.faults, theme.FOUL, 0.28, frame=1)
        self._wash(marks.doubts, theme.UNSURE, 0.22, frame=1)
        self._wash(marks.chosen, theme.TEXT, 0.14, frame=0.85)
        self._wash(scene.gaps, theme.UNSURE, 0.25, frame=1)
        if scene.shows_values:
            self._values()
        self._path()
        self._pieces()
        self._dice()
        self._advice()
        self._badges()
        self._callouts()

    def draw_frame(self, rim: float, label_room: float) -> None:
        """The wood under a diagram, wider at the left and the bottom, with a bar along each of the two ends."""
        (rows, columns), projection = self.position.board.shape, self.projection
        corners = projection.corners([(0, 0), (rows - 1, columns - 1)], 0.5).reshape(-1, 2)
        low, high = corners.min(0) - label_room, corners.max(0) + rim
        paint.box(low.tolist(), (high - low).tolist(), theme.WOOD, rim * 0.8 + dp(2))
        width = max(dp(2), rim * 0.26)
        out = 0.5 + width * 0.9 / projection.pitch
        for row in (-out, rows - 1 + out):
            paint.line([projection.at(row, -0.4), projection.at(row, columns - 0.6)], theme.ON_WOOD, width)

    def draw_ground(self) -> None:
        """The empty diagram. A piece or a die covers its cell's dots."""
        board, projection = self.position.board, self.projection
        reach = 0.5 - max(0.5, round(projection.pitch * 0.03)) / projection.pitch
        by_value: dict[int, list[Cell]] = {}
        for cell in board.cells():
            by_value.setdefault(board.value(cell), []).append(cell)
        for value, cells in by_value.items():
            paint.quads("tile", projection.corners(cells, reach), theme.CELLS[value - 1], projection.pitch)
            if not self.scene.shows_values:
                paint.stamps(f"dots{value}", projection.centres(cells), projection.sides(cells) / 2, theme.DOT)

    def _wash(self, cells: Collection[Cell], ink: Ink, opacity: float, frame: float = 0) -> None:
        if not cells:
            return
        corners = self.projection.corners(cells, 0.48)
        if self.over_picture:  # pale inks would be lost on white paper
            paint.quads("tile", corners, theme.faded(theme.GROUND, opacity * 1.2), self.projection.pitch)
        paint.quads("tile", corners, theme.faded(ink, opacity), self.projection.pitch)
        if frame:
            paint.quads("frame", corners, theme.faded(ink, frame), self.projection.pitch)

    def _options(self) -> None:
        """Squares for the higher die and rings for the other, each in its die's ink."""
        marks, projection = self.scene.marks, self.projection
        squares, rings = marks.by_die
        squares |= (marks.options - rings) | self.scene.stars
        self._wash(squares, theme.ACCENT, 0.14)
        for reach in (0.47, 0.39) if self.over_picture else ():  # an edge, for a board of any colour
            paint.quads("thick frame", projection.corners(squares, reach), theme.GROUND, projection.pitch)
        paint.quads("thick frame", projection.corners(squares, 0.43), theme.ACCENT, projection.pitch)
        centres = projection.centres(rings)
        radii = projection.sides(rings) * [0.33 if cell in squares else 0.44 for cell in rings]
        paint.stamps("circle", centres, radii, theme.faded(theme.OTHER_DIE, 0.14))
        self._edge_rings(centres, radii)
        paint.stamps("band", centres, radii, theme.OTHER_DIE)

    def _edge_rings(self, centres: Array, radii: Array) -> None:
        for share in (1.08, 0.92) if self.over_picture else ():
            paint.stamps("band", centres, radii * share, theme.GROUND)

    def _values(self) -> None:
        board = self.position.board
        for cell in board.cells():
            paint.write(str(board.value(cell)), self.projection.at(*cell), self.projection.side(cell) * 0.5, theme.TEXT)

    @property
    def _disc_share(self) -> float:
        return 0.2 if self.over_picture else 0.39  # over a picture, the real piece must still show

    def _pieces(self) -> None:
        marked: dict[str, list[Cell]] = {}
        shows_all = self.scene.stickers or not self.over_picture
        queried = self.scene.marks.doubts | self.scene.marks.faults
        for row, line in enumerate(self.position.pieces):
            for column, mark in enumerate(line):
                if mark != "." and (shows_all or (row, column) in queried):
                    marked.setdefault(mark, []).append((row, column))
        for mark, cells in marked.items():
            growth = [paint.bounce(self.motion.landed(cell)) for cell in cells]
            radii = self.projection.sides(cells) * self._disc_share * growth
            draw = paint.stacks if mark.isupper() else paint.discs
            draw(COLOURS[mark.lower()], self.scene.inks, self.projection.centres(cells), radii)
        for cell, mark, gone in self.motion.leaving():
            (x, y), side = self.projection.at(*cell), self.projection.side(cell)
            radius = side * self._disc_share * (1 + gone * 0.4)
            paint.disc(COLOURS[mark.lower()], self.scene.inks, (x, y + side * gone), radius, opacity=0.99 * (1 - gone))

    def _dice(self) -> None:
        for index, (cell, value) in enumerate(self.position.dice):
            ink = theme.ACCENT if is_higher_die(self.position, index) else theme.OTHER_DIE
            if cell in self.scene.marks.faults:
                ink = theme.FOUL
            landed, at = self.motion.landed(cell), self.projection.at(*cell)
            radius = self.projection.side(cell) * (0.36 if self.over_picture else 0.5)
            if cell == self.scene.active:
                paint.halo(at, radius)
            if landed:
                paint.die(str(value), at, radius * (1.5 - 0.5 * landed), ink, 60 * (1 - landed))

    def _ghosts(self, cells: Collection[Cell], colour: Colour, share: float) -> None:
        radii = self.projection.sides(cells) * share
        paint.discs(colour, self.scene.inks, self.projection.centres(cells), radii, opacity=0.7)

    def _advice(self) -> None:
        projection = self.projection
        self._ghosts(self.scene.advised, self.scene.advised_colour, 0.36)
        unringed = self.scene.advised.difference(*(callout.cells for callout in self.scene.callouts))
        paint.stamps("dashes", projection.centres(unringed), projection.sides(unringed) * 0.48, theme.TEXT)
        for cell, value in self.scene.advised_dice:
            paint.die(str(value), projection.at(*cell), projection.side(cell) * 0.42, theme.UNSURE)
            paint.stamp("dashes", projection.at(*cell), projection.side(cell) * 0.56, theme.TEXT)

    def _callouts(self) -> None:
        scene, projection = self.scene, self.projection
        if not scene.callouts:
            return
        dice = [die.cell for die in (*self.position.dice, *scene.advised_dice)]
        called = [cell for callout in scene.callouts for cell in callout.cells]
        avoided = cell_boxes([*called, *dice, *scene.advised], projection)
        across = projection.pitch * min(projection.shape)  # on a narrow board, large words would hide what they name
        size = min(dp(22), max(dp(13), across / 22)) * theme.text_scale
        for text, cells, ink, ghost in scene.callouts:
            if ghost:
                self._ghosts(cells, ghost, 0.28)
            centres, radii = projection.centres(cells), projection.sides(cells) * 0.52
            self._edge_rings(centres, radii)
            paint.stamps("dashes", centres, radii, ink)
            box = place_words(paint.label_size(text, size), cells, projection, avoided)
            paint.label(text, (box[0], box[1]), size, ink)
            avoided = np.vstack([avoided, box])

    def _path(self) -> None:
        path = self.scene.marks.path
        if len(path) < 2:
            return
        centres = self.projection.centres(path)
        whole, part = divmod(self.motion.path_drawn * (len(path) - 1), 1)
        drawn = centres[: int(whole) + 1]
        if part:
            drawn = np.vstack([drawn, drawn[-1] + (centres[len(drawn)] - drawn[-1]) * part])
        pitch, ink = self.projection.pitch, theme.UNSURE if self.scene.gaps else theme.TEXT
        if self.over_picture or self.scene.gaps:
            paint.line(drawn.tolist(), theme.GROUND, pitch * 0.19)
            paint.line(drawn.tolist(), ink, pitch * 0.11)
        else:  # a string of beads, on which the pieces lie
            paint.line(drawn.tolist(), ink, pitch * 0.36)
            paint.stamps("circle", centres[: int(whole) + 1], np.full(int(whole) + 1, pitch * 0.48), ink)

    def _corner(self, cell: Cell, side: int) -> Point:
        (x, y), reach = self.projection.at(*cell), self.projection.side(cell) * 0.3
        return x + side * reach, y + reach

    def _badges(self) -> None:
        scene, dice = self.scene, {die.cell for die in self.position.dice}
        radius = max(dp(6), self.projection.pitch * 0.2)
        for cell in scene.marks.faults - dice:
            paint.badge("cross", self._corner(cell, 1), radius, theme.FOUL)
        for cell, price in scene.marks.prices.items():
            only_rings = cell in scene.marks.by_die[1] - scene.marks.by_die[0]
            paint.badge(str(price), self._corner(cell, -1), radius, theme.OTHER_DIE if only_rings else theme.ACCENT)
        for cell in scene.stars:
            paint.badge("star", self._corner(cell, 1), radius, theme.ACCENT)
        for cell in scene.marks.doubts:
            paint.badge("?", self._corner(cell, -1), radius, theme.UNSURE)
        if scene.active is not None and scene.active not in dice:
            self.draw_cursor(scene.active)

    def draw_cursor(self, cell: Cell) -> None:
        """Dark and light, so that it shows on any cell and any picture."""
        for reach, ink in ((0.6, theme.GROUND), (0.56, theme.TEXT)):
            paint.quads("frame", self.projection.corners([cell], reach), ink, self.projection.pitch)

    def _labels(self, out: float, every: int, letters_first: bool) -> dict[str, Point]:
        """Row numbers and column letters, `out` cells from the middle of the outer ones."""
        (rows, columns), at = self.position.board.shape, self.projection.at
        letters_row = -out if letters_first else rows - 1 + out
        numbers = {str(row + 1): at(row, -out) for row in range(0, rows, every)}
        return numbers | {column_name(column): at(letters_row, column) for column in range(0, columns, every)}

    def draw_labels(self, room: float) -> None:
        """On the frame, along its left and its bottom."""
        projection = self.projection
        every = 1 if projection.pitch > dp(15) else 2
        upright = projection.at(1, 0)[1] < projection.at(0, 0)[1]
        size = min(max(dp(11), room * 0.46), projection.pitch * 0.55 * every)
        for text, point in self._labels(0.5 + room * 0.58 / projection.pitch, every, not upright).items():
            paint.write(text, point, size, theme.ON_WOOD, theme.MEDIUM)

    def draw_labels_on_picture(self, bounds: tuple[float, float, float, float]) -> None:
        """Each on a ground of its own, and within the bounds: left, bottom, right, top."""
        every = 1 if self.projection.pitch > dp(22) else 2
        labels, size = self._labels(0.9, every, True), min(dp(12), self.projection.pitch * 0.55 * every)
        points = np.clip(list(labels.values()), np.add(bounds[:2], size), np.subtract(bounds[2:], size))
        paint.stamps("circle", points, np.full(len(points), size * 0.85), theme.faded(theme.GROUND, 0.9))
        for text, point in zip(labels, points.tolist(), strict=True):
            paint.write(text, point, size, theme.TEXT, theme.MEDIUM)
