"""Closed, flat-shaded solids for the dungeon. Each stands on y = 0, centred on x and z."""

from collections.abc import Sequence
from random import Random

from mesh import Face, Mesh, Vec, join
from palette import COLORS
from shapes import Paint, Points, inset, lathe, points, rod, skin


def lit(paint: str) -> str:
    """The material of a worn edge."""
    return paint + "_light" if paint + "_light" in COLORS else paint


def rows(*paints: str) -> Paint:
    return lambda row, _: paints[row]


def loft(rings: Sequence[Points], paint: Paint, ends: str) -> Mesh:
    """Rings from the bottom up, each counter-clockwise from above, and a face over each end."""
    caps = Face(tuple(rings[0])[::-1], ends), Face(tuple(rings[-1]), ends)
    return Mesh((*skin(rings, paint).faces, *caps)).faceted()


def rectangle(width: float, y: float, depth: float) -> list[Vec]:
    return [Vec(x * width / 2, y, z * depth / 2) for x, z in ((-1, 1), (1, 1), (1, -1), (-1, -1))]


def box(width: float, height: float, depth: float, paint: str) -> Mesh:
    return loft([rectangle(width, y, depth) for y in (0, height)], paint, paint)


def block(width: float, height: float, depth: float, paint: str, bevel: float = 0.03) -> Mesh:
    """A box with a worn, bevelled top."""
    rings = [rectangle(width, y, depth) for y in (0, height - bevel)]
    rings.append(rectangle(width - 2 * bevel, height, depth - 2 * bevel))
    return loft(rings, rows(paint, lit(paint)), paint)


def slab(outline: Points, height: float, paint: str, bevel: float = 0.03) -> Mesh:
    """A block from a counter-clockwise outline in XY, whose Y comes to point to the back."""
    levels = (outline, 0), (outline, height - bevel), (inset(outline, bevel), height)
    rings = [[Vec(p.x, y, -p.y) for p in ring] for ring, y in levels]
    return loft(rings, rows(paint, lit(paint)), paint)


def plate(outline: Points, depth: float, paint: str) -> Mesh:
    """A counter-clockwise outline in XY, given a thickness about it."""
    return loft([[p + Vec(z=z) for p in outline] for z in (-depth / 2, depth / 2)], paint, paint)


def turned(paint: Paint, sides: int, *profile: tuple[float, float]) -> Mesh:
    """Spins (radius, height) points, and closes both ends with the first and last rows."""
    closed = points((0, profile[0][1]), *profile, (0, profile[-1][1]))
    return lathe(closed, paint, sides).turned(y=180 / sides).faceted()


def stick(radius: float, paint: str, *path: tuple[float, ...], sides: int = 4) -> Mesh:
    return rod(points(*path), [radius], paint, sides).faceted()


def around(mesh: Mesh, count: int) -> Mesh:
    return join(mesh.turned(y=360 * i / count) for i in range(count))


def both_sides(mesh: Mesh) -> Mesh:
    return around(mesh, 2)


def crag(seed: int, sides: int, paint: Paint, top: str, *profile: tuple[float, float]) -> Mesh:
    """A rough rock through (radius, height) points."""
    random = Random(seed)
    bulges = [random.uniform(0.84, 1) for _ in range(sides)]

    def corner(radius: float, y: float, i: int, twist: float) -> Vec:
        p = Vec(0, y + random.uniform(-0.12, 0.12) * min(y, radius), radius * bulges[i])
        return p.turned(y=(i + twist + random.uniform(-0.15, 0.15)) * 360 / sides)

    rings = [[corner(r, y, i, n * 0.2) for i in range(sides)] for n, (r, y) in enumerate(profile)]
    return loft(rings, paint, top)


def pebble(seed: int, radius: float, paint: str) -> Mesh:
    profile = (1, 0), (1, 0.45), (0.55, 0.8)
    return crag(seed, 5, paint, lit(paint), *profile).sized(radius).turned(y=seed * 47)


def flame(height: float, sides: int = 5) -> Mesh:
    """A twisting tongue, yellow at the tip, which is what shows from above."""
    profile = points((0, 0), (0.24, 0.14), (0.29, 0.34), (0.17, 0.58), (0, 1))
    if height < 0.2:
        profile = points((0, 0), (0.28, 0.3), (0, 1))
    hot = len(profile) - 2
    tongue = lathe(profile, lambda row, _: "glow_flame" if row < hot else "glow_core", sides)
    bent = tongue.warped(lambda p: p.turned(y=p.y * 70) + Vec(0.5 * p.y * (p.y - 0.7)))
    return bent.sized(height).faceted()
