"""Encoding and placing on a real Dask cluster, on loopback."""

import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from distributed import Client

import crosstopic
from crosstopic import CrosstopicError
from crosstopic.features import neighbours
from crosstopic.models import remote
from crosstopic.models.granite import Granite
from support.data import TEXTS, TRUE_GROUPS, groups
from support.large import large_input
from support.programs import free_port

ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def dask(program, *arguments):
    with subprocess.Popen(
        [sys.executable, "-m", f"distributed.cli.dask_{program}", *arguments, *ON_LOOPBACK]
    ) as it:
        try:
            yield it
        finally:
            it.kill()


@pytest.fixture(scope="module")
def scheduler(encoder):
    port = free_port()
    with dask("scheduler", "--port", str(port)):
        yield f"tcp://127.0.0.1:{port}"


@pytest.fixture
def start_workers(scheduler, tmp_path):
    with ExitStack() as stack:

        def start(count):
            how = [scheduler, "--no-nanny", "--nthreads", "1", "--local-directory", str(tmp_path)]
            workers = [stack.enter_context(dask("worker", *how)) for _ in range(count)]
            with Client(scheduler, timeout=120) as client:
                client.wait_for_workers(count, timeout=120)
            return workers

        yield start


@pytest.fixture
def no_cached_vectors(monkeypatch):
    monkeypatch.setattr("crosstopic.models.encoding.known_vectors", lambda keys: {})


@pytest.mark.usefixtures("no_cached_vectors")
def test_two_workers_of_which_one_is_killed_give_the_clusters_of_one_machine(
    scheduler, start_workers, monkeypatch
):
    texts, _ = large_input()
    alone = crosstopic.cluster(texts)
    doomed, _ = start_workers(2)
    encoded_here, encode = [], Granite.encode
    monkeypatch.setattr(Granite, "encode", lambda self, some: encoded_here.extend(some) or encode(self, some))
    sent, submit = [], Client.submit
    monkeypatch.setattr(Client, "submit", lambda *call, **how: sent.append(call[1]) or submit(*call, **how))

    def kill_one_midway(stage, done, total):
        if "meaning" in stage and 0 < done < total:
            doomed.kill()

    spread = crosstopic.cluster(texts, options={"scheduler": scheduler}, progress=kill_one_midway)
    assert doomed.poll() is not None
    assert (spread.clusters, spread.confidence) == (alone.clusters, alone.confidence)
    assert len(set(encoded_here) & set(texts)) < 100  # only for the check of a name
    assert neighbours._nearest_to in sent


def test_a_result_does_not_remember_the_scheduler(scheduler, start_workers):
    start_workers(1)
    result = crosstopic.cluster(TEXTS, options={"scheduler": scheduler})
    crosstopic.analyses.save(result, "spread")
    assert groups(result) == TRUE_GROUPS
    assert crosstopic.analyses.load("spread").settings.options == {}


@pytest.mark.usefixtures("no_cached_vectors")
def test_a_worker_that_would_give_other_vectors_is_refused(scheduler, start_workers, monkeypatch):
    start_workers(1)
    monkeypatch.setattr(remote, "weight_bits", lambda: 9)
    with pytest.raises(CrosstopicError, match="vectors would differ"):
        crosstopic.cluster(TEXTS, options={"scheduler": scheduler})


@pytest.mark.usefixtures("no_cached_vectors")
def test_a_scheduler_without_workers_is_not_waited_for_for_ever(scheduler, monkeypatch):
    monkeypatch.setattr("crosstopic.workers._SECONDS_WITHOUT_WORKERS", 2)
    with pytest.raises(CrosstopicError, match="has no workers"):
        crosstopic.cluster(TEXTS, options={"scheduler": scheduler})


def test_a_server_that_is_no_scheduler_is_named(serve, monkeypatch):
    monkeypatch.setattr("crosstopic.workers._SECONDS_TO_CONNECT", 1)
    address = serve(lambda request: {}).url.replace("http", "tcp")
    with pytest.raises(CrosstopicError, match=f"No Dask scheduler answers at {address}"):
        crosstopic.cluster(TEXTS, options={"scheduler": address})
