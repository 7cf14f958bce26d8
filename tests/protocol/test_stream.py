from random import Random

import pytest

from tests.protocol.test_codec import SAMPLES, VERSIONS
from tests.world.scene import RECORDINGS
from uoplugin.hosts.recording import RecordedPacket, Recording
from uoplugin.protocol.framing import Framer, FramingError
from uoplugin.protocol.huffman import Decompressor, compress
from uoplugin.protocol.version import LATEST

# As ServUO sent them.
COMPRESSED = {
    "55": "4468",
    "b900ff92db": "b30c59e4cba0",
    "1b000000400000000001900db10a0e00008200ffffffff000000001c001000000000000000": (
        "4800a00fae9794ab541263162c58801647100034"
    ),
}


def in_pieces(data, chance):
    while data:
        size = chance.choice((1, 2, 3, 50, 1500))
        piece, data = data[:size], data[size:]
        yield piece


@pytest.mark.parametrize(("plain", "packed"), COMPRESSED.items())
def test_the_code_is_the_servers(plain, packed):
    assert compress(bytes.fromhex(plain)).hex() == packed
    assert Decompressor().feed(bytes.fromhex(packed)).hex() == plain


@pytest.mark.parametrize("in_a_crowd", [False, True])
def test_any_bytes_survive_compression_however_the_stream_is_cut(in_a_crowd):
    chance, decompressor = Random(0), Decompressor(in_a_crowd=in_a_crowd)
    packets = [bytes(range(256)), *(chance.randbytes(chance.randrange(40)) for _ in range(500))]
    pieces = in_pieces(b"".join(map(compress, packets)), chance)
    assert b"".join(map(decompressor.feed, pieces)) == b"".join(packets)


def test_in_a_crowd_the_same_piece_is_read_by_what_came_before_it():
    plain = bytes(range(256))
    bytewise = [bytes([byte]) for byte in compress(plain)]
    assert b"".join(map(Decompressor(in_a_crowd=True).feed, bytewise)) == plain


@pytest.mark.parametrize("incoming", [True, False])
@pytest.mark.parametrize("path", RECORDINGS, ids=lambda path: path.stem)
def test_a_real_stream_is_cut_where_its_packets_ended(path, incoming):
    recording = Recording(path)
    packets = [e.data for e in recording if type(e) is RecordedPacket and e.incoming == incoming]
    framer = Framer(recording.version)
    pieces = in_pieces(b"".join(packets), Random(0))
    assert [packet for piece in pieces for packet in framer.feed(piece)] == packets != []


@pytest.mark.parametrize("version", VERSIONS, ids=str)
def test_the_lengths_agree_with_every_packet_that_is_defined(version):
    for sample in SAMPLES:
        data = sample.encode(version)
        assert Framer(version).feed(data + b"\x55") == [data, b"\x55"], sample


@pytest.mark.parametrize(
    ("data", "cause"),
    [("55 fc 0005 0000", "0xFC, whose length is unknown"), ("bf 0000", "0xBF with a length of 0")],
)
def test_a_packet_that_cannot_be_measured_is_named(data, cause):
    with pytest.raises(FramingError, match=cause):
        Framer(LATEST).feed(bytes.fromhex(data))
