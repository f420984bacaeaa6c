"""What the watering can wears: badges, which face +Z, and small friends, which look left."""

from mesh import Mesh, Vec, join
from shapes import (
    arc, ball, blot, extrude, gem, lathe, leaflet, mend, points, rod, rosette, spline, stud, tube,
)  # fmt: skip


def bent(badge: Mesh) -> Mesh:
    """Curves a badge to hug a tank."""
    return badge.warped(lambda p: p + Vec(z=0.03 - 0.65 * p.x * p.x))


def patch() -> Mesh:
    stains = [(-0.16, 0.1, 0.16), (0.17, -0.12, 0.15), (-0.22, -0.2, 0.06), (0.25, 0.15, 0.06)]
    rust = join(blot(radius, "rust").turned(z=400 * x).at(x, y) for x, y, radius in stains)
    return bent(rust) + mend("steel", "iron", "iron").turned(z=28).at(z=0.05)


def drop() -> Mesh:
    profile = spline(8, (0, -0.2), (0.15, -0.13), (0.16, 0.01), (0.07, 0.14), (0, 0.26))
    glint = stud(0.04, "white").scaled(y=1.4).at(-0.06, -0.02, 0.085)
    return lathe(profile, "water", 10).scaled(z=0.55).at(z=0.01) + glint


def daisy() -> Mesh:
    petal = ball(0.075, "white", 6).scaled(y=1.4, z=0.6).at(y=0.15)
    return bent(rosette(petal, 7) + stud(0.095, "gold", 8).at(z=0.035))


def sprig() -> Mesh:
    leaves = leaflet(0.36).turned(z=-38) + leaflet(0.32).turned(z=52)
    stem = rod(points((0.02, -0.14), (0, 0.03)), [0.035], "leaf_dark", 5)
    return bent((leaves + stem).at(0, -0.07, 0.01))


def ruby() -> Mesh:
    setting = extrude(arc(0.25, 0, 360, 8)[:-1], 0.14, 0.03, "cream")
    return (setting + gem(0.19, "ruby", 8).at(z=0.03)).at(z=0.02)


def star() -> Mesh:
    outline = [p * (0.52 if i % 2 else 1) for i, p in enumerate(arc(0.3, 90, 450, 10)[:-1])]
    body = extrude(outline, 0.16, 0.06, "gold_light", "gold").faceted()
    return (body + gem(0.085, "violet").at(z=0.05)).at(z=0.03)


def eye(radius: float) -> Mesh:
    return stud(radius, "ink", 8)


def snail() -> Mesh:
    path = spline(8, (0.32, 0.02), (0.05, 0.04), (-0.17, 0.07), (-0.24, 0.24))
    body = tube(path, [0.01, 0.08, 0.08, 0.075], "twine") + ball(0.095, "twine", 8).at(-0.24, 0.25)
    horn = tube(points((0, 0), (0, 0.18)), [0.024], "twine", 4) + ball(0.04, "twine", 6).at(y=0.18)
    body += (horn.turned(z=28) + horn.turned(z=-12)).at(-0.24, 0.28)
    coil = [Vec(0.165 * (1 - i / 20)).turned(z=-60 + 38 * i) for i in range(18)]
    coil = [p + Vec(z=0.7 * (0.04 - p.dot(p)) ** 0.5) for p in coil]
    shell = ball(0.2, "pink", 12).turned(x=90).scaled(z=0.7) + tube(coil, [0.02], "red_dark", 4)
    return body + shell.at(0.06, 0.24) + eye(0.028).at(-0.26, 0.26, 0.085)


def ladybird() -> Mesh:
    back = ball(0.21, "red", 12).turned(z=90)
    spot = stud(0.052, "ink", 8).scaled(z=0.4).at(z=0.203)
    spots = join(spot.turned(x=x, y=y) for x, y in ((-15, -28), (-12, 32), (-50, 5), (-85, 0)))
    feeler = tube(points((0, 0), (0, 0.2)), [0.016], "iron", 4) + ball(0.035, "iron", 4).at(y=0.2)
    head = ball(0.125, "iron", 8) + feeler.turned(z=10) + feeler.turned(z=50)
    head += stud(0.055, "white", 8).at(-0.03, 0.02, 0.1) + eye(0.03).at(-0.04, 0.025, 0.135)
    return (back + spots).scaled(x=1.1).at(0.04, 0.12) + head.at(-0.21, 0.1)


def bird() -> Mesh:
    body = ball(0.2, "feather", 12).scaled(x=1.15).at(0.03, 0.16)
    body += ball(0.16, "cream", 10).at(-0.05, 0.13, 0.04)
    head = ball(0.15, "feather", 10) + eye(0.032).at(-0.04, 0.03, 0.13)
    head += lathe(points((0.055, 0.12), (0, 0.26)), "gold", 6).turned(z=92)
    head += stud(0.035, "pink").scaled(z=0.4).at(0.01, -0.035, 0.143)
    plume = ball(0.085, "feather_dark", 8).scaled(x=1.9, z=0.55)
    wing, tail = plume.turned(z=12).at(0.12, 0.18, 0.18), plume.turned(z=40).at(0.3, 0.29)
    return body + head.at(-0.11, 0.35, 0.02) + wing + tail


def ornaments() -> dict[str, Mesh]:
    badges = patch, drop, daisy, sprig, ruby, star
    made = {f"badge_{make.__name__}": make().scaled(1.12, 1.12) for make in badges}
    return made | {f"friend_{make.__name__}": make() for make in (snail, ladybird, bird)}
