"""Hands the core's events to the hooks, as copies and on another thread."""

import itertools
from collections import deque
from collections.abc import Collection, Hashable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from uoplugin.extensions.faults import cause
from uoplugin.extensions.hook_finder import HOOKS
from uoplugin.extensions.hookspecs import Tell
from uoplugin.extensions.registry import Extensions, InForce
from uoplugin.extensions.worker import Job, Worker
from uoplugin.reflexes.events import Event, Signal
from uoplugin.reflexes.trace import Entry
from uoplugin.world import events
from uoplugin.world.snapshot import copied
from uoplugin.world.things import Item, Line, LineKind, Mobile, Player
from uoplugin.world.world import World

if TYPE_CHECKING:
    from uoplugin.life.life import Life

MOST_WAITING = 1000
MOST_LINES_AN_EVENT = 20

_HOOKS_BY_EVENT: dict[type, tuple[str, ...]] = {
    events.Entered: ("on_login",),
    events.Left: ("on_logout",),
    Line: ("on_line", "on_speech", "on_overhear", "on_addressed"),
    events.Hurt: ("on_hurt",),
    events.Died: ("on_death",),
    events.Resurrected: ("on_resurrect",),
    events.Appeared: ("on_appear",),
    events.Killed: ("on_kill", "on_witness"),
    events.PaperdollOpened: ("on_paperdoll",),
    events.Attacked: ("on_attacked",),
    events.Bandaged: ("on_bandaged",),
    events.GumpOpened: ("on_gump",),
    Signal: ("on_signal",),
    Entry: ("on_step",),
}
_NOT_SPEECH = (LineKind.SYSTEM, LineKind.LABEL, LineKind.SPELL, LineKind.EMOTE)


class Listeners:
    """`tell` and `signal` must be safe to call from any thread."""

    def __init__(
        self, extensions: Extensions, tell: Tell, signal: Tell, *, threaded: bool = True
    ) -> None:
        """Unless `threaded`, the hooks have been called when `announce` returns."""
        self.dropped = 0
        """Events that no hook got, since too many were waiting."""
        self._extensions = extensions
        self._due: deque[Job] = deque()
        self._voices = {"tell": tell, "signal": signal}
        self._worker = (
            Worker("hooks", lambda error: tell(f"Calling hooks failed: {cause(error)}"))
            if threaded
            else None
        )

    def announce(
        self, event: Event, world: World, life: "Life | None" = None, *, can_wait: bool = False
    ) -> None:
        """For the core's thread. Once the hooks are known, it copies only what they ask for.

        If it `can_wait`, they hear of it at the next event that cannot, or at `hand_over`.
        """
        is_known = self._extensions.started.is_set()
        in_force = self._extensions.in_force if is_known else None
        wants: Mapping[str, Collection[str]] = HOOKS
        if in_force:
            wants = in_force.wanted if life else in_force.wanted_without_life
        for name in _HOOKS_BY_EVENT.get(type(event), ()):
            wanted = wants.get(name)
            if wanted is None or not _is_due(name, event, world, life):
                continue
            if self._worker and self._worker.backlog + len(self._due) >= MOST_WAITING:
                self.dropped += 1
                continue
            arguments = dict.fromkeys(HOOKS[name])
            for each in wanted:
                arguments[each] = life if each == "life" else self._argument(each, event, world)
            self._due.append(partial(self._call, in_force, name, arguments))
        if not can_wait:
            self.hand_over()

    def hand_over(self) -> None:
        while self._due:
            call = self._due.popleft()
            if self._worker:
                self._worker.submit(call)
            else:
                call()

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    def _call(self, in_force: InForce | None, name: str, arguments: dict[str, Any]) -> None:
        self._extensions.started.wait()
        getattr((in_force or self._extensions.in_force).manager.hook, name)(**arguments)

    def _argument(self, name: str, event: Event, world: World) -> Any:
        match name, event:
            case "tell" | "signal", _:
                return _rationed(self._voices[name])
            case "me", _:
                me = copied(world.me)
                me.skills = dict(me.skills)
                return me
            case "world", _:
                return world.snapshot()
            case "line" | "step", _:
                return event
            case "mobile" | "item", Line(serial=serial):
                thing = None if serial is None else world.get(serial)
                return (
                    _copy(thing)
                    if isinstance(thing, Mobile if name == "mobile" else Item)
                    else None
                )
            case "worn", events.PaperdollOpened(worn=worn):
                return tuple(map(copied, worn))
        return _copy(getattr(event, name))


def _rationed(say: Tell) -> Tell:
    """A hook stuck in a loop must not flood the game before it is stopped."""
    said = itertools.count()
    return lambda text: say(str(text)) if next(said) < MOST_LINES_AN_EVENT else None


def _copy(value: Any) -> Any:
    return copied(value) if type(value) in (Item, Mobile, Player) else value


def _is_due(name: str, event: Event, world: World, life: "Life | None") -> bool:
    match name, event:
        case "on_speech", Line() as line:
            return _is_speech(line, world)
        case "on_overhear", Line(serial=int(serial)) as line:
            is_heard = _is_speech(line, world) and serial in world.mobiles
            return is_heard and _is_first(life, (serial, line.kind, line.text))
        case "on_addressed", Line(serial=int(serial)) as line:
            return bool(life and serial in world.mobiles and line in life.ear.lines_of(serial))
        case "on_overhear" | "on_addressed", _:
            return False
        case "on_witness", events.Killed(mobile, killer):
            return _is_first(life, (mobile.serial, killer is None))
    return True


def _is_speech(line: Line, world: World) -> bool:
    return line.kind not in _NOT_SPEECH and line.serial not in (None, world.me.serial)


def _is_first(life: "Life | None", event: Hashable) -> bool:
    return not life or life.society.witnessed.add(event)
