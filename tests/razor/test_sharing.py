"""A script among other instincts: its channels, pre-emption and pace."""

from random import Random

import pytest

from tests.razor.scripting import instinct, output, playing, shown
from tests.reflexes.playing import DUMMY, equipped, first, said, stack, trace
from uoplugin.game.bans import Ban
from uoplugin.game.geometry import Direction
from uoplugin.protocol import to_shard as out
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.protocol.packet import Packet
from uoplugin.rules.terms import Channel

DRINK = "- {name: drink, when: me.hits_percent < 90, once: true, do: [drink: heal potion]}\n"
HEAL = "- {name: heal, when: me.hits_percent < 90, once: true, do: [cast: {spell: heal, at: me}]}\n"


def kinds(arena, by="script"):
    return [type(sent.packet) for sent in arena.sent(Packet, by)]


def clicks(arena):
    return [sent.packet.serial for sent in arena.sent(out.DoubleClick, "script")]


def aims(arena):
    return [sent for sent in arena.sent(out.TargetAnswer, "script") if not sent.packet.cancels]


def test_statements_take_no_time():
    arena = playing("setvar! a 1\n" * 20 + "cast 'cure'")
    start = arena.now
    arena.run(1)
    assert arena.sent(out.Cast)[0].time == start


def test_it_holds_nothing_while_it_merely_waits():
    arena = playing("say hi\ncast cure\nwft\ntarget self\nwait 9 sec")
    arena.run_until(lambda: arena.sent(out.Cast))
    assert arena.core.holders() == {Channel.HANDS: "script", Channel.LEGS: "script"}
    arena.run(3)
    assert len(aims(arena)) == 1
    assert arena.core.holders() == {}
    assert arena.core.why("script")[0] == "script is running: line 10, wait 9 sec"


def test_an_open_cursor_keeps_the_hands_from_weaker_instincts():
    arena = playing("cast cure\nwft\nwait 3 sec\ntarget self", below=DRINK)
    arena.hurt(30)
    arena.run(3)
    assert arena.core.holders() == {Channel.HANDS: "script"}
    arena.run(3)
    assert aims(arena)[0].time <= arena.sent(out.DoubleClick, "drink")[0].time


@pytest.mark.parametrize("hurt_after", [0.01, 0.3, 1.5, 2.9])
def test_a_cast_whose_cursor_was_lost_is_repeated(hurt_after):
    script = "say once\ncast cure\nwft\nsay twice\nwait 3 sec\ntarget self\nsysmsg done"
    arena = playing(script, above=HEAL)
    arena.after(hurt_after, lambda: arena.hurt(30))
    arena.run(15)
    assert arena.sent(out.Cast, "script")[-1].time > arena.sent(out.Cast, "heal")[-1].time
    assert len(aims(arena)) == 1
    assert "heal: cast heal at me: done" in trace(arena)
    assert (said(arena), shown(arena)) == (["once", "twice"], ["done"])


def test_a_use_whose_cursor_was_lost_is_repeated():
    arena = playing("dclicktype bandage\nwft\nwait 2 sec\ntarget self", above=DRINK)
    arena.after(1, lambda: arena.hurt(30))
    arena.run(6)
    assert clicks(arena).count(first(arena, "bandage").serial) == 2
    assert len(aims(arena)) == 1


def test_a_use_that_brings_no_cursor_is_not_repeated():
    arena = equipped()
    potion = first(arena, "cure potion").serial
    playing(f"dclick {potion}\nwait 2 sec\nsysmsg done", above=HEAL, arena=arena)
    arena.after(0.01, lambda: arena.hurt(30))
    arena.run(6)
    assert kinds(arena) == [out.DoubleClick]
    assert shown(arena) == ["done"]


def test_an_item_that_was_put_back_is_lifted_again_and_dropped_once():
    arena = equipped()
    dagger, bag = arena.give("dagger"), arena.give("bag")
    script = f"lifttype dagger\nwait 2 sec\ndrop {bag.serial} -1 -1 0\nwait 2 sec"
    playing(script, above=DRINK, arena=arena)
    arena.after(1.5, lambda: arena.hurt(30))
    arena.run(8)
    into_bag = [each for each in arena.sent(out.Drop) if each.packet.container == bag.serial]
    assert (len(arena.sent(out.Lift, "script")), len(into_bag)) == (2, 1)
    assert arena.core.world.items[dagger.serial].parent == bag.serial
    assert "drink: drink heal potion: done" in trace(arena)


