"""Speech, orders to pets, names and parties."""

from dataclasses import replace
from functools import partial

from uoplugin.api import HANDS, VOICE, Failed, LineKind, Permission, Steps, Typed, packets
from uoplugin.behaviors import speech
from uoplugin.razor.kinds import Heard, Hue, ScriptError, Serial
from uoplugin.razor.script import Script
from uoplugin.razor.vocabulary import command, hotkey
from uoplugin.world.inventory import CORPSE

SAY_HUE, ORDER_HUE = 0x44, 0x3B1
LONGEST_NAME = 29
MOST_LABELS = 100

_ORDERS = ("Come", "Follow", "Follow Me", "Guard", "Guard Me", "Kill", "Stay", "Stop")


@command("say", "msg", needs=VOICE, permission=Permission.SPEECH)
def say(script: Script, text: str, hue: Hue = SAY_HUE) -> Steps:
    """Says it aloud, with the keywords that NPCs and pets obey."""
    yield from _speak(script, _as_written(text), LineKind.SPEECH, hue)


@command("yell", needs=VOICE, permission=Permission.SPEECH)
def yell(script: Script, text: str, hue: Hue | None = None) -> Steps:
    """Says it to all in view, with no keywords."""
    yield from _speak(script, _as_written(text), LineKind.YELL, hue)


@command("whisper", needs=VOICE, permission=Permission.SPEECH)
def whisper(script: Script, text: str, hue: Hue | None = None) -> Steps:
    """Says it to those on the next tiles, with no keywords."""
    yield from _speak(script, _as_written(text), LineKind.WHISPER, hue)


@command("emote", needs=VOICE, permission=Permission.SPEECH)
def emote(script: Script, text: str, hue: Hue | None = None) -> Steps:
    """Shows it between stars over the character's head."""
    yield from _speak(script, f"*{text}*", LineKind.EMOTE, hue)


@command("guild", needs=VOICE, permission=Permission.SPEECH)
def guild(script: Script, text: str, hue: Hue | None = None) -> Steps:
    """Says it to the guild."""
    yield from _speak(script, _as_written(text), LineKind.GUILD, hue)


@command("alliance", needs=VOICE, permission=Permission.SPEECH)
def alliance(script: Script, text: str, hue: Hue | None = None) -> Steps:
    """Says it to the guild's allies."""
    yield from _speak(script, _as_written(text), LineKind.ALLIANCE, hue)


@command("rename")
def rename(script: Script, pet: Serial, name: str) -> Steps:
    """Gives one of the character's pets a new name."""
    if not name:
        raise ScriptError("the name is empty")
    if mobile := script.game.world.mobiles.get(pet):
        if not mobile.pet:
            raise Failed("only a pet can be renamed")
        yield from script.game.send(packets.Rename(pet, name[:LONGEST_NAME]))


def order_pets(script: Script, order: str) -> Steps:
    """Says the order to all pets."""
    yield from _speak(script, Typed(order), LineKind.SPEECH, ORDER_HUE)


@hotkey("All Names")
def ask_for_names(script: Script, *, mobiles: bool = True, corpses: bool = True) -> Steps:
    """Has the shard show the names of those in view."""
    world = script.game.world
    serials = [*world.mobiles] if mobiles else []
    serials += [each.serial for each in world.ground() if corpses and each.graphic == CORPSE]
    for serial in serials[:MOST_LABELS]:
        yield from script.game.send(packets.SingleClick(serial))


@hotkey("Party: Add", needs=HANDS, permission=Permission.COMMANDS)
def invite(script: Script) -> Steps:
    """Asks for the cursor that invites someone to the party."""
    yield from script.game.send(packets.PartyInvite())


@hotkey("Party: Accept Invitation", permission=Permission.COMMANDS)
def answer_invitation(script: Script, *, accepts: bool = True) -> Steps:
    """Answers the latest invitation to a party."""
    if leader := script.game.world.dialogs.inviter:
        answer = packets.PartyAccept if accepts else packets.PartyDecline
        yield from script.game.send(answer(leader))


def _as_written(text: str) -> str:
    """A label may be a stranger's words, which must not become an order."""
    return text if isinstance(text, Heard) else Typed(text)


def _speak(script: Script, text: str, kind: LineKind, hue: int | None) -> Steps:
    if not speech.fits_a_line(text):
        raise Failed(f"the shard ignores a line of over {packets.LONGEST_SPEECH} characters")
    is_obeyed = kind is LineKind.SPEECH and isinstance(text, Typed)
    line = speech.with_keywords(script.game, text, kind) if is_obeyed else packets.Speak(text, kind)
    hue = script.game.habits.speech_hue if hue is None else hue
    yield from script.game.send(replace(line, hue=hue & 0xFFFF))


def _register_hotkeys() -> None:
    for order in (f"All {each}" for each in _ORDERS):
        hotkey(order, needs=VOICE, permission=Permission.SPEECH)(partial(order_pets, order=order))
    hotkey("All Mobiles")(partial(ask_for_names, corpses=False))
    hotkey("All Corpses")(partial(ask_for_names, mobiles=False))
    decline = partial(answer_invitation, accepts=False)
    hotkey("Party: Decline Invitation", permission=Permission.COMMANDS)(decline)


_register_hotkeys()
