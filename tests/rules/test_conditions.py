"""Searches with filters, containers, friends and attackers, speech, and places."""

from dataclasses import replace

import pytest

from tests.rules.scenes import BACKPACK, Scene, condition, graphic
from uoplugin.game.geometry import Spot
from uoplugin.protocol.from_shard.dialogs import GumpShown
from uoplugin.protocol.from_shard.items import Equipped
from uoplugin.protocol.from_shard.mobiles import Swing
from uoplugin.protocol.from_shard.player import PartyMembers
from uoplugin.protocol.from_shard.talk import SYSTEM, Localized
from uoplugin.rules.context import Context
from uoplugin.rules.expression import Expression
from uoplugin.rules.scope import Scope, Unavailable
from uoplugin.world.afterlife import Whereabouts
from uoplugin.world.places import Landmark
from uoplugin.world.things import Layer, LineKind, Mobile, Notoriety


@pytest.fixture
def scene():
    return Scene()


def wear(scene, kind, layer):
    scene.apply(Equipped(BACKPACK + layer, graphic(kind), layer, 1))
    return scene.world.worn(layer)


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("nearest(mobiles, except=pets)", "an orc"),
        ('nearest(mobiles, except=[pets, "orc"])', "Iolo"),
        ("nearest(mobiles, except=opponent)", "Rex"),
        ("nearest(mobiles, except=[nearest(pets), hostiles, friends])", None),
        ("nearest(mobiles, where=it.poisoned)", "Iolo"),
        ("nearest(mobiles, where=it.hostile and opponent.war)", None),
        ("nearest(mobiles, where=nearest(pets) and it.pet, except=pets)", "an orc"),
        ("most_wounded([me, friends, pets])", "Iolo"),
        ("most_wounded([me, friends, pets], within=2)", "Rex"),
        ("most_wounded([me, opponent, hostiles])", "Dupre"),
        ("most_wounded(hostiles)", None),
    ],
)
def test_searches(scene, search, found):
    scene.mobile("Rex", 1, pet=True, hits=20, hits_max=25)
    scene.hostile("an orc", 2)
    scene.mobile("Iolo", 3, poisoned=True, hits=5, hits_max=25, notoriety=Notoriety.ALLY)
    assert getattr(scene.value(search), "name", None) == found


def test_what_is_ignored_is_hidden_from_searches_and_counts_for_a_time(scene):
    near, far = scene.hostile("near", 1), scene.hostile("far", 2)
    scene.scope.notes.ignore(near.serial, 0, 10)
    assert (scene.value("nearest(hostiles)"), scene.value("count(hostiles)")) == (far, 1)
    scene.scope.now = 10
    assert (scene.value("nearest(hostiles)"), scene.value("count(hostiles)")) == (near, 2)


def test_counts_in_the_bank_and_in_any_container(scene):
    with pytest.raises(Unavailable, match="the bank has not been opened"):
        scene.value("count(gold, in=bank)")
    bank = wear(scene, "box", Layer.BANK)
    chest = scene.drop("chest", 1, 1)
    scene.carry("gold", 5)
    scene.carry("gold", 70, inside=scene.carry("bag", inside=bank, opened=True))
    ruby = scene.carry("ruby", 2, inside=chest)
    chest.opened = True
    assert scene.holds("count(gold) == 5 and count(gold, in=bank) == 70")
    assert scene.holds("nearest(chest) and count(gems, in=it) == 2 and not count(gold, in=it)")
    assert scene.value("find(gems, in=nearest(chest))") is ruby


def test_find_picks_among_what_is_carried(scene):
    scene.carry("black pearl", 3)
    plenty = scene.carry("garlic", 30)
    assert scene.value("find(reagents, where=it.amount > 9)") is plenty
    assert scene.value("find(reagents, except=black pearl)") is plenty
    assert scene.holds("find(garlic) in [gold, black pearl, reagents] and it == garlic")
    assert scene.value("count([garlic, black pearl, reagents])") == 33
    assert not scene.holds("worn([shovel, pickaxe]) or nearest([gold, gems])")
    assert not scene.holds("find(garlic) in gems or find(gold)")


def test_weight_and_what_is_worn(scene):
    me = scene.world.me
    me.weight, me.weight_max = 90, 360
    wear(scene, "shields", Layer.TWO_HANDED)
    assert scene.holds("me.weight_percent == 25 and not (wielded or me.mounted or worn(katana))")
    wear(scene, "katana", Layer.ONE_HANDED), wear(scene, "bag", Layer.MOUNT)
    assert scene.holds("wielded == katana and me.mounted and worn(weapons)")


