"""What the dungeon's people live and work with. Fronts face +Z."""

from random import Random

from mesh import Mesh, Vec, join
from shapes import arc, ball, lathe, points
from solids import (
    around, block, both_sides, box, flame, loft, pebble, plate, rectangle, rows, slab, stick,
    turned,
)  # fmt: skip


def planks(count: int, width: float, height: float, depth: float) -> Mesh:
    """Boards along X, side by side."""
    each = depth / count
    boards = (
        block(width, height, each, "timber", 0.018).toned((1, 0.9, 0.95)[i % 3])
        for i in range(count)
    )
    return join(board.at(z=(i + 0.5) * each - depth / 2) for i, board in enumerate(boards))


def candle(height: float, radius: float = 0.05) -> Mesh:
    wax = turned(rows("cream", "cream", "white"), 6, (radius * 1.15, 0), (radius, height))
    return wax + flame(min(radius * 2.7, 0.19), 4).at(y=height)


def mug() -> Mesh:
    body = turned(
        rows("iron", "steel", "white", "white"), 6, (0.075, 0), (0.068, 0.14), (0.05, 0.17)
    )
    return body + box(0.06, 0.08, 0.03, "steel").at(0.09, 0.03)


def table() -> Mesh:
    trestle = plate(
        points(
            (-0.33, 0),
            (0.33, 0),
            (0.12, 0.2),
            (0.12, 0.4),
            (0.33, 0.56),
            (-0.33, 0.56),
            (-0.12, 0.4),
            (-0.12, 0.2),
        ),
        0.13,
        "timber_dark",
    )
    frame = trestle.turned(y=90).at(0.66).paired() + box(1.56, 0.1, 0.08, "timber_dark").at(y=0.25)
    dish = turned(
        rows("steel", "steel", "white", "steel"), 8, (0.13, 0), (0.2, 0.035), (0.15, 0.025)
    )
    roast = ball(0.11, "rust", 6).faceted().scaled(x=1.25).at(-0.02, 0.09) + stick(
        0.025, "bone", (0.05, 0.1), (0.22, 0.15)
    )
    cheese = slab(points((-0.14, -0.02), (0.12, -0.1), (0.15, 0), (0.11, 0.1)), 0.1, "gold", 0.012)
    things = (
        (dish + roast).turned(y=25).at(-0.48, 0, 0.04)
        + mug().at(-0.12, 0, 0.24)
        + mug().turned(y=140).at(0.7, 0, -0.2)
    )
    things += cheese.turned(y=-30).at(0.47, 0, 0.15) + candle(0.18).at(0.1, 0, -0.12)
    return frame + planks(3, 1.86, 0.11, 0.86).at(y=0.56) + things.at(y=0.67)


def chair() -> Mesh:
    legs = box(0.09, 0.33, 0.09, "timber_dark").at(0.21, 0, 0.2) + block(
        0.1, 0.92, 0.1, "timber", 0.025
    ).at(0.22, 0, -0.23).toned(0.88)
    crest = plate(points((-0.2, 0), (0.2, 0), (0.2, 0.16), (0, 0.23), (-0.2, 0.16)), 0.06, "timber")
    back = crest.at(0, 0.67, -0.23) + box(0.4, 0.08, 0.05, "timber").at(0, 0.52, -0.23)
    return (
        legs.paired()
        + back
        + block(0.58, 0.08, 0.56, "timber").at(y=0.31)
        + block(0.42, 0.05, 0.4, "red_dark").at(0, 0.39, 0.03)
    )


