"""Making, moving and using up items, with the packets that each change causes."""

from collections.abc import Callable
from dataclasses import dataclass

from uoplugin.game import items
from uoplugin.game.dealings import MOST_IN_A_STACK, MOST_ITEMS_IN_A_CONTAINER, Dealing
from uoplugin.game.geometry import Place
from uoplugin.game.items import ItemKind, graphics_of, kind_of
from uoplugin.game.layers import HAND_LAYERS, Layer
from uoplugin.practice.shard import view, weight
from uoplugin.practice.shard.realm import Article, Being, Character, Realm
from uoplugin.protocol.from_shard.items import Refusal

CONTAINERS = items.CONTAINERS | graphics_of("corpse")
TWO_HANDED_WEAPONS = graphics_of(
    *(kind.name for kind in items.ITEM_KINDS["weapons"].each if kind.layer is Layer.TWO_HANDED)
)

_SPELLBOOKS = graphics_of("books of spells")


@dataclass
class Keeper:
    """What is special about a container, such as a bank box or one side of a trade."""

    opens: Callable[[Character], bool] = lambda me: True
    refuses: Callable[[Character], Refusal | None] = lambda me: None
    """Why its contents cannot be handled, at any depth."""
    absorbs: Callable[[Article], bool] = lambda article: False
    """Whether it has used up what was dropped in it."""
    on_change: Callable[[], None] = lambda: None


def keepers(article: Article | Being | None) -> list[Keeper]:
    """Its own, then those of the containers that it is in."""
    if not isinstance(article, Article):
        return []
    return [article.state(Keeper), *keepers(article.parent)]


def layer_for(article: Article) -> Layer | None:
    """None for what cannot be worn."""
    kind = kind_of(article.graphic)
    return kind.layer if kind else None


def stacks(article: Article) -> bool:
    kind = kind_of(article.graphic)
    return kind is not None and kind.stacks


def make(realm: Realm, kind: ItemKind, amount: int = 1, hue: int = 0) -> Article:
    """A new item, which is nowhere yet."""
    serial, graphic = next(realm.item_serials), kind.usual_graphic or min(kind.graphics)
    article = Article(serial=serial, graphic=graphic, name=kind.name, amount=amount, hue=hue)
    realm.articles[serial] = article
    return article


def split(realm: Realm, article: Article, amount: int) -> Article:
    """Takes so many off a stack, as a new item that is nowhere yet. It tells nobody."""
    article.amount -= amount
    kind = ItemKind(article.name, frozenset({article.graphic}))
    return make(realm, kind, amount, article.hue)


def complaint(article: Article, container: Article) -> Dealing | None:
    """Why the container, or one that it is in, has no room for the item."""
    count = 0 if _stack_for(article, container) else 1 + len(list(article.nested()))
    holder: Article | Being | None = container
    while isinstance(holder, Article):
        if count and len(list(holder.nested())) + count > MOST_ITEMS_IN_A_CONTAINER:
            return Dealing.CONTAINER_FULL
        if weight.inside(holder) + weight.of(article) > weight.capacity(holder):
            return Dealing.CONTAINER_TOO_HEAVY
        holder = holder.parent
    return None


def give(realm: Realm, me: Character, article: Article) -> Article:
    """Into the backpack, or onto the ground if that is full."""
    if complaint(article, me.backpack):
        put_down(realm, article, me.place, me.z)
        return article
    return put_in(realm, article, me.backpack)


def put_in(realm: Realm, article: Article, container: Article) -> Article:
    """Gives the stack that it merged into, or itself."""
    stack = _stack_for(article, container)
    if stack is None:
        attach(realm, article, container)
        return article
    stack.amount += article.amount
    del realm.articles[article.serial]
    view.article(realm, stack)
    _changed(container)
    return stack


def attach(realm: Realm, article: Article, to: Article | Being, layer: int | None = None) -> None:
    article.parent, article.layer = to, layer
    to.contents.append(article)
    view.article(realm, article)
    _changed(to)


def put_down(realm: Realm, article: Article, place: Place, z: int = 0) -> None:
    article.place, article.z = place, z
    view.article(realm, article)


def take_out(realm: Realm, article: Article) -> None:
    parent, root = article.parent, article.root
    view.gone(realm, article)
    if parent:
        parent.contents.remove(article)
    article.parent = article.layer = article.place = None
    view.burden(root)
    _changed(parent)


def consume(realm: Realm, article: Article, amount: int = 1) -> None:
    article.amount -= amount
    if article.amount > 0:
        view.article(realm, article)
    else:
        take_out(realm, article)
        del realm.articles[article.serial]


def spend(realm: Realm, container: Article, kind: ItemKind, amount: int) -> bool:
    """Uses up so many from its stacks, if it has them."""
    found = [article for article in container.nested() if article.graphic in kind.graphics]
    if sum(article.amount for article in found) < amount:
        return False
    for article in found:
        if share := min(amount, article.amount):
            consume(realm, article, share)
            amount -= share
    return True


def clear_hands(realm: Realm, me: Character) -> None:
    """Casting puts away all but a spellbook."""
    for article in [article for article in me.contents if article.layer in HAND_LAYERS]:
        if article.graphic not in _SPELLBOOKS:
            take_out(realm, article)
            put_in(realm, article, me.backpack)


def bounce(me: Character) -> None:
    if me.held:
        me.held = None
        me.put_back()
        view.burden(me)


def _stack_for(article: Article, container: Article) -> Article | None:
    for stack in container.contents if stacks(article) else ():
        is_alike = (stack.graphic, stack.hue) == (article.graphic, article.hue)
        if is_alike and stack.amount + article.amount <= MOST_IN_A_STACK:
            return stack
    return None


def _changed(container: Article | Being | None) -> None:
    for keeper in keepers(container):
        keeper.on_change()
