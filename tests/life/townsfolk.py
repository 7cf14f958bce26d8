"""The practice shard's towns, and characters who do nothing but live their day in them."""

from dataclasses import replace

from uoplugin.game.geometry import Place, distance
from uoplugin.life.character.persona import Persona
from uoplugin.life.days.clock import Clock
from uoplugin.life.days.towns import Town
from uoplugin.practice import grounds
from uoplugin.practice.countryside import LANDMARKS, countryside
from uoplugin.practice.village import Village

WALLED = Town("Greywall", LANDMARKS["town"], 16, journeys=0)
HAMLET = Town("Larkfield", LANDMARKS["hamlet"], 16, journeys=0)
LAIR = Town("the Hollow", LANDMARKS["lair"], 6, secluded=True)
BANKER, TAVERNKEEPER = Place(1126, 805), Place(1179, 864)

DAY = 1200.0
HOUR = DAY / 24
LIVING = """
name: living
instincts:
  - {name: keep safe, when: "nearest(hostiles, within=5) and not me.dead", do: [flee: {tiles: 12}]}
  - name: find a healer
    when: me.dead
    cooldown: 1m
    do: [try: {visit: the healer}, try: resurrect]
  - {name: day, when: restless, do: [go_about]}
"""


class Countryside(Village):
    def __init__(self, towns=(WALLED, HAMLET, LAIR), hour=6.0, **options):
        super().__init__(towns=towns, atlas=countryside(), **options)
        self.realm = self.visitor.realm
        grounds.lay_out(self.realm)
        town = towns[0] if towns else WALLED
        self.society.clock = Clock.showing(hour, self.society.now(), town, DAY)

    def settle(self, name, town=WALLED, at=None, stack=LIVING, **traits):
        return self.add(Persona(name=name, town=town.name, **traits), at or town.centre, stack)

    def restart(self):
        clock = self.society.clock
        super().restart()
        self.society.clock = clock

    def diary(self, arena, seconds):
        """Where it last stood still in each of its pursuits, in their order."""
        places = {}
        for _ in range(int(seconds // 2)):
            self.run(2)
            day = arena.core.life.day
            if day.pursuit and day.moves_at > arena.now:
                places[day.pursuit.name] = arena.me.place
        return places


def restless(town):
    return replace(town, journeys=1)


def is_in(arena, town):
    return distance(arena.me.place, town.centre) <= town.radius
