"""Giving the outcome of a job to another thread that waits for it."""

from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")


def fulfil(future: Future[T], job: Callable[[], T]) -> None:
    """The job is not run if the future has been cancelled or has failed already."""
    with suppress(InvalidStateError):  # That may happen while it runs, too.
        try:
            if not future.done():
                future.set_result(job())
        except Exception as error:
            future.set_exception(error)
