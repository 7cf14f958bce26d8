"""Text with fields to fill in: `Well met, {it.name}.`"""

import re
from typing import Any

from uoplugin.rules import kinds
from uoplugin.rules.context import Context
from uoplugin.rules.expression import Expression
from uoplugin.rules.problems import Mistake, quote
from uoplugin.rules.scope import Scope, Unavailable
from uoplugin.rules.terms import COMMAND_PREFIXES, Typed
from uoplugin.rules.values import printable

MAX_LENGTH = 1000

_BRACES = re.compile(r"(\{\{|\}\}|\{[^{}]*\}|[{}])")
_LEADING_SIGNS = re.compile(r"^[\W_]+")


class Template:
    def __init__(self, source: str, context: Context) -> None:
        """Raises `Mistake`."""
        if len(source) > MAX_LENGTH:
            raise Mistake(f"the text is longer than the limit of {MAX_LENGTH} characters")
        self.source = printable(source).strip()
        self._parts = [_part(piece, context) for piece in _BRACES.split(self.source) if piece]
        fixed = [part for part in self._parts if isinstance(part, str)]
        (only, *others) = self._parts or [""]
        self._only = only if isinstance(only, Expression) and not others else None
        self.typed = Typed("".join(fixed)) if len(fixed) == len(self._parts) else None
        """The whole text, if nothing is filled in."""
        self.has_reply = any(
            isinstance(part, Expression) and part.term.kind is kinds.Reply for part in self._parts
        )
        if not self.source:
            raise Mistake("expected text, found nothing that can be shown")
        if self.typed is None and self.source.startswith(COMMAND_PREFIXES):
            raise Mistake(
                f"text that starts with `{self.source[0]}` is a command to the shard, "
                "and nothing may be filled into one"
            )

    @property
    def canonical(self) -> str:
        return repr([part if isinstance(part, str) else [part.canonical] for part in self._parts])

    def fill(self, scope: Scope) -> str:
        if self.typed is not None:
            return self.typed
        # What an author typed keeps its keywords on its way through a parameter or a variable.
        if self._only and isinstance(value := self._only.evaluate(scope), Typed):
            return value
        text = ""
        for part in self._parts:
            text += part if isinstance(part, str) else _field(part, scope, first=not text.strip())
        return text.strip()[:MAX_LENGTH]


def without_fields(text: str) -> str:
    """The source of a template that gives this very text."""
    return text.replace("{", "{{").replace("}", "}}")


def _part(piece: str, context: Context) -> str | Expression:
    if piece in ("{{", "}}"):
        return piece[0]
    if piece in ("{", "}") or (not piece.strip("{} ") and piece.startswith("{")):
        raise Mistake(
            f"{quote(piece)} is not a field such as `{{it.name}}`; double a brace to say it"
        )
    if not piece.startswith("{"):
        return piece
    field = Expression(piece[1:-1], context)
    if field.term.kind is kinds.Reply and not context.is_spoken:
        raise Mistake('the mind\'s reply can only be said, as in `say: "{reply}"`')
    if kinds.is_group(field.term.kind):
        raise Mistake(f"{quote(field.source)} is a group; use `count` or `nearest` on it")
    return field


def _field(field: Expression, scope: Scope, *, first: bool) -> str:
    value: Any = field.evaluate(scope)
    if value is None:
        raise Unavailable(f"{field.source} is nothing just now")
    text = printable(kinds.show(value))
    # A stranger named `[add gold` must not start a command.
    return _LEADING_SIGNS.sub("", text) if first and field.term.kind is not float else text
