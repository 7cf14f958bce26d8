"""What only the player is told: their steps, skills, buffs and party."""

from typing import NamedTuple

from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.protocol.version import ClientVersion
from uoplugin.protocol.wire import (
    REST,
    U8,
    U32,
    Counted,
    Layout,
    Record,
    Repeated,
    read_many,
    write_many,
)


@packet(Form("22", "sequence:u8 notoriety:u8"))
class StepAccepted(Packet):
    sequence: int
    notoriety: int = 1


@packet(Form("21", "sequence:u8 x:u16 y:u16 direction:u8 z:i8"))
class StepRefused(Packet):
    sequence: int
    x: int
    y: int
    z: int = 0
    direction: int = 0


@packet(Form("97", "direction:u8"))
class ForcedStep(Packet):
    """The client answers with a step of its own, which is not the player's doing."""

    direction: int


@packet(Form("bf .... 0008", "facet:u8"))
class FacetChanged(Packet):
    facet: int


@packet(Form("72", "war:bool 003200"))
class WarMode(Packet):
    war: bool


@packet(Form("aa", "serial:u32"))
class Opponent(Packet):
    serial: int
    """0 for none."""


class SkillLevel(NamedTuple):
    """In tenths of a point."""

    id: int
    value: int
    base: int
    lock: int = 0
    cap: int = 1000


class _SkillsForm(Form):
    """Its first byte says whether caps are given, whether ids start at 1, and how many follow."""

    _CAPPED = Record(SkillLevel, Layout("id:u16 value:u16 base:u16 lock:u8 cap:u16"))
    _UNCAPPED = Record(SkillLevel, Layout("id:u16 value:u16 base:u16 lock:u8"))

    def read(self, data: bytes, version: ClientVersion) -> "Skills":
        style = data[3]
        record = self._UNCAPPED if style in (0x00, 0xFF) else self._CAPPED
        if style in (0xDF, 0xFF):
            return Skills((record.read(data, 4)[0],))
        first_id = 1 if style in (0x00, 0x02) else 0
        ending = bytes(2) if (len(data) - 4) % len(record.write(SkillLevel(0, 0, 0))) else b""
        levels, _ = Repeated(record, ending).read(data, 4)
        return Skills(tuple(level._replace(id=level.id - first_id) for level in levels))

    def write(self, packet: "Skills", version: ClientVersion) -> bytes:
        if len(packet.levels) == 1:
            return b"\xdf" + self._CAPPED.write(packet.levels[0])
        levels = (level._replace(id=level.id + 1) for level in packet.levels)
        return b"\x02" + write_many(self._CAPPED, levels) + bytes(2)


@packet(_SkillsForm("3a ...."))
class Skills(Packet):
    levels: tuple[SkillLevel, ...]


@packet(
    Form(
        "df ....",
        "serial:u32 icon:u16 00 active:bool 00000000 icon:u16 0001 00000000 seconds:u16 000000",
        when=lambda buff: buff.active,
        description=REST,
    ),
    Form("df ....", "serial:u32 icon:u16 00 active:bool", description=REST),
)
class Buff(Packet):
    serial: int
    icon: int
    active: bool = True
    seconds: int = 0
    description: bytes = bytes(18)
    """The client's tooltip for the icon."""


@packet(Form("bf .... 0006 01", members=Counted(U8, U32)))
class PartyMembers(Packet):
    members: tuple[int, ...]


class _PartyLeftForm(Form):
    def read(self, data: bytes, version: ClientVersion) -> "PartyLeft":
        serial, offset = U32.read(data, 7)
        return PartyLeft(serial, read_many(U32, data[6], data, offset)[0])

    def write(self, packet: "PartyLeft", version: ClientVersion) -> bytes:
        return U8.write(len(packet.members)) + write_many(U32, (packet.serial, *packet.members))


@packet(_PartyLeftForm("bf .... 0006 02"))
class PartyLeft(Packet):
    serial: int
    members: tuple[int, ...] = ()
    """Who remains."""


@packet(Form("2c", "screen:u8"))
class DeathScreen(Packet):
    """It comes twice at death and never at resurrection, so the world goes by the body instead."""

    screen: int = 0


@packet(Form("bf .... 0021"))
class AbilityCleared(Packet):
    """The weapon's special move was used, refused or put away."""


@packet(Form("bf .... 0025", "spell:u16 active:bool"))
class MoveToggled(Packet):
    """A move or a stance, such as lightning strike, has been readied or has ended."""

    spell: int
    active: bool
