"""Razor's agents. What it keeps in a profile is kept here in the scripts' lists and variables."""

from functools import partial
from typing import Literal

from uoplugin.api import HANDS, LEGS, VOICE, Failed, Item, ItemKind, Mobile, Steps, Thing
from uoplugin.api.things import Refusal
from uoplugin.behaviors import banking, carrying, dragging, sorting
from uoplugin.razor.item_types import kind_named, type_named
from uoplugin.razor.kinds import ScriptError, read_integer
from uoplugin.razor.script import Script
from uoplugin.razor.vocabulary import Role, command, hotkey, refuse
from uoplugin.razor.words import cursors
from uoplugin.razor.words.choosing import Choices
from uoplugin.rules.problems import quote

AGENTS = range(1, 21)
GRAB = "grab"
INACCESSIBLE = "Invalid or inaccessible item."

refuse(
    *("scavenger", "scav", "Scavenger Enable/Disable", "Scavenger Add Target"),
    because="an instinct with `pick_up` does the scavenger's work",
)
refuse("sell", "Set Sell HotBag", because="an instinct with `sell` does the sell agent's work")
refuse("useonce", "Use Once Agent", because="keep the items in a list, and `dclick` each")
refuse(
    *("Get InfoGump", "Take Screenshot Now", "> Stop Current Macro", "> Pause Current Macro"),
    because="it only concerns Razor's own windows and macros",
)
refuse(
    "sound", "music", "classicuo", "cuo", because="it only concerns the client's sound and looks"
)


@command("organizer", "organize", "org", needs=HANDS, role=Role.RESUMES)
def organize(script: Script, agent: str, set_: Literal["set"] | None = None) -> Steps:
    """Moves the types in the list `organizer1` from the backpack to `organizer1_bag`, and so on
    for other numbers. `set` gives a cursor to choose the bag with."""
    name, game = f"organizer{agent}", script.game
    if set_:
        return (yield from choose_bag(script, name))
    if not (types := script.state.lists.get(name)):
        return (yield from _explain(script, name, "the types to move"))
    if not (bag := game.world.get(script.serial(_bag_of(name)))):
        return (yield from script.show(f"{quote(_bag_of(name))} is not set, or is out of view."))
    carried = yield from sorting.look_through(game, sorting.backpack_of(game))
    is_wanted = type_named("|".join(types)).graphics(game.world.footing.tile_data)
    in_place = {bag, *game.world.inventory.descendants(bag.serial)}
    strays = [item for item in carried if is_wanted[item.graphic] and item not in in_place]
    if strays and isinstance(bag, Item):
        sorting.require_reach(game, bag)
        yield from carrying.open_for_dropping(game, bag)
    yield from sorting.move_each(game, sorting.first(strays, None), bag)


@command("restock")
def restock(script: Script, agent: str, set_: Literal["set"] | None = None) -> Steps:
    """Gives a cursor for a container, or `self` for the bank, and tops the backpack up from it.
    The list `restock1` has entries such as `bandage 50`, and they go to `restock1_bag` if set."""
    name = f"restock{agent}"
    if set_:
        yield from choose_bag(script, name)
    else:
        yield from cursors.ask(script, "Choose what to restock from.", partial(_restock, name))


@hotkey("Grab Item")
def grab_item(script: Script) -> Steps:
    """Gives a cursor, and puts what it is aimed at into `grab_bag`, or else the backpack."""
    yield from cursors.ask(script, "Choose what to grab.", _grab)


@hotkey("Add Target To: *")
def add_friend(script: Script, group: str) -> Steps:
    """Gives a cursor. Until logout, scripts take the mobile that it is aimed at for a friend."""

    def befriend(script: Script, thing: Thing) -> Steps:
        if isinstance(thing, Mobile):
            script.shared(Choices).friends.add(thing.serial)
            yield from script.show(f"Added to {quote(group)}.")

    yield from cursors.ask(script, f"Choose whom to add to {quote(group)}.", befriend)


def choose_bag(script: Script, agent: str) -> Steps:
    """Gives a cursor to choose the agent's bag with."""

    def keep(script: Script, bag: Thing) -> Steps:
        script.assign(_bag_of(agent), bag.serial)
        yield from script.show(f"{quote(_bag_of(agent))} is set.")

    yield from cursors.ask(script, f"Choose {quote(_bag_of(agent))}.", keep)


def _restock(name: str, script: Script, source: Thing) -> Steps:
    if not (entries := script.state.lists.get(name)):
        return (yield from _explain(script, name, "entries such as 'bandage 50'"))
    amounts, game = dict(map(_kind_and_amount, entries)), script.game
    if not (isinstance(source, Item) or source is game.me):
        raise Failed("that is no container")
    chest = source if isinstance(source, Item) else None
    yield from script.take(*((HANDS,) if chest else (HANDS, LEGS, VOICE)))
    yield from banking.restock(game, amounts, chest, _bag(script, name))


def _grab(script: Script, thing: Thing) -> Steps:
    if not isinstance(thing, Item):
        return (yield from script.remark(INACCESSIBLE))
    yield from script.take(HANDS)
    try:
        yield from dragging.move_item(script.game, thing, _bag(script, GRAB))
    except dragging.NotLifted as refusal:
        if refusal.reason != Refusal.IMMOVABLE:
            raise
        yield from script.remark(INACCESSIBLE)


def _kind_and_amount(entry: str) -> tuple[ItemKind, int]:
    kind, _, amount = entry.rpartition(" ")
    if not kind:
        raise ScriptError(
            f"expected a kind and an amount, such as 'bandage 50', not {quote(entry)}"
        )
    return kind_named(kind), read_integer(amount)


def _bag(script: Script, agent: str) -> Item:
    game = script.game
    return game.world.items.get(script.serial(_bag_of(agent))) or sorting.backpack_of(game)


def _bag_of(agent: str) -> str:
    return f"{agent}_bag"


def _explain(script: Script, name: str, entries: str) -> Steps:
    """Not even `@` silences it, for a script from elsewhere counts on its author's profile."""
    yield from script.show(
        f"Razor's profile is not read. Make a list {quote(name)} with {entries}."
    )


def _register_hotkeys() -> None:
    hotkey("Set Grab Item HotBag")(partial(choose_bag, agent=GRAB))
    for number in AGENTS:
        ends = dict.fromkeys((f"-{number:02}", f"-{number}"))
        for start, run in {
            "Restock Agent": partial(restock, agent=str(number)),
            "Set Restock HotBag": partial(restock, agent=str(number), set_="set"),
            "Set Organizer HotBag": partial(choose_bag, agent=f"organizer{number}"),
        }.items():
            hotkey(*(start + end for end in ends))(run)
        hotkey(*(f"Organizer Agent{end}" for end in ends), needs=HANDS, role=Role.RESUMES)(
            partial(organize, agent=str(number))
        )


_register_hotkeys()
