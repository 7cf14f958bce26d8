"""Variables, lists, timers, messages, labels and the words on gumps."""

import pytest

from tests.practice.wire import seen_by_client
from tests.razor import scripting
from tests.razor.asking import found, holds, shown, start
from uoplugin.practice.arena import Arena
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.protocol.in_game import OURS
from uoplugin.protocol.to_shard import SingleClick, TargetAnswer
from uoplugin.razor.words import lists
from uoplugin.reflexes.events import Notice


@pytest.fixture
def arena():
    return Arena()


def test_a_variable_holds_a_serial_a_number_or_text_and_outlives_its_script(arena):
    shown(arena, "setvar! a backpack\nsetvar b 0x10\nsetvar c -1\nsetvar d 'the bank'\nsetvar e b")
    line = f"{arena.me.backpack.serial} 16 -1 the bank 16 <not found>"
    assert shown(arena, "overhead '{{a}} {{b}} {{c}} {{d}} {{e}} {{f}}'") == [line]
    assert holds(arena, "varexist a and not varexist b", before="unsetvar b")


def test_the_player_targets_what_a_variable_stands_for(arena):
    bag = arena.give("bag")
    start(arena, "@setvar loot\nsysmsg 'it is {{loot}}'")
    arena.run(2)
    arena.player.send(TargetAnswer(OURS, bag.serial))
    arena.run(1)
    assert arena.events_of(Notice)[-1].text == f"it is {bag.serial}"
    assert not arena.sent(TargetAnswer)


def test_with_nobody_at_the_keys_the_variable_stays_unset(arena):
    assert shown(arena, "setvar loot\nsysmsg '{{loot}}'", 35)[-1] == "<not found>"


def test_lists(arena):
    script = """createlist l
        pushlist l b
        pushlist l a front
        pushlist! l b
        pushlist l 0x20
        pushlist l d
        createlist l
        poplist l d
        foreach each in l
          sysmsg each
        endfor"""
    assert shown(arena, script) == ["a", "b", "0x20"]
    assert holds(arena, "inlist l B and list l = 3 and atlist l 1 = b and not atlist l 3")
    assert found(arena, "poplist l back") == 0x20
    assert holds(arena, "list l = 1", before="pushlist l a\npoplist! l a")
    assert holds(arena, "listexists l and not poplist l front", before="clearlist l")
    assert not holds(arena, "listexists l", before="removelist l")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("pushlist nope 1", "no list `nope`"),
        ("if timer nope > 1\nendif", "no timer `nope`"),
        ("createlist l\nfor 9\npushlist l 1\nendfor", "limit of 5"),
    ],
)
def test_an_error_ends_the_script_and_is_named(arena, monkeypatch, script, cause):
    monkeypatch.setattr(lists, "LONGEST_LIST", 5)
    lines = shown(arena, f"{script}\nsysmsg after")
    assert "after" not in lines
    assert any(cause in line for line in lines)


def test_timers_count_up_and_cooldowns_down(arena):
    assert holds(arena, "timer t > 5000 and timer t < 5050", before="settimer t 5000")
    before = "createtimer t\ncooldown Potion 2000\nwait 500"
    assert holds(arena, "timer t > 499 and timer t < 600 and cooldown potion < 1501", before)
    assert holds(arena, "cooldown potion > 1400", before)
    assert not holds(arena, "cooldown potion or timerexists t", before="removetimer t")


def test_waiting_for_a_message_ends_when_it_comes_and_uses_it_up(arena):
    arena.after(1, lambda: arena.me.send(Said("The world will SAVE soon")))
    before = "clearsysmsg\ncreatetimer t\nwaitforsysmsg 'will save' 2500"
    assert holds(arena, "timer t < 1100 and not insysmsg 'save'", before)
    assert holds(arena, "timer t > 2500", before)


def test_a_roll_can_be_read_back(arena):
    script = "for 30\nclearsysmsg\nrandom 2\nif insysmsg 'Random: 2'\nsysmsg high\nendif\nendfor"
    assert set(shown(arena, script)) == {"Random: 1", "Random: 2", "high"}


def test_overhead_is_over_the_thing_and_in_the_hue(arena):
    dagger = arena.lay("dagger", 1)
    packets = seen_by_client(arena)
    shown(arena, f"overhead mine 33\noverhead that 44 {dagger.serial}\noverhead lost 1 0x4FFFFFFF")
    lines = [(each.text, each.hue, each.serial) for each in packets if isinstance(each, Said)]
    assert lines[-2:] == [("mine", 33, arena.me.serial), ("that", 44, dagger.serial)]


def test_a_label_is_all_that_the_thing_says(arena):
    dagger = arena.give("dagger")
    packets = seen_by_client(arena)
    arena.after(0.2, lambda: arena.me.send(Said("[blessed]", dagger.serial, kind=6)))
    assert shown(arena, f"getlabel {dagger.serial} label\nsysmsg label") == ["dagger [blessed]"]
    assert [each.packet.serial for each in arena.sent(SingleClick)] == [dagger.serial]
    assert not [each for each in packets if isinstance(each, Said) and each.serial == dagger.serial]
    assert not holds(arena, "varexist label", before="getlabel 0x4FFFFFFF label")


def test_gumps_are_read(arena):
    assert not holds(arena, "gumpexists any")
    arena.show_gump("Ready to harvest", type_id=77)
    assert holds(arena, "gumpexists 77 and ingump 'TO HARVEST' 77 and ingump ready")
    assert not holds(arena, "gumpexists 78 or ingump ready 78 or ingump wilted")


def test_the_model_cannot_read_what_may_be_an_attendance_check(arena):
    arena.show_gump("Are you there?", type_id=77)
    arena.catch_up()
    script = "if ingump there or gumpexists any\nsysmsg read\nelse\nsysmsg hidden\nendif"
    scripting.playing(script, arena=arena, by_model=True).run(1)
    assert any("hidden" in line for line in scripting.shown(arena))


def test_lists_that_grow_for_ever_end_the_script(monkeypatch):
    monkeypatch.setattr(lists, "MOST_VALUES", 250)
    script = (
        "while hp > 0; setvar! l index; createlist l; for 100; pushlist l index; endfor; endwhile"
    )
    assert "the lists together have reached the limit" in scripting.output(script)[0]


def test_a_cooldown_is_shown_as_it_starts():
    assert scripting.output("cooldown Rope 2500; wait 2 sec; cooldown Rope 2500") == ["Rope: 2.5 s"]
