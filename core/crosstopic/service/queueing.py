"""One request is worked on at a time, and a limited number wait.

The encoder uses every core for one request, so two at once would gain little.
"""

import asyncio
from collections.abc import Awaitable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response

from crosstopic.progress import Cancelled
from crosstopic.service.answering import Call
from crosstopic.service.settings import ServiceSettings
from crosstopic.service.worker import Worker


class Queue:
    def __init__(self, worker: Worker[Call, Response], limits: ServiceSettings) -> None:
        self._worker, self._limits = worker, limits
        self._taken = 0  # needs no lock: only the event loop's thread changes it
        self._in_turn = ThreadPoolExecutor(1, "waiting for the worker")

    @contextmanager
    def place(self) -> Iterator[None]:
        """Hold a place in the queue, or raise 503. Take it before reading the body, to limit memory too."""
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

    async def run(self, call: Call, disconnect: Awaitable[object]) -> Response:
        """Return the worker's reply. If the caller disconnects, a waiting or running call is cancelled."""
        gone = asyncio.ensure_future(disconnect)
        done = asyncio.wrap_future(self._in_turn.submit(self._worker.run, call, gone.done))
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
