"""Staging for the tests of verbs that handle things."""

from tests.reflexes.playing import once, stack
from uoplugin.game.items import ITEM_KINDS
from uoplugin.practice.shard import belongings, creatures
from uoplugin.practice.shard.species import SPECIES, ZOMBIE
from uoplugin.reflexes.trace import Entry

HEAL = "- {name: heal, when: me.hits_percent < 60, do: [drink: heal potion]}\n"


def last(arena, instinct="test"):
    entries = [entry for entry in arena.events_of(Entry) if entry.instinct == instinct]
    return entries[-1] if entries else None


def do(arena, step, seconds=20, **options):
    """Gives `done`, or the cause of the failure."""
    arena.core.stop()
    arena.run(1)
    arena.events.clear()
    arena.play(once(step, **options))
    arena.happens(lambda: last(arena) and last(arena).outcome != "again", seconds)
    entry = last(arena)
    arena.core.stop()
    arena.run(1)
    assert arena.me.held is None
    assert arena.core.world.held is None
    return entry.cause or entry.outcome


def under_a_heal(arena, step):
    arena.give("heal potion", 5)
    arena.run(1)
    arena.play(stack(f"{HEAL}- name: test\n  once: true\n  do:\n  - {step}"))


def corpse(arena, dx=1, body=ZOMBIE.body, **contents):
    remains = arena.lay("corpse", dx, amount=body)
    for kind, amount in contents.items():
        arena.give(kind.replace("_", " "), amount, into=remains)
    return remains


def townsfolk(arena, species, dx=2):
    npc = arena.spawn(SPECIES[species], dx)
    creatures.root(npc)
    return npc


def everywhere(arena, kind):
    """How many there are on the whole shard, lifted or not."""
    graphics = ITEM_KINDS[kind].graphics
    return sum(each.amount for each in arena.realm.articles.values() if each.graphic in graphics)


def inside(container, kind):
    graphics = ITEM_KINDS[kind].graphics
    return sum(each.amount for each in container.nested() if each.graphic in graphics)


def fill(arena, container, free=0):
    while len(list(container.nested())) < 125 - free:
        belongings.put_in(arena.realm, belongings.make(arena.realm, ITEM_KINDS["ring"]), container)
