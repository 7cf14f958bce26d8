"""Words for what went wrong in a user's code, and where."""

import inspect
import traceback
from collections.abc import Callable

from uoplugin.errors import UserError
from uoplugin.extensions.guard import Exited, TooSlow
from uoplugin.extensions.sources import Source
from uoplugin.rules.problems import Mistake

LONGEST_CAUSE = 200


def describe(error: BaseException, source: Source, line: int = 1) -> str:
    """`file:line: cause`, with the last line of this file that the error passed through."""
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == str(source.path):
            line = number or line
    if isinstance(error, Mistake):
        line = error.line or line
    elif isinstance(error, SyntaxError) and error.filename == str(source.path):
        line = error.lineno or line
    return f"{source.label}:{line}: {cause(error)}"


def cause(error: BaseException) -> str:
    if isinstance(error, Mistake | UserError | TooSlow | Exited):
        text = str(error)
    elif isinstance(error, SyntaxError):
        text = f"{type(error).__name__}: {error.msg}"
    else:
        text = f"{type(error).__name__}: {error}"
    return " ".join(text[:LONGEST_CAUSE].split()).rstrip(".:")


def first_line(function: Callable[..., object]) -> int:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return int(code.co_firstlineno) if code else 1
