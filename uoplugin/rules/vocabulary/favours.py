"""A townsperson's part in favours."""

from uoplugin.rules.registry import name
from uoplugin.rules.scope import Scope


@name
def does_favours(scope: Scope) -> bool:
    """Whether the character is one of a town's cast who send and receive parcels."""
    life = scope.notes.life
    return bool(life and life.courier.terms)


@name
def parcels_due(scope: Scope) -> bool:
    """Whether such a one has a trade window or its backpack to see to."""
    life = scope.notes.life
    return bool(life and life.courier.is_due)
