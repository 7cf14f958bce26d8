"""The situation in words, within a budget of tokens.

Whatever the shard or a stranger chose is quoted, and no line starts with it.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from uoplugin.game.geometry import Located, direction_to, distance
from uoplugin.game.items import kind_of
from uoplugin.mind.situation import Situation
from uoplugin.mind.wording import quoted, tokens
from uoplugin.world.things import Item, Line, LineKind, Mobile, Player

BEST_SKILLS = 5
MOST_BUFFS = 5
LONGEST_REMARK = 120

_NOISE = (LineKind.LABEL, LineKind.SPELL)


@dataclass(frozen=True, slots=True)
class _Section:
    title: str
    lines: Callable[[Situation], list[str]]
    """The most telling first."""
    weight: int
    """Its share of the budget."""


def report(situation: Situation, budget: int) -> str:
    """The vitals, and as much of the rest as fits. What one section leaves, the others share."""
    vitals = _vitals(situation.snapshot.me)
    budget -= tokens(vitals) + len(_SECTIONS)  # A line break comes before each.
    lines = {section: section.lines(situation) for section in _SECTIONS}
    weight = sum(section.weight for section in _SECTIONS)
    texts = {}
    for section in sorted(_SECTIONS, key=lambda s: sum(map(len, lines[s])) / s.weight):
        texts[section] = _fit(section.title, lines[section], budget * section.weight // weight)
        budget -= tokens(texts[section])
        weight -= section.weight
    return "\n".join([vitals, *(texts[section] for section in _SECTIONS)])


def _fit(title: str, lines: list[str], budget: int) -> str:
    if not lines:
        return f"{title}: none"
    text = f"{title}:"
    budget -= tokens(f"{title}:\n- and 100 more\n")
    for shown, line in enumerate(lines):
        budget -= tokens(f"\n- {line}")
        if budget < 0:
            return f"{text}\n- and {len(lines) - shown} more"
        text += f"\n- {line}"
    return text


def _vitals(me: Player) -> str:
    facts = [
        f"{quoted(me.name)} at [{me.x}, {me.y}]",
        f"hits {me.hits}/{me.hits_max}",
        f"mana {me.mana}/{me.mana_max}",
        f"stamina {me.stamina}/{me.stamina_max}",
        f"gold {me.gold}",
        f"weight {me.weight}/{me.weight_max}",
        *_conditions(me),
        *(f"buff {name}" for name in sorted(me.buffs)[:MOST_BUFFS]),
    ]
    best = sorted(me.skills.items(), key=lambda pair: -pair[1].value)[:BEST_SKILLS]
    facts += [f"{name} {skill.value:.0f}" for name, skill in best if skill.value]
    return "ME: " + ", ".join(facts)


def _conditions(mobile: Mobile) -> list[str]:
    states = {
        "dead": mobile.dead,
        "poisoned": mobile.poisoned,
        "frozen": mobile.frozen,
        "hidden": mobile.hidden,
        "your pet": mobile.pet,
    }
    return [word for word, holds in states.items() if holds]


def _bearing(me: Player, thing: Located) -> str:
    tiles = distance(me, thing)
    way = direction_to(me, thing).name.lower()
    return f"{tiles} {'tile' if tiles == 1 else 'tiles'} {way}" if tiles else "here"


def _mobiles(situation: Situation) -> list[str]:
    me, hostiles = situation.snapshot.me, situation.snapshot.hostiles
    lines = []
    for mobile in sorted(
        situation.snapshot.mobiles, key=lambda m: (m.serial not in hostiles, distance(me, m))
    ):
        stance = "hostile" if mobile.serial in hostiles else mobile.notoriety.name.lower()
        wounds = [f"hits {mobile.hits_percent:.0f}%"] if mobile.hits_percent < 100 else []
        name = quoted(mobile.name) if mobile.name else "someone"
        lines.append(", ".join([name, stance, _bearing(me, mobile), *wounds, *_conditions(mobile)]))
    return lines


def _item_name(item: Item) -> str:
    """Empty for an item that nothing is known of, such as most scenery."""
    if kind := kind_of(item.graphic):
        return kind.name
    return quoted(item.name) if item.name else ""


def _ground(situation: Situation) -> list[str]:
    me = situation.snapshot.me
    items = sorted(situation.snapshot.ground, key=lambda item: distance(me, item))
    return [f"{name}, {_bearing(me, item)}" for item in items if (name := _item_name(item))]


def _belongings(situation: Situation) -> list[str]:
    snapshot = situation.snapshot
    amounts: Counter[str] = Counter()
    # Rules can name only the known kinds, so those come first.
    for item in sorted(snapshot.carried or (), key=lambda item: kind_of(item.graphic) is None):
        amounts[_item_name(item) or "unknown item"] += item.amount
    unknown = ["the backpack has not been opened"] if snapshot.carried is None else []
    worn = [f"wearing {name}" for item in snapshot.equipment if (name := _item_name(item))]
    return [*unknown, *(f"{amount} {name}" for name, amount in amounts.items()), *worn]


def _places(situation: Situation) -> list[str]:
    """The nearest of each name, which is the one that `goto` means."""
    me = situation.snapshot.me
    nearest: dict[str, str] = {}
    for place in sorted(situation.snapshot.places, key=lambda place: distance(me, place)):
        if place.facet == me.facet:
            nearest.setdefault(place.name, f"{quoted(place.name)}, {_bearing(me, place)}")
    return list(nearest.values())


def _latest_first(events: Iterable[tuple[float, str]], now: float) -> list[str]:
    """Repeats are counted, so that one loop or one spammer cannot crowd out the rest."""
    latest: dict[str, float] = {}
    counts: Counter[str] = Counter()
    for time, text in events:
        latest.pop(text, None)
        latest[text] = time
        counts[text] += 1
    return [
        f"{now - latest[text]:.0f}s ago {text}" + (f" x{counts[text]}" if counts[text] > 1 else "")
        for text in reversed(latest)
    ]


def _remark(line: Line, me: Player) -> str:
    # Anyone can take the character's name, or call themselves "System".
    if line.serial is None:
        speaker = "the shard"
    else:
        speaker = "me" if line.serial == me.serial else quoted(line.name)
    return f"{speaker}: {quoted(line.text, LONGEST_REMARK)}"


def _journal(situation: Situation) -> list[str]:
    me = situation.snapshot.me
    lines = (line for line in situation.snapshot.journal if line.kind not in _NOISE)
    return _latest_first(((line.time, _remark(line, me)) for line in lines), situation.now)


def _instincts(situation: Situation) -> list[str]:
    return [
        f"{quoted(instinct.name)} {'running' if instinct.running else 'not running'}:"
        f" {quoted(instinct.detail, LONGEST_REMARK)}"
        for instinct in sorted(situation.status.instincts, key=lambda i: not i.running)
    ]


def _outcomes(situation: Situation) -> list[str]:
    entries = ((entry.time, quoted(str(entry), LONGEST_REMARK)) for entry in situation.status.trace)
    return _latest_first(entries, situation.now)


_SECTIONS = (
    _Section("NEAR", _mobiles, 3),
    _Section("ON THE GROUND", _ground, 1),
    _Section("CARRIED", _belongings, 2),
    _Section("PLACES", _places, 1),
    _Section("JOURNAL", _journal, 3),
    _Section("INSTINCTS NOW", _instincts, 3),
    _Section("LATEST STEPS", _outcomes, 3),
)