@pytest.mark.parametrize("seed", range(12))
def test_every_round_is_done_once_however_it_is_pre_empted(seed):
    chance = Random(seed)
    arena = equipped(lag=chance.choice((0.0, 0.05, 0.15)), seed=seed)
    bag = arena.give("bag")
    daggers = [arena.give("dagger").serial for _ in range(4)]
    arena.give_reagents()
    script = "dclick backpack\nwait 1 sec\n" + "".join(
        f"lift {dagger}\nwait 700\ndrop {bag.serial} -1 -1 0\n"
        "cast cure\nwft\nwait 700\ntarget self\nwait 300\n"
        for dagger in daggers
    )
    steps = "[cast: {spell: night sight, at: me}]", "[use: heal potion]"
    above = f"- {{name: other, when: 'heard(\"now\")', do: {steps[seed % 2]}}}\n"
    playing(script + "sysmsg done", above=above, arena=arena)
    caller = arena.spawn(DUMMY, 3)
    for _ in range(6):
        arena.after(chance.uniform(0, 25), lambda: arena.say(caller, "now"))
    arena.run(90)
    into_bag = [each for each in arena.sent(out.Drop) if each.packet.container == bag.serial]
    assert [each.packet.serial for each in into_bag] == daggers
    assert (len(aims(arena)), shown(arena)) == (4, ["done"])
    assert any("pre-empted" in line for line in trace(arena))


@pytest.mark.parametrize(
    "body", ["", "overhead hi", "dclicktype 'cure potion'", "cast cure", "dclick backpack"]
)
def test_a_loop_with_no_wait_does_not_starve_a_stronger_instinct(body):
    arena = playing(f"while hp > 0\n{body}\nendwhile", above=DRINK)
    arena.run(2.1)
    arena.hurt(30)
    assert arena.happens(lambda: arena.sent(out.DoubleClick, "drink"), 2)


@pytest.mark.parametrize("script", ["replay", "while hp > 0\nendwhile", "for 99999999\nendfor"])
def test_a_loop_with_no_wait_does_not_spin(script):
    arena = playing(script, below=DRINK)
    think, times = arena.core.think, []
    arena.core.think = lambda now: times.append(now) or think(now)
    arena.hurt(30)
    arena.run(5)
    assert 0 < len(times) < 5 * 100
    assert arena.sent(out.DoubleClick, "drink")


def test_a_loop_with_no_wait_floods_neither_the_shard_nor_the_screen():
    arena = playing("while hp > 0\nwarmode on\nwarmode off\nattack self\nsay hi\nendwhile")
    arena.run(10)
    assert len(arena.sent(Packet, "script")) <= 10 * 20
    assert len(output("overhead again\nreplay", 10)) in (10, 11)
    assert 20 < len(output("while hp > 0\noverhead '{{index}}'\nendwhile", 10)) < 80


def test_a_script_that_ends_in_a_cast_leaves_the_cursor_to_the_player():
    arena = playing("cast cure")
    arena.run(3)
    assert arena.client.cursor


def test_stopping_play_cancels_its_cursor():
    arena = playing("cast cure\nwft\nwait 1 min")
    arena.run(2)
    arena.core.stop()
    arena.run(1)
    assert arena.sent(out.TargetAnswer)[-1].packet.cancels
    assert arena.core.holders() == {}


def test_the_restriction_mask_ends_it():
    arena = equipped()
    arena.restrict(Ban.POTION_HOTKEYS)
    playing("dclicktype 'heal potion'\nsay after", arena=arena).run(1)
    assert (first(arena, "heal potion").amount, said(arena)) == (10, [])
    assert "this shard forbids potion hotkeys" in trace(arena)[0]


def test_a_gump_that_it_neither_named_nor_brought_is_left_alone():
    arena = playing("wait 1 sec\nwaitforgump any 500\ngumpresponse 1\ngumpclose")
    arena.after(0.5, lambda: arena.show_gump("Are you there?"))
    arena.run(3)
    assert not arena.sent(out.GumpReply)


def test_the_models_script_cannot_speak_or_change_the_players_variables():
    players = instinct("setvar! n 1\nwait 1 sec\nsysmsg n", "own", "pinned: true\n  once: true")
    arena = equipped()
    arena.play(stack(players + instinct("setvar! n 2\nsay hi"), by_model=True))
    arena.run(2)
    refusal, value = shown(arena)
    assert (said(arena), value) == ([], "1")
    assert "need `speech`" in refusal


