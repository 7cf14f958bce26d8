import random

import pytest

from tests.world.scene import RECORDINGS, Scene
from uoplugin.hosts.recording import RecordedPacket, Recording, Truth
from uoplugin.protocol.codec import FROM_SHARD, TO_SHARD, Codec
from uoplugin.protocol.version import LATEST, ClientVersion
from uoplugin.world.truth import truth
from uoplugin.world.world import World


def feed(world, codec, incoming, data, now=0.0):
    if packet := (codec.from_shard if incoming else codec.to_shard)(data):
        world.apply(packet, now)


def replay(world, path):
    """Checks every truth line, and gives how many there were."""
    recording = Recording(path)
    codec = Codec(recording.version)
    checked = 0
    for entry in recording:
        if isinstance(entry, RecordedPacket):
            feed(world, codec, entry.incoming, entry.data, entry.time)
        elif isinstance(entry, Truth):
            assert truth(world) == entry.state, f"{path.name}:{entry.line}"
            checked += 1
    assert codec.malformed == 0
    return checked


@pytest.mark.parametrize("path", RECORDINGS, ids=lambda path: path.stem)
def test_the_world_agrees_with_the_shard(path):
    assert replay(World(), path) >= 10


def test_one_world_plays_one_character_after_another():
    scene = Scene(logged_in=False)
    for path in RECORDINGS:
        replay(scene.world, path)
    visits = [kind for kind in scene.kinds_of_event() if kind in ("Entered", "Left")]
    assert visits == ["Entered", "Left"] * (len(RECORDINGS) - 1) + ["Entered"]


def use_every_query(world):
    truth(world)
    world.snapshot()
    assert world.steps.place and world.steps.facing in range(8)
    for item in world.items.values():
        root = world.root(item)
        assert root is item or world.contents(root)


@pytest.mark.parametrize("path", RECORDINGS, ids=lambda path: path.stem)
def test_damaged_recordings_break_nothing(path):
    chance = random.Random(path.name)
    recording = Recording(path)
    packets = [entry for entry in recording if isinstance(entry, RecordedPacket)]
    for _ in range(8):
        world, codec = World(), Codec(recording.version)
        for packet in packets:
            data = bytearray(packet.data)
            for _ in range(chance.choice((0, 0, 1, 3))):
                data[chance.randrange(len(data))] = chance.choice((0, 255, chance.randrange(256)))
            feed(world, codec, packet.incoming, bytes(data))
        use_every_query(world)


@pytest.mark.parametrize("version", [ClientVersion(5, 0, 9, 1), LATEST], ids=str)
def test_random_packets_with_true_headers_break_nothing(version):
    chance = random.Random(1)
    # Few distinct words, so that serials and counts often make sense.
    words = [
        bytes.fromhex(word)
        for word in ["00", "00", "01", "02", "ff", "0001", "00000001", "00000002"]
    ]
    words += [(0x4000_0001 + n).to_bytes(4) for n in range(3)]
    forms = [(kind in FROM_SHARD, form) for kind in FROM_SHARD + TO_SHARD for form in kind.FORMS]
    forms = [
        (incoming, form) for incoming, form in forms if form.id not in (0x1B, 0x5D, 0xA9, 0xD1)
    ]
    scene = Scene(version)
    for _ in range(40_000):
        incoming, form = chance.choice(forms)
        body = b"".join(chance.choices(words, k=30))[: chance.randrange(64 if form.sized else 30)]
        feed(scene.world, scene.codec, incoming, form.frame(body))
    use_every_query(scene.world)
    assert scene.world.in_game
    assert 0 < scene.codec.malformed < 35_000
