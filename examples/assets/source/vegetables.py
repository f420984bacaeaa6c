"""Six vegetables, posed for the default camera."""

from mesh import Mesh, Vec, join, sin
from shapes import (
    Points, along, arc, ball, helix, lathe, leaf, leaflet, points, rod, skin, spline, sweep, tube,
)  # fmt: skip
from wavefront import Model


def posed(mesh: Mesh, roll: float = 0, tip: float = 0) -> Mesh:
    """Turns a mesh so that the default camera sees its front, tipped and rolled by so much."""
    return mesh.turned(x=tip).turned(z=roll).turned(x=-25, y=35)


def streak(profile: Points, start: Vec, end: Vec, width: float, paint: str) -> Mesh:
    """A tapered mark on a lathed surface. Of each end, x is the angle and y the spline's t."""
    path = []
    for i in range(7):
        place = start + (end - start) * (i / 6)
        p = along(profile, place.y)
        path.append(Vec(0, p.y, p.x - width * 0.45).turned(y=place.x))
    return tube(path, [0, width * 0.9, width, width * 0.9, 0], paint, 6)


def frond(length: float, bend: float, widths: list[float], steps: int) -> Mesh:
    """Its rings crowd toward the tip, where the outline turns fastest."""
    knots = points((0, 0), (bend * 0.25, 0.5, 0.06), (bend, 1))
    spine = [along(knots, sin(88 * i / steps)) for i in range(steps + 1)]
    return leaf(spine, widths).sized(length)


def tendril(radius: float, length: float, turns: float) -> Mesh:
    coil = helix(radius, 0.1, length, turns, 10)
    return rod([Vec(), *coil], [0.04, 0.028], "leaf", 5)


def calyx(profile: Points, count: int, reach: float, width: float) -> Mesh:
    """Sepals that lie on a lathed surface, from its top down to the spline's t of `reach`."""
    spots = [along(profile, 1 - (1 - reach) * i / 7) for i in range(8)]
    spine = [Vec(0, p.y + 0.06, p.x * (1.06 + 0.007 * i)) for i, p in enumerate(spots)]
    upright = [p.turned(x=90) for p in spine]
    sepal = leaf(upright, [width * 0.6, width, width * 0.8, 0]).turned(x=-90)
    return join(sepal.turned(y=15 + 360 * i / count) for i in range(count))


def carrot() -> Mesh:
    knots = (0, -1.3), (0.13, -1.17), (0.32, -0.55), (0.47, 0.1), (0.43, 0.48), (0, 0.63)
    profile = spline(15, *knots)
    marks = [(-70, 5, 0.58), (0, 70, 0.5), (-65, 0, 0.41), (-5, 70, 0.33), (10, 65, 0.66)]
    root = lathe(profile, "carrot", 16)
    root += join(streak(profile, Vec(a, t), Vec(b, t), 0.036, "carrot_dark") for a, b, t in marks)
    widths = [0.06, 0.045, 0.05, 0.19, 0.13, 0.24, 0.13, 0.17, 0.1, 0]
    tops = [(0.98, -0.2, 26, -0.05), (1.22, 0.04, 0, -0.16), (1, 0.2, -24, 0.04)]
    leaves = join(frond(n, bend, widths, 27).turned(z=a).at(0, 0.52, z) for n, bend, a, z in tops)
    return posed((root + leaves).warped(lambda p: p + Vec(0.08 * min(p.y, 0) ** 2)), -42, 14)


def radish() -> Mesh:
    tail = spline(6, (0, -1.08), (0.07, -0.84), (0.17, -0.64), (0.34, -0.53))
    profile = tail + arc(0.64, -42, 90, 11)

    def skin_of(row: int, _: int) -> str:
        return "radish_pale" if row < 7 else "radish_light" if row == 7 else "radish"

    root = lathe(profile, skin_of, 22).warped(lambda p: p - Vec(0.9 * min(p.y + 0.55, 0) ** 2))
    widths = [0.06, 0.045, 0.07, 0.22, 0.26, 0.21, 0.11, 0]
    tops = [(1, -0.25, 26, 0), (1.25, 0.03, 0, -0.18), (1, 0.28, -24, 0.06)]
    leaves = join(frond(n, bend, widths, 16).turned(z=a).at(0, 0.55, z) for n, bend, a, z in tops)
    return posed(root + leaves, -28, 6)


