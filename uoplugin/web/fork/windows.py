"""Gumps and shops. A gump that may be an attendance check is neither shown nor answered."""

from collections import Counter
from typing import Annotated

from fastapi import Path
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from uoplugin.errors import UserError
from uoplugin.game.clilocs import Clilocs, is_translated
from uoplugin.remote.errors import Conflict, NotFound
from uoplugin.remote.remote import Remote
from uoplugin.web.fork.outcomes import ACTS, Action, Serial, TheErrands
from uoplugin.web.fork.scene import Scene, TheScene, new_router
from uoplugin.web.fork.shapes import Shape
from uoplugin.web.guard import TheRemote
from uoplugin.world import things
from uoplugin.world.commerce import Ware
from uoplugin.world.gump_layout import layout_of

router = new_router()

_LocalSerial = Annotated[int, Path(alias="localSerial")]


class Button(Shape):
    id: int = Field(serialization_alias="buttonID")
    page: int


class Checkbox(Shape):
    serial: int
    is_checked: bool


class TextEntry(Shape):
    serial: int
    text: str = ""


class Gump(Shape):
    local_serial: int
    server_serial: int
    is_from_server: bool = True
    gump_type: str = "None"
    x: int
    y: int
    buttons: list[Button]
    text_lines: list[str]
    checkboxes: list[Checkbox]
    text_entries: list[TextEntry]


class GumpResponse(Shape):
    button: int = Field(alias="buttonID", ge=0)
    switches: list[int] | None = None
    text_entries: list[TextEntry] | None = None


class ShopItem(Shape):
    serial: int
    graphic: int
    hue: int
    amount: int
    price: int
    name: str


class Shop(Shape):
    is_open: bool = False
    is_buy_gump: bool = False
    vendor_serial: int = 0
    items: list[ShopItem] = Field(default_factory=list)


class OrderLine(Shape):
    serial: Serial
    quantity: int = Field(ge=1, le=0xFFFF)


class Order(Shape):
    items: list[OrderLine] = Field(default_factory=list)


@router.get("/gumps")
def gumps(remote: TheRemote) -> list[Gump]:
    """Those that an action has brought, and the offer of a resurrection."""
    core = remote.around.core
    return [_described(gump, core.world.clilocs) for gump in remote.peek(core.harmless_gumps)]


@router.post("/gumps/{localSerial}/respond", status_code=202, dependencies=ACTS)
async def respond(errands: TheErrands, serial: _LocalSerial, body: GumpResponse) -> Action:
    """Check boxes that are not among `switches` go off."""
    gump = await run_in_threadpool(_find, errands.remote, serial)
    filled = {entry.id: entry.text for entry in layout_of(gump).entries}
    entries = {
        entry.serial: entry.text
        for entry in body.text_entries or ()
        if entry.text != filled.get(entry.serial)
    }
    choices = {"button": body.button, "switches": body.switches or [], "entries": entries or None}
    return await errands.do("answer", gump=gump.type_id, **choices, timeout="0s")


@router.delete("/gumps/{localSerial}", status_code=202, dependencies=ACTS)
async def close(errands: TheErrands, serial: _LocalSerial) -> Action:
    gump = await run_in_threadpool(_find, errands.remote, serial)
    return await errands.do("close_gump", gump=gump.type_id, timeout="0s")


@router.get("/shop")
def shop(scene: TheScene) -> Shop:
    """The list that a vendor has shown last, until it is answered or the vendor is out of view."""
    world = scene.remote.around.core.world
    shown, stock = scene.remote.peek(lambda: (world.commerce.shown, world.commerce.for_sale))
    if not shown or all(each.serial != shown.vendor for each in scene.snapshot.mobiles):
        return Shop()
    items = [ShopItem(**ware._replace(name=_name(ware, scene))._asdict()) for ware in shown.wares]
    return Shop(is_open=True, is_buy_gump=shown is stock, vendor_serial=shown.vendor, items=items)


@router.post("/shop/buy", status_code=202, dependencies=ACTS)
async def buy(errands: TheErrands, body: Order) -> Action:
    """After saying `vendor buy`."""
    return await errands.do("buy_listed", amounts=_amounts(body))


@router.post("/shop/sell", status_code=202, dependencies=ACTS)
async def sell(errands: TheErrands, body: Order) -> Action:
    """After saying `vendor sell`."""
    return await errands.do("sell_listed", amounts=_amounts(body))


def _described(gump: things.Gump, clilocs: Clilocs) -> Gump:
    layout = layout_of(gump)
    return Gump(
        local_serial=gump.serial,
        server_serial=gump.type_id,
        x=gump.x,
        y=gump.y,
        buttons=[Button(id=b.id, page=b.page) for b in layout.buttons if b.id is not None],
        text_lines=[words for label in layout.labels if (words := label.words(clilocs))],
        checkboxes=[Checkbox(serial=each.id, is_checked=each.on) for each in layout.switches],
        text_entries=[TextEntry(serial=each.id, text=each.text) for each in layout.entries],
    )


def _find(remote: Remote, serial: int) -> things.Gump:
    core = remote.around.core
    harmless, every = remote.peek(lambda: (core.harmless_gumps(), core.world.gumps))
    gump = next((each for each in reversed(harmless) if each.serial == serial), None)
    if gump is None:
        raise NotFound(f"None of /api/gumps has the localSerial {serial}.")
    if any(each.type_id == gump.type_id for each in every[every.index(gump) + 1 :]):
        raise Conflict("A newer gump of the same type has to be answered first.")
    return gump


def _name(ware: Ware, scene: Scene) -> str:
    clilocs = scene.remote.around.core.world.clilocs
    name = clilocs.text(int(ware.name), "") if ware.name.isdecimal() else ware.name
    known = name if is_translated(name) else ""
    return known or scene.name_of(things.Item(ware.serial, graphic=ware.graphic))


def _amounts(order: Order) -> dict[int, int]:
    if not order.items:
        raise UserError("`items` is required.")
    amounts: Counter[int] = Counter()
    for line in order.items:
        amounts[line.serial] += line.quantity
    return amounts
