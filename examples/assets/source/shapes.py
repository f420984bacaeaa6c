"""The modelling tools: splines, and the surfaces that are skinned over them."""

from collections.abc import Callable, Sequence

from mesh import Face, Mesh, Vec, cos, join, sin

Points = Sequence[Vec]
# One material, or one for each (row, column) of a surface.
Paint = str | Callable[[int, int], str]


def points(*coordinates: tuple[float, ...]) -> list[Vec]:
    return [Vec(*each) for each in coordinates]


def along(knots: Points, t: float) -> Vec:
    """The point of a Catmull-Rom spline at t, from 0 to 1."""
    padded = [knots[0] * 2 - knots[1], *knots, knots[-1] * 2 - knots[-2]]
    span = min(int(t * (len(knots) - 1)), len(knots) - 2)
    u = t * (len(knots) - 1) - span
    a, b, c, d = padded[span : span + 4]
    cubic = (b - c) * 3 + d - a
    return b + (c - a + (a * 2 - b * 5 + c * 4 - d + cubic * u) * u) * (u / 2)


def spline(steps: int, *knots: tuple[float, ...]) -> list[Vec]:
    return [along(points(*knots), i / steps) for i in range(steps + 1)]


def arc(radius: float, start: float, end: float, steps: int) -> list[Vec]:
    """In the XY plane, in degrees counter-clockwise from +X."""
    return [Vec(radius).turned(z=start + (end - start) * i / steps) for i in range(steps + 1)]


def skin(rings: Sequence[Points], paint: Paint, closed: bool = True) -> Mesh:
    """Smooth quads between rings of points."""
    faces = []
    for row, (low, high) in enumerate(zip(rings, rings[1:])):
        for column in range(len(low) if closed else len(low) - 1):
            after = (column + 1) % len(low)
            corners = low[column], low[after], high[after], high[column]
            material = paint if isinstance(paint, str) else paint(row, column)
            faces.append(Face(corners, material))
    return Mesh(tuple(faces))


def lathe(profile: Points, paint: Paint, sides: int = 12) -> Mesh:
    """Spins (radius, height) points, listed from the bottom up, about Y."""
    turns = [360 * i / sides for i in range(sides)]
    return skin([[Vec(0, p.y, p.x).turned(y=turn) for turn in turns] for p in profile], paint)


def sweep(path: Points, radii: Sequence[float], section: Points, paint: Paint) -> Mesh:
    """Carries a section in XZ along a path. The radii are spread evenly along it."""
    sizes = [Vec(radius) for radius in (radii if len(radii) > 1 else [*radii, *radii])]
    last = len(path) - 1
    front = Vec(0, 0, 1)
    rings = []
    for i, centre in enumerate(path):
        if path[0] == path[-1] and i in (0, last):
            ahead = (path[1] - path[-2]).unit()
        else:
            ahead = (path[min(i + 1, last)] - path[max(i - 1, 0)]).unit()
        side = ahead.cross(front).unit()
        front = side.cross(ahead)
        size = along(sizes, i / last).x
        rings.append([centre + (side * p.x + front * p.z) * size for p in section])
    return skin(rings, paint)


def tube(path: Points, radii: Sequence[float], paint: Paint, sides: int = 8) -> Mesh:
    return sweep(path, radii, [Vec(0, 0, 1).turned(y=360 * i / sides) for i in range(sides)], paint)


def rod(path: Points, radii: Sequence[float], paint: str, sides: int = 8, end: str = "") -> Mesh:
    """A tube with closed ends, which may have a material of their own."""
    body = tube(path, radii, paint, sides)
    first = tuple(face.corners[0] for face in body.faces[:sides])[::-1]
    final = tuple(face.corners[3] for face in body.faces[-sides:])
    return body + Mesh((Face(first, end or paint, 0), Face(final, end or paint, 0)))


