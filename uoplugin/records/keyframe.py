"""The world at one moment, and packets that would bring an empty world to the same state.

The login, the backpack and everyone in view may have come hours before a recording begins.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from operator import attrgetter

from uoplugin.game.bodies import GHOSTS, PEOPLE
from uoplugin.game.buffs import BUFFS
from uoplugin.game.clilocs import MOBILE_TITLE
from uoplugin.game.skills import SKILLS
from uoplugin.protocol import to_shard
from uoplugin.protocol.from_shard import dialogs, items, login, mobiles, player, talk, waypoints
from uoplugin.protocol.packet import Packet
from uoplugin.world.afterlife import Whereabouts
from uoplugin.world.hostility import GRUDGE
from uoplugin.world.inventory import CORPSE
from uoplugin.world.things import Item, Mobile, Thing
from uoplugin.world.world import World

LEAD_IN = GRUDGE
"""Seconds from the first packet to the moment itself: old attacks keep their age."""

_ITEM, _MOBILE = (attrgetter(*(each.name for each in fields(kind))) for kind in (Item, Mobile))
_PLAIN_TEXT = 1042971
_ALIVE, _GHOST = min(PEOPLE - GHOSTS), min(GHOSTS)
_ICONS = {name: icon for icon, name in BUFFS.items()}
_LONGEST_NAME = 30
_LONGEST_TOOLTIP_LINE = 500
"""So that the most lines that the world keeps fit one packet."""


class Keyframe:
    """It is made on the core's thread, so it only copies. `packets` is for any thread."""

    def __init__(
        self, world: World, now: float, terms: Sequence[Packet], steps: Sequence[Packet]
    ) -> None:
        """`terms` say what the world does not keep as it came. `steps` await their answers."""
        self.time = now
        self._terms, self._steps, self._doomed = terms, steps, len(steps) - world.steps.pending
        self._me = replace(world.me, skills=dict(world.me.skills))
        self._items = list(map(_ITEM, world.items.values()))
        self._mobiles = list(map(_MOBILE, world.mobiles.values()))
        self._titles = list(map(world.survey.worn_title, world.mobiles.values()))
        self._restrictions, self._party = world.restrictions, world.party
        self._opponent, self._attacks = world.opponent, dict(world.sides.attacked_at)
        self._ability, self._moves = world.stance.ability, tuple(world.stance.moves)
        self._graves = tuple(world.afterlife.graves)
        self._healers = tuple(world.afterlife.healers.values())
        self._cursor, self._gumps = world.cursor, world.gumps
        self._questions = world.dialogs.menu, world.dialogs.prompt

    def packets(self) -> Iterator[tuple[float, Packet]]:
        """With their times, from 0 to `LEAD_IN`."""
        for part in self._character(), self._others(), self._belongings(), self._dealings():
            yield from ((0, packet) for packet in part)
        for attacker, time in self._attacks.items():
            if (at := LEAD_IN - (self.time - time)) > 0:
                yield at, mobiles.Swing(attacker, self._me.serial)

    def _character(self) -> Iterator[Packet]:
        me = self._me
        yield login.LoginConfirmed(me.serial, me.body, me.x, me.y, me.z, me.direction)
        if self._restrictions:
            yield login.Restrictions(self._restrictions)
        for grave in self._graves:
            yield from _death(me.serial, grave)
        yield player.FacetChanged(me.facet)
        yield _shown(me)
        yield from self._steps[: self._doomed]
        if self._doomed:
            yield _placed(me)
        yield from self._steps[self._doomed :]
        yield from (
            replace(each, name="", hits=me.hits, hits_max=me.hits_max)
            if isinstance(each, mobiles.MobileStatus)
            else each
            for each in self._terms
        )
        yield mobiles.Vitals(
            me.serial, me.hits, me.hits_max, me.mana, me.mana_max, me.stamina, me.stamina_max
        )
        yield from _details(me, "")
        yield player.Skills(
            tuple(
                player.SkillLevel(
                    SKILLS.index(name),
                    round(10 * skill.value),
                    round(10 * skill.base),
                    skill.lock,
                    round(10 * skill.cap),
                )
                for name, skill in me.skills.items()
            )
        )
        yield from (player.Buff(me.serial, _ICONS[name]) for name in sorted(me.buffs))

    def _others(self) -> Iterator[Packet]:
        for values, title in zip(self._mobiles, self._titles, strict=True):
            mobile = Mobile(*values)
            yield _shown(mobile)
            yield from _details(mobile, title)
            if mobile.dead != (mobile.body in GHOSTS):
                yield mobiles.BondedStatus(mobile.serial, mobile.dead)

    def _belongings(self) -> Iterator[Packet]:
        """A container comes before its contents, since opening it would forget them."""
        known = {item.serial: item for item in (Item(*values) for values in self._items)}
        inside: dict[int | None, list[Item]] = defaultdict(list)
        for item in known.values():
            inside[item.parent if item.parent in known else None].append(item)
        queue = inside[None]
        for item in queue:
            queue += inside[item.serial]
            yield _put(item)
            if item.name:
                yield _named(item, "")
            if item.name or item.tooltip:
                yield _tooltip(item)
            if item.opened:
                yield from (items.ContainerOpened(item.serial), items.ContainerContents(()))

    def _dealings(self) -> Iterator[Packet]:
        if self._party:
            yield player.PartyMembers(tuple(sorted(self._party)))
        if self._opponent:  # Unasked for, it would count as an attack on the character.
            yield from (to_shard.Attack(self._opponent), player.Opponent(self._opponent))
        if self._ability:
            yield to_shard.SetAbility(self._me.serial, self._ability)
        yield from (player.MoveToggled(spell, True) for spell in self._moves)
        for healer in self._healers:
            yield waypoints.Waypoint(healer.serial, *healer.spot, healer.facet)
        for gump in self._gumps:
            yield dialogs.GumpShown(
                gump.serial, gump.type_id, gump.layout, gump.texts, gump.x, gump.y
            )
        if cursor := self._cursor:
            yield dialogs.TargetRequest(cursor.id, cursor.intent, cursor.allows_ground)
        yield from filter(None, self._questions)


