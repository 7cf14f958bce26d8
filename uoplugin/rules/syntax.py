"""From an expression as people type it to a Python syntax tree, which is never executed."""

import ast
import keyword
import re
from dataclasses import dataclass
from itertools import pairwise
from weakref import WeakValueDictionary

from uoplugin.rules.nodes import Scalar
from uoplugin.rules.problems import Mistake, nearest_word, quote
from uoplugin.rules.values import read_seconds
from uoplugin.text import folded

MAX_LENGTH = 500
MAX_DEPTH = 24

_TOKEN = re.compile(
    r"""(?P<text>"[^"]*"|'[^']*'|[\u201c\u201e][^\u201c\u201d"]*[\u201c\u201d"]|\u2018[^\u2019]*\u2019)
    |(?P<time>(?:[0-9]{1,10}(?:\.[0-9]{1,10})?|\.[0-9]{1,10})[ ]?(?:ms|s|m|h)(?!\w))
    |(?P<number>(?:0x[0-9a-f]{1,8}|[0-9]{1,10}(?:\.[0-9]{1,10})?|\.[0-9]{1,10})(?!\w))
    |(?P<argument>(?:in|except)(?=[ ]*=(?!=)))
    |(?P<word>\w+)
    |(?P<sign>[=!<>]=|=[<>]|<>|&&|\|\||\*\*|//|\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_LINKS = ("and", "or", "not", "in", "is")
_OPENERS = ("(", "[", ",", "=", "==", "!=", "in")
_SIGNS = {*"()[],.+-*/<>=", "==", "!=", "<=", ">="}
_SPELLINGS = {
    **dict.fromkeys(("true", "yes"), "True"),
    **dict.fromkeys(("false", "no"), "False"),
    **dict.fromkeys(("none", "null"), "None"),
    "self": "me",
    "&&": "and",
    "||": "or",
    "!": "not",
    "<>": "!=",
    "\u2260": "!=",
    "\u2264": "<=",
    "\u2265": ">=",
    "\u2212": "-",
}
_ADVICE = {
    "%": "leave it out, and compare a percentage: `me.hits_percent < 40`",
    "=<": "write `<=`",
    "=>": "write `>=`",
    "&": "write `and`",
    "|": "write `or`",
    **dict.fromkeys("{}", "braces are only for filling in text"),
    **dict.fromkeys(
        "\"'\u201c\u201d\u2018\u2019", "a quote is not closed (YAML drops the rest after ` #`)"
    ),
}
RESERVED = frozenset({*keyword.kwlist, *_SPELLINGS})


@dataclass(frozen=True, slots=True)
class _Token:
    written: str
    python: str
    is_word: bool = False
    is_value: bool = False


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Parsed:
    tree: ast.expr
    canonical: str
    """A spelling that is the same whatever the spacing, quotes and letter case."""


_in_use = WeakValueDictionary[str, Parsed]()


def parse(source: str) -> Parsed:
    """It is not parsed again while the result is held: a save changes few of a stack's."""
    return _in_use.get(source) or _in_use.setdefault(source, _parse(source))


def _parse(source: str) -> Parsed:
    if len(source) > MAX_LENGTH:
        raise Mistake(f"the expression is longer than the limit of {MAX_LENGTH} characters")
    tokens = _join_names([_token(match) for match in _TOKEN.finditer(source)])
    _check_neighbours(tokens)
    _check_brackets(tokens)
    python = " ".join(token.python for token in tokens)
    try:
        tree = ast.parse(python, mode="eval").body
    except SyntaxError as error:
        raise Mistake(f"{quote(source)} is not a complete expression") from error
    if len(tokens) > MAX_DEPTH:
        _check_tree(tree, 1)
    return Parsed(tree, python.casefold())


def _check_tree(node: ast.AST, depth: int) -> None:
    _check_depth(depth)
    for child in ast.iter_child_nodes(node):
        _check_tree(child, depth + isinstance(child, ast.expr))


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise Mistake(f"the expression is nested deeper than the limit of {MAX_DEPTH} levels")


def _token(match: re.Match[str]) -> _Token:
    written = match[0]
    if match.lastgroup == "text":
        return _Token(written, repr(written[1:-1]), is_value=True)
    if match.lastgroup == "time":
        seconds = read_seconds(Scalar(0, written))
        return _Token(written, repr(seconds).removesuffix(".0"), is_value=True)
    if match.lastgroup == "argument":
        return _Token(written, f"{written.lower()}_", is_word=True, is_value=True)
    if match.lastgroup == "number":
        number = int(written, 16) if "x" in written.lower() else float(written)
        return _Token(written, repr(number).removesuffix(".0"), is_value=True)
    python = _SPELLINGS.get(folded(written), folded(written))
    if python in _SIGNS or python in _LINKS:
        return _Token(written, python)
    if python.isidentifier() and not keyword.iskeyword(python.lower()):
        return _Token(written, python, is_word=True, is_value=True)
    if written[0].isdigit():
        raise Mistake(
            f"{quote(written)} is not a number: write up to ten digits, or a time such as 5s"
        )
    advice = f": {_ADVICE[written]}" if written in _ADVICE else ""
    raise Mistake(f"{quote(written)} cannot be used in an expression{advice}")


def _join_names(tokens: list[_Token]) -> list[_Token]:
    """`count(heal potion)` and `[gold, black pearl]` have names of two words."""
    joined: list[_Token] = []
    for token, following in pairwise([*tokens, _Token("", "")]):
        starts_argument = len(joined) > 1 and joined[-1].is_word and joined[-2].python in _OPENERS
        if token.is_word and starts_argument and following.python != "=":
            name = f"{joined.pop().python}_{token.python}"
            token = _Token(name, name, is_word=True, is_value=True)
        joined.append(token)
    return joined


def _check_neighbours(tokens: list[_Token]) -> None:
    for before, after in pairwise(tokens):
        if after.is_value and (before.is_value or before.python in ")]"):
            link = nearest_word(after.written, _LINKS, 0.5) if after.is_word else None
            advice = f"did you mean `{link}`?" if link else "is a `.`, `,`, `(` or `and` missing?"
            raise Mistake(f"{quote(after.written)} cannot follow {quote(before.written)}; {advice}")


def _check_brackets(tokens: list[_Token]) -> None:
    open_calls: list[bool] = []
    for index, token in enumerate(tokens):
        if token.python in "([":
            open_calls.append(index > 0 and tokens[index - 1].is_word)
            _check_depth(len(open_calls))
        elif token.python in ")]":
            if not open_calls:
                raise Mistake(f"{quote(token.written)} closes nothing")
            open_calls.pop()
        elif token.python == "=":
            names_an_argument = open_calls[-1:] == [True] and tokens[index - 2].python in "(,"
            if not names_an_argument:
                raise Mistake("`=` does not compare; write `==`")
    if open_calls:
        raise Mistake("a bracket is not closed")
