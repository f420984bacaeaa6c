"""The watering can's parts. The spout points left, and the sockets are objects in the tanks."""

from mesh import Mesh, Vec, join
from ornaments import ornaments
from shapes import (
    Points, arc, ball, band, decal, disc, hoop, lathe, points, rosette, spline, stud, tube,
)  # fmt: skip
from wavefront import Model

SIDES = 22
FRONT = -18  # The direction, about Y, of a tank's badge: nearly toward the kit's camera.
# The right angle is the socket's position, the longer leg its +Y and the shorter its +X.
SOCKET = decal(points((0, 0), (0.25, 0), (0, 0.5)), "")


def radius_at(wall: Points, height: float) -> float:
    low, high = next(pair for pair in zip(wall, wall[1:]) if pair[1].y >= height)
    return low.x + (high.x - low.x) * (height - low.y) / (high.y - low.y)


def strap(wall: Points, height: float, rivets: bool = False) -> Mesh:
    """A hoop that follows the wall's slope."""
    steps = (-0.075, -0.02), (-0.055, 0.035), (0.055, 0.035), (0.075, -0.02)
    profile = [Vec(radius_at(wall, height + up) + out, height + up) for up, out in steps]
    rivet = stud(0.045, "gold_dark").at(0, height, radius_at(wall, height) + 0.03)
    turns = range(-54, 55, 36) if rivets else ()
    return lathe(profile, "cream", SIDES) + join(rivet.turned(y=turn) for turn in turns)


def gleam(wall: Points, height: float) -> Mesh:
    """A painted glint, since an upright wall catches none."""
    steps = [height + wall[-1].y * 0.04 * i for i in range(-2, 4)]
    path = [Vec(0, y, radius_at(wall, y) - 0.012) for y in steps]
    return tube(path, [0, 0.036, 0.04, 0.036, 0], "white", 4).turned(y=-62)


def mouth(lip: Vec) -> Mesh:
    inside = lathe(points((lip.x, 0), (lip.x - 0.04, -0.09)), "paint_dark", SIDES)
    water = disc(lip.x - 0.03, "water", SIDES).turned(x=-90).at(y=-0.05)
    ripple = disc(lip.x * 0.3, "aqua_light").scaled(y=0.6).turned(x=-90).at(-0.05, -0.04, -0.08)
    return (hoop(lip.x, 0.065, "cream", SIDES) + inside + water + ripple).at(y=lip.y)


def ear(wall: Points) -> Mesh:
    """The handle at the back, with its wooden grip."""
    top = wall[-1].y
    low, high = top * 0.26, top * 0.74
    reach = max(p.x for p in wall) + 0.3
    start, end = radius_at(wall, low) - 0.08, radius_at(wall, high) - 0.08
    middle = (low + high) / 2 + 0.06
    knots = (start, low), (reach - 0.12, low + 0.08), (reach, middle), (reach - 0.1, high + 0.04)
    return tube(spline(12, *knots, (end, high)), [0.075], "paint_dark", 6)


def tank(wall: Points, badge: float, trim: Mesh) -> Model:
    """`wall` runs from the foot to the lip, and `badge` is the height of that socket."""
    lip = wall[-1]
    span, rise = lip.x + 0.03, 0.38 + lip.y * 0.05
    arch = [Vec(p.x * span, p.y * rise + lip.y) for p in arc(1, -10, 190, 10)]
    peak = lip.y + rise
    grip = band(0.06, span * 0.9, "oak", 8, 0.045).turned(z=90).at(y=peak - 0.015)
    foot = lathe(points((0, 0), (wall[0].x, 0)), "paint_dark", SIDES)
    foot += band(wall[0].x, 0.12, "cream", SIDES).at(y=0.05)
    mesh = lathe(wall, "paint", SIDES) + foot + mouth(lip) + ear(wall) + trim
    mesh += tube(arch, [0.06], "paint_dark", 6) + grip + gleam(wall, badge + 0.04)
    outlet = lip.y * 0.26 + 0.06
    sockets = {
        "spout": SOCKET.turned(z=54).at(0.1 - radius_at(wall, outlet), outlet),
        "badge": SOCKET.at(0, badge, radius_at(wall, badge)).turned(y=FRONT),
        "friend": SOCKET.turned(y=FRONT).at(y=peak + 0.07),
    }
    return Model(mesh, sockets)


