"""A stage path-traced with Mitsuba: true shadows, gloss and bounced light, at 40 times the cost of painting."""

from dataclasses import replace
from typing import Any

import cv2
import mitsuba
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.training.die import DieSprite
from models.training.moulds import draw_mould
from models.training.solids import Solid, counter_solid, die_solid, die_texture, joined, quads
from models.training.stage import Camera, DiscStyle, Stage
from models.training.textures import log_uniform, to_bytes, to_floats

mitsuba.set_variant("llvm_ad_rgb")
SAMPLES = 6
GAMMA = 2.2
FLIP = np.array([1, -1, 1])  # Mitsuba's axes are right-handed
ALBEDO = 0.85  # of the brightest paint


def _plastic(colour: dict[str, Any], roughness: float) -> dict[str, Any]:
    surface = {"type": "principled", "base_color": colour, "roughness": roughness, "specular": 0.5}
    return {"type": "twosided", "surface": surface}


def _bitmap(picture: Array) -> dict[str, Any]:
    linear = cv2.pow(picture.clip(0, 1).astype(np.float32), GAMMA) * np.float32(ALBEDO)
    return {"type": "bitmap", "data": mitsuba.TensorXf(linear), "raw": True, "wrap_mode": "mirror"}


def _mesh(solid: Solid, material: dict[str, Any], smooth: bool = False) -> Any:
    textured, properties = solid.paint.shape[1] == 2, mitsuba.Properties()
    properties["material"] = mitsuba.load_dict(material)
    mesh = mitsuba.Mesh("solid", len(solid.points), len(solid.triangles), properties, smooth, textured)
    if not textured:
        mesh.add_attribute("vertex_colour", 3, (solid.paint.clip(0, 1) ** GAMMA * ALBEDO).astype(np.float32).ravel())
    buffers = mitsuba.traverse(mesh)
    buffers["vertex_positions"] = (solid.points * FLIP).astype(np.float32).ravel()
    buffers["faces"] = solid.triangles[:, ::-1].astype(np.uint32).ravel()
    if textured:
        buffers["vertex_texcoords"] = solid.paint.astype(np.float32).ravel()
    buffers.update()
    return mesh


