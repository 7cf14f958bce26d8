"""Items, and what holds each: the ground, a container or a mobile."""

from collections.abc import Collection, Iterable

from uoplugin.world.things import Item

MAX_ITEMS = 50_000
MAX_DEPTH = 64


class ItemTree:
    """It never holds a cycle. An item's parent need not be known: it may not have come yet."""

    def __init__(self) -> None:
        self.items: dict[int, Item] = {}
        self._children: dict[int | None, dict[int, Item]] = {}

    def children(self, parent: int | None) -> Collection[Item]:
        """A live view, in order of arrival. The parent None is the ground."""
        return self._children.get(parent, {}).values()

    def descendants(self, parent: int) -> list[Item]:
        found = list(self.children(parent))
        for item in found:
            if item.serial in self._children:
                found.extend(self._children[item.serial].values())
        return found

    def parents(self) -> list[int]:
        """The serials of everything that holds something."""
        return [parent for parent in self._children if parent is not None]

    def place(self, item: Item, parent: int | None) -> None:
        """Adds an item, or moves it with its contents."""
        known = item.serial in self.items
        if known and item.parent == parent:
            return
        if parent == item.serial or (not known and len(self.items) >= MAX_ITEMS):
            return
        if self._would_nest_in_itself(item, parent):
            # The shard is right, so what we knew of the contents was out of date.
            self.forget_all(self.children(item.serial))
            item.opened = False
        self.detach(item)
        item.parent = parent
        self.items[item.serial] = item
        self._children.setdefault(parent, {})[item.serial] = item

    def detach(self, item: Item) -> None:
        """Takes an item out but keeps its contents, for when it is placed again."""
        if self.items.pop(item.serial, None):
            siblings = self._children[item.parent]
            del siblings[item.serial]
            if not siblings:
                del self._children[item.parent]

    def forget_all(self, items: Iterable[Item]) -> None:
        for item in list(items):
            self.detach(item)
            for content in self.descendants(item.serial):
                self.detach(content)

    def _would_nest_in_itself(self, item: Item, parent: int | None) -> bool:
        """Nesting too deep to check counts as a yes."""
        if item.serial not in self._children:
            return False
        for _ in range(MAX_DEPTH):
            if parent == item.serial:
                return True
            if parent not in self.items:
                return False
            parent = self.items[parent].parent
        return True
