"""Logging in, entering and leaving the world, and the shard's terms."""

from enum import IntEnum
from typing import NamedTuple

from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.protocol.version import EXTENDED_CAST
from uoplugin.protocol.wire import ASCII, REST, U16, Counted, Layout, Record

NAME_SIZE = 30
_SLOT_SIZE = 2 * NAME_SIZE


class Refusal(IntEnum):
    UNKNOWN_ACCOUNT = 0
    IN_USE = 1
    BLOCKED = 2
    WRONG_PASSWORD = 3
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


@packet(Form("a9 ....", listing=REST))
class CharacterList(Packet):
    """A new connection has begun."""

    listing: bytes
    """The number of slots, the slots, the towns to start in, and flags."""

    @property
    def names(self) -> tuple[str, ...]:
        """By slot. A free slot's is empty."""
        slots = self.listing[1 : 1 + int.from_bytes(self.listing[:1]) * _SLOT_SIZE]
        starts = range(0, len(slots), _SLOT_SIZE)
        return tuple(ASCII.read(slots[start : start + NAME_SIZE], 0)[0] for start in starts)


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
