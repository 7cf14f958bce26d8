"""A town's Overseer: unseen until it is called on, or has somebody to mend."""

import math
from collections.abc import Callable
from contextlib import suppress

from uoplugin.api import HANDS, VOICE, Direction, Failed, Game, Mobile, Spot, Steps, Waits, verb
from uoplugin.api.life import Breach, Life, Occasion, Option, Person, Purpose, RumourKind
from uoplugin.api.overseer import Act, Debt, Duty, Visit
from uoplugin.api.talk import asks_who_plays
from uoplugin.api.wording import breaks_fourth_wall, sayable
from uoplugin.behaviors.aiming import whom
from uoplugin.behaviors.conversation import answer
from uoplugin.behaviors.staff_orders import PATIENCE, bestow, echo, office_of, order, reporting
from uoplugin.behaviors.voice import speak

DEPART = Option("depart", "they take their leave, or have nothing more to ask", 0.1)
STALE_AFTER = 60.0
"""Seconds after which a call or a breach is past answering."""
SILENCE, LONGEST_VISIT = 30.0, 150.0
TRY_AGAIN = 60.0
STILL_ASKED = 180.0
"""Seconds for which a line may be the answer to a question."""
AFTER_MENDING = 0.2


@verb(needs=(VOICE, HANDS), players_only=True)
def oversee(game: Game) -> Steps:
    """Does an Overseer's most pressing duty, such as to appear, mend somebody or end a spawn.

    Done when: That has been tried. What went wrong is in the town's status.
    Fails when: The character is not a town's Overseer.
    See: towns/overseer.md
    """
    if duty := office_of(game).duty:
        yield from game.sleep(0)  # It has its channels from here on.
        with reporting(game, duty.name.lower()), game.commit():
            yield from _DUTIES[duty](game)


@verb(needs=(VOICE, HANDS), players_only=True)
def give_audience(game: Game) -> Steps:
    """Answers whoever `addressed` has found, as an Overseer does: perhaps with one of its acts.

    Done when: The answer has been said, and the act tried.
    Fails when: The character is not a town's Overseer that has appeared.
    See: towns/overseer.md
    """
    office, player = office_of(game), whom(game, None, "there is nobody to answer")
    if not (visit := office.visit):
        game.life.ear.take(player.serial)
        raise Failed("the Overseer has not appeared")
    # Always all of them, so that the model cannot tell which are cooling down.
    options = [Option(name, act.when, act.chance) for name, act in office.table.acts.items()]
    visit.ends = math.inf
    try:
        choice = (yield from answer(game, player, [*options, DEPART])).option
        if choice and choice in office.table.acts:
            yield from game.take(VOICE)
            with reporting(game, choice), game.commit():
                yield from _grant(game, choice, player)
        if choice:
            visit.began = -math.inf
    finally:
        visit.ends = min(game.life.society.now() + SILENCE, visit.began + LONGEST_VISIT)


def _grant(game: Game, name: str, player: Mobile) -> Steps:
    office = office_of(game)
    act = office.table.acts[name]
    debts = yield from _claim(game, name, act, Person.of(player))
    if debts is None:
        yield from _declaim(game, office.table.visit.line, player)
        return
    line = act.line
    if act.gifts:
        gift = office.draw(act.gifts)
        yield from bestow(game, gift, player)
        line = gift.line
    for slots in [debt.slots for debt in debts] or [{}]:
        yield from order(game, act.do, **_slots_beside(game, player) | slots)
    yield from _declaim(game, line, player)
    _spread(game, act.omen, player)


# Duties


def _prepare(game: Game) -> Steps:
    office = office_of(game)
    office.prepare_at = game.life.society.now() + TRY_AGAIN
    try:
        yield from echo(game)
    except Failed as failure:
        raise Failed(f"{failure}; is the account staff, and is `prefix` the shard's?") from None
    yield from order(game, office.table.prepare)
    office.prepare_at = None


def _visit(game: Game) -> Steps:
    office, life = office_of(game), game.life
    call = office.calls.popleft()
    if life.society.now() > call.time + STALE_AFTER:
        return
    if (yield from _claim(game, "visit", office.table.visit, call.who)) is None:
        return
    if (player := (yield from _appear(game, call.who.serial))) and office.visit:
        greeting = life.phrases.line(Occasion.HAIL, name=sayable(player.name, otherwise=""))
        topic = "You have just appeared out of the air. Ask them what they want of you."
        life.society.floor.engage(life, player.serial)
        yield from speak(game, greeting, topic, Purpose.OVERSEER, player)
        office.visit.ends = life.society.now() + SILENCE


