"""What the character has readied for the next blow."""

from uoplugin.protocol.from_shard.player import AbilityCleared, MoveToggled
from uoplugin.protocol.to_shard import SetAbility


class Stance:
    def __init__(self) -> None:
        self.ability = 0
        """The weapon's special move, from the request until the shard clears it; 0 for none."""
        self.moves: set[int] = set()
        """The ids of the spells whose icons are lit."""

    def on_ability(self, packet: SetAbility | AbilityCleared) -> None:
        self.ability = packet.ability if isinstance(packet, SetAbility) else 0

    def on_move(self, packet: MoveToggled) -> None:
        if packet.active:
            self.moves.add(packet.spell)
        else:
            self.moves.discard(packet.spell)
