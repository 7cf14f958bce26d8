"""Opening the door that is in the way. It takes no hands, so healing goes on meanwhile."""

from uoplugin.api import Failed, Game, Item, Spot, TimedOut, Waits, packets
from uoplugin.api.travel import Travel

PATIENCE = 2.0
# A client may open doors by itself, and a second request would shut the door again.
CLIENTS_TURN = 0.1
LOCKED = "a locked door is in the way"


def open_door(game: Game, doorway: Spot) -> Waits[str]:
    """The character faces it. Gives why it stays shut, if it does."""

    def door() -> Item | None:
        return game.world.footing.door_at(doorway)

    yield from game.wait(lambda: not door(), CLIENTS_TURN)
    if not (leaf := door()):
        return ""
    graphic = leaf.graphic
    try:
        yield from game.request(
            packets.OpenDoor(),
            lambda: door() is not leaf or leaf.graphic != graphic,
            {Travel.DOOR_LOCKED: LOCKED},
            PATIENCE,
        )
    except TimedOut:
        return LOCKED  # The door of a private house has words of its own, or none.
    except Failed as failure:
        return str(failure)
    return ""
