import pytest

from tests.reflexes.playing import once, stack, trace
from uoplugin.api import packets, verb
from uoplugin.game.clilocs import Clilocs
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import gumps
from uoplugin.practice.shard.gumps import Part, button, entry, page, switch, text
from uoplugin.protocol.from_shard.dialogs import GumpClosed, GumpShown
from uoplugin.protocol.to_shard import GumpReply

ORDER_FORM = (
    *(text(20, 10, "<center>Order <b>form</b></center>"), text(300, 10, 1011036)),
    *(switch(20, 40, 10, on=True), text(50, 42, "Gift wrap")),
    *(switch(20, 60, 11), text(50, 62, "Express")),
    *(switch(20, 90, 20, on=True, radio=True), text(50, 92, "Red")),
    *(switch(120, 90, 21, radio=True), text(150, 92, "Blue")),
    *(text(20, 120, "How many"), entry(100, 120, 7, "ten"), entry(100, 140, 8)),
    *(button(20, 200, 2), text(55, 203, "Send"), button(120, 200, 3), text(155, 203, "Send later")),
    *(text(20, 230, "Help"), button(90, 228, 4), text(150, 230, "Prices"), button(220, 228, 5)),
    *(Part("button 20 260 1 2 0 2 66"), text(55, 260, "Next page")),
    *(page(2), button(20, 300, 6), text(55, 303, 1011012)),
    *(page(3), button(30, 300, 9), text(55, 303, "Later still")),
)


def watch_screen(arena):
    """The serials of the gumps that a client would have open."""
    screen, handle = {}, arena.client.handle

    def watch(data):
        match arena.client.codec.from_shard(data):
            case GumpShown(serial, type_id):
                screen[serial] = type_id
            case GumpClosed(type_id, pressed):
                assert pressed == 0, "the client would send a second reply"
                for serial in [each for each in screen if screen[each] == type_id]:
                    del screen[serial]
        handle(data)

    arena.client.handle = watch
    return screen


def answered(arguments, *parts):
    arena = Arena(lag=0.05)
    arena.core.world.clilocs = Clilocs({1011036: "OKAY", 1011012: "CANCEL"})
    gumps.show(arena.me, 77, *parts or ORDER_FORM)
    arena.play(once(f"answer: {{{arguments}}}"))
    arena.run(4)
    assert arena.me.online
    replies = [sent.packet for sent in arena.sent(GumpReply)]
    return replies[0] if replies else trace(arena)[0].partition("(")[2].rstrip(")")


@pytest.mark.parametrize("name", ["77", "0x4D", "ORDER FORM", "1011036", "okay"])
def test_a_gump_is_named_by_type_text_or_message(name):
    assert answered(f"gump: {name}, button: 2").button == 2


@pytest.mark.parametrize(
    ("label", "id"),
    [
        *(("send", 2), ("Send later", 3), ("help", 4), ("prices", 5)),
        *(("cancel", 6), (1011012, 6), ("still", 9)),
    ],
)
def test_a_button_is_found_by_the_label_beside_it(label, id):
    assert answered(f"gump: 77, button: {label}").button == id


def test_what_is_not_given_stays_as_the_gump_came():
    reply = answered("gump: 77, button: send")
    assert (reply.switches, reply.entries) == ((10, 20), ((7, "ten"), (8, "")))


@pytest.mark.parametrize(
    ("switches", "on"), [("express", {11, 20}), ("[blue, 10]", {10, 21}), ("[]", {20})]
)
def test_switches(switches, on):
    assert set(answered(f"gump: 77, button: 2, switches: {switches}").switches) == on


def test_entries():
    reply = answered("gump: 77, button: 2, entries: {8: 'for {me.name}'}")
    assert reply.entries == ((7, "ten"), (8, "for Pupil"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("button: 1", "the gump has no button 1"),
        ("button: 66", "the gump has no button 66"),
        ("button: next page", "the gump has no button labelled next page"),
        ("button: later", "more than one button is labelled later"),
        ("button: 2, switches: 12", "the gump has no switch 12"),
        ("button: 2, switches: [red, blue]", "only one of those switches can be on"),
        ("button: 2, entries: {9: a}", "the gump has no text entry 9"),
        (f"button: 2, entries: {{7: {'x' * 240}}}", "text entry 7 takes at most 239 characters"),
    ],
)
def test_nothing_that_the_gump_lacks_is_sent(arguments, cause):
    assert answered(f"gump: 77, {arguments}") == cause


