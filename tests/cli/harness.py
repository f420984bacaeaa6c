"""Runs the seedbed command in a folder of its own, and reads what it wrote."""

import json
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

COMMAND = os.environ["SEEDBED_COMMAND"]
ROOT = Path(__file__).resolve().parents[2]

VALIDATE = """
const bytes = new Uint8Array(require('fs').readFileSync(process.argv[2]));
require(process.argv[1]).validateBytes(bytes).then(r => console.log(JSON.stringify(r.issues)));
"""


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def seedbed(self, *words, status=0, **popen):
        done = subprocess.run([COMMAND, *map(str, words)], cwd=self.folder, text=True,
                              capture_output=True, **popen)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def refused(self, message, *words, status=1, **popen):
        """The command must fail with this message, and leave every file as it was."""
        before = self.files()
        self.assertIn(message, self.seedbed(*words, status=status, **popen).stderr)
        self.assertEqual(self.files(), before)

    def files(self):
        return {str(path.relative_to(self.folder)): path.read_bytes()
                for path in self.folder.rglob("*") if path.is_file()}

    def pixels(self, name):
        with Image.open(self.folder / name) as image:
            return np.asarray(image).astype(int)

    def real_files(self, pattern):
        if "SEEDBED_TEST_DATA" not in os.environ:
            self.skipTest("SEEDBED_TEST_DATA is not set")
        found = sorted(Path(os.environ["SEEDBED_TEST_DATA"]).resolve().glob(pattern))
        self.assertTrue(found)
        return found

    def glb(self, name):
        """The first primitive's attributes and indices, as arrays."""
        data = (self.folder / name).read_bytes()
        length, = struct.unpack_from("<I", data, 12)
        document = json.loads(data[20:20 + length])
        primitive = document["meshes"][0]["primitives"][0]
        arrays = {}
        for key, index in {**primitive["attributes"], "indices": primitive["indices"]}.items():
            accessor = document["accessors"][index]
            width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}[accessor["type"]]
            kind = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
            start = 28 + length + document["bufferViews"][accessor["bufferView"]]["byteOffset"]
            arrays[key] = np.frombuffer(data, kind, accessor["count"] * width, start).reshape(-1, width)
        return arrays

    def assert_khronos_accepts(self, name):
        if "SEEDBED_GLTF_VALIDATOR" not in os.environ:
            self.skipTest("SEEDBED_GLTF_VALIDATOR does not name the gltf-validator package")
        issues = json.loads(subprocess.check_output(
            ["node", "-e", VALIDATE, os.environ["SEEDBED_GLTF_VALIDATOR"], self.folder / name]))
        self.assertEqual((issues["numErrors"], issues["numWarnings"]), (0, 0), issues["messages"][:3])
