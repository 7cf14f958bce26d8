"""Taking times, and printing them as the Markdown tables of the docs."""

import statistics
import time
from collections.abc import Callable, Collection


def seconds_for(job: Callable[[], object]) -> float:
    """Of this thread's processor time, which waiting for a busy machine does not add to."""
    began = time.thread_time()
    job()
    return time.thread_time() - began


def median_seconds(job: Callable[[], object], rounds: int) -> float:
    return statistics.median(seconds_for(job) for _ in range(rounds))


def percentile(values: Collection[float], percent: float) -> float:
    """One of the values: with few, a high percentile is the worst."""
    return sorted(values)[min(int(len(values) * percent / 100), len(values) - 1)]


def print_heading(*columns: str) -> None:
    print()
    print_row(*columns)
    print("|---" * len(columns) + "|")


def print_row(*cells: object) -> None:
    print("|", " | ".join(str(cell).replace("|", "\\|") for cell in cells), "|", flush=True)
