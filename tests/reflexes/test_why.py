import pytest

from tests.reflexes.playing import DUMMY, equipped, stack, trace
from uoplugin.api import packets, verb
from uoplugin.game.bans import Ban
from uoplugin.practice.arena import Arena
from uoplugin.reflexes.events import VerbCrashed

HEAL = "- {name: heal, when: me.hits_percent < 40, do: [drink: heal potion]}"
STACK = """
- {name: heal, when: me.hits_percent < 40, do: [drink: heal potion]}
- {name: refresh, do: [drink: refresh potion]}
- {name: rest, once: true, do: [say: zzz, wait: 1m]}
- {name: chat, do: [say: hello]}
- {name: bell, cooldown: 30s, do: [signal: ding]}
"""


def test_why_gives_each_instincts_reason():
    arena = equipped()
    arena.hurt(7)
    arena.play(stack(STACK))
    arena.run(1.1)
    lines = arena.core.why()
    assert lines[:4] == [
        "heal: me.hits_percent < 40 is false: me.hits_percent is 93",
        "refresh: backing off: drink refresh potion: no refresh potion",
        "rest is running: wait 60s",
        "chat is running: say hello: waits for the voice (rest)",
    ]
    assert lines[4].startswith("bell: cooling down for 29.")


def test_why_for_one_instinct_adds_its_latest_steps_and_their_lines():
    arena = equipped()
    arena.play(stack(STACK))
    arena.run(3)
    assert arena.core.why("REST") == [
        "rest is running: wait 60s",
        "3 s ago, line 5, rest: say zzz: done",
    ]
    assert arena.core.why("haal") == ["test has no instinct called haal. Did you mean heal?"]


def test_why_while_stopped_says_how_to_start():
    assert "@go" in Arena().core.why()[0]


def test_a_step_that_keeps_failing_does_not_flood_the_trace():
    arena = equipped()
    arena.play(stack(STACK))
    arena.run(50)
    assert len(trace(arena, "refresh")) == 1


def test_mistakes_in_a_verb_are_reported_and_the_rest_plays_on():
    @verb
    def raises(game):
        raise KeyError("oops")

    @verb
    def forgets_from(game):
        yield game.sleep(1)

    @verb
    def forgets_both(game):
        game.sleep(1)

    @verb
    def never_waits(game):
        while True:
            yield from game.sleep(0)

    @verb
    def forgets_needs(game):
        yield from game.send(packets.Cast(4))

    @verb
    def bad_condition(game):
        yield from game.wait(lambda: 1 / 0, 5)

    verbs = (raises, forgets_from, forgets_both, never_waits, forgets_needs, bad_condition)
    names = [each.__name__ for each in verbs]
    steps = ", ".join(f"try: [{name}]" for name in names)
    arena = Arena()
    arena.play(stack(f"- {{name: a, once: true, do: [{steps}, say: alive]}}", *verbs))
    arena.run(3)
    assert [crash.verb for crash in arena.events_of(VerbCrashed)] == names
    assert arena.ledger.speech == ["alive"]


def test_a_notice_is_one_line_of_plain_text():
    arena = Arena()
    arena.core.tell("a\nb\x00c \x1b[31m<b>" + "x" * 100_000)
    assert arena.shown[0].startswith("a b c  [31m<b>x") and len(arena.shown[0]) == 500


def playing(instincts, seconds=0.2):
    arena = equipped()
    arena.play(stack(instincts))
    arena.run(seconds)
    return arena


@pytest.mark.parametrize(
    ("when", "reason"),
    [
        (
            "me.hits > 1 and me.poisoned or me.mana < 5",
            "me.poisoned is false; me.mana < 5 is false: me.mana is 100",
        ),
        ("me.hits > 1 and (me.dead or me.poisoned)", "me.dead is false; me.poisoned is false"),
        ("nearest(hostiles, where=it.poisoned)", "for a zombie, it.poisoned is false"),
        ("nearest(hostiles, where=it.hostile and it.distance < 2)", "it.distance is 4"),
        ("nearest(mobiles, named='zombie', within=3)", "a zombie is 4 tiles away"),
        ("nearest(hostiles, except='zombie')", "a zombie is under `except`"),
        ("nearest(hostiles, named='orc')", "a zombie has another name"),
        ("nearest(pets, where=it.poisoned)", "finds nothing: pets is empty"),
        ("find(bandage, where=it.amount > 50)", "it.amount is 10"),
        ("nearest(hostiles) and it.distance < 3", "it.distance < 3 is false: it.distance is 4"),
        (
            "me.dead or opponent.poisoned",
            "is false; opponent.poisoned is unknown: opponent is nothing just now",
        ),
        ("not nearest(hostiles)", "is false: nearest(hostiles) is a zombie"),
    ],
)
def test_why_names_the_clause_and_what_it_saw(when, reason):
    arena = equipped()
    arena.spawn(DUMMY, 4, 0)
    arena.run(1.5)
    arena.play(stack(f'- name: a\n  when: "{when}"\n  do: [wait: 1s]'))
    arena.run(0.2)
    assert arena.core.why("a")[0].endswith(reason)


