"""The dungeon's floor tiles: a metre square, from y = -0.15 to 0, in at most 60 triangles."""

from mesh import Mesh, Vec, join
from shapes import Points, inset, points
from solids import box, lit, loft, rectangle, rows

JOINT = 0.035  # The depth of the joints.
Outline = tuple[tuple[float, float], ...]


def flagstone(outline: Points, paint: str, top: float = 0) -> Mesh:
    levels = (inset(outline, 0.008), -JOINT), (inset(outline, 0.034), top)
    return loft([[Vec(p.x, y, -p.y) for p in ring] for ring, y in levels], lit(paint), paint)


def paved(outlines: list[Outline], paint: str = "flag", bed: str = "grout", top: float = 0) -> Mesh:
    tones = 1, 0.945, 0.975, 0.92
    stones = (flagstone(points(*o), paint, top).toned(t) for o, t in zip(outlines, tones))
    return box(1, 0.15 - JOINT, 1, bed).at(y=-0.15) + join(stones)


THREE_STONES: list[Outline] = [
    ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.08), (-0.5, 0.05)),
    ((-0.5, 0.05), (0.1, 0.068), (0.07, 0.5), (-0.5, 0.5)),
    ((0.1, 0.068), (0.5, 0.08), (0.5, 0.5), (0.07, 0.5)),
]


def floor() -> Mesh:
    return paved(THREE_STONES)


def floor_cracked() -> Mesh:
    return paved([
        ((-0.5, -0.5), (0.12, -0.5), (-0.06, -0.04), (-0.5, 0.14)),
        ((0.12, -0.5), (0.5, -0.5), (0.5, 0.22), (-0.06, -0.04)),
        ((-0.5, 0.14), (-0.06, -0.04), (0.1, 0.5), (-0.5, 0.5)),
        ((-0.02, 0), (0.49, 0.23), (0.47, 0.5), (0.12, 0.49)),
    ])  # fmt: skip


def floor_mossy() -> Mesh:
    def patch(x: float, z: float, radius: float, top: float, paint: str) -> Mesh:
        """An upturned pyramid is the cheapest that is closed."""
        rim = [Vec(x, top, z) + Vec(z=radius).turned(y=72 * i + 300 * x) for i in range(5)]
        return loft([[Vec(x, -0.1, z)] * len(rim), rim], paint, paint)

    moss = patch(0.2, -0.12, 0.23, -0.008, "moss") + patch(-0.06, -0.03, 0.17, -0.004, "moss")
    moss += patch(0.15, -0.1, 0.11, 0, "moss_light")
    halves: list[Outline] = [THREE_STONES[0], ((-0.5, 0.05), (0.5, 0.08), (0.5, 0.5), (-0.5, 0.5))]
    return paved(halves, bed="moss", top=-0.012) + moss


def floor_grate() -> Mesh:
    levels = (1, -0.15), (1, -0.01), (0.66, -0.01), (0.62, -0.12)
    frame = loft(
        [rectangle(side, y, side) for side, y in levels], rows("grout", "flag", "forged"), "pit"
    )
    section = (0, -0.07), (0.036, 0), (-0.036, 0)
    bar = loft(
        [[Vec(x, y, z) for x, y in section] for z in (-0.39, 0.39)], "forged_light", "forged"
    )
    return frame.toned(0.94) + join(bar.at(x) for x in (-0.21, -0.07, 0.07, 0.21))


def floor_wood() -> Mesh:
    lows = -0.5, -0.25, 0, 0.25
    boards: list[Outline] = [((-0.5, y), (0.5, y), (0.5, y + 0.25), (-0.5, y + 0.25)) for y in lows]
    return paved(boards, "board", "timber_dark")


def meshes() -> dict[str, Mesh]:
    makers = floor, floor_cracked, floor_mossy, floor_grate, floor_wood
    return {make.__name__: make() for make in makers}
