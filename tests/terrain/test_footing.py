"""The ground as the world keeps it, from packets."""

import struct

import pytest

from tests.world.scene import HUMAN, ME, Scene, X, Y, login
from uoplugin.game.geometry import Direction, Spot, Tile
from uoplugin.practice.arena import Arena
from uoplugin.practice.countryside_tiles import FLOOR, STAIR, STONE_WALL, tile_data
from uoplugin.protocol.from_shard.houses import (
    HouseDesign,
    HouseRevision,
    MapPatches,
    PatchCounts,
    Plane,
)
from uoplugin.protocol.from_shard.items import MULTI, GroundItem, Removed
from uoplugin.protocol.from_shard.login import CharacterList
from uoplugin.protocol.from_shard.mobiles import PlayerPlaced
from uoplugin.protocol.from_shard.player import FacetChanged, StepAccepted
from uoplugin.protocol.to_shard import Step
from uoplugin.protocol.to_shard.houses import HouseDesignRequest
from uoplugin.protocol.version import LATEST
from uoplugin.terrain.atlas import Atlas, Edition
from uoplugin.terrain.moves import Goal
from uoplugin.terrain.pace import finish
from uoplugin.terrain.sketch import Sketch

THING, FOUNDATION, DOOR = 0x4000_0100, 0x13EC, 0x6A5
HERE, NORTH = Spot(X, Y, 0), Direction.NORTH


def mapped(sketch=None, **more):
    scene, sketch = Scene(), sketch or Sketch(tile_data())
    corners = [Tile(-3, -3, 7, FLOOR), Tile(3, 3, 7, FLOOR)]
    scene.world.atlas = Atlas({0: sketch}, sketch.tile_data, {FOUNDATION: corners}, **more)
    return scene


def test_the_height_follows_the_steps():
    sketch = Sketch(tile_data())
    for step in range(3):
        sketch.add(X, Y - 1 - step, 5 * step, STAIR)
    scene = mapped(sketch)
    scene.play(Step(NORTH, 0), Step(NORTH, 1), Step(NORTH, 2), StepAccepted(0))
    assert (scene.world.me.z, scene.world.steps.spot) == (2, (X, Y - 3, 12))


def test_a_step_that_the_map_forbids_but_the_shard_accepts_is_followed():
    sketch = Sketch(tile_data())
    sketch.add(X, Y - 1, 9, FLOOR)
    scene = mapped(sketch)
    scene.play(Step(NORTH, 0), StepAccepted(0))
    assert scene.world.steps.spot == (X, Y - 1, 9)


@pytest.mark.parametrize("make", [Scene, mapped])
def test_a_door_is_in_the_way_until_it_goes(make):
    scene = make()
    footing = scene.world.footing
    scene.play(GroundItem(THING, DOOR, X, Y - 1))
    assert (footing.step(HERE, NORTH), footing.step(HERE, NORTH, open_doors=True)) == (None, 0)
    assert footing.door_at(Spot(X, Y - 1, 0)).serial == THING
    assert footing.door_at(Spot(X, Y - 1, 20)) is None
    scene.play(Removed(THING))
    assert footing.step(HERE, NORTH) == 0


def test_without_a_map_of_the_facet_the_land_is_open_and_level():
    scene = mapped()
    footing, start = scene.world.footing, Spot(X, Y, 37)
    scene.play(FacetChanged(3), PlayerPlaced(ME, HUMAN, *start))
    assert (footing.known, footing.land(X, Y), footing.step(start, NORTH)) == (False, None, 37)
    assert footing.in_sight(start, Spot(X + 5, Y, -60))
    assert finish(footing.plan(start, Goal(X + 300, Y), blocked=lambda at, _: at != start)) is None
    assert finish(footing.plan(start, Goal(X + 300, Y, 0)))[-1].to == (X + 300, Y, 37)


def test_a_custom_house_is_asked_for_once_and_takes_its_foundations_place():
    scene = mapped()
    footing = scene.world.footing
    scene.play(GroundItem(THING, FOUNDATION, X, Y, 1, nature=MULTI), HouseRevision(THING, 1))
    assert footing.statics(X + 3, Y + 3) == [Tile(X + 3, Y + 3, 8, FLOOR)]
    assert [footing.houses.question() for _ in range(2)] == [HouseDesignRequest(THING), None]

    upstairs = Plane(1, 2, struct.pack(">Hbb", STONE_WALL, -1, 2) + b"\0")
    scene.play(HouseDesign(THING, 1, (upstairs,)), HouseRevision(THING, 1))
    assert footing.statics(X + 3, Y + 3) == []
    assert footing.statics(X - 1, Y + 2) == [Tile(X - 1, Y + 2, 28, STONE_WALL)]
    assert footing.houses.question() is None

    scene.play(HouseRevision(THING, 2), HouseDesignRequest(THING))
    assert footing.houses.question() is None


def test_the_shard_chooses_the_edition_of_the_map():
    editions = {Edition(0, patched=True): Sketch(z=1), Edition(0, newer_areas=True): Sketch(z=2)}
    scene = mapped(editions=editions)
    for counts, z in ((PatchCounts(0, 0), 0), (PatchCounts(0, 5), 1)):
        scene.play(MapPatches((counts,)))
        assert scene.world.footing.land(X, Y).z == z
    scene.play(CharacterList(bytes(2) + struct.pack(">I", 0x8000)), *login())
    assert scene.world.footing.land(X, Y).z == 2


def test_the_core_asks_for_a_design_while_it_plays():
    arena = Arena()
    arena.core.world.atlas = Sketch().atlas()
    arena.play("instincts: [{name: rest, do: [wait: 9s]}]")
    arena.run(1)
    arena.core.receive(HouseRevision(THING, 1).encode(LATEST), arena.now)
    arena.run(3)
    assert [each.packet for each in arena.sent(HouseDesignRequest)] == [HouseDesignRequest(THING)]
