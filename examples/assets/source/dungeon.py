"""The dungeon kit, in metres, with the shadow of the ground baked into its vertex colours."""

import cave
import floors
import furniture
import relics
import walls
from mesh import Mesh, Vec
from wavefront import Model

SHADOW = Vec(0.72, 0.7, 0.8)
WHITE = Vec(1, 1, 1)
# Low things that must catch the eye.
BRIGHT = "bones", "candles", "gold"


def shaded(mesh: Mesh, strength: float) -> Model:
    """Darker and cooler toward the ground, unless it is all but flat."""
    top = max(p.y for face in mesh.faces for p in face.corners)

    def shade(p: Vec) -> Vec:
        depth = max(1 - p.y / (0.7 * top), 0) if top > 0.1 else 0
        return WHITE + (SHADOW - WHITE) * (depth * strength)

    return Model(mesh, shade=shade)


def models() -> dict[str, Model]:
    parts = walls, floors, furniture, relics, cave
    meshes = {name: mesh for part in parts for name, mesh in part.meshes().items()}
    return {name: shaded(mesh, 0.25 if name in BRIGHT else 1) for name, mesh in meshes.items()}
