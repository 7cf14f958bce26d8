"""What in a character's copy is the model's, and whether the model was entitled to write it."""

from collections.abc import Collection
from dataclasses import replace

from uoplugin.rules.problems import Problems, quote
from uoplugin.rules.stack import Instinct, Stack, calls_in
from uoplugin.rules.terms import Permission


def attribute(copy: Stack, players: Stack | None) -> Stack:
    """Marks what differs from the player's stack. Raises `StackError` if a pin is violated.

    Without the player's stack, nothing can be shown to be theirs or to have been pinned by them.
    """
    if players is None:
        marked = [replace(each, by_model=True, pinned=False) for each in copy.instincts]
        return replace(copy, instincts=tuple(marked))
    own = {_identity(instinct) for instinct in players.instincts}
    marked = [replace(each, by_model=_identity(each) not in own) for each in copy.instincts]
    copy = replace(copy, instincts=tuple(marked))
    _check_pins(copy, players)
    return copy


def check_permissions(copy: Stack, allow: Collection[Permission]) -> None:
    problems = Problems(copy.file)
    for instinct in copy.instincts:
        for call in calls_in(instinct.do if instinct.by_model else ()):
            if (needed := call.verb.permission) and needed not in allow:
                problems.add(
                    call.line,
                    f"{quote(call.verb.name)} is not allowed in a new or changed instinct, "
                    f"since the player's settings do not list {needed} under mind.allow",
                )
    problems.check()


def _check_pins(copy: Stack, players: Stack) -> None:
    problems = Problems(copy.file)
    places = {instinct.name.casefold(): place for place, instinct in enumerate(copy.instincts)}
    pins = {instinct.name.casefold() for instinct in players.instincts if instinct.pinned}
    stronger: set[str] = set()
    checked = 0
    for pin in players.instincts:
        name = pin.name.casefold()
        rule = f"{quote(pin.name)} is pinned in {players.file}, so it must"
        if pin.pinned and name not in places:
            problems.add(1, f"{rule} stay; put it back as it was")
        elif pin.pinned:
            kept = copy.instincts[places[name]]
            if kept.by_model:
                problems.add(kept.line, f"{rule} stay exactly as it is there")
            for above in copy.instincts[checked : places[name]]:
                allowed = above.name.casefold() in stronger
                if not allowed or (above.by_model and not above.pinned):
                    problems.add(above.line, f"{rule} come before {quote(above.name)}")
            checked = max(checked, places[name])
        stronger.add(name)
    for instinct in copy.instincts:
        if instinct.pinned and instinct.name.casefold() not in pins:
            problems.add(instinct.line, f"only the player may pin; unpin {quote(instinct.name)}")
    problems.check()


def _identity(instinct: Instinct) -> tuple[str, str, bool]:
    return instinct.name.casefold(), instinct.fingerprint, instinct.pinned
