"""Casting."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass

from uoplugin.api import (
    HANDS,
    ITEM_KINDS,
    LEGS,
    SPELLS,
    Again,
    Condition,
    Failed,
    Game,
    Place,
    Refused,
    Search,
    Spell,
    Spot,
    Steps,
    Thing,
    TimedOut,
    packets,
    verb,
)
from uoplugin.api.fighting import spell_messages as said
from uoplugin.behaviors.aiming import Aim, aim_of
from uoplugin.behaviors.rearming import put_away, rearm_if_possible, remember_weapons
from uoplugin.behaviors.spell_limits import lack, remember_refusal, skill_to_spare

PATIENCE = 3.0
# The shard takes the cursor back after 30 s, and an answer needs time to get there.
LONGEST_HOLD = 28.0
# A condition may turn true with time alone, which brings no packet.
GLANCE = 0.1
INSTRUMENT = "cast: the instrument played"

CAUSES = said.REFUSED_AT_ONCE | said.REFUSED_AT_THE_END


@verb(needs=(HANDS, LEGS))
def cast(
    game: Game,
    spell: Spell,
    at: Search | Thing | Spot | Place | None = None,
    hold_until: Condition | None = None,
    rearm: bool = True,
) -> Steps:
    """Casts a spell of any school, or readies a move. Without `at`, a harmful one goes at `it` and
    any other at oneself. `hold_until` keeps it ready until then, with the legs free.

    Done when: The mana is spent. A move such as `lightning strike` is done when its icon is lit; if
      it already is, nothing is sent, since that would put it away. A spell with a menu, such as
      `polymorph`, is done when the menu opens, for `answer`. A form or a song that is already on
      ends, as in the game: to keep a form, test `not buff("lich form")`.
    Fails when: Mana, reagents, tithing points, skill or the book is lacking; the target has gone,
      is too far or is of the wrong kind; the place is blocked.
    Channels: The legs only until the cursor comes.
    See: verbs/fighting.md#spells
    """
    yield from invoke(game, spell, at, hold_until=hold_until, rearm=rearm)


def invoke(
    game: Game,
    spell: Spell,
    at: Search | Aim | None = None,
    causes: Mapping[int, str] | None = None,
    *,
    hold_until: Condition | None = None,
    rearm: bool = True,
    lets_go: bool = True,
) -> Steps:
    """As `cast`, with more `causes`. Unless it `lets_go`, the caller keeps all its channels."""
    if spell.is_move and spell.id in game.world.stance.moves:
        return
    if callable(at) and not hold_until and spell.cursor is not None:
        at = _found(at)  # only a held spell looks again
    casting = _Casting(game, spell, at, {**CAUSES, **(causes or {})}, rearm, lets_go)
    casting.refuse_if_hopeless(is_held=hold_until is not None)
    for reagent in map(ITEM_KINDS.__getitem__, spell.reagents):
        if reagent in game.reserved:  # it is only counted once its bag has been opened
            with suppress(Failed):
                yield from game.find(reagent)
    if spell.is_song:
        yield from _take_up_instrument(game)
    remember_weapons(game)
    with nullcontext() if hold_until else game.commit():
        try:
            yield from casting.perform(hold_until)
        except Failed as failure:
            cause = _judge(game, spell, failure)
            yield from casting.put_back()
            raise cause from None


@dataclass
class _Casting:
    game: Game
    spell: Spell
    at: Search | Aim | None
    causes: Mapping[int, str]
    rearm: bool
    lets_go: bool

    def refuse_if_hopeless(self, *, is_held: bool) -> None:
        game, spell = self.game, self.spell
        if is_held and spell.cursor is None:
            raise Failed(f"{spell.name} has no target to wait for, so it cannot be held")
        if cause := lack(game, spell):
            raise Failed(cause)
        if spell.cursor is not None and not is_held:
            aim = aim_of(game, spell, self._look())
            serial = aim.serial if isinstance(aim, Thing) else 0
            game.check(packets.TargetAnswer(0, serial, aim.x, aim.y, intent=spell.cursor))

    def perform(self, hold_until: Condition | None) -> Steps:
        game, spell, causes = self.game, self.spell, self.causes
        packet, timeout = packets.Cast(spell.id), spell.delay + PATIENCE
        if spell.is_move:
            game.free(LEGS)
        if spell.cursor is None:
            yield from game.request(packet, sign_of_success(game, spell), causes, timeout)
            yield from self.put_back()
            return
        with game.commit():
            cursor = yield from game.request_cursor(packet, spell.cursor, causes, timeout)
        if self.lets_go:
            game.free(LEGS)
        if hold_until:
            yield from _hold(game, lambda: game.world.cursor is not cursor or hold_until())
            if game.world.cursor is not cursor:
                raise Again("the cursor was taken away")
        with game.commit():
            yield from game.target(aim_of(game, spell, self._look()))
            if self.lets_go and not (self.rearm and put_away(game)):
                yield from self.put_back()  # with nothing to take up, it only forgets the weapons
                self.rearm = False
                game.finish_with(HANDS)
            yield from game.expect(sign_of_success(game, spell), causes)
            yield from self.put_back()

    def put_back(self) -> Steps:
        if self.rearm:
            yield from rearm_if_possible(self.game)

    def _look(self) -> Aim | None:
        return _found(self.at) if callable(self.at) else self.at


def _found(search: Search) -> Thing:
    if found := search():
        return found
    raise Failed("there is nothing to aim at")


def _hold(game: Game, is_released: Callable[[], object]) -> Steps:
    deadline = game.now + LONGEST_HOLD
    while not (yield from game.wait(is_released, GLANCE, "the moment to release it")):
        if game.now >= deadline:
            raise TimedOut("the shard lets a spell be held for only 30 s")


def _judge(game: Game, spell: Spell, failure: Failed) -> Failed:
    """Raises `Again` for a fizzle, unless nothing else can come of the caster's skill."""
    if not isinstance(failure, Refused):
        return failure
    if str(failure) == said.FIZZLED:
        spare = skill_to_spare(game, spell)
        if spare is None or spare > 0:
            raise Again(said.FIZZLED)
        failure = Refused(said.NO_SKILL, failure.cliloc)
    remember_refusal(game, spell, str(failure))
    return failure


def sign_of_success(game: Game, spell: Spell) -> Callable[[], bool]:
    """Success has no message of its own. Mostly it costs mana, but ending a form or a song, a
    move and a menu cost none at first.
    """
    world, me = game.world, game.me
    if spell.is_move:
        return lambda: spell.id in world.stance.moves
    peak, gumps, buffs = me.mana, world.gumps, me.buffs
    has_ended = game.told(said.MANA_RESTORED, said.SONG_HALTED)

    def seen() -> bool:
        nonlocal peak
        peak = max(peak, me.mana)
        if me.mana < peak or (spell.has_menu and any(each not in gumps for each in world.gumps)):
            return True
        return any(SPELLS.get(name) is spell for name in buffs ^ me.buffs) or has_ended()

    return seen


def _take_up_instrument(game: Game) -> Steps:
    """Or the shard would ask for one in place of the song. It answers with a sound alone."""
    instrument = yield from game.find(ITEM_KINDS["instruments"])
    if game.memory.get(INSTRUMENT) != instrument.serial:
        yield from game.send(packets.DoubleClick(instrument.serial))
        game.memory[INSTRUMENT] = instrument.serial
