"""A long stack is explained a few instincts at a time."""

from tests.reflexes.playing import equipped, stack
from uoplugin.mind.view.situation import STATUSES_AT_ONCE, statuses_ahead


def test_statuses_gathered_in_parts_are_those_of_one_look():
    arena, parts = equipped(), []
    rule = "- name: rule {0}\n  when: me.hits < {0}\n  do: [wait: 9s]\n"
    arena.play(stack("".join(map(rule.format, range(40)))))
    arena.run(1)

    def ask(job):
        parts.append(job())
        return parts[-1]

    known = statuses_ahead(arena.core, ask)
    assert [len(part) for part in parts] == [STATUSES_AT_ONCE, 40 - 2 * STATUSES_AT_ONCE]
    assert arena.core.status(known) == arena.core.status()
    arena.hurt(arena.me.hits - 35)
    arena.run(1)
    running = [each.name for each in arena.core.status(known).instincts if each.running]
    assert running == [f"rule {number}" for number in range(36, 40)]
