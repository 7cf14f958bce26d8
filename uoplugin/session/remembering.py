"""`@memory` and `@forget NAME`. The archive's thread does the work, so the reflexes never wait."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from uoplugin.errors import UserError
from uoplugin.life.memory.dossiers import Dossiers, forgotten
from uoplugin.wording import quoted

if TYPE_CHECKING:
    from uoplugin.session.session import Session

T = TypeVar("T")

MOST_LINES_SHOWN = 20


def show(session: "Session", name: str) -> None:
    def shortened(lines: list[str]) -> list[str]:
        if (more := len(lines) - MOST_LINES_SHOWN) > 0:
            return [*lines[:MOST_LINES_SHOWN], f"...and {more} more: `uoplugin memory` has all."]
        return lines or [_nothing_about(name) if name else "Nobody is remembered yet."]

    _tell(session, lambda kept: kept.show(name) if name else kept.people(), shortened)


def forget(session: "Session", name: str) -> None:
    _tell(
        session,
        lambda kept: kept.forget(name),
        lambda count: [forgotten(name, count) if count else _nothing_about(name)],
    )


def _tell(
    session: "Session", ask: Callable[[Dossiers], Future[T]], in_words: Callable[[T], list[str]]
) -> None:
    def tell(answer: Future[T]) -> None:
        try:
            lines = in_words(answer.result())
        except UserError as error:
            lines = [str(error)]
        for line in lines:
            session.core.tell(line)

    if life := session.core.life:
        ask(life.society.dossiers).add_done_callback(lambda done: session.post(lambda: tell(done)))
    else:
        session.core.tell(f"Only a `persona` remembers people. Set one in {session.home.settings}")
        session.core.tell("@forget with no name drops the mind's goal.")


def _nothing_about(name: str) -> str:
    return f"Nothing is kept about {quoted(name)}. @memory lists those who are remembered."
