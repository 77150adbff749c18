"""Runs work in this process's threads, or on several machines through Dask."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from typing import Any, Protocol, TypeVar
from uuid import uuid4

from crosstopic.errors import CrosstopicError, ServiceError, missing_extra
from crosstopic.progress import Progress
from crosstopic.threads import cores, in_threads

Shared = TypeVar("Shared")
Part = TypeVar("Part")
Output = TypeVar("Output")
_MOST_THREADS = 8  # each thread holds a part in memory
_SECONDS_TO_CONNECT = 10
_SECONDS_WITHOUT_WORKERS = 60  # long enough for one that died to be started again
_QUEUED_PARTS_PER_THREAD = 2  # so that no thread is idle while its next part is sent
# Hides Dask's advice to scatter the shared value. Scattered data is lost when the workers that hold it die.
_CONFIG = {"distributed.admin.large-graph-warning-threshold": "1 GB"}


class Workers(Protocol):
    def __call__(
        self, work: Callable[[Shared, Part], Output], shared: Shared, parts: Iterable[Part]
    ) -> Iterator[Output]:
        """Yield `work(shared, part)` for each part, in the order of the parts."""


def here(work: Callable[[Shared, Part], Output], shared: Shared, parts: Iterable[Part]) -> Iterator[Output]:
    return in_threads(partial(work, shared), parts, min(cores(), _MOST_THREADS))


@contextmanager
def workers_of(scheduler: str, progress: Progress) -> Iterator[Workers]:
    """Yield the workers of the Dask scheduler at this address, or this process's threads if it is empty."""
    if not scheduler:
        yield here
        return
    try:
        import dask
        from distributed import Client
    except ImportError as error:
        raise missing_extra("A Dask cluster", "dask") from error
    from crosstopic.network.http import within

    connect = partial(Client, scheduler, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    try:  # at another kind of server, such as Dask's own dashboard, the client would wait for ever
        client = within(2 * _SECONDS_TO_CONNECT, "It", connect)
    except (OSError, ValueError, ServiceError) as error:
        raise CrosstopicError(f"No Dask scheduler answers at {scheduler}. Check `scheduler`.") from error
    try:
        with dask.config.set(_CONFIG):
            yield _Dask(client, progress)
    finally:
        client.close()


class _Dask:
    """Workers on a Dask cluster. If a worker dies, Dask gives its parts to another."""

    def __init__(self, client: Any, progress: Progress) -> None:
        self._client, self._progress = client, progress

    def __call__(
        self, work: Callable[[Shared, Part], Output], shared: Shared, parts: Iterable[Part]
    ) -> Iterator[Output]:
        waiting: deque[Any] = deque()
        with self._clear_errors():
            most = _QUEUED_PARTS_PER_THREAD * max(sum(self._client.nthreads().values()), 1)
            sent = self._submit(_require_same_version, version("crosstopic"), shared)
        for part in parts:
            waiting.append(self._submit(work, sent, part))
            if len(waiting) > most:
                yield self._result(waiting.popleft())
        while waiting:
            yield self._result(waiting.popleft())

    def _submit(self, work: Callable[..., Any], *arguments: Any) -> Any:
        with self._clear_errors():
            return self._client.submit(work, *arguments, key=f"crosstopic-{uuid4().hex}")

    def _result(self, future: Any) -> Any:
        seconds_without_workers = 0
        while seconds_without_workers < _SECONDS_WITHOUT_WORKERS:
            with self._clear_errors():
                with suppress(TimeoutError):
                    return future.result(timeout=1)
                seconds_without_workers = 0 if self._client.nthreads() else seconds_without_workers + 1
            if seconds_without_workers:
                self._progress("Waiting for a Dask worker", 0, 1)
        raise CrosstopicError("The Dask scheduler has no workers. Start one, or leave `scheduler` out.")

    @contextmanager
    def _clear_errors(self) -> Iterator[None]:
        from distributed.comm import CommClosedError

        try:
            yield
        except CrosstopicError:
            raise
        except Exception as error:  # whatever went wrong on another machine is raised here
            # Dask cancels all parts when it loses the scheduler.
            if isinstance(error, CancelledError | CommClosedError) or self._client.status != "running":
                message = "The connection to the Dask scheduler was lost. Check that it runs, and try again."
            else:
                message = f"The work failed on the Dask cluster: {error!r}."
                if "No module named" in str(error) or "deserializ" in str(error):
                    message += " Its scheduler and workers need Crosstopic too."
            raise CrosstopicError(message) from error


def _require_same_version(ours: str, shared: Shared) -> Shared:
    if (theirs := version("crosstopic")) != ours:
        raise CrosstopicError(f"A Dask worker has Crosstopic {theirs}, and this machine {ours}. They must match.")
    return shared
