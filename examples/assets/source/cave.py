"""What grows in caves. Each fits in one cell."""

from mesh import Mesh, join
from shapes import lathe, points
from solids import crag, pebble, rows, turned


def spire(seed: int, radius: float, height: float) -> Mesh:
    profile = (1, 0), (0.72, 0.14), (0.58, 0.38), (0.42, 0.44), (0.32, 0.7), (0.21, 0.75), (0.06, 1)
    paints = rows("rock", "rock", "rock_light", "rock", "rock_light", "rock_light")
    return crag(seed, 6, paints, "rock_light", *((r * radius, y * height) for r, y in profile))


def stalagmite() -> Mesh:
    return spire(1, 0.44, 1.5) + pebble(3, 0.11, "rock").at(0.33, 0, 0.32)


def stalagmites() -> Mesh:
    return (
        spire(2, 0.3, 1.15).at(-0.13, 0, -0.16)
        + spire(3, 0.23, 0.75).at(0.24, 0, 0.03).toned(0.92)
        + spire(4, 0.19, 0.48).at(-0.12, 0, 0.27)
    )


def boulder() -> Mesh:
    rock = crag(
        8,
        7,
        rows("rock", "rock", "rock_light"),
        "rock_light",
        (0.38, 0),
        (0.47, 0.22),
        (0.39, 0.5),
        (0.2, 0.66),
    )
    return (
        rock
        + pebble(1, 0.14, "rock").at(0.32, 0, 0.33)
        + pebble(4, 0.09, "rock").at(-0.36, 0, 0.35)
    )


def crystal() -> Mesh:
    def facet(row: int, side: int) -> str:
        return "glow_crystal_light" if (row == 2) != (side % 3 == 0) else "glow_crystal"

    shard = lathe(points((0, 0), (0.1, 0), (0.155, 0.72), (0, 1)), facet, 6).faceted()
    leans = (1.05, 5, 0), (0.68, 28, 20), (0.55, 36, 130), (0.72, 24, 215), (0.5, 34, 290)
    shards = join(
        shard.sized(size).turned(z=-lean).at(lean / 400, 0.07).turned(y=turn)
        for size, lean, turn in leans
    )
    return crag(5, 7, "rock", "rock", (0.44, 0), (0.36, 0.12), (0.22, 0.19)) + shards


def mushroom(size: float) -> Mesh:
    stem = turned("cream", 6, (0.13, 0), (0.08, 0.3), (0.09, 0.62))
    cap = turned(
        rows("violet", "violet", "glow_cap", "glow_cap", "glow_cap"),
        8,
        (0.33, 0.58),
        (0.37, 0.64),
        (0.29, 0.78),
        (0.13, 0.87),
    )
    spot = turned("white", 5, (0.06, -0.02), (0.05, 0.012))
    spots = join(spot.turned(z=-29).at(0.2, 0.825).turned(y=turn) for turn in (0, 135, 225))
    return (stem + cap + spots).sized(size)


def mushrooms() -> Mesh:
    spots = (0.9, -0.12, -0.13), (0.58, 0.24, 0.16), (0.4, -0.15, 0.3)
    caps = join(mushroom(size).turned(y=size * 400).at(x, 0, z) for size, x, z in spots)
    return crag(7, 8, "moss", "moss", (0.46, 0), (0.38, 0.04)) + caps


def meshes() -> dict[str, Mesh]:
    makers = stalagmite, stalagmites, boulder, crystal, mushrooms
    return {make.__name__: make() for make in makers}
