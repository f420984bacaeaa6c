"""The spade's parts, six of each. A head hangs below its origin, a shaft and a handle stand on
theirs. The shafts' sockets are in spade.kit.json, and must follow any change of their ends."""

from mesh import Face, Mesh, Vec, join
from shapes import (
    Points, arc, ball, band, blot, decal, disc, extrude, gem, helix, inset, lathe, leaflet, mend,
    points, rod, rosette, skin, spline, stud, tube, wrap,
)  # fmt: skip
from wavefront import Model

RADIUS = 0.125  # Of a shaft.
SHOULDER = -0.3  # The height of a blade's top edge.


def on_blade(mesh: Mesh, lift: float = 0.012) -> Mesh:
    """Lays a flat mesh on the blade, which is folded down its middle."""
    return mesh.warped(lambda p: p + Vec(0, SHOULDER, 0.08 + lift - 0.3 * abs(p.x)))


def halves(outline: Points, paint: str) -> Mesh:
    """Fills an outline that starts on the fold, as one face on each side of it."""
    tip = next(i for i, p in enumerate(outline) if i and abs(p.x) < 1e-6)
    return decal(outline[: tip + 1], paint) + decal([*outline[tip:], outline[0]], paint)


def both_sides(left: Points, right: Points = ()) -> list[Vec]:
    """An outline from its two sides, each listed down from the top of the fold, with x > 0."""
    return [*(Vec(-p.x, p.y) for p in left), *(right or left)[-2:0:-1]]


def blade(outline: Points, edge: str, width: float = 0.09) -> Mesh:
    inner = [Vec(q.x if p.x else 0, q.y) for p, q in zip(outline, inset(outline, width))]
    rim, back = ([p - Vec(z=depth) for p in outline] for depth in (0.04, 0.12))
    rear = Mesh(tuple(Face(f.corners[::-1], f.material, 0) for f in halves(back, "paint").faces))
    sides = skin([back, rim], "paint_dark") + skin([rim, inner], edge)
    return on_blade(sides + halves(inner, "paint") + rear, 0)


def neck(paint: str, collar: str) -> Mesh:
    """The sleeve that takes the shaft, and tapers into the blade."""
    profile = spline(5, (0, -0.86), (0.115, -0.62), (0.16, -0.3), (0.155, 0))
    return lathe(profile, paint, 10).at(z=0.02) + band(0.15, 0.13, collar, rise=0.05)


def tread(width: float, paint: str) -> Mesh:
    bar = rod(points((0.1, 0, -0.05), (width, 0, -0.05)), [0.085], paint)
    return on_blade(bar + ball(0.088, paint, 6).at(width, 0, -0.05)).paired()


def gleam(x: float, y: float, length: float, paint: str = "white") -> Mesh:
    dash = disc(0.035, paint, 10).scaled(y=length / 0.07)
    return on_blade(dash.at(x, y) + disc(0.032, paint).at(x, y + length / 2 + 0.07))


def jewel(radius: float, stone: str, setting: str = "gold") -> Mesh:
    mount = extrude(arc(radius + 0.06, 30, 390, 6)[:-1], 0.14, 0.03, setting)
    return mount + gem(radius, stone).at(z=0.03)


def rusty_head() -> Mesh:
    left = points((0, 0), (0.4, -0.03), (0.49, -0.12), (0.5, -0.46), (0.39, -0.54), (0.48, -0.64))
    left += points((0.42, -0.86), (0.24, -1.06), (0, -1.16))
    right = points((0, 0), (0.42, 0), (0.5, -0.08), (0.5, -0.5), (0.47, -0.7), (0.33, -0.72))
    right += points((0.29, -0.86), (0.2, -0.88), (0.17, -1.08), (0, -1.16))
    tide = spline(8, (-0.37, -0.74), (-0.27, -0.68), (-0.2, -0.78), (-0.1, -0.72), (0, -0.8))
    rust = decal([*points((-0.35, -0.86), (-0.2, -1.02), (0, -1.1)), *tide[::-1]], "rust")
    rust += decal(points((0, -1.1), (0.13, -1.04), (0.15, -0.84), (0.08, -0.76), (0, -0.8)), "rust")
    spots = [(-0.3, -0.21, 0.12), (0.3, -0.45, 0.13), (0.3, -0.2, 0.05), (-0.18, -0.56, 0.045)]
    rust += join(blot(r, "rust").turned(z=500 * y).at(x, y) for x, y, r in spots)
    body = blade(both_sides(left, right), "rust_light", 0.055)
    return body + on_blade(rust) + neck("paint_dark", "rust")


