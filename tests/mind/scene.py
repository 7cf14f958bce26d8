"""Situations for the mind to look at."""

from dataclasses import replace

from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.game.items import ITEM_KINDS
from uoplugin.mind.situation import Situation
from uoplugin.reflexes.trace import Entry, InstinctStatus, Outcome, Status
from uoplugin.world.places import Landmark
from uoplugin.world.snapshot import Snapshot
from uoplugin.world.things import Item, Line, LineKind, Mobile, Notoriety, Player, Skill

VERBS = shipped_verbs()
STACK = """\
instincts:
  - name: heal
    pinned: true
    when: me.hits_percent < 40
    do:
      - drink: heal potion
"""
REWRITE = f"""{STACK}\
  - name: fight
    when: nearest(hostiles, within=3)
    do:
      - attack: it
"""
MISSPELT = REWRITE.replace("attack", "atack")


def item(kind, amount=1, **more):
    return Item(0x40000001, graphic=min(ITEM_KINDS[kind].graphics), amount=amount, **more)


def zombie_fight(character="Ada", stack_name="fight", playing=True, **snapshot):
    me = Player(1, character, x=100, y=100, hits=35, hits_max=80, mana=9, mana_max=20)
    me.weight, me.weight_max = 12, 250
    me.skills = {"healing": Skill(60, 60, 100)}
    seen = Snapshot(
        me=me,
        mobiles=(
            Mobile(2, "a sparrow", x=99, y=100, notoriety=Notoriety.ATTACKABLE),
            Mobile(3, "a zombie", x=103, y=97, hits=10, hits_max=25),
        ),
        hostiles=frozenset({3}),
        ground=(item("bandage", x=100, y=102),),
        equipment=(Item(0x40000002, "katana"),),
        carried=(item("bandage", 20), item("bandage", 5), item("garlic", 3)),
        places=(
            Landmark("bank", 0, 100, 190),
            Landmark("bank", 0, 140, 100),
            Landmark("home", 1, 100, 100),
        ),
        journal=(Line(1, 95.0, LineKind.SPEECH, 4, "Bo", "hail"),),
    )
    failed = Entry(98.0, "heal", 6, "drink heal potion", Outcome.FAILED, "none carried")
    status = Status(
        playing, stack_name, (InstinctStatus("heal", False, "backing off"),), {}, (failed,) * 3
    )
    return Situation(character, stack_name, replace(seen, **snapshot), status, VERBS, 100.0)


def crowd(words, size=300):
    """Everything that can be named is named `words`, and everyone is saying them."""
    named = [f"{number} {words}" for number in range(size)]
    items = tuple(Item(0x40000000 + n, name, x=n, y=n) for n, name in enumerate(named))
    situation = zombie_fight(
        mobiles=tuple(Mobile(10 + n, name, x=100 + n, y=100) for n, name in enumerate(named)),
        hostiles=frozenset({9 + size}),
        ground=items,
        equipment=items[:20],
        carried=items,
        journal=tuple(Line(n, 90.0, LineKind.YELL, 10, name, name) for n, name in enumerate(named)),
    )
    status = replace(
        situation.status,
        instincts=tuple(InstinctStatus("greet", True, name) for name in named),
        trace=tuple(Entry(90.0, "greet", 1, name, Outcome.FAILED, name) for name in named),
    )
    return replace(situation, status=status)
