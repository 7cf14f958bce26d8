"""Speech, parties, gumps, menus and prompts, on whichever shard the stage is on."""

from random import SystemRandom

import pytest

from tests.everyday.endings import ending
from tests.everyday.eras import needs
from uoplugin.practice.shard.speech import Standing
from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.world.things import Layer, LineKind

CRAFT_GUMP, SHIELDS, BUCKLER = 1044010, 1011080, 1027027
DIPLOMACY, REQUEST, ACCEPT = 1062978, 1062990, 1062987


def heard(stage, kind):
    stage.catch_up()
    return [line.text for line in stage.world.journal if line.kind is kind]


def told(stage, cliloc):
    return stage.happens(lambda: any(line.cliloc == cliloc for line in stage.world.journal), 3)


def squelch(stage):
    if stage.is_real:
        stage.command(stage.world.me, "set Squelched true")
    else:
        stage.being().state(Standing).squelched = True


# Speech


@pytest.mark.parametrize(
    ("verb", "kind", "carries"),
    [
        ("say", LineKind.SPEECH, 15),
        ("emote", LineKind.EMOTE, 15),
        ("whisper", LineKind.WHISPER, 1),
        ("yell", LineKind.YELL, 18),
    ],
)
def test_speech_carries_so_far_unless_squelched(stage, verb, kind, carries):
    near, far = stage.stranger(carries, 0), stage.stranger(carries + 1, 0, "Far")
    assert ending(stage.do(f"{verb}: Grüße")) == "done"
    assert ("Grüße" in heard(near, kind), "Grüße" in heard(far, kind)) == (True, False)

    squelch(stage)
    assert ending(stage.do(f"{verb}: again")) == "the character has been squelched"


@pytest.mark.parametrize(
    ("gesture", "seen", "is_animated"),
    [
        ("bow", "*bows*", True),
        ("salute", "*salutes*", True),
        ("shake head", "*shakes head*", False),
    ],
)
def test_a_gesture_is_seen_and_only_an_emote_can_be_squelched(stage, gesture, seen, is_animated):
    other = stage.stranger(3, 0)
    assert ending(stage.do(f"gesture: {gesture}")) == "done"
    assert heard(other, LineKind.EMOTE) == [seen]

    squelch(stage)
    again = ending(stage.do(f"gesture: {gesture}"))
    assert again == ("done" if is_animated else "the character has been squelched")


def test_a_rider_cannot_bow_so_emotes_it(stage):
    stage.do("mount: it", it=stage.spawn("horse", 1, 0, tame=True))
    assert ending(stage.do("gesture: bow")) == "done"
    assert heard(stage, LineKind.EMOTE) == ["*bows*"]


def test_a_banker_obeys_typed_words_but_not_words_that_are_filled_in(stage):
    banker = stage.spawn("banker", 3, 0, still=True)
    stage.bank("gold", 800)
    assert ending(stage.do('say: "Hail {it.name}, open the bank"', it=banker)) == "done"
    box = stage.world.worn(Layer.BANK)
    assert not (box and box.opened)

    stage.do("say: Bank!")
    assert stage.world.worn(Layer.BANK).opened
    stage.do("say: withdraw 500")
    assert stage.count("gold") == 500


def test_a_vendor_obeys_vendor_buy(stage):
    stage.spawn("mage", 1, 0, still=True)
    stage.do("say: vendor buy")
    assert stage.happens(lambda: stage.world.commerce.for_sale, 3)


def test_pets_obey_all_follow_me(stage):
    dog = stage.spawn("dog", 1, 0, tame=True)
    stage.do("say: all stay")
    stage.teleport(-8, 0)
    stage.run(1)
    assert dog.x - stage.world.me.x > 5
    stage.do("say: all follow me")
    assert stage.happens(lambda: dog.x - stage.world.me.x <= 2, 10)


def test_say_at_answers_the_cursor_that_the_words_bring(stage):
    horse = stage.spawn("horse", 3, 3, still=True)
    assert ending(stage.do("say_at: {text: all kill, at: it}", it=horse)) == "no answer came"
    dog = stage.spawn("dog", 1, 0, tame=True)
    assert ending(stage.do("say_at: {text: all kill, at: it}", it=horse)) == "done"
    assert stage.happens(lambda: dog.war, 5)
    assert stage.world.cursor is None


# Parties and guilds


def test_a_party_from_invitation_to_farewell(stage):
    ann = stage.stranger(2, 0, "Ann")
    guest, leader = stage.world.get(ann.world.me.serial), stage.world.me.name
    assert ending(stage.do("say_party: anyone?")) == "not in a party"
    assert ending(stage.do("leave_party")) == "not in a party"

    assert ending(stage.do("invite", it=guest)) == "done"
    refusal = ann.do("join_party: {leader: Mondain, timeout: 1s}")
    assert (ending(refusal), ann.world.party) == ("no invitation came from them", frozenset())
    assert ending(ann.do(f"join_party: [Mondain, {leader.upper()}]")) == "done"
    assert ending(stage.do("say_party: to the bank")) == "done"
    assert heard(ann, LineKind.PARTY) == ["to the bank"]

    third = stage.stranger(0, 2, "Bob")
    assert ending(ann.do("invite", it=third.world.me)) == "only the leader may invite"
    assert ending(third.do("invite", it=guest)) == "they are in another party"
    assert ending(ann.do("leave_party")) == "done"
    stage.catch_up()
    assert not stage.world.party


