import pytest

from tests.world.scene import COW, HUMAN, ME, OTHER, ZOMBIE, Scene, X, Y
from uoplugin.protocol.from_shard.mobiles import (
    WAR,
    Bar,
    BondedStatus,
    Fighting,
    HealthBars,
    Hits,
    Mana,
    MobileDied,
    MobileMoved,
    MobileName,
    MobileStatus,
    PlayerPlaced,
    Swing,
)
from uoplugin.protocol.from_shard.player import (
    Buff,
    Opponent,
    PartyLeft,
    PartyMembers,
    SkillLevel,
    Skills,
)
from uoplugin.protocol.to_shard import Attack
from uoplugin.protocol.version import ClientVersion
from uoplugin.world.events import Died, Hurt, Resurrected
from uoplugin.world.things import Notoriety, Skill

SPARROW, GHOST = 6, 402


@pytest.mark.parametrize(
    ("body", "notoriety", "hostile"),
    [
        (ZOMBIE, Notoriety.ATTACKABLE, True),
        (HUMAN, Notoriety.MURDERER, True),
        (HUMAN, Notoriety.ENEMY, True),
        (SPARROW, Notoriety.ATTACKABLE, False),
        (COW, Notoriety.ATTACKABLE, False),
        (HUMAN, Notoriety.CRIMINAL, False),
        (ZOMBIE, Notoriety.INNOCENT, False),
        (ZOMBIE, Notoriety.ALLY, False),
        (ZOMBIE, Notoriety.INVULNERABLE, False),
        (GHOST, Notoriety.MURDERER, False),
    ],
)
def test_hostile_on_sight(body, notoriety, hostile):
    scene = Scene()
    assert scene.world.is_hostile(scene.meet(body, notoriety)) == hostile


@pytest.mark.parametrize("attack", [Opponent(OTHER), Swing(OTHER, ME), Fighting(OTHER, ME)])
def test_an_attacker_is_hostile_for_two_minutes(attack):
    scene = Scene()
    brigand = scene.meet(HUMAN)
    assert scene.play(attack, Opponent(0)).is_hostile(brigand)
    scene.now = 121
    assert not scene.play(Hits(ME, 90, 90)).is_hostile(brigand)


def test_a_cow_that_we_attack_is_hostile_only_when_it_fights_back():
    scene = Scene()
    cow = scene.meet(COW)
    assert not scene.play(Attack(OTHER), Opponent(OTHER), Swing(ME, OTHER)).is_hostile(cow)
    assert scene.play(MobileMoved(OTHER, COW, X, Y, flags=WAR, notoriety=3)).is_hostile(cow)


@pytest.mark.parametrize(
    "excuse",
    [
        PartyMembers((ME, OTHER)),
        MobileStatus(OTHER, "Rex", 25, 25, renamable=True),
        MobileDied(OTHER),
        BondedStatus(OTHER, dead=True),
    ],
)
def test_party_pets_and_the_dead_are_never_hostile(excuse):
    scene = Scene()
    monster = scene.meet(ZOMBIE, Notoriety.MURDERER)
    assert not scene.play(Swing(OTHER, ME), excuse).is_hostile(monster)


def test_a_kill_is_announced_and_ends_the_fight():
    scene = Scene()
    scene.meet(ZOMBIE)
    assert scene.play(Opponent(OTHER), MobileDied(OTHER)).opponent is None
    assert scene.kinds_of_event() == ["Appeared", "Attacked", "Killed"]


def test_a_mobile_is_named_for_its_body_until_the_shard_names_it():
    scene = Scene()
    zombie = scene.meet(ZOMBIE)
    assert (zombie.name, zombie.named) == ("a zombie", False)
    scene.play(MobileName(OTHER, "Old Tom"))
    assert (zombie.name, zombie.named) == ("Old Tom", True)


def test_a_fall_in_hits_hurts_but_a_lower_maximum_does_not():
    scene = Scene()
    scene.play(Hits(ME, 80, 80), Hits(ME, 73, 80), Hits(ME, 75, 80))
    assert scene.events == [Hurt(7)]


def test_death_goes_by_the_body():
    scene = Scene()
    scene.play(*(PlayerPlaced(ME, body, X, Y) for body in (GHOST, GHOST, HUMAN, ZOMBIE)))
    assert scene.events == [Died(), Resurrected()]


def test_the_flag_that_meant_poisoned_means_flying_from_client_7():
    moved = MobileMoved(ME, HUMAN, X, Y, flags=0x04)
    assert Scene(ClientVersion(6, 0, 14, 2)).play(moved).me.poisoned
    scene = Scene(ClientVersion(7, 0, 0))
    assert not scene.play(moved).me.poisoned
    assert scene.play(HealthBars(ME, (Bar(1, 2),)), MobileMoved(ME, HUMAN, X, Y)).me.poisoned
    assert scene.play(HealthBars(ME, (Bar(2, 0),))).me.poisoned


def test_the_mana_of_a_party_member_is_not_ours():
    assert Scene().play(Mana(ME, 40, 50), Mana(OTHER, 1, 25)).me.mana == 40


def test_the_weight_limit_is_worked_out_for_old_shards():
    status = MobileStatus(ME, "Edric", 90, 90, detail=3, strength=100)
    assert Scene().play(status).me.weight_max == 390


def test_skills_and_buffs_have_names():
    scene = Scene()
    levels = (SkillLevel(0, 5, 5), SkillLevel(25, 1005, 900), SkillLevel(900, 1, 1))
    me = scene.play(Skills(levels), Buff(ME, 1012), Buff(ME, 1069), Buff(ME, 1012, active=False)).me
    assert me.skills == {"alchemy": Skill(0.5, 0.5, 100), "magery": Skill(100.5, 90, 100)}
    assert me.buffs == {"healing"}


def test_the_party_shrinks_and_ends():
    scene = Scene()
    assert scene.play(PartyMembers((ME, 2, 3)), PartyLeft(3, (ME, 2))).party == {ME, 2}
    assert scene.play(PartyLeft(ME)).party == set()
