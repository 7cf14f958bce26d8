"""Fighting with a weapon."""

from uoplugin.api import Failed, Game, Mobile, Steps, packets, verb


@verb
def attack(game: Game, who: Mobile | None = None) -> Steps:
    """Makes someone, by default `it`, the opponent. The shard then swings whenever in reach."""
    foe = who or game.it
    if not isinstance(foe, Mobile) or foe is game.me:
        raise Failed("there is nobody to attack")
    if game.me.dead:
        raise Failed("a ghost cannot do that")
    if foe.dead or game.world.get(foe.serial) is None:
        raise Failed("the target has gone")
    if game.world.opponent != foe.serial:
        yield from game.request(
            packets.Attack(foe.serial), lambda: game.world.opponent == foe.serial
        )
