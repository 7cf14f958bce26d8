import pytest

from tests.practice.wire import tap
from uoplugin.game.geometry import Direction, Place
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.ledger import PLAYER
from uoplugin.practice.shard.shard import Shard
from uoplugin.practice.shard.species import TOWNSFOLK, ZOMBIE, Build
from uoplugin.practice.timeline import Timeline
from uoplugin.protocol.codec import Codec
from uoplugin.protocol.from_shard.mobiles import MobileShown
from uoplugin.protocol.to_shard import GumpReply, PlayCharacter, Speak
from uoplugin.protocol.version import LATEST, ClientVersion
from uoplugin.reflexes.events import Command


def brawl(seed, **options):
    arena = Arena(seed, lag=(0, 0.3), **options)
    packets = tap(arena)
    arena.give_reagents()
    arena.wield("shield")
    arena.poison(0)
    arena.player.cast("fireball", at=arena.spawn(ZOMBIE, dx=6))
    arena.spawn(ZOMBIE, dy=-5)
    arena.after(4, lambda: arena.player.walk(Direction.WEST, 6, run=True))
    arena.run(15)
    return arena, packets


def test_a_seed_decides_everything():
    assert brawl(1)[1] == brawl(1)[1] != brawl(2)[1]


@pytest.mark.parametrize("batched", [True, False])
@pytest.mark.parametrize("version", ["5.0.8j", "6.0.1.10", "7.0.0.0", "7.0.15.1", str(LATEST)])
def test_the_core_sees_what_is_true_on_every_client(version, batched):
    arena, packets = brawl(3, version=ClientVersion.parse(version), batched=batched)
    me, seen = arena.me, arena.core.world

    def truth():
        others = {one.serial: one.place for one in arena.realm.beings.values() if one is not me}
        return me.place, me.hits, me.mana, me.poison is not None, others

    def belief():
        others = {one.serial: Place(one.x, one.y) for one in seen.mobiles.values()}
        return Place(seen.me.x, seen.me.y), seen.me.hits, seen.me.mana, seen.me.poisoned, others

    assert arena.happens(lambda: belief() == truth(), 2)
    assert seen.me.poisoned
    assert None not in packets
    assert {(one.serial, one.amount) for one in seen.carried()} == {
        (one.serial, one.amount) for one in me.backpack.contents
    }


def test_lag_is_the_round_trip():
    arena = Arena(lag=0.2)
    arena.player.type("hail")
    journal = arena.core.world.journal
    took = arena.run_until(lambda: any(line.text == "hail" for line in journal))
    assert took == pytest.approx(0.2)


def test_wandering_lag_keeps_the_order():
    arena = Arena(lag=(0, 1))
    for number in range(30):
        arena.player.type(str(number))
        arena.run(0.01)
    arena.run(1)
    assert arena.ledger.speech == [str(number) for number in range(30)]


@pytest.mark.parametrize("keywords", [(), (2,)])
def test_a_command_reaches_the_core_and_not_the_shard(keywords):
    arena = Arena()
    arena.player.type("@bank", keywords)
    arena.run(1)
    assert arena.events_of(Command) == [Command("bank")]
    assert not arena.sent(Speak)


def test_a_stack_plays_and_its_packets_bear_the_instincts_name():
    arena = Arena(lag=0.1)
    baker = arena.spawn(TOWNSFOLK, dx=2)
    arena.play("""
        name: polite
        instincts:
          - {name: greet, when: heard("hail"), do: [say: Well met.]}
    """)
    arena.after(1, lambda: arena.say(baker, "Hail!"))
    arena.run(3)
    assert [(sent.by, sent.packet.text) for sent in arena.sent(Speak)] == [("greet", "Well met.")]


def test_the_ledger_tells_an_instincts_hidden_cursor_from_the_players():
    arena = Arena(lag=0.1)
    arena.give_reagents()
    arena.play(
        "{name: once, instincts: [{name: glow, once: true, do: [cast: {spell: bless, at: me}]}]}"
    )
    arena.run(5)
    arena.player.cast("heal", at=arena.me)
    arena.run(3)
    glow, heal = arena.ledger.cursors
    assert [(one.asked.by, one.ended.by) for one in (glow, heal)] == [("glow",) * 2, (PLAYER,) * 2]
    assert arena.client.cursors_shown == [heal.id]


def test_gumps_and_the_restriction_mask_reach_the_core():
    arena = Arena()
    arena.show_gump("Are you there?", type_id=7)
    arena.restrict(1, 3)
    arena.run(1)
    assert arena.core.world.restrictions == 0b1010
    assert len(arena.core.world.gumps) == 1
    arena.player.send(GumpReply(arena.me.serial, 7, button=1))
    arena.run(1)
    assert [answer[1:] for answer in arena.ledger.gump_answers] == [(7, 1)]


def test_waiting_in_vain_is_an_error():
    with pytest.raises(TimeoutError, match="within 5 s"):
        Arena().run_until(lambda: False, 5)


def test_two_players_see_each_other_and_rubbish_is_ignored():
    shard, inboxes = Shard(Timeline()), {"Ann": [], "Bob": []}
    for name, inbox in inboxes.items():
        character = shard.connect(Build(name), LATEST, inbox.append)
        for data in (b"", b"\x06\x00", PlayCharacter(name).encode(LATEST), b"\xff" * 9):
            shard.receive(character, data)
    for inbox in inboxes.values():
        packets = map(Codec(LATEST).from_shard, inbox)
        assert {one.serial for one in packets if isinstance(one, MobileShown)} == {1, 2}
