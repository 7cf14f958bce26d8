"""Gumps, context menus, list menus and prompts. The player's own are left alone."""

from typing import Literal

from uoplugin.api import HANDS, Failed, Gump, Permission, Steps, packets
from uoplugin.api.talk import layout_of
from uoplugin.behaviors import prompts
from uoplugin.razor.kinds import NOTHING, ScriptError, Serial
from uoplugin.razor.script import PATIENCE_MS, Script
from uoplugin.razor.vocabulary import command

Id = Literal["any"] | Serial


@command("waitforgump")
def wait_for_gump(script: Script, gump: Id = "any", milliseconds: int = PATIENCE_MS) -> Steps:
    """Waits for the gump with this id, or for `any` that the script has brought about."""
    yield from script.wait_for_news(
        lambda: script.gump(_number(gump)), milliseconds / 1000, "a gump"
    )


@command("gumpresponse", needs=HANDS)
def gump_response(script: Script, button: int, gump: Id = "any") -> Steps:
    """Presses a button on the gump with this id, or on the script's latest."""
    yield from _reply(script, script.gump(_number(gump)), button)


@command("gumpclose")
def gump_close(script: Script, gump: Id = "any") -> Steps:
    """Closes the gump with this id, or the script's latest."""
    yield from _reply(script, script.gump(_number(gump)), 0)


@command("menu", needs=HANDS)
def menu(script: Script, whose: Serial, index: int, hidden: Literal["true"] = "true") -> Steps:
    """Asks for a context menu, and at once picks the entry with this index."""
    game = script.game
    choice = packets.MenuChoice(whose or game.me.serial, _short(index))
    game.check(choice)
    with game.commit():
        yield from game.send(packets.MenuRequest(choice.serial))
        yield from game.send(choice)


@command("waitformenu")
def wait_for_menu(script: Script, menu: Id = "any", milliseconds: int = PATIENCE_MS) -> Steps:
    """Waits for a list menu, the kind that crafting had before gumps."""

    def has_come() -> bool:
        shown = script.game.list_menu
        return shown is not None and _number(menu) in (None, shown.list_id)

    yield from script.wait(has_come, milliseconds / 1000, "a menu")


@command("menuresponse", needs=HANDS)
def menu_response(script: Script, index: int, graphic: int, hue: int = 0) -> Steps:
    """Picks an entry, counted from 1, of the list menu that the script has brought about."""
    if not (shown := script.game.list_menu):
        raise Failed("no menu of the script's is open")
    choice = map(_short, (index, graphic, hue))
    yield from script.game.send(packets.ListChoice(shown.serial, shown.list_id, *choice))


@command("waitforprompt")
def wait_for_prompt(script: Script, prompt: Id = "any", milliseconds: int = PATIENCE_MS) -> Steps:
    """Waits until the shard asks for a line of text."""

    def has_come() -> bool:
        shown = script.game.prompt
        return shown is not None and _number(prompt) in (None, shown.prompt_id)

    yield from script.wait(has_come, milliseconds / 1000, "a prompt")


@command("promptresponse", permission=Permission.SPEECH)
def prompt_response(script: Script, text: str) -> Steps:
    """Types a line into the prompt that the script has brought about."""
    yield from prompts.answer_prompt(script.game, text)


def _reply(script: Script, gump: Gump | None, button: int) -> Steps:
    """Unlike a client's, it has no switches or texts."""
    if gump is None:
        raise Failed("no such gump is open, or it is the player's")
    reply = packets.GumpReply(gump.serial, gump.type_id, button)
    if lack := layout_of(gump).lacks(reply):  # for which the shard would end the connection
        raise Failed(lack)
    yield from script.game.send(reply)


def _number(id: Id) -> int | None:
    return id if isinstance(id, int) and id not in (0, NOTHING) else None


def _short(number: int) -> int:
    if not 0 <= number <= 0xFFFF:
        raise ScriptError(f"expected a number from 0 to 65535, found {number}")
    return number
