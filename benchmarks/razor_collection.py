"""How many public Razor scripts pass `check`, and what stops the others.

`python -m benchmarks.razor_collection FOLDER`, where the folder is a clone of
github.com/jaseowns/uo_outlands_razor_scripts.
"""

import argparse
import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, takewhile
from pathlib import Path

from benchmarks.figures import print_heading, print_row
from uoplugin.razor.compiler import compile_script
from uoplugin.razor.phrases import JOINERS, OPERATORS, bare
from uoplugin.razor.reading import Token, decode, statements
from uoplugin.rules.problems import Mistake, StackError

# Our findings that are errors in Razor too, though it finds most only when it gets there.
REJECTED_BY_RAZOR = re.compile(
    r"unknown (command|expression)|has no `|cannot follow|nothing may follow|lacks its"
    r"|not a text file|`continue` is outside"
)
_NAMES_MORE = re.compile(
    r"(?i)@?(script|organize|restock|dress|hotkey .(play script|dress:|(organizer|restock) agent))"
)
_NAMES_A_WORD = re.compile(r"not supported|unknown (hotkey|skill|spell|layer)")

OUTLANDS_COMMANDS = {"findtypelist", "setskill", "warmode"}
OUTLANDS_EXPRESSIONS = {
    "atlist", "bandaging", "casting", "cooldown", "counttype", "find", "findlayer", "findtypelist",
    "gumpexists", "hue", "ingump", "noto", "pvp",
}  # fmt: skip
SEARCHES = {"findtype", "dclicktype", "usetype", "targettype"}
SOURCES_OF_CE = {"true", "false", "backpack"}


@dataclass(frozen=True)
class Verdict:
    is_ce: bool
    problems: frozenset[str] = frozenset()
    """The kinds of finding that keep it from running."""
    is_rejected_by_razor: bool = False
    has_surplus: bool = False
    """It has words that Razor passes over, as we do."""
    needs_more: bool = False
    """It names another script, or an agent or outfit, which its user has to supply."""
    asks_in_vain: bool = False
    """It asks about a cooldown that it never starts."""


def distinct_scripts(folder: Path) -> list[Path]:
    """Every `.razor` file and both sites' backups; one of those that differ only in comments."""
    distinct: dict[tuple[str, ...], Path] = {}
    for path in sorted(folder.rglob("*")):
        if path.is_file() and (path.suffix == ".razor" or path.parent.name == "script"):
            lines = map(str.strip, path.read_text("utf-8-sig", "replace").splitlines())
            code = tuple(line for line in lines if line and not line.startswith(("#", "//")))
            distinct.setdefault(code, path)
    return [path for code, path in distinct.items() if code]


def judge(path: Path) -> Verdict:
    source = path.read_bytes()
    try:
        program = compile_script(source, path.name)
    except StackError as error:
        messages = [problem.message for problem in error.problems]
        is_rejected = any(map(REJECTED_BY_RAZOR.search, messages))
        return Verdict(_is_ce(source), frozenset(map(_kind, messages)), is_rejected)
    needs_more = any(_NAMES_MORE.match(each.bookmark.text) for each in program.instructions)
    has_surplus = any("has no effect" in each.message for each in program.warnings)
    in_vain = any("is always 0" in each.message for each in program.warnings)
    return Verdict(
        _is_ce(source), has_surplus=has_surplus, needs_more=needs_more, asks_in_vain=in_vain
    )


def _kind(message: str) -> str:
    finding = re.split("[;:] ", message)[0]
    if _NAMES_A_WORD.search(finding):
        return finding.casefold()
    return re.sub(r"^`[^`]*`( and `[^`]*`)?|(?<=unknown word) `.*", "…", finding)


def _is_ce(source: bytes) -> bool:
    """Whether it does without Outlands' words and forms of search."""
    try:
        written = [each.tokens for each in statements(decode(source), 1, ())]
    except Mistake:
        return True
    for tokens in written:
        if tokens[0].text not in ("if", "elseif", "while"):
            phrases, outlands = [list(tokens)], OUTLANDS_COMMANDS
        else:
            phrases, outlands = _clauses(tokens[1:]), OUTLANDS_EXPRESSIONS
        if not all(_is_phrase_of_ce([t.text for t in each], outlands) for each in phrases if each):
            return False
    return True


def _clauses(tokens: tuple[Token, ...]) -> list[list[Token]]:
    parts = groupby(tokens, lambda token: token.is_among((*JOINERS, "not")))
    return [
        list(takewhile(lambda token: not token.is_among(OPERATORS), part))
        for is_joiner, part in parts
        if not is_joiner
    ]


def _is_phrase_of_ce(words: list[str], outlands: set[str]) -> bool:
    name, arguments = bare(words[0]), words[1:]
    if name in SEARCHES and arguments:
        type_, *where = arguments
        return "|" not in type_ and len(where) <= 2 and SOURCES_OF_CE.issuperset(where[:1])
    return name not in outlands and not (name == "dead" and arguments)


def _print_counts(title: str, verdicts: list[Verdict]) -> None:
    passed = [each for each in verdicts if not each.problems]
    warned = sum(each.has_surplus for each in passed)
    naming = sum(each.needs_more for each in passed)
    share = f"{len(passed) / max(len(verdicts), 1):.1%}"
    print_row(title, f"{len(verdicts):,}", f"{len(passed):,}", share, warned, naming)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    verdicts = list(map(judge, distinct_scripts(parser.parse_args().folder)))
    sound = [each for each in verdicts if not each.is_rejected_by_razor]
    print_heading(
        "Scripts", "Count", "Pass", "Share", "With words passed over", "Naming a script or agent"
    )
    _print_counts("All that are distinct", verdicts)
    _print_counts("Within Razor CE's language", [each for each in verdicts if each.is_ce])
    _print_counts("All, but for those with an error by Razor's own rules", sound)
    _print_counts("Within CE's, but for those", [each for each in sound if each.is_ce])

    unaided = [each for each in verdicts if not (each.problems or each.asks_in_vain)]
    for title, count in {
        "and start each cooldown that they ask about": len(unaided),
        "and also name no script or agent": sum(not each.needs_more for each in unaided),
    }.items():
        print(f"\n{count:,} pass {title}: {count / max(len(verdicts), 1):.1%}.")

    costs = Counter(kind for each in sound for kind in each.problems)
    alone = Counter(kind for each in sound if len(each.problems) == 1 for kind in each.problems)
    print_heading("What stops a script that has no such error", "Scripts", "By itself")
    for kind, count in sorted(costs.items(), key=lambda cost: (-cost[1], cost[0])):
        print_row(kind, count, alone[kind])


if __name__ == "__main__":
    main()
