"""Sharing out the cores."""

import os
import sys
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

import crosstopic
from crosstopic.threads import at_low_priority, in_threads, one_blas_thread
from support.data import TEXTS


def blas_threads():
    """Of NumPy's own: SciPy brings another."""
    found = [library for library in threadpool_info() if library["user_api"] == "blas"]
    if not found:
        pytest.skip("This BLAS does not tell its threads.")
    return max(found, key=lambda library: "numpy" in library["filepath"])["num_threads"]


def test_a_run_has_one_blas_thread_and_leaves_the_users_number_even_if_it_is_stopped():
    seen = []

    def stop(stage, done, total):
        if stage == "Naming the clusters":
            seen.append(blas_threads())
            raise KeyboardInterrupt

    with threadpool_limits(2, "blas"):
        with pytest.raises(KeyboardInterrupt):
            crosstopic.cluster(TEXTS, method="fast", progress=stop)
        assert (seen, blas_threads()) == ([1], 2)


def test_of_two_runs_that_overlap_the_last_to_end_puts_the_number_back():
    has_begun, may_end = threading.Event(), threading.Event()

    @one_blas_thread()
    def later():
        has_begun.set()
        may_end.wait()

    if (before := blas_threads()) == 1:
        pytest.skip("BLAS has one thread anyway.")
    with one_blas_thread():
        (thread := threading.Thread(target=later)).start()
        has_begun.wait()
    may_end.set()
    thread.join()
    assert blas_threads() == before


@given(st.lists(st.integers()), st.integers(1, 4))
def test_threads_give_what_map_gives(numbers, threads):
    assert list(in_threads(str, iter(numbers), threads)) == list(map(str, numbers))


def test_work_that_is_given_up_leaves_most_parts_untouched():
    parts = iter(range(1000))
    work = in_threads(str, parts, 2)
    assert next(work) == "0"
    work.close()
    assert next(parts) < 10


@pytest.mark.skipif(sys.platform != "linux", reason="Only there has a thread a priority of its own.")
def test_work_at_low_priority_lowers_its_own_threads_and_no_other():
    usual = os.nice(0)
    assert at_low_priority(lambda: list(in_threads(os.nice, [0, 0], 2))) == [min(usual + 10, 19)] * 2
    assert os.nice(0) == usual
