"""A recorded routine, and its file in the home."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.home.files import write_unless_there
from uoplugin.home.includes import Includes
from uoplugin.home.names import is_a_device
from uoplugin.rules.nodes import identifier
from uoplugin.rules.parse import check_shared_file
from uoplugin.rules.template import without_fields
from uoplugin.rules.verb import Verb
from uoplugin.text import blank_controls, counted

_NAME = re.compile(r"[^\W\d_](\w| |-){0,39}")
_PLAIN = re.compile(r"\w[\w .+'-]*")
_LONGEST_COMMENT = 120


class Text(str):
    """Words to be said as they are."""


@dataclass(eq=False)
class Step:
    """The first argument is the verb's own first. Without a verb, something was left out."""

    verb: str
    arguments: dict[str, object] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        given = {name: value for name, value in self.arguments.items() if value is not None}
        comment = blank_controls(", ".join(self.comments))[:_LONGEST_COMMENT]
        if not self.verb:
            return f"# Left out: {comment}"
        first = next(iter(self.arguments), None)
        is_short = list(given) == [first] and not isinstance(given[first or ""], dict)
        step = f"{self.verb}: {_written(given[first] if first and is_short else given)}"
        return f"- {step}" + f"  # {comment}" * bool(comment)


def left_out(what: str) -> Step:
    return Step("", comments=[what])


def routine_name(typed: str, verbs: Mapping[str, Verb]) -> str:
    """One spelling for the routine and its file. Raises `UserError` if it cannot be either."""
    name = identifier(typed)
    if not _NAME.fullmatch(typed) or is_a_device(name):
        raise UserError("Give a name of up to 40 letters, digits and spaces: @record bank run")
    # A routine may hide a verb, but the recorded steps would then call it in the verb's place.
    if name in verbs or _problem(name, [Step("wait", {"time": "1s"})], verbs):
        raise UserError(f"`{name}` is a verb or a word of the language. Choose another name.")
    return name


def save_routine(
    name: str, steps: Sequence[Step], folder: Path, verbs: Mapping[str, Verb], taken: Iterable[str]
) -> list[str]:
    """Writes a new file, and gives the lines for the player. `taken` are routines' names."""
    steps = [_checked(step, verbs) for step in steps]
    gaps = list(dict.fromkeys(str(step)[2:] + "." for step in steps if not step.verb))
    if not (kept := sum(bool(step.verb) for step in steps)):
        return [*gaps, "Nothing was recorded, so no file was written."]
    try:
        for free in _free_names(name, folder, set(taken)):
            path = folder / f"{free}.yaml"
            if write_unless_there(path, routine_text(free, steps).encode()):
                break
    except OSError as error:
        raise UserError(f"cannot write in {folder}: {error.strerror}") from error
    return [
        *gaps,
        *[f"`{name}` was taken, so this one is `{free}`."] * (free != name),
        f"Saved {counted(kept, 'step')} in {path}",
        f"Put `include: {free}` in your stack. Then `{free}` is a step, also for a hotkey.",
    ]


def routine_text(name: str, steps: Iterable[Step]) -> str:
    head = f"# Recorded with @record.\nversion: 1\nroutines:\n  {name}:\n"
    return head + "".join(f"    {step}\n" for step in steps)


def _free_names(name: str, folder: Path, taken: set[str]) -> Iterator[str]:
    """A file of the home's would hide a shipped one of the same name."""
    for number in count(1):
        each = name if number == 1 else f"{name}_{number}"
        if each not in taken and not Includes(folder).path(each):
            yield each


def _checked(step: Step, verbs: Mapping[str, Verb]) -> Step:
    """The user's own verbs may have replaced ours."""
    problem = step.verb and _problem("recorded", [step], verbs)
    return left_out(f"a `{step.verb}` step ({problem})") if problem else step


def _problem(name: str, steps: Iterable[Step], verbs: Mapping[str, Verb]) -> str:
    try:
        check_shared_file(routine_text(name, steps).encode(), "", verbs, Includes())
    except UserError as error:
        return str(error).partition(": ")[2]
    return ""


def _written(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case dict():
            return "{" + ", ".join(f"{_written(k)}: {_written(v)}" for k, v in value.items()) + "}"
        case list():
            return "[" + ", ".join(map(_written, value)) + "]"
        case Text():
            value = without_fields(blank_controls(value))
        case _ if isinstance(value, int) or _PLAIN.fullmatch(str(value)):
            return str(value)
    return "'" + str(value).replace("'", "''") + "'"
