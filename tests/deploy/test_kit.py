"""The case and the PDFs, both as `make art` makes them now and as they are committed."""

import math
import struct

import numpy as np
import pypdfium2
import pytest
import trimesh
from manifold3d import Manifold, Mesh64

from companion.table.buttons import FIVE, MENU, WHITE, Button
from companion.table.pictures import INK
from deploy.kit import paper
from deploy.kit import sizes as s
from deploy.kit.__main__ import FOLDER, write_printables
from deploy.kit.case import block, slab
from deploy.kit.outlines import circle, shape

SOLIDS = ["base", "lid", "test-piece"]
TOUCH = 0.01  # mm³; an STL rounds its corners to 32 bits
BOARD = s.WALL + s.PI_POST


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    write_printables(folder)
    return folder


@pytest.fixture(scope="module", params=["fresh", "committed"])
def kit(request, fresh):
    return fresh if request.param == "fresh" else FOLDER


def solid(file):
    mesh = trimesh.load_mesh(file)
    return Manifold(Mesh64(np.array(mesh.vertices), mesh.faces.astype(np.uint64)))


@pytest.fixture(scope="module")
def base(kit):
    return solid(kit / "base.stl")


@pytest.fixture(scope="module")
def lid(kit):
    """Taken off the bed, turned over as a hand would, and laid on the base."""
    return solid(kit / "lid.stl").rotate((0, 180, 0)).translate((0, 0, s.TOP))


def overlap(one, other):
    return (one ^ other).volume()


def on_the_posts(*blocks):
    """Blocks measured from the corner of a Pi by its SD card and its header."""
    whole = sum((block(*limits) for limits in blocks), Manifold())
    return whole.translate((s.PI_RIGHT, s.PI_FRONT, BOARD))


def parts(pi):
    """The room that each part takes, from the parts' own sizes."""
    wires, sd_card = ((-58, -7), (0, 7), (0, 34)), ((0, 5), (5, 45), (-3, 5))
    big = [((-88, 0), (0, 56), (0, 20)), ((-135, -88), (0, 56), (-1, 20))]
    big_power = ((-22, 0), (56, 88), (-2, 10))
    zero = [((-65, 0), (0, 30), (0, 6)), ((-65, -30), (30, 88), (-2, 10))]
    room = {
        "pi": on_the_posts(wires, sd_card, *(zero if pi == "zero" else [*big, big_power])),
        "speaker": Manifold.cube((84, 43, 32), True).translate((0, s.SPEAKER_Y, s.RIM - 16)),
        "encoder": block((-50, 50), (-65, -20), (s.WALL, s.WALL + 13)),
    }
    for button, at in s.PLACE.items():
        barrel, nut, flange = (24, 30, 27.2) if button is MENU else (30, 36, 33.2)
        room[button] = (
            slab(circle(nut, at), s.RIM - 50, s.RIM)
            + slab(circle(barrel, at), s.RIM, s.TOP)
            + slab(circle(flange, at), s.TOP, s.TOP + 8)
        )
    return room


@pytest.mark.parametrize("name", SOLIDS)
def test_each_solid_is_one_closed_piece_in_binary_stl_that_fits_the_bed(kit, name):
    data = (kit / f"{name}.stl").read_bytes()
    assert len(data) == 84 + 50 * struct.unpack_from("<I", data, 80)[0]
    mesh = trimesh.load_mesh(kit / f"{name}.stl")
    assert mesh.is_volume
    assert len(solid(kit / f"{name}.stl").decompose()) == 1
    assert max(mesh.extents) <= 220 - 10  # with room for a skirt
    assert mesh.bounds[0, 2] == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize("name", SOLIDS)
def test_each_solid_prints_without_supports(kit, name):
    """Whatever faces down lies on the bed, leans 45° at most, or is a short flat bridge."""
    mesh, whole = trimesh.load_mesh(kit / f"{name}.stl"), solid(kit / f"{name}.stl")
    heights = mesh.triangles_center[:, 2]
    hanging = (mesh.face_normals[:, 2] < -0.72) & (heights > 0.01) & (mesh.area_faces > 0.01)
    assert (mesh.face_normals[hanging, 2] < -0.999).all()
    for z in set(heights[hanging].round(2)):
        assert (whole.slice(z + 0.05) - whole.slice(z - 0.05).offset(6.5)).area() < 0.01


@pytest.mark.parametrize("pi", ["zero", "3, 4 or 5"])
def test_the_parts_and_their_plugs_clear_the_case_and_each_other(base, lid, pi):
    things = [*parts(pi).items(), ("base", base), ("lid", lid)]
    clashes = [
        (name, other_name)
        for n, (name, thing) in enumerate(things)
        for other_name, other in things[:n]
        if overlap(thing, other) > 5 * TOUCH
    ]
    assert clashes == []


def test_posts_stand_under_two_holes_of_a_zero_and_three_of_a_larger_pi(base):
    for x, y in ((3.5, 3.5), (61.5, 3.5), (3.5, 52.5)):
        at = (s.PI_RIGHT - x, s.PI_FRONT + y)
        assert overlap(base, slab(circle(2, at), BOARD - 5, BOARD)) < TOUCH
        assert overlap(base, slab(circle(2.5, at), BOARD - 5, BOARD)) > 5


def test_fingers_reach_the_memory_card_with_the_lid_off(base):
    assert overlap(base, on_the_posts(((0, 45), (0, 50), (-5, 100)))) < TOUCH


def test_four_screws_pass_the_lid_and_bite_the_base(base, lid):
    assert len(s.SCREWS) == 4
    for at in s.SCREWS:
        thread, core = (slab(circle(across, at), s.TOP - 12, s.TOP) for across in (3, 2.4))
        assert overlap(lid, thread) < TOUCH
        assert overlap(base, core) < TOUCH
        assert overlap(base, thread) > 10


