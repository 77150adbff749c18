"""Sharing out this machine's cores."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ContextDecorator, ExitStack
from functools import cache
from itertools import chain, islice
from typing import TypeVar

import numpy  # noqa: F401  Its BLAS must be loaded before it can be found.
from threadpoolctl import ThreadpoolController

Part = TypeVar("Part")
Made = TypeVar("Made")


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


class _OneBlasThread(ContextDecorator):
    """After each product, BLAS's own threads spin for a tenth of a second on the cores that our threads need.

    It also rounds by its number of threads. That number belongs to the whole process, so runs that overlap are
    counted, and the last one to end puts it back.
    """

    def __init__(self) -> None:
        self._lock, self._users, self._undo = threading.Lock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._undo.enter_context(_libraries().limit(limits=1, user_api="blas"))
            self._users += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._undo.close()


one_blas_thread = _OneBlasThread()
_libraries = cache(ThreadpoolController)
