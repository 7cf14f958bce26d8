"""Packets that the client sends."""

from enum import IntEnum
from typing import NamedTuple

from uoplugin.game.geometry import Direction
from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.protocol.serials import is_item, is_mobile
from uoplugin.protocol.version import CONTAINER_GRID, EXTENDED_CAST, ClientVersion
from uoplugin.protocol.wire import (
    ASCII,
    REST,
    SIZED_UTF16,
    U32,
    UTF8,
    UTF16,
    Counted,
    Layout,
    Record,
    Repeated,
)

NOWHERE = 0xFFFF
"""As x and y: anywhere in the container for a drop, and no place for a cancelled cursor."""
GROUND = 0xFFFF_FFFF
"""As the container of a drop."""
KEYWORDS_FLAG = 0xC0
MAX_KEYWORDS = 50
_RUNNING = 0x80


@packet(Form("5d", f"edededed name:ascii30 0000 flags:u32 {'00' * 24} slot:u32 address:u32"))
class PlayCharacter(Packet):
    name: str
    slot: int = 0
    flags: int = 0
    address: int = 0


@packet(Form("c8", "tiles:u8"))
class SetViewRange(Packet):
    tiles: int


class _StepForm(Form):
    def read(self, data: bytes, version: ClientVersion) -> "Step":
        raw = super().read(data, version)
        return Step(Direction(raw.direction & 7), raw.sequence, raw.direction >= _RUNNING, raw.key)

    def write(self, packet: "Step", version: ClientVersion) -> bytes:
        direction = packet.direction | (_RUNNING if packet.run else 0)
        return self._layout.write((direction, packet.sequence, packet.key))


@packet(_StepForm("02", "direction:u8 sequence:u8 key:u32"))
class Step(Packet):
    """It only turns a player who faces another way."""

    direction: Direction
    sequence: int
    run: bool = False
    key: int = 0


@packet(Form("22", "0000"))
class Resync(Packet):
    """Asks for the player's position and everything in view."""


@packet(Form("72", "war:bool 320000"))
class SetWarMode(Packet):
    war: bool


@packet(Form("05", "serial:u32"))
class Attack(Packet):
    serial: int


@packet(Form("06", "serial:u32"))
class DoubleClick(Packet):
    serial: int


@packet(Form("09", "serial:u32"))
class SingleClick(Packet):
    serial: int


@packet(Form("07", "serial:u32 amount:u16"))
class Lift(Packet):
    serial: int
    amount: int = 1


@packet(
    Form("08", "serial:u32 x:u16 y:u16 z:i8 grid:u8 container:u32", since=CONTAINER_GRID),
    Form("08", "serial:u32 x:u16 y:u16 z:i8 container:u32"),
)
class Drop(Packet):
    serial: int
    container: int = GROUND
    x: int = NOWHERE
    y: int = NOWHERE
    z: int = 0
    grid: int = 0


@packet(Form("13", "serial:u32 layer:u8 wearer:u32"))
class Equip(Packet):
    serial: int
    layer: int
    wearer: int


@packet(Form("bf .... 002c", "serial:u32 target:u32"))
class UseOn(Packet):
    """Applies a bandage in one packet, with no cursor."""

    serial: int
    target: int


class _Digits:
    """A number spelt out. What follows it (a spellbook's serial, or 0) is of no use."""

    def __init__(self, suffix: str = "") -> None:
        self._suffix = suffix

    def read(self, data: bytes, offset: int) -> tuple[int, int]:
        text, offset = ASCII.read(data, offset)
        return int(text.split()[0]), offset

    def write(self, value: int) -> bytes:
        return ASCII.write(f"{value}{self._suffix}")


@packet(Form("12 .... 24", skill=_Digits(" 0")))
class UseSkill(Packet):
    skill: int


class _CastForm(Form):
    def read(self, data: bytes, version: ClientVersion) -> "Cast":
        book_size = 4 if data[6] == 1 else 0
        cast: Cast = super().read(data[:7] + data[7 + book_size :], version)
        return cast


@packet(
    _CastForm("bf .... 001c", "0002 spell:u16", since=EXTENDED_CAST),
    Form("12 .... 56", spell=_Digits()),
    Form("12 .... 27", spell=_Digits()),
)
class Cast(Packet):
    spell: int


