"""Vendors' lists, and trades between players."""

from typing import NamedTuple

from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.protocol.wire import ASCII, U8, U16, Counted, Layout, Record, SizedText

SHOP_GUMP = 0x30
"""In the `ContainerOpened` that ends a vendor's lists, which has the vendor's serial."""


class _ShortText:
    """It follows a byte for its length, which counts the closing zero."""

    def read(self, data: bytes, offset: int) -> tuple[str, int]:
        end = offset + 1 + data[offset]
        if end > len(data):
            raise ValueError("the text runs past the end")
        return ASCII.read(data[offset + 1 : end], 0)[0], end

    def write(self, value: str) -> bytes:
        text = ASCII.write(value)
        return U8.write(len(text)) + text


class Price(NamedTuple):
    gold: int
    name: str
    """It may be a message number in digits."""


@packet(
    Form(
        "74 ....",
        "container:u32",
        prices=Counted(U8, Record(Price, Layout("gold:u32", name=_ShortText()))),
    )
)
class Prices(Packet):
    """For the contents of one of a vendor's containers, which have just been listed."""

    container: int
    prices: tuple[Price, ...]


class Bid(NamedTuple):
    serial: int
    graphic: int
    hue: int
    amount: int
    price: int
    name: str


_BID = Layout("serial:u32 graphic:u16 hue:u16 amount:u16 price:u16", name=SizedText("cp1252", 1))


@packet(Form("9e ....", "vendor:u32", bids=Counted(U16, Record(Bid, _BID))))
class Bids(Packet):
    """What a vendor would pay for things in the backpack."""

    vendor: int
    bids: tuple[Bid, ...]


@packet(Form("3b ....", "vendor:u32 00"))
class ShopClosed(Packet):
    vendor: int


@packet(Form("6f .... 00", "partner:u32 mine:u32 theirs:u32 01 name:ascii30"))
class TradeOpened(Packet):
    """Each side has a container, and further packets name the trade by the player's own."""

    partner: int
    mine: int
    theirs: int
    name: str = ""


@packet(Form("6f .... 01", "mine:u32"))
class TradeClosed(Packet):
    """Whether it was completed or cancelled."""

    mine: int


@packet(Form("6f .... 02", "mine:u32 i_accept:u32 they_accept:u32"))
class TradeMarks(Packet):
    mine: int
    i_accept: int
    they_accept: int


@packet(Form("6f .... 03", "mine:u32 gold:u32 platinum:u32"))
class TradeGoldShown(Packet):
    """What the other side offers from their bank balance."""

    mine: int
    gold: int
    platinum: int = 0


@packet(Form("6f .... 04", "mine:u32 gold:u32 platinum:u32"))
class TradeBalance(Packet):
    """What the player could offer."""

    mine: int
    gold: int
    platinum: int = 0