def test_a_gump_that_the_client_could_not_close_is_not_closed():
    assert answered("gump: 77, button: 0", Part("noclose"), "Stay") == "it cannot be closed"


def test_not_even_a_users_verb_can_send_a_button_that_would_disconnect():
    @verb
    def reckless(game):
        gump = game.gump(77)
        yield from game.send(packets.GumpReply(gump.serial, gump.type_id, 5))

    arena = Arena()
    arena.show_gump("Well?", 77)
    arena.run(1)
    arena.play(stack("- {name: a, once: true, do: [reckless]}", reckless))
    arena.run(1)
    assert (arena.sent(GumpReply), arena.me.online) == ([], True)

    arena.player.send(GumpReply(1, 77, 5))
    arena.run(1)
    assert not arena.me.online


@pytest.mark.parametrize("step", ["answer: runebook", "close_gump: runebook", "answer: 89"])
def test_a_wait_for_one_gump_does_not_end_on_another(step):
    arena = Arena(lag=0.1)
    arena.show_gump("An old window", type_id=5)
    arena.play(once(step, "signal: through"))
    arena.after(0.5, lambda: arena.show_gump("Are you there? Press 1", type_id=7))
    arena.run(2)
    assert (trace(arena), arena.ledger.gump_answers) == ([], [])

    arena.show_gump("Your runebook", type_id=89)
    arena.after(0.01, lambda: arena.show_gump("Still there?", type_id=8))
    arena.run(1)
    assert [type_id for _, type_id, _ in arena.ledger.gump_answers] == [89]
    assert [gump.type_id for gump in arena.core.world.gumps] == [5, 7, 8]


def test_the_clients_copy_closes_and_others_of_its_type_stay():
    arena = Arena(lag=0.05)
    screen = watch_screen(arena)
    arena.show_gump("Book of towns", 89)
    arena.show_gump("Book of dungeons", 89)
    arena.play(once("answer: dungeons"))
    arena.run(1)
    assert (list(screen), len(arena.sent(GumpReply))) == ([1], 1)


def test_a_gump_that_follows_at_once_is_not_closed_with_the_first():
    arena = Arena(lag=0)
    screen = watch_screen(arena)
    gumps.show(arena.me, 89, "One", on_reply=lambda act, reply: arena.show_gump("Two", 89))
    arena.play(once("answer: one"))
    arena.run(1)
    assert list(screen) == [2]


def test_a_gump_that_the_player_opened_is_left_alone():
    arena = Arena(lag=0.05)
    tongs = arena.give("tongs")
    arena.play(once("close_gump: 1044010"))
    arena.player.use(tongs)
    arena.run(5)
    assert trace(arena, "test") == ["close_gump 1044010: timed out (no such gump came)"]
    assert (arena.sent(GumpReply), arena.shown) == ([], [])


def test_no_notice_is_given_of_a_gump_that_a_step_opens_and_names():
    arena = Arena(lag=0.2)
    arena.give("tongs")
    arena.play(once("use: tongs", "wait: 1s", "close_gump: 1044010"))
    arena.run(10)
    assert (len(arena.sent(GumpReply)), arena.shown) == (1, [])


def test_notice_is_given_of_a_check_that_comes_among_our_own_gumps():
    arena = Arena(lag=0.05)
    arena.give("tongs")
    arena.play(stack("- {name: a, do: [use: tongs, close_gump: 1044010]}"))
    arena.after(2, lambda: arena.show_gump("Are you there?", 7))
    arena.run(10)
    assert ["attendance" in line for line in arena.shown] == [True]
    assert gumps.is_open(arena.me, 7)
