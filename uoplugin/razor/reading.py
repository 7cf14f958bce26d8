"""From a file as it was saved to statements, each a few tokens."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from uoplugin.rules.problems import Mistake
from uoplugin.rules.scripts import MAX_BYTES
from uoplugin.text import as_it_looks, encoding_of

MAX_LINE_LENGTH = 100_000

_COMMENTS = ("#", "//")
# A quote that is left open runs to the end of the line. Curly ones come from word processors.
_TOKEN = re.compile(
    r"""'(?P<single>[^']*)'? | "(?P<double>[^"]*)"?
    | [\u2018\u2019](?P<curly_single>.*?)(?:[\u2019'](?![^\s;])|$)
    | [\u201c\u201d\u201e](?P<curly_double>[^\u201c\u201d"]*).?
    | ; | [^\s;]+""",
    re.VERBOSE,
)
_FIRST_WORD = re.compile(r";\s*@?(\w+)")
_END_OF_FILE = "\x1a"


class Token(NamedTuple):
    text: str
    quoted: bool = False

    def is_among(self, words: Container[str]) -> bool:
        """In quotes, a keyword is only text."""
        return not self.quoted and self.text in words


class Written(NamedTuple):
    """One statement."""

    line: int
    indent: int
    text: str
    tokens: tuple[Token, ...]


def decode(source: bytes | str) -> str:
    """Raises `Mistake`."""
    if len(source) > MAX_BYTES:
        raise Mistake(f"the script is larger than the limit of {MAX_BYTES // 2**20} MB")
    text = source if isinstance(source, str) else source.decode(encoding_of(source), "replace")
    if "\0" in text:
        raise Mistake("this is not a text file; save the script as plain text, in UTF-8")
    return as_it_looks(text).removesuffix(_END_OF_FILE)


def statements(text: str, first_line: int, commands: Container[str]) -> Iterator[Written]:
    """Raises `Mistake`."""
    for number, line in enumerate(text.split("\n"), first_line):
        if len(line) > MAX_LINE_LENGTH:
            raise Mistake(f"the line is longer than the limit of {MAX_LINE_LENGTH:,}", number)
        indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
        at = 0
        while at < len(line):
            start = at
            tokens, end, at = _statement(line, at, commands)
            if tokens:
                yield Written(number, indent, " ".join(line[start:end].split()), tokens)


def _statement(line: str, at: int, commands: Container[str]) -> tuple[tuple[Token, ...], int, int]:
    """Its tokens, where they end, and where the next statement starts."""
    tokens: list[Token] = []
    for match in _TOKEN.finditer(line, at):
        if match[0] == ";":
            return tuple(tokens), at, match.end()
        if match.lastgroup:
            tokens.append(Token(match[match.lastgroup], quoted=True))
        elif match[0].startswith(_COMMENTS):
            # In Razor a semicolon ends even a comment. That can only be meant if a command follows.
            later = _FIRST_WORD.finditer(line, at)
            next_ = next((each.start() for each in later if each[1] in commands), len(line))
            return tuple(tokens), at, next_ + 1
        else:
            tokens.append(Token(match[0]))
        at = match.end()
    return tuple(tokens), at, len(line)
