"""From the text of one script to a `Program`, or to all that is wrong with it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import TypeVar

from uoplugin.razor import program as p
from uoplugin.razor.kinds import number_in
from uoplugin.razor.phrases import Phrases, Unsupported, bare
from uoplugin.razor.reading import Token, Written, decode, statements
from uoplugin.razor.vocabulary import vocabulary
from uoplugin.reflexes.trace import Bookmark
from uoplugin.rules.problems import Mistake, Problem, StackError, Unknown, quote
from uoplugin.rules.stack import digest
from uoplugin.text import OLD_WINDOWS, blank_controls, encoding_of

_I = TypeVar("_I", bound=p.Instruction)

MAX_STATEMENTS = 50_000
MAX_NESTING = 100
MAX_PROBLEMS = 200
LONGEST_SHOWN = 80
"""Characters of a statement, in the trace."""

CLOSERS = {"if": "endif", "while": "endwhile", "for": "endfor", "foreach": "endfor"}
KEYWORDS = (
    *CLOSERS, "elseif", "else", "endif", "endwhile", "endfor", "break", "continue", "stop", "loop",
    "replay", "hotkey", "script",
)  # fmt: skip


@lru_cache(maxsize=64)
def compile_script(source: bytes | str, file: str, first_line: int = 1) -> p.Program:
    """Raises `StackError`. The scripts that it names are not looked for."""
    starters = {*vocabulary().commands, *KEYWORDS}
    try:
        written = list(islice(statements(decode(source), first_line, starters), MAX_STATEMENTS + 1))
        if len(written) > MAX_STATEMENTS:
            limit = f"the limit of {MAX_STATEMENTS:,}"
            raise Mistake(f"there are more statements than {limit}", written[-1].line)
    except Mistake as mistake:
        raise StackError([Problem(file, mistake.line or first_line, str(mistake))]) from None
    program = _Compiler(file, written).program()
    is_guessed = isinstance(source, bytes) and encoding_of(source) == OLD_WINDOWS
    if is_guessed and (unsure := next((each for each in written if not each.text.isascii()), None)):
        advice = f"this is read as {quote(unsure.text)}; if that is wrong, save the file as UTF-8"
        return replace(program, warnings=(Problem(file, unsure.line, advice), *program.warnings))
    return program


@dataclass(eq=False)
class _Block:
    keyword: str
    opener: Written
    start: int
    """Where a loop goes round to."""
    suspect: Written
    """Should it stay open, the indentation says that this is the block that lacks its end."""
    branch: p.Instruction | None = None
    """It jumps to the next `elseif` or `else`."""
    exits: list[p.Instruction] = field(default_factory=list)
    else_line: int = 0


class _Compiler:
    def __init__(self, file: str, written: Sequence[Written]) -> None:
        self._file = file
        self._written = written
        self._phrases = Phrases(written, KEYWORDS, self._warn)
        self._code: list[p.Instruction] = []
        self._blocks: list[_Block] = []
        self._problems: list[Problem] = []
        self._warnings: list[Problem] = []
        self._reported: set[object] = set()

    def program(self) -> p.Program:
        for each in self._written:
            self._at = each
            self._noting(self._statement)
        for block in self._blocks:
            self._unclosed(block)
        if self._problems:
            raise self._error()
        phrases = self._phrases
        return p.Program(
            self._file,
            tuple(self._code),
            len(self._written),
            digest([tuple(map(tuple, each.tokens)) for each in self._written]),
            frozenset(filter(None, phrases.permissions)),
            frozenset(phrases.mentions),
            tuple(self._warnings[:MAX_PROBLEMS]),
        )

    def _statement(self) -> None:
        first, *rest = self._at.tokens
        match first.text:
            case "if" | "while" | "for" | "foreach":
                self._open(first.text, rest)
            case "elseif" | "else":
                self._alternative(first.text, rest)
            case "endif" | "endwhile" | "endfor":
                self._close(first.text)
                _nothing_after(first, rest)
            case "break" | "continue":
                self._leave(first.text)
                _nothing_after(first, rest)
            case "loop" | "replay":
                self._emit(p.Jump, leaks=True)
                _nothing_after(first, rest)
            case "stop":
                self._emit(p.End)
                _nothing_after(first, rest)
            case word if bare(word) == "hotkey":
                self._hotkey(_name_after(first, rest), quiet=word.startswith("@"))
            case word if bare(word) == "script":
                self._emit(p.Play, name=_name_after(first, rest))
            case _:
                self._emit(p.Do, phrase=self._phrases.command(self._at.tokens))

    def _hotkey(self, name: str, *, quiet: bool) -> None:
        if (script := p.played_by(name)) is not None:
            self._emit(p.Play, name=script)
        else:
            self._phrases.hotkey(name)
            self._emit(p.Press, name=name, quiet=quiet)

    # Blocks

    def _open(self, keyword: str, rest: Sequence[Token]) -> None:
        if len(self._blocks) == MAX_NESTING:
            self._add(self._at.line, f"blocks are nested deeper than the limit of {MAX_NESTING}")
            raise self._error()
        if keyword != "if":
            self._emit(p.Enter)
        block = _Block(keyword, self._at, len(self._code), self._at)
        self._blocks.append(block)
        block.branch = self._heading(keyword, rest)

    def _heading(self, keyword: str, rest: Sequence[Token]) -> p.Instruction:
        match keyword, [token.text for token in rest]:
            case "if", _:
                return self._emit(p.Branch, condition=self._phrases.condition(rest))
            case "while", _:
                return self._emit(p.While, condition=self._phrases.condition(rest))
            case "for", [times] if isinstance(number_in(times), int) or times.isidentifier():
                return self._emit(p.For, times=times)
            case "foreach", [variable, "in", name]:
                return self._emit(p.ForEach, variable=variable, list_name=name)
        raise Mistake("write `for 10` for so many rounds, or `foreach name in list`")

    def _alternative(self, keyword: str, rest: Sequence[Token]) -> None:
        block = self._innermost(keyword, "endif")
        if block.else_line:
            raise Mistake(f"`{keyword}` cannot follow the `else` on line {block.else_line}")
        block.exits.append(self._emit(p.Jump, lands_at=len(self._blocks)))
        if block.branch:
            block.branch.target, block.branch = len(self._code), None
        if keyword == "elseif":
            block.branch = self._emit(p.Branch, condition=self._phrases.condition(rest))
            return
        if rest and rest[0].text == "if":
            raise Mistake("write `elseif` as one word")
        block.else_line = self._at.line
        _nothing_after(self._at.tokens[0], rest)

    def _close(self, keyword: str) -> None:
        block = self._innermost(keyword, keyword)
        if block.keyword != "if":
            self._emit(p.Jump, target=block.start, lands_at=len(self._blocks))
        self._blocks.pop()
        outer = self._blocks[-1] if self._blocks else None
        if outer and outer.suspect is outer.opener and self._at.indent < block.opener.indent:
            outer.suspect = block.suspect
        for jump in filter(None, (block.branch, *block.exits)):
            jump.target = len(self._code)
        if block.keyword == "if":
            self._emit(p.Jump, target=len(self._code) + 1, lands_at=len(self._blocks))

    def _innermost(self, keyword: str, closer: str) -> _Block:
        """Of those that `closer` ends. Any inside it have been left open."""
        if not any(CLOSERS[block.keyword] == closer for block in self._blocks):
            raise Mistake(f"`{keyword}` has no `{closer.removeprefix('end')}` before it")
        while CLOSERS[self._blocks[-1].keyword] != closer:
            self._unclosed(self._blocks.pop())
        return self._blocks[-1]

    def _leave(self, keyword: str) -> None:
        loop = next((block for block in self._blocks[::-1] if block.keyword != "if"), None)
        if loop is None and keyword == "continue":
            raise Mistake("`continue` is outside any loop; `replay` starts the script again")
        if loop is None:  # Razor looks for the loop's end as far as the script's.
            self._emit(p.End)
            return
        outside = self._blocks.index(loop)
        if keyword == "break":
            is_in_if = loop is not self._blocks[-1]
            loop.exits.append(self._emit(p.Jump, lands_at=outside, leaks=is_in_if))
        else:
            self._emit(p.Jump, target=loop.start, lands_at=outside + 1)

    def _unclosed(self, block: _Block) -> None:
        keyword = block.suspect.tokens[0].text
        self._add(block.suspect.line, f"this `{keyword}` has no `{CLOSERS[keyword]}`")

    # Output

    def _emit(self, kind: Callable[..., _I], **fields: object) -> _I:
        shown = blank_controls(self._at.text[:LONGEST_SHOWN])
        instruction = kind(Bookmark(self._file, self._at.line, shown), len(self._blocks), **fields)
        self._code.append(instruction)
        return instruction

    def _noting(self, read: Callable[[], None]) -> None:
        """A word that we lack is reported once, where it first stands."""
        try:
            read()
        except Mistake as mistake:
            is_word = isinstance(mistake, Unknown | Unsupported)
            if not (is_word and mistake.args in self._reported):
                self._reported.add(mistake.args)
                self._add(self._at.line, str(mistake))

    def _warn(self, message: str) -> None:
        self._warnings.append(Problem(self._file, self._at.line, message))

    def _add(self, line: int, message: str) -> None:
        is_full = len(self._problems) == MAX_PROBLEMS
        shown = "there are more problems; mend these first" if is_full else message
        self._problems.append(Problem(self._file, line, shown))
        if is_full:
            raise self._error()

    def _error(self) -> StackError:
        return StackError(sorted(self._problems, key=lambda problem: problem.line))


def _nothing_after(keyword: Token, rest: Sequence[Token]) -> None:
    if rest:
        raise Mistake(f"nothing may follow `{keyword.text}`; found {quote(rest[0].text)}")


def _name_after(keyword: Token, rest: Sequence[Token]) -> str:
    if len(rest) != 1:
        raise Mistake(f"`{bare(keyword.text)}` takes one name, in quotes if it has spaces")
    return rest[0].text
