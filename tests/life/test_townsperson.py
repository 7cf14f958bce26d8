"""The shipped stack."""

from importlib.resources import files

from tests.life.talkers import Square, names
from uoplugin.game.geometry import distance
from uoplugin.life.days.towns import Town
from uoplugin.practice.countryside import LANDMARKS, countryside
from uoplugin.practice.shard import walking
from uoplugin.practice.shard.species import SPECIES
from uoplugin.reflexes.events import VerbCrashed
from uoplugin.reflexes.trace import Entry

STACK = (files("uoplugin.instincts") / "townsperson.yaml").read_text()


def town_square():
    centre = LANDMARKS["town"]
    square = Square(atlas=countryside(), towns=[Town("Yew", centre, 10)])
    walking.teleport(square.visitor.realm, square.visitor.me, centre)
    for dx, name in enumerate(("Ann", "Tom", "Wilma", "Piers"), 1):
        square.member(name, dx, stack="", town="Yew", trade="baker")
    for each in square.cast:
        each.play(STACK)
    return square


def test_townsfolk_answer_hail_chat_and_go_about_with_no_model():
    square = town_square()
    assert "Tom" in names(square.ask("Tom, who are you?"))
    square.add_visitor("Carl", square.cast[0].me.place)
    square.run(600)
    done = {
        e.instinct for each in square.cast for e in each.events_of(Entry) if e.outcome == "done"
    }
    assert done >= {"answer", "hail", "chat", "notice", "day"}
    assert not any(each.events_of(VerbCrashed) for each in square.cast)


def test_a_monster_of_the_cast_is_no_threat():
    square = town_square()
    world = square.cast[0].core.world
    zombie = square.visitor.spawn(SPECIES["zombie"], 0, 1)
    world.fellows = {zombie.serial: "Mort"}
    square.run(0.1)
    assert not world.is_hostile(world.mobiles[zombie.serial])
    assert not (world.hostiles() or world.snapshot().hostiles)


def test_it_runs_from_a_monster():
    square = town_square()
    zombie = square.visitor.spawn(SPECIES["zombie"], 0, 1)
    square.run(4)
    assert all(distance(each.me.place, zombie.place) > 4 for each in square.cast)
