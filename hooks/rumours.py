"""Feeds the town's board of rumours with what its people hear and see."""

from uoplugin.api import ITEM_KINDS, PEOPLE, Item, Layer, Line, LineKind, Mobile, Notoriety, Player
from uoplugin.api.fighting import AGGRESSIVE, body_name
from uoplugin.api.life import Life, Person, RumourKind
from uoplugin.api.talk import asks_who_plays, says_who_plays
from uoplugin.api.things import HAND_LAYERS, kind_of
from uoplugin.api.wording import sayable, with_article, worth_repeating

_ALOUD = (LineKind.SPEECH, LineKind.YELL)
_ILL_REPUTE = {Notoriety.CRIMINAL: "a criminal", Notoriety.MURDERER: "a murderer"}
_SUITS = ("plate", "chain", "ringmail", "bone", "studded", "leather")


def on_overhear(line: Line, mobile: Mobile, me: Player, life: Life) -> None:
    is_aloud = line.kind in _ALOUD and line.cliloc is None and not mobile.dead
    if is_aloud and life.society.census.is_player(mobile):
        town, words = _town(life, me, mobile), worth_repeating(line.text)
        is_unfit = asks_who_plays(words) or says_who_plays(words)
        if town and words and not (is_unfit or life.society.own_lines.forbids(words)):
            life.society.rumours.quote(town, Person(mobile.serial, line.name), words)


def on_witness(mobile: Mobile, killer: Mobile | None, me: Player, life: Life) -> None:
    town = _town(life, me, mobile)
    if not town:
        return
    # The packets show who had just swung, and not whose blow it was.
    foe = Person(killer.serial, _called(killer, life)) if killer else None
    fight = f" in a fight with {foe.name}" if foe else ""
    post, name = life.society.rumours.post, _called(mobile, life)
    if _is_somebody(mobile, life):
        text, dead = f"{_capital(name)} has died{fight}.", Person.of(mobile)
        post(town, RumourKind.DEATH, text, dead, topic="died", foe=foe)
    elif mobile.body in AGGRESSIVE and not mobile.pet:
        post(town, RumourKind.KILL, f"{_capital(name)} was slain{fight}.", topic=name, foe=foe)


def on_death(me: Player, life: Life) -> None:
    on_witness(me, None, me, life)


def on_paperdoll(mobile: Mobile, worn: tuple[Item, ...], me: Player, life: Life) -> None:
    town = _town(life, me, mobile)
    if not town or mobile.dead or not life.society.census.is_player(mobile):
        return
    post, name = life.society.rumours.post, sayable(mobile.name)
    person = Person.of(mobile)
    post(town, RumourKind.ARRIVAL, f"{_capital(name)} has come to {town}.", person)

    title = sayable(mobile.paperdoll, name)
    if repute := _ILL_REPUTE.get(mobile.notoriety):
        title += f", {repute}"
    gear = _armour(worn) + _weapon(worn)
    if gear or title != name:
        text = f"{_capital(title)}{',' if ',' in title else ''} was seen{gear}."
        post(town, RumourKind.SIGHTING, text, person)


def _town(life: Life, me: Player, seen: Mobile) -> str:
    """Where it happened, or else where it was seen from."""
    town = life.society.town_at(me.facet, seen) or life.society.town_at(me.facet, me)
    return town.name if town else ""


def _is_somebody(mobile: Mobile, life: Life) -> bool:
    """A death that is news by name: not one of the shard's brigands, nor a monster."""
    census = life.society.census
    return mobile.serial == life.serial or census.is_cast(mobile.serial) or census.is_player(mobile)


def _called(mobile: Mobile, life: Life) -> str:
    """A creature goes by its kind, since a pet's name is its owner's words."""
    if mobile.body in PEOPLE or _is_somebody(mobile, life):
        return sayable(mobile.name)
    return body_name(mobile.body) or "a beast"


def _armour(worn: tuple[Item, ...]) -> str:
    chest = next((kind_of(item.graphic) for item in worn if item.layer == Layer.INNER_TORSO), None)
    return next((f" in {suit} armour" for suit in _SUITS if chest and suit in chest.name), "")


def _weapon(worn: tuple[Item, ...]) -> str:
    for item in worn:
        kind = kind_of(item.graphic)
        if kind and item.layer in HAND_LAYERS and item.graphic in ITEM_KINDS["weapons"].graphics:
            name = sayable(item.name, kind.name)  # Its tooltip may give it a name of its own.
            if name[0].isupper() or name.startswith(("a ", "an ", "the ")):
                return f" with {name}"
            return f" with {with_article(name)}"
    return ""


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
