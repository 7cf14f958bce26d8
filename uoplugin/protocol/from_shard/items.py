"""Items: on the ground, in containers and worn."""

from enum import IntEnum
from typing import NamedTuple

from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.protocol.serials import is_item
from uoplugin.protocol.version import CONTAINER_GRID, HIGH_SEAS, STYGIAN_ABYSS, ClientVersion
from uoplugin.protocol.wire import U8, U16, Counted, Layout, Number, Record, Repeated

# Values of `GroundItem.nature`, beside 0 for a plain item and 3 for one that can be damaged.
MOBILE = 1
MULTI = 2

MOVABLE = 0x20
"""In `GroundItem.flags`."""


class _OldGroundItemForm(Form):
    """The top bits of four fields say which of the others are present."""

    _I8, _U32 = Number("i8"), Number("u32")

    def read(self, data: bytes, version: ClientVersion) -> "GroundItem":
        offset = 3

        def take(kind: Number, present: int = True, otherwise: int = 0) -> int:
            nonlocal offset
            value, offset = kind.read(data, offset) if present else (otherwise, offset)
            return value

        serial, graphic = take(self._U32), take(U16)
        graphic += take(U8, graphic & 0x8000)
        amount = take(U16, serial & 0x8000_0000, otherwise=1)
        x, y = take(U16), take(U16)
        light, z = take(U8, x & 0x8000), take(self._I8)
        hue, flags = take(U16, y & 0x8000), take(U8, y & 0x4000)
        nature = MULTI if graphic & 0x4000 else 0
        place = (x & 0x7FFF, y & 0x3FFF, z)
        return GroundItem(
            serial & 0x7FFF_FFFF, graphic & 0x3FFF, *place, amount, hue, flags, light, nature
        )

    def write(self, packet: "GroundItem", version: ClientVersion) -> bytes:
        return b"".join(
            [
                self._U32.write(packet.serial | 0x8000_0000),
                U16.write(packet.graphic & 0x3FFF | 0x4000 * (packet.nature == MULTI)),
                U16.write(packet.amount),
                U16.write(packet.x | 0x8000 * bool(packet.light)),
                U16.write(packet.y | 0x8000 * bool(packet.hue) | 0x4000 * bool(packet.flags)),
                U8.write(packet.light) if packet.light else b"",
                self._I8.write(packet.z),
                U16.write(packet.hue) if packet.hue else b"",
                U8.write(packet.flags) if packet.flags else b"",
            ]
        )


_ON_GROUND = (
    "0001 nature:u8 serial:u32 graphic:u16 00 amount:u16 amount:u16"
    " x:u16 y:u16 z:i8 light:u8 hue:u16 flags:u8"
)


@packet(
    Form("f3", f"{_ON_GROUND} 0000", since=HIGH_SEAS),
    Form("f3", _ON_GROUND, since=STYGIAN_ABYSS),
    _OldGroundItemForm("1a ...."),
)
class GroundItem(Packet):
    serial: int
    graphic: int
    x: int
    y: int
    z: int = 0
    amount: int = 1
    """For a corpse, the body."""
    hue: int = 0
    flags: int = 0
    light: int = 0
    nature: int = 0


class _ListedItem:
    """A whole 0xF3 inside another packet."""

    _SIZE = 26

    def read(self, data: bytes, offset: int) -> tuple[GroundItem, int]:
        form, end = GroundItem.FORMS[0], offset + self._SIZE
        if data[offset] != form.id:
            raise ValueError("only ground items are ever listed")
        return form.read(data[offset:end], HIGH_SEAS), end

    def write(self, value: GroundItem) -> bytes:
        return value.encode(HIGH_SEAS)


@packet(Form("f7 ....", items=Counted(U16, _ListedItem())))
class PacketList(Packet):
    """A ship and everything on it."""

    items: tuple[GroundItem, ...]


class Aboard(NamedTuple):
    serial: int
    x: int
    y: int
    z: int


