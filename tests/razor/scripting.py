"""Short ways to play a script as one layer of a stack."""

from textwrap import dedent, indent

from tests.reflexes.playing import equipped, stack
from uoplugin.reflexes.events import Notice, VerbCrashed


def instinct(script, name="script", keys="once: true"):
    lines = indent(dedent(script).strip("\n"), " " * 8)
    return f"- name: {name}\n  {keys}\n  do:\n    - razor: |\n{lines}\n"


def playing(script, above="", below="", arena=None, **options):
    arena = arena or equipped()
    arena.play(stack(above + instinct(script) + below, **options))
    return arena


def shown(arena):
    assert not arena.events_of(VerbCrashed)
    return [notice.text for notice in arena.events_of(Notice)]


def output(script, seconds=5):
    arena = playing(script)
    arena.run(seconds)
    return shown(arena)
