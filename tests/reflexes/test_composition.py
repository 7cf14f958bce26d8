"""`if`, `repeat`, `on_failure`, routines, variables and timers, as they play."""

from textwrap import dedent

import pytest

from tests.reflexes.playing import DUMMY, equipped, said, trace
from uoplugin.practice.arena import Arena
from uoplugin.reflexes.events import Signal


def play(do, top="", arena=None, stronger=""):
    """The steps of one instinct that plays once."""
    arena = arena or Arena()
    steps = "".join(f"\n      {line}" for line in dedent(do).strip().splitlines())
    arena.play(
        f"{dedent(top)}\ninstincts:\n  {stronger}\n  - name: test\n    once: true\n    do:{steps}"
    )
    return arena


def signals(arena):
    return [signal.text for signal in arena.events_of(Signal)]


def signalled(do, top="", seconds=5):
    arena = play(do, top)
    arena.run(seconds)
    return signals(arena)


def count_thoughts(arena):
    times, think = [], arena.core.think
    arena.core.think = lambda now: times.append(now) or think(now)
    return times


def test_if_takes_one_branch_and_else_may_hold_another_if():
    do = """
        - if: me.hits < 50
          then: {signal: hurt}
          else:
            if: me.poisoned
            then: {signal: poisoned}
            else: {signal: well}
        - if: me.hits > 50
          then: [signal: one, signal: two]
    """
    assert signalled(do) == ["well", "one", "two"]


def test_a_search_in_if_is_it_inside_then_and_not_afterwards():
    arena = Arena()
    arena.spawn(DUMMY, 3, 0), arena.spawn(DUMMY, 5, 0)
    arena.play("""
        instincts:
          - name: test
            when: nearest(hostiles)
            once: true
            do:
              - if: nearest(hostiles, except=it)
                then: {signal: "{it.distance}"}
              - signal: "{it.distance}"
    """)
    arena.run(2)
    assert signals(arena) == ["5", "3"]


def test_if_sees_what_the_step_before_it_has_done():
    arena = equipped()
    do = """
        - drink: heal potion
        - if: count(heal potion) == 9 and me.hits > 10
          then: {signal: yes}
    """
    arena.me.hits = 10
    play(do, arena=arena).run(5)
    assert signals(arena) == ["yes"]


def test_if_waits_for_a_bag_to_be_opened():
    arena = Arena()
    arena.give("garlic", 3, into=arena.give("bag"))
    play("- if: count(garlic) < 5\n  then: {signal: few}\n  else: {signal: many}", arena=arena)
    arena.run(5)
    assert signals(arena) == ["few"]


@pytest.mark.parametrize("step", ['signal: "{find(garlic).amount}"', "tell: count(garlic)"])
def test_so_does_an_argument(step):
    arena = Arena()
    arena.give("garlic", 3, into=arena.give("bag", into=arena.give("bag")))
    top = 'routines: {tell: {takes: {n: number}, do: {signal: "{n}"}}}'
    play(f"- {step}\n  on_failure: stop", top, arena).run(5)
    assert signals(arena) == ["3"]


def test_a_pouch_that_nobody_will_open_holds_nothing_up():
    arena = Arena()
    arena.give("pouch")
    play("- wait: 2s\n- if: count(garlic) < 5\n  else: {signal: unknown}", arena=arena)
    assert arena.run_until(lambda: signals(arena)) < 2.1


def test_an_if_that_does_not_hold_passes_first_on_to_its_next_alternative():
    do = "- first:\n  - {if: me.poisoned, then: {signal: cure}}\n  - signal: heal"
    assert signalled(do) == ["heal"]


@pytest.mark.parametrize(
    ("heading", "rounds"),
    [
        ("repeat: 3", 3),
        ("repeat: 0", 0),
        ("repeat: me.hits / 50", 2),
        ("repeat: {while: n < 4}", 4),
        ("repeat: {until: n >= 2}", 2),
        ("repeat: {until: n >= 0}", 0),
        ("repeat: {times: 3, while: n < 9}", 3),
        ("repeat: 9\n  until: n == 5", 5),
    ],
)
def test_repeat(heading, rounds):
    do = f'- {heading}\n  do:\n    - set: {{n: n + 1}}\n- signal: "{{n}}"'
    assert signalled(do, "variables: {n: 0}") == [str(rounds)]


def test_while_finds_afresh_each_round_and_ignore_moves_it_on():
    arena = Arena()
    for dx in (4, 2, 6):
        arena.spawn(DUMMY, dx, 0)
    do = '- repeat: {while: nearest(hostiles)}\n  do: [signal: "{it.distance}", ignore]'
    play(do, arena=arena).run(3)
    assert signals(arena) == ["2", "4", "6"]


def test_a_failure_ends_the_loop_and_the_pass():
    assert signalled("- repeat: 3\n  do: [signal: round, fail: no]\n- signal: after") == ["round"]


