"""The expressions that tell how the character is, and how others look."""

import math
from collections.abc import Callable
from typing import Literal

from uoplugin.api import Ban, Intent, Layer, Message, Mobile, Notoriety, Player
from uoplugin.game.buffs import BUFFS
from uoplugin.game.clilocs import is_translated
from uoplugin.razor.kinds import Serial
from uoplugin.razor.script import Script
from uoplugin.razor.vocabulary import expression, refuse
from uoplugin.razor.words.cursors import cursor_of
from uoplugin.razor.words.spellings import SkillName
from uoplugin.reflexes.delays import BANDAGE_SUCCESSES, LONGEST_BANDAGE

_FACTS: dict[str, tuple[str, Callable[[Player], int | str]]] = {
    "hp hits": ("Hit points.", lambda me: me.hits),
    "maxhp maxhits": ("The most hit points.", lambda me: me.hits_max),
    "diffhp diffhits": ("The hit points that are missing.", lambda me: me.hits_max - me.hits),
    "mana": ("Mana.", lambda me: me.mana),
    "maxmana": ("The most mana.", lambda me: me.mana_max),
    "diffmana": ("The mana that is missing.", lambda me: me.mana_max - me.mana),
    "stam": ("Stamina.", lambda me: me.stamina),
    "maxstam": ("The most stamina.", lambda me: me.stamina_max),
    "diffstam": ("The stamina that is missing.", lambda me: me.stamina_max - me.stamina),
    "str": ("Strength.", lambda me: me.strength),
    "dex": ("Dexterity.", lambda me: me.dexterity),
    "int": ("Intelligence.", lambda me: me.intelligence),
    "weight": ("The stones carried.", lambda me: me.weight),
    "maxweight": ("The most that can be carried.", lambda me: me.weight_max),
    "diffweight": ("How much more can be carried.", lambda me: me.weight_max - me.weight),
    "followers": ("The control slots in use.", lambda me: me.particulars.get("followers", 0)),
    "maxfollowers": ("All control slots.", lambda me: me.particulars.get("followers_max", 0)),
    "name": ("The character's name.", lambda me: me.name),
    "paralyzed": ("Whether the character cannot move.", lambda me: me.frozen),
    "invuln invul blessed": ("Whether the health bar is yellow.", lambda me: me.blessed),
}
_INTENTS = {"neutral": Intent.NEUTRAL, "harmful": Intent.HARMFUL, "beneficial": Intent.HELPFUL}
_NOTORIETIES = {Notoriety.ALLY: "friend", Notoriety.ATTACKABLE: "hostile"}
# The game's titles, where they do not lie within our names.
_BUFF_TITLES = {
    "meditation": "actively meditating",
    "hidden": "hidden/stealthing",
    "poison": "poisoned",
}


def _define(names: str, meaning: str, read: Callable[[Player], int | str]) -> None:
    def fact(script: Script) -> int | str:
        return read(script.game.me)

    fact.__doc__ = meaning
    expression(*names.split())(fact)


for _names, _fact in _FACTS.items():
    _define(_names, *_fact)

refuse("pvp", because="only Outlands' own client knows when its limits on scripts apply")


# Razor ignores what follows these three, so only what makes no difference may.
@expression("warmode")
def war_mode(script: Script, on: Literal["on", "1"] = "on") -> bool:
    """Whether the character is in war mode."""
    return script.game.me.war


@expression("hidden")
def hidden(script: Script, self: Literal["self"] = "self") -> bool:
    """Whether the character is hidden."""
    return script.game.me.hidden


@expression("poisoned")
def poisoned(script: Script, self: Literal["self"] = "self") -> bool:
    """Whether the character is poisoned. As in Razor, never where the shard forbids asking."""
    game = script.game
    return game.me.poisoned and not game.forbids(Ban.HOLDING_BACK_HEALS_FROM_THE_POISONED)


@expression("dead")
def dead(script: Script, mobile: Serial | None = None) -> bool:
    """Whether the character is a ghost, or another mobile is dead or gone."""
    thing = script.game.me if mobile is None else script.game.world.get(mobile)
    return not isinstance(thing, Mobile) or thing.dead


@expression("mounted")
def mounted(script: Script) -> bool:
    """Whether the character is riding."""
    return script.game.world.worn(Layer.MOUNT) is not None


@expression("rhandempty")
def right_hand_empty(script: Script) -> bool:
    """Whether the layer of one-handed weapons is empty."""
    return script.game.world.worn(Layer.ONE_HANDED) is None


@expression("lhandempty")
def left_hand_empty(script: Script) -> bool:
    """Whether the layer of shields and two-handed weapons is empty."""
    return script.game.world.worn(Layer.TWO_HANDED) is None


@expression("position")
def position(script: Script, x: int, y: int, z: int | None = None) -> bool:
    """Whether the character stands there."""
    me = script.game.me
    return (me.x, me.y) == (x, y) and z in (None, me.z)


@expression("skill")
def skill(script: Script, name: SkillName) -> float:
    """Its value. With `!`, its base."""
    level = script.game.me.skills.get(name)
    return 0 if level is None else level.base if script.force else level.value


@expression("findbuff", "finddebuff")
def find_buff(script: Script, text: str) -> bool:
    """Whether the title of an icon on the buff bar holds the text."""
    world, wanted = script.game.world, text.casefold()
    for icon, title in world.stance.buff_titles.items():
        words, ours = world.clilocs.text(*title), BUFFS.get(icon, "")
        if not (title.cliloc and is_translated(words)):
            words = f"{ours}\n{_BUFF_TITLES.get(ours, '')}"
        if wanted in words.casefold():
            return True
    return False


@expression("targetexists")
def target_exists(
    script: Script, kind: Literal["any", "neutral", "harmful", "beneficial"] = "any"
) -> bool:
    """Whether there is a target cursor of this kind."""
    cursor = cursor_of(script)
    return cursor is not None and (kind == "any" or cursor.intent is _INTENTS[kind])


@expression("casting")
def casting(script: Script) -> bool:
    """Whether a spell has been begun, by anyone at the controls, and has yet to end."""
    return script.game.casting


@expression("bandaging")
def bandaging(script: Script) -> int:
    """The seconds left of the bandage, going by how long the last one took; 0 if there is none."""
    if not script.game.bandaging:
        return 0
    began: float | None = None
    length = LONGEST_BANDAGE
    for line in script.game.world.journal:
        if line.cliloc == Message.BANDAGE_BEGUN:
            began = line.time
        elif began is not None and line.cliloc in BANDAGE_SUCCESSES:
            length, began = line.time - began, None
    passed = 0 if began is None else script.game.now - began
    return max(1, math.ceil(length - passed))


@expression("queued")
def queued(script: Script) -> bool:
    """Whether actions are waiting their turn. None ever is: a command ends once it has gone out."""
    return False


@expression("hue")
def hue(script: Script, thing: Serial) -> int:
    """Its hue; 0 if it is not in view."""
    found = script.game.world.get(thing)
    return found.hue if found else 0


@expression("noto")
def notoriety(script: Script, mobile: Serial) -> str:
    """`innocent`, `friend`, `hostile` (grey), `criminal`, `enemy`, `murderer`, `invulnerable` or
    `unknown`."""
    found = script.game.world.get(mobile)
    standing = found.notoriety if isinstance(found, Mobile) else Notoriety.UNKNOWN
    return _NOTORIETIES.get(standing, standing.name.lower())
