"""The player's Razor scripts, for `look_up`. Strangers wrote many of them, so all is quoted."""

import re
from contextlib import suppress
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.includes import Includes
from uoplugin.home.scripts import Scripts
from uoplugin.mind.memory.budget import cost, fitting
from uoplugin.ranking import Index
from uoplugin.razor.reading import decode
from uoplugin.rules.document import read_source
from uoplugin.rules.problems import Mistake
from uoplugin.wording import quoted

MOST_MATCHES = 3
MOST_LISTED = 30
HOW = "Play one with `razor: NAME`; look_up NAME shows its lines."

_PAGE = re.compile(r"(?:razor: *)?['\"`]?(.+\.razor)['\"`]?\W*(?:line )?([0-9]{1,6})?", re.I)
_ASKS_FOR_ALL = re.compile(r"\b(razor|scripts?)\b", re.I)
_COMMENT = re.compile(r"^[ \t]*(?:#|//)[#/ \t]*(\w.*)", re.M)
_HEAD = 1000
"""Bytes of a script in which its description is looked for."""
_LONGEST_LINE = 160


class PlayersScripts:
    def __init__(self, home: Home) -> None:
        self._own = Scripts(home.instincts)
        self._any = Includes(home.instincts).scripts

    def page(self, words: str, budget: int) -> list[str]:
        """Its statements, if the words are a script's name and perhaps a line to start from."""
        if asked := _PAGE.fullmatch(words.strip()):
            with suppress(Mistake, UserError):
                name, source = self._any(asked[1])
                return _page(name, decode(source), int(asked[2] or 1), budget)
        return []

    def matching(self, words: str, budget: int) -> list[str]:
        described = {path.name: _description(path) for path in self._own.files().values()}
        texts = ((name, (Path(name).stem.replace("_", " "), described[name])) for name in described)
        matches = Index(texts, (1.0, 0.5)).search(words)[:MOST_MATCHES] if described else []
        names = [name for name, _ in matches]
        lines = [_listed(name, described[name]) for name in names]
        if _ASKS_FOR_ALL.search(words):
            others = sorted(described.keys() - names)[:MOST_LISTED]
            lines += map(_listed, others)
        shown = fitting(lines, budget - cost([HOW]))
        return [*shown, HOW] if shown else []


def _listed(name: str, description: str = "") -> str:
    return f"script {quoted(name, 60)}" + (f" {quoted(description, 80)}" if description else "")


def _description(path: Path) -> str:
    """Its first comment."""
    with suppress(Mistake, UserError):
        if comment := _COMMENT.search(decode(read_source(path, _HEAD - 1))):
            return comment[1]
    return ""


def _page(name: str, text: str, start: int, budget: int) -> list[str]:
    numbered = [
        (number, line.strip())
        for number, line in enumerate(text.split("\n"), 1)
        if number >= start and line.strip() and not line.lstrip().startswith(("#", "//"))
    ]
    heading = f"script {quoted(name, 60)}, as data:"
    more = "For more, look_up its name and {}."
    lines = (f"{number} {quoted(line, _LONGEST_LINE)}" for number, line in numbered)
    shown = fitting(lines, budget - cost([heading, more]))
    rest = [more.format(number) for number, _ in numbered[len(shown) :][:1]]
    return [heading, *shown, *rest]