def test_a_loop_that_does_nothing_rests_and_lets_weaker_instincts_have_its_channels():
    arena = Arena()
    spinner = "- {name: spin, do: [say: one, {repeat: forever, do: {try: {drink: heal potion}}}]}"
    play("- say: two", arena=arena, stronger=spinner).run(3)
    thoughts = count_thoughts(arena)
    arena.run(10)
    assert said(arena) == ["one", "two"]
    assert len(thoughts) < 60


def test_thousands_of_steps_without_a_wait_do_not_hold_up_a_stronger_instinct():
    top = f"""
        variables: {{n: 0}}
        routines:
          hundred: [{"set: {n: n + 1}, " * 100}]
    """
    watcher = '- {name: watch, when: n > 0, once: true, do: [signal: "{n}"]}'
    arena = play("- hundred\n" * 30 + '- signal: "{n}"', top, stronger=watcher)
    arena.run(1)
    early, last = map(int, signals(arena))
    assert (early <= 100, last) == (True, 3000)


def test_wait_ends_when_the_condition_holds_or_fails_at_the_timeout():
    do = """
        - start: egg
        - wait: {until: expired(egg), timeout: 5s}
        - signal: boiled
        - wait: {time: 1s, until: me.dead}
        - wait: {until: me.dead, timeout: 2s}
          on_failure: {signal: "{failure}"}
    """
    arena = play(do, "timers: {egg: 3s}")
    assert arena.run_until(lambda: signals(arena)) == pytest.approx(3, abs=0.01)
    assert arena.run_until(lambda: signals(arena)[1:]) == pytest.approx(3, abs=0.01)
    assert signals(arena)[1] == "wait until me.dead timeout 2s: it did not come true in 2 s"


def test_wait_hears_an_answer_that_came_during_an_earlier_step_but_only_once():
    do = """
        - wait: 1s
        - repeat: 2
          do: [wait: {until: heard("aye"), timeout: 2s}, signal: heard]
    """
    arena = play(do)
    sailor = arena.spawn(DUMMY, 2, 0)
    arena.run(0.5)
    arena.say(sailor, "Aye!")
    arena.run(5)
    assert signals(arena) == ["heard"]


def test_the_pass_goes_on_only_if_a_steps_on_failure_works():
    do = """
        - drink: agility potion
          on_failure: {signal: "{failure}"}
        - signal: fine
          on_failure: {signal: never}
        - try: [fail: one]
          on_failure: [fail: two]
        - signal: never
    """
    assert signalled(do) == ["drink agility potion: no agility potion", "fine"]


def test_an_instincts_on_failure_runs_and_the_instinct_still_backs_off():
    arena = Arena()
    arena.play("""
        instincts:
          - name: thirsty
            do: [drink: agility potion]
            on_failure: [signal: "{failure}"]
    """)
    arena.run(0.1)
    assert signals(arena) == ["drink agility potion: no agility potion"]
    assert arena.core.why()[0] == "thirsty: backing off: drink agility potion: no agility potion"


ROUTINES = """
    routines:
      greet:
        takes: {who: mobile = me, words: text = Hello, times: 1}
        do:
          repeat: times
          do: {signal: "{words}, {who.distance}"}
      greet twice:
        takes: {who: mobile}
        do: {greet: {who: who, times: 2}}
      stay:
        takes: {until: condition}
        do: {wait: {until: until}}
      quaff:
        takes: {potion: item name, pause: 1s}
        do: [wait: pause, drink: potion]
"""


def test_routines_take_arguments_and_defaults_and_call_each_other():
    arena = Arena()
    arena.spawn(DUMMY, 4, 0)
    do = "- greet\n- greet: {words: Hail}\n- Greet Twice: nearest(hostiles)"
    play(do, ROUTINES, arena).run(3)
    assert signals(arena) == ["Hello, 0", "Hail, 0", "Hello, 4", "Hello, 4"]


def test_a_condition_that_is_passed_on_stays_fresh():
    arena = play("- start: t\n- stay: expired(t)\n- signal: up", ROUTINES + "    timers: {t: 2s}")
    assert arena.run_until(lambda: signals(arena)) == pytest.approx(2, abs=0.01)


def test_the_trace_and_why_name_the_routine():
    arena = play("- quaff: agility potion\n  on_failure: {greet twice: opponent}", ROUTINES)
    arena.run(0.5)
    assert arena.core.why()[0] == "test is running: quaff > wait pause"
    arena.run(1)
    assert trace(arena, "test") == [
        "quaff > wait pause: done",
        "quaff > drink potion: failed (no agility potion)",
        "greet_twice opponent: failed (opponent is nothing just now)",
    ]


