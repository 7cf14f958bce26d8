from tests.reflexes.playing import equipped, stack, trace
from uoplugin.api import packets, verb
from uoplugin.practice.arena import Arena
from uoplugin.reflexes.events import VerbCrashed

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
