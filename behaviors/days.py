"""Living by the day's plan, one walk at a time. Between walks the character is idle."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from uoplugin.api import LEGS, Failed, Game, Place, Spot, Steps, Waits, distance, verb
from uoplugin.api.life import Haunt, Leg, Party, Pursuit, town_named
from uoplugin.api.travel import place_key
from uoplugin.behaviors.haunts import KEPT, call_at, known_haunts, nearest
from uoplugin.behaviors.mates import keep_with
from uoplugin.behaviors.standing import amble, any_ground, free_tile
from uoplugin.behaviors.wayfaring import begin, finish_journey

# In seconds, from the shortest to the longest.
STANDS, PAUSES = (30.0, 90.0), (6.0, 20.0)
FIRST_RETRY, LAST_RETRY = 5.0, 1200.0
GLANCE = 1.0
TRIES_A_LEG = 3
# In tiles.
NEIGHBOURHOOD, STROLL, LAIR, OUTSKIRTS = 40, 12, 4, 20
SMALLEST = 8
"""In a town no larger, homes may be in shops."""

WORKPLACES = {"bard": "tavern", "beggar": "bank", "merchant": "market", "sailor": "docks"}
"""Any other trade works where a shopkeeper of that trade stands."""
ON_THEIR_FEET = frozenset({"guard", "ranger"})
SHOPS = KEPT - {"bank", "tavern", "inn"} | {"market"}
VENUES = {Pursuit.MEAL: "tavern", Pursuit.DRINK: "tavern", Pursuit.BANK: "bank"}
RESTS = (Pursuit.HOME, Pursuit.LODGING, Pursuit.LURK)


@dataclass
class Setbacks:
    in_a_row: int = 0
    day: int = 0
    by_leg: Counter[Leg] = field(default_factory=Counter)
    """On that day."""
    moves: Counter[Pursuit] = field(default_factory=Counter)
    """How many spots for its home or work have turned out to be out of reach."""


@verb(needs=LEGS)
def go_about(game: Game) -> Steps:
    """Makes the next move of the persona's day: a walk to work, to the tavern or to another town.

    Done when: That walk is over. `restless` says when the next is due.
    Fails when: It is a ghost; as `goto`. It then waits, for twice as long each time.
    See: towns/days.md
    """
    day, setbacks = game.life.day, _setbacks(game)
    yield from begin(game)
    day.moves_at = began = game.now
    try:
        rest = yield from _move(game)
    except Failed:
        day.moves_at = game.now + min(FIRST_RETRY * 2**setbacks.in_a_row, LAST_RETRY)
        setbacks.in_a_row = min(setbacks.in_a_row + 1, 10)
        raise
    setbacks.in_a_row = 0
    if day.moves_at == began:  # or else it has been stirred on the way
        until_journey = day.next_journey()[0] - game.life.society.now()
        day.moves_at = game.now + min(rest, max(until_journey, GLANCE))


def _setbacks(game: Game) -> Setbacks:
    setbacks: Setbacks = game.memory.setdefault("setbacks", Setbacks())
    return setbacks


def _move(game: Game) -> Waits[float]:
    """Gives how long to rest after it."""
    life, day, party = game.life, game.life.day, game.life.party
    day.is_abroad = False
    day.ponder()
    if party and (leader := party.close_ranks()) and leader is not life:
        yield from keep_with(game, party, leader)
        return GLANCE
    yield from game.sleep(life.society.traffic.turn_to_move(life.society.now()))
    if not day.bound_for and not _is_astray(game):
        _see_to_departure(game)
    if day.bound_for or _is_astray(game):
        yield from finish_journey(game)
        return 0
    haunts = yield from known_haunts(game)
    if party and party.to and not town_named([day.town], party.to):
        yield from _lead(game, party, haunts)
        return life.random.uniform(*STANDS)
    return (yield from _follow_plan(game, haunts))


def _is_astray(game: Game) -> bool:
    town, me = game.life.day.town, game.me
    reach = max((town.radius, *(distance(town.centre, each) for each in town.places.values())))
    return town.facet not in (None, me.facet) or distance(me, town.centre) > reach + OUTSKIRTS


def _see_to_departure(game: Game) -> None:
    life, society = game.life, game.life.society
    leaves, town = life.day.next_journey()
    if leaves > society.now():
        town = town_named(society.towns.values(), life.party.to) if life.party else None
    if town:
        life.day.set_out(town)


def _lead(game: Game, party: Party, haunts: list[Haunt]) -> Steps:
    if not (haunt := nearest(game, haunts, place_key(party.to))):
        raise Failed("the town has no such place")
    game.life.day.is_abroad = True
    try:
        yield from call_at(game, haunt)
    finally:
        game.life.day.is_abroad = False


def _follow_plan(game: Game, haunts: list[Haunt]) -> Waits[float]:
    """Where a leg has no place, or has been given up, the one before it goes on."""
    day, setbacks = game.life.day, _setbacks(game)
    legs, left = day.legs_so_far()
    ends = game.now + left
    if setbacks.day != day.time.day:
        setbacks.day, setbacks.by_leg = day.time.day, Counter()
    for leg in reversed(legs):
        haunt = _venue(game, leg, haunts)
        needs_one = leg.pursuit in VENUES or leg.pursuit is Pursuit.ERRAND
        if setbacks.by_leg[leg] >= TRIES_A_LEG or (needs_one and not haunt):
            continue
        day.pursuit = leg.pursuit
        try:
            rest = yield from _pursue(game, leg.pursuit, haunt, haunts)
        except Failed:
            setbacks.by_leg[leg] += 1
            raise
        return min(rest, ends - game.now)
    day.pursuit = None
    return left


def _venue(game: Game, leg: Leg, haunts: list[Haunt]) -> Haunt | None:
    trade = game.life.persona.trade
    match leg.pursuit:
        case Pursuit.ERRAND:
            shops = sorted({each.name for each in haunts} & SHOPS)
            name = Random(leg.hour).choice(shops) if shops else ""
        case Pursuit.WORK:
            name = WORKPLACES.get(trade) or place_key(trade)
            if trade == "tavernkeeper":  # Its own tavern is wherever it stands.
                haunts = [each for each in haunts if not each.keeper]
        case Pursuit.LODGING:
            name = "inn"
        case pursuit:
            name = VENUES.get(pursuit, "")
    return nearest(game, haunts, name)


def _pursue(game: Game, pursuit: Pursuit, haunt: Haunt | None, haunts: list[Haunt]) -> Waits[float]:
    life, town = game.life, game.life.day.town
    roams = pursuit is Pursuit.WORK and life.persona.trade in ON_THEIR_FEET
    if life.persona.is_monster:
        lair = town.places.get("lair", town.centre)
        yield from amble(game, free_tile(game, lair, min(town.radius, LAIR)))
    elif haunt:
        yield from call_at(game, haunt)
    elif roams or pursuit is Pursuit.STROLL:
        yield from amble(game, free_tile(game, _somewhere_near(game), 1))
    else:
        yield from _go_to_own(game, pursuit, [each for each in haunts if not each.keeper])
    if pursuit in RESTS:
        return float("inf")
    is_moving = roams or pursuit in (Pursuit.STROLL, Pursuit.PROWL)
    return life.random.uniform(*PAUSES if is_moving else STANDS)


def _somewhere_near(game: Game) -> Spot:
    """Short walks are cheap to plan. They lead back in at the edge of the neighbourhood."""
    town, me = game.life.day.town, game.me
    stride = min(STROLL, town.radius)
    slack = min(town.radius, NEIGHBOURHOOD) - stride
    x = min(max(me.x, town.centre.x - slack), town.centre.x + slack)
    y = min(max(me.y, town.centre.y - slack), town.centre.y + slack)
    return any_ground(game, game.life.random, Place(x, y), stride - 1)


def _go_to_own(game: Game, pursuit: Pursuit, shops: list[Haunt]) -> Steps:
    """To the spot where it always sleeps, or always works."""
    life, town, setbacks = game.life, game.life.day.town, _setbacks(game)
    random = Random(f"{life.persona.name}/{pursuit.name}/{setbacks.moves[pursuit]}")
    spread = max(min(town.radius, NEIGHBOURHOOD) - 2, 0)
    spot = any_ground(game, random, town.centre, spread, shops if spread > SMALLEST else ())
    try:
        yield from amble(game, free_tile(game, spot, 1))
    except Failed:
        setbacks.moves[pursuit] += 1
        raise
    if pursuit is Pursuit.WORK and life.persona.trade == "tavernkeeper":
        life.society.haunts.learn(town.name, "tavern", spot, keeper=life.serial)
