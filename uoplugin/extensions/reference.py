"""The reference, in Markdown: every verb, condition and hook, as the code describes it."""

import inspect
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath

from uoplugin.errors import UserError
from uoplugin.extensions import hookspecs
from uoplugin.extensions.hook_finder import HOOKS
from uoplugin.rules import vocabulary
from uoplugin.rules.docstring import Docstring, entry
from uoplugin.rules.nodes import identifier
from uoplugin.rules.problems import Unknown
from uoplugin.rules.verb import Verb

_SHARED_ARGUMENTS = ("me", "world", "life", "tell", "signal")
_PACKAGE = re.compile(r"\buoplugin\.(\w+\.)+")


def whole_reference(verbs: Mapping[str, Verb]) -> str:
    names = sorted(verbs)
    parts = [
        "# Reference",
        "Every [verb](#verbs), [condition](#conditions) and [hook](#hooks), made from the code.\n"
        "`uoplugin reference` prints this with your own verbs, and `uoplugin reference cast` one "
        "entry.",
        "## Verbs",
        _topics([verbs[name] for name in names]),
        "An argument with `?` or `=` may be left out. [Verbs](verbs.md) says what they all have in "
        "common,\nand [the language](instincts.md#steps) how each type is written.",
        *(_verb(verbs[name]) for name in names),
        "## Conditions",
        "[Expressions](expressions.md) has the operators, examples, and what searches pass over.",
        vocabulary.describe(),
        "## Hooks",
        "[Extending](extending.md) says where they go and how they run.",
        "\n".join(map(_hook, HOOKS)),
        _shared_arguments(),
    ]
    return "\n\n".join(parts) + "\n"


def look_up(word: str, verbs: Mapping[str, Verb]) -> str:
    """Whatever has this name: `bank` may be a verb, and `me.hits` is an attribute."""
    name = identifier(word.rpartition(".")[2])
    conditions = defaultdict(list)
    for line in vocabulary.describe().splitlines():
        for each in dict.fromkeys(re.findall(r"`(\w+)", line.partition(": ")[0])):
            conditions[each].append(line)
    found = [_verb(verbs[name])] if name in verbs else []
    found += ["\n".join(conditions[name])] if name in conditions else []
    found += [_hook(name), _shared_arguments()] if name in HOOKS else []
    if not found:
        raise UserError(
            str(Unknown("verb, condition or hook", word, [*verbs, *conditions, *HOOKS]))
        )
    return "\n\n".join(found) + "\n"


def _topics(verbs: list[Verb]) -> str:
    pages = defaultdict(list)
    for verb in verbs:
        page = _see(verb).partition("#")[0]
        pages[page].append(f"[`{verb.name}`](#{verb.name})")
    rows = (
        f"| {_link(page) if page else 'Your own'} | {' '.join(pages[page])} |"
        for page in sorted(pages, key=lambda page: ("/" not in page, page))
    )
    return "\n".join(["| Topic | Verbs |", "|---|---|", *rows])


def _verb(verb: Verb) -> str:
    see = f"\n- **See:** {_link(_see(verb))}" if _see(verb) else ""
    return f"### {verb.name}\n\n{entry(verb)}{see}"


def _see(verb: Verb) -> str:
    return Docstring.of(verb).labelled.get("See", "")


def _link(target: str) -> str:
    page, _, section = target.partition("#")
    words = ": ".join(dict.fromkeys(filter(None, (PurePosixPath(page).stem, section))))
    return f"[{words.replace('-', ' ').capitalize()}]({target})"


def _hook(name: str) -> str:
    spec = getattr(hookspecs, name)
    declared = inspect.signature(spec).parameters.values()
    own = ", ".join(str(each) for each in declared if each.name not in _SHARED_ARGUMENTS)
    return f"- `{name}({_PACKAGE.sub('', own)})`: {inspect.getdoc(spec)}"


def _shared_arguments() -> str:
    """All but the first paragraph of that module's docstring."""
    return (inspect.getdoc(hookspecs) or "").partition("\n\n")[2]
