"""One moment of the world, in the fork's shapes."""

from collections import defaultdict
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.routing import APIRoute

from uoplugin.game.bodies import PEOPLE
from uoplugin.game.geometry import Place, distance
from uoplugin.game.items import kind_of
from uoplugin.game.skills import SKILLS
from uoplugin.mind.view.sightings import is_door, item_name
from uoplugin.reflexes.core import Core
from uoplugin.reflexes.errands import Deed
from uoplugin.remote.feed import Happening
from uoplugin.remote.remote import Remote
from uoplugin.web.fork import shapes
from uoplugin.world.things import Cursor, Item, Layer, Line, LineKind, Mobile, Thing

NOWHERE = 0xFFFF_FFFF
"""The container of what lies on the ground."""
MOST_DEPTH = 16
JOURNAL_LENGTH = 100

_TEXT_TYPES = {LineKind.GUILD: "GUILD_ALLY", LineKind.ALLIANCE: "GUILD_ALLY"}


class _WithoutNulls(APIRoute):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        options["response_model_exclude_none"] = True
        super().__init__(*arguments, **options)


def new_router(**options: Any) -> APIRouter:
    return APIRouter(route_class=_WithoutNulls, **options)


@dataclass(frozen=True, slots=True)
class Trip:
    """The latest `travel`."""

    goal: Place
    z: int | None
    deed: Future[Deed]


@dataclass(frozen=True, slots=True)
class _Extras:
    """What a glance lacks."""

    shard: str | None
    cursor: Cursor | None
    steps: int
    riders: frozenset[int]


def _extras_of(core: Core) -> _Extras:
    world, children = core.world, core.world.inventory.children
    riders = (s for s in world.mobiles if any(each.layer == Layer.MOUNT for each in children(s)))
    return _Extras(world.shard, core.kept_cursor, world.steps.pending, frozenset(riders))


def moment(time: float) -> datetime:
    return datetime.fromtimestamp(time, UTC)


def spoken(remote: Remote, after: int = 0) -> list[tuple[Happening, Line]]:
    return [(each, each.what) for each in remote.feed.after(after) if isinstance(each.what, Line)]


def entry_of(happening: Happening, line: Line) -> shapes.JournalEntry:
    return shapes.JournalEntry(
        timestamp=moment(happening.time),
        text=line.text,
        name=line.name,
        hue=line.hue,
        message_type=shapes.MESSAGE_TYPES[line.kind],
        text_type=_TEXT_TYPES.get(line.kind, "SYSTEM" if line.serial is None else "OBJECT"),
    )


