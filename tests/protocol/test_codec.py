import struct
import zlib
from importlib import import_module
from pkgutil import iter_modules

import pytest

from tests.protocol import samples
from tests.protocol.samples.common import CONTAINED, GROUND, OUTFIT, A
from tests.world.scene import RECORDINGS
from uoplugin.hosts.recording import RecordedPacket, Recording
from uoplugin.protocol import to_shard
from uoplugin.protocol.codec import FROM_SHARD, TO_SHARD, Codec
from uoplugin.protocol.from_shard import dialogs, items, login, mobiles, player
from uoplugin.protocol.version import LATEST, ClientVersion

OLD = ClientVersion(5, 0, 9, 1)
VERSIONS = [OLD, *map(ClientVersion.parse, ["6.0.1.7", "6.0.14.2", "7.0.0.0", "7.0.9.0"]), LATEST]
SAMPLES = [
    sample
    for topic in iter_modules(samples.__path__, "tests.protocol.samples.")
    for sample in import_module(topic.name).SAMPLES
]


def decoder(codec, packet):
    return codec.to_shard if type(packet) in TO_SHARD else codec.from_shard


def sized(text):
    data = bytes.fromhex(text)
    return data[:1] + struct.pack(">H", len(data) + 2) + data[1:]


def test_every_packet_has_a_sample():
    assert {type(sample) for sample in SAMPLES} == {*FROM_SHARD, *TO_SHARD}


@pytest.mark.parametrize("version", VERSIONS, ids=str)
def test_every_packet_survives_a_round_trip(version):
    for sample in SAMPLES:
        data = sample.encode(version)
        decoded = decoder(Codec(version), sample)(data)
        if getattr(decoded, "poisoned", None) is False:
            decoded.poisoned = None
        assert decoded == sample
        assert any(pattern.matches(data) for pattern in sample.patterns())


@pytest.mark.parametrize("path", RECORDINGS, ids=lambda path: path.stem)
def test_real_packets_are_written_again_byte_for_byte(path):
    recording = Recording(path)
    codec = Codec(recording.version)
    known = 0
    for entry in recording:
        if not isinstance(entry, RecordedPacket):
            continue
        if packet := (codec.from_shard if entry.incoming else codec.to_shard)(entry.data):
            known += 1
            # 0x16 is 0x17 again, and ServUO sends old clients the new 0x3C.
            alias = entry.data[0] == 0x16 or (entry.data[0] == 0x3C and recording.version == OLD)
            assert alias or packet.encode(recording.version) == entry.data
    assert known > 100


@pytest.mark.parametrize(
    ("packet", "sizes"),
    [
        (to_shard.Drop(A), [14, 15, 15, 15, 15, 15]),
        (CONTAINED, [20, 21, 21, 21, 21, 21]),
        (items.ContainerContents((CONTAINED,)), [24, 25, 25, 25, 25, 25]),
        (items.ContainerOpened(A), [7, 7, 7, 7, 9, 9]),
        (GROUND, [20, 20, 20, 24, 26, 26]),
        (mobiles.MobileShown(1, 400, 2, 3, equipment=OUTFIT), [39, 39, 39, 39, 39, 41]),
        (to_shard.Cast(29), [7, 7, 9, 9, 9, 9]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_each_version_is_written_its_way_and_read_by_any(packet, sizes):
    forms = [packet.encode(version) for version in VERSIONS]
    assert [len(data) for data in forms] == sizes
    for version in VERSIONS:
        for data in forms:
            assert decoder(Codec(version), packet)(data).encode(LATEST) == forms[-1]


@pytest.mark.parametrize(
    ("data", "packet"),
    [
        (sized("1a 40000001 8eed 02 0064 00c8 fb"), items.GroundItem(A, 0x0EEF, 100, 200, -5)),
        (sized("bf 0022 01 00000001 09"), mobiles.Damage(1, 9)),
        (sized("3a 00 001a 0064 0032 00 0000"), player.Skills((player.SkillLevel(25, 100, 50),))),
        (sized("3a ff 0019 0064 0032 00"), player.Skills((player.SkillLevel(25, 100, 50),))),
        (sized("f0 fe 0000000000080100"), login.Restrictions(1 << 19 | 1 << 8)),
        (bytes.fromhex("99 01 00000007" + "00" * 24), dialogs.TargetRequest(7, 0, True)),
        (
            bytes.fromhex("d2 00000001 0190 0002 0003 00 00 0000 00 01" + "00" * 8),
            mobiles.MobileMoved(1, 400, 2, 3),
        ),
        (
            sized("d3 00000001 0190 0002 0003 00 00 0000 00 01" + "00" * 10),
            mobiles.MobileShown(1, 400, 2, 3),
        ),
    ],
)
def test_forms_that_only_other_shards_send(data, packet):
    assert Codec(LATEST).from_shard(data) == packet


@pytest.mark.parametrize(
    "data", [sized("12 27" + b"29 1073741825\0".hex()), sized("bf 001c 0001 40000001 001d")]
)
def test_a_cast_from_a_book_is_a_cast(data):
    assert Codec(LATEST).to_shard(data) == to_shard.Cast(29)


@pytest.mark.parametrize("version", [OLD, LATEST], ids=str)
def test_a_byte_more_or_less_is_malformed(version):
    for sample in SAMPLES:
        data = sample.encode(version)
        if isinstance(sample, to_shard.Drop):  # Either is a true drop of another version.
            continue
        codec = Codec(version)
        decode = decoder(codec, sample)
        assert (decode(data[:-1]), decode(data + b"\0")) == (None, None), sample
        assert (codec.malformed, codec.unknown) == (2, 0)


def test_a_list_shorter_than_its_count_is_malformed():
    codec = Codec(LATEST)
    assert codec.from_shard(sized("3c ffff" + CONTAINED.encode(LATEST)[1:].hex())) is None
    assert codec.malformed == 1


def test_unknown_packets_and_subcommands_are_counted():
    codec = Codec(LATEST)
    assert codec.from_shard(bytes.fromhex("4f0c")) is codec.from_shard(sized("bf beef 01")) is None
    assert (codec.unknown, codec.malformed) == (2, 0)


@pytest.mark.parametrize("data", [b"\x80" + b"s" * 61, b"\x91" + b"s" * 64])
def test_passwords_are_never_decoded(data):
    assert Codec(LATEST).to_shard(data) is None


@pytest.mark.parametrize(("size", "fits"), [(1000, True), (dialogs.MAX_INFLATED + 1, False)])
def test_a_gump_inflates_only_so_far(size, fits):
    deflated = zlib.compress(b"a" * size)
    block = struct.pack(">II", len(deflated) + 4, 10) + deflated
    gump = Codec(LATEST).from_shard(sized("dd" + (bytes(16) + block + bytes(4)).hex()))
    assert (gump is not None) == fits
