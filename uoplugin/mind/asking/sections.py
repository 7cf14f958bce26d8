"""The parts of a briefing, each held to so many tokens."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from uoplugin.errors import UserError
from uoplugin.home.settings import Asking
from uoplugin.mind.asking.agenda import Command
from uoplugin.mind.asking.examples import Example
from uoplugin.mind.memory.budget import cost, fitting
from uoplugin.rules import edits, signature
from uoplugin.rules.stack import Stack
from uoplugin.wording import fenced, quoted, tokens

# In characters:
LONGEST_ORDER = 600
LONGEST_COMMAND = 100
LONGEST_OUTCOME = 240
MOST_LINES_OF_OUTCOME = 8


def listing(heading: str, lines: Iterable[str], budget: int) -> str:
    """As many of the first lines as fit, or nothing."""
    taken = fitting([heading, *lines], budget)
    return "\n".join(taken) if len(taken) > 1 else ""


def stack(text: str, parsed: Stack, playing: bool, in_question: str, budget: int) -> str:
    """Whole if it fits, with or without its comments, and otherwise in outline."""
    with suppress(UserError):  # Not every layout can be taken apart.
        for shorten in (str, edits.without_comments):
            if tokens(whole := f"STACK ({_state(playing)}):\n{fenced(shorten(text))}") <= budget:
                return whole
    return outline(text, parsed, playing, in_question, budget)


def outline(text: str, parsed: Stack, playing: bool, in_question: str, budget: int) -> str:
    """The instincts by name, and in full the one that is in question."""
    details = ""
    if in_question:
        with suppress(UserError):
            details = "\n" + fenced(edits.declarations(text, instinct=in_question))
    details = details if tokens(details) < budget * 0.7 else ""
    lines = (f"- {quoted(each.name, 60)}{', pinned' * each.pinned}" for each in parsed.instincts)
    count = f"{len(parsed.instincts)} instincts"
    heading = f"STACK ({_state(playing)}; {count} in outline, so do not replace it whole):"
    return listing(heading, lines, budget - tokens(details)) + details


def _state(playing: bool) -> str:
    return "playing" if playing else "stopped until the player types @go"


def routines(parsed: Stack, budget: int) -> str:
    lines = (
        signature.heading(name, routine.parameters)
        + (f": {quoted(routine.description, 100)}" if routine.description else "")
        for name, routine in parsed.routines.items()
    )
    return listing("ROUTINES (call them like verbs):", lines, budget)


def commands(recent: Sequence[Command], budget: int) -> str:
    """The latest has all its outcome, as far as that fits, and the others their first line."""
    heading = "YOUR RECENT COMMANDS:"
    shown: list[str] = []
    for command in reversed(recent):
        first, *more = command.outcome.splitlines()[:MOST_LINES_OF_OUTCOME] or [""]
        text, outcome = quoted(command.text, LONGEST_COMMAND), quoted(first, LONGEST_OUTCOME)
        lines = [f"- {text} {'worked' if command.ok else 'FAILED'}: {outcome}"]
        if not shown:
            lines += [f"  {quoted(line, LONGEST_OUTCOME)}" for line in more]
        if not (taken := fitting(lines, budget - cost([heading, *shown]))):
            break
        shown = [*taken, *shown]
    return "\n".join([heading, *shown]) if shown else ""


def refused(yaml: str, budget: int) -> str:
    """A runaway answer would crowd out the rest, and is not worth mending."""
    text = f"REFUSED:\n{fenced(yaml)}"
    return text if yaml and tokens(text) <= budget else ""


def worked(examples: Sequence[Example], way: Asking, budget: int) -> str:
    """The first of them is put last, where a small model heeds it most."""
    heading = "EXAMPLES of orders that others were given, and their answers:"
    pairs = [f'"{each.order}"\n{each.answered(way)}' for each in examples]
    taken = fitting(pairs, budget - cost([heading]))
    return "\n".join([heading, *reversed(taken)]) if taken else ""


def exchanges(examples: Sequence[Example], way: Asking, budget: int) -> list[tuple[str, str]]:
    """The same, as turns of a conversation."""
    pairs = [(f'EXAMPLE ORDER: "{each.order}"', each.answered(way)) for each in examples]
    return pairs[: len(fitting(map("\n".join, pairs), budget))][::-1]


def orders(new: Sequence[str], standing: Sequence[str], budget: int) -> str:
    if not (given := new or standing):
        return "ORDER: none. Keep the character alive."
    longest = LONGEST_ORDER
    while True:
        words = ", then ".join(quoted(order, longest) for order in given)
        line = f"ORDER from the player, {'new' if new else 'standing'}: {words}"
        if tokens(line) <= budget or longest < 10:
            return line
        longest = longest * 3 // 4