@packet(
    Form("6c", "ground:bool cursor_id:u32 intent:u8 serial:u32 x:u16 y:u16 z:i16 graphic:u16"),
)
class TargetAnswer(Packet):
    """With only the cursor's id, it cancels."""

    cursor_id: int
    serial: int = 0
    x: int = NOWHERE
    y: int = NOWHERE
    z: int = 0
    graphic: int = 0
    intent: int = 0
    ground: bool = False

    @property
    def cancels(self) -> bool:
        return self.x == self.y == NOWHERE and not (is_mobile(self.serial) or is_item(self.serial))


class Query(IntEnum):
    STATUS = 4
    SKILLS = 5


@packet(Form("34", "edededed query:u8 serial:u32"))
class StatusRequest(Packet):
    serial: int
    query: int = Query.STATUS


@packet(Form("d6 ....", serials=Repeated(U32)))
class TooltipRequest(Packet):
    serials: tuple[int, ...]


def keywords_size(count: int) -> int:
    """Bytes for the count and the keywords: 12 bits each, padded to a whole byte."""
    return (3 * (count + 1) + 1) // 2


class _Keywords:
    def read(self, data: bytes, offset: int) -> tuple[tuple[int, ...], int]:
        count = data[offset] << 4 | data[offset + 1] >> 4
        end = offset + keywords_size(count)
        if end > len(data):
            raise ValueError("the keywords run past the end")
        digits = data[offset:end].hex()
        return tuple(int(digits[3 * n : 3 * n + 3], 16) for n in range(1, count + 1)), end

    def write(self, value: tuple[int, ...]) -> bytes:
        digits = "".join(f"{number:03x}" for number in (len(value), *value))
        return bytes.fromhex(digits.ljust(2 * keywords_size(len(value)), "0"))


class _SpeakForm(Form):
    """The flag for keywords shares a byte with the kind of speech."""

    def read(self, data: bytes, version: ClientVersion) -> "Speak":
        if self.id == 0xAD and bool(data[3] & KEYWORDS_FLAG) != ("keywords" in self._layout.names):
            raise ValueError("it has the other encoding")
        speech: Speak = super().read(data, version)
        speech.kind &= ~KEYWORDS_FLAG
        return speech

    def write(self, packet: "Speak", version: ClientVersion) -> bytes:
        body = super().write(packet, version)
        return bytes([body[0] | (KEYWORDS_FLAG if packet.keywords else 0)]) + body[1:]


_VOICE = "kind:u8 hue:u16 font:u16"


@packet(
    _SpeakForm("03 ....", _VOICE, given={"ascii": True}, text=ASCII),
    _SpeakForm("ad ....", f"{_VOICE} language:ascii4", given={"keywords": ()}, text=UTF16),
    _SpeakForm("ad ....", f"{_VOICE} language:ascii4", keywords=_Keywords(), text=UTF8),
)
class Speak(Packet):
    text: str
    kind: int = 0
    """A `LineKind`."""
    keywords: tuple[int, ...] = ()
    """What NPCs obey."""
    hue: int = 0x02B2
    font: int = 3
    language: str = "ENU"
    ascii: bool = False


@packet(
    Form("bf .... 0006 04", given={"listener": None}, text=UTF16),
    Form("bf .... 0006 03", "listener:u32", text=UTF16),
)
class PartySpeak(Packet):
    text: str
    listener: int | None = None
    """None for the whole party."""


@packet(Form("bf .... 0006", "action:u8", when=lambda p: p.action not in (3, 4), argument=REST))
class PartyCommand(Packet):
    action: int
    """1 invite, 2 remove, 6 allow looting, 8 accept, 9 decline."""
    argument: bytes = b""


class GumpEntry(NamedTuple):
    id: int
    text: str


@packet(
    Form(
        "b1 ....",
        "serial:u32 type_id:u32 button:u32",
        switches=Counted(U32, U32),
        entries=Counted(U32, Record(GumpEntry, Layout("id:u16", text=SIZED_UTF16))),
    )
)
class GumpReply(Packet):
    serial: int
    type_id: int
    button: int = 0
    """0 closes the gump."""
    switches: tuple[int, ...] = ()
    entries: tuple[GumpEntry, ...] = ()


@packet(Form("bf .... 0015", "serial:u32 index:u16"))
class MenuChoice(Packet):
    serial: int
    index: int