def test_friends_are_listed_or_in_the_party_or_allied_and_never_hostile(scene):
    scene.hostile("Red Ann", 1), scene.hostile("Bob", 2, serial=0x77), scene.hostile("Ann", 5)
    scene.mobile("ally", 3, notoriety=Notoriety.ALLY)
    scene.apply(PartyMembers((1, scene.mobile("mate", 4).serial)))
    scene.world.sides.friends = frozenset({"red ann", 0x77})
    assert [each.name for each in scene.value("friends")] == ["Red Ann", "Bob", "ally", "mate"]
    assert [each.name for each in scene.value("hostiles")] == ["Ann"]


def test_attackers_are_remembered_for_two_minutes(scene):
    first, second = scene.mobile("first", 1), scene.mobile("second", 5)
    scene.apply(Swing(first.serial, 1), time=0)
    scene.apply(Swing(second.serial, 1), time=30)
    scene.scope.now = 40
    assert (scene.value("attacker()"), scene.value("attacker(in_last=5s)")) == (second, None)
    assert scene.value("nearest(attackers)") is first
    scene.scope.now = 120
    assert scene.value("attackers") == [second]


def test_corpses_leave_out_the_characters_own(scene):
    own, other = scene.drop("corpse", 400, 1), scene.drop("corpse", 3, 2)
    assert not scene.holds("me.has_corpse")
    scene.world.afterlife.graves = [Whereabouts(own.serial, 0, Spot(101, 100, 0))]
    assert (scene.value("corpses"), scene.value("me.has_corpse")) == ([other], True)


def test_heard_by_whom_and_how_recently(scene):
    scene.apply(PartyMembers((1, 0x99)))
    scene.say("help", scene.mobile("Stranger", 1), time=1)
    scene.say("help!", kind=LineKind.PARTY, serial=0x99, name="Far", time=2)
    scene.scope.now = 10
    assert scene.value('heard("help", by=party)').name == "Far"
    assert scene.value('heard("help", by=["stranger", pets])').name == "Stranger"
    assert not scene.holds('heard("help", by=pets) or heard("help", in_last=8s)')
    scene.scope.heard_after = scene.world.last_line
    assert scene.holds('heard("help", in_last=9 s) and it.friend and not heard("help")')


def test_messages_are_the_shards_and_a_stranger_cannot_forge_one(scene):
    scene.say("The world is saving", scene.mobile("System", 1))
    assert not scene.holds('message("saving")')
    scene.say("The world is saving", serial=SYSTEM, name="System")
    scene.apply(Localized(503040))
    assert scene.holds('message("saving")') and scene.holds('message("x", 503040)')
    assert not scene.holds('message(503041) or heard("saving", by="nobody")')
    assert condition("message(503040)").explain(scene.scope) == "message(503040) is true"


def test_gump(scene):
    assert not scene.holds('gump("resurrect")')
    scene.apply(GumpShown(1, 0x77, layout="{ text 0 0 0 0 }", texts=("Resurrect now?",)))
    assert scene.holds('gump("resurrect") and gump(0x77) and not gump("vendor")')


def test_near_a_place(scene):
    assert scene.holds('near([103, 100]) and not near([104, 100]) and not near("the bank")')
    with pytest.raises(Unavailable, match="not on the character's map"):
        scene.value('distance("the bank")')
    scene.world.places.add(Landmark("bank", 0, 110, 100))
    assert scene.holds('near("The Bank", within=10) and distance("bank", [112, 100]) == 2')


def test_a_shard_may_forbid_checking_peoples_health(scene):
    scene.mobile("Iolo", 1, body=400, hits=1, hits_max=25)
    dog = scene.mobile("Rex", 2, body=217, hits=9, hits_max=25)
    scene.world.restrictions = 1 << 25
    assert scene.value("most_wounded(mobiles)") is dog
    with pytest.raises(Unavailable, match="does not allow"):
        scene.value("nearest(people).hits_percent")


def test_a_mobile_behind_a_wall_is_in_view_but_not_in_sight(stage):
    stage.visit("house")
    stage.teleport(8, -3)
    near, beyond = stage.spawn("sheep", 1, 0, still=True), stage.spawn("sheep", -16, 0, still=True)
    scope, seen = Scope(stage.world), Expression("it.in_sight", Context(it=Mobile))
    assert [seen.holds(replace(scope, it=each)) for each in (near, beyond)] == [True, False]
