"""Logging in, entering and leaving the world, and the shard's terms."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.protocol.version import EXTENDED_CAST, ClientVersion
from uoplugin.protocol.wire import MISFITS, REST, U8, U16, U32, Counted, Layout, Record

NAME_SIZE = 30


class Refusal(IntEnum):
    UNKNOWN_ACCOUNT = 0
    IN_USE = 1
    BLOCKED = 2
    WRONG_PASSWORD = 3
    GARBLED = 4
    FULL = 5
    """The client words it as a limit on concurrent players."""


@packet(Form("82", "reason:u8"))
class LoginRefused(Packet):
    reason: int
    """A `Refusal`, or one of several numbers for a vague problem."""


class ListedShard(NamedTuple):
    number: int
    name: str
    percent_full: int = 0
    time_zone: int = 0
    address: int = 0
    """Only for the client to ping."""


_LISTED = Layout("number:u16 name:ascii32 percent_full:u8 time_zone:i8 address:u32")


@packet(Form("a8 ....", "5d", shards=Counted(U16, Record(ListedShard, _LISTED))))
class ShardList(Packet):
    shards: tuple[ListedShard, ...]


@packet(Form("8c", "address:u32 port:u16 key:u32"))
class Relay(Packet):
    """Where the game server is, and the key to show it."""

    address: int
    port: int
    key: int


@packet(Form("b9", "flags:u32", since=EXTENDED_CAST), Form("b9", "flags:u16"))
class Features(Packet):
    flags: int


class _Slot:
    _LAYOUT = Layout(f"name:ascii{NAME_SIZE} {'00' * NAME_SIZE}")

    def read(self, data: bytes, offset: int) -> tuple[str, int]:
        (name,), offset = self._LAYOUT.read(data, offset)
        return name, offset

    def write(self, value: str) -> bytes:
        return self._LAYOUT.write((value,))


_SLOTS = Counted(U8, _Slot())


class Town(NamedTuple):
    name: str
    building: str
    x: int
    y: int


TOWNS_ON_MAP = ClientVersion(7, 0, 13)
# The filler is the height, the facet and the number of a description.
_TOWN = Layout(f"number:u8 name:ascii32 building:ascii32 x:u32 y:u32 00000000 00000001 {'00' * 8}")
_TOWN_HEAD = Layout("number:u8 name:ascii32 building:ascii32 x:u32 y:u32")
_OLD_TOWN = Layout("number:u8 name:ascii31 building:ascii31")
_TOWN_SIZE, _OLD_TOWN_SIZE = 89, 63


@packet(Form("a9 ....", listing=REST))
class CharacterList(Packet):
    """A new connection has begun."""

    listing: bytes
    """The number of slots, the slots, the towns to start in, and flags."""

    @classmethod
    def of(
        cls, names: Sequence[str], towns: Sequence[Town], flags: int, version: ClientVersion
    ) -> "CharacterList":
        layout = _TOWN if version >= TOWNS_ON_MAP else _OLD_TOWN
        numbered = (layout.write((n, *town)[: len(layout.names)]) for n, town in enumerate(towns))
        return cls(
            _SLOTS.write(names) + U8.write(len(towns)) + b"".join(numbered) + U32.write(flags)
        )

    @property
    def flags(self) -> int:
        try:
            return U32.read(self.listing, self._town_offsets().stop)[0]
        except MISFITS:
            return 0

    @property
    def towns(self) -> tuple[Town, ...]:
        """Where a new character may start. None before `TOWNS_ON_MAP`, which gave no places."""
        try:
            offsets = self._town_offsets()
            placed = offsets if offsets.step == _TOWN_SIZE else ()
            return tuple(Town(*_TOWN_HEAD.read(self.listing, at)[0][1:]) for at in placed)
        except MISFITS:
            return ()

    def _town_offsets(self) -> range:
        count, start = U8.read(self.listing, _SLOTS.read(self.listing, 0)[1])
        is_new = start + count * _TOWN_SIZE + 4 <= len(self.listing)
        size = _TOWN_SIZE if is_new else _OLD_TOWN_SIZE
        return range(start, start + count * size, size)

    @property
    def names(self) -> tuple[str, ...]:
        """By slot. A free slot's is empty."""
        try:
            return _SLOTS.read(self.listing, 0)[0]
        except MISFITS:
            return ()


@packet(Form("86 ....", names=_SLOTS))
class CharactersLeft(Packet):
    """After one was deleted."""

    names: tuple[str, ...]


class Objection(IntEnum):
    WRONG_PASSWORD = 0
    NO_SUCH_CHARACTER = 1
    NAME_TAKEN = 2
    ANOTHER_IN_WORLD = 5
    BAD_NAME = 10
    QUEUED = 13
    STILL_QUEUED = 14


@packet(Form("53", "reason:u8"))
class Popup(Packet):
    """It refuses a character. In the world, it warns of idleness."""

    reason: int
    """An `Objection`, or one of several numbers for a vague problem."""


@packet(Form("bd ...."))
class VersionRequest(Packet):
    pass


@packet(Form("73", "number:u8"))
class Pong(Packet):
    number: int


@packet(Form("dc", "serial:u32 revision:u32"))
class TooltipRevision(Packet):
    """A client that does not have this revision asks for the tooltip."""

    serial: int
    revision: int


@packet(
    Form(
        "1b",
        "serial:u32 00000000 body:u16 x:u16 y:u16 z:i16 direction:u8 00ffffffff00000000"
        " map_width:u16 map_height:u16 000000000000",
    )
)
class LoginConfirmed(Packet):
    serial: int
    body: int
    x: int
    y: int
    z: int = 0
    direction: int = 0
    map_width: int = 7168
    map_height: int = 4096


@packet(Form("55"))
class LoginComplete(Packet):
    pass


@packet(Form("88", "serial:u32 title:ascii60 flags:u8"))
class Paperdoll(Packet):
    """Opens one. A client asks for the player's at login."""

    serial: int
    title: str
    flags: int = 0x02
    """0x01 in war mode, 0x02 if it may be dressed."""


@packet(Form("d1", "granted:bool"))
class LogoutAnswer(Packet):
    granted: bool = True


@packet(Form("f0 .... fe", "mask:u64"))
class Restrictions(Packet):
    mask: int
    """A set bit forbids one feature of assistants."""


@packet(Form("c8", "tiles:u8"))
class ViewRange(Packet):
    tiles: int
