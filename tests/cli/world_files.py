"""Reads a world's folder as docs/world-storage.md describes it, and reads MagicaVoxel files."""

import io
import json
import struct
import zlib
from types import SimpleNamespace

import numpy as np


def unpack(stream, form):
    return struct.unpack("<" + form, stream.read(struct.calcsize("<" + form)))


def set_bits(stream):
    mask, = unpack(stream, "H")
    return [bit for bit in range(16) if mask >> bit & 1]


def manifest_checksum(source):
    return zlib.crc32(source[source.index(b"{"):source.rindex(b'"checksum"')].translate(None, b" \t\r\n"))


def read_manifest(folder):
    source = (folder / "world.json").read_bytes()
    manifest = json.loads(source)
    assert (manifest["seedbed_world"], manifest["checksum"]) == (1, manifest_checksum(source))
    return manifest


def read_plane(stream):
    first = stream.read(1)
    slices = set_bits(stream)
    if not slices:
        return np.frombuffer(first * 4096, np.uint8)
    rows = []
    for z in range(16):
        changed = set_bits(stream) if z in slices else []
        for y in range(16):
            row = bytearray(rows[-16] if z else rows[-1] if y else first * 16)
            for x in set_bits(stream) if y in changed else []:
                row[x], = stream.read(1)
            rows.append(row)
    return np.frombuffer(b"".join(rows), np.uint8)


def read_chunk(path):
    """Its arrays are indexed [x, y, z], and `types` holds indices into `names`."""
    data = path.read_bytes()
    stream = io.BytesIO(data[:-4])
    magic, version, edited, size, world, x, z, layers, count = unpack(stream, "8sHHIQqqII")
    assert (magic, version, size) == (b"SBCHUNK\n", 1, len(data))
    assert data[-4:] == struct.pack("<I", zlib.crc32(data[:-4]))
    names = [stream.read(*unpack(stream, "H")).decode() for _ in range(count)]
    sections = []
    while len(sections) < 64 * layers:
        entries, = unpack(stream, "H")
        if entries == 0:
            sections += sections[-1:] * unpack(stream, "H")[0]
            continue
        palette = np.frombuffer(stream.read(4 * entries), "<u4")
        voxels = palette[read_plane(stream)] if 1 < entries <= 256 else palette.repeat(4096 // entries)
        sections.append((voxels, read_plane(stream).view(np.int8)))
    assert not stream.read()
    voxels, densities = (np.reshape(channel, (layers, 8, 8, 16, 16, 16)).transpose(2, 5, 0, 4, 1, 3)
                         .reshape(128, 16 * layers, 128) for channel in zip(*sections))
    return SimpleNamespace(position=(x, z), world=world, edited=bool(edited), names=names,
                           types=voxels & 0xFFFF, states=voxels >> 16, densities=densities)


def read_vox(path):
    """The place in the scene of each voxel, its colour, and the number of models."""
    stream = io.BytesIO(path.read_bytes())
    assert unpack(stream, "4si4sii") == (b"VOX ", 150, b"MAIN", 0, path.stat().st_size - 20)

    def attributes(body):
        def word():
            return body.read(*unpack(body, "i")).decode()
        return dict((word(), word()) for _ in range(*unpack(body, "i")))

    sizes, models, nodes = [], [], {}
    while name := stream.read(4):
        body = io.BytesIO(stream.read(unpack(stream, "ii")[0]))
        if name == b"SIZE":
            sizes.append(np.array(unpack(body, "3i")))
        elif name == b"XYZI":
            models.append(np.frombuffer(body.read(4 * unpack(body, "i")[0]), np.uint8).reshape(-1, 4))
        elif name == b"RGBA":
            palette = np.frombuffer(body.read(), np.uint8).reshape(256, 4)
        elif name.startswith(b"n"):
            number, = unpack(body, "i")
            attributes(body)
            nodes[number] = name, body

    def walk(number, shift):
        name, body = nodes[number]
        if name == b"nTRN":
            child = unpack(body, "4i")[0]
            yield from walk(child, shift + np.array(attributes(body).get("_t", "0 0 0").split(), int))
        elif name == b"nGRP":
            for child in unpack(body, "%di" % unpack(body, "i")):
                yield from walk(child, shift)
        else:
            model = unpack(body, "2i")[1]
            voxels, size = models[model], sizes[model]
            assert (size <= 256).all() and (voxels[:, :3] < size).all() and voxels[:, 3].all()
            yield voxels[:, :3] + shift - size // 2, palette[voxels[:, 3] - 1]

    places, colors = zip(*walk(0, np.zeros(3, int)))
    return np.concatenate(places), np.concatenate(colors), len(models)