def test_a_preempted_instinct_resumes_at_its_step_inside_a_loop_inside_a_routine():
    top = """
        variables: {n: 0}
        routines:
          pace:
            repeat: 3
            do:
              - set: {n: n + 1}
              - signal: "leg {n}"
              - goto: [me.x + 4, me.y]
    """
    dodge = "- {name: dodge, when: 'heard(\"boo\")', do: [goto: [me.x, me.y + 2]]}"
    arena = Arena()
    ghost = arena.spawn(DUMMY, 0, -3)
    play("- pace\n- signal: home", top, arena, dodge)
    arena.run_until(lambda: len(signals(arena)) == 2)
    arena.run(0.3)
    arena.say(ghost, "boo")
    arena.run(15)
    assert signals(arena) == ["leg 1", "leg 2", "leg 3", "home"]
    assert sum("pre-empted" in line for line in trace(arena)) == 1


def test_a_round_whose_it_went_while_it_was_preempted_is_skipped():
    arena = Arena()
    far, near = arena.spawn(DUMMY, -12, 0), arena.spawn(DUMMY, 10, 0)
    dodge = "- {name: dodge, when: 'heard(\"boo\")', do: [goto: [me.x, me.y + 4]]}"
    do = """
        - repeat: {while: nearest(hostiles)}
          do: [goto: it, signal: there, ignore]
        - signal: end
    """
    play(do, arena=arena, stronger=dodge).run(0.5)
    arena.say(far, "boo")
    arena.run(0.2)
    arena.teleport(50, 0, who=near)
    arena.run(15)
    assert signals(arena) == ["there", "end"]


def test_variables_of_each_type():
    top = """
        variables:
          camp: place
          foe: mobile
          mode: "rest"
          magic: spell = heal
          gold: 5
    """
    do = """
        - signal: "{not camp} {not foe} {mode} {magic} {count(gold) + gold}"
        - set: {camp: me, foe: nearest(hostiles), mode: "at {me.hits}", magic: cure}
        - goto: [me.x, me.y + 6]
        - signal: "{distance(camp)} {foe.distance} {mode} {magic}"
        - goto: camp
        - set: {foe: null}
        - signal: "{near(camp, within=0)} {not foe}"
    """
    arena = Arena()
    arena.spawn(DUMMY, 0, -2)
    play(do, top, arena).run(10)
    assert signals(arena) == ["true true rest heal 5", "6 8 at 100 cure", "true true"]


def test_text_that_feeds_on_itself_stays_short():
    do = '- repeat: 15\n  do: {set: {t: "{t}{t}"}}\n- signal: "{t}"'
    assert [len(text) for text in signalled(do, 'variables: {t: "ab"}')] == [1000]


def test_variables_and_timers_survive_a_reload_unless_the_type_changes():
    arena = play("- set: {n: 7, m: 7}\n- start: t", "variables: {n: 0, m: 0}\ntimers: {t: 1m}")
    arena.run(1)
    top = 'variables: {n: 1, m: "new"}\ntimers: {t: 2m}'
    play('- signal: "{n} {m} {expired(t)}"', top, arena).run(1)
    assert signals(arena) == ["7 new false"]


@pytest.mark.parametrize(
    ("step", "when"),
    [
        ("start: t", "expired(t)"),
        ("start: {t: 20s}", "expired(t)"),
        ("ignore: {thing: nearest(hostiles), for: 20s}", "nearest(hostiles)"),
        ("signal: x", 'not heard("boo", in_last=20s)'),
    ],
)
def test_the_core_wakes_just_when_time_changes_a_condition(step, when):
    arena = Arena()
    ghost = arena.spawn(DUMMY, 3, 0)
    arena.run(3)
    arena.say(ghost, "boo")
    arena.run_until(lambda: any(line.text == "boo" for line in arena.core.world.journal))
    watcher = f"- {{name: watch, when: 'armed and {when}', do: [stop]}}"
    top = "timers: {t: 20s}\nvariables: {armed: no}"
    play(f"- {step}\n- set: {{armed: yes}}", top, arena, watcher)
    thoughts = count_thoughts(arena)
    assert arena.run_until(lambda: not arena.core.playing) == pytest.approx(20, abs=0.01)
    assert len(thoughts) < 30


def test_an_if_that_only_starts_an_alternative_does_not_give_it_up(stage):
    stage.play("""
        routines:
          leave: [{if: me.poisoned, then: cure}, say: recalling]
        instincts:
          - {name: escape, once: yes, do: {first: [leave, say: fleeing]}}
    """)
    stage.run(3)
    assert [line.text for line in stage.world.journal if "ing" in line.text] == ["recalling"]


def test_the_failure_of_fail_is_its_own_words_and_an_empty_pass_says_so(stage):
    stage.play("""
        instincts:
          - {name: a, once: yes, do: {fail: no rune}, on_failure: {say: "<{failure}>"}}
          - {name: b, do: {if: not me.dead, else: stop}}
    """)
    stage.run(2.1)
    assert "<no rune>" in [line.text for line in stage.world.journal]
    assert "b: backing off: its steps had nothing to do" in stage.core.why()
