"""Two towns on one practice shard, each with a society of its own, as two processes would have."""

from dataclasses import replace

from tests.parcel_carrier import Carrier
from uoplugin.game.geometry import Place
from uoplugin.life.archive import Archive
from uoplugin.life.character.persona import Persona
from uoplugin.life.days.towns import Town
from uoplugin.life.favours.terms import FavourTerms
from uoplugin.life.life import Life
from uoplugin.life.muse import Muse, Voice
from uoplugin.life.rumours.rumour import RumourKind
from uoplugin.life.society import Society
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import login, walking
from uoplugin.practice.shard.species import Build
from uoplugin.practice.village import EPOCH
from uoplugin.rules.terms import Permission

BRITAIN, MINOC = Town("Britain", Place(1000, 1000)), Town("Minoc", Place(2000, 1000))
REWARD = 60
STACK = """
instincts:
  - {name: parcels, when: parcels_due, do: [mind_parcels]}
  - {name: favours, when: does_favours and addressed, do: [talk_favours]}
"""


class TwoTowns:
    """Ann lives in Britain and Bob in Minoc. Each has what ServUO gives a new character."""

    def __init__(self, memory, seed=0, lag=0.05, model=None, **terms):
        self.wren = wren = Arena(seed, lag, build=Build("Wren"))
        self.run, self.run_until, self.timeline = wren.run, wren.run_until, wren.timeline
        self._memory, self._seed, self._lag, self._model = memory, seed, lag, model
        self._terms = replace(FavourTerms(chance=0), **terms)
        self.societies = {town.name: self._start() for town in (BRITAIN, MINOC)}
        self.cast = {}
        self.ann, self.bob = self.settle("Ann", BRITAIN), self.settle("Bob", MINOC)
        self.carrier = Carrier.of(wren)
        self._call_the_roll()
        self.meet(self.ann)

    def add_visitor(self, name, place):
        arena = Arena(self._seed, self._lag, build=Build(name), beside=self.wren)
        self.go(arena, place)
        return arena

    def settle(self, name, town, dy=0):
        arena = self.add_visitor(name, Place(town.centre.x, town.centre.y + dy))
        for kind, amount in {"gold": 1000, "book": 1, "candle": 1, "dagger": 1}.items():
            arena.give(kind, amount)
        self.cast[arena] = Persona(name, town=town.name, trade="baker")
        self._give_life(arena)
        arena.core.model_limits.allow = frozenset({Permission.SPEECH})
        arena.play(STACK)
        self.run(2)
        return arena

    def go(self, arena, place):
        walking.teleport(arena.realm, arena.me, place)
        self.run(2)

    def meet(self, member, player=None):
        self.go(player or self.wren, member.at(1, 0))

    def log_out(self, member):
        member.core.leave()
        login.leave(member.realm, member.me)
        del self.cast[member]

    def kill(self, town):
        """Its process, which starts again at once."""
        self.societies[town.name].archive.close()
        members = [arena for arena, persona in self.cast.items() if persona.town == town.name]
        for arena in members:
            arena.core.leave()
            arena.core.life = None
        self.societies[town.name] = self._start()
        for arena in members:
            arena.log_in_again()
            self._give_life(arena)
            arena.core.go()

    def regard(self, member, player):
        society = self.societies[self.cast[member].town]
        known = society.archive.do(
            lambda db: society.memories.read(db, member.me.name, player.me.serial)
        ).result()
        return known.regard if known else 0

    def praise(self, town):
        board = self.societies[town.name].rumours.board(town.name).result()
        return [rumour.text for rumour in board if rumour.kind is RumourKind.PRAISE]

    def close(self):
        for society in self.societies.values():
            society.archive.close()

    def _start(self):
        def now():
            return EPOCH + self.timeline.now

        muse = Muse(now, lambda job: self.timeline.after(1, job))
        muse.use(Voice(self._model, calls_an_hour=10_000) if self._model else None)
        archive = Archive(self._memory, now, threaded=False)
        # The kills here cut no power, and waiting for the disk would take most of the time.
        archive.do(lambda db: db.execute("PRAGMA synchronous = OFF"), in_transaction=False)
        society = Society(archive, muse, (BRITAIN, MINOC), self._seed)
        society.favours.terms = self._terms
        return society

    def _give_life(self, arena):
        persona = self.cast[arena]
        arena.core.life = Life(persona, self.societies[persona.town], arena.core.world)
        arena.core.life.wake = arena.wake

    def _call_the_roll(self):
        for society in self.societies.values():
            society.favours.roll_call()
        self.timeline.after(60, self._call_the_roll)


def purse(member):
    return [member.count(kind) for kind in ("gold", "book", "candle", "dagger")]
