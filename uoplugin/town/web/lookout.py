"""Looks at a town for its viewers, and asks little of the town's thread however many they are."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from uoplugin.errors import UserError
from uoplugin.futures import fulfil
from uoplugin.game.geometry import Located, Place, distance
from uoplugin.life.days.towns import Town, town_named
from uoplugin.life.rumours.rumour import Rumour
from uoplugin.remote.errors import Unresponsive
from uoplugin.remote.mapper import Map
from uoplugin.town.chart import Chart
from uoplugin.town.director import Director
from uoplugin.town.member import Member
from uoplugin.town.status import State
from uoplugin.town.transcript import Transcript, clock_face
from uoplugin.town.web.documents import (
    Board,
    Figure,
    Heard,
    Notice,
    Point,
    Status,
    View,
    portrait_of,
)

T = TypeVar("T")

LOOK_EVERY = 0.2
STATUS_LASTS, BOARDS_LAST = 2.0, 1.0
SEARCH_LASTS = 3.0
"""A search of the whole cast takes milliseconds, so it is rare, and not on the town's thread."""
PATIENCE = 3.0
MOST_FIGURES, MOST_BOARDS = 250, 3
LEAST_SPAN, MOST_SPAN = 70, 100
_SPAN_A_RADIUS = 4
_SEARCHED = 80
"""Tiles around the centre: all that may come into view before the next search."""
_WITNESS_EVERY = 16
"""Tiles. One member in each such square sees all the strangers that the others there do."""


class Focus(NamedTuple):
    """A name that is unknown stands for none: a character may be replaced while it is followed."""

    town: str
    who: str
    place: Place | None


class Lookout:
    """Any thread but the town's may use it."""

    def __init__(self, director: Director, post: Callable[[Callable[[], object]], None]) -> None:
        self._director, self._society, self._post = director, director.society, post
        self._transcript, self._chart = Transcript(director), Chart(director.playbook.atlas)
        self._started = time.time()
        self._turn = threading.Lock()
        self._next_look = 0.0
        self._kept: dict[object, tuple[float, object]] = {}

    def view(self, focus: Focus) -> View:
        with self._turn:
            return self._keep(focus, LOOK_EVERY, partial(self._view, focus))

    def heard_after(self, number: int) -> list[Heard]:
        now = self._society.now()
        return [Heard(each, each.number, now - each.at) for each in self._transcript.after(number)]

    def _view(self, focus: Focus) -> View:
        time.sleep(max(0, self._next_look - time.monotonic()))
        self._next_look = time.monotonic() + LOOK_EVERY
        followed = self._keep(("who", focus.who), SEARCH_LASTS, partial(self._find, focus.who))
        town, facet, centre = self._aim(focus, followed)
        search = partial(_within, self._director.members, facet, centre, _SEARCHED)
        around = self._keep((facet, *_square(centre)), SEARCH_LASTS, search)
        span = min(max(_SPAN_A_RADIUS * town.radius, LEAST_SPAN), MOST_SPAN)
        near = _within(around, facet, centre, span // 2)
        figures, character = self._ask(
            lambda: (self._figures(near), portrait_of(followed.life) if followed else None)
        )
        corner = Place(centre.x - span // 2, centre.y - span // 2)
        clock = self._society.clock.read(self._society.now(), town)
        return View(
            started=self._started,
            last=self._transcript.last,
            town=town.name,
            time=f"{clock_face(clock)}, {clock.part}",
            centre=Point(*centre),
            span=span,
            ground=Map(*corner, self._chart.rows(facet, corner, span + 1, span + 1)),
            figures=figures,
            character=character,
            boards=self._keep(town.name, BOARDS_LAST, partial(self._boards, town)),
            status=self._keep(Status, STATUS_LASTS, self._status),
        )

    def _find(self, name: str) -> Member | None:
        members = self._director.members if name else []
        return next((each for each in members if each.persona.name == name and each.is_in), None)

    def _aim(self, focus: Focus, followed: Member | None) -> tuple[Town, int, Place]:
        """With the facet and the centre."""
        if followed:
            me = followed.core.world.me
            town = self._society.town_at(me.facet, me) or followed.life.day.town
            return town, me.facet, Place(me.x, me.y)
        towns = [plan.town for plan in self._director.towns]
        town = town_named(towns, focus.town) or towns[0]
        facets = (each.core.world.me.facet for each in self._director.members if each.is_in)
        facet = next(facets, 0) if town.facet is None else town.facet
        return town, facet, focus.place or Place(town.centre.x, town.centre.y)

    def _status(self) -> Status:
        status = self._ask(self._director.status)
        towns = {each.name: str(each) for each in status.towns}
        return Status(towns, status.model_line, status.down)

    def _boards(self, here: Town) -> list[Board]:
        towns = (plan.town for plan in self._director.file.towns)
        nearest = sorted(towns, key=lambda town: distance(town.centre, here.centre))[:MOST_BOARDS]
        board = self._society.rumours.board
        asked: dict[str, Future[list[Rumour]]]
        asked = self._ask(lambda: {town.name: board(town.name) for town in nearest})
        with suppress(UserError, TimeoutError):  # The archive's trouble is in the status.
            return [
                Board(name, [Notice(each.statement, each.carrier) for each in up.result(PATIENCE)])
                for name, up in asked.items()
            ]
        return []

    def _keep(self, key: object, seconds: float, make: Callable[[], T]) -> T:
        now = time.monotonic()
        self._kept = {each: kept for each, kept in self._kept.items() if kept[0] > now}
        if key not in self._kept:
            made = make()
            self._kept[key] = time.monotonic() + seconds, made
        return self._kept[key][1]  # type: ignore[return-value]

    def _ask(self, job: Callable[[], T]) -> T:
        answer = Future[T]()
        self._post(partial(fulfil, answer, job))
        try:
            return answer.result(PATIENCE)
        except TimeoutError:
            raise Unresponsive("The town does not answer.") from None

    # On the town's thread

    def _figures(self, near: list[Member]) -> list[Figure]:
        return [*self._strangers(near), *map(_figure, near[:MOST_FIGURES])]

    def _strangers(self, near: list[Member]) -> Iterator[Figure]:
        witnesses = {_square(each.core.world.me): each.core.world for each in near}
        ours = self._society.lives
        seen = {
            serial: world.mobiles[serial]
            for world in witnesses.values()
            for serial in world.mobiles.keys() - ours.keys()
        }
        for each in list(seen.values())[:MOST_FIGURES]:
            kind = "player" if self._society.census.is_player(each) else "other"
            yield Figure(each.serial, each.name, each.x, each.y, kind, each.dead)


def _square(place: Located) -> tuple[int, int]:
    return place.x // _WITNESS_EVERY, place.y // _WITNESS_EVERY


def _within(members: list[Member], facet: int, centre: Place, reach: int) -> list[Member]:
    """The nearest first."""
    west, east = centre.x - reach, centre.x + reach
    north, south = centre.y - reach, centre.y + reach
    near = [
        each
        for each in members
        if west <= (me := each.core.world.me).x <= east
        and north <= me.y <= south
        and me.facet == facet
        and each.is_in
        and not (each.life.office and me.hidden)
    ]
    return sorted(near, key=lambda each: distance(each.core.world.me, centre))


def _figure(member: Member) -> Figure:
    me, persona = member.core.world.me, member.persona
    kind = "monster" if persona.is_monster else "townsperson"
    is_dormant = member.state is State.DORMANT
    doing = "" if is_dormant else member.life.day.doing
    return Figure(me.serial, persona.name, me.x, me.y, kind, me.dead, is_dormant, doing)
