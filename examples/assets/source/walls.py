"""The dungeon's walls, posts and fences. Each length runs from x = -1 to 1."""

from collections.abc import Sequence
from random import Random

from mesh import Mesh, Vec, join
from shapes import Points, arc, points
from solids import (
    block, both_sides, box, flame, loft, pebble, plate, rectangle, rows, stick, turned,
)  # fmt: skip

COURSES = 0, 0.42, 0.8, 1.18, 1.58
HEIGHT = 1.8
FACE = 0.21  # From the middle of a wall to its stones; the coping overhangs them.


def stone(outline: Points, limits: tuple[float, float], random: Random) -> Mesh:
    """Goes through the wall. It swells into its neighbours, so the joints need no faces."""
    depth = FACE - random.uniform(0, 0.025)
    face, middle = [], []
    for p, (x, y) in zip(outline, ((-1, -1), (1, -1), (1, 1), (-1, 1))):
        wear = Vec(x * random.uniform(0.012, 0.034), y * random.uniform(0.018, 0.042))
        face.append(p - wear)
        swollen = min(max(p.x + x * 0.16, limits[0]), limits[1])
        middle.append(Vec(swollen, min(max(p.y + y * 0.16, 0), COURSES[-1] + 0.1)))
    rings = [[p - Vec(z=depth) for p in face], middle, [p + Vec(z=depth) for p in face]]
    mesh = loft(rings, lambda _, side: "stone_light" if side == 2 else "mortar", "stone")
    return mesh.toned(random.uniform(0.84, 1))


def masonry(seed: int, courses: Sequence[Sequence[float]]) -> Mesh:
    """Each course lists the x of its ends and joints, from the ground up."""
    random = Random(seed)
    return join(
        stone(points((a, low), (b, low), (b, high), (a, high)), (joints[0], joints[-1]), random)
        for joints, low, high in zip(courses, COURSES, COURSES[1:])
        for a, b in zip(joints, joints[1:])
    )


def coping(*joints: float) -> Mesh:
    ends = -1, *joints, 1
    tones = 0.95, 1, 0.91
    return join(
        block(b - a, HEIGHT - COURSES[-1], 0.5, "coping", 0.045)
        .at((a + b) / 2, COURSES[-1])
        .toned(t)
        for a, b, t in zip(ends, ends[1:], tones)
    )


def wall(seed: int = 1) -> Mesh:
    courses = [
        (-1, -0.25, 0.45, 1),
        (-1, -0.62, 0.1, 0.68, 1),
        (-1, -0.3, 0.38, 1),
        (-1, -0.66, -0.02, 0.6, 1),
    ]
    return masonry(seed, courses) + coping(-0.36, 0.3)


def ivy() -> Mesh:
    leaf = plate(points((0, -1.2), (0.9, 0), (0.5, 0.7), (-0.5, 0.7), (-0.9, 0)), 1, "moss_light")
    spots = (0.72, 0.2, 0.14), (0.55, 0.16, 0.12), (0.66, 0.42, 0.1), (0.78, 0.58, 0.07)
    return join(
        leaf.scaled(size, size, 0.475 - 0.012 * i)
        .turned(z=x * 300)
        .at(x, y)
        .toned(1 - 0.1 * (i % 2))
        for i, (x, y, size) in enumerate(spots)
    )


def wall_cracked() -> Mesh:
    courses = [(-1, -0.45, 0.3, 1), (-1, -0.15, 0.55, 1), (-1, -0.55, 0.2, 1), (-1, -0.3, 0.5, 1)]
    crack = points(
        (0.02, 1.58), (-0.07, 1.33), (0.03, 1.12), (-0.2, 0.9), (-0.1, 0.66), (-0.16, 0.4),
        (-0.02, 0.67), (-0.1, 0.88), (0.14, 1.1), (0.06, 1.34), (0.22, 1.58),
    )  # fmt: skip
    left = block(0.85, 0.22, 0.5, "coping", 0.045).at(-0.575, COURSES[-1]).toned(0.94)
    right = block(0.6, 0.22, 0.5, "coping", 0.045).at(0.7, COURSES[-1])
    bed = box(0.6, 0.11, 0.4, "stone").at(0.125, COURSES[-1] - 0.002).toned(0.85)
    chips = pebble(2, 0.13, "coping").at(0, 1.68, 0.04) + pebble(5, 0.09, "coping").at(
        0.27, 1.68, -0.07
    )
    fissure = plate(crack, 2 * FACE + 0.01, "forged").toned(0.75)
    return masonry(2, courses) + fissure + left + right + bed + chips + ivy()


def wall_banner() -> Mesh:
    """Each layer of the cloth goes through the wall, and so hangs on both sides."""

    def tail(half: float, top: float, low: float) -> list[Vec]:
        return points(
            (-half, top),
            (-half, low + half * 0.62),
            (0, low),
            (half, low + half * 0.62),
            (half, top),
        )

    cloth = plate(tail(0.38, 1.52, 0.36), 0.46, "gold") + plate(
        tail(0.32, 1.53, 0.44), 0.475, "red_dark"
    )
    diamond = points((0, -0.25), (0.17, 0), (0, 0.25), (-0.17, 0))
    emblem = plate(diamond, 0.488, "gold") + plate([p * 0.45 for p in diamond], 0.498, "red_dark")
    pole = box(0.96, 0.07, 0.496, "timber_dark").at(y=1.47)
    return wall(3) + cloth + emblem.at(y=1.03) + pole