class TracedStage(Stage):
    """What is painted flat (table, clutter, print) becomes the ground's colour; the solids are real ones."""

    def __init__(self, rng: Generator, camera: Camera, unit: float) -> None:
        super().__init__(rng, camera, unit)
        self._discs: list[Solid] = []
        self._dice: list[tuple[Solid, Array]] = []
        self._roughness = 0.4
        self._middle = self._on_ground((np.array([camera.size]) - 1) / 2)[0]
        self._lamp = np.append(-self.sun, 1)
        self._shiny = False

    def _on_ground(self, pixels: Array) -> Array:
        flat = cv2.perspectiveTransform(pixels.reshape(1, -1, 2).astype(float), np.linalg.inv(self.camera.ground))[0]
        return np.asarray(np.insert(flat, 2, 0, axis=1))

    def shine(self, centre: Array, spread: float, on_board: float, on_discs: float) -> None:
        self._lamp, self._shiny = (self.camera.eye - (*centre, 0)) * (-1, -1, 1), True

    def cast_shadows(self, solids: list[tuple[Array, float, float]]) -> None:
        """The tracer casts them."""

    def disc(self, centre: Array, level: float, style: DiscStyle, colour: Array) -> None:
        mould = style.mould or draw_mould(np.random.default_rng(0), "disc", style.radius, style.thickness)
        self._roughness = max(0.16, mould.roughness * 0.85)
        self._discs.append(counter_solid(self.rng, centre, level, mould, colour * self.rng.uniform(0.96, 1.03)))

    def upper_disc(self, centre: Array, lower: Array, style: DiscStyle, colour: Array) -> None:
        self.disc(centre, style.thickness, style, colour)

    def die(self, centre: Array, level: float, radius: float, sprite: DieSprite) -> None:
        self._dice.append((die_solid(self.rng, centre, level, radius), die_texture(self.rng, sprite.value)))

    def _shapes(self) -> dict[str, Any]:
        rng = self.rng
        # A fine mesh, because the picture is laid on it in perspective and texture coordinates are only affine.
        far = self._middle[:2] + (self._middle - self.camera.eye)[:2] * 3  # a low camera sees past the table's end
        is_low = self.camera.tilt_at(self._middle[:2]) > 45
        top = max(-0.02, self.camera.see(far)[1] / self.camera.size[1]) if is_low else -0.02
        places = np.stack(np.meshgrid(np.linspace(-0.02, 1.02, 90), np.linspace(top, 1.02, 90)), -1).reshape(-1, 2)
        ground = Solid(self._on_ground(places * self.camera.size - 0.5), quads(np.arange(8100).reshape(90, 90)), places)
        matt = rng.uniform(0.3, 0.7) if self._shiny else rng.uniform(0.45, 0.95)
        shapes = {"ground": _mesh(ground, _plastic(_bitmap(to_floats(self.picture)), matt))}
        if self._discs:
            own_colour = {"type": "mesh_attribute", "name": "vertex_colour"}
            shapes["discs"] = _mesh(joined(self._discs), _plastic(own_colour, self._roughness), smooth=True)
        if self._dice:
            count = len(self._dice)
            dice = [replace(die, paint=(die.paint + (0, k)) / (1, count)) for k, (die, _) in enumerate(self._dice)]
            faces = _bitmap(np.concatenate([texture for _, texture in self._dice]))
            shapes["dice"] = _mesh(joined(dice), _plastic(faces, rng.uniform(0.2, 0.5)))
        return shapes

    def _lights(self) -> dict[str, Any]:
        """One lamp and the room's even light, which together make white paper white."""
        rng, look_at = self.rng, mitsuba.ScalarTransform4f().look_at
        toward = self._lamp / np.linalg.norm(self._lamp)
        distance = float(np.linalg.norm(self.camera.eye - self._middle)) * rng.uniform(1.2, 2)
        size, share = distance * log_uniform(rng, 0.02, 0.25), rng.uniform(0.3, 0.88)
        place = look_at((self._middle + toward * distance) * FLIP, self._middle * FLIP, (0.01, 1, 0))
        radiance = {"type": "rgb", "value": float(share * distance**2 * np.pi / (4 * size**2 * toward[2]))}
        tint = np.exp(np.array([1, 0, -1]) * rng.normal(0, 0.15))
        lamp = {"type": "rectangle", "to_world": place.scale(size), "glow": {"type": "area", "radiance": radiance}}
        return {"lamp": lamp, "room": {"type": "constant", "radiance": {"type": "rgb", "value": tint * (1 - share)}}}

    def _sensor(self) -> dict[str, Any]:
        (width, height), eye = self.camera.size, self.camera.eye
        left, right, below = self._on_ground(np.array([(0, 1), (2, 1), (1, 2)]) * (width, height) / 2 - 0.5) - eye
        across = np.arccos(left @ right / np.linalg.norm(left) / np.linalg.norm(right))
        return {
            "type": "perspective",
            "fov": float(np.degrees(across)),
            "to_world": mitsuba.ScalarTransform4f().look_at(eye * FLIP, self._middle * FLIP, -below * FLIP),
            "film": {"type": "hdrfilm", "width": width, "height": height, "rfilter": {"type": "tent"}},
            "sampler": {"type": "multijitter", "sample_count": SAMPLES},
        }

    def develop(self) -> None:
        parts = {"integrator": {"type": "path", "max_depth": 3}, "sensor": self._sensor()}
        scene = mitsuba.load_dict({"type": "scene", **parts, **self._shapes(), **self._lights()}, optimize=False)
        light = np.array(mitsuba.render(scene, seed=int(self.rng.integers(2**31))))
        light *= self.rng.uniform(0.8, 1.35) / max(1, np.median(light.max(-1)) / 0.7)
        knee = self.rng.uniform(2, 8)  # a camera rolls its highlights off, some more gently than others
        shot = to_bytes(cv2.pow(light / cv2.pow(1 + cv2.pow(light, knee), 1 / knee), 1 / GAMMA))
        self.picture = cv2.bilateralFilter(shot, 5, 22, 1.6)  # against the grain of so few samples
