"""`when`, `until`, `once`, `cooldown`, `let`, `try`, `first` and backing off."""

from itertools import pairwise

import pytest

from tests.reflexes.playing import DUMMY, equipped, first, once, said, stack, trace
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.species import TOWNSFOLK
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import Attack, Cast, DoubleClick, Speak
from uoplugin.reflexes.events import Signal

GREET = """
- name: greet
  when: heard("hail")
  do: [say: "Hail, {it.name}."]
"""


def test_a_wound_is_answered_in_the_same_instant():
    arena = equipped(lag=0)
    arena.play(stack("- {name: heal, when: me.hits_percent < 50, do: [drink: heal potion]}"))
    arena.run(5)
    assert arena.sent(Packet, by="heal") == []
    arena.hurt(60)
    wounded = arena.now
    arena.run(1)
    assert [sent.time for sent in arena.sent(DoubleClick, by="heal")] == [wounded]


def test_until_repeats_after_when_has_turned_false_and_through_failures():
    arena = equipped()
    arena.hurt(80)
    arena.play(
        stack("""
        - name: heal
          when: me.hits_percent < 25
          until: me.hits_percent > 75
          do: [drink: heal potion]
        """)
    )
    arena.run(60)
    assert arena.me.hits > 75
    assert "drink heal potion: failed (too soon after the last one)" in trace(arena, "heal")
    drunk = 10 - arena.count("heal potion")
    arena.hurt(10)
    arena.run(15)
    assert drunk == 10 - arena.count("heal potion") >= 2


def test_once_without_when_happens_once_until_play_is_started_again():
    arena = Arena()
    arena.play(once("say: one", "say: two"))
    arena.run(10)
    assert said(arena) == ["one", "two"]
    arena.core.stop()
    arena.core.go()
    arena.run(10)
    assert said(arena) == ["one", "two"] * 2


def test_once_rearms_when_its_condition_has_been_false():
    arena = equipped()
    arena.play(stack("- {name: ouch, when: me.poisoned, once: true, do: [say: ouch]}"))
    for expected in (1, 2):
        arena.poison()
        arena.run(3)
        assert said(arena) == ["ouch"] * expected
        arena.player.use(first(arena, "cure potion"))
        arena.run_until(lambda: not arena.core.world.me.poisoned)


def test_once_rearms_when_it_changes():
    arena = Arena()
    arena.spawn(DUMMY, dx=5)
    arena.play(
        stack("- {name: a, when: nearest(hostiles), once: true, do: [say: '{it.distance}']}")
    )
    arena.run(5)
    arena.spawn(DUMMY, dx=2)
    arena.run(5)
    assert said(arena) == ["5", "2"]


def test_cooldown_counts_from_the_end_of_a_run():
    arena = Arena()
    arena.play(stack("- {name: a, cooldown: 5s, do: [say: tick, wait: 2s]}"))
    arena.run(20)
    times = [sent.time for sent in arena.sent(Speak)]
    assert [b - a for a, b in pairwise(times)] == pytest.approx([7.05, 7.05], abs=0.02)


def test_each_line_is_answered_once_and_our_own_never():
    arena = Arena(lag=0.1)
    baker, smith = arena.spawn(TOWNSFOLK, dx=2), arena.spawn(TOWNSFOLK, dx=3)
    smith.name = "a smith"
    arena.say(baker, "hail before play")
    arena.run(1)
    arena.play(stack(GREET))
    arena.run(1)
    arena.say(baker, "Hail!")
    arena.say(smith, "hail, friend")
    arena.run(20)
    assert said(arena) == ["Hail, a baker.", "Hail, a smith."]


def test_a_line_heard_while_cooling_down_is_not_answered_later():
    arena = Arena()
    baker = arena.spawn(TOWNSFOLK, dx=2)
    arena.play(stack(GREET + "  cooldown: 3s"))
    for pause in (1, 2, 10):
        arena.run(pause)
        arena.say(baker, "hail")
    arena.run(10)
    assert len(said(arena)) == 2


def test_let_names_values_as_they_were_at_the_start():
    arena = Arena()
    start = arena.me.place
    arena.play(
        stack("""
        - name: there and back
          once: true
          let: {x: me.x, y: me.y}
          do: [goto: [x + 3, y], say: "{me.x - x}", goto: [x, y]]
        """)
    )
    arena.run(10)
    assert (said(arena), arena.me.place) == (["3"], start)


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (["say: a", "drink: heal potion", "say: b"], ["a"]),
        (["try: [drink: heal potion, say: a]", "say: b"], ["b"]),
        (["first: [drink: heal potion, say: a, say: b]", "say: c"], ["a", "c"]),
        (["first: [[say: a, drink: heal potion], say: b]"], ["a", "b"]),
        (["say: a", "first: [drink: heal potion, bandage: me]", "say: b"], ["a"]),
    ],
)
def test_what_follows_a_failed_step(steps, expected):
    arena = Arena()
    arena.play(once(*steps))
    arena.run(10)
    assert said(arena) == expected


def test_idle_waits_for_every_other_instinct_wherever_it_stands():
    arena = Arena()
    arena.play(
        stack("""
        - {name: muse, when: idle, cooldown: 1m, do: [signal: idle]}
        - {name: work, once: true, do: [wait: 3s, signal: done]}
        - {name: hopeless, do: [drink: heal potion]}
        """)
    )
    arena.run(10)
    assert [signal.text for signal in arena.events_of(Signal)] == ["done", "idle"]