def wall_torch() -> Mesh:
    shield = plate(
        points((0, -0.2), (0.11, -0.08), (0.11, 0.14), (-0.11, 0.14), (-0.11, -0.08)),
        0.48,
        "forged",
    )
    handle = stick(0.045, "timber", (0, 0.8, 0.24), (0, 1.14, 0.34))
    cup = turned(
        rows("forged", "forged", "forged_light", "glow_flame"),
        5,
        (0.05, 0),
        (0.13, 0.11),
        (0.1, 0.12),
    )
    return (
        wall(4)
        + shield.at(y=0.95)
        + both_sides(handle + (cup + flame(0.48).at(y=0.08)).at(0, 1.1, 0.34))
    )


def arch(radius: float, spring: float, thickness: float, count: int) -> Mesh:
    """Wedges around a half circle, with a taller one at the crown."""
    wedges = []
    for i in range(count):
        crown = i == count // 2
        ends = 180 * i / count, 180 * (i + 1) / count
        outline = arc(radius + thickness + 0.04 * crown, *ends, 1) + arc(radius, *ends, 1)[::-1]
        wedge = plate(outline, 0.49 if crown else 0.47 - 0.016 * (i % 2), "coping")
        wedges.append(wedge.toned(1 if i % 2 == count // 2 % 2 else 0.88))
    return join(wedges).at(y=spring)


def spandrel(radius: float, spring: float, reach: float) -> Mesh:
    """Fills the wall between an arch and the coping."""
    curve = [p + Vec(y=spring) for p in arc(radius, 180, 0, 5)]
    corners = points(
        (reach, spring), (reach, COURSES[-1] + 0.01), (-reach, COURSES[-1] + 0.01), (-reach, spring)
    )
    return plate(curve + corners, 0.36, "stone").toned(0.9)


def wall_window() -> Mesh:
    sides = masonry(5, [(-1, -0.4)] * 4)
    sides += masonry(6, [(0.4, 1)] * 4)
    below = masonry(7, [(-0.42, 0.42)]) + block(1.06, 0.2, 0.5, "coping").at(y=0.42)
    jambs = box(0.16, 0.42, 0.455, "coping").at(0.41, 0.62).toned(0.9).paired()
    bars = join(stick(0.032, "forged", (x, 0.6), (x, 1.38)) for x in (-0.17, 0, 0.17))
    bars += box(0.7, 0.05, 0.08, "forged").at(y=0.95)
    return (
        sides
        + below
        + jambs
        + arch(0.33, 1.04, 0.18, 5)
        + spandrel(0.4, 1.04, 0.46)
        + bars
        + coping(-0.4, 0.4)
    )


def doorway() -> Mesh:
    sides = masonry(8, [(-1, -0.6)] * 4) + masonry(9, [(0.6, 1)] * 4)
    jamb = block(0.24, 0.5, 0.5, "coping").at(0.62).toned(0.92) + block(
        0.2, 0.5, 0.46, "coping"
    ).at(0.6, 0.5)
    return (
        sides + jamb.paired() + arch(0.5, 1, 0.2, 7) + spandrel(0.57, 1, 0.66) + coping(-0.4, 0.4)
    )


def post(width: float, depth: float, height: float) -> Mesh:
    """A plinth, three stones and a capital."""
    shaft = (height - 0.58) / 3
    stones = join(
        block(width - 0.08, shaft, depth - 0.08, "stone").at(y=0.3 + i * shaft).toned(tone)
        for i, tone in enumerate((0.9, 1, 0.93))
    )
    levels = (0.1, 0.3), (0, 0.23), (0, 0.11), (0.09, 0.065), (0.2, 0.065), (0.3, 0)
    rings = [rectangle(width - less, height - drop, depth - less) for less, drop in levels]
    capital = loft(
        rings, rows("mortar", "coping", "coping_light", "coping", "coping_light"), "coping"
    )
    return block(width, 0.3, depth, "stone", 0.04).toned(0.9) + stones + capital


def fence() -> Mesh:
    rails = join(box(2, 0.11, 0.07, "timber_dark").at(y=y) for y in (0.2, 0.56))
    random = Random(3)
    pales = []
    for i in range(6):
        top = random.uniform(0.84, 0.95)
        outline = points((-0.105, 0), (0.105, 0), (0.11, top - 0.12), (0, top), (-0.11, top - 0.12))
        lean = random.uniform(-0.04, 0.04)
        pale = plate(outline, 0.12, "timber_light").warped(lambda p: p + Vec(lean * p.y))
        pales.append(pale.at((i - 2.5) / 3).toned(random.uniform(0.8, 0.94)))
    return rails + join(pales)


def fence_post() -> Mesh:
    return block(0.24, 1.08, 0.24, "timber", 0.06) + box(0.27, 0.07, 0.27, "forged").at(y=0.82)


def meshes() -> dict[str, Mesh]:
    makers = wall, wall_cracked, wall_banner, wall_torch, wall_window, doorway, fence, fence_post
    posts = {"corner": post(0.7, 0.7, 2), "pillar": post(0.4, 0.7, 1.95)}
    return {make.__name__: make() for make in makers} | posts