def patched_head() -> Mesh:
    side = points((0, 0), (0.42, 0), (0.5, -0.07), (0.52, -0.5), (0.52, -0.95), (0.48, -1.07))
    side += points((0.37, -1.12), (0, -1.14))
    nicked = [*side[:4], *points((0.52, -0.6), (0.44, -0.68), (0.52, -0.76)), *side[4:]]
    crack = decal(points((-0.43, -0.3), (-0.27, -0.5), (-0.3, -0.98), (-0.21, -0.48)), "ink")
    patch = mend("rust_light", "rust", "cream").sized(0.9).turned(z=14).at(-0.25, -0.7)
    body = blade(both_sides(side, nicked), "steel") + neck("paint_dark", "iron")
    return body + on_blade(crack) + on_blade(patch, 0.025)


def copper_head() -> Mesh:
    side = [Vec(), *spline(10, (0.52, 0), (0.56, -0.4), (0.5, -0.8), (0.3, -1.1), (0, -1.24))]
    rivets = join(stud(0.055, "cream").at(0.32, y) for y in (-0.24, -0.45, -0.66)).paired()
    body = blade(both_sides(side), "paint_light") + neck("paint_dark", "iron")
    return body + tread(0.5, "iron") + on_blade(rivets)


def steel_head() -> Mesh:
    side = [Vec(), *spline(10, (0.56, 0), (0.6, -0.4), (0.54, -0.78), (0.32, -1.12), (0, -1.38))]
    sprout = leaflet(0.36).turned(z=-142).at(0.02, -0.62, 0.02).paired()
    body = blade(both_sides(side), "white") + neck("iron", "gold") + tread(0.55, "gold")
    rivets = join(stud(0.05, "gold").at(0, y, 0.17) for y in (-0.2, -0.42))
    return body + rivets + on_blade(sprout, 0.03) + gleam(-0.37, -0.5, 0.3)


def golden_head() -> Mesh:
    side = spline(4, (0, 0), (0.36, -0.04), (0.68, 0.1))
    side += spline(10, (0.68, 0.1), (0.59, -0.3), (0.62, -0.72), (0.38, -1.14), (0, -1.45))[1:]
    outline = both_sides(side)
    panel = halves([p * 0.56 + Vec(y=-0.29) for p in outline], "paint_dark")
    body = blade(outline, "gold_light") + on_blade(panel) + neck("paint", "red")
    return body + jewel(0.18, "ruby", "gold_light").at(0, -0.8, 0.15) + gleam(-0.44, -0.62, 0.24)


def crystal_head() -> Mesh:
    side = points((0, 0), (0.5, 0), (0.7, -0.62), (0.48, -1.14), (0, -1.56))
    outline = both_sides(side)
    heart = points((0, -0.4), (-0.24, -0.76), (0, -1.2), (0.24, -0.76))
    body = blade(outline, "aqua_light", 0.15).faceted() + on_blade(halves(heart, "aqua_light"))
    scroll = spline(12, (0.05, -0.3), (0.3, -0.06), (0.58, -0.1), (0.76, 0.06), (0.66, 0.24))
    wing = tube(scroll, [0.1, 0.115, 0.09, 0.055], "gold") + ball(0.1, "gold", 8).at(0.63, 0.23)
    body += on_blade(wing, -0.01).paired() + neck("gold", "gold_light")
    return body + jewel(0.17, "violet").at(0, -0.5, 0.2) + gleam(-0.4, -0.66, 0.22)


def pole(path: Points) -> Mesh:
    """The wood of a shaft. The path runs on a little into the head and the handle."""
    return rod(path, [RADIUS], "wood", 10)


def straight_pole() -> Mesh:
    return pole(points((0, -0.05), (0, 1.3)))


