"""What is on the player's screen while steps open and answer things."""

import pytest

from tests.behaviors.errands import corpse, last, townsfolk
from tests.behaviors.test_gumps import watch_screen
from tests.practice.wire import seen_by_client
from tests.reflexes.playing import once
from uoplugin.game.geometry import Spot
from uoplugin.game.keywords import Keyword
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import gumps, runes
from uoplugin.protocol.from_shard.commerce import Bids
from uoplugin.protocol.from_shard.items import ContainerOpened
from uoplugin.protocol.to_shard import DoubleClick, GumpReply, MenuChoice, PromptReply


def opened(packets):
    return [packet.serial for packet in packets if isinstance(packet, ContainerOpened)]


def was_clicked(arena, thing):
    return any(sent.packet.serial == thing.serial for sent in arena.sent(DoubleClick))


@pytest.mark.parametrize("frame", [1 / 60, 0.4])
def test_a_gump_that_follows_ours_stays_on_the_screen_of_a_slow_client(frame):
    arena = Arena(lag=0.3)
    arena.client.frame = frame
    screen = watch_screen(arena)
    gumps.show(arena.me, 89, "One", on_reply=lambda act, reply: arena.show_gump("Two", 89))
    arena.run(2 - arena.now % 0.4)
    arena.play(once("answer: one"))
    arena.run(2)
    assert list(screen) == [2]


def test_a_corpse_that_the_client_opens_does_not_make_the_next_gump_the_players():
    arena = Arena(lag=0.05)
    remains = corpse(arena)
    arena.run(1)
    arena.player.use(remains)
    arena.after(0.5, lambda: arena.show_gump("Live again?", 7))
    arena.play(once("answer: live again"))
    arena.run(4)
    assert len(arena.sent(GumpReply)) == 1


def test_the_players_sell_list_comes_after_a_vendor_has_given_us_none():
    arena = Arena(lag=0.05)
    townsfolk(arena, "mage", dx=1)
    arena.give("dagger")
    shown = seen_by_client(arena)
    arena.play(once("sell: dagger"))
    arena.run_until(lambda: arena.sent(MenuChoice))
    arena.run(0.5)
    arena.give("garlic", 5)
    arena.player.type("vendor sell", (Keyword.VENDOR_SELL,))
    arena.run(0.5)
    assert any(isinstance(packet, Bids) for packet in shown)


@pytest.mark.parametrize("same", [True, False])
def test_a_corpse_that_a_step_opens_is_shown_only_if_the_player_opens_that_one(same):
    arena = Arena(lag=0.2)
    remains, potion = corpse(arena), arena.give("heal potion")
    arena.run(2)
    shown = seen_by_client(arena)
    arena.play(once("open: nearest(corpses)"))
    arena.run_until(lambda: was_clicked(arena, remains))
    arena.player.use(remains if same else potion)
    arena.run_until(lambda: last(arena))
    arena.run(1)
    assert (remains.serial in opened(shown)) == same


@pytest.mark.parametrize(
    ("kind", "step", "reply"),
    [("tongs", "close_gump: 1044010", GumpReply), ("rune", "answer_prompt: camp", PromptReply)],
)
def test_small_talk_does_not_make_our_window_the_players(kind, step, reply):
    arena = Arena(lag=0.2)
    thing = arena.give(kind)
    if kind == "rune":
        runes.mark(arena.realm, thing, Spot(*arena.me.place, 0))
    arena.play(once(f"use: {kind}", step))
    arena.run_until(lambda: was_clicked(arena, thing))
    arena.player.type("hello")
    arena.run(6)
    assert len(arena.sent(reply)) == 1