def pumpkin() -> Mesh:
    profile = spline(20, (0, -0.6), (0.6, -0.68), (1, -0.25), (0.98, 0.3), (0.56, 0.68), (0, 0.5))
    rib = [(-22.5, 0.87), (-21, 0.89), (-13, 0.965), (0, 1), (13, 0.965), (21, 0.89), (22.5, 0.87)]
    rings = [[Vec(0, p.y * out, p.x * out).turned(y=a) for a, out in rib] for p in profile[3:]]
    lobe = skin(rings, lambda _, column: "pumpkin" if 0 < column < 5 else "pumpkin_dark", False)
    body = join(lobe.turned(y=45 * i + 8) for i in range(8))
    body += lathe(points((0, -0.55), (0.36, -0.58)), "pumpkin_dark")
    path = spline(6, (0, 0.42), (0, 0.78), (0.08, 1.02), (0.26, 1.14))
    stalk = rod(path, [0.29, 0.15, 0.12, 0.135], "stalk", 8, "oak_light")
    greens = leaflet(0.8).turned(x=-22, z=68).at(-0.06, 0.76, 0.12)
    greens += tendril(0.11, 0.7, 2.3).turned(z=-76).at(0.08, 0.72)
    return posed(body + stalk + greens, -5, 20)


def tomato() -> Mesh:
    knots = (0, -0.82), (0.6, -0.68), (0.98, -0.14), (0.9, 0.45), (0.45, 0.76), (0, 0.66)
    profile = spline(18, *knots)
    path = spline(5, (0, 0.64), (0, 1), (0.18, 1.28))
    stalk = rod(path, [0.15, 0.085, 0.11], "leaf_dark", 8, "leaf_light")
    return posed(lathe(profile, "tomato", 30) + calyx(profile, 5, 0.68, 0.22) + stalk, -12, 28)


def aubergine() -> Mesh:
    knots = (0, -1.1), (0.44, -0.93), (0.62, -0.5), (0.5, 0.05), (0.38, 0.55), (0.28, 0.9), (0, 1)
    profile = spline(24, *knots)
    body = lathe(profile, "aubergine", 22)
    body += streak(profile, Vec(-24, 0.27), Vec(-27, 0.52), 0.065, "aubergine_light")
    path = spline(5, (0, 0.98), (0, 1.22), (0.08, 1.42))
    stalk = rod(path, [0.17, 0.085, 0.1], "leaf_dark", 8, "leaf_light")
    cap = lathe(spline(4, (0.35, 0.78), (0.27, 0.99), (0, 1.09)), "leaf_dark")
    whole = body + cap + calyx(profile, 5, 0.58, 0.19) + stalk
    return posed(whole.warped(lambda p: p.turned(z=9 * p.y) - Vec(0.04 * p.y * p.y)), -44, 12)


def pea_pod() -> Mesh:
    spine = spline(16, (0.1, -1.3), (0.12, 0), (0.1, 1.2))
    widths = [0, 0.34, 0.46, 0.5, 0.47, 0.37, 0.05]
    outside = [Vec(0, 0, 1).turned(y=turn) for turn in range(60, 301, 40)]
    lips = points((-0.76, 0, 0.6), (-0.66, 0, 0.46), (0, 0, -0.6), (0.66, 0, 0.46), (0.76, 0, 0.6))
    shades = ["leaf"] * 6 + ["leaf_light"] * 2 + ["pod_inside"] * 2 + ["leaf_light"] * 2
    pod = sweep(spine, widths, outside + lips, lambda _, column: shades[column])
    seats = (-0.76, 0.22), (-0.3, 0.28), (0.22, 0.28), (0.68, 0.23)
    pod = pod.warped(lambda p: p - Vec(0.2 * p.y * p.y))
    pod += join(ball(r, "pea", 14).at(0.12 - 0.2 * y * y, y, 0.14) for y, r in seats)
    stalk = rod(spline(4, (0, -0.1), (-0.1, 0.14), (-0.08, 0.34)), [0.09, 0.06], "leaf_dark", 6)
    greens = leaflet(0.62).turned(z=105).at(z=0.1) + leaflet(0.45).turned(z=-95).at(z=0.12)
    return posed(pod + (stalk + greens).at(-0.18, 1.16), -48, 0)


def models() -> dict[str, Model]:
    makers = carrot, radish, pumpkin, tomato, aubergine, pea_pod
    return {make.__name__: Model(make()) for make in makers}
