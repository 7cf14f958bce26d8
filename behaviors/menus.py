"""Context menus. The player does not see those that a step asks for."""

from uoplugin.api import HANDS, Failed, Game, ItemKind, Steps, Thing, TimedOut, Waits, packets, verb
from uoplugin.api.talk import MENU_ENTRIES, MenuEntry, MenuShown

PATIENCE = 2.0
FIRST_ENTRY = 3_000_000
"""Shards' scripts often write an entry's number without this."""


@verb(needs=HANDS)
def menu(
    game: Game, entry: int | str, of: ItemKind | Thing | None = None, at: Thing | None = None
) -> Steps:
    """Picks an entry, by words or number, from the context menu of `of`, by default `it`.

    `at` answers the cursor that the entry brings.

    Done when: The choice has gone out, and `at` has answered its cursor.
    Fails when: It has no menu; the menu has no such entry; the entry is greyed out.
    See: verbs/talk.md#gumps-menus-and-prompts
    """
    thing = (yield from game.find(of)) if isinstance(of, ItemKind) else of or game.it
    if thing is None:
        raise Failed("say whose menu it is, with `of`")
    choice = yield from menu_choice(game, thing, entry)
    if at is None:
        yield from game.send(choice)
        return
    with game.commit():
        yield from game.request_cursor(choice)
        yield from game.target(at)


def choose(game: Game, thing: Thing, entry: int | str) -> Steps:
    """Picks the entry. What comes of it is for the caller to wait for."""
    yield from game.send((yield from menu_choice(game, thing, entry)))


def menu_choice(game: Game, thing: Thing, entry: int | str) -> Waits[packets.MenuChoice]:
    """Asks for the menu, and gives the packet that picks the entry. Send it next."""
    dialogs = game.world.dialogs
    if game.world.get(thing.serial) is None:
        raise Failed("it is out of view")

    def shown() -> MenuShown | None:
        return dialogs.menu if dialogs.menu and dialogs.menu.serial == thing.serial else None

    try:
        found = yield from game.request(packets.MenuRequest(thing.serial), shown, timeout=PATIENCE)
    except TimedOut:
        raise TimedOut("it has no menu") from None
    assert found
    wanted = _entry_named(game, found, entry)
    if not wanted.enabled:
        raise Failed("that entry is greyed out: it may be too far away")
    return packets.MenuChoice(thing.serial, wanted.choice)


def _entry_named(game: Game, menu: MenuShown, name: int | str) -> MenuEntry:
    if isinstance(name, int):
        found = [each for each in menu.entries if each.cliloc in (name, FIRST_ENTRY + name)]
    else:
        wanted = " ".join(name.casefold().split())
        named = [(each, _names(game, each)) for each in menu.entries]
        found = [each for each, names in named if wanted in names] or [
            each for each, names in named if any(f" {wanted} " in f" {one} " for one in names)
        ]
    if len({each.cliloc for each in found}) == 1:
        return found[0]
    problem = "more than one entry matches" if found else "the menu has no entry"
    choices = ", ".join(_names(game, each)[0] for each in found or menu.entries)
    raise Failed(f"{problem} {name}; there is {choices}")


def _names(game: Game, entry: MenuEntry) -> list[str]:
    common = [words for words, cliloc in MENU_ENTRIES.items() if cliloc == entry.cliloc]
    return [*common, game.world.clilocs.text(entry.cliloc).casefold()]
