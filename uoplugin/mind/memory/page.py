"""What a notebook holds, and how that is written in its file."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from uoplugin.ranking import keywords
from uoplugin.rules import layout, values
from uoplugin.rules.document import VERSION, read_document, read_top_keys
from uoplugin.rules.nodes import Node, Table, is_null
from uoplugin.rules.problems import Problems

# In bytes of text. Past them, the oldest go.
ROOM_FOR_LESSONS = 32 * 1024
ROOM_FOR_JOURNAL = 64 * 1024

_LISTS = ("plan", "advice", "lessons", "journal")
_KEYS = ("version", "order", "goal", "state", *_LISTS)
_MARKUP_BYTES = len('  - ""\n')
_HEADING = (
    "# What one character's mind remembers. Edit freely: your changes and comments are kept.",
    "# `order` and `advice` are yours. The model writes the rest, and the oldest lessons and lines",
    "# of the journal make way for new ones. `state` is under way, done or failed.",
)

Anchor = tuple[str, str]
"""A key and one of its items, or the key alone with no text."""


class State(StrEnum):
    UNDER_WAY = "under way"
    DONE = "done"
    FAILED = "failed"


STATES = {state.value: state for state in State}


@dataclass(frozen=True, slots=True)
class Aim:
    order: str = ""
    goal: str = ""
    """The model's own. It counts only when there is no order."""
    state: State = State.UNDER_WAY
    plan: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return self.order or self.goal

    @property
    def is_open(self) -> bool:
        return bool(self.text) and self.state is State.UNDER_WAY


@dataclass(frozen=True, slots=True)
class Page:
    aim: Aim = Aim()
    advice: tuple[str, ...] = ()
    lessons: tuple[str, ...] = ()
    """Oldest first, as is the journal."""
    journal: tuple[str, ...] = ()
    comments: Mapping[Anchor, Sequence[str]] = field(
        default_factory=lambda: {("version", ""): _HEADING}
    )

    def adding(self, lessons: Sequence[str] = (), journal: Sequence[str] = ()) -> "Page":
        """A lesson that is learnt again moves to the end."""
        page = self
        if lessons:
            new = {_meaning(lesson): lesson for lesson in lessons}
            old = [lesson for lesson in self.lessons if _meaning(lesson) not in new]
            page = replace(page, lessons=_latest([*old, *new.values()], ROOM_FOR_LESSONS))
        if journal:
            page = replace(page, journal=_latest([*self.journal, *journal], ROOM_FOR_JOURNAL))
        return page


def read_page(source: bytes, file: str) -> Page:
    """Raises a `UserError` that gives each mistake's line."""
    problems = Problems(file)
    document = read_document(source, problems)
    texts: dict[str, list[str]] = {key: [] for key in _KEYS}
    state, anchors = State.UNDER_WAY, []
    with problems.at(1):
        root = document.root or Table(1, {})
        keys = read_top_keys(root, _KEYS, "keys such as `order:` and `lessons:`", problems)
        assert isinstance(root, Table)
        for key, value in keys.items():
            anchors.append((root.entries[key].key.line, (key, "")))
            for node in _written(value, is_list=key in _LISTS):
                with problems.at(node.line):
                    texts[key].append(text := tidy(values.read_text(node)))
                    anchors += [(node.line, (key, text))] if key in _LISTS else []
                    state = values.read_choice(node, STATES, "state") if key == "state" else state
    problems.check()
    plan, advice, lessons, journal = (tuple(filter(None, texts[key])) for key in _LISTS)
    aim = Aim("".join(texts["order"]), "".join(texts["goal"]), state, plan)
    comments = _comments(document.text, anchors) if document.text else Page().comments
    return Page(aim, advice, lessons, journal, comments)


def write_page(page: Page) -> bytes:
    """A comment goes above what it was written above or beside, and outlasts it."""
    aim, comments, lines = page.aim, dict(page.comments), list[str]()
    scalars = {"version": VERSION, "order": _or_blank(aim.order), "goal": _or_blank(aim.goal)}
    for key, value in (scalars | {"state": aim.state}).items():
        lines += [*comments.pop((key, ""), ()), f"{key}: {value}".rstrip()]
    for key, items in zip(_LISTS, (aim.plan, page.advice, page.lessons, page.journal), strict=True):
        lines += [*comments.pop((key, ""), ()), f"{key}:"]
        body = [row for item in items for row in (*comments.pop((key, item), ()), _item(item))]
        orphans = [row for (owner, _), rows in comments.items() if owner == key for row in rows]
        lines += [f"  {row}" for row in orphans + body]
    return "\n".join([*lines, *comments.get(("", ""), ()), ""]).encode()


def tidy(text: str) -> str:
    """The same words, on one line."""
    return " ".join(values.printable(text).split())


def _written(value: Node, *, is_list: bool) -> list[Node]:
    return [node for node in (values.read_list(value) if is_list else [value]) if not is_null(node)]


def _or_blank(text: str) -> str:
    return text and values.in_quotes(text)


def _item(text: str) -> str:
    return f"- {values.in_quotes(text)}"


def _meaning(lesson: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in keywords(lesson) or [lesson])


def _latest(lines: list[str], room: int) -> tuple[str, ...]:
    first = len(lines)
    while first and (room := room - len(lines[first - 1].encode()) - _MARKUP_BYTES) >= 0:
        first -= 1
    return tuple(lines[first:])


def _comments(text: str, anchors: list[tuple[int, Anchor]]) -> dict[Anchor, list[str]]:
    starts = [line for line, _ in anchors]
    targets = [*(anchor for _, anchor in anchors), ("", "")] if anchors else [("version", "")]
    found: dict[Anchor, list[str]] = {}
    for number, line in enumerate(layout.lines(text), 1):
        if line.comment:
            at = bisect_right(starts, number) - bool(line.code.strip())
            found.setdefault(targets[max(at, 0)], []).append(line.comment.strip())
    return found