def grain(x: float, y: float, length: float) -> Mesh:
    line = spline(4, (0, -length / 2), (0.008, 0), (0, length / 2))
    return tube(line, [0, 0.022, 0], "wood_dark", 4).at(x, y, (RADIUS**2 - x * x) ** 0.5 - 0.005)


def splinted_shaft() -> Mesh:
    wood = pole(points((0, -0.05), (0, 0.1), (0.09, 0.6), (0, 1.05), (0, 1.2)))
    splint = rod(points((-0.09, 0.2, 0.08), (-0.12, 1, 0.08)), [0.06], "oak", 5, "oak_light")
    splint += rod(points((0.24, 0.26, 0.04), (0.22, 0.94, 0.04)), [0.06], "oak", 5, "oak_light")
    bandage = wrap(0.19, 0.28, 3, "twine").scaled(x=1.2).at(0.06, 0.6, 0.02)
    tails = join(ball(0.07, "twine", 6).scaled(y=2).at(y=0.12).turned(z=a) for a in (55, 120))
    return wood + splint + bandage + tails.at(-0.15, 0.6, 0.08)


def branch_shaft() -> Mesh:
    path = spline(10, (0, -0.05), (0, 0.18), (-0.05, 0.5), (0.04, 0.85), (0, 1.1), (0, 1.3))
    twig = rod(spline(3, (-0.04, 0.48), (-0.2, 0.6), (-0.3, 0.74)), [0.08, 0.045], "wood", 6)
    stump = rod(points((0.03, 0.72), (0.24, 0.9, 0.08)), [0.085, 0.065], "wood", 8, "oak_light")
    leaves = (leaflet(0.42).turned(z=5) + leaflet(0.33).turned(z=90)).at(-0.29, 0.72, 0.03)
    return pole(path) + twig + stump + leaves + grain(0, 0.26, 0.3) + grain(0.02, 0.95, 0.3)


def plain_shaft() -> Mesh:
    marks = grain(-0.03, 0.26, 0.3) + grain(0.04, 1, 0.3) + grain(-0.05, 1.06, 0.2)
    return straight_pole() + marks + wrap(0.13, 0.34, 3, "teal").at(y=0.62)


def banded_shaft() -> Mesh:
    bands = join(band(0.14, 0.1, "steel").at(y=y) for y in (0.3, 0.96))
    return straight_pole() + wrap(0.135, 0.6, 5, "red").at(y=0.63) + bands


def curved_shaft() -> Mesh:
    """An arc of a circle, whose ends lean by 30 degrees."""
    centre = Vec(0.97, 0.6)
    path = [centre + p for p in arc(1.2, 212, 148, 12)]
    rings = [band(0.13, 0.09, "gold").at(x=-1.2).turned(z=a) for a in (-13, 13)]
    grip = wrap(0.14, 0.48, 4, "twine").at(x=-1.188)
    return pole(path) + (join(rings) + grip).to(centre)


def royal_shaft() -> Mesh:
    vine = tube(helix(0.13, 0.02, 1.24, 3), [0.048], "gold", 5)
    sprigs = leaflet(0.4).turned(z=52).at(-0.12, 0.52) + leaflet(0.36).turned(z=-55).at(0.12, 0.3)
    petal = ball(0.075, "pink", 6).scaled(z=0.5).at(y=0.095)
    flower = rosette(petal, 5) + stud(0.06, "gold_light").at(z=0.03)
    return straight_pole() + vine + sprigs + flower.at(0, 0.64, 0.19)


def ferrule(paint: str, rivet: str) -> Mesh:
    return band(0.13, 0.2, paint).at(y=0.03) + stud(0.045, rivet).at(0, 0.03, 0.165)


def crossbar(half: float, radius: float, paint: str) -> Mesh:
    end = [Vec(0, -half), Vec(radius * 0.7, 0.015 - half), Vec(radius, 0.07 - half)]
    profile = [*end, Vec(radius * 1.05), *(Vec(p.x, -p.y) for p in end[::-1])]
    return lathe(profile, lambda row, _: "oak_light" if row in (0, 5) else paint, 10).turned(z=90)


def grip(length: float, turns: int, paint: str) -> Mesh:
    return wrap(0.105, length, turns, paint).turned(z=90)