class Scene:
    """Making one waits for the core's thread."""

    def __init__(self, request: Request) -> None:
        self.remote: Remote = request.app.state.remote
        self.glance = self.remote.glance()
        self.in_game, self.situation = self.glance.in_game, self.glance.situation
        self.snapshot, self.me = self.situation.snapshot, self.situation.snapshot.me
        self._trip: Trip | None = request.app.state.trip

    @cached_property
    def extras(self) -> _Extras:
        return self.remote.peek(lambda: _extras_of(self.remote.around.core))

    @cached_property
    def items(self) -> dict[int, Item]:
        seen = self.snapshot
        items = (*seen.ground, *seen.equipment, *(seen.carried or ()), *seen.stored)
        return {item.serial: item for item in items}

    @property
    def backpack(self) -> Item | None:
        return next((i for i in self.snapshot.equipment if i.layer == Layer.BACKPACK), None)

    def player(self) -> shapes.Player:
        me, extras = self.me, self.extras
        return shapes.Player(
            **self._basics(me),
            server=extras.shard,
            stats=self.stats(),
            equipment=self.equipment(),
            backpack=self.item(self.backpack) if self.backpack else None,
            skills=self.skills(),
            is_targeting=extras.cursor is not None,
            targeting_type=shapes.TARGET_TYPES[extras.cursor.intent if extras.cursor else 0],
            walker=shapes.Walker(steps_count=extras.steps),
            travel=self.travel(),
        )

    def stats(self) -> shapes.Stats:
        me, names = self.me, shapes.Stats.model_fields
        plain = {name: getattr(me, name) for name in names if names[name].is_required()}
        return shapes.Stats(**plain, **me.particulars)

    def skills(self) -> list[shapes.Skill]:
        return [
            shapes.Skill(
                name=name.title(),
                index=index,
                value=skill.value,
                base=skill.base,
                cap=skill.cap,
                lock=shapes.LOCKS.get(skill.lock),
            )
            for index, name in enumerate(SKILLS)
            if (skill := self.me.skills.get(name))
        ]

    def equipment(self) -> list[shapes.Item]:
        return [self.item(item, depth=0) for item in self.snapshot.equipment]

    def travel(self) -> shapes.Travel:
        if not (trip := self._trip):
            return shapes.Travel()
        active = not trip.deed.done()
        return shapes.Travel(
            active=active,
            goal_x=trip.goal.x,
            goal_y=trip.goal.y,
            goal_z=trip.z,
            tiles_remaining=distance(self.me, trip.goal) if active else 0,
        )

    def mobile(self, mobile: Mobile) -> shapes.Mobile:
        return shapes.Mobile(
            **self._basics(mobile),
            distance=distance(self.me, mobile),
            is_poisoned=mobile.poisoned,
            is_human=mobile.body in PEOPLE,
            is_mounted=mobile.serial in self.extras.riders,
            notoriety=shapes.NOTORIETIES[mobile.notoriety],
            hits=mobile.hits,
            hits_max=mobile.hits_max,
            hits_percentage=hits_percentage(mobile),
            graphic=mobile.body,
            hue=mobile.hue,
            title=self.snapshot.titles.get(mobile.serial, ""),
        )

    def item(self, item: Item, depth: int = MOST_DEPTH) -> shapes.Item:
        root = self._root(item)
        return shapes.Item(
            serial=item.serial,
            graphic=item.graphic,
            hue=item.hue,
            amount=item.amount,
            x=item.x,
            y=item.y,
            z=item.z,
            container_serial=item.parent or NOWHERE,
            on_ground=item.parent is None,
            is_door=item.parent is None and is_door(item, self.situation),
            layer=layer_name(item),
            name=self.name_of(item),
            distance=distance(self.me, root),
            root_container=root.serial,
            contents=self.contents(item.serial, depth - 1) if depth else [],
            opened=item.opened,
        )

    def contents(self, serial: int, depth: int = MOST_DEPTH) -> list[shapes.Item]:
        return [self.item(item, depth) for item in self._children.get(serial, ())]

    def name_of(self, item: Item) -> str:
        kind = None if item.multi else kind_of(item.graphic)
        return item_name(item, self.situation) or (kind.name if kind else "")

    @cached_property
    def _children(self) -> dict[int | None, list[Item]]:
        children = defaultdict(list)
        for item in self.items.values():
            children[item.parent].append(item)
        return children

    def _root(self, item: Item) -> Thing:
        while item.parent in self.items:
            item = self.items[item.parent]
        return item if item.parent is None else self.me

    def _basics(self, mobile: Mobile) -> dict[str, Any]:
        return {
            **{name: getattr(mobile, name) for name in ("serial", "name", "x", "y", "z")},
            "direction": mobile.direction,
            "map_index": self.me.facet,
            "in_war_mode": mobile.war,
            "is_dead": mobile.dead,
            "is_paralyzed": mobile.frozen,
        }


def hits_percentage(mobile: Mobile) -> int:
    """As in the fork, 0 until the shard has told."""
    return int(mobile.hits_percent) if mobile.hits_max else 0


def layer_name(item: Item) -> str:
    return shapes.LAYERS.get(item.layer or 0, "Invalid")


TheScene = Annotated[Scene, Depends()]
