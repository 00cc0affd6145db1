"""Draws solids standing on a table, with shadows, and with no display or graphics card."""

from pathlib import Path

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont

from companion.table.pictures import CREAM

Scene = list[tuple[Manifold, str]]
Spot = tuple[float, float, float]
Array = NDArray[np.float64]
FINE = 2  # drawn this much larger, then reduced, to smooth the edges


class Camera:
    """Looks from `tilt` degrees off the vertical. `across` is the picture's width in mm."""

    def __init__(
        self, turn: float, tilt: float, middle: Spot, across: float, pixels: tuple[int, int]
    ) -> None:
        a, b = np.radians((turn, tilt))
        right = (np.cos(a), -np.sin(a), 0)
        towards = (-np.sin(a) * np.sin(b), -np.cos(a) * np.sin(b), np.cos(b))
        self.axes = np.array([right, np.cross(right, towards), towards])
        self.middle, self.across = middle, across
        self.size = (pixels[0] * FINE, pixels[1] * FINE)
        self.scale = self.size[0] / across

    def project(self, points: Array | Spot) -> Array:
        """Column, row and nearness."""
        seen: Array = (np.array(points) - self.middle) @ self.axes.T * self.scale
        seen += np.array((*self.size, 0)) / 2
        return seen

    def look(self, scene: Scene) -> tuple[Array, Array, Array]:
        """The point, the normal and the colour that each pixel shows."""
        columns, rows = np.meshgrid(*map(np.arange, self.size))
        flat = np.dstack((columns - self.size[0] / 2, rows - self.size[1] / 2)) / self.scale
        start = flat @ self.axes[:2] + self.middle
        near = -start[..., 2] / self.axes[2, 2] * self.scale  # the table
        normals = np.full(start.shape, (0.0, 0, 1))
        colours = np.full(start.shape, ImageColor.getrgb(CREAM), float)
        for solid, ink in scene:
            mesh = solid.calculate_normals(30).to_mesh64()
            corners = np.array(mesh.vert_properties)
            seen = self.project(corners[:, :3])
            for face in mesh.tri_verts:
                edges = np.vstack((seen[face, :2].T, np.ones(3)))
                if np.linalg.det(edges) > -1e-6:  # it faces away
                    continue
                low, high = np.clip((edges.min(1)[:2], edges.max(1)[:2] + 1), 0, self.size).astype(
                    int
                )
                area = np.s_[low[1] : high[1], low[0] : high[0]]
                x, y = np.arange(low[0], high[0]), np.arange(low[1], high[1])[:, None]
                weights = [a * x + (b * y + c) for a, b, c in np.linalg.inv(edges)]
                hit = (weights[0] > -1e-9) & (weights[1] > -1e-9) & (weights[2] > -1e-9)
                inside = np.column_stack([weight[hit] for weight in weights])
                front = inside @ seen[face, 2] > near[area][hit]
                hit[hit] = front
                near[area][hit] = inside[front] @ seen[face, 2]
                normals[area][hit] = inside[front] @ corners[face, 3:6]
                colours[area][hit] = ImageColor.getrgb(ink)
        return start + near[..., None] / self.scale * self.axes[2], normals, colours

    def picture(self, scene: Scene) -> Image.Image:
        points, normals, colours = self.look(scene)
        sun = Camera(40, 24, self.middle, self.across * 1.3, (800, 800))
        column, row, near = np.moveaxis(sun.project(points + normals * 0.8), 2, 0)
        nearest = sun.project(sun.look(scene)[0])[..., 2]
        spot = tuple(np.clip(n.round(), 0, sun.size[0] - 1).astype(int) for n in (row, column))
        shadow = (nearest[spot] > near + 1).astype(np.uint8) * 255
        soft = np.array(Image.fromarray(shadow).filter(ImageFilter.GaussianBlur(2 * FINE))) / 255
        sunlit = np.clip(normals @ sun.axes[2], 0, 1) * (1 - 0.6 * soft) / sun.axes[2, 2]
        light = 0.64 + 0.36 * sunlit + 0.2 * np.clip(-normals[..., 1], 0, 1)
        steps = np.hypot(*np.gradient(self.project(points)[..., 2]))
        creases = np.linalg.norm(np.hypot(*np.gradient(normals, axis=(0, 1))), axis=2)
        light *= np.where((steps > 5) | (creases > 0.3), 0.6, 1)
        halfway = sun.axes[2] + self.axes[2]
        shine = np.clip(normals @ halfway / np.linalg.norm(halfway), 0, 1) ** 90 * 90
        shaded = colours * light[..., None] + shine[..., None]
        return Image.fromarray(shaded.clip(0, 255).round().astype(np.uint8))

    def label(self, picture: Image.Image, words: str, at: Spot, to: Spot, ink: str) -> None:
        pen = ImageDraw.Draw(picture)
        (x, y, _), (end_x, end_y, _) = self.project(at), self.project(to)
        pen.text((x, y), words, ink, ImageFont.load_default(21 * FINE), anchor="mm")
        pen.line((x, y + np.sign(end_y - y) * 16 * FINE, end_x, end_y), ink, 2 * FINE)
        pen.circle((end_x, end_y), 5 * FINE, "white", ink, 2 * FINE)

    @staticmethod
    def save(picture: Image.Image, file: Path) -> None:
        picture.reduce(FINE).save(file, optimize=True)
