"""Points, and meshes that can be added together and moved about. Y is up and Z is the front."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Vec:
    x: float = 0
    y: float = 0
    z: float = 0

    def __add__(self, other: "Vec") -> "Vec":
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: "Vec") -> "Vec":
        return self + other * -1

    def __mul__(self, factor: float) -> "Vec":
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: "Vec") -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: "Vec") -> "Vec":
        a, b = self, other
        return Vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)

    def unit(self) -> "Vec":
        return self * (1 / math.sqrt(self.dot(self)))

    def turned(self, x: float = 0, y: float = 0, z: float = 0) -> "Vec":
        """Turns by degrees about x, then y, then z, as a kit file's "rotation" does."""
        p = self
        p = Vec(p.x, p.y * cos(x) - p.z * sin(x), p.y * sin(x) + p.z * cos(x))
        p = Vec(p.x * cos(y) + p.z * sin(y), p.y, p.z * cos(y) - p.x * sin(y))
        return Vec(p.x * cos(z) - p.y * sin(z), p.x * sin(z) + p.y * cos(z), p.z)


def sin(degrees: float) -> float:
    return math.sin(math.radians(degrees))


def cos(degrees: float) -> float:
    return math.cos(math.radians(degrees))


@dataclass(frozen=True)
class Face:
    corners: tuple[Vec, ...]
    material: str
    group: int = 1  # The smoothing group; 0 is flat.
    tone: float = 1  # Darkens the face, in a model that has vertex colours.


@dataclass(frozen=True)
class Mesh:
    faces: tuple[Face, ...] = ()

    def __add__(self, other: "Mesh") -> "Mesh":
        """Both meshes, with a sharp edge wherever they meet."""
        used = max((face.group for face in self.faces), default=0)
        added = (replace(face, group=face.group and face.group + used) for face in other.faces)
        return Mesh((*self.faces, *added))

    def warped(self, move: Callable[[Vec], Vec]) -> "Mesh":
        return Mesh(tuple(replace(f, corners=tuple(map(move, f.corners))) for f in self.faces))

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> "Mesh":
        return self.to(Vec(x, y, z))

    def to(self, offset: Vec) -> "Mesh":
        return self.warped(lambda p: p + offset)

    def turned(self, x: float = 0, y: float = 0, z: float = 0) -> "Mesh":
        return self.warped(lambda p: p.turned(x, y, z))

    def scaled(self, x: float = 1, y: float = 1, z: float = 1) -> "Mesh":
        return self.warped(lambda p: Vec(p.x * x, p.y * y, p.z * z))

    def sized(self, factor: float) -> "Mesh":
        return self.scaled(factor, factor, factor)

    def faceted(self) -> "Mesh":
        return Mesh(tuple(replace(face, group=0) for face in self.faces))

    def toned(self, tone: float) -> "Mesh":
        return Mesh(tuple(replace(face, tone=face.tone * tone) for face in self.faces))

    def mirrored(self) -> "Mesh":
        """The mirror image, left for right."""
        flipped = self.scaled(x=-1).faces
        return Mesh(tuple(replace(face, corners=face.corners[::-1]) for face in flipped))

    def paired(self) -> "Mesh":
        return self + self.mirrored()


def join(meshes: Iterable[Mesh]) -> Mesh:
    return sum(meshes, Mesh())
