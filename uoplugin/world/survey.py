"""Finds places: by the titles of townsfolk, and by things such as a forge.

Anyone can call a pet or a hired vendor "the banker". So a title counts only where the shard has
put it beside the name, or in the name of someone who is invulnerable and keeps no player's shop.
"""

import math
import re

from uoplugin.game.bodies import GHOSTS, PEOPLE
from uoplugin.game.clilocs import MOBILE_TITLE
from uoplugin.game.geometry import distance
from uoplugin.game.landmarks import PLACE_BY_GRAPHIC, PLACE_BY_TITLE, PUBLIC_MOONGATE, plain_words
from uoplugin.protocol.from_shard.items import GroundItem
from uoplugin.protocol.from_shard.talk import Localized, Said, Tooltip
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import SingleClick, TooltipRequest
from uoplugin.world.places import Landmark, Places
from uoplugin.world.population import Population
from uoplugin.world.things import LineKind, Mobile, Notoriety

PAUSE = 0.5
"""Seconds between questions."""
PATIENCE = 1.5
TOOLTIPS_AT_ONCE = 10
MOST_TITLES = 2_000
LONGEST_TITLE = 60

_TRADE = re.compile(r"\s*the [a-z]")
"""The titles that a player can wear have capitals."""
_SHOP_NAME = 1062449
_SHOWS_TOOLTIP = 0x20
"""The flag of what can be moved, which a public moongate has and a summoned one has not."""
_TOWNSFOLK = PEOPLE - GHOSTS
_PEACEFUL = (Notoriety.INNOCENT, Notoriety.INVULNERABLE)


class Survey:
    def __init__(self, population: Population) -> None:
        self.places = Places()
        self._population = population
        self._titles: dict[int, str] = {}
        self._traders: set[int] = set()
        self._unasked: dict[int, Mobile] = {}
        self._awaited: dict[int, Mobile] = {}
        self._asked_at = -math.inf
        self._has_tooltips: bool | None = None

    @property
    def busy(self) -> bool:
        """Whether there is somebody in view whose title may be yet to come."""
        return bool(self._unasked or self._awaited)

    def title(self, mobile: Mobile) -> str:
        """In lower case and without `the`: `banker`. Empty if there is none, or not yet."""
        return self._titles.get(mobile.serial, "")

    def worn_title(self, mobile: Mobile) -> str:
        """With the `the` that marks a trade."""
        return f"the {self.title(mobile)}" if mobile.serial in self._traders else self.title(mobile)

    def meet(self, mobile: Mobile) -> None:
        if not _may_keep_a_place(mobile) or mobile is self._population.me:
            return
        if mobile.serial in self._titles:
            self._note(mobile, self._titles[mobile.serial])
        elif mobile.serial not in self._awaited:
            self._unasked[mobile.serial] = mobile

    def part(self, serial: int) -> None:
        self._unasked.pop(serial, None)

    def see(self, item: GroundItem) -> None:
        name = PLACE_BY_GRAPHIC.get(item.graphic)
        is_fixture = bool(item.flags & _SHOWS_TOOLTIP) == (item.graphic == PUBLIC_MOONGATE)
        if name and is_fixture and not item.nature:
            facet = self._population.me.facet
            self.places.add(Landmark(name, facet, item.x, item.y, item.z, found=True))

    def read_tooltip(self, tooltip: Tooltip) -> None:
        mobile = self._population.others.get(tooltip.serial)
        if not mobile or not tooltip.properties:
            return
        self._has_tooltips = True  # An old shard sends them for a vendor's wares alone.
        heading = tooltip.properties[0]
        name, title = _parts(heading.cliloc, heading.arguments)
        is_hired = any(line.cliloc == _SHOP_NAME for line in tooltip.properties)
        if not title and not is_hired and mobile.notoriety == Notoriety.INVULNERABLE:
            title = name.casefold().partition(" the ")[2]
        self._note(mobile, title)

    def read_label(self, label: Said | Localized) -> None:
        mobile = self._population.others.get(label.serial)
        if not mobile or label.kind != LineKind.LABEL:
            return
        if isinstance(label, Localized):
            self._note(mobile, _parts(label.cliloc, label.arguments)[1])
        elif mobile.named and label.text.startswith(mobile.name):
            self._note(mobile, label.text.removeprefix(mobile.name))

    @property
    def next_question_at(self) -> float:
        if self._awaited:
            return self._asked_at + PATIENCE
        return self._asked_at + PAUSE if self._unasked else math.inf

    def question(self, now: float) -> Packet | None:
        """What to ask the shard once `next_question_at` has come. The nearest go first."""
        if self._awaited and self._has_tooltips is None:
            self._has_tooltips = False
            self._unasked |= self._awaited
        self._awaited.clear()
        me = self._population.me
        nearest = sorted(self._unasked.values(), key=lambda mobile: distance(me, mobile))
        by_click = self._has_tooltips is False
        for mobile in nearest[: 1 if by_click else TOOLTIPS_AT_ONCE]:
            self._awaited[mobile.serial] = self._unasked.pop(mobile.serial)
        if not self._awaited:
            return None
        self._asked_at = now
        return SingleClick(*self._awaited) if by_click else TooltipRequest(tuple(self._awaited))

    def _note(self, mobile: Mobile, title: str) -> None:
        serial, titles = mobile.serial, self._titles
        self._unasked.pop(serial, None)
        self._awaited.pop(serial, None)
        if _TRADE.match(title):
            self._traders.add(serial)
        mobile.has_trade = serial in self._traders
        title = titles[serial] = plain_words(title[:LONGEST_TITLE]) or titles.get(serial, "")
        if len(titles) > MOST_TITLES:
            oldest = next(iter(titles))
            del titles[oldest]
            self._traders.discard(oldest)
        if title in PLACE_BY_TITLE and _may_keep_a_place(mobile):
            where = (self._population.me.facet, mobile.x, mobile.y, mobile.z)
            self.places.add(Landmark(PLACE_BY_TITLE[title], *where, found=True))


def _may_keep_a_place(mobile: Mobile) -> bool:
    return mobile.body in _TOWNSFOLK and mobile.notoriety in _PEACEFUL


def _parts(cliloc: int, arguments: str) -> tuple[str, str]:
    """The name, and what the shard has put after it."""
    parts = arguments.split("\t")
    if cliloc == MOBILE_TITLE and len(parts) == 3:
        return parts[1], parts[2].strip()
    return arguments, ""
