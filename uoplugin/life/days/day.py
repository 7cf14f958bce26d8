"""Where one character is in its day: its town, its leg, its journey and its intention."""

import math
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from uoplugin.game.geometry import Place
from uoplugin.life.days.clock import HOURS, Time
from uoplugin.life.days.intentions import WHIMS, Intention, ask_for_intention, read_intention
from uoplugin.life.days.plans import Leg, Pursuit, destinations, plan_day, plan_departure
from uoplugin.life.days.stays import Kept, Stay
from uoplugin.life.days.towns import Town, britannia, town_named
from uoplugin.life.muse import Purpose
from uoplugin.life.spellings import TOWNS

if TYPE_CHECKING:
    from uoplugin.life.life import Life

NOWHERE = "the wilds"
HOMESTEAD = 15
"""The radius of a home that is in no town."""
LATEST_START = 3.0
"""Hours after its time at which a departure is dropped."""
DAYS_AHEAD = 30
# A visitor stays for so many hours, and longer if it would otherwise leave in the dark.
SHORTEST_VISIT, LONGEST_VISIT = 3.0, 24.0
FIRST_LIGHT, LAST_LIGHT = 6.0, 19.0


class Day:
    """Only the core's thread may change it."""

    def __init__(self, life: "Life") -> None:
        self._life, self._society, self._name = life, life.society, life.persona.name
        self.home = self.town = self._find_home(life.world.me.facet, Place(0, 0))
        """`town` is where it stays: its home, or the end of its latest journey."""
        self.bound_for: Town | None = None
        self.is_recalled = False
        """Whether `take_up` has been called."""
        self.is_abroad = False
        """Whether it is on a walk that leads out of its town, or into it."""
        self.moves_at = -math.inf
        """When it next has something to do, on the core's clock."""
        self.pursuit: Pursuit | None = None
        self._settled_until = 0.0
        self._intention: Intention | None = None
        self._departure: tuple[float, Town | None] = -math.inf, None

    # For prompts

    @property
    def time(self) -> Time:
        return self._society.clock.read(self._society.now(), self.town)

    @property
    def doing(self) -> str:
        """It completes "It is ...". The names in it are the owner's."""
        if self.bound_for:
            return f"on the road from {self.town.name} to {self.bound_for.name}"
        if party := self._life.party:
            return f"with {party.name}" + (f", whose goal is: {party.goal}" if party.goal else "")
        doing = self.pursuit or "passing the time"
        return f"{doing}, on a visit from {self.home.name}" if self.is_visiting else doing

    @property
    def intention(self) -> str:
        """The model's words, which the character must never say."""
        return intention.words if (intention := self._todays_intention()) else ""

    def betrays(self, line: str) -> bool:
        return self._intention is not None and self._intention.is_betrayed_by(line)

    # Starting

    def enter(self) -> None:
        """With no towns of the owner's, the game's own serve."""
        me, towns = self._life.world.me, self._society.towns
        if not towns:
            towns |= {town.name: town for town in britannia(me.facet)}
        if not self.is_recalled:
            self.home = self.town = self._find_home(me.facet, Place(me.x, me.y))
        self.moves_at, self.is_abroad = -math.inf, False
        if party := self._life.party:
            party.admit(self._life)

    def recall(self) -> Future[Kept]:
        me = self._life.world.me
        return self._society.stays.recall(self._name, me.facet, Place(me.x, me.y))

    def take_up(self, kept: Kept) -> None:
        """Carries on from what `recall` gave. A town that is no more stands for home."""
        towns = self._society.towns
        self.home = self.town = self._find_home(kept.facet, kept.homestead)
        if self.home.name not in towns:
            towns[self.home.name] = self.home
            self._society.spellings.adopt(TOWNS, [self.home.name])
        if kept.stay:
            self.town = towns.get(kept.stay.town, self.home)
            self.bound_for = towns.get(kept.stay.bound_for)
            self._settled_until = kept.stay.settled_until
        self._intention, self.is_recalled = kept.intention, True

    def _find_home(self, facet: int, place: Place) -> Town:
        society, name = self._society, self._life.persona.town
        town = town_named(society.towns.values(), name) or society.town_at(facet, place)
        return town or Town(name or NOWHERE, place, HOMESTEAD, facet, secluded=True)

    # The plan

    @property
    def is_visiting(self) -> bool:
        return self.town is not self.home

    def legs(self) -> list[Leg]:
        intention = self._todays_intention()
        whim = WHIMS.get(intention.afternoon) if intention and not self.is_visiting else None
        return plan_day(self._life.persona, self.time.day, visiting=self.is_visiting, whim=whim)

    def legs_so_far(self) -> tuple[list[Leg], float]:
        """Today's, up to the present one; and the seconds until that ends."""
        time, legs = self.time, self.legs()
        begun = [leg for leg in legs if leg.hour <= time.hour]
        ends = legs[len(begun)].hour if len(begun) < len(legs) else HOURS
        return begun, (ends - time.hour) * self._hour_length

    def rouse(self) -> None:
        """Ends its rest."""
        self.moves_at = -math.inf
        self._life.wake()

    def ponder(self) -> None:
        """Asks the model for today's intention, once, if anybody is there to notice."""
        life, muse, time = self._life, self._society.muse, self.time
        is_due = life.watched and time.part != "night" and not self._todays_intention()
        if is_due and muse.would_take(Purpose.INTENTION):
            self._intend(Intention(time.day))
            asked = muse.ask(Purpose.INTENTION, ask_for_intention(life.persona, self.town.name))
            asked.add_done_callback(partial(self._hear_intention, time.day))

    def _hear_intention(self, day: int, asked: Future[str | None]) -> None:
        """On the model's thread, which is why an intention is replaced whole."""
        if answer := asked.result():
            self._intend(read_intention(day, answer))

    def _intend(self, intention: Intention) -> None:
        self._intention = intention
        self._society.stays.keep_intention(self._name, intention)

    def _todays_intention(self) -> Intention | None:
        intention = self._intention
        return intention if intention and intention.day == self.time.day else None

    @property
    def _hour_length(self) -> float:
        return self._society.clock.day_length / HOURS

    # Journeys

    def next_journey(self) -> tuple[float, Town | None]:
        """When it sets out, in the society's time, and where to. With no town, ask again then."""
        party = self._life.party
        if not self.is_recalled or (party and (party.to or party.leader is not self._life)):
            return math.inf, None
        if self.is_visiting:
            return self._settled_until, self.home
        missed = self._society.now() - LATEST_START * self._hour_length
        if self._departure[0] < (earliest := max(missed, self._settled_until)):
            self._departure = self._first_departure(earliest)
        return self._departure

    def _first_departure(self, earliest: float) -> tuple[float, Town | None]:
        home, clock = self.home, self._society.clock
        towns = destinations(self._life.persona, home, list(self._society.towns.values()))
        if not towns:
            return math.inf, None
        today = clock.read(earliest, home).day
        for day in range(today, today + DAYS_AHEAD):
            if departure := plan_departure(self._name, day, home, towns):
                leaves = clock.when(Time(day, departure.hour), home)
                if leaves >= earliest:
                    return leaves, departure.to
        return clock.when(Time(today + DAYS_AHEAD, 0), home), None

    def set_out(self, town: Town) -> None:
        """Begins a journey, with the news of the town that it leaves; or turns back to that."""
        if town is (self.bound_for or self.town):
            return
        origin, was_in_town = self.town.name, not self.bound_for
        self.bound_for = None if town is self.town else town
        if was_in_town:
            self._society.rumours.set_out(self._name, origin)
        going = f"set out from {origin} for" if self.bound_for else "turned back to"
        self._keep(f"I {going} {town.name}.")
        self.rouse()

    def give_up(self) -> None:
        """There is no way there. It goes back, and tries again tomorrow at the soonest."""
        self._settled_until = self._society.now() + self._society.clock.day_length
        self.set_out(self.town)

    def arrive(self) -> None:
        if town := self.bound_for:
            origin, self.town, self.bound_for = self.town, town, None
            self._settled_until = self._end_of_stay()
            self._society.rumours.arrive(self._name, town.name)
            self._keep(f"I came to {town.name} from {origin.name}.")

    def _end_of_stay(self) -> float:
        between, clock = self._life.random.uniform, self._society.clock
        hours = between(SHORTEST_VISIT, LONGEST_VISIT)
        day, hour = clock.read(self._society.now() + hours * self._hour_length, self.town)
        if not FIRST_LIGHT <= hour <= LAST_LIGHT:
            day, hour = day + (hour > LAST_LIGHT), FIRST_LIGHT + between(1, 4)
        return clock.when(Time(day, hour), self.town)

    def _keep(self, entry: str) -> None:
        bound_for = self.bound_for.name if self.bound_for else ""
        self._society.stays.keep(self._name, Stay(self.town.name, bound_for, self._settled_until))
        self._society.memories.write(self._name, entry)
