"""Packets in both directions and of each client version: as a stream, alone, and in play."""

import struct
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from functools import cache

from hypothesis import strategies as st

from tests.fuzz.damage import EDGES, ODD_BYTES, ODD_TEXT, Target, damaged, damaged_text
from tests.fuzz.scene import Scene, shipped
from tests.protocol.test_codec import SAMPLES, VERSIONS
from tests.world.scene import RECORDINGS
from uoplugin.game.clilocs import Clilocs
from uoplugin.hosts.recording import RecordedPacket, Recording
from uoplugin.practice.countryside import countryside
from uoplugin.protocol.codec import TO_SHARD, Codec
from uoplugin.protocol.framing import Framer, FramingError
from uoplugin.protocol.from_shard.dialogs import GumpShown
from uoplugin.protocol.from_shard.items import ContainedItem, ContainerContents
from uoplugin.protocol.huffman import Decompressor, compress
from uoplugin.protocol.to_shard import GumpReply
from uoplugin.protocol.version import LATEST
from uoplugin.world.gump_layout import layout_of
from uoplugin.world.world import World

STACKS = ("adventurer", "hunter", "mage", "healer", "tamer", "miner", "shopper", "bard")
_VERSIONS = st.integers(0, len(VERSIONS) - 1)
_UNWRITABLE = (struct.error, ValueError, OverflowError, StopIteration)


@cache
def real():
    """Packets as `(incoming, data)`: a few of each id and length, and the samples in each form."""
    found = {}
    for path in RECORDINGS:
        for each in Recording(path):
            if isinstance(each, RecordedPacket):
                found[each.incoming, each.data[0], len(each.data)] = each.incoming, each.data
    written = (_written(sample, version) for sample in SAMPLES for version in VERSIONS)
    return list(dict.fromkeys([*found.values(), *written]))


@cache
def _by_kind():
    codec, kinds = Codec(LATEST), {}
    for incoming, data in real():
        if packet := (codec.from_shard if incoming else codec.to_shard)(data):
            kinds.setdefault(type(packet), []).append(packet)
    return kinds


def _written(packet, version):
    return type(packet) not in TO_SHARD, packet.encode(version)


@st.composite
def _with_damaged_bytes(draw):
    incoming, sound = draw(st.sampled_from(real()))
    data = draw(damaged(st.just(sound), ODD_BYTES))[:0xFFFF]
    if sound[1:3] == len(sound).to_bytes(2):  # Else nearly all would be refused for their length.
        data = data[:1] + len(data).to_bytes(2) + data[3:]
    return incoming, data


@cache
def _serials():
    return st.sampled_from(Scene().serials)


@cache
def _numbers():
    me = Scene().core.world.me
    return st.sampled_from((*EDGES, -1, -128, me.x, me.x + 1, me.y, me.y - 1)) | st.integers(0, 40)


def _changed(draw, value, name=""):
    """Still well formed, so that it gets past the codec. Serials tend to be of things in play."""
    if name.endswith(("serial", "container", "wearer", "attacker", "defender", "corpse")):
        return draw(_serials() | st.sampled_from((value, 0, 2**32 - 1)))
    if is_dataclass(value):
        names = [each.name for each in fields(value)]
        return replace(value, **{n: _changed(draw, getattr(value, n), n) for n in names})
    if hasattr(value, "_fields"):
        return value._make(_changed(draw, getattr(value, n), n) for n in value._fields)
    if isinstance(value, tuple):
        few = tuple(_changed(draw, each) for each in value[:3])
        return draw(st.sampled_from((few, few + value[3:], (), few * 80)))
    if draw(st.integers(0, 3)) < 3:
        return value
    match value:
        case None:
            return None
        case bool():
            return draw(st.booleans())
        case int():
            return draw(_serials() if value > 0xFF_FFFF else _numbers())
        case str():
            return draw(damaged(st.just(value), st.sampled_from(ODD_TEXT), swollen=20_000))
    return draw(damaged(st.just(value), ODD_BYTES, swollen=2000))


@st.composite
def _with_odd_values(draw):
    packet = draw(st.sampled_from(draw(st.sampled_from(list(_by_kind().values())))))
    version = VERSIONS[draw(_VERSIONS)]
    try:
        return _written(_changed(draw, packet), version)
    except _UNWRITABLE:
        return _written(packet, LATEST)


