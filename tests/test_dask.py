"""Encoding and placing on a real Dask cluster, on loopback."""

import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import numpy as np
import pytest
from distributed import Client

import crosstopic
from crosstopic import CrosstopicError
from crosstopic.features import neighbours
from crosstopic.models.encoding import load_encoder
from crosstopic.models.granite import Granite
from crosstopic.models.remote import RemoteEncoder
from crosstopic.network.workers import workers_of
from crosstopic.progress import silent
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


def started(address):
    Client(address, timeout=120).close()
    return address


@pytest.fixture(scope="module")
def scheduler(encoder):
    port = free_port()
    with dask("scheduler", "--port", str(port)):
        yield started(f"tcp://127.0.0.1:{port}")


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


def test_a_worker_uses_the_callers_weights_and_the_same_model_under_another_path(
    originals, scheduler, start_workers, monkeypatch, tmp_path
):
    def use_copy(name):
        (folder := tmp_path / name).mkdir()
        for file, path in originals.items():
            shutil.copy(path, folder / file)
        monkeypatch.setenv("CROSSTOPIC_MODEL", str(folder))
        return folder

    def encoded_by_worker():
        with workers_of(scheduler, silent) as workers:
            return RemoteEncoder(load_encoder(), "", "", workers).encode(TEXTS)

    use_copy("theirs")
    monkeypatch.setenv("CROSSTOPIC_WEIGHT_BITS", "7")
    start_workers(1)
    ours = use_copy("ours")
    monkeypatch.setenv("CROSSTOPIC_WEIGHT_BITS", "8")
    assert np.array_equal(encoded_by_worker(), load_encoder().encode(TEXTS))
    with (ours / "config.json").open("a") as config:
        config.write(" ")
    with pytest.raises(CrosstopicError, match="other files than this machine's"):
        encoded_by_worker()


def test_a_lost_scheduler_is_named_as_lost():
    port = free_port()
    with (
        dask("scheduler", "--port", str(port)) as doomed,
        workers_of(started(f"tcp://127.0.0.1:{port}"), lambda *_: doomed.kill()) as workers,
        pytest.raises(CrosstopicError, match="connection to the Dask scheduler was lost"),
    ):
        list(workers(pow, 2, [1, 2]))


@pytest.mark.usefixtures("no_cached_vectors")
def test_a_scheduler_without_workers_is_not_waited_for_for_ever(scheduler, monkeypatch):
    monkeypatch.setattr("crosstopic.network.workers._SECONDS_WITHOUT_WORKERS", 2)
    with pytest.raises(CrosstopicError, match="has no workers"):
        crosstopic.cluster(TEXTS, options={"scheduler": scheduler})


def test_a_server_that_is_no_scheduler_is_named(serve, monkeypatch):
    monkeypatch.setattr("crosstopic.network.workers._SECONDS_TO_CONNECT", 1)
    address = serve(lambda request: {}).url.replace("http", "tcp")
    with pytest.raises(CrosstopicError, match=f"No Dask scheduler answers at {address}"):
        crosstopic.cluster(TEXTS, options={"scheduler": address})