def barrel() -> Mesh:
    profile = points(
        (0, 0),
        (0.31, 0),
        (0.39, 0.28),
        (0.39, 0.58),
        (0.32, 0.86),
        (0.27, 0.86),
        (0.27, 0.8),
        (0, 0.8),
    )
    paints = "timber", "timber", "timber", "timber", "timber_light", "timber_dark", "timber"
    staves = lathe(profile, rows(*paints), 12).faceted().faces
    body = join(
        Mesh((face,)).toned(1 if i // 12 > 3 else (1, 0.87, 0.94)[i % 3])
        for i, face in enumerate(staves)
    )
    lower = turned("forged", 12, (0.362, 0.13), (0.39, 0.22))
    upper = turned(rows("forged", "forged", "forged_light"), 12, (0.394, 0.63), (0.372, 0.72))
    seams = box(0.014, 0.006, 0.49, "timber_dark").at(0.09, 0.8).paired()
    return body + (lower + upper).turned(y=15) + seams


def crate() -> Mesh:
    upright = block(0.13, 0.78, 0.13, "timber", 0.02).at(0.335, 0, 0.335)
    rails = box(0.54, 0.12, 0.1, "timber").at(z=0.335) + box(0.54, 0.12, 0.1, "timber_light").at(
        0, 0.645, 0.335
    ).toned(0.93)
    brace = box(0.11, 0.8, 0.04, "timber").at(y=-0.4).turned(z=45).at(0, 0.38, 0.35)
    inside = box(0.68, 0.66, 0.68, "timber").toned(0.72) + planks(3, 0.6, 0.07, 0.6).at(
        y=0.66
    ).toned(0.92)
    return around(upright + rails + brace, 4) + inside


def sack(tone: float) -> Mesh:
    profile = points(
        (0, 0),
        (0.19, 0),
        (0.26, 0.13),
        (0.24, 0.32),
        (0.13, 0.45),
        (0.07, 0.48),
        (0.07, 0.53),
        (0.13, 0.61),
        (0, 0.57),
    )
    cloth = lathe(profile, lambda row, _: "timber_dark" if row == 5 else "burlap", 7)
    return cloth.warped(lambda p: p + Vec(0.2 * p.y * p.y)).toned(tone).faceted()


def sacks() -> Mesh:
    profile = points(
        (0, 0),
        (0.19, 0),
        (0.24, 0.12),
        (0.21, 0.26),
        (0.24, 0.28),
        (0.22, 0.35),
        (0.17, 0.32),
        (0, 0.4),
    )
    grain = lathe(profile, rows(*["burlap"] * 4, "twine", "twine", "gold"), 7).faceted()
    return (
        sack(1).scaled(y=1.15).at(-0.2, 0, -0.19)
        + sack(0.88).sized(0.92).turned(y=200).at(0.23, 0, -0.12)
        + grain.at(-0.03, 0, 0.23)
    )


def chest() -> Mesh:
    def vault(length: float, grow: float, paint: str, low: float) -> Mesh:
        curve = [Vec(p.x, 0.38 + p.y * 0.85) for p in arc(0.3 + grow, 0, 180, 5)]
        outline = points((-0.27 - grow, low), (0.27 + grow, low)) + curve
        return plate(outline, length, paint).turned(y=90)

    boards = join(
        Mesh((face,)).toned((1, 0.88)[i % 2])
        for i, face in enumerate(vault(0.8, 0, "timber", 0.02).faces)
    )
    straps = vault(0.11, 0.025, "gold", 0).at(0.29).paired()
    rim = box(0.84, 0.07, 0.635, "timber_dark").at(y=0.33)
    lock = block(0.17, 0.05, 0.2, "gold", 0.02) + box(0.04, 0.056, 0.08, "ink")
    return boards + straps + rim + lock.turned(x=90).at(0, 0.33, 0.31)


def bookshelf() -> Mesh:
    frame = box(0.1, 1.4, 0.46, "timber").at(0.87).paired().toned(0.9) + box(
        0.07, 1.4, 0.42, "timber"
    ).toned(0.9)
    frame += box(1.7, 1.4, 0.05, "timber_dark").at(z=-0.215) + block(1.94, 0.1, 0.5, "timber").at(
        y=1.38
    )
    frame += join(
        box(1.66, 0.07, 0.44, "timber_light").at(y=y).toned(0.92) for y in (0.04, 0.48, 0.92)
    )
    random = Random(4)
    covers = "red_dark", "teal_dark", "gold_dark", "feather_dark", "cream", "red", "teal"
    books = []
    for x, y, count in (
        (-0.81, 0.11, 5),
        (0.2, 0.11, 4),
        (-0.6, 0.55, 4),
        (0.05, 0.55, 5),
        (-0.81, 0.99, 3),
        (0.34, 0.99, 3),
    ):
        for _ in range(count):
            width, height = random.uniform(0.1, 0.15), random.uniform(0.24, 0.34)
            cover = covers[len(books) * 3 % len(covers)]
            books.append(
                box(width - 0.012, height, 0.3, cover).at(
                    x + width / 2, y, random.uniform(0.03, 0.06)
                )
            )
            x += width
    flask = turned("glow_green", 5, (0.06, 0), (0.1, 0.09), (0.03, 0.18), (0.035, 0.25)).at(
        -0.22, 0.99, 0.1
    )
    pile = box(0.34, 0.07, 0.26, "teal_dark").turned(y=12) + box(0.28, 0.06, 0.22, "red").turned(
        y=-15
    ).at(y=0.07)
    scroll = stick(0.045, "cream", (-0.2, 0.045), (0.2, 0.045), sides=6).turned(y=-14)
    return (frame + join(books) + flask + (pile.at(-0.5) + scroll.at(0.45)).at(y=1.48)).at(z=-0.25)


def sword() -> Mesh:
    """A metre long, standing on its point."""
    section = points((0, 0, 0.025), (0.065, 0, 0), (0, 0, -0.025), (-0.065, 0, 0))
    rings = [[p * size + Vec(y=y) for p in section] for size, y in ((0, 0), (1, 0.14), (0.9, 0.72))]
    blade = loft(rings, lambda _, side: "white" if side % 2 else "steel", "steel")
    hilt = box(0.28, 0.055, 0.07, "gold").at(y=0.72) + box(0.05, 0.17, 0.05, "red_dark").at(y=0.775)
    return blade + hilt + box(0.085, 0.07, 0.07, "gold").at(y=0.93)


def shield() -> Mesh:
    """It faces +Z."""
    profile = points((0, 0), (0.3, 0), (0.29, 0.05), (0.24, 0.05), (0.09, 0.08), (0, 0.14))
    disc = lathe(
        profile,
        lambda row, side: ("teal", "cream")[side // 2 % 2] if row == 3 else "forged_light",
        8,
    )
    return disc.faceted().turned(x=90)


def weapon_rack() -> Mesh:
    end = block(0.12, 1.1, 0.12, "timber").at(0.86, 0, -0.42) + block(
        0.14, 0.12, 0.56, "timber"
    ).at(0.86, 0, -0.22)
    frame = (
        end.paired()
        + block(1.7, 0.11, 0.1, "timber", 0.02).at(0, 0.84, -0.42)
        + block(1.6, 0.1, 0.3, "timber_dark").at(0, 0, -0.2)
    )
    tip = lathe(points((0, 0), (0.09, 0.1), (0, 0.36)), "steel", 4).scaled(z=0.4).faceted()
    spear = (
        stick(0.032, "timber_light", (0, 0), (0, 1.15))
        + tip.at(y=1.1)
        + box(0.07, 0.08, 0.07, "red").at(y=1.04)
    )
    bit = plate(points((0, -0.06), (0.2, -0.17), (0.26, 0), (0.2, 0.17), (0, 0.06)), 0.04, "steel")
    axe = stick(0.038, "timber_light", (0, 0), (0, 1.2)) + bit.paired().at(y=1.02)
    arms = (
        spear.at(-0.66)
        + axe.at(-0.26)
        + sword().sized(1.15).at(0.16)
        + sword().sized(1.05).at(0.52)
    )
    return (
        frame + arms.turned(x=-10).at(0, 0.1, -0.17) + shield().turned(x=-24).at(0.45, 0.285, 0.06)
    )


def bed() -> Mesh:
    def end(height: float) -> Mesh:
        board = points(
            (-0.36, 0.16),
            (0.36, 0.16),
            (0.36, height - 0.16),
            (0, height - 0.05),
            (-0.36, height - 0.16),
        )
        return block(0.12, height, 0.12, "timber").at(0.39).paired() + plate(
            board, 0.07, "timber"
        ).toned(0.88)

    frame = (
        end(0.82).at(z=-0.89)
        + end(0.56).at(z=0.89)
        + box(0.84, 0.14, 1.7, "timber_dark").at(y=0.14)
    )
    blanket = block(0.86, 0.24, 1.14, "teal_dark", 0.06).at(0, 0.2, 0.27) + block(
        0.88, 0.26, 0.22, "teal", 0.06
    ).at(0, 0.21, -0.24)
    stripe = block(0.872, 0.24, 0.16, "gold", 0.06).at(0, 0.208, 0.58)
    cushion = [
        rectangle(0.56 * size, y, 0.34 * size) for size, y in ((0.8, 0), (1, 0.06), (0.72, 0.13))
    ]
    pillow = loft(cushion, "white", "white").turned(y=5).at(0, 0.39, -0.62)
    return frame + block(0.76, 0.12, 1.68, "twine").at(y=0.28) + blanket + stripe + pillow


def brazier() -> Mesh:
    leg = stick(0.05, "forged", (0.31, 0.03), (0.16, 0.24), (0.24, 0.46)) + block(
        0.13, 0.06, 0.13, "forged", 0.02
    ).at(0.31)
    paints = rows("forged", "forged", "forged", "forged_light", "forged", "glow_flame")
    bowl = turned(paints, 8, (0.12, 0.36), (0.33, 0.48), (0.39, 0.64), (0.32, 0.65), (0.3, 0.59))
    coals = join(pebble(i, 0.085, "ink").at(0.22, 0.59).turned(y=i * 72) for i in range(5))
    tongues = flame(0.62, 6).at(y=0.55) + around(flame(0.36).turned(z=-12).at(0.12, 0.57), 3)
    return around(leg, 4).turned(y=45) + bowl + coals + tongues


def anvil() -> Mesh:
    stump = turned(
        rows("timber_dark", "timber_dark", "timber_dark", "timber", "timber_light"),
        9,
        (0.4, 0),
        (0.34, 0.1),
        (0.33, 0.28),
        (0.28, 0.3),
    )
    levels = (
        (0.44, 0, 0.32),
        (0.42, 0.06, 0.3),
        (0.22, 0.13, 0.15),
        (0.24, 0.2, 0.16),
        (0.52, 0.28, 0.27),
        (0.54, 0.37, 0.27),
        (0.5, 0.39, 0.23),
    )
    body = loft(
        [rectangle(*level) for level in levels],
        lambda row, _: "steel" if row == 5 else "forged",
        "forged_light",
    )
    horn = (
        lathe(points((0, 0), (0.1, 0), (0.075, 0.14), (0, 0.3)), "forged_light", 6)
        .faceted()
        .turned(z=-84)
        .at(0.24, 0.28)
    )
    ingot = block(0.22, 0.05, 0.09, "glow_flame", 0.015).turned(y=15).at(0, 0.39)
    hammer = block(0.2, 0.11, 0.11, "forged") + stick(
        0.026, "timber_light", (0, 0.1), (0.02, 0.42, -0.1)
    )
    return stump + (body + horn + ingot).at(-0.07, 0.3) + hammer.turned(y=35).at(0.3, 0, 0.36)


def cauldron() -> Mesh:
    profile = (
        (0.18, 0.14),
        (0.35, 0.24),
        (0.41, 0.42),
        (0.33, 0.6),
        (0.39, 0.63),
        (0.38, 0.69),
        (0.31, 0.69),
        (0.3, 0.62),
    )
    pot = turned(
        rows(*["forged"] * 5, "forged_light", "forged_light", "forged", "glow_green"), 10, *profile
    )
    bubbles = join(
        ball(r, "leaf_light", 5).faceted().at(x, 0.63, z)
        for r, x, z in ((0.075, -0.1, 0.06), (0.05, 0.06, 0.16), (0.045, 0.02, -0.13))
    )
    ladle = stick(0.028, "timber_light", (0.1, 0.58, -0.02), (0.36, 0.98, -0.16))
    log = stick(0.065, "timber_dark", (0.08, 0.065), (0.46, 0.065), sides=5) + flame(0.28, 4).at(
        0.34
    ).turned(y=36)
    return pot + bubbles + ladle + around(log, 5)


def rug() -> Mesh:
    """Each layer lies a little above the last."""
    layers = (2.6, 1.76, "red_dark"), (2.38, 1.54, "gold_dark"), (2.24, 1.4, "red_dark")
    cloth = join(
        box(w, 0.012 + 0.004 * i, d, paint).toned(1 - 0.1 * (i == 0))
        for i, (w, d, paint) in enumerate(layers)
    )

    def diamond(size: float, height: float, paint: str) -> Mesh:
        return box(size, height, size, paint).turned(y=45).scaled(x=1.25)

    medallion = (
        diamond(0.78, 0.024, "gold_dark")
        + diamond(0.64, 0.028, "teal_dark")
        + diamond(0.26, 0.032, "cream")
    )
    spots = both_sides(diamond(0.16, 0.024, "gold_dark").at(0.86, 0, 0.44).paired())
    fringe = join(box(0.13, 0.008, 0.1, "twine").at(1.365, 0, (i - 4) * 0.2) for i in range(9))
    return cloth + medallion + spots + fringe.paired()


def meshes() -> dict[str, Mesh]:
    makers = (
        table,
        chair,
        barrel,
        crate,
        sacks,
        chest,
        bookshelf,
        weapon_rack,
        bed,
        brazier,
        anvil,
        cauldron,
        rug,
    )
    return {make.__name__: make() for make in makers}
