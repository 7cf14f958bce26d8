"""Marks that the shard puts on the player's map."""

from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.protocol.wire import REST

RESURRECTION = 6
"""As the `kind` of a waypoint: a healer, shown to a ghost."""


@packet(Form("e5 ....", "serial:u32 x:u16 y:u16 z:i8 facet:u8 kind:u16", label=REST))
class Waypoint(Packet):
    serial: int
    x: int
    y: int
    z: int = 0
    facet: int = 0
    kind: int = RESURRECTION
    label: bytes = bytes(10)


@packet(Form("e6", "serial:u32"))
class WaypointRemoved(Packet):
    serial: int
