"""Writes the kit into docs/kit: `python -m deploy.kit`."""

from pathlib import Path

from trimesh import Trimesh

from . import case, paper, pictures

FOLDER = Path(__file__).resolve().parents[2] / "docs" / "kit"


def write_printables(folder: Path) -> None:
    for name, solid in case.printable().items():
        mesh = solid.simplify(0.005).to_mesh64()
        Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts).export(folder / f"{name}.stl")
    for name, size in paper.PAPERS.items():
        paper.template(folder / f"template-{name}.pdf", size)
    for language in paper.TABLE_CARDS:
        paper.table_card(folder / f"table-card-{language}.pdf", language)


if __name__ == "__main__":
    write_printables(FOLDER)
    pictures.closed_box(FOLDER / "box.png")
    pictures.open_box(FOLDER / "inside.png")