def snapped_handle() -> Mesh:
    stem = rod(points((0, -0.05), (0, 0.42)), [RADIUS], "driftwood", 10)
    bar = rod(points((-0.46, 0), (0.14, 0)), [0.135], "driftwood", 8, "oak_light")
    spike = lathe(points((0.08, 0), (0, 1)), "oak_light", 4)
    shards = [(0.06, 0.03, 0.28), (-0.06, 0.05, 0.17), (0, -0.05, 0.2)]
    bar += join(spike.scaled(y=length).turned(z=-90).at(0.13, y, z) for y, z, length in shards)
    bar += stud(0.055, "rust").at(z=0.13)
    return stem + bar.turned(z=-10).at(y=0.42) + band(0.13, 0.13, "rust").at(y=0.02)


def tee_handle() -> Mesh:
    stem = rod(points((0, -0.05), (0, 0.4)), [RADIUS], "oak", 10) + ferrule("iron", "steel")
    lashing = join(band(0.135, 0.07, "twine", 8, 0.03).turned(z=a) for a in (50, -50))
    stripes = band(0.125, 0.13, "red", rise=0.025).turned(z=90).at(x=0.33).paired()
    return stem + (crossbar(0.5, 0.13, "oak") + stripes + lashing.scaled(1.25, 1.25)).at(y=0.44)


def fork(paint: str, radius: float) -> Mesh:
    path = spline(8, (0.02, 0.02), (0.1, 0.2), (0.28, 0.38), (0.33, 0.66))
    return (tube(path, [radius], paint) + ball(radius * 1.3, paint, 8).at(0.33, 0.66)).paired()


def wooden_handle() -> Mesh:
    bar = crossbar(0.34, 0.11, "oak_dark").at(y=0.66)
    return fork("oak", 0.09) + bar + ferrule("iron", "steel")


def steel_handle() -> Mesh:
    bolts = stud(0.05, "gold").at(0.33, 0.66, 0.1).paired()
    bar = grip(0.54, 4, "teal").at(y=0.67)
    return fork("steel", 0.085) + bar + bolts + ferrule("steel", "gold")


def golden_handle() -> Mesh:
    loop = spline(12, (0, 0.08), (0.26, 0.22), (0.42, 0.5), (0.36, 0.74), (0.2, 0.78))
    knob = band(0.11, 0.08, "gold_light", 8).turned(z=90).at(0.25, 0.78)
    frame = (tube(loop, [0.095, 0.08], "gold") + knob).paired() + grip(0.48, 4, "red").at(y=0.78)
    return frame + band(0.13, 0.2, "gold_dark") + jewel(0.11, "ruby").at(0, 0.14, 0.16)


def heart_handle() -> Mesh:
    knots = (0, 0.08), (0.26, 0.28), (0.49, 0.6), (0.43, 0.88), (0.19, 0.91), (-0.02, 0.7)
    frame = tube(spline(15, *knots), [0.09, 0.085, 0.075], "gold").paired()
    rim = points((0, 0.12), (0.44, 0.56), (0.42, 0.84), (0.2, 0.88), (0, 0.72))
    cuts = list(zip(rim, rim[1:]))
    right = join(decal([a, b, Vec(0, 0.5, 0.13)], "aqua") for a, b in cuts)
    left = join(decal([a, b, Vec(0, 0.5, 0.13)], "aqua" + "_light" * (a.y > 0.5)) for a, b in cuts)
    stone = right + left.mirrored()
    wings = leaflet(0.42).turned(z=-82).at(0.1, 0.08).paired()
    base = band(0.13, 0.2, "gold") + jewel(0.09, "violet", "gold_light").at(0, 0.1, 0.16)
    return frame + stone + wings + base


def models() -> dict[str, Model]:
    heads = rusty_head, patched_head, copper_head, steel_head, golden_head, crystal_head
    shafts = splinted_shaft, branch_shaft, plain_shaft, banded_shaft, curved_shaft, royal_shaft
    handles = snapped_handle, tee_handle, wooden_handle, steel_handle, golden_handle, heart_handle
    made = {}
    for make in (*heads, *shafts, *handles):
        kind, part = make.__name__.split("_")
        made[f"{part}_{kind}"] = Model(make())
    return made
