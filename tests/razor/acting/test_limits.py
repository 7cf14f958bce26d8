"""Scripts that the model wrote, and scripts that are pre-empted."""

from dataclasses import replace

import pytest

from tests.practice.wire import seen_by_client
from tests.razor.scripting import instinct, playing, shown
from tests.reflexes.playing import DUMMY, equipped, stack
from uoplugin.practice.shard import species
from uoplugin.protocol import to_shard as out
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.reflexes.trace import Finished
from uoplugin.rules.terms import Permission

PINNED = "- name: patch\n  pinned: true\n  when: me.hits < 10\n  do:\n    - bandage\n"
HEALER = "- name: patch\n  when: me.hits_percent < 80\n  do:\n    - bandage\n"


def beside_players(arena, players, models):
    """Plays the player's instincts, and below them a script of the model's."""
    arena.core.model_limits.allow = frozenset({Permission.GIVE})
    arena.catch_up()
    theirs, ours = stack(players), stack(instinct(models, name="model"), by_model=True)
    arena.play(replace(theirs, instincts=(*theirs.instincts, *ours.instincts)))
    arena.run(8)
    return next(each for each in arena.events_of(Finished) if each.instinct == "model").cause


@pytest.mark.parametrize(
    ("script", "left"),
    [
        ("lifttype bandage 10; droprelloc 1 0", 10),
        ("lifttype bandage 10; drop backpack; wait 300; lifttype bandage 2; droprelloc 1 0", 8),
    ],
)
def test_the_model_cannot_drop_what_a_pinned_instinct_needs(script, left):
    arena = equipped()
    cause = beside_players(arena, PINNED, script)
    assert ("must be left for the pinned" in cause) == (left == 10)
    assert arena.count("bandage") == left


@pytest.mark.parametrize("script", ["setskill magery down", "virtue honor", "setability stun"])
def test_the_model_may_send_only_what_its_verbs_could(script):
    assert "the model's rules may not send" in beside_players(equipped(), PINNED, script)


def test_the_model_does_not_set_the_players_last_target():
    arena = equipped()
    arena.spawn(species.ZOMBIE, 9, 0)
    players = instinct("wait 2000; hotkey 'Attack Last Target'")
    assert beside_players(arena, players, "target closest") == ""
    assert "New target set." in shown(arena)
    assert arena.sent(out.Attack, by="script") == []


@pytest.mark.parametrize(
    "script", ["hotkey 'Grab Item'; wait 400", "dclick backpack; hotkey 'Grab Item'"]
)
def test_a_grab_outlasts_a_pre_emption(script):
    arena = equipped()
    gold = arena.lay("gold", 1, 0, 30)
    arena.catch_up()
    playing(f"{script}; target {gold.serial}", above=HEALER, arena=arena)
    arena.after(0.3, lambda: arena.hurt(40))
    arena.run(20)
    assert (arena.count("gold"), arena.count("bandage") < 10) == (30, True)


def test_an_organizer_carries_on_after_a_pre_emption():
    arena = equipped()
    chest = arena.lay("chest", 1, 0)
    arena.catch_up()
    setup = f"setvar! organizer1_bag {chest.serial}; createlist organizer1"
    script = f"{setup}; pushlist organizer1 'garlic|ginseng|nightshade|black pearl'; organizer 1"
    playing(script, above=HEALER, arena=arena)
    arena.after(2, lambda: arena.hurt(40))
    arena.run(20)
    senders = [each.by for each in arena.sent(out.Lift) + arena.sent(out.DoubleClick, by="patch")]
    assert senders[:5] == [*["script"] * 4, "patch"]
    assert arena.sent(out.DoubleClick, by="patch")[0].time < arena.sent(out.Lift)[-1].time
    assert arena.count("garlic") == arena.count("black pearl") == 0


def test_the_model_cannot_drop_in_one_script_what_it_lifted_in_another():
    arena = equipped()
    models = "lifttype bandage 10\n    - razor: |\n        droprelloc 1 0"
    text = instinct("LINES", name="model").replace("LINES", models)
    arena.core.model_limits.allow = frozenset({Permission.GIVE})
    arena.play(stack(PINNED + text, by_model=True))
    arena.run(5)
    assert "in one script" in shown(arena)[-1]
    assert arena.count("bandage") == 10


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("hotkey 'Bandage Self'", "bandage"),
        ("dclicktype 'clean bandage%s%'", "bandage"),
        ("if findtype 3617 backpack as it; dclick it; endif", "bandage"),
        ("potion heal", "heal potion"),
        ("hotkey 'Drink Cure'", "cure potion"),
        ("hotkey 'Greater Heal'", "garlic"),
        ("hotkey '> Smart Heal/Cure Self'", "garlic"),
    ],
)
def test_a_pinned_script_reserves_what_it_uses(line, kind):
    pinned = instinct(line, keys="pinned: true\n  when: me.hits < 10")
    cause = beside_players(equipped(), pinned, f"lifttype '{kind}' 999; droprelloc 1 0")
    assert "must be left for the pinned" in cause


@pytest.mark.parametrize("line", ["dress fight", "hotkey 'Dress: fight'", "undress fight"])
def test_the_model_cannot_name_the_outfit_of_a_players_script(line):
    arena = equipped()
    players = instinct(line, keys="pinned: true\n  when: me.hits < 10")
    models = "- {name: model, once: true, do: [remember_outfit: fight]}\n"
    arena.play(stack(players + models, by_model=True))
    arena.run(2)
    assert "only the player may give it" in arena.events_of(Finished)[0].cause


def test_the_model_cannot_keep_someones_words_from_the_player():
    arena = equipped()
    warden, packets = arena.spawn(DUMMY, 2), seen_by_client(arena)
    arena.after(3, lambda: arena.say(warden, "Are you there?"))
    arena.catch_up()
    arena.play(stack(instinct(f"getlabel {warden.serial} label; replay"), by_model=True))
    arena.run(5)
    assert "Are you there?" in [each.text for each in packets if isinstance(each, Said)]
