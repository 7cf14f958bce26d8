import shutil
import struct
from random import Random

import pytest

from uoplugin.errors import UserError
from uoplugin.game.geometry import Spot, Tile
from uoplugin.practice.countryside_tiles import FLOOR, ROCK, STONE_WALL, TREE, WATER, tile_data
from uoplugin.practice.game_files import write_game_files
from uoplugin.session.checks import check_terrain
from uoplugin.terrain.atlas import FACET_SIZES, Atlas, Edition
from uoplugin.terrain.files import open_game_files
from uoplugin.terrain.ground import Ground
from uoplugin.terrain.moves import Goal
from uoplugin.terrain.pace import finish
from uoplugin.terrain.routes import plan
from uoplugin.terrain.sketch import Sketch
from uoplugin.terrain.tile_data import TileData
from uoplugin.terrain.uop import name_hash

TOKUNO = 4
"""The smallest facet. Its columns of blocks straddle the pieces of a UOP file."""
HUT = [Tile(0, 0, 7, FLOOR), Tile(-1, 2, 0, STONE_WALL)]
TILE_DATA = TileData(
    tile_data().lands, {key: info for key, info in tile_data().statics.items() if key < 0x4000}
)
_random = Random(0)
PLACES = [(0, 0), (1447, 1447), *((_random.randrange(1448), y) for y in range(5, 1448, 3))]


def tokuno():
    sketch = Sketch(TILE_DATA, FACET_SIZES[TOKUNO])
    for number, (x, y) in enumerate(PLACES):
        sketch.set_land(x, y, ROCK + number, number % 256 - 128)
        sketch.add(x, y, 127 - number % 256, TREE)
        sketch.add(x, y, 0, FLOOR)
    return Atlas({TOKUNO: sketch}, TILE_DATA, {0x64: HUT})


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    write_game_files(tokuno(), folder / "mul")
    write_game_files(tokuno(), folder / "uop", archived=True)
    write_game_files(tokuno(), folder / "old", old_format=True)
    return folder


@pytest.fixture
def copy(originals, tmp_path):
    return lambda kind: shutil.copytree(originals / kind, tmp_path / "game")


def cut(path, size):
    with path.open("r+b") as file:
        file.truncate(size if size >= 0 else path.stat().st_size + size)


def blank(folder, name, size):
    """A map whose land is all of id 0, and which takes no room on most disks."""
    blocks = size[0] * size[1] // 64
    for file, length in (("map", 196 * blocks), ("staidx", 12 * blocks), ("statics", 0)):
        (folder / f"{file}{name}.mul").write_bytes(b"")
        cut(folder / f"{file}{name}.mul", length)


@pytest.mark.parametrize("kind", ["mul", "uop", "old"])
def test_what_was_written_is_read(originals, kind):
    atlas, sketch = open_game_files(originals / kind), tokuno().facets[TOKUNO]
    facet = atlas.facets[TOKUNO]
    assert (list(atlas.facets), atlas.problems) == ([TOKUNO], ())
    for x, y in PLACES:
        assert (facet.land(x, y), facet.statics(x, y)) == (sketch.land(x, y), sketch.statics(x, y))
    assert facet.land_blocks(22, 0, 181)[4::196] == sketch.land_blocks(22, 0, 181)[4::196]
    assert atlas.tile_data.land(WATER) == TILE_DATA.land(WATER)
    for graphic, info in TILE_DATA.statics.items():
        assert atlas.tile_data.static(graphic) == info._replace(name=info.name[:20])
    assert (atlas.multis[0x64], atlas.multis[0x65]) == (HUT, [])


def test_names_are_hashed_as_the_game_does():
    assert name_hash("build/multicollection/housing.bin") == 0x126D1E99DDEDEE0A
    assert name_hash("Four score and seven years ago") == 0xCE7226E617770551


@pytest.mark.parametrize("kind", ["mul", "uop"])
def test_names_may_be_in_any_letter_case(copy, kind):
    folder = copy(kind)
    for path in list(folder.iterdir()):
        path.rename(path.with_name(path.name.swapcase()))
    atlas = open_game_files(folder)
    assert atlas.facets[TOKUNO].statics(0, 0)
    assert atlas.multis[0x64] == HUT


def test_an_outdated_mul_is_passed_over_in_a_uop_installation(copy):
    folder = copy("uop")
    blank(folder, TOKUNO, FACET_SIZES[TOKUNO])
    assert open_game_files(folder).facets[TOKUNO].land(0, 0).id == 0
    (folder / "MainMisc.uop").touch()
    assert open_game_files(folder).facets[TOKUNO].land(0, 0).id == ROCK


@pytest.mark.parametrize("width", [6144, 7168])
def test_trammel_falls_back_on_felucca_whose_width_is_told_by_its_size(copy, width):
    folder = copy("mul")
    blank(folder, 0, (width, 4096))
    facets = open_game_files(folder).facets
    assert [(facets[n].width, facets[n].height) for n in (0, 1)] == [(width, 4096)] * 2


