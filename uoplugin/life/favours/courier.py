"""One character's part in favours: whether it has any, and when it must look in its pack."""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING

from uoplugin.life.days.towns import Town
from uoplugin.life.favours.favour import Favour
from uoplugin.life.favours.roll import Member
from uoplugin.life.favours.terms import FavourTerms
from uoplugin.world.things import Item

if TYPE_CHECKING:
    from uoplugin.life.life import Life

_GHOST = "a ghost"


class Courier:
    """For the core's thread."""

    def __init__(self, life: "Life") -> None:
        self.is_dealing = False
        """An offer or a trade of its own is under way."""
        self._life = life
        self._counted: object = None
        self._resting: dict[tuple[str, int], float] = {}

    @property
    def terms(self) -> FavourTerms | None:
        """None for one who has no part in favours."""
        life = self._life
        terms = life.society.favours.terms
        return terms if terms and not life.persona.is_monster and self._home else None

    @property
    def is_due(self) -> bool:
        """It has a trade window or its pack to see to."""
        if not self.terms or self.is_dealing or not self._life.serial:
            return False
        return self.is_unsure or bool(self._life.world.commerce.trades)

    @property
    def is_unsure(self) -> bool:
        """The archive may be wrong about what it has, or where it is."""
        return self._counted != self._circumstances()

    def doubt(self) -> None:
        self._counted = None

    def withdraw(self) -> None:
        """It has died or left the world."""
        if self.terms and self._life.serial:
            self._life.society.favours.withdraw(self._life.persona.name)
        self._counted = _GHOST

    def take_stock(self, parcels: Sequence[Item], gold: int) -> Future[list[Favour]]:
        """Give it what a fresh listing of the backpack shows."""
        life, home = self._life, self._home
        assert home
        serials = [parcel.serial for parcel in parcels]
        centre, at_home = home.centre, home.contains(life.world.me.facet, life.world.me)
        first = min(serials, default=None)
        member = Member(life.persona.name, home.name, centre.x, centre.y, at_home, gold, first)
        self._counted = self._circumstances()
        outcome = life.society.favours.take_stock(member, serials)
        outcome.add_done_callback(lambda done: self.doubt() if done.exception() else None)
        return outcome

    def let_rest(self, matter: str, serial: int, seconds: float) -> None:
        """It does not raise the matter with them again for so long, unless they do."""
        now = self._life.society.now()
        self._resting = {key: until for key, until in self._resting.items() if until > now}
        self._resting[matter, serial] = now + seconds

    def may_raise(self, matter: str, serial: int) -> bool:
        return self._life.society.now() >= self._resting.get((matter, serial), 0)

    @property
    def _home(self) -> Town | None:
        return self._life.society.towns.get(self._life.persona.town)

    def _circumstances(self) -> object:
        me, home = self._life.world.me, self._home
        return _GHOST if me.dead else (me.gold, home and home.contains(me.facet, me))
