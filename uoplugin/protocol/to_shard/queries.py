"""Asking the shard about things."""

from enum import IntEnum

from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.protocol.wire import (
    U32,
    Repeated,
)


@packet(Form("09", "serial:u32"))
class SingleClick(Packet):
    serial: int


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
