import pytest

from uoplugin.api.life import Person, Persona
from uoplugin.game.geometry import Direction, Place
from uoplugin.practice.shard import view as combat_view
from uoplugin.practice.shard import wounds
from uoplugin.practice.shard.species import SPECIES
from uoplugin.practice.village import Village
from uoplugin.protocol.to_shard import Attack, SetWarMode

LISTENING = "{name: s, instincts: [{name: listen, when: addressed, do: [wait: 1s]}]}"
WARY = """
name: s
instincts: [{name: cry, when: 'nearest(mobiles, where=regard(it) < -20)', do: [say: Guards!]}]
"""


class Street:
    def __init__(self, memory):
        self.village = Village(memory=memory)
        self.bob = self.village.add_visitor("Bob", Place(1005, 1005))
        self.ann = self.village.add(Persona(name="Ann"), Place(1005, 1006), LISTENING)
        self.cy = self.village.add(Persona(name="Cy"), Place(1008, 1008), LISTENING)
        self.village.run(2)

    def view_of_bob(self, who="Ann"):
        known = self.village.society.recall(who, Person(self.bob.me.serial, ""), "").result().known
        return known and (known.regard, *known.deeds)

    def says(self, text, then=2):
        self.bob.player.type(text)
        self.village.run(then)


@pytest.fixture
def street(tmp_path):
    return Street(tmp_path / "town.db")


def test_an_attack_is_held_against_the_attacker_once_and_after_a_restart(street):
    mood = street.ann.core.life.mood.level
    street.bob.player.send(Attack(street.ann.me.serial))
    street.village.run(6)
    assert (street.view_of_bob(), street.view_of_bob("Cy")) == ((-50, "attacked me"), None)
    assert street.ann.core.life.mood.level < mood - 0.3
    street.bob.player.send(SetWarMode(False))
    street.village.restart()
    for each in street.ann, street.cy:
        each.play(WARY)
    street.village.run(2)
    assert {line.name for line in street.bob.core.world.journal if "Guards" in line.text} == {"Ann"}


def test_hitting_back_is_no_attack(street):
    street.bob.player.send(SetWarMode(True))
    street.ann.player.send(Attack(street.bob.me.serial))
    street.village.run(6)
    assert street.ann.me.hits < street.ann.me.hits_max and street.view_of_bob() is None


def test_a_bandage_counts_once_in_a_while(street):
    bandages = street.bob.give("bandage", 5)
    for _ in range(2):
        street.ann.hurt(30)
        street.bob.player.use(bandages, on=street.ann.me)
        street.village.run(6)
    assert (bandages.amount, street.view_of_bob()) == (3, (10, "bandaged me"))


def test_an_insult_counts_with_the_one_addressed(street):
    street.says("Cy, you fool")
    assert (street.view_of_bob(), street.view_of_bob("Cy")) == (None, (-10, "insulted me"))


def test_no_number_of_thanks_makes_a_friend(street):
    for _ in range(8):
        street.says("thank you, Ann", then=3601)
    assert street.view_of_bob() == (10, "thanked me")


@pytest.mark.parametrize(
    ("swings", "victim", "view"),
    [
        (True, "zombie", (3, "slew a monster before my eyes")),
        (True, "Ann", (-30, "killed an innocent before my eyes")),
        (True, "sheep", None),
        (False, "Ann", None),
    ],
)
def test_a_kill_counts_with_a_witness_who_saw_the_blow(street, swings, victim, view):
    bob = street.bob
    if victim == "Ann":
        being = street.ann.me
    else:
        street.ann.teleport(0, 30)
        being = bob.spawn(SPECIES[victim], 0, 1)
    bob.player.send(SetWarMode(True))
    bob.me.direction = Direction.SOUTH
    street.village.run(0.1)
    if swings:
        combat_view.swing(bob.realm, bob.me, being)
    wounds.hurt(bob.realm, being, 1000, None)
    street.village.run(1)
    assert street.view_of_bob("Cy") == view
