"""The answer to `@why`."""

from uoplugin.reflexes.trace import Entry, InstinctStatus, Status
from uoplugin.rules.problems import nearest_word

# The game's journal shows about this many lines at once.
MOST_INSTINCTS = 12
MOST_STEPS = 4
STEPS_IN_OVERVIEW = 2


def explain(status: Status, name: str, now: float) -> list[str]:
    if not status.playing:
        return ["The instincts are stopped. Type @go to start them."]
    if name.strip():
        return _one(status, name.strip(), now)
    instincts = list(status.instincts)
    shown = sorted(instincts, key=lambda each: not each.running)[:MOST_INSTINCTS]
    lines = [_state(each) for each in instincts if each in shown]
    if len(instincts) > len(shown):
        lines.append(f"{len(instincts) - len(shown)} more: ask with @why NAME.")
    lines += [_past(entry, now) for entry in status.trace[-STEPS_IN_OVERVIEW:]]
    return lines or [f"{status.stack or 'The stack'} has no instincts."]


def _one(status: Status, name: str, now: float) -> list[str]:
    by_name = {each.name.casefold(): each for each in status.instincts}
    instinct = by_name.get(name.casefold())
    if instinct is None:
        nearest = nearest_word(name, by_name)
        hint = f" Did you mean {by_name[nearest].name}?" if nearest else ""
        return [f"{status.stack} has no instinct called {name}.{hint}"]
    entries = [entry for entry in status.trace if entry.instinct == instinct.name]
    return [_state(instinct), *(_past(entry, now) for entry in entries[-MOST_STEPS:])]


def _state(instinct: InstinctStatus) -> str:
    return f"{instinct.name}{' is running' if instinct.running else ''}: {instinct.detail}"


def _past(entry: Entry, now: float) -> str:
    of_file = f" of {entry.file}" if entry.file else ""
    return f"{now - entry.time:.0f} s ago, line {entry.line}{of_file}, {entry}"
