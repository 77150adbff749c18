"""A process that does the service's work. Unlike a thread, it can be killed at any point."""

import faulthandler
import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any, Generic, TypeVar

from crosstopic.errors import CrosstopicError
from crosstopic.progress import Cancelled, Progress, silent

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")
_SECONDS_BETWEEN_CHECKS = 0.05
_SECONDS_TO_STOP = 1.5  # after this, a process that has not stopped its job is replaced
_SECONDS_PAST_LIMIT = 10  # this long after the time limit a process exits, in case the service was killed
_STOP = None  # the message that asks for the work to stop


class Worker(Generic[Job, Outcome]):
    """Does one job at a time. Jobs and outcomes travel through a pipe, and never through a file."""

    def __init__(self, prepare: Callable[[Progress], Callable[[Job, Progress], Outcome]], seconds: float) -> None:
        """`prepare` runs in each new process, and returns the function that does a job. It must be picklable."""
        self._prepare, self._seconds = prepare, seconds
        self._process: Any = None
        self._is_ready = self._is_closed = False

    def start(self, progress: Progress) -> None:
        """Return once a job would be done at full speed. `progress` is called in the new process."""
        self._replace(progress)
        try:
            self._wait_until_ready()
        except ChildProcessError as error:
            raise CrosstopicError(str(error)) from None
        except EOFError:
            raise CrosstopicError("The service's worker process ended as it started.") from None

    def run(self, job: Job, is_cancelled: Callable[[], bool]) -> Outcome:
        """Return the job's outcome, or raise Cancelled. If the process dies, raise EOFError or OSError."""
        if not self._process.is_alive():
            self._replace()
        self._wait_until_ready()
        deadline = monotonic() + self._seconds
        try:
            self._pipe.send(job)
            while not self._pipe.poll(_SECONDS_BETWEEN_CHECKS):
                if is_cancelled() or monotonic() > deadline:
                    self._stop_job()
                    raise Cancelled
            return self._pipe.recv()
        except (EOFError, OSError):
            self._replace()
            raise

    def close(self) -> None:
        self._is_closed = True
        self._end_process()

    def _stop_job(self) -> None:
        self._pipe.send(_STOP)
        if self._pipe.poll(_SECONDS_TO_STOP):
            self._pipe.recv()
        else:
            self._replace()

    def _end_process(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()

    def _replace(self, progress: Progress = silent) -> None:
        self._end_process()
        if self._is_closed:
            raise EOFError
        context = multiprocessing.get_context("spawn")  # the only start method that every platform has
        self._pipe, child_end = context.Pipe()
        with child_end:
            process = context.Process(target=_work, args=(child_end, self._seconds), daemon=True)
            process.start()
        self._process, self._is_ready = process, False
        self._pipe.send((self._prepare, progress))

    def _wait_until_ready(self) -> None:
        if not self._is_ready:
            if failure := self._pipe.recv():
                self._end_process()
                raise ChildProcessError(failure)  # not the fault of the request that waits
            self._is_ready = True


def _work(pipe: Any, seconds: float) -> None:
    """Run the worker process's main loop, until the service closes its end of the pipe."""

    def stop_if_asked(stage: str, done: int, total: int) -> None:
        if pipe.poll():
            raise Cancelled

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the service, which lets requests finish
    with suppress(EOFError, ConnectionError), open(os.devnull, "w") as nowhere:
        prepare, progress = pipe.recv()
        try:
            do = prepare(progress)
        except CrosstopicError as error:
            pipe.send(str(error))
            return
        pipe.send(None)
        while True:
            if (job := pipe.recv()) is not _STOP:
                faulthandler.dump_traceback_later(seconds + _SECONDS_PAST_LIMIT, file=nowhere, exit=True)
                outcome = None
                with suppress(Cancelled):
                    outcome = do(job, stop_if_asked)
                faulthandler.cancel_dump_traceback_later()
                pipe.send(outcome)
