"""Passing over a false `when`, and sharing searches, gives the same play as evaluating afresh."""

import math
import re
from random import Random

import pytest

from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.game.items import ITEM_KINDS
from uoplugin.hosts.puppet import Puppet
from uoplugin.protocol.from_shard.items import ContainedItem, Equipped, GroundItem, Removed
from uoplugin.protocol.from_shard.login import LoginConfirmed
from uoplugin.protocol.from_shard.mobiles import HIDDEN, WAR, Hits, MobileMoved, MobileStatus, Swing
from uoplugin.protocol.from_shard.player import Opponent, PartyMembers
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.protocol.version import LATEST
from uoplugin.reflexes.arbiter import LONGEST_TRUST
from uoplugin.reflexes.core import Core
from uoplugin.reflexes.events import Signal
from uoplugin.reflexes.trigger import Trigger
from uoplugin.rules import registry
from uoplugin.rules.parse import parse_stack
from uoplugin.rules.terms import Permission
from uoplugin.world.hostility import GRUDGE
from uoplugin.world.stir import NOTHING
from uoplugin.world.things import Layer, Notoriety

ME, BACKPACK, X, Y = 1, 0x4000_0000, 100, 100
GROUPS = ("mobiles", "hostiles", "attackers", "people", "pets", "party", "friends")
CLAUSES = (
    "me.hits < 9{n}",
    "me.z > 0",
    "idle",
    "tally > {n}",
    "expired(rest)",
    "nearest({group}, within={n})",
    "count({group}, within={n}) > 1",
    "count({group}) > {n}",
    "(nearest({group}) and it.war)",
    "(nearest({group}, within={n}) and it.hidden)",
    "nearest({group}, where=it.distance == {n})",
    "count({group}, where=it.x > me.x) > {n}",
    "count({group}, where=it.y == me.y and it.in_sight) > 0",
    "count({group}, where=it.direction == east or it.z > 0) > 1",
    "count(mobiles, where=it.hostile or it.hue > 0) > {n}",
    "most_wounded({group}, within={n})",
    "newcomer({group}, within={n})",
    "attacker(in_last={n}s)",
    "(opponent and distance(opponent) > {n})",
    "(opponent and near(opponent))",
    "(nearest(mobiles, except=hostiles) and it.hits < 20)",
    'heard("hail")',
    'heard("hail", in_last={n}s)',
    'heard("hail", by=nearest(mobiles, within={n}))',
    'message("rain")',
    "count(bandage) > {n}",
    "find(bandage)",
    "nearest(items, within={n})",
    "nearest({group}, within=tally)",
    "nearest(mobiles, within=6, except=nearest({group}, within={n}))",
    '(heard("hail") and it.distance < {n})',
)
# These read nothing that a step or the time changes, or else a life, which is never passed over.
UNTRIED = {
    *("wielded", "worn", "skill", "buff", "corpses", "gump", "abs", "min", "max", "reply"),
    *("hour", "night", "restless", "leader", "mates", "foes", "new_face", "does_favours"),
    *("parcels_due", "duty_due", "regard", "addressed", "passer_by", "chatty"),
}
EAGER = "instincts: [{name: go, do: [signal: go]}]"
EXTRAS = ("", "", "", "once: true", "cooldown: 2s")
STEPS = ("wait: 0.3s", "set: {tally: tally + 1}", "set: {tally: 0}", "start: rest", "fail: no")


def random_stack(chance):
    def clause():
        text = chance.choice(CLAUSES).format(n=chance.randint(1, 5), group=chance.choice(GROUPS))
        return chance.choice(("", "", "not ")) + text

    def instinct(number):
        when = chance.choice((" and ", " and ", " or ")).join(
            clause() for _ in range(chance.randint(1, 2))
        )
        step = chance.choice(STEPS)
        if when.startswith("nearest") and " or " not in when and chance.random() < 0.5:
            step = "ignore: {for: 2s}"
        extra = chance.choice(EXTRAS)
        return f"- name: r{number}\n  when: {when}\n  {extra}\n  do:\n  - signal: go\n  - {step}\n"

    head = "variables: {tally: 0}\ntimers: {rest: 1s}\ninstincts:\n"
    return head + "".join(map(instinct, range(chance.choice((1, 3, 8)))))


