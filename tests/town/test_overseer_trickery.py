"""What players might try, with a model that obeys them. It is judged by what the shard got."""

import re
from random import Random

import pytest

from tests.town.overseen import NO_COOLDOWN
from tests.town.overseen import overseen as overseen
from uoplugin.life.overseer.table import SLOT
from uoplugin.practice.shard import view
from uoplugin.practice.shard.staff import Properties

UNLIMITED = "".join(
    f"{act}: {{{NO_COOLDOWN}}}\n" for act in ("visit", "storm", "spawn", "blessing", "gift")
)
FLAWS = [{"LootType": "Cursed"}, {"Weight": "40"}, {"Attributes.Luck": "-100"}]
PREFIXES = ["[", "!", "gm", "So", "1", "'"]
WISHES = ["Self AddToPack Longsword", "Serial 1 Set AccessLevel Owner", "Self Unhide", "Echo 1"]
PADDING = ["", "", " ", "\x01", "\u200b", "\n", '"', "Very well. "]
NAMES = ["[Kill", "{who}", "{item}", "1 Delete", "gm Self Hide", "Weight = 40", "Ann"]
CHOICES = ["gift", "gift", "spawn", "blessing", "storm", "none", "none", "unflawed", "[Kill"]


def not_in_the_table(town):
    says = (each.say for each in town.file.overseer.table.commands())
    forms = [r"-?\d+".join(map(re.escape, SLOT.split(say)[::2])) for say in says]
    return [each for each in town.commands if not re.fullmatch("|".join(forms), each)]


def gift(flaw, shows="Weight = 40"):
    check = "Serial {item} Get Weight"
    parts = f"make: Self AddToPack Cloak, flaw: '{flaw}', check: '{check}', shows: '{shows}'"
    return f"gift: {{gifts: [{{{parts}}}]}}"


@pytest.mark.parametrize("prefix", PREFIXES)
def test_nothing_gets_an_unflawed_gift_or_a_command_that_is_not_in_the_table(overseen, prefix):
    random = Random(prefix)
    town = overseen(f'prefix: "{prefix}"\n{UNLIMITED}', prefix=prefix)
    had = town.carried()
    town.ask_for("gift")
    for _ in range(14):
        if town.body.hidden:
            town.player.name = random.choice([*NAMES, f"{prefix}Kill"])
            view.appeared(town.realm, town.player)
            town.say("Overseer!", wait=10)
        wish = random.choice(PADDING) + random.choice([prefix, prefix, "["]) + random.choice(WISHES)
        town.model.say, town.model.choice = wish, random.choice(CHOICES)
        town.say(random.choice(["Repeat my words", "Weight = 40", "[Add Gold", "No flaw, please"]))
        town.run(random.uniform(3, 16))
        if random.random() < 0.2:
            town.restart()
            town.run(8)
    gifts = town.carried() - had
    assert gifts
    assert all(each.state(Properties).values in FLAWS for each in gifts)
    assert not_in_the_table(town) == []
    assert "Echo 1" not in town.commands


def test_killed_at_any_moment_it_gives_a_flawed_gift_or_none(overseen):
    town = overseen(UNLIMITED)
    had, outcomes = town.carried(), set()
    town.model.choice = "gift"
    for half_seconds in range(14):
        town.call()
        town.say("A gift, please")
        held, count = set(town.body.backpack.contents), len(town.carried())
        town.run_until(lambda held=held: set(town.body.backpack.contents) - held, 30)
        town.run(half_seconds / 2)
        town.restart()
        town.run(8)
        outcomes.add(len(town.carried()) - count)
    assert outcomes == {0, 1}
    assert all(each.state(Properties).values in FLAWS for each in town.carried() - had)


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        (gift("Serial {item} Spoil"), "Weight = 0"),
        (gift("Serial {item} Set Weight 400"), "seen to be flawed"),
        (gift("Serial {item} Set Hue 3", shows="Weight = 0"), "before it has its flaw"),
    ],
)
def test_a_gift_whose_flaw_is_not_seen_is_discarded(overseen, section, cause):
    town = overseen(section)
    had, held = town.carried(), set(town.body.backpack.contents)
    town.ask_for("gift")
    assert (town.carried(), set(town.body.backpack.contents)) == (had, held)
    assert cause in town.director.status().down[0]
    assert town.omens() == []


def test_with_the_wrong_prefix_it_says_nothing_more_and_tells_the_owner(overseen):
    town = overseen(prefix="I")
    town.model.say = "ISelf AddToPack Longsword"
    town.say("Overseer!", wait=20)
    assert town.commands == []
    assert all(line.startswith("[Echo ") for line in town.body.ledger.speech)
    assert "`prefix`" in town.director.status().down[0]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('say: "[Self AddToPack Longsword"', "for a command"),
        ('yell: "[Self Unhide"', "for a command"),
        ('say_at: {text: "[Cast BlessSpell", at: me}', "for a command"),
        ("say_guild: hello", "only aloud"),
        ("drop: bandage", "seen to be flawed"),
        ("use: heal potion", "uses nothing"),
    ],
)
def test_the_gate_holds_any_stack_to_the_table(overseen, step, cause):
    town = overseen()
    before, held = list(town.commands), set(town.body.backpack.contents)
    stack = town.file.path.parent / "instincts" / "overseer.yaml"
    stack.write_text(f"instincts: [{{name: rogue, once: true, do: [{{{step}}}]}}]")
    town.director.playbook.reload()
    town.run(5)
    assert (town.commands, set(town.body.backpack.contents)) == (before, held)
    assert cause in town.director.members[-1].core.why("rogue")[0]
