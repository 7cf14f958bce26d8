"""Who is to be spoken to. For a character with no life, nobody is."""

from uoplugin.rules import hearing
from uoplugin.rules.registry import name, search
from uoplugin.rules.scope import Scope
from uoplugin.world.things import Mobile


@search
def addressed(scope: Scope) -> Mobile | None:
    """A player whose words this character alone is to answer, until `converse` has."""
    life = scope.notes.life
    if not life:
        return None
    hearing.check_allowed(scope)
    life.ear.is_listening = True
    for serial in life.ear.speakers(scope.now):
        if (speaker := scope.world.mobiles.get(serial)) and not scope.passes_over(serial):
            return speaker
    return None


@search
def passer_by(scope: Scope) -> Mobile | None:
    """A player nearby whom this character alone is to `hail`."""
    life = scope.notes.life
    return life.small_talk.passer_by(scope.now) if life else None


@name
def chatty(scope: Scope) -> bool:
    """Whether it is time to `chat`, or a neighbour waits for an answer."""
    life = scope.notes.life
    return bool(life and not scope.notes.is_before(life.small_talk.next_chat(scope.now), scope.now))
