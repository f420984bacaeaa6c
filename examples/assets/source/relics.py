"""The dungeon's shrines, treasure, litter, and ways in and out. Fronts face +Z."""

from dataclasses import replace

from furniture import candle, planks, sword
from mesh import Mesh, Vec, join
from shapes import ball, lathe, points
from solids import (
    around, block, box, crag, loft, pebble, plate, rectangle, rows, slab, stick, turned,
)  # fmt: skip


def carved(mesh: Mesh, paint: str) -> Mesh:
    return Mesh(tuple(replace(face, material=paint) for face in mesh.faces))


def altar() -> Mesh:
    feet = block(0.3, 0.46, 0.62, "stone").at(0.58, 0.14).paired() + box(1, 0.46, 0.46, "stone").at(
        y=0.14
    ).toned(0.8)
    stone = (
        block(1.9, 0.14, 0.92, "stone", 0.04)
        + feet
        + block(1.7, 0.18, 0.76, "coping", 0.04).at(y=0.6)
    )

    def runner(half: float, grow: float, paint: str) -> Mesh:
        outline = points(
            (-half, 0.785 + grow),
            (-half, 0.46 + 6 * grow),
            (0, 0.3 + 8 * grow),
            (half, 0.46 + 6 * grow),
            (half, 0.785 + grow),
        )
        return plate(outline, 0.775 + 2 * grow, paint)

    stand = turned("gold", 6, (0.13, 0), (0.05, 0.06), (0.05, 0.11), (0.15, 0.2))
    jewel = lathe(
        points((0, 0), (0.13, 0.16), (0, 0.4)),
        lambda _, side: "glow_crystal" + "_light" * (side % 2),
        6,
    )
    candles = candle(0.24, 0.065).at(0.64, 0, -0.1) + candle(0.13, 0.06).at(0.52, 0, 0.13)
    return (
        stone
        + runner(0.33, 0, "gold")
        + runner(0.27, 0.008, "violet")
        + (stand + jewel.faceted().at(y=0.16) + candles.paired()).at(y=0.78)
    )


def sarcophagus() -> Mesh:
    def tier(grow: float, height: float, paint: str, bevel: float) -> Mesh:
        right = points((0.28 + grow, -0.86 - grow), (0.39 + grow, 0.4), (0.25 + grow, 0.86 + grow))
        return slab(right + [Vec(-p.x, p.y) for p in right[::-1]], height, paint, bevel)

    tomb = (
        tier(0.07, 0.12, "stone", 0.04)
        + tier(0, 0.36, "stone", 0.01).at(y=0.1).toned(0.88)
        + tier(0.05, 0.14, "coping", 0.05).at(y=0.44)
    )
    body = slab(
        points((-0.13, -0.7), (0.13, -0.7), (0.26, 0.3), (0.18, 0.42), (-0.18, 0.42), (-0.26, 0.3)),
        0.11,
        "stone",
        0.06,
    )
    head = ball(0.15, "stone_light", 7).faceted().at(0, 0.07, -0.57) + box(
        0.17, 0.02, 0.035, "mortar"
    ).at(0, 0.205, -0.57)
    blade = carved(sword(), "gold").turned(x=-90).sized(0.85).at(0, 0.115, 0.58)
    return tomb + (body + head + blade).at(y=0.58)


def statue() -> Mesh:
    """A knight who leans on a sword."""
    plinth = block(0.86, 0.14, 0.86, "stone", 0.04) + block(0.68, 0.24, 0.68, "stone", 0.04).at(
        y=0.14
    )
    robe = turned(
        "coping", 8, (0.29, 0), (0.19, 0.46), (0.27, 0.74), (0.2, 0.85), (0.08, 0.87)
    ).scaled(z=0.78)
    belt = turned("gold_dark", 8, (0.21, 0.42), (0.215, 0.49)).scaled(z=0.8)
    helm = turned(
        rows("coping", "coping", "coping_light", "coping_light"),
        8,
        (0.165, 0),
        (0.175, 0.22),
        (0.09, 0.32),
    )
    visor = box(0.22, 0.045, 0.08, "ink").at(0, 0.15, 0.128) + box(0.045, 0.12, 0.08, "ink").at(
        0, 0.04, 0.126
    )
    plume = plate(
        points((-0.1, 0), (0.2, -0.12), (0.26, 0.04), (0.1, 0.17), (-0.08, 0.14)), 0.06, "gold_dark"
    ).turned(y=90)
    arm = ball(0.14, "coping_light", 6).faceted().at(0.28, 0.77) + stick(
        0.075, "coping", (0.29, 0.74), (0.27, 0.56, 0.12), (0.03, 0.6, 0.26), sides=5
    )
    knight = (
        robe
        + belt
        + (helm + visor + plume.at(y=0.28)).at(y=0.86)
        + arm.paired()
        + sword().scaled(1.1, 0.7, 1).at(z=0.29)
    )
    return plinth + knight.at(0, 0.38, -0.04)


def candles() -> Mesh:
    spots = (
        (0, -0.06, 0.46, 0.085),
        (-0.2, 0.06, 0.3, 0.07),
        (0.19, 0.08, 0.22, 0.075),
        (0.16, -0.23, 0.33, 0.06),
        (-0.03, 0.25, 0.12, 0.06),
        (-0.24, -0.2, 0.16, 0.055),
    )
    wax = crag(3, 9, "stone", "stone", (0.46, 0), (0.41, 0.05)).toned(0.85)
    return wax + join(candle(height, radius).at(x, 0, z) for x, z, height, radius in spots)


