"""A picture of a table under a pinhole camera, and the solid things that stand on it. Lengths are in cells."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.training.die import HALF_HEIGHT, RADIUS, SPRITE, DieSprite, paste
from models.training.moulds import FORMS, THICKNESSES, Mould, counter_colours, draw_mould, spin
from models.training.prints import CIRCLE, fill, outline, polygon
from models.training.shading import Lighting, shaded
from models.training.textures import any_colour, hsv, ink_of, noise, surface, tinted, to_bytes, to_floats


@dataclass(frozen=True)
class Camera:
    matrix: Array  # 3x4, from (column, row, height) to pixels
    eye: Array
    size: tuple[int, int]

    @classmethod
    def framing(cls, rng: Generator, shape: tuple[int, int], unit: float, tilt: float, margin: float) -> "Camera":
        """A view of the whole board from a random side, with about `unit` pixels to a cell."""
        extent = np.array(shape[::-1]) - 1.0
        turn, tilt = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.15 if rng.random() < 0.7 else 1), np.radians(tilt)
        near, up = np.array([np.sin(turn), np.cos(turn), 0]), np.array([0, 0, 1])
        right = np.array([np.cos(turn), -np.sin(turn), 0])
        back, down = np.sin(tilt) * near + np.cos(tilt) * up, np.cos(tilt) * near - np.sin(tilt) * up
        distance = (max(shape) + 3) * rng.uniform(0.85, 2)
        eye = np.append(extent / 2, 0) + back * distance
        axes = np.stack([right * unit * distance, down * unit * distance, -back])
        matrix = np.column_stack([axes, -axes @ eye])
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (extent + 1) - 0.5
        half = np.abs(cls(matrix, eye, (0, 0)).see(corners)).max(0) + margin * unit
        width, height = (int(side * 2) for side in half)
        centred = np.array([[1, 0, (width - 1) / 2], [0, 1, (height - 1) / 2], [0, 0, 1]]) @ matrix
        return cls(centred, eye, (width, height))

    @property
    def ground(self) -> Array:
        return self.matrix[:, [0, 1, 3]]

    def see(self, points: Array, height: float = 0) -> Array:
        seen = points @ self.matrix[:, :2].T + self.matrix[:, 2] * height + self.matrix[:, 3]
        pixels: Array = seen[..., :2] / seen[..., 2:]
        return pixels

    def tilt_at(self, place: Array) -> float:
        """Degrees off vertical."""
        return float(np.degrees(np.arctan2(np.linalg.norm(self.eye[:2] - place), self.eye[2])))


@dataclass(frozen=True)
class DiscStyle:
    colours: tuple[Array, Array]  # red, yellow
    radius: float
    thickness: float
    side: float  # brightness of the wall against the top
    rim: float
    rings: tuple[float, ...]
    star: bool
    gloss: float
    dish: float  # how much lighter or darker one side of the top is
    mould: Mould | None = None  # with one, the counter is shaded from its shape, and the flat details go unused

    @classmethod
    def random(cls, rng: Generator) -> "DiscStyle":
        warmth = rng.uniform(0, 1)
        red = hsv(-12 + 25 * warmth + rng.normal(0, 3), rng.uniform(0.65, 1), rng.uniform(0.5, 0.95))
        yellow = hsv(38 + 22 * rng.uniform(0.3 * (1 - warmth), 1), rng.uniform(0.5, 1), rng.uniform(0.75, 1))
        rings = tuple(rng.uniform(0.3, 0.9, rng.choice([0, 0, 0, 1, 2])))
        radius, thickness = rng.uniform(0.3, 0.46), rng.uniform(0.06, 0.22)
        side, rim, gloss = rng.uniform(0.45, 0.88), rng.uniform(0.75, 1.25), rng.uniform(0, 0.7) * (rng.random() < 0.4)
        dish = rng.uniform(-0.3, 0.25) * (rng.random() < 0.3)
        return cls((red, yellow), radius, thickness, side, rim, rings, rng.random() < 0.15, gloss, dish)

    def moulded(self, rng: Generator) -> "DiscStyle":
        mould = draw_mould(rng, "disc", self.radius, self.thickness)
        return replace(self, mould=replace(mould, marking=mould.marking * 0))

    @classmethod
    def from_home(cls, rng: Generator, paper: Array, form: str | None = None) -> "DiscStyle":
        """Any two kinds of counter, for a board of this colour."""
        form = form or str(rng.choice(list(FORMS), p=list(FORMS.values())))
        radius, thickness = rng.uniform(0.29, 0.48), rng.uniform(*THICKNESSES.get(form, (0.05, 0.22)))
        colours, mould = counter_colours(rng, paper), draw_mould(rng, form, radius, thickness)
        return replace(cls.random(rng), colours=colours, radius=radius, thickness=thickness, mould=mould)


class Stage:
    def __init__(self, rng: Generator, camera: Camera, unit: float) -> None:
        self.rng, self.camera, self.unit = rng, camera, unit
        self.picture = to_bytes(surface(rng, camera.size, unit))
        self.sun = rng.normal(0, 0.6, 2)  # where a shadow falls, per unit of height
        self.pen = max(1, round(unit / 45))
        self._glare = (np.zeros(2), 1.0, 0.0)  # centre, spread, and strength on a disc's top
        self._lighting = Lighting.random(rng.spawn(1)[0], self.sun)
        self._sprites: dict[tuple[object, ...], tuple[Array, Array, float]] = {}

    def shine(self, centre: Array, spread: float, on_board: float, on_discs: float) -> None:
        """A lamp mirrored in the table. The discs laid after this call show it too."""
        self._glare = (centre, spread, on_discs)
        axis = np.linspace(-3, 3, 61)
        blob = (np.exp(-np.add.outer(axis**2, axis**2) / 2) * on_board).astype(np.float32)
        step = spread / 10
        placing = self.camera.ground @ [[step, 0, centre[0] - 3 * spread], [0, step, centre[1] - 3 * spread], [0, 0, 1]]
        veil = cv2.cvtColor(cv2.warpPerspective(to_bytes(blob), placing, self.camera.size), cv2.COLOR_GRAY2BGR)
        self.picture = cv2.add(self.picture, cv2.multiply(255 - self.picture, veil, scale=1 / 255))

    def cast_shadows(self, solids: list[tuple[Array, float, float]]) -> None:
        """Of cylinders, each (centre, radius, height)."""
        shade = np.zeros(self.picture.shape[:2], np.uint8)
        for centre, radius, height in solids:
            foot = centre + CIRCLE[::2] * radius * 1.05
            both = self.camera.see(np.concatenate([foot, foot + self.sun * height]))
            fill(shade, cv2.convexHull(both.astype(np.float32))[:, 0], [255])
        soft = cv2.GaussianBlur(shade, (0, 0), self.unit * self.rng.uniform(0.015, 0.08))
        gain = cv2.cvtColor(255 - cv2.convertScaleAbs(soft, alpha=self.rng.uniform(0.1, 0.65)), cv2.COLOR_GRAY2BGR)
        self.picture = cv2.multiply(self.picture, gain, scale=1 / 255)

    def _glare_at(self, centre: Array) -> float:
        lamp, spread, strength = self._glare
        return min(1, float(strength * np.exp(-((centre - lamp) ** 2).sum() / (2 * spread**2))))

    def _moulded(self, centre: Array, level: float, mould: Mould, colour: Array) -> None:
        """Counters that are seen from about the same direction share a sprite."""
        toward, foot = self.camera.eye - (*centre, level), self.camera.see(centre, level)
        distance, depth = float(np.linalg.norm(toward)), self.camera.matrix[2] @ (*centre, level, 1)
        if depth < 3 or (foot < -self.unit).any() or (foot > np.add(self.camera.size, self.unit)).any():
            return  # out of view
        key = (mould, colour.tobytes(), *np.rint(toward[:2] / distance * 4.5))
        if key not in self._sprites:
            moves = [self.camera.see(centre + step[:2], level + step[2]) - foot for step in np.eye(3) / 100]
            turned = replace(mould, points=mould.points @ spin(self.rng.uniform(0, 7)))
            tint = colour * self.rng.uniform(0.92, 1.05)
            self._sprites[key] = *shaded(turned, tint, self._lighting, np.transpose(moves) * 100, toward), depth
        sprite, glaring, drawn_at = self._sprites[key]
        if (glare := self._glare_at(centre)) > 0.03:
            sprite = cv2.addWeighted(sprite, 1 - glare, glaring, glare, 0)
        scale = drawn_at / depth
        paste(self.picture, sprite, np.column_stack([np.eye(2) * scale, foot - scale * (len(sprite) - 1) / 2]))

    def disc(self, centre: Array, level: float, style: DiscStyle, colour: Array) -> None:
        if style.mould:
            self._moulded(centre, level, style.mould, colour)
            return
        colour = colour * self.rng.uniform(0.94, 1.04)
        ring, height = centre + CIRCLE * style.radius, level + style.thickness
        foot, top = self.camera.see(ring, level), self.camera.see(ring, height)
        seam = self.rng.uniform(0.08, 0.25)
        fill(self.picture, foot, ink_of(colour * style.side * self.rng.uniform(0.45, 0.8)))
        wall = np.concatenate([foot + (top - foot) * seam, top]).astype(np.float32)
        fill(self.picture, cv2.convexHull(wall)[:, 0], ink_of(colour * style.side))
        colour = colour + (1 - colour) * self._glare_at(centre)
        middle = top.mean(0)
        fill(self.picture, top, ink_of(colour * style.rim))
        fill(self.picture, middle + (top - middle) * 0.92, ink_of(colour))
        for step in (1, 2, 3, 4) if style.dish else ():
            inner = middle + (top - middle) * (0.92 - step * 0.14) + (top[3] - middle) * step * 0.11
            fill(self.picture, inner, ink_of(colour * (1 + style.dish * step / 4)))
        for share in style.rings:
            outline(self.picture, middle + (top - middle) * share, ink_of(colour * (0.4 + style.side / 2)), self.pen)
        if style.star:
            points = centre + polygon(5, self.rng.uniform(0, 7))[[0, 2, 4, 1, 3]] * style.radius * 0.55
            if style.side < 0.65:  # spokes
                points[::2] = points[::2] * 0.8 + centre * 0.2
                points = np.insert(points, range(5), centre, axis=0)
            for offset, shade in ((0, self.rng.uniform(0.5, 0.9)), (1, self.rng.uniform(1, 1.4))):
                outline(self.picture, self.camera.see(points, height) + offset, ink_of(colour * shade), 1)
        if style.gloss:
            start = int(np.arctan2(-self.sun[1], -self.sun[0]) / (2 * np.pi) * len(top))
            arc = middle + (np.roll(top, 3 - start, 0)[:6] - middle) * (0.95 - style.gloss / 3)
            outline(self.picture, arc, ink_of(colour + (1 - colour) * style.gloss), self.pen, False)

    def upper_disc(self, centre: Array, lower: Array, style: DiscStyle, colour: Array) -> None:
        """The top of a stack, and its shadow on whatever shows of the disc below."""
        below, shadow = (
            self.camera.see(at + CIRCLE * style.radius, style.thickness).astype(np.float32)
            for at in (lower, centre + self.sun * style.thickness)
        )
        area, overlap = cv2.intersectConvexConvex(below, shadow)
        if area > 0:
            fill(self.picture, overlap[:, 0], ink_of(colour * self.rng.uniform(0.45, 0.9)))
        self.disc(centre, style.thickness, style, colour)

    def die(self, centre: Array, level: float, radius: float, sprite: DieSprite) -> None:
        away = centre - self.camera.eye[:2] + 1e-6
        across = np.array([-away[1], away[0]]) / np.linalg.norm(away) * radius
        middle, side = self.camera.see(np.stack([centre, centre + across]), level + radius * HALF_HEIGHT)
        cos, sin = (side - middle) / RADIUS
        turn = np.array([[cos, -sin], [sin, cos]])
        paste(self.picture, sprite.picture, np.column_stack([turn, middle - turn @ (SPRITE / 2, SPRITE / 2)]))

    def develop(self) -> None:
        """Finish `picture` once every solid stands. Painted ones are there already."""

    def hand(self, palm: Array) -> Array:
        """Reach in over this pixel, and return the mask of what is covered."""
        rng, unit = self.rng, self.unit * self.rng.uniform(0.6, 1.3)
        mask, sleeve = np.zeros((2, *self.picture.shape[:2]), np.uint8)
        heading = rng.uniform(0, 2 * np.pi)

        def limb(on: Array, start: Array, angle: float, length: float, width: float) -> None:
            end = start + np.array([np.cos(angle), np.sin(angle)]) * length * unit
            cv2.line(on, start.astype(int).tolist(), end.astype(int).tolist(), (255,), int(width * unit), cv2.LINE_AA)

        forward = np.array([np.cos(heading), np.sin(heading)]) * unit
        limb(mask, palm, heading + np.pi, 0.7, 3.2)
        limb(mask, palm, heading + np.pi, 40, 2.3)
        fan = rng.uniform(0, 0.25)
        for finger in (-1.5, -0.5, 0.5, 1.5):
            root = palm + forward[::-1] * (-1, 1) * finger * 0.75
            limb(mask, root, heading + finger * fan, rng.uniform(1.6, 3.8), rng.uniform(0.55, 0.8))
        limb(mask, palm - forward, heading + rng.choice([-1, 1]) * rng.uniform(0.6, 1.2), 3, 0.8)
        if rng.random() < 0.4:
            limb(sleeve, palm - forward * rng.uniform(3.5, 7), heading + np.pi, 40, 3)
        mask = cv2.max(mask, sleeve)
        self.paint_hand(mask, sleeve, unit)
        return np.asarray(mask)

    def paint_hand(self, mask: Array, sleeve: Array, unit: float) -> None:
        """Skin within the mask, cloth within its sleeve, and their shadow."""
        rng = self.rng
        skin = hsv(rng.uniform(12, 30), rng.uniform(0.22, 0.68), rng.uniform(0.25, 0.97))
        body = np.where(sleeve[..., None] > 127, any_colour(rng), skin)
        rounded = cv2.blur(to_floats(mask), (int(unit * 0.7),) * 2)
        mottle = noise(rng, self.camera.size, unit / 8, 0.8) * rng.uniform(0, 0.08)
        body = tinted(body, 1 - rng.uniform(0, 0.7) * (1 - rounded) + mottle)
        shadow = np.roll(rounded, (self.sun * unit * rng.uniform(0.3, 2)).astype(int), (1, 0))
        under = tinted(to_floats(self.picture), 1 - shadow * rng.uniform(0.1, 0.55))
        cover = cv2.blur(to_floats(mask), (int(rng.integers(1, int(2 + unit / 4))),) * 2)
        self.picture = to_bytes(tinted(under, 1 - cover) + tinted(body, cover))