def test_the_x_variant_is_another_edition(copy):
    folder = copy("mul")
    blank(folder, "4x", FACET_SIZES[TOKUNO])
    (folder / "map4x.mul").unlink()
    atlas = open_game_files(folder)
    newer = atlas.facet(Edition(TOKUNO, newer_areas=True))
    assert (newer.land(0, 0).id, newer.statics(0, 0)) == (ROCK, [])
    assert atlas.facet(Edition(TOKUNO)).statics(0, 0)


def test_patches_are_another_edition(copy):
    folder, block = copy("mul"), struct.pack("<I", 181 + 2)
    (folder / "mapdifl4.mul").write_bytes(block)
    (folder / "mapdif4.mul").write_bytes(bytes(4) + struct.pack("<Hb", WATER, -5) * 64)
    (folder / "stadifl4.mul").write_bytes(block + struct.pack("<I", 0))
    (folder / "stadifi4.mul").write_bytes(struct.pack("<6i", 0, 7, 0, -1, -1, 0))
    (folder / "stadif4.mul").write_bytes(struct.pack("<HBBbH", TREE, 1, 2, 3, 0))
    atlas = open_game_files(folder)
    plain, patched = atlas.facet(Edition(TOKUNO)), atlas.facet(Edition(TOKUNO, patched=True))
    assert (patched.land(9, 18), patched.statics(9, 18)) == ((WATER, -5), [Tile(9, 18, 3, TREE)])
    assert (patched.land(0, 0).id, patched.statics(0, 0)) == (ROCK, [])
    assert (plain.land(9, 18), plain.statics(9, 18)) == ((3, 0), [])


@pytest.mark.parametrize(
    ("kind", "name", "size", "words"),
    [
        ("mul", "tiledata.mul", -1, "tiledata.mul is damaged"),
        ("mul", "tiledata.mul", 0, "tiledata.mul is damaged"),
        ("mul", "map4.mul", -196, "map4.mul is cut short"),
        ("mul", "map4.mul", 0, "map4.mul is cut short"),
        ("mul", "map4.mul", 9_000_000, "map4.mul is of a size that is not known"),
        ("mul", "staidx4.mul", 1000, "staidx4.mul is cut short"),
        ("mul", "statics4.mul", -1, "statics4.mul is cut short"),
        ("uop", "map4LegacyMUL.uop", -1, "map4LegacyMUL.uop is cut short"),
        ("uop", "map4LegacyMUL.uop", 10, "map4LegacyMUL.uop is cut short"),
    ],
)
def test_a_file_of_the_wrong_size_is_named(copy, kind, name, size, words):
    folder = copy(kind)
    cut(folder / name, size)
    atlas, finding = check_terrain(folder)
    assert (atlas, finding.ok) == (None, False)
    assert words in finding.text
    assert "walls are learned" in finding.text


def test_what_is_missing_is_named(copy, tmp_path):
    with pytest.raises(UserError, match="cannot be read"):
        open_game_files(tmp_path / "nowhere")
    with pytest.raises(UserError, match=r"has no tiledata\.mul"):
        open_game_files(tmp_path)
    folder = copy("mul")
    (folder / "statics4.mul").unlink()
    with pytest.raises(UserError, match=r"has no statics4\.mul"):
        open_game_files(folder)


def test_one_damaged_file_does_not_take_the_rest_with_it(copy):
    folder = copy("uop")
    (folder / "map0LegacyMUL.uop").write_bytes(b"<html>Not found</html>" * 9)
    table_that_follows_itself = struct.pack("<4s8xQ8xIQ", b"MYP\0", 28, 0, 28)
    (folder / "MultiCollection.uop").write_bytes(table_that_follows_itself)
    atlas, finding = check_terrain(folder)
    assert list(atlas.facets) == [TOKUNO]
    assert finding.text.splitlines()[:2] == [
        "map0LegacyMUL.uop is not a UOP archive.",
        "MultiCollection.uop has a table of contents that makes no sense.",
    ]


@pytest.mark.parametrize("kind", ["mul", "uop"])
def test_scrambled_files_are_refused_or_walked_on(copy, kind):
    folder, random = copy(kind), Random(1)
    paths = sorted(folder.iterdir())
    for path in paths * 3:
        original = path.read_bytes()
        damaged = bytearray(original)
        for _ in range(random.choice([3, 200])):
            damaged[random.randrange(min(len(damaged), 1500))] = random.randrange(256)
        path.write_bytes(damaged)
        atlas, finding = check_terrain(folder)
        if atlas:
            route = finish(plan(Ground(atlas.facets[TOKUNO]), Spot(30, 9, 0), Goal(30, 200)))
            assert route[-1].to.place == (30, 200)
            assert all(isinstance(part, Tile) for part in atlas.multis.get(0x64, ()))
        else:
            assert path.name in finding.text
        del atlas
        path.write_bytes(original)