def tanks() -> list[Model]:
    cup = points((0.5, 0), (0.42, 0.8))
    tin = points((0.57, 0), (0.57, 0.92), (0.54, 1.02), (0.47, 1.1), (0.38, 1.15))
    pot = spline(8, (0.52, 0), (0.71, 0.32), (0.72, 0.74), (0.58, 1.1), (0.42, 1.3))
    churn = points((0.74, 0), (0.7, 1.14), (0.66, 1.24), (0.48, 1.38), (0.45, 1.44), (0.49, 1.54))
    barrel = spline(6, (0.7, 0), (0.81, 0.55), (0.78, 1.15), (0.6, 1.72))
    urn = spline(8, (0.7, 0), (0.89, 0.45), (0.93, 1.05), (0.8, 1.55), (0.54, 1.78))
    urn += points((0.53, 1.86), (0.62, 1.98))
    return [
        tank(cup, 0.43, Mesh()),
        tank(tin, 0.46, strap(tin, 0.88)),
        tank(pot, 0.6, strap(pot, 1.04)),
        tank(churn, 0.6, strap(churn, 1.1, rivets=True)),
        tank(barrel, 0.87, strap(barrel, 0.38, rivets=True) + strap(barrel, 1.36, rivets=True)),
        tank(urn, 0.94, strap(urn, 0.38, rivets=True) + strap(urn, 1.48, rivets=True)),
    ]


def rose(radius: float, rings: tuple[int, ...], face: str) -> Mesh:
    """A sprinkler that faces +Y, with `rings` holes in each circle from the middle out."""
    depth, sides = 0.12 + radius * 0.35, 12 if radius < 0.3 else 16
    flare = spline(3, (0.09, -0.06), (radius * 0.55, depth * 0.5), (radius, depth))

    def dome(p: Vec) -> Vec:
        return p + Vec(y=depth + 0.3 * (radius - (p.x * p.x + p.z * p.z) / radius))

    cap = lathe([Vec(radius * r) for r in (1, 0.55, 0)], face, sides)
    hole = disc(0.03 + radius * 0.04, "ink", 6)
    gap = radius * 0.82 / (len(rings) - 0.4)
    holes = join(rosette(hole.at(y=gap * i), count) for i, count in enumerate(rings) if count)
    top = (cap + holes.turned(x=-90).at(y=0.008)).warped(dome)
    rim = band(radius, 0.09, "cream", sides, 0.03).at(y=depth)
    return lathe(flare, "paint", sides) + top + rim


def spout(tip: Mesh, girth: float) -> Model:
    """It leaves its socket along +Y, and bends so as to show the viewer its tip."""
    path = spline(5, (0, -0.16), (0, 0.3), (0.12, 0.7, 0.02), (0.28, 1.06, 0.07))
    pipe = tube(path, [girth + 0.07, girth + 0.02, girth], "paint", 10)
    collar = band(girth + 0.005, 0.09, "cream", rise=0.035).turned(x=7, z=-23).to(path[4])
    return Model(pipe + collar + tip.turned(x=15, z=-8).to(path[-1] - Vec(y=0.02)))


def spouts() -> list[Model]:
    nozzle = lathe(points((0.085, -0.06), (0.11, 0.1), (0.08, 0.12)), "paint", 10)
    nozzle += disc(0.085, "ink", 10).turned(x=-90).at(y=0.115)
    petal = ball(0.13, "gold", 6).scaled(y=1.25, z=0.35).at(y=0.55)
    sunflower = rose(0.45, (1, 6, 12), "oak") + rosette(petal, 12).turned(x=-90).at(y=0.25)
    return [
        spout(nozzle, 0.085),
        spout(rose(0.18, (0, 3), "steel"), 0.09),
        spout(rose(0.27, (1, 5), "rust_light"), 0.095),
        spout(rose(0.36, (1, 7), "aqua"), 0.1),
        spout(rose(0.47, (1, 6, 12), "gold"), 0.11),
        spout(sunflower, 0.12),
    ]


def models() -> dict[str, Model]:
    made = {f"tank_{level}": model for level, model in enumerate(tanks())}
    made |= {f"spout_{level}": model for level, model in enumerate(spouts())}
    return made | {name: Model(mesh) for name, mesh in ornaments().items()}