def test_why_says_that_what_a_search_would_find_is_ignored():
    arena = playing("- {name: a, when: nearest(hostiles), do: [ignore: it]}")
    arena.spawn(DUMMY, 4, 0)
    arena.run(2)
    assert arena.core.why("a")[0] == "a: nearest(hostiles) finds nothing: a zombie is ignored"


def test_why_names_the_let_that_has_no_value():
    arena = playing("- {name: a, let: {left: opponent.hits}, do: [wait: 1s]}")
    assert arena.core.why("a") == ["a: `let` has no value for left: opponent is nothing just now"]


def test_a_cooldown_does_not_hide_a_false_clause():
    arena = playing("- {name: a, when: me.hits < 90, cooldown: 1m, do: [drink: heal potion]}")
    arena.hurt(12)
    arena.run(3)
    state, besides, *_ = arena.core.why("a")
    assert state.startswith("a: cooling down for 5")
    assert besides == "Besides, me.hits < 90 is false: me.hits is 100"


def test_why_says_what_would_renew_a_once():
    arena = playing("- {name: a, when: me.hits > 1, once: true, do: [say: hi]}", 2)
    assert arena.core.why("a")[:2] == [
        "a: done once",
        "It fires again once `when` has been false, or finds something else.",
    ]


def test_why_says_what_the_player_has_the_hands_for():
    arena = playing(HEAL)
    arena.player.cast("greater heal")
    arena.run(3)
    arena.hurt(70)
    arena.run(0.5)
    assert arena.core.why("heal")[:2] == [
        "heal is running: drink heal potion: waits for the hands (the player)",
        "You have the hands: a target cursor is open (Esc closes it).",
    ]


@pytest.mark.parametrize(
    ("bit", "words"),
    [
        (Ban.POTION_HOTKEYS, "this shard forbids potion hotkeys"),
        (Ban.LOOPING_MACROS, "stopped, because this shard forbids looping scripts."),
        (15, "the shard does not allow choosing the closest target"),
    ],
)
def test_why_blames_the_shards_restrictions(bit, words):
    arena = equipped()
    arena.core.world.restrictions = 1 << bit
    arena.play(stack("- {name: a, when: not nearest(pets), do: [drink: heal potion]}"))
    arena.hurt(50)
    arena.run(20)
    assert arena.core.why("a")[0].endswith(words)


def test_while_stopped_it_still_answers_for_now_and_for_the_worst_moment():
    arena = playing(HEAL)
    for damage in (30, 25):
        arena.hurt(damage)
        arena.run(0.2)
    arena.core.stop()
    arena.run(40)
    arena.core.now = arena.now
    stopped, now, worst = arena.core.why("heal")
    assert "Type @go" in stopped and now.startswith("heal: me.hits_percent < 40 is false")
    assert worst == (
        "40 s ago, at your lowest, 45 hits: me.hits_percent < 40 is false: me.hits_percent is 45"
    )


def test_it_remembers_who_outranked_it_until_its_chance_passed():
    arena = playing("""
        - {name: sermon, once: true, do: [say: listen, wait: 20s]}
        - {name: greet, when: heard("hail"), do: [say: hello]}
        """)
    arena.say(arena.spawn(DUMMY, 2, 0), "hail")
    arena.run(30)
    arena.core.now = arena.now
    assert arena.core.why("greet") == [
        "greet: heard('hail') finds nothing",
        "25 s ago, its chance passed: say hello: waits for the voice (sermon)",
    ]


def test_it_remembers_the_clause_that_failed_when_the_rest_held():
    arena = playing("- {name: a, when: heard('hail') and it.distance < 4, do: [say: hello]}", 2)
    arena.say(arena.spawn(DUMMY, 6, 0), "hail")
    arena.run(200)
    arena.core.now = arena.now
    assert arena.core.why("a")[1:] == [
        "3 min ago, it came close: it.distance < 4 is false: it.distance is 6"
    ]


def test_it_remembers_what_a_cooldown_made_it_miss():
    arena = playing("- {name: a, when: heard('hail'), cooldown: 20s, do: [say: hello]}")
    caller = arena.spawn(DUMMY, 2, 0)
    for seconds in (10, 30):
        arena.say(caller, "hail")
        arena.run(seconds)
    assert "s ago, `when` held: cooling down for " in arena.core.why("a")[-1]