@packet(
    Form(
        "f6 ....",
        "serial:u32 speed:u8 direction:u8 facing:u8 x:u16 y:u16 z:i16",
        aboard=Counted(U16, Record(Aboard, Layout("serial:u32 x:u16 y:u16 z:i16"))),
    )
)
class ShipMoved(Packet):
    serial: int
    x: int
    y: int
    z: int = 0
    aboard: tuple[Aboard, ...] = ()
    speed: int = 0
    direction: int = 0
    facing: int = 0


@packet(Form("1d", "serial:u32"))
class Removed(Packet):
    """An item or a mobile is gone, or out of sight."""

    serial: int


@packet(
    Form("24", "serial:u32 gump:u16 style:u16", since=HIGH_SEAS),
    Form("24", "serial:u32 gump:u16"),
)
class ContainerOpened(Packet):
    serial: int
    gump: int = 0x3C
    style: int = 0x7D
    """0 for a shop or a spellbook."""


class _ContainedItemForm(Form):
    """A byte lost or gained looks like the other version's form, but with no real container."""

    def read(self, data: bytes, version: ClientVersion) -> "ContainedItem":
        item: ContainedItem = super().read(data, version)
        expected = (version >= CONTAINER_GRID) == (self.since == CONTAINER_GRID)
        if not expected and not is_item(item.container):
            raise ValueError("the length is wrong")
        return item


_CONTAINED = "serial:u32 graphic:u16 00 amount:u16 x:u16 y:u16 {} container:u32 hue:u16"
_GRID_FORM = _ContainedItemForm("25", _CONTAINED.format("grid:u8"), since=CONTAINER_GRID)
_GRIDLESS_FORM = _ContainedItemForm("25", _CONTAINED.format(""))


@packet(_GRID_FORM, _GRIDLESS_FORM)
class ContainedItem(Packet):
    serial: int
    graphic: int
    container: int
    amount: int = 1
    x: int = 0
    y: int = 0
    hue: int = 0
    grid: int = 0


class _Content(NamedTuple):
    """The body of a 0x25 inside another packet."""

    form: Form
    size: int

    def read(self, data: bytes, offset: int) -> tuple[ContainedItem, int]:
        end = offset + self.size
        return self.form.read(data[offset - 1 : end], self.form.since), end

    def write(self, value: ContainedItem) -> bytes:
        return self.form.write(value, self.form.since)


@packet(
    Form("3c ....", since=CONTAINER_GRID, exact=True, items=Counted(U16, _Content(_GRID_FORM, 20))),
    Form("3c ....", exact=True, items=Counted(U16, _Content(_GRIDLESS_FORM, 19))),
)
class ContainerContents(Packet):
    """Everything directly inside a container. For an empty one, it does not say which."""

    items: tuple[ContainedItem, ...]


@packet(Form("2e", "serial:u32 graphic:u16 00 layer:u8 wearer:u32 hue:u16"))
class Equipped(Packet):
    serial: int
    graphic: int
    layer: int
    wearer: int
    hue: int = 0


class CorpseLayer(NamedTuple):
    layer_plus_one: int
    serial: int


@packet(
    Form(
        "89 ....",
        "serial:u32",
        layers=Repeated(Record(CorpseLayer, Layout("layer_plus_one:u8 serial:u32")), bytes(1)),
    )
)
class CorpseClothing(Packet):
    """Which of a corpse's contents are drawn on it."""

    serial: int
    layers: tuple[CorpseLayer, ...] = ()


class Refusal(IntEnum):
    IMMOVABLE = 0
    TOO_FAR = 1
    OUT_OF_SIGHT = 2
    NOT_YOURS = 3
    ALREADY_HOLDING = 4
    OTHER = 5


@packet(Form("27", "reason:u8"))
class LiftRefused(Packet):
    reason: int
    """A `Refusal`."""


@packet(Form("28", "00000000"))
class DropRefused(Packet):
    pass


@packet(Form("29"))
class DropAccepted(Packet):
    pass
