"""The flow verbs, and the conditions that depend on how a shard tells things."""

from uoplugin.reflexes.events import Notice, Signal, StackWanted
from uoplugin.reflexes.trace import Outcome


def events(stage, kind):
    return [event for event in stage.events if isinstance(event, kind)]


def signals(stage):
    return [signal.text for signal in events(stage, Signal)]


def failure(entry):
    return entry.cause if entry.outcome is Outcome.FAILED else entry.outcome


def watch(stage, when, say="{it.serial}"):
    stage.play(f"instincts:\n- name: watch\n  when: {when}\n  do:\n  - signal: '{say}'")


def holds(stage, condition):
    return stage.do(f"wait:\n  until: {condition}\n  timeout: 2s").outcome is Outcome.DONE


def test_wait(stage):
    start = stage.now
    assert stage.do("wait: 500ms").outcome is Outcome.DONE
    assert stage.now - start >= 0.5
    assert stage.do("wait: {until: not me.dead}").outcome is Outcome.DONE
    late = stage.do("wait: {until: me.dead, timeout: 300ms}")
    assert (late.outcome, late.cause) == (Outcome.TIMED_OUT, "it did not come true in 0.3 s")
    assert failure(stage.do("wait")) == "it needs a time, or `until`"


def test_signal_and_alert(stage):
    assert stage.do("signal: one").outcome is Outcome.DONE
    for _ in range(2):
        assert stage.do("alert: two").outcome is Outcome.DONE
    assert signals(stage) == ["one", "two"]
    assert Notice("Alert: two") in stage.events
    for name in ("signal", "alert"):
        assert failure(stage.do(f'{name}: "{{opponent}}"')) == "opponent is nothing just now"


def test_stack_stop_and_fail(stage):
    assert stage.do("stack: mage").outcome is Outcome.DONE
    assert events(stage, StackWanted) == [StackWanted("mage")]
    assert failure(stage.do('stack: "{opponent}"')) == "opponent is nothing just now"
    assert stage.do("stop").outcome is Outcome.DONE
    assert failure(stage.do("fail: out of luck")) == "out of luck"


def test_ignore(stage):
    near, far = (stage.spawn("zombie", dx, 0, still=True) for dx in (6, 9))
    assert failure(stage.do("ignore")) == "there is nothing to ignore"
    assert stage.do("ignore: {for: 2s}", it=near).outcome is Outcome.DONE
    watch(stage, "nearest(hostiles, within=9)")
    stage.run_until(lambda: str(near.serial) in signals(stage), 5)
    assert signals(stage)[0] == str(far.serial)


def test_a_newcomer_is_noticed_once_and_a_friend_is_not(stage):
    friend = stage.stranger(2, 0)
    stage.play(
        f"friends: [{friend.world.me.serial:#x}]\n"
        "instincts:\n- name: watch\n  when: newcomer(people, except=friends, within=5)\n"
        "  do: [signal: '{it.name}']"
    )
    stranger = stage.stranger(0, 3)
    stage.run(3)
    assert signals(stage) == [stranger.world.me.name]


def test_who_attacked(stage):
    zombie = stage.spawn("zombie", 1, 0)
    watch(stage, "attacker(in_last=5s)")
    stage.run_until(lambda: signals(stage), 20)
    assert signals(stage)[0] == str(zombie.serial)


def test_the_most_wounded_pet(stage):
    _, hurt = (stage.spawn("dog", dx, 1, tame=True, still=True) for dx in (1, 2))
    stage.hurt(5, hurt)
    assert holds(stage, f"count(pets) == 2 and most_wounded(pets).serial == {hurt.serial}")


def test_counts_weight_and_what_is_worn(stage):
    stage.give("garlic", 5)
    stage.give("garlic", 7, into=stage.give("bag"))
    stage.wear("katana")
    assert holds(stage, "count(garlic) == 12 and wielded == katana and 0 < me.weight_percent < 50")
    assert holds(stage, "skill(magery) == 100 and not me.mounted")


def test_a_message_by_its_number(stage):
    stage.give("bandage", 5)
    not_damaged = 500955
    stage.play(f"""
        instincts:
          - {{name: watch, when: message({not_damaged}), do: [signal: told]}}
          - {{name: act, once: true, do: [use: {{item: bandage, on: me}}]}}
    """)
    stage.run_until(lambda: signals(stage), 10)
    stage.run(1)
    assert signals(stage) == ["told"]
