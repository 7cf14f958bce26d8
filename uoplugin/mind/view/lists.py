"""The report's lists, each with its most telling entries first.

Whatever the shard or a stranger chose is quoted, and no entry starts with it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from uoplugin.game.clilocs import is_translated
from uoplugin.game.geometry import direction_to, distance
from uoplugin.game.items import CONTAINERS, ItemKind, graphics_of, kind_of
from uoplugin.game.layers import OUTFIT_LAYERS, Layer
from uoplugin.mind.view.logbook import Tally
from uoplugin.mind.view.sightings import conditions, item_name, serial
from uoplugin.mind.view.situation import Situation
from uoplugin.reflexes.trace import Outcome, step_in
from uoplugin.wording import excerpt
from uoplugin.world.things import Item, Line, LineKind

RECENT = 300.0
LONGEST_REMARK = 120
LONGEST_CAUSE = 80
REMARKS_EACH = 3
MOST_SKILLS = 10
MOST_BUFFS = 5

_RUNES = graphics_of("rune", "runebook")
# Lines of a tooltip, in English and as they come without the game's text.
_OF_ANY_ITEM = re.compile(
    r"Weight: |crafted by |(Blessed|Insured|exceptional)$"
    r"|#(107278[89]|1050043|1038021|1061682|1063341)\b",
    re.IGNORECASE,
)
_PERSONAL = (LineKind.WHISPER, LineKind.PARTY)
_VOICES = (*_PERSONAL, LineKind.YELL, LineKind.EMOTE, LineKind.GUILD, LineKind.ALLIANCE)


def vitals(situation: Situation) -> list[str]:
    me = situation.snapshot.me
    is_mounted = any(item.layer == Layer.MOUNT for item in situation.snapshot.equipment)
    return [
        f"{excerpt(me.name)} at [{me.x}, {me.y}]",
        f"hits {me.hits}/{me.hits_max}",
        *conditions(me),
        f"mana {me.mana}/{me.mana_max}",
        f"stamina {me.stamina}/{me.stamina_max}",
        f"gold {me.gold}",
        f"weight {me.weight}/{me.weight_max}",
        *["mounted"] * is_mounted,
        *(f"buff {name}" for name in sorted(me.buffs)[:MOST_BUFFS]),
    ]


def concerns(situation: Situation) -> list[str]:
    lasting = situation.record.concerns
    stopped = [] if situation.status.playing else ["the instincts are stopped"]
    worse = {each.replace("out of", "short of") for each in lasting if each.startswith("out of")}
    return stopped + [each for each in lasting if each not in worse]


def skills(situation: Situation) -> list[str]:
    best = sorted(situation.snapshot.me.skills.items(), key=lambda pair: -pair[1].value)
    return [f"{name} {skill.value:.0f}" for name, skill in best[:MOST_SKILLS] if skill.value >= 1]


def worn(situation: Situation) -> list[str]:
    gear = (item for item in situation.snapshot.equipment if item.layer in OUTFIT_LAYERS)
    return _inventory(sorted(gear, key=lambda item: item.layer or 0), situation)


def carried(situation: Situation) -> list[str]:
    if situation.snapshot.carried is None:
        return ["unknown, backpack not opened"]
    return _inventory(situation.snapshot.carried, situation) or ["nothing"]


def stored(situation: Situation) -> list[str]:
    """In the bank box, and in what lies within reach."""
    snapshot, me = situation.snapshot, situation.snapshot.me
    contents = defaultdict(list)
    for item in snapshot.stored:
        contents[item.parent].append(item)
    stores = {each.serial: "bank" for each in snapshot.equipment if each.layer == Layer.BANK}
    stores |= {e.serial: serial(e.serial) for e in snapshot.ground if distance(me, e) <= 2}
    entries = []
    for number, store in stores.items():
        inside = list(contents[number])
        for item in inside:
            inside += contents.pop(item.serial, ())
        entries += [f"{entry} in {store}" for entry in _inventory(inside, situation)]
    return entries


def _inventory(items: Iterable[Item], situation: Situation) -> list[str]:
    """Rules name an item by its kind, so a serial is given only where that would not do."""
    amounts: Counter[str] = Counter()
    singles: list[Item] = []
    for item in items:
        kind = kind_of(item.graphic)
        is_shut = item.graphic in CONTAINERS and not item.opened
        if kind and _is_plain(item.name, kind) and not is_shut and item.graphic not in _RUNES:
            amounts[kind.name] += item.amount
        else:
            singles.append(item)
    singles.sort(key=lambda item: kind_of(item.graphic) is None)
    counted = [name if amount == 1 else f"{amount} {name}" for name, amount in amounts.items()]
    return counted + [_single(item, situation) for item in singles]


def _is_plain(name: str, kind: ItemKind) -> bool:
    """Whether the name tells no more than the kind does."""
    return kind.stacks or len(name) <= len(f"an {kind.name}s")


def _single(item: Item, situation: Situation) -> str:
    kind, name = kind_of(item.graphic), item_name(item, situation)
    if kind and _is_plain(name, kind):
        name = ""
    if item.graphic in _RUNES:
        written = [line for line in item.tooltip[1:] if not _OF_ANY_ITEM.match(line)]
        name = written[-1] if written else name  # Where it leads, or the book's title.
    words = [str(item.amount)] * (item.amount > 1) + [kind.name if kind else "item"]
    words += [excerpt(name, 60)] if name else []
    words.append(serial(item.serial))
    return " ".join(words + ["not opened"] * (item.graphic in CONTAINERS and not item.opened))


def places(situation: Situation) -> list[str]:
    """The nearest of each name, which is the one that `goto` means."""
    me = situation.snapshot.me
    here = (place for place in situation.snapshot.places if place.facet == me.facet)
    nearest: dict[str, str] = {}
    for place in sorted(here, key=lambda place: (place.found, distance(me, place))):
        if place.name not in nearest:
            tiles = distance(me, place)
            way = f"{tiles} {direction_to(me, place).name.lower()}" if tiles else "here"
            nearest[place.name] = f"{excerpt(place.name, 60)} {way}"
    return list(nearest.values())


def speech(situation: Situation) -> list[str]:
    """What was meant for the character comes first, and nobody can drown out the rest."""
    me, said = situation.snapshot.me, Counter[int | None]()
    name = me.name.casefold()
    remarks = []
    for line, times in _distinct(situation):
        if line.serial is not None and line.kind is not LineKind.SYSTEM:
            said[line.serial] += 1
            if said[line.serial] <= REMARKS_EACH:
                is_own_word = line.serial == me.serial and line.kind is not LineKind.EMOTE
                is_mine = is_own_word or line.kind in _PERSONAL
                remarks.append((not (is_mine or name in line.text.casefold()), line, times))
    remarks.sort(key=lambda remark: remark[0])
    return [_remark(line, times, situation) for _, line, times in remarks]


def messages(situation: Situation) -> list[str]:
    by_shard = [
        (line, times)
        for line, times in _distinct(situation)
        if line.serial is None or line.kind is LineKind.SYSTEM
    ]
    return [_remark(line, times, situation) for line, times in by_shard]


def _distinct(situation: Situation) -> Iterator[tuple[Line, int]]:
    """The latest of each repeated line, with its count; no labels, spell words or bare numbers."""
    latest: dict[object, Line] = {}
    times: Counter[object] = Counter()
    for line in reversed(situation.snapshot.journal):
        if situation.now - line.time > RECENT:
            break
        is_wordless = line.cliloc is not None and not is_translated(line.text)
        if line.kind not in (LineKind.LABEL, LineKind.SPELL) and not is_wordless:
            key = line.serial, line.cliloc or line.text
            latest.setdefault(key, line)
            times[key] += 1
    return ((line, times[key]) for key, line in latest.items())


def _remark(line: Line, times: int, situation: Situation) -> str:
    # Anyone can take the character's name, or call themselves "System".
    if line.serial is None:
        speaker = "the shard"
    elif line.serial == situation.snapshot.me.serial:
        speaker = "me"
    else:
        speaker = f"{excerpt(line.name)} {serial(line.serial)}"
    voice = f" ({line.kind.name.lower()})" if line.kind in _VOICES else ""
    words = excerpt(line.text, LONGEST_REMARK) + (f" x{times}" if times > 1 else "")
    return f"{_ago(line.time, situation)} {speaker}{voice}: {words}"


def at_work(situation: Situation) -> list[str]:
    """The instincts that run, then those that have failed, then those that have acted."""
    rows = []
    for each in situation.status.instincts:
        tally = situation.record.tallies.get(each.name, Tally())
        facts = [f"running {excerpt(each.detail, LONGEST_CAUSE)}"] if each.running else []
        if facts := [*facts, *_outcomes(tally, situation)]:
            rank = not each.running, Outcome.FAILED not in tally.counts
            rows.append((rank, f"{excerpt(each.name, 60)}: {'; '.join(facts)}"))
    return [row for _, row in sorted(rows, key=lambda row: row[0])]


def at_rest(situation: Situation) -> list[str]:
    """Why each of the others has not started."""
    return [
        f"{excerpt(each.name, 60)}: {excerpt(each.detail, LONGEST_CAUSE)}"
        for each in situation.status.instincts
        if not each.running and each.name not in situation.record.tallies
    ]


def _outcomes(tally: Tally, situation: Situation) -> Iterator[str]:
    for outcome in (Outcome.DONE, Outcome.FAILED, Outcome.PREEMPTED):
        if entry := tally.latest.get(outcome):
            step = step_in(entry.routine, entry.step)
            words = step if outcome is Outcome.DONE else f"{step[:40]}: {entry.cause}"
            latest = f"{_ago(entry.time, situation)} {excerpt(words, 40 + LONGEST_CAUSE)}"
            yield f"{tally.counts[outcome]} {outcome}, last {latest}"


def _ago(time: float, situation: Situation) -> str:
    return f"{max(situation.now - time, 0):.0f}s ago"
