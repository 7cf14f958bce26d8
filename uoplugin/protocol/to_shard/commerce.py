"""Buying, selling and trading."""

from typing import NamedTuple

from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.protocol.wire import U16, Counted, Layout, Record, Repeated


class Purchase(NamedTuple):
    layer: int
    """Of the vendor's container that holds it."""
    serial: int
    amount: int


@packet(
    Form("3b ....", "vendor:u32 00", given={"purchases": ()}, exact=True),
    Form(
        "3b ....",
        "vendor:u32 02",
        purchases=Repeated(Record(Purchase, Layout("layer:u8 serial:u32 amount:u16"))),
    ),
)
class Buy(Packet):
    """With no purchases, it leaves the shop."""

    vendor: int
    purchases: tuple[Purchase, ...] = ()


class Sale(NamedTuple):
    serial: int
    amount: int


@packet(
    Form("9f ....", "vendor:u32", sales=Counted(U16, Record(Sale, Layout("serial:u32 amount:u16"))))
)
class Sell(Packet):
    vendor: int
    sales: tuple[Sale, ...]


@packet(Form("6f .... 01", "mine:u32"))
class CancelTrade(Packet):
    mine: int


@packet(Form("6f .... 02", "mine:u32 accepts:u32"))
class MarkTrade(Packet):
    mine: int
    accepts: int


@packet(Form("6f .... 03", "mine:u32 gold:u32 platinum:u32"))
class OfferGold(Packet):
    """From the bank balance, on shards that keep one."""

    mine: int
    gold: int
    platinum: int = 0
