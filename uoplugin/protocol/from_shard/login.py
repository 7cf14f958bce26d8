"""Entering and leaving the world, and the shard's terms."""

from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.protocol.wire import REST


@packet(Form("a9 ....", listing=REST))
class CharacterList(Packet):
    """A new connection has begun."""

    listing: bytes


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
