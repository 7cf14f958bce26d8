"""Events in words. Each line starts with a mark of ours, so no stranger's can pass for a notice."""

from uoplugin.reflexes.events import Event, Notice
from uoplugin.reflexes.trace import Entry
from uoplugin.reflexes.windows import NOTICE as WINDOW_NOTICE
from uoplugin.world.events import Died, Resurrected
from uoplugin.world.gump_layout import layout_of
from uoplugin.world.things import Line, LineKind
from uoplugin.world.world import World

MOST_OF_A_WINDOW = 600


def notice(text: str) -> str:
    return f"[uoplugin] {text}"


def narrate(event: Event, world: World, *, trace: bool) -> list[str]:
    match event:
        case Notice(text) if text == WINDOW_NOTICE and world.gumps:
            words = (label.words(world.clilocs) for label in layout_of(world.gumps[-1]).labels)
            return [notice(text), f"[window] {' | '.join(words)[:MOST_OF_A_WINDOW]}"]
        case Notice(text):
            return [notice(text)]
        case Line(kind=LineKind.SYSTEM):
            return [f"[system] {event.text}"]
        case Line() if event.kind is not LineKind.LABEL:
            return [f"[{event.kind.name.lower()}] {event.name}: {event.text}"]
        case Died():
            return [notice(f"{world.me.name} has died.")]
        case Resurrected():
            return [notice(f"{world.me.name} is alive again.")]
        case Entry() if trace:
            return [f"[step] {event}"]
    return []
