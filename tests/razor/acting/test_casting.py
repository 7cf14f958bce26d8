"""Spells, skills and fighting."""

import pytest

from tests.razor.acting.playing import make_mage, play
from uoplugin.game.bans import Ban
from uoplugin.game.layers import Layer
from uoplugin.game.skills import SKILL_TARGETS, SKILLS
from uoplugin.game.spells import SPELLS_BY_ID
from uoplugin.protocol import to_shard as out
from uoplugin.razor.vocabulary import vocabulary


def test_every_spell_and_usable_skill_is_a_hotkey():
    names = {*SKILL_TARGETS, *(spell.name for spell in SPELLS_BY_ID.values())}
    assert names <= vocabulary().hotkeys.keys()


@pytest.mark.parametrize(
    ("line", "packet"),
    [
        ("cast 'Summ. Creature'", out.Cast(40)),
        ("cast mindblast", out.Cast(37)),
        ("cast 2", out.Cast(2)),
        ("hotkey 'Water Elemental'", out.Cast(64)),
        ("useskill 'itemId'", out.UseSkill(SKILLS.index("item identification"))),
        ("hotkey 'Remove Trap'", out.UseSkill(SKILLS.index("remove trap"))),
        ("setskill 'Taste Identification' lock", out.LockSkill(36, 2)),
        ("virtue valor", out.InvokeVirtue(3)),
        ("setability stun", out.ToggleStun()),
        ("hotkey 'Toggle Disarm (Pre-AOS)'", out.ToggleDisarm()),
        ("hotkey 'Resynchronize Client'", out.Resync()),
        ("hotkey 'Party: Add'", out.PartyInvite()),
    ],
)
def test_a_name_gives_its_packet(stage, line, packet):
    assert play(stage, line).sent[:1] == [packet]
    stage.catch_up()  # A real shard ends the connection for a packet that it cannot read.


def test_a_skill_is_used_again_once_the_shard_allows(stage):
    stage.skill("hiding", 100)
    played = play(stage, "skill anatomy; wft; target self; useskill Hiding; skill tactics")
    assert played.sent[-1] == out.UseSkill(SKILLS.index("hiding"))
    assert played.told("cannot be used by itself")
    assert stage.happens(lambda: stage.world.me.hidden, 2)
    assert play(stage, "skill last").sent[0] == played.sent[-1]


def test_a_weapon_is_put_away_for_magery_unless_the_shard_forbids_that(practice):
    make_mage(practice)
    sword = practice.wear("longsword")
    assert play(practice, "cast heal; wft; target cancel").kinds == "Lift Drop Cast TargetAnswer"
    assert sword.serial in (each.serial for each in practice.world.carried())
    practice.wear("longsword")
    practice.arena.restrict(Ban.UNEQUIPPING_TO_CAST)
    assert play(practice, "hotkey 'Last Spell'; wft; target cancel").kinds == "Cast TargetAnswer"


@pytest.mark.parametrize("line", ["interrupt", "interrupt outertorso", "hotkey '> Interrupt'"])
def test_a_cast_is_interrupted(stage, line):
    make_mage(stage)
    robe = stage.wear("robe")
    played = play(stage, f"cast 'flamestrike'; wait 300; {line}; wft 3000; target self")
    assert played.kinds == "Cast Lift Equip"
    assert stage.world.worn(Layer.OUTER_TORSO).serial == robe.serial


@pytest.mark.parametrize(
    ("name", "wound", "poisoned", "spell"),
    [("Smart Heal", 10, False, 4), ("Smart Heal", 50, False, 29), ("Mini-Heal", 0, True, 11)],
)
def test_a_heal_or_cure_aims_itself(stage, name, wound, poisoned, spell):
    make_mage(stage)
    stage.poison(0) if poisoned else stage.hurt(wound)
    played = play(stage, f"hotkey '> {name}/Cure Self'")
    assert (played.sent[0].spell, played.aimed_at) == (spell, [stage.world.me.serial])


def test_a_heal_that_is_refused_does_not_aim_an_older_cursor(practice):
    practice.set(mana=0)
    practice.hurt(20)
    played = play(practice, "skill anatomy; wft; hotkey '> Mini-Heal/Cure Self'; wait 3000")
    assert played.kinds == "UseSkill Cast"


def test_war_mode_and_an_attack(stage):
    sheep = stage.spawn("sheep", 3, 0, still=True)
    played = play(stage, "warmode on; attack backpack; attack sheep", sheep=sheep)
    assert played.sent == [out.SetWarMode(True), out.Attack(sheep.serial)]
    assert stage.world.me.war
    assert stage.world.opponent == sheep.serial
    play(stage, "hotkey 'Toggle War/Peace'")
    assert not stage.world.me.war
    assert "not a serial" in play(stage, "attack nobody").outcome


def test_a_special_move_is_readied_and_put_away(stage):
    stage.wear("longsword")
    played = play(stage, "setability primary; setability secondary on; setability primary off")
    assert [each.ability for each in played.sent] == [1, 3, 0]


def test_a_turn_and_then_steps(stage):
    play(stage, "walk north; walk north")
    x, y = stage.at()
    play(stage, "walk 'Down'; walk southeast; walk down")
    assert stage.at() == (x + 2, y + 2)
