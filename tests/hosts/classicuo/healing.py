"""Plays the start of a real shard's recording to a stand-in client: a login, then a wound."""

import itertools
from pathlib import Path

from tests.hosts.classicuo.packets import speech
from uoplugin.hosts.recording import Note, RecordedPacket, Recording


def _scenes():
    """The recorded packets, by the note before them."""
    scenes, note = {}, "login"
    for entry in Recording(Path(__file__).parents[2] / "recordings" / "healing.jsonl"):
        if isinstance(entry, Note):
            note = entry.text
        elif isinstance(entry, RecordedPacket):
            scenes.setdefault(note, []).append(entry)
    return scenes


def _from_shard(note):
    return [packet.data for packet in SCENES[note] if packet.incoming]


SCENES = _scenes()
WOUND = _from_shard("wounded")
"""A blow, hit points down to 30 of 100, and stamina."""
OPEN_PAPERDOLL = bytes.fromhex("06 800000a7")
USE_POTION = bytes.fromhex("06 40000b74")
POTION_DRUNK = _from_shard("wounded again, drink a heal potion")[1:]
USE_BANDAGE = bytes.fromhex("06 40000b72")
_, BANDAGE_CURSOR, *_BANDAGING = _from_shard("bandage self")
BANDAGE_BEGUN, BANDAGE_DONE = _BANDAGING[:4], _BANDAGING[4:]

_questions = itertools.count()


def log_in(client):
    """Returns the plugin's greeting. The backpack is open by then."""
    play_login(client)
    return client.expect_text("Stack: ")


def play_login(client):
    commands = []
    for packet in SCENES["login"]:
        if packet.data == OPEN_PAPERDOLL:
            continue  # Played this fast, its action delay would still run when the wound comes.
        commands.append(f"{'in' if packet.incoming else 'out'} {packet.data.hex()}")
        if packet.incoming and packet.data == b"\x55":
            commands.append("connect")
    client.do(*commands, *(f"in {packet.hex()}" for packet in _from_shard("open the backpack")))


def catch_up(client):
    """Returns once the core has seen all that came before: it answers an unknown command."""
    name = f"nothing{next(_questions)}"
    client.send(speech(f"@{name}"))
    client.expect_text(name)


def expect_sent(client, packet):
    return client.expect("sent", lambda event: event.packet == packet)


def heal_with_potion(client):
    """Returns the event of the potion's use."""
    client.receive(*WOUND)
    use = expect_sent(client, USE_POTION)
    client.receive(*POTION_DRUNK)
    catch_up(client)
    return use


def heal_with_bandage(client):
    client.receive(*WOUND)
    expect_sent(client, USE_BANDAGE)
    client.receive(BANDAGE_CURSOR)
    target = client.expect("sent", lambda event: event.packet[0] == 0x6C).packet
    assert target[2:6] == BANDAGE_CURSOR[2:6] and target[7:11] == WOUND[1][1:5]
    for packets in (BANDAGE_BEGUN, BANDAGE_DONE):
        client.receive(*packets)
        catch_up(client)
