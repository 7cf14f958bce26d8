"""What a process holds and what a home takes. It needs glibc, and imports nothing of ours."""

import ctypes
import gc
import math
import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

Sample = dict[str, float]

MEMORY, BLOCKS, OBJECTS = "memory, kB", "allocated blocks", "objects"
THREADS, HANDLES, MAPPINGS = "threads", "handles", "mappings"
C_HEAP, C_HEAP_FREED = "C heap in use, kB", "C heap freed but held, kB"
LOOSE, KIND = "loose files, kB", "objects: "
CLOSING_PATIENCE = 30
SPARE_THREADS = 2
"""A hook, a verb and an import share one thread until they first happen to run at once."""


class _Heap(ctypes.Structure):
    """glibc's `mallinfo2`."""

    _NAMES = "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost"
    _fields_ = [(name, ctypes.c_size_t) for name in _NAMES.split()]


_heap = ctypes.CFUNCTYPE(_Heap)(("mallinfo2", ctypes.CDLL(None)))


def of_this_process() -> Sample:
    """Objects are those that the collector tracks, in all and by kind. Blocks are all Python's."""
    gc.collect()
    process = Path("/proc/self")
    resident_pages = int((process / "statm").read_text().split()[1])
    kinds = Counter(map(type, gc.get_objects()))
    names: Counter[str] = Counter()
    for kind, count in kinds.items():
        names[KIND + kind.__name__] += count
    return {
        MEMORY: resident_pages * os.sysconf("SC_PAGE_SIZE") / 1000,
        C_HEAP: ((heap := _heap()).uordblks + heap.hblkhd) / 1000,
        C_HEAP_FREED: heap.fordblks / 1000,
        BLOCKS: sys.getallocatedblocks(),
        OBJECTS: kinds.total() + gc.get_freeze_count(),
        THREADS: len(list((process / "task").iterdir())),
        HANDLES: len(list((process / "fd").iterdir())),
        MAPPINGS: (process / "maps").read_bytes().count(b"\n"),
        **names,
    }


def of_home(home: Path) -> Sample:
    """The size of each of its folders."""
    sizes: Counter[str] = Counter()
    for folder, _, files in os.walk(home):
        parts = Path(folder).relative_to(home).parts
        sizes[f"{parts[0]}, kB" if parts else LOOSE] += sum(
            _size(Path(folder, name)) for name in files
        )
    return {name: size / 1000 for name, size in sizes.items() if size}


def settled(take: Callable[[], Sample]) -> Iterator[Sample]:
    """A sample that has gained handles or threads is taken again, since only a leak lasts."""
    most = {HANDLES: math.inf, THREADS: math.inf}
    while True:
        deadline, sample = time.monotonic() + CLOSING_PATIENCE, take()
        while any(sample[name] > most[name] for name in most) and time.monotonic() < deadline:
            time.sleep(0.1)
            sample = take()
        most = {HANDLES: sample[HANDLES], THREADS: sample[THREADS] + SPARE_THREADS}
        yield sample


def in_brief(sample: Sample) -> str:
    return "; ".join(f"{name} {sample[name]:,.0f}" for name in (MEMORY, BLOCKS, THREADS, HANDLES))


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:  # It was a temporary file.
        return 0
