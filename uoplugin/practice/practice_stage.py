"""The stage on the practice shard, in simulated time."""

import math
from collections.abc import Callable
from dataclasses import replace

from uoplugin.game.geometry import Place
from uoplugin.game.items import ITEM_KINDS
from uoplugin.practice.arena import Arena
from uoplugin.practice.countryside import PLOTS, Door, Settlement, countryside
from uoplugin.practice.link import Lag
from uoplugin.practice.shard import belongings, creatures, death, looks, species, view, walking
from uoplugin.practice.shard.realm import Article, Being, Character, Creature
from uoplugin.practice.stage import STARTING_STAT, Stage
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import DoubleClick
from uoplugin.world.things import Item, Mobile, Thing

_BUILD = species.Build(strength=STARTING_STAT, dexterity=STARTING_STAT, intelligence=STARTING_STAT)
_AFTER_OPENING = 1.0


class _Settled(set[Settlement]):
    pass


class PracticeStage(Stage):
    def __init__(self, arena: Arena, place: Place) -> None:
        super().__init__(arena.core, arena.events, arena.realm.state(_Settled))
        self.arena = arena
        """For what only the practice shard can do or tell."""
        self._realm, self._me = arena.realm, arena.me
        self.put(place)
        self.send(DoubleClick(self._me.backpack.serial))
        self.run(_AFTER_OPENING)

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
        raise NotImplementedError

    def mark(self, rune: Item, dx: int, dy: int, name: str = "") -> None:
        raise NotImplementedError

    def remove(self, thing: Thing) -> None:
        if isinstance(thing, Item):
            belongings.take_out(self._realm, self.article(thing))
            del self._realm.articles[thing.serial]
        else:
            gone = self._realm.beings.pop(thing.serial)
            view.gone(self._realm, gone)
            for being in self._realm.beings.values():
                if being.opponent is gone:
                    being.opponent = None
                    view.opponent(being)
        self.catch_up()

    def stranger(self, dx: int = 1, dy: int = 0, name: str = "") -> "PracticeStage":
        arena = Arena(build=replace(_BUILD, name=name or "Stranger"), beside=self.arena)
        return PracticeStage(arena, self.at(dx, dy))

    def skill(self, name: str, value: float) -> None:
        raise NotImplementedError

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

    def _give(self, kind: str, amount: int, into: Item | None) -> int:
        return self.arena.give(kind, amount, self.article(into) if into else None).serial

    def _wear(self, kind: str) -> int:
        return self.arena.wield(kind).serial

    def _lay(self, kind: str, place: Place, amount: int) -> int:
        article = belongings.make(self._realm, ITEM_KINDS[kind], amount)
        belongings.put_down(self._realm, article, place)
        return article.serial

    def _spawn(self, kind: str, place: Place, tame: bool, still: bool) -> int:
        creature = creatures.spawn(self._realm, species.SPECIES[kind], place)
        if still:
            creature.next_step = math.inf
        if tame:
            raise NotImplementedError
        return creature.serial

    def _hang(self, door: Door) -> int:
        raise NotImplementedError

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
        being.hits_max = 50 + being.build.strength // 2
        being.hits = min(being.hits, being.hits_max)
        being.mana = min(being.mana, being.build.intelligence)
        being.stamina = min(being.stamina, being.build.dexterity)
        being.send(looks.status(being, being))
