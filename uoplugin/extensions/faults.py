"""Words for what went wrong in a user's code, and where."""

import inspect
from collections.abc import Callable
from traceback import TracebackException, walk_tb

from uoplugin.errors import UserError
from uoplugin.extensions.guard import Exited, TooSlow
from uoplugin.extensions.sources import Source
from uoplugin.rules.problems import Mistake, sentence

LONGEST_CAUSE = 200


def describe(error: BaseException, source: Source, line: int = 1) -> str:
    """`file:line: cause`, with the last line of the user's that the error passed through."""
    label = source.label
    places = [(f.f_code.co_filename, number) for f, number in walk_tb(error.__traceback__)]
    if isinstance(error, Mistake) and error.line:
        places.append((str(source.path), error.line))
    elif isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1))
    for filename, number in places:
        if own := source.label_of(filename):
            label, line = own, number or line
    return f"{label}:{line}: {cause(error)}"


def cause(error: BaseException) -> str:
    """One sentence, also for an error whose `__str__` raises."""
    text = str(TracebackException.from_exception(error, limit=0))
    if isinstance(error, SyntaxError):
        text = f"{type(error).__name__}: {error.msg}"
    elif not isinstance(error, Mistake | UserError | TooSlow | Exited):
        text = f"{type(error).__name__}: {text}"
    return sentence(" ".join(text[:LONGEST_CAUSE].split()))


def first_line(function: Callable[..., object], source: Source) -> int:
    """1 if the file does not define it."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return int(code.co_firstlineno) if code and code.co_filename == str(source.path) else 1
