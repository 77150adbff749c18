"""Runs long work in a thread that continues across Streamlit's reruns, with a progress bar and Cancel."""

import threading
from collections.abc import Callable
from time import monotonic
from typing import Any, TypeVar

import streamlit as st

from crosstopic.errors import CrosstopicError, LanguageRefused, ServiceError
from crosstopic.progress import Cancelled, Progress
from crosstopic_dashboard.components import text
from crosstopic_dashboard.pace import Pace
from crosstopic_dashboard.state import State, current

T = TypeVar("T")
_SECONDS_BEFORE_BAR = 0.3  # work that ends sooner shows no progress bar
_POLL_SECONDS = 0.4


class _Job(threading.Thread):
    def __init__(self, key: object, work: Callable[[Progress], Any]) -> None:
        super().__init__(daemon=True)
        self.key, self.work, self.cancelled = key, work, False
        self.pace = Pace.at(monotonic())
        self.value: Any = None
        self.error: BaseException | None = None
        self.start()

    def run(self) -> None:
        try:
            self.value = self.work(self._report)
        except BaseException as error:
            self.error = error

    @property
    def is_running(self) -> bool:
        return self.is_alive() and not self.cancelled

    def cancel(self) -> None:
        self.cancelled = self.cancelled or self.is_alive()

    def _report(self, stage: str, done: int, total: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.pace = self.pace.after(stage, done, total, monotonic())


def run(slot: str, key: object, work: Callable[[Progress], T], offer_retry: bool = True) -> T:
    """Return the work's result. It is kept until `key` changes, which also cancels running work in this slot."""
    place, job = st.empty(), _job_for(slot, key, work)
    if job.is_running:
        with place:
            bar = _progress(slot, job)
        while job.is_alive():
            bar.progress(*_progress_shown(job))
            job.join(0.1)
        place.empty()
    value: T = _outcome(slot, job, offer_retry)
    return value


def run_aside(slot: str, key: object, work: Callable[[Progress], T]) -> T | None:
    """Return the work's result like `run`, but None while it is running. The page reruns when the work ends."""

    @st.fragment(run_every=_POLL_SECONDS)
    def watch() -> None:
        if not job.is_running:
            st.rerun()
        _progress(slot, job)

    if (job := _job_for(slot, key, work)).is_running:
        watch()
        return None
    value: T = _outcome(slot, job, offer_retry=True)
    return value


def _job_for(slot: str, key: object, work: Callable[[Progress], Any]) -> _Job:
    job: _Job | None = current().jobs.get(slot)
    if job is None or job.key != key:
        forget(slot)
        job = current().jobs[slot] = _Job(key, work)
        job.join(_SECONDS_BEFORE_BAR)
    return job


def _progress(slot: str, job: _Job) -> Any:
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False, key=f"progress {slot}"):
        bar = st.progress(*_progress_shown(job))
        st.button("Cancel", key=f"cancel {slot}", on_click=job.cancel)
    return bar


def _progress_shown(job: _Job) -> tuple[float, str]:
    pace, now = job.pace, monotonic()
    return pace.bar(now), text.literal(pace.worded(now))


def _outcome(slot: str, job: _Job, offer_retry: bool) -> Any:
    is_temporary = isinstance(job.error, ServiceError) and not isinstance(job.error, LanguageRefused)
    if offer_retry and (job.cancelled or is_temporary):
        st.button("Try again", key=f"retry {slot}", on_click=forget, args=(slot,))
    if job.cancelled:
        raise CrosstopicError("Cancelled. What was encoded or translated so far is kept.")
    if job.error:
        raise job.error
    return job.value


def forget(slot: str) -> None:
    if job := current().jobs.pop(slot, None):
        job.cancel()


def allow_retry(slot: str) -> None:
    """Let failed or cancelled work run again with the same key. Call it from a button that asks for the work."""
    if (job := current().jobs.get(slot)) and (job.cancelled or job.error):
        forget(slot)


def is_running(state: State, slot: str) -> bool:
    return bool((job := state.jobs.get(slot)) and job.is_running)


def could_not_reach(slot: str) -> bool:
    return isinstance(getattr(current().jobs.get(slot), "error", None), ServiceError)
