"""Making, moving and using up items, with the packets that each change causes."""

from uoplugin.game.geometry import Place
from uoplugin.game.items import ITEM_KINDS, POTIONS, SHIELDS, ItemKind
from uoplugin.practice.shard import view
from uoplugin.practice.shard.realm import Article, Being, Character, Realm
from uoplugin.world.things import Layer

HANDS = (Layer.ONE_HANDED, Layer.TWO_HANDED)


def _graphics(*names: str) -> frozenset[int]:
    return frozenset(graphic for name in names for graphic in ITEM_KINDS[name].graphics)


CONTAINERS = _graphics("backpack", "bag", "pouch", "corpse")
ONE_HANDED_WEAPONS = _graphics(
    *("broadsword", "club", "cutlass", "dagger", "katana", "kryss", "longsword", "mace"),
    *("maul", "scimitar", "viking sword", "war fork"),
)
TWO_HANDED_WEAPONS = _graphics(
    *("axe", "bardiche", "battle axe", "black staff", "double axe", "gnarled staff", "halberd"),
    *("hatchet", "quarter staff", "spear", "war hammer"),
)
_SPELLBOOKS = _graphics("spellbook")
_STACKABLE = POTIONS | _graphics(
    *("bandage", "empty bottle", "gold", "apple", "black pearl", "blood moss", "garlic"),
    *("ginseng", "mandrake root", "nightshade", "sulfurous ash", "spider's silk"),
)


def layer_for(article: Article) -> Layer | None:
    """None for what cannot be taken in hand."""
    if article.graphic in ONE_HANDED_WEAPONS | _SPELLBOOKS:
        return Layer.ONE_HANDED
    return Layer.TWO_HANDED if article.graphic in TWO_HANDED_WEAPONS | SHIELDS else None


def make(realm: Realm, kind: ItemKind, amount: int = 1) -> Article:
    """A new item, which is nowhere yet."""
    serial = next(realm.item_serials)
    article = Article(serial=serial, graphic=min(kind.graphics), name=kind.name, amount=amount)
    realm.articles[serial] = article
    return article


def put_in(realm: Realm, article: Article, container: Article) -> Article:
    """Gives the stack that it merged into, or itself."""
    if article.graphic in _STACKABLE:
        for stack in container.contents:
            if stack.graphic == article.graphic:
                stack.amount += article.amount
                del realm.articles[article.serial]
                view.article(realm, stack)
                return stack
    attach(realm, article, container)
    return article


def attach(realm: Realm, article: Article, to: Article | Being, layer: int | None = None) -> None:
    article.parent, article.layer = to, layer
    to.contents.append(article)
    view.article(realm, article)


def put_down(realm: Realm, article: Article, place: Place) -> None:
    article.place = place
    view.article(realm, article)


def take_out(realm: Realm, article: Article) -> None:
    view.gone(realm, article)
    if article.parent:
        article.parent.contents.remove(article)
    article.parent = article.layer = article.place = None


def consume(realm: Realm, article: Article) -> None:
    article.amount -= 1
    if article.amount:
        view.article(realm, article)
    else:
        take_out(realm, article)
        del realm.articles[article.serial]


def clear_hands(realm: Realm, me: Character) -> None:
    """Casting puts away all but a spellbook."""
    for article in [article for article in me.contents if article.layer in HANDS]:
        if article.graphic not in _SPELLBOOKS:
            take_out(realm, article)
            put_in(realm, article, me.backpack)


def bounce(me: Character) -> None:
    if me.held:
        me.held = None
        me.put_back()
