"""Spreads work over this machine's cores."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import chain, islice
from typing import Any, TypeVar

import numpy  # noqa: F401  Its BLAS must be loaded before it can be found.
from threadpoolctl import ThreadpoolController

Part = TypeVar("Part")
Output = TypeVar("Output")
_NICENESS = 10  # a tenth of the usual share of a busy core
_LIMITS_LOCK = threading.Lock()
_original_limits: list[Any] = []  # one entry for each active run: BLAS's thread counts before the first run


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(work: Callable[[Part], Output], parts: Iterable[Part], threads: int) -> Iterator[Output]:
    """Yield `work(part)` for each part, in order. Few parts are read ahead, to save memory and to stop quickly."""
    parts, waiting = iter(parts), deque[Future[Output]]()
    first = list(islice(parts, threads))
    if len(first) < 2:  # not worth starting a thread
        yield from map(work, chain(first, parts))
        return
    with ThreadPoolExecutor(threads) as pool:
        for part in chain(first, parts):
            waiting.append(pool.submit(work, part))
            if len(waiting) > 2 * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def at_low_priority(work: Callable[[], Output]) -> Output:
    """Return `work()`, which on Linux leaves the cores to other work.

    There a priority belongs to a thread and those that it starts. It cannot be raised again, so the thread is new.
    """
    if sys.platform != "linux":
        return work()
    with ThreadPoolExecutor(1, initializer=os.nice, initargs=(_NICENESS,)) as pool:
        return pool.submit(work).result()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Limit BLAS to one thread inside the block.

    After each product, BLAS's threads busy-wait for 0.1 s on the cores that our threads need. Its rounding also
    depends on the number of threads. The limit may apply to the whole process, so when runs overlap, the last one
    to end restores the value from before the first.
    """
    blas = _blas("scipy.linalg" in sys.modules)
    with _LIMITS_LOCK:
        _original_limits.append(_original_limits[0] if _original_limits else blas.limit())
    try:
        with blas.limit(limits=1):
            yield
    finally:
        with _LIMITS_LOCK, ExitStack() as restoring:
            first = _original_limits.pop()
            if not _original_limits:
                restoring.enter_context(first)


@cache
def _blas(with_scipy: bool) -> ThreadpoolController:
    """Return the loaded BLAS libraries. SciPy brings its own, so they are looked for again once it has."""
    return ThreadpoolController().select(user_api="blas")
