"""The stage on the practice shard, in simulated time."""

from collections.abc import Callable
from dataclasses import replace
from typing import Self

from uoplugin.game.geometry import Place, Spot
from uoplugin.game.items import ITEM_KINDS, ItemKind
from uoplugin.game.skills import SKILLS
from uoplugin.practice.arena import Arena
from uoplugin.practice.countryside import PLOTS, Door, Settlement, countryside
from uoplugin.practice.link import Lag
from uoplugin.practice.shard import (
    bank,
    belongings,
    creatures,
    death,
    doors,
    looks,
    pets,
    runes,
    species,
    training,
    view,
    walking,
)
from uoplugin.practice.shard.realm import Article, Being, Character, Creature
from uoplugin.practice.stage import STARTING_SKILLS, STARTING_STAT, Stage, named
from uoplugin.protocol.packet import Packet
from uoplugin.world.things import Item, Mobile, Thing

_BUILD = species.Build(strength=STARTING_STAT, dexterity=STARTING_STAT, intelligence=STARTING_STAT)


class _Settled(set[Settlement]):
    pass


def _kind(name: str) -> ItemKind:
    return named(name, ITEM_KINDS, "kind of item").each[0]


class PracticeStage(Stage):
    def __init__(self, arena: Arena, place: Place) -> None:
        super().__init__(arena.core, arena.events, arena.realm.state(_Settled), arena.watchers)
        self.arena = arena
        """For what only the practice shard can do or tell."""
        self._realm, self._me = arena.realm, arena.me
        for name, value in STARTING_SKILLS.items():
            self.skill(name, value)
        self.put(place)
        assert self.world.backpack
        self.look_in(self.world.backpack)

    @classmethod
    def open(cls, seed: int = 0, lag: Lag = 0.0) -> "PracticeStage":
        return cls(Arena(seed, lag, build=_BUILD, atlas=countryside()), PLOTS[0])

    @property
    def now(self) -> float:
        return self.arena.now

    def happens(self, condition: Callable[[], object], limit: float) -> bool:
        return self.arena.happens(condition, limit)

    def catch_up(self) -> None:
        self.arena.catch_up()

    def send(self, packet: Packet) -> None:
        self.arena.player.send(packet)

    def article(self, item: Thing) -> Article:
        """The item as the shard has it."""
        return self._realm.articles[item.serial]

    def being(self, who: Thing | None = None) -> Being:
        """The mobile as the shard has it."""
        return self._realm.beings[who.serial] if who else self._me

    def bank(self, kind: str, amount: int = 1) -> None:
        for article in self._make(kind, amount):
            bank.stock(self._realm, self._me, article)
        self.catch_up()

    def mark(self, rune: Item, dx: int, dy: int, name: str = "") -> None:
        runes.mark(self._realm, self.article(rune), Spot(*self.at(dx, dy), 0), name)
        self.catch_up()

    def inscribe(self, runebook: Item, rune: Item) -> None:
        runes.inscribe(self._realm, self.article(runebook), self.article(rune))
        self.catch_up()

    def remove(self, thing: Thing) -> None:
        if isinstance(thing, Item):
            belongings.take_out(self._realm, self.article(thing))
            del self._realm.articles[thing.serial]
        else:
            creatures.remove(self._realm, self.being(thing))
        self.catch_up()

    def skill(self, name: str, value: float) -> None:
        named(name, dict.fromkeys(SKILLS), "skill")
        training.set_skill(self._me, name, value)
        self.catch_up()

    def hurt(self, amount: int, who: Mobile | None = None) -> None:
        self.arena.hurt(amount, self.being(who))
        self.catch_up()

    def poison(self, level: int = 1, who: Mobile | None = None) -> None:
        self.arena.poison(level, self.being(who))
        self.catch_up()

    def say(self, text: str, who: Mobile | None = None) -> None:
        self.arena.say(self.being(who), text)
        self.catch_up()

    def kill(self, who: Mobile | None = None) -> None:
        victim = self.being(who)
        victim.hits = 0
        death.die(self._realm, victim)
        self.catch_up()

    def resurrect(self) -> None:
        self.arena.resurrect()
        self.catch_up()

    def put(self, place: Place, who: Mobile | None = None) -> None:
        being = self.being(who)
        if isinstance(being, Character):
            walking.teleport(self._realm, being, place)
        elif isinstance(being, Creature):
            creatures.move(self._realm, being, place)
        self.catch_up()

    def _admit(self, place: Place, name: str) -> Self:
        return type(self)(Arena(build=replace(_BUILD, name=name), beside=self.arena), place)

    def _give(self, kind: str, amount: int, into: Item | None) -> int:
        articles = self._make(kind, amount)
        for article in articles:
            belongings.attach(
                self._realm, article, self.article(into) if into else self._me.backpack
            )
        self._me.send(looks.status(self._me, self._me))
        return articles[0].serial

    def _wear(self, kind: str) -> int:
        return self.arena.wield(_kind(kind).name).serial

    def _lay(self, kind: str, place: Place, amount: int) -> int:
        articles = self._make(kind, amount)
        for article in articles:
            belongings.put_down(self._realm, article, place)
        return articles[0].serial

    def _spawn(self, kind: str, place: Place, tame: bool, still: bool) -> int:
        creature = creatures.spawn(
            self._realm, named(kind, species.SPECIES, "kind of mobile"), place
        )
        if still:
            creatures.root(creature)
        if tame:
            pets.adopt(self._realm, creature, self._me)
        return creature.serial

    def _hang(self, door: Door) -> int:
        return doors.hang(
            self._realm, Spot(*door.place, 0), door.graphic, locked=door.locked
        ).serial

    def _set(self, who: Mobile, stat: str, value: int) -> None:
        being = self.being(who)
        if stat == "hits":
            being.hits = min(value, being.hits_max)
            view.hits(self._realm, being)
            return
        if not isinstance(being, Character):
            raise ValueError(f"a creature of the practice shard has no {stat}")
        if stat in ("mana", "stamina"):
            setattr(being, stat, value)
        else:
            being.build = replace(being.build, **{stat: value})  # type: ignore[arg-type]
        being.hits_max = being.build.hits
        being.hits = min(being.hits, being.hits_max)
        being.mana = min(being.mana, being.build.intelligence)
        being.stamina = min(being.stamina, being.build.dexterity)
        being.send(looks.status(being, being))

    def _make(self, name: str, amount: int) -> list[Article]:
        kind = _kind(name)
        amounts = [amount] if kind.stacks else [1] * amount
        return [belongings.make(self._realm, kind, each) for each in amounts]
