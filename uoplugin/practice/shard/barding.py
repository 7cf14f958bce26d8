"""Provocation, peacemaking and discordance, and the instrument that they are played on."""

from collections.abc import Callable
from dataclasses import dataclass

from uoplugin.game.geometry import distance
from uoplugin.game.items import ITEM_KINDS
from uoplugin.game.skills import SkillMessage
from uoplugin.game.spells import Intent
from uoplugin.practice.shard import combat, concentration, cursors, training, view
from uoplugin.practice.shard.abilities import on_use
from uoplugin.practice.shard.cursors import Target
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Being, Character, Creature, Realm
from uoplugin.practice.shard.temper import Temper
from uoplugin.world.things import Notoriety

_DISCORD_WEAKENS_TO = 0.75


@dataclass
class _Bard:
    instrument: Article | None = None


@dataclass(frozen=True)
class _Song:
    realm: Realm
    me: Character
    act: Act
    skill: str

    @property
    def range(self) -> int:
        return 8 + int(training.skill(self.me, self.skill) / 15)

    def tell(self, message: int, rest: float | None = None) -> None:
        view.message(self.realm, self.me, message)
        if rest is not None:
            training.rest(self.realm, self.me, rest)

    def ask(self, prompt: int, on_target: Callable[[Target], None]) -> None:
        self.tell(prompt)
        realm, me, act = self.realm, self.me, self.act
        cursors.offer(
            realm, me, act, self.skill, Intent.NEUTRAL, range=self.range, on_target=on_target
        )

    def begin(self, prompt: int, on_target: Callable[[Target], None]) -> float:
        """Asks for an instrument first, unless the last one played is still carried."""
        bard = self.me.state(_Bard)

        def take_up(target: Target) -> None:
            if isinstance(target, Article) and target.graphic in ITEM_KINDS["instruments"].graphics:
                bard.instrument = target
                self.ask(prompt, on_target)
            else:
                self.tell(SkillMessage.NOT_AN_INSTRUMENT)

        concentration.reveal(self.realm, self.me)
        if bard.instrument and bard.instrument.root is self.me:
            self.ask(prompt, on_target)
        else:
            self.ask(SkillMessage.WHICH_INSTRUMENT, take_up)
        return 1.0

    def play(self, difficulty: float, failure: int, rest: float) -> bool:
        """Says so if it fails."""
        if not training.check(self.realm, self.me, "musicianship", 0, 100):
            self.tell(SkillMessage.PLAYED_POORLY, rest)
        elif not training.check(self.realm, self.me, self.skill, difficulty - 25, difficulty + 25):
            self.tell(failure, rest)
        else:
            return True
        return False


def _difficulty(being: Being) -> float:
    return (1.6 * being.hits_max + 3 * being.melee + 100) / 10


def _is_wild(target: Target) -> bool:
    if not isinstance(target, Creature):
        return False
    return not target.master and target.notoriety is not Notoriety.INVULNERABLE


@on_use("instruments")
def _strum(realm: Realm, me: Character, act: Act, instrument: Article) -> None:
    me.state(_Bard).instrument = instrument
    training.practise(me, "musicianship")


@training.on_skill("provocation")
def _provoke(realm: Realm, me: Character, act: Act) -> float:
    song = _Song(realm, me, act, "provocation")

    def incite(first: Target) -> None:
        if isinstance(first, Creature) and _is_wild(first):
            song.ask(SkillMessage.AGAINST_WHOM, lambda second: _set_on(song, first, second))
        else:
            song.tell(SkillMessage.CANNOT_INCITE)

    return song.begin(SkillMessage.INCITE_WHOM, incite)


def _set_on(song: _Song, first: Creature, second: Target) -> None:
    if not isinstance(second, Creature):
        song.tell(SkillMessage.CANNOT_INCITE)
    elif distance(first.place, second.place) > song.range:
        song.tell(SkillMessage.TOO_FAR_APART)
    elif first is second:
        song.tell(SkillMessage.NOT_AGAINST_ITSELF)
    elif song.play(
        (_difficulty(first) + _difficulty(second)) / 2 - 5, SkillMessage.NOT_ANGRY_ENOUGH, rest=10
    ):
        song.tell(SkillMessage.FIGHT_STARTED, rest=10)
        first.opponent = second.opponent = None
        combat.provoke(song.realm, first, second)


@training.on_skill("peacemaking")
def _make_peace(realm: Realm, me: Character, act: Act) -> float:
    song = _Song(realm, me, act, "peacemaking")

    def soothe(target: Target) -> None:
        if target is me:
            _calm_all(song)
        elif not (isinstance(target, Creature) and _is_wild(target)):
            song.tell(SkillMessage.CANNOT_CALM, rest=0)
        elif realm.now < target.state(Temper).calm_until:
            song.tell(SkillMessage.ALREADY_CALM, rest=0)
        elif song.play(difficulty := _difficulty(target) - 10, SkillMessage.NOT_CALMED, rest=10):
            song.tell(SkillMessage.CALMED, rest=5)
            _calm(realm, target, max(10, 100 - difficulty / 1.5))

    return song.begin(SkillMessage.CALM_WHOM, soothe)


def _calm_all(song: _Song) -> None:
    if song.play(60, SkillMessage.NONE_CALMED, rest=10):
        wild = filter(_is_wild, song.realm.beings.values())
        near = [one for one in wild if distance(one.place, song.me.place) <= song.range]
        song.tell(SkillMessage.ALL_CALMED if near else SkillMessage.NOBODY_TO_CALM, rest=5)
        for one in near:
            _calm(song.realm, one, 1)


def _calm(realm: Realm, being: Being, seconds: float) -> None:
    temper = being.state(Temper)
    temper.calm_until = max(temper.calm_until, realm.now + seconds)
    combat.stand_down(realm, being)


@training.on_skill("discordance")
def _sow_discord(realm: Realm, me: Character, act: Act) -> float:
    song = _Song(realm, me, act, "discordance")

    def jar(target: Target) -> None:
        if not (isinstance(target, Creature) and _is_wild(target)):
            song.tell(SkillMessage.NO_DISCORD_THERE, rest=1)
        elif target.state(Temper).in_discord:
            song.tell(SkillMessage.ALREADY_IN_DISCORD, rest=1)
        elif song.play(_difficulty(target) - 10, SkillMessage.NOT_DISRUPTED, rest=5):
            song.tell(SkillMessage.IN_DISCORD, rest=8)
            target.state(Temper).in_discord = True
            target.melee *= _DISCORD_WEAKENS_TO

    return song.begin(SkillMessage.DISCORD_WHOM, jar)
