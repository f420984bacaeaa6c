"""Writes meshes as compact OBJ files, with one MTL file for the folder."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from mesh import Face, Mesh, Vec
from palette import COLORS


@dataclass(frozen=True)
class Model:
    mesh: Mesh
    sockets: Mapping[str, Mesh] = field(default_factory=dict)
    # The vertex colour at a point, in sRGB from 0 to 1. It multiplies the material's.
    shade: Callable[[Vec], Vec] | None = None


def number(value: float) -> str:
    # The nudge keeps round values away from ties, where the last bit would decide.
    text = f"{round(value + 1e-7, 3) + 0.0:g}"
    return text.replace("0.", ".") if abs(value) < 1 else text


def obj_text(name: str, model: Model, library: str) -> str:
    vertices: dict[str, int] = {}

    def index(p: Vec, face: Face) -> int:
        line = f"v {number(p.x)} {number(p.y)} {number(p.z)}"
        if model.shade:
            c = Vec(1, 1, 1) if face.material.startswith("glow") else model.shade(p) * face.tone
            line += "".join(f" {round(255 * channel + 1e-7)}" for channel in (c.x, c.y, c.z))
        return vertices.setdefault(line, len(vertices) + 1)

    lines = []
    material, group = "", -1
    objects = {name: model.mesh} | {f"socket_{key}": mesh for key, mesh in model.sockets.items()}
    for title, mesh in objects.items():
        lines.append(f"o {title}")
        for face in sorted(mesh.faces, key=lambda face: (face.material, face.group)):
            # A quad at a pole is a triangle.
            corners = dict.fromkeys(index(p, face) for p in face.corners)
            if len(corners) < 3:
                continue
            if face.material and face.material != material:
                material = face.material
                lines.append(f"usemtl {material}")
            if face.group != group:
                group = face.group
                lines.append(f"s {group}")
            lines.append("f " + " ".join(map(str, corners)))
    return "\n".join([f"mtllib {library}", *vertices, *lines, ""])


def mtl_text(materials: set[str]) -> str:
    lines = ["# Kd is in sRGB."]
    for name in sorted(materials):
        channels = (number(byte / 255) for byte in bytes.fromhex(COLORS[name][1:]))
        lines += [f"newmtl {name}", "Kd " + " ".join(channels)]
    return "\n".join([*lines, ""])


def write_folder(folder: Path, models: Mapping[str, Model]) -> None:
    library = f"{folder.name}.mtl"
    used = {face.material for model in models.values() for face in model.mesh.faces}
    folder.mkdir(exist_ok=True)
    (folder / library).write_text(mtl_text(used), newline="\n")
    for name, model in models.items():
        (folder / f"{name}.obj").write_text(obj_text(name, model, library), newline="\n")
