"""What a ghost needs to know: where its corpse lies, and where the healers are."""

from typing import NamedTuple

from uoplugin.game.geometry import Spot, distance
from uoplugin.protocol.from_shard.items import CorpseClothing, GroundItem
from uoplugin.protocol.from_shard.waypoints import RESURRECTION, Waypoint, WaypointRemoved
from uoplugin.world.inventory import CORPSE
from uoplugin.world.things import Player

MAX_HEALERS = 1_000
MAX_GRAVES = 10


class Whereabouts(NamedTuple):
    serial: int
    facet: int
    spot: Spot
    worn: tuple[int, ...] = ()
    """On a corpse: the serials of what was worn."""


class Afterlife:
    def __init__(self, me: Player) -> None:
        self.graves: list[Whereabouts] = []
        """The player's corpses that have not been recovered, the latest last."""
        self.healers: dict[int, Whereabouts] = {}
        """Those that the shard has pointed out. Older shards point out none."""
        self._me = me
        self._fresh_corpse: Whereabouts | None = None

    def on_ground(self, packet: GroundItem) -> None:
        """The corpse comes just before the ghost's body, and nothing else says whose it is."""
        me = self._me
        if packet.graphic == CORPSE and packet.amount == me.body and not me.dead:
            spot = Spot(packet.x, packet.y, packet.z)
            self._fresh_corpse = Whereabouts(packet.serial, me.facet, spot)

    def on_clothing(self, packet: CorpseClothing) -> None:
        if self._fresh_corpse and self._fresh_corpse.serial == packet.serial:
            worn = tuple(layer.serial for layer in packet.layers)
            self._fresh_corpse = self._fresh_corpse._replace(worn=worn)

    def on_death(self) -> None:
        corpse, self._fresh_corpse = self._fresh_corpse, None
        # Someone else's, seen earlier, if the shard has left the player none.
        if corpse and distance(corpse.spot, self._me) == 0:
            self.graves[:] = [*self.graves, corpse][-MAX_GRAVES:]

    def forget(self, grave: Whereabouts) -> None:
        self.graves[:] = [each for each in self.graves if each != grave]

    def on_waypoint(self, packet: Waypoint) -> None:
        if packet.kind == RESURRECTION and len(self.healers) < MAX_HEALERS:
            spot = Spot(packet.x, packet.y, packet.z)
            self.healers[packet.serial] = Whereabouts(packet.serial, packet.facet, spot)

    def on_waypoint_removed(self, packet: WaypointRemoved) -> None:
        self.healers.pop(packet.serial, None)
