"""Using and moving items."""

from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.protocol.version import CONTAINER_GRID

NOWHERE = 0xFFFF
"""As x and y: anywhere in the container for a drop, and no place for a cancelled cursor."""
GROUND = 0xFFFF_FFFF
"""As the container of a drop."""


@packet(Form("06", "serial:u32"))
class DoubleClick(Packet):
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

    @property
    def puts_back(self) -> bool:
        """A drop on no tile cannot be done, so the shard returns the item to where it was."""
        return self.container == GROUND and self.x == self.y == NOWHERE


@packet(Form("13", "serial:u32 layer:u8 wearer:u32"))
class Equip(Packet):
    serial: int
    layer: int
    wearer: int
