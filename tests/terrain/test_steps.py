"""The step rule and the line of sight, against the verdicts of a real server."""

import json
from functools import cache
from pathlib import Path

import pytest

from uoplugin.errors import UserError
from uoplugin.game.geometry import Spot, Tile
from uoplugin.protocol.codec import Codec
from uoplugin.protocol.from_shard.login import LoginConfirmed
from uoplugin.protocol.version import LATEST
from uoplugin.terrain.atlas import Atlas
from uoplugin.terrain.ground import Ground
from uoplugin.terrain.sketch import Sketch
from uoplugin.world.things import Item
from uoplugin.world.world import World

HERE = Path(__file__).parent
GROUND = json.loads((HERE / "ground.json").read_text())
FURNISHED = json.loads((HERE / "furnished.json").read_text())


@cache
def furnished(facet, ghost=False):
    sketch = Sketch.from_description(FURNISHED["ground"])
    multis = {int(key): [Tile(*p) for p in parts] for key, parts in FURNISHED["multis"].items()}
    world, codec = World(), Codec(LATEST)
    world.atlas = Atlas({facet: sketch}, sketch.tile_data, multis)
    world.apply(LoginConfirmed(1, 402 if ghost else 400, 15, 15), 0)
    world.me.facet = facet
    for packet in FURNISHED["packets"][facet]:
        world.apply(codec.from_shard(bytes.fromhex(packet)), 0)
    return world.footing


def test_every_step_on_bare_ground_is_judged_as_by_the_server():
    ground = Ground(Sketch.from_description(GROUND))
    verdicts = [json.loads(line) for line in (HERE / "steps.jsonl").read_text().splitlines()]
    ours = [ground.step(Spot(v["x"], v["y"], v["z"]), v["direction"]) for v in verdicts]
    assert len(ours) == 2000
    assert ours == [verdict["new_z"] for verdict in verdicts]


def test_so_is_every_step_among_items_doors_and_houses_by_the_living_and_the_dead():
    ours = [
        furnished(facet, bool(ghost)).step(Spot(x, y, z), direction)
        for facet, x, y, z, direction, ghost, _ in FURNISHED["steps"]
    ]
    assert ours == [step[-1] for step in FURNISHED["steps"]]


def test_so_is_every_line_of_sight():
    kinds = {
        "mobile": Spot,
        "tile": Tile,
        "item": lambda x, y, z, graphic: Item(1, x=x, y=y, z=z, graphic=graphic),
    }
    ours = [
        furnished(facet).in_sight(Spot(*viewer), kinds[kind](*target))
        for facet, viewer, kind, target, _ in FURNISHED["sights"]
    ]
    assert ours == [sight[-1] for sight in FURNISHED["sights"]]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"origin": {"x": 1}}, "lacks 'y'"),
        ({"origin": {"x": 7160, "y": 0}}, "off a map"),
        ({"land": [[{"id": 3, "z": 200}]]}, "is wrong"),
        ({"static_data": []}, "is wrong"),
    ],
)
def test_a_wrong_description_is_refused(change, words):
    with pytest.raises(UserError, match=words):
        Sketch.from_description(GROUND | change)


def test_the_manuals_example_holds():
    page = (HERE.parents[1] / "docs" / "terrain.md").read_text(encoding="utf-8")
    names = {}
    exec(page.split("```python")[1].split("```")[0], names)
    assert names["ground"].levels(101, 200) == [2]