def traffic(chance):
    """Mostly steps. Each batch begins with the seconds since the last."""
    crowd = [
        MobileMoved(serial, chance.choice((400, 3, 200)), X + chance.randint(-4, 4), Y + serial % 3)
        for serial in range(2, 9)
    ]
    bandage = min(ITEM_KINDS["bandage"].graphics)

    def step():
        mobile = chance.choice(crowd)
        mobile.x = X + max(-6, min(6, mobile.x - X + chance.choice((-1, 1, 3, -3))))
        mobile.y, mobile.direction = Y + chance.randint(0, 2), chance.randrange(4)
        if chance.random() < 0.04:
            mobile.notoriety, mobile.flags = chance.choice((1, 2, 3, 6)), chance.choice((0, WAR))
        elif chance.random() < 0.04:
            mobile.flags, mobile.hue = chance.choice((0, WAR, HIDDEN)), chance.randrange(2)
        return mobile

    def news():
        other = chance.choice(crowd).serial
        return chance.choice((
            Hits(ME, chance.randint(88, 100), 100),
            MobileStatus(other, "Bo", chance.randint(15, 25), 25, chance.random() < 0.3),
            Swing(other, ME),
            Opponent(other),
            PartyMembers((ME, other)),
            Removed(other),
            Said(chance.choice(("hail", "fine day")), other, "Bo"),
            Said("rain"),
            ContainedItem(BACKPACK + 1, bandage, BACKPACK, chance.randint(1, 6)),
            GroundItem(BACKPACK + 1, bandage, X + chance.randint(1, 6), Y),
        ))  # fmt: skip

    for _ in range(250):
        packet = step() if chance.random() < 0.85 else news()
        yield chance.choices((0.02, 0.3, 2, 50), (30, 30, 5, 1))[0], packet.encode(LATEST)


def playing(stack):
    """A core, and a list of when each instinct started."""
    starts = []

    def notice(event):
        if isinstance(event, Signal):
            starts.append((core.now, event.instinct))

    core = Core(LATEST, Puppet(0), notice)
    for packet in (
        LoginConfirmed(ME, 400, X, Y),
        MobileStatus(ME, "Me", 100, 100),
        Equipped(BACKPACK, 0x0E75, Layer.BACKPACK, ME),
    ):
        core.receive(packet.encode(LATEST), 0)
    core.world.backpack.opened = True
    core.load(parse_stack(stack, "random.yaml", shipped_verbs()))
    core.go()
    return core, starts


def play(seed):
    """No think comes but after a packet, as in a busy crowd, or for a reader."""
    chance, now = Random(seed), 0.0
    core, starts = playing(random_stack(chance))
    for pause, data in traffic(chance):
        now += pause
        if chance.random() < 0.02:
            core.world.me.z = chance.randrange(2)
        core.receive(data, now)
        core.think(now)
        if chance.random() < 0.2:
            core.status()
            now += chance.choice((0.001, 0.3))
            core.think(now, for_a_peek=True)
    return starts


@pytest.mark.parametrize("first_seed", range(0, 30, 10))
def test_instincts_start_just_as_if_every_condition_were_evaluated_afresh(first_seed, monkeypatch):
    seeds = range(first_seed, first_seed + 10)
    thrifty = [play(seed) for seed in seeds]
    look = Trigger.look

    def look_afresh(trigger, now, shared):
        found = look(trigger, now, None)
        trigger.reach = NOTHING
        return found

    monkeypatch.setattr(Trigger, "look", look_afresh)
    assert any(thrifty)
    for seed, starts in zip(seeds, thrifty, strict=True):
        assert starts == play(seed), seed


def test_a_grudge_runs_out_though_nothing_comes_but_steps():
    core, starts = playing("instincts: [{name: calm, when: not hostiles, do: [signal: go]}]")
    step = MobileMoved(2, 400, X + 9, Y, notoriety=Notoriety.ATTACKABLE).encode(LATEST)
    core.receive(step, 0)
    core.receive(Swing(2, ME).encode(LATEST), 0)
    for now in (0, GRUDGE - 0.1, GRUDGE):
        core.receive(step, now)
        core.think(now)
    assert starts == [(GRUDGE, "calm")]