def gold() -> Mesh:
    heap = crag(6, 9, "gold", "gold_light", (0.44, 0), (0.34, 0.1), (0.19, 0.25), (0.06, 0.33))
    coin = loft(
        [[Vec(0, y, 0.065).turned(y=60 * i) for i in range(6)] for y in (0, 0.025)],
        "gold_dark",
        "gold_light",
    )
    slope = [
        (0.1, 0.31),
        (0.2, 0.235),
        (0.29, 0.145),
        (0.17, 0.26),
        (0.31, 0.125),
        (0.24, 0.2),
        (0.33, 0.1),
        (0.27, 0.165),
    ]
    coins = join(coin.turned(z=-28).at(r, y).turned(y=i * 137) for i, (r, y) in enumerate(slope))
    loose = join(
        coin.scaled(y=count).at(x, 0, z)
        for x, z, count in ((0.36, 0.33, 6), (0.23, 0.41, 3), (-0.38, 0.34, 1), (-0.33, -0.38, 2))
    )
    jewel = lathe(
        points((0, -0.07), (0.09, 0.02), (0.05, 0.07), (0, 0.07)),
        rows("ruby", "ruby", "ruby_light"),
        5,
    ).faceted()
    return (
        heap
        + coins
        + loose
        + jewel.turned(x=30).at(-0.1, 0.23, 0.2)
        + sword().sized(0.75).turned(z=-18, x=-10).at(0.02, 0.03, -0.04)
    )


def bones() -> Mesh:
    def bone(length: float) -> Mesh:
        half = [
            (length / 2 - x, y)
            for x, y in (
                (0.07, -0.025),
                (0.03, -0.065),
                (-0.02, -0.045),
                (0, 0),
                (-0.02, 0.045),
                (0.03, 0.065),
                (0.07, 0.025),
            )
        ]
        return (
            plate(points(*half, *((-x, -y) for x, y in half)), 0.05, "bone")
            .turned(x=-90)
            .at(y=0.025)
        )

    eyes = turned("ink", 5, (0.036, 0), (0.036, 0.04)).turned(x=58).at(0.052, 0.135, 0.058).paired()
    skull = (
        ball(0.125, "bone", 8).faceted().scaled(y=0.85).at(y=0.107)
        + block(0.13, 0.08, 0.1, "bone", 0.015).at(z=0.11)
        + eyes
    )
    ribs = join(
        stick(0.022, "bone", (-w, 0.025, z), (-w * 0.6, 0.09, z), (w * 0.6, 0.09, z), (w, 0.025, z))
        for w, z in ((0.15, -0.1), (0.16, 0), (0.12, 0.1))
    )
    cage = ribs + box(0.045, 0.04, 0.36, "bone").at(y=0.08).toned(0.92)
    limbs = bone(0.44).turned(y=25).at(0.15, 0, 0.28) + bone(0.32).turned(y=-60).at(
        -0.28, 0, 0.25
    ).toned(0.92)
    return skull.turned(y=15).at(-0.2, 0, -0.17) + cage.turned(y=60).at(0.2, 0, -0.14) + limbs


def rubble() -> Mesh:
    bricks = block(0.36, 0.15, 0.24, "stone").turned(y=24).at(-0.13, 0, -0.1) + block(
        0.24, 0.11, 0.18, "coping"
    ).turned(y=-35).at(0.21, 0, 0.16).toned(0.9)
    spots = (
        (0.24, -0.23, 0.13),
        (-0.2, 0.24, 0.11),
        (0, 0.34, 0.06),
        (-0.37, 0.06, 0.06),
        (0.39, -0.04, 0.05),
        (-0.02, -0.36, 0.06),
    )
    return bricks + join(pebble(i, r, "stone").at(x, 0, z) for i, (x, z, r) in enumerate(spots))


def hatch(kerb: str, glow: str, inside: str) -> Mesh:
    """A square kerb with a glowing inner rim."""
    levels = (0.94, 0), (0.94, 0.07), (0.88, 0.1), (0.78, 0.1), (0.64, 0.085), (0.6, 0.015)
    return loft(
        [rectangle(side, y, side) for side, y in levels],
        rows(kerb, kerb + "_light", kerb, glow, "mortar"),
        inside,
    )


def ladder(length: float, rungs: int) -> Mesh:
    rails = block(0.08, length, 0.08, "timber", 0.02).at(0.22).paired()
    return rails + join(
        box(0.4, 0.06, 0.06, "timber_light").at(y=length * (i + 0.8) / (rungs + 0.4))
        for i in range(rungs)
    )


def entrance() -> Mesh:
    lamp = block(0.13, 0.17, 0.13, "glow_green", 0.01) + turned(
        "forged", 4, (0.12, 0.17), (0.02, 0.26)
    )
    climb = ladder(1.8, 6) + lamp.at(0.33, 1.4).paired()
    return hatch("stone", "glow_green", "leaf_dark") + climb.turned(x=-16).at(0, 0.03, 0.13)


def way_out() -> Mesh:
    straps = box(0.07, 0.075, 0.72, "forged").at(0.22, -0.01).paired()
    door = (
        (planks(4, 0.72, 0.055, 0.72).turned(y=90) + straps)
        .at(z=0.36)
        .turned(x=-98)
        .at(0, 0.1, -0.33)
    )
    steps = join(
        box(0.58, 0.055 - 0.015 * i, 0.11, "coping")
        .at(0, 0.01, 0.24 - 0.135 * i)
        .toned(0.85 - 0.22 * i)
        for i in range(3)
    )
    studs = around(block(0.15, 0.13, 0.15, "forged").at(0.405, 0, 0.405), 4)
    return hatch("timber", "glow_amber", "pit") + door + steps + studs


def meshes() -> dict[str, Mesh]:
    makers = altar, sarcophagus, statue, candles, gold, bones, rubble, entrance
    return {make.__name__: make() for make in makers} | {"exit": way_out()}