def introduction(mobile: Mobile, title: str) -> Iterator[Packet]:
    """What the world remembers of one who is out of view, and the shard does not say again."""
    name = mobile.name if mobile.named else ""
    fits = name.isascii() and len(name) <= _LONGEST_NAME
    if title or not fits:
        yield _named(mobile, title)
    if name or mobile.hits_max:
        # For the player, `pet` is ignored, and so is all that the brief form lacks.
        yield mobiles.MobileStatus(
            mobile.serial, name if fits else "", mobile.hits, mobile.hits_max, mobile.pet
        )
    if title or not fits or mobile.tooltip:
        yield _tooltip(mobile)


def _details(mobile: Mobile, title: str) -> Iterator[Packet]:
    yield from introduction(mobile, title)
    if mobile.poisoned:
        yield mobiles.HealthBars(mobile.serial, (mobiles.Bar(mobiles.POISON_BAR, 1),))


def _death(serial: int, grave: Whereabouts) -> Iterator[Packet]:
    """Only by dying on it is a corpse known for one's own."""
    clothes = tuple(items.CorpseLayer(1, each) for each in grave.worn)
    yield player.FacetChanged(grave.facet)
    yield mobiles.PlayerPlaced(serial, _ALIVE, *grave.spot)
    yield items.GroundItem(grave.serial, CORPSE, *grave.spot, amount=_ALIVE)
    yield items.CorpseClothing(grave.serial, clothes)
    yield mobiles.PlayerPlaced(serial, _GHOST, *grave.spot)
    yield items.Removed(grave.serial)


def _looks(mobile: Mobile) -> tuple[int, int, int, int, int, int, int, int]:
    flags = mobile.frozen * mobiles.FROZEN | mobile.war * mobiles.WAR
    flags |= mobile.hidden * mobiles.HIDDEN | mobile.blessed * mobiles.YELLOW_BAR
    place = mobile.x, mobile.y, mobile.z, mobile.direction
    return mobile.serial, mobile.body, *place, mobile.hue, flags


def _shown(mobile: Mobile) -> Packet:
    return mobiles.MobileShown(*_looks(mobile), mobile.notoriety, mobile.poisoned)


def _placed(mobile: Mobile) -> Packet:
    return mobiles.PlayerPlaced(*_looks(mobile), mobile.poisoned)


def _put(item: Item) -> Packet:
    serial, graphic, hue = item.serial, item.graphic, item.hue
    if item.parent is None:
        flags, nature = item.movable * items.MOVABLE, item.multi * items.MULTI
        return items.GroundItem(
            serial, graphic, item.x, item.y, item.z, item.amount, hue, flags, nature=nature
        )
    if item.layer is not None:
        return items.Equipped(serial, graphic, item.layer, item.parent, hue)
    return items.ContainedItem(serial, graphic, item.parent, item.amount, item.x, item.y, hue)


def _named(thing: Thing, title: str) -> Packet:
    return talk.Tooltip(thing.serial, (talk.Property(MOBILE_TITLE, f" \t{thing.name}\t {title}"),))


def _tooltip(thing: Thing) -> Packet:
    """In words, so that a replay needs no game files for them."""
    lines = [talk.Property(_PLAIN_TEXT, line[:_LONGEST_TOOLTIP_LINE]) for line in thing.tooltip]
    if lines and isinstance(thing, Item) and thing.name and thing.name in lines[0].arguments:
        # The heading names the item anew, so an amount must stay apart from the name.
        before, name, after = lines[0].arguments.partition(thing.name)
        lines[0] = talk.Property(MOBILE_TITLE, f" {before}\t{name}\t{after}")
    return talk.Tooltip(thing.serial, tuple(lines))
