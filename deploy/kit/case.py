"""Builds the case's solids, placed as in the closed box. `printable` turns them for printing."""

from manifold3d import CrossSection, Manifold

from companion.table.buttons import WHITE
from companion.table.pictures import Point, lens

from . import sizes as s
from .outlines import circle, rounded, shape, traced

BEVEL, LIP, CLEARANCE, ENGRAVED = 1.2, 4, 0.3, 0.6
EMBLEM = traced(lens, (-73, 38), 32)


def slab(outline: CrossSection, low: float, high: float) -> Manifold:
    return outline.extrude(high - low).translate((0, 0, low))


def block(x: Point, y: Point, z: Point) -> Manifold:
    """A cuboid, from its two limits on each axis."""
    return Manifold.cube((x[1] - x[0], y[1] - y[0], z[1] - z[0])).translate((x[0], y[0], z[0]))


def _outline(inset: float = 0) -> CrossSection:
    return rounded(s.WIDTH - 2 * inset, s.DEPTH - 2 * inset, s.CORNER - inset)


def _hollow() -> CrossSection:
    """The inside, less a post in each corner that is one piece with both walls."""
    hollow = _outline(s.WALL)
    for x, y in s.SCREWS:
        hollow -= rounded(30, 30, 6).translate(
            (x + (10 if x > 0 else -10), y + (10 if y > 0 else -10))
        )
    return hollow


def _pi_post(at: Point, floor: float) -> Manifold:
    return slab(circle(5.6, at) - circle(s.PI_PILOT, at), floor, floor + s.PI_POST)


def _screw_hole(at: Point, top: float) -> Manifold:
    sunk = (s.SCREW_HEAD - s.SCREW_HOLE) / 2
    head = Manifold.cylinder(sunk + 1, s.SCREW_HOLE / 2 - 0.5, s.SCREW_HEAD / 2 + 0.5, 24)
    return slab(circle(s.SCREW_HOLE, at), top - s.LID, top) + head.translate(
        (*at, top - sunk - 0.5)
    )


def base() -> Manifold:
    solid = (slab(_outline(BEVEL), 0, BEVEL) + slab(_outline(), BEVEL, s.RIM)).hull()
    solid -= slab(_hollow(), s.WALL, s.TOP)
    for at in s.SCREWS:
        solid -= slab(circle(s.SCREW_PILOT, at), s.RIM - 16, s.TOP)
    for y in range(-8, 49, 8):
        solid -= block((-s.WIDTH, s.WIDTH), (y - s.VENT / 2, y + s.VENT / 2), (16, 50))
    for x in range(s.CABLE_X - 68, s.CABLE_X + 5, 8):
        solid -= block((x - s.VENT / 2, x + s.VENT / 2), (0, s.DEPTH), (16, 50))
    # Open at the top, so that no plug has to pass. The lid's lip closes it above the cable.
    across = (s.CABLE_X - s.CABLE / 2, s.CABLE_X + s.CABLE / 2)
    solid -= block(across, (0, s.DEPTH), (s.RIM - LIP - s.CABLE, s.TOP))
    return sum((_pi_post(at, s.WALL) for at in s.PI_HOLES), solid)


def _speaker_holder() -> Manifold:
    """A wall around the speaker, with slots for two cable ties and gaps for its lead."""
    wide, deep = s.SPEAKER[0] + 2, s.SPEAKER[1] + 4
    wall = rounded(wide + 5, deep + 5, 3) - CrossSection.square((wide, deep), center=True)
    wall -= CrossSection.square((2 * wide, 20), center=True)
    holder = slab(wall, s.RIM - 10, s.RIM)
    for x in (-25, 25):
        holder -= block((x - 3, x + 3), (-deep, deep), (s.RIM - 6, s.RIM - 3))
    return holder.translate((0, s.SPEAKER_Y, 0))


def lid() -> Manifold:
    solid = (slab(_outline(), s.RIM, s.TOP - BEVEL) + slab(_outline(BEVEL), s.RIM, s.TOP)).hull()
    lip = _hollow().offset(-CLEARANCE) - _hollow().offset(-CLEARANCE - 1.6)
    solid += slab(lip, s.RIM - LIP, s.RIM) + _speaker_holder()
    for button, at in s.PLACE.items():
        solid -= slab(circle(s.PRINTED_HOLE[s.BUTTON[button]], at), 0, s.TOP + 1)
        solid -= slab(shape(button, s.SHAPE_PLACE[button]), s.TOP - ENGRAVED, s.TOP + 1)
    solid -= slab(EMBLEM, s.TOP - ENGRAVED, s.TOP + 1)
    for at in s.grille(rings=3):
        solid -= slab(circle(s.GRILLE_HOLE, at), 0, s.TOP + 1)
    for at in s.SCREWS:
        solid -= _screw_hole(at, s.TOP)
    return solid


def test_piece() -> Manifold:
    """Both buttons' holes, a shape and every kind of screw hole, in a plate as thick as the lid."""
    solid = slab(rounded(92, 44, 6), 0, s.LID) + _pi_post((6, -14), -s.PI_POST)
    solid += slab(circle(10, (6, 14)), -10, 0) - slab(circle(s.SCREW_PILOT, (6, 14)), -10, 0)
    for size, at in ((30, (-24, 0)), (24, (28, 0))):
        solid -= slab(circle(s.PRINTED_HOLE[size], at), 0, s.LID)
    solid -= slab(shape(WHITE, (3, 0)), s.LID - ENGRAVED, s.LID)
    return solid - _screw_hole((40, 16), s.LID)


def face_down(solid: Manifold) -> Manifold:
    """Turn a solid over. Mirroring it instead would make the arrow point to the left."""
    return solid.rotate((0, 180, 0)).translate((0, 0, solid.bounding_box()[5]))


def printable() -> dict[str, Manifold]:
    return {"base": base(), "lid": face_down(lid()), "test-piece": face_down(test_piece())}
