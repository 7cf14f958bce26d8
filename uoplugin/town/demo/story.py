"""What two players do with a day. Nothing else is staged: the townsfolk answer as they will."""

from collections.abc import Callable
from itertools import cycle

from uoplugin.game.geometry import Place, distance
from uoplugin.life.days.clock import Time
from uoplugin.life.days.towns import Town
from uoplugin.life.people import Person
from uoplugin.life.rumours.rumour import Rumour, RumourKind
from uoplugin.practice.shard.realm import Character
from uoplugin.town.demo.visitor import Visitor
from uoplugin.town.simulation import DAWN, SimulatedTown

TELLER, LISTENER = "Wren", "Corin"
"""Nobody is told their own words as news, so it takes two to follow a rumour."""
ROAD = Place(1172, 815)
"""East of the first town's gate, out of its sight."""
TALES = (
    "I saw a white stag drinking in the graveyard.",
    "A pedlar offered me a great bronze bell.",
    "The pike in the western pond has eaten a goose.",
)
PLEAS = ("I ask for your blessing.", "A gift, then?", "Show me a sign.", "Is that all?")
MOST_ASKED = 3
TEATIME, NIGHT = 16.0, 22.0


class Story:
    """`narrate` is told what a player is about to do."""

    def __init__(self, town: SimulatedTown, narrate: Callable[[str], None]) -> None:
        self._town, self._society, self._narrate = town, town.society, narrate
        self.first, self.second, self.lair = (plan.town for plan in town.file.towns)
        self.teller = Visitor(town.add_visitor(TELLER, ROAD))
        self.teller.arena.wield("halberd")
        self.listener = Visitor(town.add_visitor(LISTENER, _middle(self.second)))
        self.actor = self.teller
        self.tale = ""
        self._tales = cycle(TALES)
        self._day = 0

    @property
    def setting(self) -> Town | None:
        """Where the player is whose turn it is."""
        me = self.actor.arena.core.world.me
        return self._society.town_at(me.facet, me)

    def play_a_day(self) -> None:
        """From dawn to the next."""
        first, second, teller, listener = self.first, self.second, self.teller, self.listener
        self.tale = next(self._tales)
        self._scene(teller, f"{TELLER}, a player, comes to {first.name} with a tale.", first)
        friend = self._speak("Good morning, {name}!")
        self._speak(self.tale, friend)
        self._speak("What is your trade?", friend)
        self._scene(listener, f"Has it reached {second.name}? {LISTENER}, another player, asks.")
        self._speak("What news?")
        self._scene(teller, f"In {first.name}, {TELLER} asks for work.")
        self._take_a_favour(friend)

        self._scene(teller, f"{TELLER} runs to {second.name}.", second)
        self._deliver()
        self._speak("Any news?")
        if not self.tale_in(second):
            self._scene(listener, f"A tale needs legs: {LISTENER} waits for a traveller.")
            self._wait(TEATIME, lambda: self.tale_in(second))
        self._scene(listener, f"{LISTENER} asks for the news again.")
        self._ask_until_told()
        self._scene(listener, f"{LISTENER} calls on the Overseer, the town's one member of staff.")
        self._call_on_the_overseer()
        self._scene(teller, f"{TELLER} idles, while the towns go about their day.")
        self._wait(TEATIME)

        self._scene(teller, f"{TELLER} goes back to {first.name}. Does anybody remember?", first)
        self._speak("Hello again, {name}.", friend)
        self._speak("What news?", friend)
        self._wait(NIGHT)
        self._scene(teller, f"By night, {TELLER} listens in at {self.lair.name}.", self.lair)
        self._day += 1
        self._wait(DAWN)

    def tale_in(self, town: Town) -> Rumour | None:
        board = self._society.rumours.board(town.name).result()
        told = (each for each in board if each.kind is RumourKind.HEARSAY)
        return next((each for each in told if each.text == self.tale), None)

    def _scene(self, actor: Visitor, caption: str, goes_to: Town | None = None) -> None:
        self.actor = actor
        self._narrate(caption)
        if goes_to:
            actor.walk_to(_middle(goes_to))

    def _wait(self, hour: float, until: Callable[[], object] = lambda: False) -> None:
        while self._town.time < Time(self._day, hour) and not until():
            self._town.run(1)

    def _speak(self, line: str, to: Character | None = None) -> Character | None:
        """To the nearest of the townsfolk, unless it is `to` somebody."""
        to = to or next(iter(self._neighbours()), None)
        if to and self.actor.walk_up_to(to):
            self.actor.say(line.format(name=to.name), to)
        return to

    def _ask_until_told(self) -> None:
        teller = self._speak("What news?")
        for _ in range(MOST_ASKED - 1):
            if teller and not self.actor.has_heard(self.tale):
                self._speak("Any more news?", teller)

    def _call_on_the_overseer(self) -> None:
        overseer = self._town.venue.characters["Overseer"]
        self.actor.say("Overseer, hear me!", overseer)
        for plea in PLEAS:
            if not overseer.hidden:
                self.actor.say(plea, overseer)

    def _neighbours(self) -> list[Character]:
        """Those who live in the town where the actor is, and mean to stay; the nearest first."""
        here, characters = self.actor.me.place, self._town.venue.characters
        residents = (
            characters[each.persona.name]
            for each in self._town.director.members
            if each.is_in and each.life.day.home.contains(each.core.world.me.facet, here)
            if not (each.life.office or each.life.day.bound_for or each.life.day.is_visiting)
        )
        return sorted(residents, key=lambda each: distance(each.place, here))

    def _take_a_favour(self, friend: Character | None) -> None:
        others = [each for each in self._neighbours() if each is not friend]
        for giver in filter(None, [friend, *others][:MOST_ASKED]):
            if not self.actor.walk_up_to(giver):
                continue
            answers = self.actor.say(f"Any work for me, {giver.name}?", giver)
            if any("gold" in each for each in answers):
                self.actor.arena.player.type("Yes.")
                self.actor.accept_trade()
                self.actor.listen(giver)
                return

    def _deliver(self) -> None:
        me = self.actor.me
        for favour in self._society.favours.carried_by(Person(me.serial, me.name)).result():
            self._narrate(f"{me.name} takes the parcel to {favour.recipient}.")
            recipient = self._town.venue.characters[favour.recipient]
            if self.actor.walk_up_to(recipient):
                self.actor.hold_out(favour.parcel, recipient)
                self.actor.accept_trade()
                self.actor.listen(recipient)


def _middle(town: Town) -> Place:
    return Place(town.centre.x, town.centre.y)
