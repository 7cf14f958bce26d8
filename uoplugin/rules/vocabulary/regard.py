"""What a character with a life thinks of people."""

from uoplugin.rules.registry import function
from uoplugin.rules.scope import Scope
from uoplugin.world.things import Mobile


@function()
def regard(scope: Scope, of: Mobile) -> int:
    """What a character with a life thinks of them for their deeds, from -100 to 100."""
    life = scope.notes.life
    return life.society.memories.regard(life.persona.name, of.serial) if life else 0
