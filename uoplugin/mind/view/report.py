"""The situation in words, within a budget of tokens."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from operator import itemgetter

from uoplugin.mind.view import lists
from uoplugin.mind.view.sightings import HEADING, Sighting, sightings
from uoplugin.mind.view.situation import Situation
from uoplugin.mind.view.text_map import HEIGHT, WIDTH, TextMap, text_map
from uoplugin.wording import tokens

MAP_SIZES = ((WIDTH, HEIGHT), (31, 15), (21, 11), (11, 7))
FOR_THE_LISTS = 300
"""The map may have the rest of the budget, and as much of this as the lists do not need."""


class Section(StrEnum):
    VITALS = auto()
    SKILLS = auto()
    BELONGINGS = auto()
    PLACES = auto()
    MAP = auto()
    MOBILES = auto()
    ITEMS = auto()
    SPEECH = auto()
    MESSAGES = auto()
    INSTINCTS = auto()


ALL = frozenset(Section)

_IN_A_LINE, _IN_ROWS, _BULLETED = ", ", "\n", "\n- "
_Source = tuple[Section, str, Callable[[Situation], list[str]], str, float]
"""With a title, what parts the entries, and a weight in the sharing of the budget."""
_ABOVE_THE_MAP: tuple[_Source, ...] = (
    (Section.VITALS, "ME", lists.vitals, _IN_A_LINE, 30),
    (Section.VITALS, "CONCERNS", lists.concerns, _IN_A_LINE, 3),
    (Section.SKILLS, "SKILLS", lists.skills, _IN_A_LINE, 0.6),
    (Section.BELONGINGS, "WORN", lists.worn, _IN_A_LINE, 0.5),
    (Section.BELONGINGS, "CARRIED", lists.carried, _IN_A_LINE, 2),
    (Section.BELONGINGS, "STORED", lists.stored, _IN_A_LINE, 0.5),
    (Section.PLACES, "PLACES (tiles away)", lists.places, _IN_A_LINE, 1),
)
_BELOW_THE_TABLE: tuple[_Source, ...] = (
    (Section.SPEECH, "HEARD", lists.speech, _BULLETED, 2.5),
    (Section.MESSAGES, "MESSAGES", lists.messages, _BULLETED, 1),
    (Section.INSTINCTS, "INSTINCTS (steps of the last minutes)", lists.at_work, _BULLETED, 3),
    (Section.INSTINCTS, "NOT STARTED", lists.at_rest, _BULLETED, 0.6),
)
_TABLE_WEIGHT = 4
_OPENING = 20
"""About what a title and an entry cost, so that the weighty lists begin first."""


@dataclass(slots=True)
class _List:
    title: str
    entries: list[str]
    separator: str
    weight: float
    total: int
    shown: int = 0
    spent: int = 0
    is_full: bool = False

    def text(self, shown: int) -> str:
        more = [f"and {self.total - shown} more"] * (shown < self.total)
        opening = " " if self.separator == _IN_A_LINE else self.separator
        entries = self.separator.join(self.entries[:shown] + more)
        return f"{self.title}:{opening}{entries}\n" if shown else ""

    def cost(self, shown: int) -> int:
        return tokens(self.text(shown))

    def turns(self, budget: int) -> Iterator[tuple[float, "_List"]]:
        """When each entry is due: the more that the list has had for its weight, the later."""
        had = _OPENING
        for entry in self.entries:
            yield had / self.weight, self
            if (had := had + tokens(entry)) > budget + _OPENING:
                return


def report(situation: Situation, budget: int, sections: Collection[Section] = ALL) -> str:
    """Never more than `budget` by `wording.tokens`. A list that is cut says how much is missing."""
    above, below = (
        [
            _List(title, entries := source(situation), separator, weight, len(entries))
            for section, title, source, separator, weight in sources
            if section in sections
        ]
        for sources in (_ABOVE_THE_MAP, _BELOW_THE_TABLE)
    )
    mobiles, items = Section.MOBILES in sections, Section.ITEMS in sections
    things, total = sightings(situation, mobiles=mobiles, items=items)
    table = _List(f"THINGS ({HEADING})", list(map(str, things)), _IN_ROWS, _TABLE_WEIGHT, total)
    if not things and (mobiles or items):
        table = _List("THINGS", ["none in view"], _IN_A_LINE, _TABLE_WEIGHT, 1)
    parts = [*above, table, *below]

    turns = sorted((turn for part in parts for turn in part.turns(budget)), key=itemgetter(0))
    spare = budget - sum(part.cost(sum(each is part for _, each in turns)) for part in parts)
    for_map = max(spare, budget - FOR_THE_LISTS)
    ground = text_map(situation) if Section.MAP in sections else None
    # Which things will be listed is not known yet, so the map is priced with all their marks.
    sizes, price = _sizes_within(for_map, ground, things)
    left = _share([part for _, part in turns], budget - price)
    texts = [part.text(part.shown) for part in parts]
    listed = things[: table.shown]
    drawings = (ground.draw(listed, *size) + "\n" for size in sizes if ground)
    texts.insert(len(above), next((each for each in drawings if tokens(each) <= price + left), ""))
    return "".join(texts).rstrip()


def _sizes_within(
    budget: int, ground: TextMap | None, things: list[Sighting]
) -> tuple[Sequence[tuple[int, int]], int]:
    """Those of the map that fit, and the price of the largest."""
    for at, size in enumerate(MAP_SIZES):
        if ground and (price := tokens(ground.draw(things, *size) + "\n")) <= budget:
            return MAP_SIZES[at:], price
    return (), 0


def _share(turns: list[_List], budget: int) -> int:
    """Each list shows one more entry at each of its turns, until one does not fit."""
    for part in turns:
        if not part.is_full:
            more = (cost := part.cost(part.shown + 1)) - part.spent
            part.is_full = more > budget
            if not part.is_full:
                part.shown, part.spent, budget = part.shown + 1, cost, budget - more
    return budget
