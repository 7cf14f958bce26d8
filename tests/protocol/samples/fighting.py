from uoplugin.protocol.from_shard.player import AbilityCleared, MoveToggled
from uoplugin.protocol.to_shard import SetAbility

SAMPLES = [SetAbility(0x1234, 7), AbilityCleared(), MoveToggled(405, True)]
