"""Speech, messages and tooltips. A `kind` is a `LineKind`."""

from typing import NamedTuple

from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.protocol.wire import ASCII, REST, UTF16, UTF16_LE, Layout, Record, Repeated, SizedText

SYSTEM = 0xFFFF_FFFF
"""As a speaker's serial: the shard itself."""
PREPEND = 0x01
"""In `affix_flags`."""

_VOICE = "serial:u32 body:u16 kind:u8 hue:u16 font:u16"


@packet(
    Form("1c ....", f"{_VOICE} name:ascii30", given={"ascii": True}, text=ASCII),
    Form("ae ....", f"{_VOICE} language:ascii4 name:ascii30", text=UTF16),
)
class Said(Packet):
    text: str
    serial: int = SYSTEM
    name: str = "System"
    kind: int = 0
    hue: int = 0x03B2
    font: int = 3
    body: int = 0xFFFF
    language: str = "ENU"
    ascii: bool = False


@packet(
    Form("c1 ....", f"{_VOICE} cliloc:u32 name:ascii30", given={"affix": None}, arguments=UTF16_LE),
    Form(
        "cc ....", f"{_VOICE} cliloc:u32 affix_flags:u8 name:ascii30", affix=ASCII, arguments=UTF16
    ),
)
class Localized(Packet):
    """A numbered message, whose text is in the client's files."""

    cliloc: int
    arguments: str = ""
    """Parted by tabs."""
    serial: int = SYSTEM
    name: str = "System"
    kind: int = 0
    hue: int = 0x03B2
    font: int = 3
    body: int = 0xFFFF
    affix: str | None = None
    affix_flags: int = 0


@packet(
    Form("bf .... 0006 04", "serial:u32", given={"private": False}, text=UTF16),
    Form("bf .... 0006 03", "serial:u32", given={"private": True}, text=UTF16),
)
class PartySaid(Packet):
    serial: int
    text: str
    private: bool = False


@packet(Form("bf .... 0006 07", "leader:u32"))
class PartyInvitation(Packet):
    leader: int


@packet(
    Form(
        "6e",
        "serial:u32 action:u16 frames:u16 times:u16 backwards:u8 repeats:u8 delay:u8",
        given={"group": None},
    ),
    Form("e2", "serial:u32 group:u16 action:u16 delay:u8"),
)
class Animated(Packet):
    serial: int
    group: int | None
    """None before Stygian Abyss, when each kind of body numbered its actions in one row."""
    action: int
    frames: int = 5
    times: int = 1
    backwards: int = 0
    repeats: int = 0
    delay: int = 0


class Property(NamedTuple):
    cliloc: int
    arguments: str = ""


_PROPERTY = Record(Property, Layout("cliloc:u32", arguments=SizedText("utf-16-le", 1)))


@packet(
    Form("d6 ....", "0001 serial:u32 0000 revision:u32", properties=Repeated(_PROPERTY, bytes(4)))
)
class Tooltip(Packet):
    serial: int
    properties: tuple[Property, ...]
    """The first is the name."""
    revision: int = 0


@packet(Form("bf .... 0010", "serial:u32 cliloc:u32", details=REST))
class EquipmentLabel(Packet):
    """What a single click on a weapon or armour gives where there are no tooltips."""

    serial: int
    cliloc: int
    details: bytes = b"\xff\xff\xff\xff"
