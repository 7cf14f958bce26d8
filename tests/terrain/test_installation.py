"""Files laid out by hand as ClassicUO and ServUO read them, with no help from our own writer."""

import struct
import zlib
from random import Random

import pytest

from uoplugin.errors import UserError
from uoplugin.game.geometry import Tile
from uoplugin.terrain.atlas import Edition
from uoplugin.terrain.files import open_game_files
from uoplugin.terrain.uop import name_hash

TOKUNO, BLOCKS = 4, 181 * 181
X, Y = 1001, 1234
BLOCK = X // 8 * 181 + Y // 8


def archive(files, *, packed=False):
    """Out of order, each with a preamble, in tables of three that have an unused row."""
    files = Random(0).sample(list(files.items()), len(files))
    data, link = bytearray(struct.pack("<4sIIQII", b"MYP\0", 5, 0xFD23EC43, 0, 4, len(files))), 12
    data += bytes(0x200 - len(data))
    for first in range(0, len(files), 3):
        rows = [bytes(34)]
        for name, content in files[first : first + 3]:
            stored = zlib.compress(content) if packed else content
            sizes = 137, len(stored), len(content)
            rows.append(struct.pack("<qiiiQIh", len(data), *sizes, name_hash(name), 0, packed))
            data += b"\xee" * 137 + stored
        struct.pack_into("<q", data, link, len(data))
        link = len(data) + 4
        data += struct.pack("<iq", len(rows), 0) + b"".join(rows)
    return data


def land(stem, z, **options):
    data = bytearray(196 * (BLOCKS + 1))
    struct.pack_into("<Hb", data, 196 * BLOCK + 4 + 3 * (Y % 8 * 8 + X % 8), 0x16, z)
    pieces = enumerate(range(0, len(data), 0xC4000))
    files = {f"build/{stem}/{n:08}.dat": data[at : at + 0xC4000] for n, at in pieces}
    return archive(files, **options)


def tile_data(flags, graphics):
    width = struct.calcsize(flags)
    lands, statics = 4 + 32 * (width + 22), 4 + 32 * (width + 33)
    data = bytearray(512 * lands + graphics // 32 * statics)
    struct.pack_into(f"{flags}H20s", data, 4 + 0x16 * (width + 22), 0x40, 7, b"sand")
    at = 512 * lands + 0x3ABC // 32 * statics + 4 + 0x3ABC % 32 * (width + 33)
    struct.pack_into(f"{flags}BBiHHHB20s", data, at, 0x600, 9, 2, -1, 1, 2, 3, 5, b"stair")
    return data


@pytest.fixture
def folder(tmp_path):
    index = bytearray(b"\xff" * 12 * BLOCKS)
    struct.pack_into("<iii", index, 12 * BLOCK, 7, 7, 0)
    parts = [
        (1, 0, 0, 0, 1, 0),
        (0x6A5, 1, 0, 7, 1, 2),
        (0x64, -2, 3, 7, 0, 1),
        (9, 1, 1, 0, 256, 0),
    ]
    house = b"".join(struct.pack("<HhhhHI", *part) + bytes(4 * part[-1]) for part in parts)
    multis = {"build/multicollection/000100.bin": struct.pack("<II", 100, 4) + house}
    files = {
        "TileData.MUL": tile_data("<Q", 0x10000),
        "MAP4legacyMul.UOP": land("map4legacymul", -7),
        "StaIdx4.mul": index,
        "STATICS4.MUL": bytes(7) + struct.pack("<HBBbH", 0x3ABC, X % 8, Y % 8, -3, 33),
        "multicollection.uop": archive(multis, packed=True),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    return tmp_path


def test_the_hash_is_the_one_by_which_servuo_knows_the_housing_table():
    assert name_hash("build/multicollection/housing.bin") == 0x126D1E99DDEDEE0A


@pytest.mark.parametrize("form", [("<Q", 0x10000), ("<I", 0x8000), ("<I", 0x4000)])
def test_land_statics_and_houses_are_read(folder, form):
    (folder / "TileData.MUL").write_bytes(tile_data(*form))
    atlas = open_game_files(folder)
    assert not atlas.problems
    assert atlas.facets[TOKUNO].land(X, Y) == (0x16, -7)
    assert atlas.facets[TOKUNO].statics(X, Y) == [Tile(X, Y, -3, 0x3ABC)]
    assert atlas.tile_data.land(0x16)[:3] == (0x40, 0, "sand")
    assert atlas.tile_data.static(0x3ABC) == (0x600, 5, "stair", 9, 2)
    assert [part.graphic for part in atlas.multis[100]] == [1, 0x64, 9]


@pytest.mark.parametrize("stem", ["map4legacymul", "map4xlegacymul"])
def test_an_x_archive_may_name_its_entries_either_way(folder, stem):
    (folder / "map4xLegacyMUL.uop").write_bytes(land(stem, 11))
    assert open_game_files(folder).facet(Edition(TOKUNO, newer_areas=True)).land(X, Y).z == 11


@pytest.mark.parametrize(
    "spoil",
    [lambda _: b"", lambda data: data[:-40], lambda _: land("map4legacymul", 0, packed=True)],
)
def test_a_map_that_the_client_could_not_read_either_is_named(folder, spoil):
    path = folder / "MAP4legacyMul.UOP"
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(UserError, match=path.name):
        open_game_files(folder)
