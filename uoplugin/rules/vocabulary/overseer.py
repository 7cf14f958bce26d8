"""For a town's Overseer."""

from uoplugin.rules.registry import name
from uoplugin.rules.scope import Scope


@name
def duty_due(scope: Scope) -> bool:
    """Whether the character is a town's Overseer, and has something to `oversee`."""
    life = scope.notes.life
    return bool(life and life.office and life.office.duty)
