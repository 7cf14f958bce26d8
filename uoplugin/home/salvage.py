"""What can be played of a stack while some of its verbs cannot be had."""

from collections.abc import Mapping

from uoplugin.rules.document import read_document
from uoplugin.rules.nodes import Sequence, Table
from uoplugin.rules.parse import parse_stack
from uoplugin.rules.problems import Problems, StackError
from uoplugin.rules.stack import Stack
from uoplugin.rules.verb import Verb


def salvage(source: bytes | str, file: str, verbs: Mapping[str, Verb]) -> Stack:
    """Without the instincts that do not load. Raises `StackError` if that leaves none, or fails.

    Their lines are blanked, so that the others keep their numbers.
    """
    while True:
        try:
            return parse_stack(source, file, verbs)
        except StackError as error:
            document = read_document(source, Problems(file))
            lines = document.text.split("\n")
            spans = _spans(document.root, lines) if isinstance(document.root, Table) else []
            bad = [span for span in spans if any(p.line - 1 in span for p in error.problems)]
            if len(bad) in (0, len(spans)):
                raise
            for span in bad:
                lines[span.start : span.stop] = [""] * len(span)
            source = "\n".join(lines)


def _spans(root: Table, lines: list[str]) -> list[range]:
    """The indexes of each instinct's lines, from its `-` to what follows it."""
    entry = root.entries.get("instincts")
    if not entry or not isinstance(entry.value, Sequence):
        return []
    starts = [item.line - 1 for item in entry.value.items]
    starts = [start - 1 if lines[start - 1].strip() == "-" else start for start in starts]
    later = (each.key.line - 1 for each in root.entries.values() if each.key.line > entry.key.line)
    return list(map(range, starts, [*starts[1:], min(later, default=len(lines))]))