def test_only_players_can_be_invited(stage):
    horse = stage.spawn("horse", 2, 0, still=True)
    assert ending(stage.do("invite", it=horse)) == "only other players can join"


@packet(Form("d7 ....", "serial:u32 0028 00"))
class GuildButton(Packet):
    serial: int


def found_guild(stage):
    # Its first three letters must be new to the server too, and vowels might spell a banned word.
    name = "".join(SystemRandom().choices("bdghjlmnpqrtvwxz", k=12))
    if not stage.is_real:
        stage.being().state(Standing).guild = name
        return name
    stage.bank("gold", 25_000)
    stage.send(GuildButton(stage.world.me.serial))
    entries = f"{{5: {name}, 6: {name[:3]}}}"
    assert ending(stage.do(f"answer: {{gump: 1062939, button: 1, entries: {entries}}}")) == "done"
    assert told(stage, 1063238)
    return name


def test_guild_speech(stage):
    needs("SE", "guild chat")
    assert ending(stage.do("say_guild: hello")) == "not in a guild"
    found_guild(stage)
    assert ending(stage.do("say_guild: hello")) == "done"
    assert ending(stage.do("say_alliance: hello")) == "not in an alliance"


def ally(stage, other):
    """On a real shard, by way of the diplomacy gump, its filter, and a prompt for the name."""
    names = found_guild(stage), found_guild(other)
    if not stage.is_real:
        stage.being().state(Standing).alliance = other.being().state(Standing).alliance = names[0]
        return
    for side, name, choice in ((stage, names[1], REQUEST), (other, names[0], ACCEPT)):
        side.send(GuildButton(side.world.me.serial))
        for button in ("3", f"5, entries: {{1: {name}}}", "200"):
            assert ending(side.do(f"answer: {{gump: {DIPLOMACY}, button: {button}}}")) == "done"
        assert ending(side.do(f"answer: {{gump: {choice}, button: {choice}}}")) == "done"
        if side is stage:
            assert ending(side.do(f"answer_prompt: {name}")) == "done"


def test_alliance_speech(stage):
    needs("SE", "alliances")
    ann = stage.stranger(2, 0, "Ann")
    ally(stage, ann)
    assert ending(stage.do("say_alliance: to arms")) == "done"
    assert heard(ann, LineKind.ALLIANCE)[-1].endswith("to arms")


# Gumps, menus and prompts


def test_a_gump_is_answered_by_the_label_beside_a_button_and_closed(stage):
    assert (
        ending(stage.do(f"close_gump: {{gump: {CRAFT_GUMP}, timeout: 1s}}")) == "no such gump came"
    )
    stage.lay("anvil", 1, 0)  # Before SE, there is no gump without these.
    stage.lay("forge", 0, 1)
    stage.give("tongs")
    stage.do("use: tongs")
    missing = stage.do(f"answer: {{gump: {CRAFT_GUMP}, button: 9999}}")
    assert ending(missing) == "the gump has no button 9999"
    assert ending(stage.do(f"answer: {{gump: {CRAFT_GUMP}, button: {SHIELDS}}}")) == "done"
    assert ending(stage.do(f"close_gump: {BUCKLER}")) == "done"
    assert stage.world.gumps == ()


def test_a_menu_entry_by_words_or_number(stage):
    needs("AOS", "context menus")
    banker = stage.spawn("banker", 14, 0, still=True)
    assert ending(stage.do("menu: bank", it=banker)).startswith("that entry is greyed out")
    stage.teleport(10, 0)
    assert ending(stage.do("menu: tame", it=banker)).startswith("the menu has no entry tame")
    assert ending(stage.do("menu: 6105", it=banker)) == "done"
    assert stage.world.worn(Layer.BANK).opened


def test_a_menu_entry_that_brings_a_cursor(stage):
    needs("AOS", "context menus")
    if not stage.is_real:
        pytest.skip("pets of the practice shard have no menu")
    horse = stage.spawn("horse", 3, 3, still=True)
    dog = stage.spawn("dog", 1, 0, tame=True)
    assert ending(stage.do("menu: {entry: kill, of: nearest(pets), at: it}", it=horse)) == "done"
    assert stage.happens(lambda: dog.war, 5)


def test_a_prompt_is_answered_or_cancelled(stage):
    for step in ("answer_prompt: {text: Home, timeout: 1s}", "cancel_prompt: 1s"):
        assert ending(stage.do(step)) == "no step has brought a prompt"
    stage.mark(stage.give("recall rune"), 5, 5)
    stage.do("use: recall rune")
    assert ending(stage.do("cancel_prompt")) == "done"
    assert not any(line.cliloc == 1010474 for line in stage.world.journal)
    stage.do("use: recall rune")
    assert ending(stage.do("answer_prompt: Café by the bridge")) == "done"
    assert told(stage, 1010474)