def test_the_cable_drops_into_its_notch_and_its_plug_cannot_follow_it_out(base, lid):
    def through(wide, low, high):
        return block((s.CABLE_X - wide / 2, s.CABLE_X + wide / 2), (70, 100), (low, high))

    low = s.RIM - 10.5
    assert overlap(base, through(6, low, s.TOP)) < TOUCH
    assert overlap(lid, through(6, low, low + 6)) < TOUCH
    assert overlap(base, through(10, low, low + 6)) > 10


def test_air_and_sound_get_out_through_holes_too_small_for_a_finger(base, lid):
    wall = base.slice(30)
    assert len(wall.decompose()) >= 20
    assert len(wall.offset(2.2).decompose()) == 1
    over_speaker = block((-42, 42), (s.SPEAKER_Y - 21.5, s.SPEAKER_Y + 21.5), (0, 99)).slice(1)
    holes = over_speaker - lid.slice(s.RIM + 1)
    assert holes.area() > over_speaker.area() / 5
    assert holes.offset(-2.2).is_empty()


def test_each_shape_lies_nearest_its_button_and_reads_from_above(lid):
    engraved = lid.slice(s.TOP - 1) - lid.slice(s.TOP - 0.3)
    for button, at in s.SHAPE_PLACE.items():
        found, wanted = engraved ^ circle(19, at), shape(button, at)
        assert (found - wanted).area() + (wanted - found).area() < 1
        assert min(Button, key=lambda other: math.dist(at, s.PLACE[other])) is button
    assert sorted(FIVE, key=lambda button: s.PLACE[button][0]) == list(FIVE)

    def tip(button, direction):
        outline = np.vstack((engraved ^ circle(19, s.SHAPE_PLACE[button])).to_polygons())
        return max(outline - s.SHAPE_PLACE[button], key=lambda point: point @ direction)

    assert tip(WHITE, (1, 0)) == pytest.approx((7.4, 0), abs=0.1)  # the arrow points right
    assert tip(Button.YELLOW, (0, 1)) == pytest.approx((0, 7.4), abs=0.1)


def test_the_test_piece_has_the_lids_holes_and_thickness(kit, lid):
    def large_holes(section):
        widths = (np.ptp(contour[:, 0]) for contour in section.to_polygons())
        return {round(width, 1) for width in widths if 20 < width < 40}

    piece = solid(kit / "test-piece.stl")
    assert large_holes(piece.slice(2.9)) == large_holes(lid.slice(s.RIM + 0.1)) == {24.3, 30.5}
    assert large_holes(piece.slice(3.1)) == set()


def page(file):
    (only,) = pypdfium2.PdfDocument(file.read_bytes())
    return only


def drawn(file):
    """The left, bottom, right and top of each path, in mm on the paper."""
    paths = page(file).get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])
    return np.array([path.get_bounds() for path in paths]) * 25.4 / 72


@pytest.mark.parametrize(("name", "size"), [("a4", (297, 210)), ("letter", (279.4, 215.9))])
def test_the_template_is_true_to_size_and_agrees_with_the_lid(kit, name, size):
    file = kit / f"template-{name}.pdf"
    assert np.array(page(file).get_size()) * 25.4 / 72 == pytest.approx(size, abs=0.01)
    bounds = drawn(file)
    line = 0.5  # pdfium adds the line's width on each side
    spans, middles = bounds[:, 2:] - bounds[:, :2] - line, (bounds[:, 2:] + bounds[:, :2]) / 2

    def those(*span):
        return middles[np.abs(spans - span).max(axis=1) < 0.1]

    assert len(those(100, 0)) == len(those(3 * 25.4, 0)) == 1
    (middle,) = those(s.WIDTH, s.DEPTH)
    holes = np.vstack((those(30, 30), those(24, 24))) - middle
    assert holes == pytest.approx(np.array(list(s.PLACE.values())), abs=0.05)


@pytest.mark.parametrize(
    "name", ["template-a4", "template-letter", "table-card-en", "table-card-fr"]
)
def test_each_sheet_stays_within_a_printers_margins_on_either_paper(kit, name):
    ink = np.argwhere(page(kit / f"{name}.pdf").render(1, grayscale=True).to_numpy() < 250)
    high, wide = np.ptp(ink[:, :2], axis=0) * 25.4 / 72
    assert high < 210 - 2 * 8
    assert wide < 279.4 - 2 * 8
    assert ink[:, :2].min() * 25.4 / 72 > 8


def test_each_language_has_a_table_card_with_the_six_buttons_in_their_colours(kit):
    languages = [file.stem for file in (FOLDER.parents[1] / "config" / "lines").glob("*.toml")]
    assert sorted(languages) == sorted(paper.TABLE_CARDS)
    for language in languages:
        card = page(kit / f"table-card-{language}.pdf")
        assert "parents" in card.get_textpage().get_text_range()
        pixels = np.array(card.render(1).to_pil().convert("RGB"))
        row = [f"#{r:02x}{g:02x}{b:02x}" for r, g, b in pixels[round((105 - 44) * 72 / 25.4)]]
        assert [ink for ink in dict.fromkeys(row) if ink in INK.values()] == list(INK.values())


def test_the_committed_files_are_what_the_script_makes(fresh):
    for name in SOLIDS:
        new, old = solid(fresh / f"{name}.stl"), solid(FOLDER / f"{name}.stl")
        assert (new - old).volume() + (old - new).volume() < 1, "run make art"
    for file in fresh.glob("*.pdf"):
        new, old = (page(f).render(1).to_pil().tobytes() for f in (file, FOLDER / file.name))
        assert new == old, "run make art"