def test_an_instinct_that_cannot_act_leaves_its_channels_to_the_weaker():
    arena = Arena()
    arena.drain(mana=100)
    goal = arena.at(10, 0)
    arena.play(
        stack(f"""
        - {{name: doomed, do: [cast: resurrection]}}
        - {{name: walk, once: true, do: [goto: [{goal.x}, {goal.y}]]}}
        """)
    )
    arena.run(4)
    assert trace(arena) == [
        "doomed: cast resurrection: failed (not enough mana)",
        f"walk: goto {goal.x}, {goal.y}: done",
    ]


def test_backing_off_is_for_one_target():
    arena = equipped()
    walled_in = arena.spawn(DUMMY, dx=3)
    arena.wall(*((3 + dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy))
    reachable = arena.spawn(DUMMY, dx=-8)
    arena.play(
        stack("""
        - name: hunt
          when: not opponent and nearest(hostiles)
          do: [goto: it, attack: it]
        """)
    )
    arena.run(60)
    assert "goto it: failed (no path)" in trace(arena, "hunt")
    assert [sent.packet.serial for sent in arena.sent(Attack)] == [reachable.serial]
    assert walled_in.opponent is None


def test_a_refusal_by_the_shard_is_retried_ever_more_rarely():
    arena = equipped()
    arena.spawn(TOWNSFOLK, dx=1)
    arena.play(stack("- {name: nurse, when: nearest(people), do: [bandage: it]}"))
    arena.run(40)
    gaps = [b.time - a.time for a, b in pairwise(arena.sent(DoubleClick, by="nurse"))]
    assert gaps == sorted(gaps, key=lambda gap: round(gap, 2))
    assert 8 <= gaps[-1] < 9


def test_an_instinct_that_waited_for_its_turn_looks_again_before_acting():
    arena = equipped()
    arena.hurt(50)
    arena.player.cast("greater heal", arena.me)
    arena.play(stack("- {name: heal, when: me.hits_percent < 60, do: [cast: greater heal]}"))
    arena.run(10)
    assert arena.me.hits > 60
    assert arena.sent(Cast, by="heal") == []


def test_counting_opens_the_backpack_and_bags_but_no_pouch():
    arena = Arena()
    bag, pouch = arena.give("bag"), arena.give("pouch")
    arena.give("bandage", 7, into=bag)
    arena.play(stack("- {name: a, when: count(bandages) > 5, once: true, do: [say: enough]}"))
    arena.run(60)
    opened = [serial for _, serial in arena.ledger.uses]
    assert said(arena) == ["enough"]
    assert bag.serial in opened and pouch.serial not in opened
    assert len(opened) == len(set(opened))


def test_a_core_with_nothing_to_do_asks_for_no_wake_up():
    arena = equipped()
    arena.play(stack("- {name: heal, when: me.hits_percent < 50, do: [drink: heal potion]}"))
    arena.run(5)
    assert arena.core.think(arena.now) == float("inf")


def test_once_is_not_rearmed_by_its_own_failure():
    arena = equipped()
    arena.spawn(DUMMY, dx=2)
    steps = "[say: boo, drink: agility potion]"
    arena.play(stack(f"- {{name: a, once: true, when: nearest(hostiles), do: {steps}}}"))
    arena.run(40)
    assert said(arena) == ["boo"]


def test_once_rearms_when_its_condition_was_false_during_its_own_run():
    arena = equipped()
    arena.play(stack("- {name: a, once: true, when: me.poisoned, do: [drink: cure, wait: 2s]}"))
    for _ in range(2):
        arena.poison()
        arena.run(1)
    arena.run(2)
    assert arena.count("cure potion") == 8


def test_once_with_heard_turns_to_the_next_speaker():
    arena = Arena()
    baker, smith = arena.spawn(TOWNSFOLK, dx=2), arena.spawn(TOWNSFOLK, dx=3)
    smith.name = "a smith"
    arena.play(stack(GREET + "  once: true"))
    arena.run(1)
    for speaker in (baker, baker, smith):
        arena.say(speaker, "hail")
    arena.run(3)
    assert said(arena) == ["Hail, a baker.", "Hail, a smith."]


def test_searching_the_backpack_does_not_use_up_once():
    arena = equipped()
    arena.play(once("drink: agility potion"))
    arena.run(2)
    arena.give("agility potion")
    arena.run(2)
    assert arena.count("agility potion") == 0


def test_until_idle():
    arena = Arena()
    arena.play(
        stack("""
        - {name: busy, once: true, do: [wait: 2.5s]}
        - {name: hum, once: true, until: idle, do: [say: hum]}
        """)
    )
    arena.run(15)
    assert said(arena) == ["hum"] * 3


def test_try_does_not_defeat_backing_off():
    arena = equipped()
    arena.spawn(TOWNSFOLK, dx=1)
    arena.hurt(50)
    arena.play(
        stack("""
        - {name: nurse, when: nearest(people), do: [try: [bandage: it]]}
        - {name: heal, when: me.hits < 60, do: [drink: heal potion]}
        """)
    )
    arena.run(30)
    assert arena.count("heal potion") == 9
    assert len(arena.sent(DoubleClick, by="nurse")) < 12
