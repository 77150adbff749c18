"""Each worker does one request at a time, and a limited number of requests wait.

Large requests never take all the workers, so small ones pass them.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from queue import LifoQueue

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response

from crosstopic.progress import Cancelled
from crosstopic.service.answering import Call
from crosstopic.service.settings import ServiceSettings
from crosstopic.service.worker import Worker


class Queue:
    def __init__(self, workers: Sequence[Worker[Call, Response]], limits: ServiceSettings) -> None:
        self._limits, self._places = limits, len(workers) + limits.max_waiting
        self._taken = 0  # needs no lock: only the event loop's thread changes it
        # The worker that was used last is the likeliest to remember a request's texts.
        self._idle = LifoQueue[Worker[Call, Response]]()
        for worker in workers:
            self._idle.put(worker)
        self._small = ThreadPoolExecutor(len(workers), "small requests")
        self._large = ThreadPoolExecutor(max(len(workers) - 1, 1), "large requests")

    @contextmanager
    def place(self) -> Iterator[None]:
        """Hold a place in the queue, or raise 503. Take it before reading the body, to limit memory too."""
        if self._taken >= self._places:
            message = (
                f"The service is busy, and its queue of {self._limits.max_waiting:,} is full. Try again soon."
            )
            raise HTTPException(503, message, {"Retry-After": "1"})
        self._taken += 1
        try:
            yield
        finally:
            self._taken -= 1

    async def run(self, call: Call, disconnect: Awaitable[object]) -> Response:
        """Return a worker's reply. If the caller disconnects, a waiting or running call is cancelled."""
        gone = asyncio.ensure_future(disconnect)
        lane = self._large if call.is_large else self._small
        done = asyncio.wrap_future(lane.submit(self._on_idle_worker, call, gone.done))
        try:
            await asyncio.wait((done, gone), return_when=asyncio.FIRST_COMPLETED)
            if not done.done():
                raise ClientDisconnect
            return done.result()
        except Cancelled:
            message = f"The request was stopped at the limit of {self._limits.max_seconds:,} s. Send fewer texts."
            raise HTTPException(413, message) from None
        finally:
            gone.cancel()
            done.cancel()

    def _on_idle_worker(self, call: Call, is_cancelled: Callable[[], bool]) -> Response:
        worker = self._idle.get()
        try:
            return worker.run(call, is_cancelled)
        finally:
            self._idle.put(worker)
