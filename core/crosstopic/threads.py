"""Sharing out this machine's cores."""

import os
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
Made = TypeVar("Made")
_COUNTING = threading.Lock()
_found: list[Any] = []  # for each run under way: the numbers of threads before the first


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(work: Callable[[Part], Made], parts: Iterable[Part], threads: int) -> Iterator[Made]:
    """Like `map`. Parts are taken only as threads come free, so that few are in memory and stopping is quick."""
    parts, waiting = iter(parts), deque[Future[Made]]()
    first = list(islice(parts, threads))
    if len(first) < 2:  # a thread would only cost its start
        yield from map(work, chain(first, parts))
        return
    with ThreadPoolExecutor(threads) as pool:
        for part in chain(first, parts):
            waiting.append(pool.submit(work, part))
            if len(waiting) > 2 * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """After each product, BLAS's own threads spin for a tenth of a second on the cores that our threads need.

    It also rounds by its number of threads. That number may belong to the whole process, and then a run that began
    during another would put back a 1. So the last to end puts back what the first found.
    """
    with _COUNTING:
        _found.append(_found[0] if _found else _blas().limit())
    try:
        with _blas().limit(limits=1):
            yield
    finally:
        with _COUNTING, ExitStack() as restoring:
            first = _found.pop()
            if not _found:
                restoring.enter_context(first)


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
