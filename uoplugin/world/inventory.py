"""What packets say of items."""

from dataclasses import dataclass

from uoplugin.bounded import remember
from uoplugin.game.layers import OUTFIT_LAYERS, Layer
from uoplugin.protocol.from_shard.items import (
    MOVABLE,
    MULTI,
    ContainedItem,
    ContainerContents,
    ContainerOpened,
    Equipped,
    GroundItem,
    LiftRefused,
    Refusal,
)
from uoplugin.protocol.from_shard.mobiles import Worn
from uoplugin.protocol.serials import is_item
from uoplugin.protocol.to_shard import Lift
from uoplugin.world.item_tree import ItemTree
from uoplugin.world.things import Item, Mobile, Notoriety

CORPSE = 0x2006
_SPELLBOOK_GUMP = 0xFFFF
_MOST_REMEMBERED = 500
_UNLISTED_LAYERS = (None, Layer.BACKPACK, Layer.BANK, Layer.TRADE)


@dataclass(slots=True)
class Lifting:
    """How the shard has answered a lift. It gives no acknowledgement, but removes the item."""

    serial: int = 0
    taken: bool = False
    refusal: int | None = None

    @property
    def is_unanswered(self) -> bool:
        return not self.taken and self.refusal is None


class Inventory(ItemTree):
    def __init__(self, me: Mobile) -> None:
        super().__init__()
        self.held: Item | None = None
        self.lifted: Item | None = None
        """Unlike `held`, it lasts past the drop, until the shard shows where the item went."""
        self.lifting = self._first = Lifting()
        """The latest. If the player's lift has crossed ours, `lifted` is from the first."""
        self.once_worn: dict[int, Layer] = {}
        """By serial, what the character has worn since login."""
        self.innocents_corpses: dict[int, None] = {}
        self._me = me
        self._opening = 0
        self._abandoned: int | None = None

    def on_ground(self, packet: GroundItem) -> None:
        item = self._put(packet.serial, packet.graphic, packet.hue, None)
        item.amount, item.x, item.y, item.z = packet.amount, packet.x, packet.y, packet.z
        item.multi, item.movable = packet.nature == MULTI, bool(packet.flags & MOVABLE)

    def on_contained(self, packet: ContainedItem) -> None:
        item = self._put(packet.serial, packet.graphic, packet.hue, packet.container)
        item.amount, item.x, item.y, item.z = packet.amount, packet.x, packet.y, 0

    def on_equipped(self, packet: Equipped) -> None:
        self._put(packet.serial, packet.graphic, packet.hue, packet.wearer, packet.layer)

    def dress(self, wearer: int, outfit: tuple[Worn, ...]) -> None:
        listed = {worn.serial for worn in outfit}
        self.forget_all(
            item
            for item in self.children(wearer)
            if item.serial not in listed and item.layer not in _UNLISTED_LAYERS
        )
        for worn in outfit:
            self._put(worn.serial, worn.graphic, worn.hue, wearer, worn.layer)

    def on_opened(self, packet: ContainerOpened) -> None:
        self._opening = 0 if packet.gump == _SPELLBOOK_GUMP else packet.serial

    def on_contents(self, packet: ContainerContents) -> None:
        # An empty list names no container: it belongs to the one that was just opened.
        opening, self._opening = self._opening, 0
        listed = {entry.serial for entry in packet.items}
        for entry in packet.items:
            if entry.graphic:  # Old spellbooks list their spells as items with no graphic.
                self.on_contained(entry)
        for serial in {entry.container for entry in packet.items} or {opening}:
            container = self.items.get(serial)
            # Unasked, a corpse lists only the clothes that are drawn on it.
            if container and (serial == opening or container.graphic != CORPSE):
                self.forget_all(item for item in self.children(serial) if item.serial not in listed)
                container.opened = True

    def on_lift(self, packet: Lift) -> None:
        self.lifting = Lifting(packet.serial)
        if not self.held or (self.held.serial == packet.serial and not self._first.taken):
            first = self._first
            is_owed = first.is_unanswered and first.serial not in (0, packet.serial)
            self._abandoned = first.serial if is_owed else None
            self._hold(self.lifting)

    def on_lift_refused(self, packet: LiftRefused) -> None:
        """It names no item, but lifts are answered in order."""
        first, latest = self._first, self.lifting
        if self._abandoned:  # an earlier lift, which was let go before its answer came
            self._abandoned = None
        elif latest is first or latest.refusal is not None:
            first.refusal = packet.reason
            if not (self.held and first.taken and packet.reason == Refusal.ALREADY_HOLDING):
                self.held = self.lifted = None
        elif first.taken:
            latest.refusal = packet.reason
        else:
            first.refusal = packet.reason
            self._hold(latest)

    def is_next_to_be_answered(self, serial: int) -> bool:
        first = self._first
        if self._abandoned or not first.is_unanswered:
            return not self._abandoned and self.lifting.serial == serial and not self.lifting.taken
        return first.serial == serial

    def on_death(self, mobile: Mobile, corpse: int) -> None:
        if mobile.pet or mobile.notoriety in (Notoriety.INNOCENT, Notoriety.ALLY):
            remember(self.innocents_corpses, corpse, None, _MOST_REMEMBERED)

    def close_bank(self) -> None:
        """The shard does so without a word when the character steps, turns or is moved."""
        for item in self.children(self._me.serial):
            if item.opened and item.layer == Layer.BANK:
                item.opened = False

    def let_go(self) -> None:
        self.held = None

    def remove(self, serial: int) -> None:
        if serial in (self._abandoned, self.lifting.serial):
            self._abandoned = None
        if serial == self.lifting.serial != self._first.serial and self._first.is_unanswered:
            self._hold(self.lifting)  # the lift before it has met silence
        if self.lifted and serial == self.lifted.serial:
            self._first.taken = True
            self.detach(self.items.get(serial, self.lifted))
        elif serial in self.items:
            self.forget_all([self.items[serial]])

    def _hold(self, lifting: Lifting) -> None:
        self._first = lifting
        self.held = self.lifted = self.items.get(lifting.serial) or Item(lifting.serial)

    def _put(
        self, serial: int, graphic: int, hue: int, parent: int | None, layer: int | None = None
    ) -> Item:
        item = self.items.get(serial) or self._returning(serial) or Item(serial)
        item.graphic, item.hue, item.layer = graphic, hue, layer
        if is_item(serial):
            self.place(item, parent)
        if parent == self._me.serial and layer in OUTFIT_LAYERS:
            remember(self.once_worn, serial, Layer(layer), _MOST_REMEMBERED)
        return item

    def _returning(self, serial: int) -> Item | None:
        """The lifted item comes back with its name and contents: nobody could change them."""
        item = self.lifted
        if not item or item.serial != serial:
            return None
        self.held = self.lifted = None
        return item