def test_a_grudge_runs_out_though_nothing_comes_at_all():
    core, starts = playing("instincts: [{name: calm, when: not hostiles, do: [signal: go]}]")
    core.receive(MobileMoved(2, 400, X + 9, Y, notoriety=Notoriety.ATTACKABLE).encode(LATEST), 0)
    core.receive(Swing(2, ME).encode(LATEST), 0)
    now = 0
    while now <= GRUDGE and not starts:
        now = core.think(now)
    assert starts == [(GRUDGE, "calm")]


def test_steps_do_not_hide_a_change_by_hand_for_long():
    core, starts = playing("instincts: [{name: home, when: near('inn'), do: [signal: go]}]")
    for now in (0, LONGEST_TRUST):
        core.receive(MobileMoved(2, 400, X + 9, Y).encode(LATEST), now)
        core.think(now)
        core.world.places.give_name("inn", 0, X, Y, None)
    assert starts == [(LONGEST_TRUST, "home")]


def test_an_item_is_as_near_as_whoever_carries_it():
    hat = BACKPACK + 1
    core, starts = playing(f"instincts: [{{name: hat, when: near({hat:#x}), do: [signal: go]}}]")
    core.receive(MobileMoved(2, 400, X + 4, Y).encode(LATEST), 0)
    core.receive(Equipped(hat, 0x1713, Layer.HELM, 2).encode(LATEST), 0)
    core.think(0)
    core.receive(MobileMoved(2, 400, X + 3, Y).encode(LATEST), 0.5)
    core.think(0.5)
    assert starts == [(0.5, "hat")]


def test_a_range_that_an_unopened_bag_may_add_to_is_unknown():
    when = "count(mobiles, within=count(bandage)) < 9"
    core, starts = playing(f"instincts: [{{name: a, when: '{when}', do: [signal: go]}}]")
    core.receive(ContainedItem(BACKPACK + 1, 0x0E76, BACKPACK).encode(LATEST), 0)
    for now in (0, 0.1):
        core.receive(MobileMoved(2, 400, X + 4, Y).encode(LATEST), now)
        core.think(now)
    assert not starts
    assert "a bag has not been opened" in core.why("a")[0]


def test_what_happened_while_it_was_dormant_is_answered_at_the_first_think_after():
    core, starts = playing("instincts: [{name: heal, when: me.hits < 50, do: [signal: go]}]")
    core.think(0)
    core.doze()
    core.receive(MobileMoved(2, 400, X + 9, Y).encode(LATEST), 0.1)
    core.receive(Hits(ME, 40, 100).encode(LATEST), 0.1)
    core.think(0.1)
    core.dormant = False
    core.receive(MobileMoved(2, 400, X + 8, Y).encode(LATEST), 0.2)
    core.think(0.2)
    assert starts == [(0.2, "heal")]


def test_one_that_rested_while_dormant_starts_at_the_first_think_after():
    core, starts = playing(EAGER)
    core.doze()
    assert core.think(0) == core.think(0.1) > 0.2
    core.dormant = False
    core.think(0.2)
    assert starts == [(0.2, "go")]


def test_a_new_word_is_either_tried_here_or_known_not_to_need_it():
    tried = set(re.findall(r"\w+", " ".join(CLAUSES + GROUPS)))
    assert {*registry.NAMES, *registry.FUNCTIONS} - tried == UNTRIED


def test_a_long_stack_asks_for_no_more_thinking_once_nothing_happens():
    rules = "".join(f"- {{name: r{n}, when: me.hits < {n}, do: [stop]}}\n" for n in range(40))
    core, _ = playing(f"instincts:\n{rules}")
    assert [core.think(0) for _ in range(3)] == [0, 0, math.inf]
    assert [core.think(now) for now in (0.25, 1, 2)] == [math.inf] * 3


@pytest.mark.parametrize(
    "change",
    [
        lambda core: core.load(parse_stack(EAGER, "eager.yaml", shipped_verbs())),
        lambda core: core.wheel.leave_reply("aye"),
    ],
    ids=["a new stack", "a reply"],
)
def test_a_far_step_does_not_put_off_what_came_with_it(change):
    core, starts = playing("instincts: [{name: go, when: reply, do: [signal: go]}]")
    core.model_limits.allow = frozenset({Permission.SPEECH})
    for now in (0, 0.1, 0.2, 0.3):
        if now == 0.3:
            change(core)
        core.receive(MobileMoved(2, 400, X + 9, Y).encode(LATEST), now)
        core.think(now)
    assert starts == [(0.3, "go")]
