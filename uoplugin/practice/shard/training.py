"""Skills: their values, the checks that raise them, and the delay between uses."""

from collections.abc import Callable
from dataclasses import dataclass, field

from uoplugin.game.messages import Message
from uoplugin.game.skills import SKILLS, SkillMessage
from uoplugin.practice.shard import concentration, view
from uoplugin.practice.shard.abilities import on_packet
from uoplugin.practice.shard.ledger import Act, CastFate
from uoplugin.practice.shard.realm import Character, Realm
from uoplugin.practice.shard.species import WEAPON_SKILLS
from uoplugin.protocol.from_shard.player import SkillLevel, Skills
from uoplugin.protocol.to_shard import UseSkill

CAP = 100.0

SkillUse = Callable[[Realm, Character, Act], float]
_USES: dict[int, SkillUse] = {}


@dataclass
class _Training:
    values: dict[str, float] = field(default_factory=dict)
    progress: dict[str, float] = field(default_factory=dict)
    next_use: float = 0.0


def skill(me: Character, name: str) -> float:
    return _values(me)[name]


def set_skill(me: Character, name: str, value: float) -> None:
    _values(me)[name] = value
    if name in WEAPON_SKILLS:
        me.melee = max(skill(me, each) for each in WEAPON_SKILLS)
    me.send(Skills((_level(me, name),)))


def levels(me: Character) -> Skills:
    return Skills(tuple(_level(me, name) for name in SKILLS))


def check(realm: Realm, me: Character, name: str, least: float, most: float) -> bool:
    """Never passes at `least` and always at `most`. In between, it is practice."""
    odds = (skill(me, name) - least) / (most - least)
    if 0 <= odds < 1:
        practise(me, name)
    return realm.chance(odds)


def practise(me: Character, name: str) -> None:
    """A tenth of a point comes with each use at first, and with one in five near the cap."""
    value, progress = skill(me, name), me.state(_Training).progress
    progress[name] = progress.get(name, 0) + 1 - 0.8 * value / CAP
    if value < CAP and progress[name] >= 1:
        progress[name] -= 1
        set_skill(me, name, round(value + 0.1, 1))


def rest(realm: Realm, me: Character, seconds: float) -> None:
    """No skill can be used for this long from now."""
    me.state(_Training).next_use = realm.now + seconds


def on_skill(name: str) -> Callable[[SkillUse], SkillUse]:
    """What using the skill does. It gives the seconds until the next."""

    def register(use: SkillUse) -> SkillUse:
        _USES[SKILLS.index(name)] = use
        return use

    return register


@on_packet(UseSkill)
def _use(realm: Realm, me: Character, act: Act, packet: UseSkill) -> None:
    has_spell = me.last_cast and me.last_cast.fate in (CastFate.CASTING, CastFate.HELD)
    if me.dead:
        view.overhead(realm, me, Message.GHOST_CANNOT)
    elif packet.skill not in _USES:
        view.message(realm, me, SkillMessage.NOT_USABLE)
    elif has_spell or realm.now < me.state(_Training).next_use:
        view.message(realm, me, Message.SKILL_DELAY)
    else:
        concentration.disrupt(realm, me)
        rest(realm, me, _USES[packet.skill](realm, me, act))


def _values(me: Character) -> dict[str, float]:
    training = me.state(_Training)
    training.values = training.values or me.build.skills()
    return training.values


def _level(me: Character, name: str) -> SkillLevel:
    tenths = round(10 * skill(me, name))
    return SkillLevel(SKILLS.index(name), tenths, tenths)