def test_an_error_that_keeps_coming_is_told_once():
    arena = equipped()
    arena.play(stack(instinct("foreach x in none\nendfor", keys="when: not me.dead")))
    arena.run(30)
    assert len(shown(arena)) == 1


def test_the_player_takes_the_hands_and_the_script_resumes():
    arena = playing("cast cure\nwft\nwait 3 sec\ntarget self\nsysmsg done")
    arena.after(1.4, lambda: arena.player.send(out.DoubleClick(arena.me.backpack.serial)))
    arena.run(10)
    assert "script: wait 3 sec: pre-empted (the player took the hands)" in trace(arena)
    assert (len(aims(arena)), shown(arena)) == (1, ["done"])


def test_walking_as_the_cursor_comes_does_not_cost_the_spell():
    arena = playing("cast cure\nwft\nwait 1 sec\ntarget self")
    arena.after(0.5, lambda: arena.player.send(out.Step(Direction.SOUTH, 0)))
    arena.run(5)
    assert (len(arena.sent(out.Cast)), len(aims(arena))) == (1, 1)


@pytest.mark.parametrize("ending", ["stop", "reload"])
@pytest.mark.parametrize(
    "script",
    [
        "cast cure; wft; wait 1 min",
        "cast flamestrike; wait 1 min",
        "cast cure",
        "lifttype bandage; wait 1 min",
        "lifttype bandage",
        "setvar bag",
        "hotkey 'Grab Item'; wait 1 min",
    ],
)
def test_it_leaves_no_cursor_or_lifted_item_behind(script, ending):
    arena = playing(script)
    arena.run(1.5)
    arena.core.stop() if ending == "stop" else arena.play(stack(DRINK))
    arena.run(3)
    assert (arena.client.cursor, arena.core.world.held, arena.core.holders()) == (None, None, {})


def test_an_error_takes_its_local_cursor_away():
    arena = playing("hotkey 'Grab Item'; wait 1 sec; dclick unset")
    arena.run(3)
    assert arena.client.cursor is None


@pytest.mark.parametrize("other", ["setvar b", "wait 100; hotkey 'Set Last Target'"])
def test_two_scripts_that_ask_for_a_target_each_get_one(other):
    arena = playing("setvar a; sysmsg 'a is {{a}}'", below=instinct(other, "other"))
    for _ in range(2):
        arena.run(1)
        assert arena.client.cursor
        arena.player.target(arena.me.backpack)
    arena.run(1)
    assert f"a is {arena.me.backpack.serial}" in shown(arena)


def test_the_models_script_does_not_take_a_cursor_from_the_players():
    grab = "hotkey 'Set Last Target'; wait 200; target backpack"
    players = instinct(grab, "own", "pinned: true\n  once: true")
    arena = equipped()
    arena.play(stack(players + instinct("wait 100; hotkey 'Grab Item'"), by_model=True))
    arena.run(1)
    assert "Last target set." in shown(arena)


def test_an_amount_or_hue_that_is_not_set_does_not_end_it():
    arena = playing("say hi colour; lifttype bandage many; drop backpack")
    arena.run(3)
    assert (said(arena), [each.packet.amount for each in arena.sent(out.Lift)]) == (["hi"], [1])


@pytest.mark.parametrize("aim", ["target self", "hotkey 'Target Self'"])
def test_a_spell_that_a_heal_had_to_wait_for_is_aimed_and_not_cast_again(aim):
    arena = equipped()
    caller = arena.spawn(DUMMY, 3)
    above = "- {name: drink, when: 'heard(\"now\")', once: true, do: [use: heal potion]}\n"
    playing(f"cast bless; wft; {aim}; wait 1 min", above=above, arena=arena)
    arena.after(0.7, lambda: arena.say(caller, "now"))
    arena.run(8)
    assert len(arena.sent(out.Cast)) == 1
    assert arena.sent(out.DoubleClick, "drink")[0].time == pytest.approx(
        aims(arena)[0].time, abs=0.02
    )


def test_another_instinct_may_start_the_cooldown_that_it_asks_about():
    arena = equipped()
    timer = instinct("if insysmsg 'eat a mushroom'; cooldown mushroom 60000; endif; loop", "timer")
    playing("while cooldown mushroom = 0; endwhile; sysmsg full", above=timer, arena=arena)
    arena.after(1, lambda: arena.me.send(Said("You eat a mushroom.")))
    arena.run(2)
    assert shown(arena) == ["mushroom: 60 s", "full"]
