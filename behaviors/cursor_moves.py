"""For scripts: asking for a cursor in one step, and answering it in another."""

from uoplugin.api import (
    HANDS,
    LEGS,
    VOICE,
    Failed,
    Game,
    Place,
    SkillName,
    Spell,
    Spot,
    Steps,
    Thing,
    TimedOut,
    Unconfirmed,
    packets,
    verb,
)
from uoplugin.api.fighting import SKILL_TARGETS, SKILLS
from uoplugin.api.talk import COMMAND_PREFIXES
from uoplugin.behaviors import magic, skills, things
from uoplugin.behaviors.aiming import ground_at
from uoplugin.behaviors.speech import say
from uoplugin.behaviors.spell_limits import lack

READY = "begin_cast: the cursor and its spell"
ROUND_TRIP = 0.75
NO_CURSOR = "no step has left a cursor open"


@verb(needs=(HANDS, LEGS), players_only=True)
def begin_cast(game: Game, spell: Spell) -> Steps:
    """Casts a spell as far as its cursor, and keeps that for `aim`.

    Done when: Its cursor has come. A spell with none is cast in full.
    Fails when: As `cast`.
    See: verbs/moves.md
    """
    if spell.cursor is None:
        yield from magic.invoke(game, spell, rearm=False)
        return
    if cause := lack(game, spell):
        raise Failed(cause)
    yield from _start_afresh(game)
    packet, timeout = packets.Cast(spell.id), spell.delay + magic.PATIENCE
    with game.commit():
        cursor = yield from game.request_cursor(packet, spell.cursor, magic.CAUSES, timeout)
    game.memory[READY] = cursor, spell


@verb(needs=HANDS, players_only=True)
def begin_skill(game: Game, skill: SkillName) -> Steps:
    """Uses a skill, and keeps its cursor for `aim`.

    Done when: Its cursor has come. A skill with none is used in full.
    Fails when: As `use_skill`.
    See: verbs/moves.md
    """
    if not SKILL_TARGETS.get(skill):
        yield from skills.use_skill(game, skill)
        return
    yield from _start_afresh(game)
    with game.commit():
        yield from game.request_cursor(packets.UseSkill(SKILLS.index(skill)), causes=skills.CAUSES)
        yield from _await_cursor(game)


@verb(needs=HANDS, players_only=True)
def begin_use(game: Game, thing: Thing) -> Steps:
    """Double-clicks something, and keeps any cursor that comes of it for `aim`.

    Done when: A cursor has come, or as `use`.
    Fails when: It is too far away or out of view.
    See: verbs/moves.md
    """
    yield from _start_afresh(game)
    with game.commit():
        try:
            yield from things.use(game, thing)
        except Failed:
            if not game.cursor:
                raise
            yield from _await_cursor(game)


@verb(needs=(HANDS, VOICE), players_only=True)
def begin_order(game: Game, text: str) -> Steps:
    """Says words such as `all kill`, and keeps any cursor that comes of them for `aim`.

    Done when: As `say`. A cursor that the words bring is kept.
    Fails when: As `say`.
    See: verbs/moves.md
    """
    yield from _start_afresh(game)
    has_no_echo = text.startswith(COMMAND_PREFIXES)
    with game.commit():
        yield from say(game, text)
        yield from _await_cursor(game, ROUND_TRIP if has_no_echo else things.MOMENT)


@verb(needs=HANDS, players_only=True)
def aim(game: Game, at: Thing | Spot | Place) -> Steps:
    """Answers the cursor that an earlier step has kept, and keeps any that follows it.

    Done when: The spell's mana is spent, or anything else shows an effect. After 1.5 s of silence
      the steps go on.
    Fails when: No cursor is kept; it does not take the ground; the target is too far; the spell
      fizzles.
    See: verbs/moves.md
    """
    if not (cursor := game.cursor):
        raise Failed(NO_CURSOR)
    if not (isinstance(at, Thing) or cursor.allows_ground):
        raise Failed("it cannot be aimed at the ground")
    yield from game.keep_hands()
    if game.cursor is not cursor:
        raise Failed(NO_CURSOR)
    spells_cursor, spell = game.memory.get(READY, (None, None))
    with game.commit():
        if isinstance(at, Thing):
            yield from game.target(at)
        else:
            z = at.z if isinstance(at, Spot) else game.me.z
            yield from game.target(ground_at(game, Place(at.x, at.y), z))
        if cursor is spells_cursor:
            yield from game.expect(magic.sign_of_success(game, spell), magic.CAUSES)
        else:
            yield from _await_any_effect(game, at)


@verb(needs=HANDS, players_only=True)
def cancel_cursor(game: Game) -> Steps:
    """Cancels the cursor that an earlier step has kept.

    Done when: At once.
    Fails when: No cursor is kept.
    See: verbs/moves.md
    """
    if not game.cursor:
        raise Failed(NO_CURSOR)
    yield from _start_afresh(game)


def _start_afresh(game: Game) -> Steps:
    yield from game.keep_hands()
    game.cancel_cursor()


def _await_any_effect(game: Game, at: Thing | Spot | Place) -> Steps:
    effect = things.any_effect(game, game.me, *([at] if isinstance(at, Thing) else []))
    try:
        yield from game.expect(effect, timeout=things.PATIENCE)
    except TimedOut:
        raise Unconfirmed("nothing seemed to happen") from None
    yield from _await_cursor(game)


def _await_cursor(game: Game, timeout: float = things.MOMENT) -> Steps:
    """If one comes, it waits for the words that go with it too."""
    if (yield from game.wait(lambda: game.cursor, timeout, "a cursor")):
        yield from game.sleep(things.QUESTION_FOLLOWS)
