"""seedbed scatter, read back with csv, exact fractions, NumPy and Pillow."""

import csv
from fractions import Fraction

import numpy as np
from PIL import Image

from harness import CommandTest

KINDS = 'kinds=[{"footprint": 1, "share": 10}, {"footprint": 5, "share": 1}]'


def distances(points):
    """Between all pairs, with infinity from a point to itself."""
    at = np.array(points, float)[:, :2]
    return np.linalg.norm(at[:, None] - at, axis=2) + np.diag(np.full(len(at), np.inf))


class Scatter(CommandTest):
    def table(self, *words, header=("x", "y")):
        self.seedbed("scatter", *words, "-o", "points.csv")
        with open(self.folder / "points.csv", newline="") as file:
            first, *rows = csv.reader(file)
        self.assertEqual(tuple(first), header)
        return [tuple(map(Fraction, row)) for row in rows]

    def test_chunks_agree_to_the_last_digit_anywhere(self):
        for x, y in (-40, -40), (10**18 + 1, -9 * 10**18):
            whole = self.table("--size", "80x80", f"--origin={x},{y}", "--radius", 2.5)
            parts = [point for dy in (40, 0) for dx in (0, 40) for point in
                     self.table("--size", "40x40", f"--origin={x + dx},{y + dy}", "--radius", 2.5)]
            self.assertEqual(sorted(parts), sorted(whole))
            near = [(px - x, py - y) for px, py in whole]
            self.assertTrue(all(0 <= at < 80 and float(at) == at for point in near for at in point))
            self.assertGreaterEqual(distances(near).min(), 2.5)
            self.assertAlmostEqual(len(near), 655, delta=25)

    def test_kinds_get_a_column_and_their_room(self):
        points = self.table("--size", "100x100", "--set", KINDS, header=("x", "y", "kind"))
        sizes = np.array([(1, 5)[int(kind)] for _, _, kind in points])
        self.assertEqual(set(sizes), {1, 5})
        self.assertTrue((distances(points) >= sizes[:, None] + sizes).all())

    def test_an_image_is_a_density_map(self):
        shades = np.zeros((64, 64), np.uint8)
        shades[:32, 32:], shades[32:, 32:] = 255, 64
        Image.fromarray(shades).save(self.folder / "map.png")
        at = np.array(self.table("map.png", "--size", "256x256", "--radius", 2), float)
        self.assertGreater(at[:, 0].min(), 125)
        self.assertAlmostEqual((at[:, 1] < 128).mean(), 0.8, delta=0.02)

    def test_the_picture_shows_the_points_and_tiles(self):
        at = np.array(self.table("--size", "200x100"), float).astype(int)
        self.seedbed("scatter", "--size", "200x100", "-o", "whole.png")
        self.seedbed("scatter", "--size", "100x100", "--origin", "100,0", "-o", "east.png")
        whole = self.pixels("whole.png")
        self.assertEqual(whole.shape, (100, 200, 3))
        self.assertLess(whole[at[:, 1], at[:, 0]].max(), 80)
        self.assertGreater(np.median(whole), 200)
        np.testing.assert_array_equal(self.pixels("east.png"), whole[:, 100:])

    def test_bad_input_is_refused(self):
        for message, *words in [("radius must be from", "--radius", 0),
                                ("radius", "--radius", "nan"),
                                ("the limit is 50000000", "--radius", 0.001),
                                ("size[0] must be at least 1", "--size", "0x5"),
                                ("cannot go with kinds", "--radius", 3, "--set", KINDS),
                                ("their ratio", "--set", 'kinds=[{"footprint": 1e3}, {}]'),
                                ("absent.png", "absent.png")]:
            self.refused(message, "scatter", *words, "-o", "points.csv")