def _depart(game: Game) -> Steps:
    office = office_of(game)
    # Unless it is seen to go, it starts again as after a login, which hides it too.
    office.visit, office.prepare_at = None, game.life.society.now() + TRY_AGAIN
    with suppress(Failed):
        yield from speak(game, game.life.phrases.line(Occasion.FAREWELL))
    yield from game.take(VOICE)
    yield from order(game, office.table.depart)
    office.prepare_at = None


def _mend(game: Game) -> Steps:
    society, act = game.life.society, office_of(game).table.mend
    breach = society.floor.breaches.popleft()
    member = society.lives.get(breach.serial)
    if not (act and member) or member is game.life or society.now() > breach.time + STALE_AFTER:
        return
    if _was_asked_for(breach, member, game.now):
        return
    if (yield from _claim(game, "mend", act, Person(breach.serial, breach.name))) is None:
        return
    if mended := (yield from _appear(game, breach.serial)):
        yield from order(game, act.do, **_slots_beside(game, mended))
        yield from _declaim(game, act.line, mended)
        member.mood.nudge(AFTER_MENDING)
        _spread(game, act.omen, mended)


def _was_asked_for(breach: Breach, member: Life, now: float) -> bool:
    """Whether it may be an honest answer, if only to somebody's earlier words."""
    census, recent = member.society.census, now - STILL_ASKED
    lines = (each for each in member.world.journal if each.time >= recent and each.serial)
    asked = [each.text for each in lines if not census.is_cast(each.serial or 0)]
    return any(asks_who_plays(text) or not breaks_fourth_wall(breach.text, text) for text in asked)


def _undo(game: Game) -> Steps:
    office, society = office_of(game), game.life.society
    ledger, endings = society.overseer_ledger, office.table.endings
    office.undo_at = society.now() + TRY_AGAIN
    debt = yield from game.result(ledger.next_debt(endings))
    if debt and debt.due <= society.now():
        office.undo_at = -math.inf
        yield from game.result(ledger.put_off(debt, TRY_AGAIN))
        with reporting(game, f"the end of a {debt.act}"):
            yield from order(game, endings[debt.act].undo, **debt.slots)
            yield from echo(game)
            yield from game.result(ledger.settle(debt))
    elif debt:
        office.undo_at = min(office.undo_at, debt.due)


def _tend(game: Game) -> Steps:
    commands, member = office_of(game).chores.popleft()
    if member.serial:
        yield from order(game, commands, who=member.serial, body=member.persona.body)


_DUTIES: dict[Duty, Callable[[Game], Steps]] = {
    Duty.PREPARE: _prepare,
    Duty.DEPART: _depart,
    Duty.UNDO: _undo,
    Duty.MEND: _mend,
    Duty.VISIT: _visit,
    Duty.TEND: _tend,
}


# Their parts


def _claim(game: Game, name: str, act: Act, who: Person) -> Waits[list[Debt] | None]:
    office_of(game).undo_at = -math.inf
    ledger = game.life.society.overseer_ledger
    return (yield from game.result(ledger.claim(name, act, who, game.me.facet)))


def _appear(game: Game, serial: int) -> Waits[Mobile | None]:
    """Staff can see those who hide, and would give them away by appearing."""
    office, now = office_of(game), game.life.society.now
    yield from order(game, office.table.seek, who=serial)
    yield from echo(game)
    found = yield from game.wait(lambda: game.world.mobiles.get(serial), PATIENCE, "them")
    if not found or found.hidden or found.dead:
        return None
    office.visit = Visit(began=now(), ends=now())
    yield from order(game, office.table.appear, **_slots_beside(game, found))
    return found


def _slots_beside(game: Game, mobile: Mobile) -> dict[str, int]:
    """A tile that they could step to, or else their own."""
    spot = Spot(mobile.x, mobile.y, mobile.z)
    for direction in game.life.random.sample(list(Direction), len(Direction)):
        if (z := game.world.footing.step(spot, direction)) is not None:
            spot = Spot(*game.world.footing.after_step(spot, direction)[:2], z)
            break
    return {"who": mobile.serial, "x": spot.x, "y": spot.y, "z": spot.z}


def _declaim(game: Game, line: str, to: Mobile) -> Steps:
    """It is kept in no memory, from which a model might learn what was granted."""
    if line:
        with suppress(Failed):
            yield from speak(game, line.replace("{name}", sayable(to.name, "little one")))


def _spread(game: Game, omen: str, about: Mobile) -> None:
    society = game.life.society
    if omen and (town := society.town_at(game.me.facet, about)):
        person = Person.of(about) if "{name}" in omen else None
        text = omen.replace("{name}", sayable(about.name))
        society.rumours.post(town.name, RumourKind.OMEN, text, person)
