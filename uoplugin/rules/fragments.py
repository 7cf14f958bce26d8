"""Makes a stack's text of a few instincts and declarations, however a model has set them out."""

import re
from collections import defaultdict
from collections.abc import Iterator

from uoplugin.errors import UserError
from uoplugin.rules.document import MAX_BYTES, Document, read_document
from uoplugin.rules.instincts import MAX_INSTINCTS
from uoplugin.rules.layout import Layout, Piece, shift
from uoplugin.rules.library import KEYS
from uoplugin.rules.nodes import Scalar, Table, identifier
from uoplugin.rules.problems import Problems, StackError, quote

SECTIONS = ("variables", "timers", "routines", "instincts")

_HEADINGS = {
    **{key: key for key in (*KEYS, "instincts") if key != "name"},
    **{section.removesuffix("s"): section for section in SECTIONS},
    "rules": "instincts",
}
_FENCE = re.compile(r"^ *(```+|~~~+)\w* *\n(.*?)(?:^ *\1|\Z)", re.M | re.S)
_MARGIN = re.compile(r"^ *(?=[^\s#])", re.M)
_DOCUMENT_MARK = re.compile(r"^(?:---|\.\.\.)(?!\S) *", re.M)
_START = re.compile(r"""- +\{? *["']?name\b|["']?(\w[\w ]*)["']?:""", re.I)
_EXAMPLE = "write `name:`, `when:` and `do:`, each on a line of its own"


def read_fragment(fragment: str) -> str:
    """With each of its instincts under `instincts:`, and its declarations under their keys."""
    sections: dict[str, list[Piece]] = defaultdict(list)
    others = []
    parts = [part for text in _documents(fragment) for part in _parts(text) if part[1].strip()]
    if len(parts) > MAX_INSTINCTS:
        raise UserError(f"there are more instincts than the limit of {MAX_INSTINCTS}")
    for heading, part in parts:
        document = read_text(part)
        if heading in SECTIONS:
            sections[heading] += _declared(heading, document)
        elif heading in ("include", "friends"):
            others.append(document.text)
        elif not heading:
            sections["instincts"] += _instincts(document)
    if not others and not any(sections.values()):
        raise UserError(f"there is no instinct in it; {_EXAMPLE}")
    return "".join([*others, *(written(key, sections[key]) for key in SECTIONS if sections[key])])


def read_text(text: str) -> Document:
    """Its errors have no line numbers, which mean nothing to whoever edits by name."""
    problems = Problems("")
    try:
        document = read_document(text.removesuffix("\n") + "\n", problems)
        problems.check()
    except StackError as error:
        raise UserError("\n".join(problem.message for problem in error.problems)) from error
    return document


def written(section: str, pieces: list[Piece]) -> str:
    return str(Layout(f"{section}:\n", [piece.at(2) for piece in pieces], "", 2))


def _documents(fragment: str) -> Iterator[str]:
    if len(fragment) > MAX_BYTES:
        raise UserError(f"it is larger than the limit of {MAX_BYTES // 1024} KB")
    text = fragment.replace("\r\n", "\n").removeprefix("\ufeff")
    if "\n" not in text.strip() and text.count("\\n") > 1:  # It was escaped twice.
        text = text.replace("\\n", "\n").replace('\\"', '"')
    for fenced in [fence[2] for fence in _FENCE.finditer(text)] or [text]:
        for document in map(_flush_left, _DOCUMENT_MARK.split(fenced)):
            in_braces = (first := _MARGIN.search(document)) and document[first.end()] == "{"
            yield str(Layout.of(read_text(document).text)) if in_braces else document


def _flush_left(text: str) -> str:
    margins = [len(spaces) for spaces in _MARGIN.findall(text)]
    # Trimming an indented instinct takes the margin off its first line alone.
    if first := re.match(r"(- +)?name: *\S.*\n+( +)\w+:", text):
        return shift(text, min(len(first[1] or "") - len(first[2]), 0))
    return shift(text, -min(margins, default=0))


def _parts(text: str) -> Iterator[tuple[str, str]]:
    """Each heading with what is under it, and with no heading, each run of instincts.

    Models put these side by side in ways that are not YAML as a whole.
    """
    loose: list[str] = []
    named = False
    for start, chunk in _chunks(text):
        key = identifier(start[1] or "") if start else ""
        if key in _HEADINGS:
            yield _HEADINGS[key], chunk
            continue
        if start and (not key or (named and key == "name")):
            yield "", "".join(loose)
            loose, named = [], False
        named |= key == "name" or bool(start and start[0].startswith("- "))
        loose.append(chunk)
    yield "", "".join(loose)


def _chunks(text: str) -> Iterator[tuple[re.Match[str] | None, str]]:
    """The text, cut above each key and instinct at the margin, and above its comments."""
    start, rows, comments = None, list[str](), list[str]()
    for row in text.splitlines(keepends=True):
        if row.startswith("#"):
            comments.append(row)
            continue
        if found := _START.match(row):
            yield start, "".join(rows)
            start, rows = found, []
        rows += [*comments, row]
        comments = []
    yield start, "".join(rows)


def _declared(section: str, document: Document) -> list[Piece]:
    assert isinstance(document.root, Table)
    heading = Layout.of(document.text).pieces[0]
    value = document.root.entries[heading.key].value
    if isinstance(value, Scalar):
        if value.text.lower() in ("", "null"):
            return []
        raise UserError(f"`{section}:` has {quote(value.text)} after it; put its entries below it")
    layout = Layout.under(heading)
    if section == "instincts":
        layout.head = ""
        return _instincts(read_text(str(layout)))
    if layout.pieces and not isinstance(value, Table):
        raise UserError(f"`{section}:` takes `NAME: ...` lines, with no `-` before the names")
    return layout.pieces


def _instincts(document: Document) -> list[Piece]:
    root = document.root
    if root is None:
        return []
    if isinstance(root, Scalar):
        raise UserError(f"{quote(root.text)} is not an instinct; {_EXAMPLE}")
    layout = Layout.of(document.text)
    if not isinstance(root, Table):
        pieces = layout.pieces
    elif root.entries.keys() <= {"name"}:  # A stack's.
        pieces = []
    elif all(_is_instinct(entry.value) for entry in root.entries.values()):
        pieces = [_named_by_key(piece) for piece in layout.pieces]
    else:
        pieces = [_as_item(layout)]
    for piece in pieces:
        if not piece.name.strip():
            raise UserError(f"{quote(piece.body.strip())} has no `name`; {_EXAMPLE}")
    return pieces


def _is_instinct(node: object) -> bool:
    return isinstance(node, Table) and "do" in node.entries and "repeat" not in node.entries


def _named_by_key(piece: Piece) -> Piece:
    layout = Layout.under(piece)
    if layout.find("name") is None:
        layout.insert(0, Piece("name", f"name: {piece.name}\n"))
    return _as_item(layout)


def _as_item(layout: Layout) -> Piece:
    first = layout.pieces[0]
    keys = "".join(piece.gap + piece.above + piece.body for piece in layout.pieces[1:])
    body = "- " + shift(first.body + keys, 2 - first.indent)[2:]
    name = Layout.of(read_text(body).text).pieces[0].name
    return Piece(name, body, above=shift(first.above, -first.indent))