def ball(radius: float, paint: Paint, sides: int = 10) -> Mesh:
    return lathe(arc(radius, -90, 90, sides // 2 + 1), paint, sides)


def stud(radius: float, paint: Paint, sides: int = 6) -> Mesh:
    """A low dome that faces +Z."""
    profile = points((1, -0.3), (0.75, 0.45), (0, 0.75))
    return lathe(profile, paint, sides).sized(radius).turned(x=90)


def band(radius: float, height: float, paint: Paint, sides: int = 10, rise: float = 0.04) -> Mesh:
    """A raised hoop about Y, for something of that radius."""
    half, inner, outer = height / 2, radius - rise, radius + rise
    shoulder = max(half - rise / 2, half * 0.55)
    profile = points((inner, -half), (outer, -shoulder), (outer, shoulder), (inner, half))
    return lathe(profile, paint, sides)


def hoop(radius: float, thickness: float, paint: Paint, sides: int = 16) -> Mesh:
    """A torus about Y."""
    return lathe([p + Vec(radius) for p in arc(thickness, -180, 180, 5)], paint, sides)


def gem(radius: float, paint: str, sides: int = 6) -> Mesh:
    """A cut stone that faces +Z. It needs the materials NAME and NAME_light."""
    profile = points((1, -0.2), (1, 0.1), (0.55, 0.6), (0, 0.6))

    def facet(row: int, column: int) -> str:
        return paint + "_light" if row == 1 and sides / 2 <= column < sides * 0.8 else paint

    return lathe(profile, facet, sides).sized(radius).turned(x=90).faceted()


def decal(outline: Points, paint: str) -> Mesh:
    """One face, listed counter-clockwise."""
    return Mesh((Face(tuple(outline), paint, 0),))


def disc(radius: float, paint: str, sides: int = 8) -> Mesh:
    return decal(arc(radius, 0, 360, sides)[:-1], paint)


def blot(radius: float, paint: str) -> Mesh:
    bumps = [1, 1.1, 0.95, 0.7, 0.9, 1.1, 1.05, 0.8, 0.75, 1, 1.05, 0.85]
    return decal([p * bump for p, bump in zip(arc(radius, 0, 360, 12), bumps)], paint)


def inset(outline: Points, width: float) -> list[Vec]:
    """Moves a counter-clockwise outline in XY inward."""
    moved = []
    for i, p in enumerate(outline):
        before, after = (p - outline[i - 1]).unit(), (outline[(i + 1) % len(outline)] - p).unit()
        middle = (before + after).unit()
        moved.append(p + Vec(-middle.y, middle.x) * (width / max(middle.dot(after), 0.6)))
    return moved


def extrude(outline: Points, depth: float, bevel: float, paint: str, rim: str = "") -> Mesh:
    """A slab with a bevelled front, from a counter-clockwise outline in XY."""
    back = [p - Vec(z=depth) for p in outline]
    top = [p + Vec(z=bevel * 0.7) for p in inset(outline, bevel)]
    return skin([back, outline, top], rim or paint) + decal(top, paint) + decal(back[::-1], paint)


def mend(paint: str, rim: str, rivet: str) -> Mesh:
    """A crooked plate, riveted at each end."""
    outline = points((-0.21, -0.09), (0.2, -0.11), (0.22, 0.1), (-0.19, 0.11))
    rivets = stud(0.042, rivet).at(0.125, 0, 0.02).paired()
    return extrude(outline, 0.08, 0.025, paint, rim) + rivets


def leaf(spine: Points, widths: Sequence[float]) -> Mesh:
    """A folded leaf that faces +Z, with a light side, a dark side and a pale vein."""
    section = points((0.1, 0, 0.1), (1, 0, -0.08), (0, 0, -0.3), (-1, 0, -0.08), (-0.1, 0, 0.1))
    shades = ["leaf_dark", "leaf_dark", "leaf_dark", "leaf", "leaf_light"]
    mesh = sweep(spine, widths, section, lambda _, column: shades[column])
    back = Mesh(tuple(face for i, face in enumerate(mesh.faces) if i % 5 in (1, 2)))
    return Mesh(tuple(face for i, face in enumerate(mesh.faces) if i % 5 not in (1, 2))) + back


def leaflet(length: float) -> Mesh:
    """A small, plump leaf that grows up from the origin."""
    spine = spline(6, (0, 0), (-0.04, 0.5, 0.08), (0.08, 1))
    return leaf(spine, [0.03, 0.29, 0.26, 0]).sized(length)


def helix(radius: float, low: float, high: float, turns: float, steps: int = 8) -> list[Vec]:
    """About Y, from the back, with `steps` points to a turn."""
    count = round(turns * steps)
    angles = [360 * i / steps for i in range(count + 1)]
    rise = (high - low) / count
    return [Vec(-radius * sin(a), low + rise * i, -radius * cos(a)) for i, a in enumerate(angles)]


def wrap(radius: float, length: float, turns: int, paint: str, sides: int = 8) -> Mesh:
    """Slanted coils about Y, centred on the origin. It needs the materials NAME and NAME_dark."""
    bulge = [radius + (0.03 if i % 3 else 0) for i in range(turns * 3 + 1)]
    profile = [Vec(r, length * (i / (turns * 3) - 0.5)) for i, r in enumerate(bulge)]
    coils = lathe(profile, lambda row, _: paint + "_dark" * (row // 3 % 2), sides)
    return coils.warped(lambda p: p + Vec(y=p.x * 0.25))


def rosette(petal: Mesh, count: int) -> Mesh:
    """Copies of a mesh, turned about Z."""
    return join(petal.turned(z=360 * i / count) for i in range(count))
