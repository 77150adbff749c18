"""One request is worked on at a time, and a limited number wait.

The encoder uses every core for one request, so two at once would gain little. In turn, they also cannot disturb
each other through what a process shares, such as the limits on its numerical libraries' threads.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from crosstopic.progress import Progress
from crosstopic.service.settings import ServiceSettings

T = TypeVar("T")


class _Stopped(BaseException):
    """Not an Exception, so that no library on the way takes it for a failure to retry."""


class Queue:
    def __init__(self, limits: ServiceSettings) -> None:
        self._limits, self._taken = limits, 0  # only the event loop's thread counts
        self._worker = ThreadPoolExecutor(1, "clustering")

    @contextmanager
    def place(self) -> Iterator[None]:
        """Taken before a request's body is read, so that the queue bounds the memory too."""
        if self._taken > self._limits.max_waiting:
            message = (
                f"The service is busy, and its queue of {self._limits.max_waiting:,} is full. Try again soon."
            )
            raise HTTPException(503, message, {"Retry-After": "1"})
        self._taken += 1
        try:
            yield
        finally:
            self._taken -= 1

    async def run(self, work: Callable[[Progress], T], departure: Awaitable[object]) -> T:
        """Work whose caller has gone is dropped, or stops at its next report of progress."""
        gone = asyncio.ensure_future(departure)
        done = asyncio.wrap_future(self._worker.submit(self._in_time, work, gone.done))
        try:
            await asyncio.wait((done, gone), return_when=asyncio.FIRST_COMPLETED)
            if not done.done():
                raise ClientDisconnect
            return done.result()
        finally:
            gone.cancel()
            done.cancel()

    def _in_time(self, work: Callable[[Progress], T], is_unwanted: Callable[[], bool]) -> T:
        deadline = monotonic() + self._limits.max_seconds

        def progress(stage: str, done: int, total: int) -> None:
            if is_unwanted() or monotonic() > deadline:
                raise _Stopped

        try:
            return work(progress)
        except _Stopped:
            message = f"The request was stopped at the limit of {self._limits.max_seconds:,} s. Send fewer texts."
            raise HTTPException(413, message) from None