@st.composite
def _with_many_items(draw):
    """Side by side, or each inside the one before."""
    first, holder = 0x5000_0000, draw(_serials())
    count, nested = draw(st.sampled_from((70, 3000))), draw(st.booleans())
    graphic = draw(st.sampled_from((0x0E76, 0x0EED)))
    items = (
        ContainedItem(first + n, graphic, first + n - 1 if n and nested else holder)
        for n in range(count)
    )
    return _written(ContainerContents(tuple(items)), LATEST)


_MIX = [_with_odd_values()] * 60 + [_with_damaged_bytes()] * 39 + [_with_many_items()]
_PACKETS = st.sampled_from(_MIX).flatmap(lambda way: way)


@st.composite
def _streams(draw):
    packets = draw(st.lists(st.sampled_from(real()), max_size=6))
    squeezed = b"".join(compress(data) for _, data in packets)
    return draw(_VERSIONS), draw(damaged(st.just(squeezed), ODD_BYTES)), draw(st.integers(1, 2000))


def read_stream(given):
    """However it is cut up, it gives the same packets."""
    version, data, size = given

    def packets(pieces):
        decompressor, framer = Decompressor(), Framer(VERSIONS[version])
        with suppress(FramingError):
            return [each for piece in pieces for each in framer.feed(decompressor.feed(piece))]

    whole = packets([data])
    assert whole == packets(data[at : at + size] for at in range(0, len(data), size))


def read_packet(given):
    version, (incoming, data) = given
    codec = Codec(VERSIONS[version])
    (codec.from_shard if incoming else codec.to_shard)(data)


def play_packets(given):
    version, stack, on_a_map, packets = given
    scene = Scene(VERSIONS[version], atlas=countryside() if on_a_map else None)
    arena, core = scene.arena, scene.core
    scene.play(shipped(stack), 0.1)
    for incoming, data in packets:
        (core.receive if incoming else core.observe)(data, arena.now)
        arena.run(0.1)
    arena.run(1)
    scene.look_over()


def serve_packets(given):
    """The practice shard takes them from a client."""
    version, packets = given
    arena = Scene(VERSIONS[version]).arena
    for incoming, data in packets:
        if not incoming:
            arena.shard.receive(arena.me, data, "the player")
            arena.run(0.6)


@st.composite
def _gumps(draw):
    sound = draw(st.sampled_from(_by_kind()[GumpShown]))
    kinds = "page group button checkbox radio text htmlgump xmfhtmltok textentrylimited noclose"
    words = st.lists(st.sampled_from(("0", "1", "1", "20", *ODD_TEXT)), min_size=6, max_size=9)
    command = st.builds("{{ {} {} }}".format, st.sampled_from(kinds.split()), words.map(" ".join))
    layouts = st.just(sound.layout) | st.lists(command, max_size=6).map("".join)
    texts = st.lists(damaged(st.just("<b>OK</b>"), st.sampled_from(ODD_TEXT), 10_000), max_size=3)
    return draw(damaged_text(layouts)), draw(texts), draw(st.booleans())


def read_gump(given):
    layout, texts, compressed = given
    try:
        data = GumpShown(1, 2, layout, tuple(texts), compressed=compressed).encode(LATEST)
    except _UNWRITABLE:
        return
    world, clilocs = World(None, lambda event: None), Clilocs()
    world.apply(Codec(LATEST).from_shard(data), 0)
    for gump in world.gumps:
        read = layout_of(gump)
        read.lacks(GumpReply(1, 2, 1))
        for label in read.labelled("ok", clilocs)[:1] + read.labels[:1]:
            read.beside(label)


_MANY = st.lists(_PACKETS, min_size=5, max_size=25)
TARGETS = {
    "stream": Target(_streams(), read_stream),
    "packet": Target(st.tuples(_VERSIONS, _with_damaged_bytes()), read_packet),
    "play": Target(
        st.tuples(_VERSIONS, st.sampled_from(STACKS), st.booleans(), _MANY), play_packets
    ),
    "shard": Target(st.tuples(_VERSIONS, _MANY), serve_packets),
    "gump": Target(_gumps(), read_gump),
}
