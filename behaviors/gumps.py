"""Answering the shard's windows. Only one that a step names is ever answered."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from uoplugin.api import (
    Failed,
    Game,
    Gump,
    Permission,
    Seconds,
    Steps,
    TimedOut,
    Waits,
    packets,
    verb,
)
from uoplugin.api.talk import Button, Switch, layout_of

PATIENCE = Seconds(3.0)


@verb(permission=Permission.USE_ANYTHING)
def answer(
    game: Game,
    gump: int | str,
    button: int | str = 1,
    switches: list[int | str] | None = None,
    entries: dict[int, str] | None = None,
    timeout: Seconds = PATIENCE,
) -> Steps:
    """Waits for the gump with this text, type or message number, and presses a button on it.

    A button or switch is an id, the words beside it, or their message number.

    Done when: The reply has gone out.
    Fails when: No such gump came; it lacks that button, switch or entry; more than one has that
      label; a text is too long.
    See: verbs/talk.md#gumps-menus-and-prompts
    """
    found = yield from await_gump(game, gump, timeout)
    on = None if switches is None else [_id_of(game, found, each, Switch) for each in switches]
    yield from press(game, found, _id_of(game, found, button, Button), on, entries)


@verb(permission=Permission.USE_ANYTHING)
def close_gump(game: Game, gump: int | str, timeout: Seconds = PATIENCE) -> Steps:
    """Waits for the gump with this text, type or message number, and closes it.

    Done when: The reply has gone out.
    Fails when: No such gump came; it cannot be closed.
    See: verbs/talk.md#gumps-menus-and-prompts
    """
    yield from press(game, (yield from await_gump(game, gump, timeout)), 0)


def await_gump(game: Game, name: int | str, timeout: float = PATIENCE) -> Waits[Gump]:
    """One that is open or comes in time. Other gumps come and go unheeded."""
    gump = yield from game.wait(lambda: game.gump(name), timeout, "its gump")
    if gump is None:
        raise TimedOut("no such gump came")
    return gump


def reply_to(
    gump: Gump,
    button: int,
    switches: Iterable[int] | None = None,
    entries: Mapping[int, str] | None = None,
) -> packets.GumpReply:
    """As a client sends it: what is not given stays as the gump came."""
    layout = layout_of(gump)
    on = [switch.id for switch in layout.switches if switch.on]
    if switches is not None:
        on = list(dict.fromkeys(switches))
        groups = [
            each.group for each in layout.switches if each.id in on and each.group is not None
        ]
        if len(set(groups)) < len(groups):
            raise Failed("only one of those switches can be on")
        on += [each.id for each in layout.switches if each.on and each.group not in (None, *groups)]
    texts = {entry.id: entry.text[: entry.longest] for entry in layout.entries}
    texts.update(entries or {})
    filled = tuple(packets.GumpEntry(*entry) for entry in texts.items())
    reply = packets.GumpReply(gump.serial, gump.type_id, button, tuple(on), filled)
    if lack := layout.lacks(reply):
        raise Failed(lack)
    return reply


def press(
    game: Game,
    gump: Gump,
    button: int,
    switches: Iterable[int] | None = None,
    entries: Mapping[int, str] | None = None,
) -> Steps:
    """Sends the reply, which closes the gump. What comes of it is for the caller to wait for."""
    yield from game.send(reply_to(gump, button, switches, entries))


def dismiss(game: Game, gump: Gump) -> Steps:
    """For cleaning up: closes it, if it is still open and can be closed."""
    with suppress(Failed):
        yield from press(game, gump, 0)


def _id_of(game: Game, gump: Gump, name: int | str, kind: type[Button] | type[Switch]) -> int:
    layout, what = layout_of(gump), kind.__name__.lower()
    parts = layout.buttons if kind is Button else layout.switches
    labels = layout.labelled(name, game.world.clilocs)
    if isinstance(name, int) and (not labels or any(part.id == name for part in parts)):
        return name
    ids = {part.id for part in map(layout.beside, labels) if isinstance(part, kind)}
    if len(ids) > 1:
        raise Failed(f"more than one {what} is labelled {name}")
    if (id := next(iter(ids), None)) is None:
        raise Failed(f"the gump has no {what} labelled {name}")
    return id
