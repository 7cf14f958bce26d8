"""From a folder of text and Markdown, as people save them, to passages."""

import re
import textwrap
from collections.abc import Iterator
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from uoplugin.errors import UserError
from uoplugin.life.lore.shelves import STYLE
from uoplugin.life.lore.vectors import LORE
from uoplugin.text import as_it_looks, blank_controls, encoding_of
from uoplugin.wording import one_line

if TYPE_CHECKING:
    from markdown_it.token import Token

MOST_FILES = 2000
LARGEST_FILE = 2**20
MOST_EXAMPLES = 200
"""In one file of style."""
LONGEST_PASSAGE = 500
LONGEST_TITLE = 80

_TEXT = {".md", ".markdown", ".txt"}
_DOCUMENTS = {".doc", ".docx", ".htm", ".html", ".odt", ".pages", ".pdf", ".rtf"}
_SAVE_AS_TEXT = "this is not plain text; save it as .txt or .md, in UTF-8"
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n\w+:.*?\n---[ \t]*\n", re.DOTALL)
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<[^<>]*>", re.DOTALL)
_SENTENCE_END = re.compile(r"(?<=[.!?\u3002])\s+")


def lore_files(folder: Path) -> dict[str, Path]:
    """By their paths from the folder. Hidden files and an editor's lock files are left out."""
    paths = list(islice(_documents(folder), MOST_FILES + 1))
    if len(paths) > MOST_FILES:
        raise UserError(f"it has more than the limit of {MOST_FILES:,} files")
    return {blank_controls(path.relative_to(folder).as_posix()): path for path in sorted(paths)}


def _documents(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name.startswith((".", "~$")):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _documents(path)
        elif path.suffix.lower() in _TEXT | _DOCUMENTS and path.is_file():
            yield path


def read_passages(name: str, path: Path) -> tuple[str, list[str]]:
    """The shelf that they belong on, and the passages. Raises `UserError` or `OSError`."""
    named = PurePosixPath(name)
    title = " ".join(as_it_looks(named.stem).replace("_", " ").split())
    paragraphs = _paragraphs(_read(path), title, has_tags=named.suffix.lower() != ".txt")
    if named.parts[0].casefold() != "style":
        return LORE, [passage for each in paragraphs for passage in _passages(*each)]
    lines = (line for _, text in paragraphs for line in text.split("\n"))
    examples = list(filter(None, (one_line(line, LONGEST_PASSAGE) for line in lines)))
    if len(examples) > MOST_EXAMPLES:
        raise UserError(f"it has more than the limit of {MOST_EXAMPLES} examples")
    return STYLE + title.casefold(), examples


def _read(path: Path) -> str:
    if path.suffix.lower() in _DOCUMENTS:
        raise UserError(_SAVE_AS_TEXT)
    if path.stat().st_size > LARGEST_FILE:
        raise UserError(f"it is larger than the limit of {LARGEST_FILE >> 20} MB; split it")
    data = path.read_bytes()
    text = as_it_looks(data.decode(encoding_of(data), "replace"))
    if "\0" in text or text.startswith("{\\rtf"):
        raise UserError(_SAVE_AS_TEXT)
    return _FRONT_MATTER.sub("", text)


def _paragraphs(text: str, title: str, *, has_tags: bool) -> Iterator[tuple[str, str]]:
    """Each paragraph, item of a list and row of a table, with the heading that it is under."""
    from markdown_it import MarkdownIt

    before, cells = "", []
    tokens = MarkdownIt("commonmark", {"html": has_tags}).enable("table").parse(text)
    for at, token in enumerate(tokens):
        if before == "heading_open":
            words, opening = _words(token), tokens[at - 1]
            is_prose = words.endswith((".", "!")) or "\n" in words or len(words) > LONGEST_TITLE
            has_body = _has_body(opening, tokens[at + 2 : at + 3])
            if is_prose or not has_body:
                yield title, words
            # A row of dashes under a paragraph is a divider, whatever Markdown makes of it.
            if has_body and (not is_prose or opening.markup.startswith("#")):
                title = words
        elif before == "td_open":
            cells.append(_words(token))
        elif token.type == "tr_close":
            yield title, ", ".join(filter(None, cells))
            cells = []
        elif token.content and before != "th_open":
            yield title, _words(token)
        before = token.type


def _has_body(heading: "Token", following: list["Token"]) -> bool:
    return any(each.type != heading.type or each.tag > heading.tag for each in following)


def _words(token: "Token") -> str:
    if token.type.endswith("break"):
        return "\n"
    if token.type == "inline":
        return "".join(map(_words, token.children or ()))
    return _TAG.sub(" ", token.content) if token.type.startswith("html") else token.content


def _passages(title: str, paragraph: str) -> Iterator[str]:
    """Whole sentences if they fit, each time after the heading, which says whom they are about."""
    heading = f"{one_line(title, LONGEST_TITLE)}: " if title else ""
    room, passage = LONGEST_PASSAGE - len(heading), ""
    for sentence in _SENTENCE_END.split(" ".join(blank_controls(paragraph).split())):
        for part in textwrap.wrap(sentence, room) if len(sentence) > room else [sentence]:
            if passage and len(passage) + len(part) >= room:
                yield heading + passage
                passage = ""
            passage = f"{passage} {part}".lstrip()
    if passage:
        yield heading + passage
