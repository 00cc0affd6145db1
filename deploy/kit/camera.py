"""Draws solids on a table, with shadows and outlines. Mitsuba needs no display or GPU."""

from pathlib import Path

import mitsuba as mi
import numpy as np
from manifold3d import Manifold
from PIL import Image, ImageColor, ImageDraw, ImageFont

from companion.table.pictures import CREAM

from .case import block

Scene = list[tuple[Manifold, str]]
Point3D = tuple[float, float, float]
OVERSAMPLING = 2  # drawn this much larger, then reduced, to smooth the edges
TABLE = (block((-999, 999), (-999, 999), (-1, 0)), CREAM)

mi.set_variant("scalar_rgb")


def _mesh(solid: Manifold, ink: str) -> mi.Mesh:
    source = solid.calculate_normals(30).to_mesh64()
    colour = {"type": "rgb", "value": np.array(ImageColor.getrgb(ink)) / 255}
    mesh = mi.Mesh("", len(source.vert_properties), len(source.tri_verts), has_vertex_normals=True)
    mesh.set_bsdf(mi.load_dict({"type": "diffuse", "reflectance": colour}))
    buffers = mi.traverse(mesh)
    buffers["vertex_positions"] = source.vert_properties[:, :3].ravel()
    buffers["vertex_normals"] = source.vert_properties[:, 3:6].ravel()
    buffers["faces"] = source.tri_verts.ravel()
    return mesh


class Camera:
    """Looks from `tilt` degrees off the vertical. `across` is the picture's width in mm."""

    def __init__(
        self, turn: float, tilt: float, middle: Point3D, across: float, pixels: tuple[int, int]
    ) -> None:
        aim = mi.Transform4f().translate(middle).rotate((0, 0, 1), -turn).rotate((1, 0, 0), tilt)
        self.to_world = aim.look_at((0, 0, 500), 0, (0, 1, 0)).scale((across / 2, across / 2, 1))
        self.size = np.array(pixels) * OVERSAMPLING

    def project(self, point: Point3D) -> list[float]:
        """The column and row at which that point is drawn."""
        x, y, _ = self.to_world.inverse() @ mi.Point3f(point)
        return list((self.size - np.array((x, y)) * self.size[0]) / 2)

    def picture(self, scene: Scene) -> Image.Image:
        width, height = self.size.tolist()
        film = {"type": "hdrfilm", "width": width, "height": height, "filter": {"type": "box"}}
        sampler = {"type": "stratified", "sample_count": 1, "jitter": False}  # or edges speckle
        sensor = {"type": "orthographic", "to_world": self.to_world}
        extra_layers = "colour:albedo,normal:sh_normal,depth:depth"
        world = {
            "type": "scene",
            "sensor": sensor | {"film": film, "sampler": sampler},
            "integrator": {"type": "aov", "aovs": extra_layers, "sunlit": {"type": "direct"}},
            "sun": {"type": "directional", "direction": (0.26, 0.31, -0.91), "irradiance": 3.45},
            **{str(n): _mesh(*part) for n, part in enumerate([TABLE, *scene])},
        }
        layers = np.array(mi.render(mi.load_dict(world), spp=1))
        sunlit, colours, normals, depth = np.split(layers, (3, 6, 9), axis=2)
        facing_front = np.clip(-normals[..., 1:2], 0, 1)
        shaded = 0.3 * sunlit + colours * (0.7 + 0.16 * facing_front)
        changes = np.hypot(*np.gradient(np.dstack((normals, depth / 6)), axis=(0, 1)))
        shaded[np.linalg.norm(changes, axis=2) > 0.3] *= 0.6  # the outlines
        return Image.fromarray((shaded.clip(0, 1) * 255).round().astype(np.uint8))

    def label(self, picture: Image.Image, words: str, at: Point3D, to: Point3D, ink: str) -> None:
        pen = ImageDraw.Draw(picture)
        (x, y), (end_x, end_y) = self.project(at), self.project(to)
        pen.text((x, y), words, ink, ImageFont.load_default(21 * OVERSAMPLING), anchor="mm")
        start_y = y + np.sign(end_y - y) * 16 * OVERSAMPLING
        pen.line((x, start_y, end_x, end_y), ink, 2 * OVERSAMPLING)
        pen.circle((end_x, end_y), 5 * OVERSAMPLING, "white", ink, 2 * OVERSAMPLING)

    @staticmethod
    def save(picture: Image.Image, file: Path) -> None:
        picture.reduce(OVERSAMPLING).save(file, optimize=True)
