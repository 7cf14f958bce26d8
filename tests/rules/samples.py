"""Small verbs, a sample stack, and short ways to parse pieces of one."""

from typing import Literal

import pytest

from uoplugin.game.geometry import Direction, Place
from uoplugin.game.items import ItemKind
from uoplugin.game.spells import Spell
from uoplugin.rules.parse import parse_stack
from uoplugin.rules.problems import StackError
from uoplugin.rules.terms import Channel, Seconds
from uoplugin.rules.verb import Verb
from uoplugin.world.things import Mobile, Thing


def say(game, text: str): ...
def emote(game, text: str): ...
def signal(game, text: str): ...
def wait(game, time: Seconds): ...
def stop(game): ...
def drink(game, potion: ItemKind): ...
def bandage(game, who: Mobile | None = None): ...
def cast(game, spell: Spell, at: Thing | None = None): ...
def use(game, item: ItemKind | Thing, on: Thing | None = None): ...
def flee(game, toward: Direction | None = None, tiles: int = 8, away_from: Thing | None = None): ...
def goto(game, place: Place | Thing, within: int = 0, run: bool = True): ...
def bow(game, depth: Literal["low", "very low"] = "low", grace: float = 1.0): ...


VERBS = {
    run.__name__: Verb(run.__name__, run, frozenset({Channel.VOICE} if run in (say, emote) else ()))
    for run in (say, emote, signal, wait, stop, drink, bandage, cast, use, flee, goto, bow)
}

DUNGEON = """\
name: dungeon
instincts:                            # strongest first
  - name: survive
    pinned: true
    when: me.hits_percent < 40
    until: me.hits_percent > 80
    do:
      - first:
          - drink: heal potion
          - cast: {spell: greater heal, at: me}
          - flee: {toward: south, tiles: 8}
  - name: defend
    when: nearest(hostiles, within=3)
    do:
      - cast: {spell: fireball, at: it}    # `it` is what `when` found
  - name: greet
    when: heard("hail")               # once for each line
    cooldown: 10s
    do:
      - say: Well met, {it.name}.
      - wait: 650ms
  - name: explore
    once: true
    do:
      - goto: [4410, 1098]
      - signal: arrived               # wakes the mind
  - name: muse
    when: idle
    cooldown: 1m
    do:
      - emote: looks around the café
"""


def parse(source):
    return parse_stack(source, "sample.yaml", VERBS)


def one_instinct(*lines):
    """A stack whose only instinct has these lines, the first of them on line 3."""
    return "instincts:\n  - name: only\n" + "".join(f"    {line}\n" for line in lines)


def instinct(*lines):
    return parse(one_instinct(*lines)).instincts[0]


def step(text, *lines):
    return instinct("do:", f"  - {text}", *lines).do[0]


def problems(source):
    with pytest.raises(StackError) as caught:
        parse(source)
    return caught.value.problems


def problem(source):
    (only,) = problems(source)
    return only


def fingerprints(source):
    return [each.fingerprint for each in parse(source).instincts]
