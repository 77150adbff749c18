"""Work that can be spread over several machines, by Dask."""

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
Made = TypeVar("Made")
_MOST_THREADS = 8  # each holds a part in memory
_SECONDS_TO_CONNECT = 10
_SECONDS_WITHOUT_WORKERS = 60  # long enough for one that died to be started again
_WAITING_A_THREAD = 2  # parts, so that no thread idles while its next one travels
# Dask would advise scattering the shared value, but what is scattered is lost with the workers that hold it.
_CONFIG = {"distributed.admin.large-graph-warning-threshold": "1 GB"}


class Workers(Protocol):
    def __call__(
        self, work: Callable[[Shared, Part], Made], shared: Shared, parts: Iterable[Part]
    ) -> Iterator[Made]:
        """`work(shared, part)` for each part, in their order."""


def here(work: Callable[[Shared, Part], Made], shared: Shared, parts: Iterable[Part]) -> Iterator[Made]:
    return in_threads(partial(work, shared), parts, min(cores(), _MOST_THREADS))


@contextmanager
def workers_of(scheduler: str, progress: Progress) -> Iterator[Workers]:
    """Those of the Dask scheduler at this address; without one, this process."""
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
    """If a worker dies, Dask gives its parts to another."""

    def __init__(self, client: Any, progress: Progress) -> None:
        self._client, self._progress = client, progress

    def __call__(
        self, work: Callable[[Shared, Part], Made], shared: Shared, parts: Iterable[Part]
    ) -> Iterator[Made]:
        waiting: deque[Any] = deque()
        with self._explained():
            most = _WAITING_A_THREAD * max(sum(self._client.nthreads().values()), 1)
            sent = self._submit(_if_released_alike, version("crosstopic"), shared)
        for part in parts:
            waiting.append(self._submit(work, sent, part))
            if len(waiting) > most:
                yield self._outcome(waiting.popleft())
        while waiting:
            yield self._outcome(waiting.popleft())

    def _submit(self, work: Callable[..., Any], *arguments: Any) -> Any:
        with self._explained():
            return self._client.submit(work, *arguments, key=f"crosstopic-{uuid4().hex}")

    def _outcome(self, future: Any) -> Any:
        deserted = 0
        while deserted < _SECONDS_WITHOUT_WORKERS:
            with self._explained():
                with suppress(TimeoutError):
                    return future.result(timeout=1)
                deserted = 0 if self._client.nthreads() else deserted + 1
            if deserted:
                self._progress("Waiting for a Dask worker", 0, 1)
        raise CrosstopicError("The Dask scheduler has no workers. Start one, or leave `scheduler` out.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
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


def _if_released_alike(ours: str, shared: Shared) -> Shared:
    if (theirs := version("crosstopic")) != ours:
        raise CrosstopicError(f"A Dask worker has Crosstopic {theirs}, and this machine {ours}. They must match.")
    return shared
