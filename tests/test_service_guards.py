"""Whom the service answers, how much it takes, and what it keeps."""

import json
import os
import select
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from crosstopic.storage.folders import cache_folder, data_folder
from crosstopic.storage.vectors import count_vectors
from support.data import TEXTS, run_cli
from support.service import refusal, running_service

REQUEST = {"documents": TEXTS}
POST = b"POST /v1/cluster HTTP/1.1\r\nHost: localhost\r\n"
SITE = "https://search.example.org"
# Methods of the tests' own. `held` works for as long as the file that the environment names is there.
# `stuck` never ends or reports, and holds Python's lock, as a regular expression does.
METHODS = """
import os, re, time
import crosstopic.service.server
from crosstopic.methods import Method, register

crosstopic.service.server._SECONDS_FOR_HEADERS = 2

def begin():
    with open(os.environ["HOLD"] + " begun", "w") as file:
        file.write(str(os.getpid()))

def stuck(features, task, options):
    begin()
    re.match("(a+)+b", "a" * 100)

def crashing(features, task, options):
    os._exit(1)

def held(features, task, options):
    begin()
    while os.path.exists(os.environ["HOLD"]):
        task.progress("Holding", 0, 1)
        time.sleep(0.01)
    return [n % 2 for n in range(len(features.space))]

def broken(features, task, options):
    raise KeyError(features.corpus.documents[0].text)

for method in (held, stuck, crashing, broken):
    register(Method(method.__name__, "", method))
"""


@pytest.fixture(scope="module")
def hold(tmp_path_factory):
    return tmp_path_factory.mktemp("hold") / "hold"


@pytest.fixture(scope="module")
def service(encoder, hold):
    limits = "--max-megabytes", 1, "--max-texts", 20, "--max-waiting", 1, "--workers", 1
    with running_service(*limits, "--allow-origin", f"{SITE}:443/", before=METHODS, HOLD=str(hold)) as client:
        yield client


def connected(service):
    return socket.create_connection((service.base_url.host, service.base_url.port), timeout=20)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_it_answers_to_this_machines_names_only(service):
    for host in ("localhost", "LOCALHOST:80", "127.0.0.1:1", "[::1]:8080"):
        assert service.get("/service/list", headers={"Host": host}).is_success
    for host in ("rebound.example.org", "localhost.example.org", "127.0.0.1.example.org", "[", ""):
        assert refusal(service.get("/service/list", headers={"Host": host}))[0] == 400


def test_only_an_allowed_sites_pages_may_call(service):
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    for response in (
        service.options("/v1/cluster", headers={"Origin": SITE} | asking),
        service.post("/v1/cluster", json=REQUEST, headers={"Origin": SITE}),
    ):
        assert (response.status_code, response.headers["Access-Control-Allow-Origin"]) == (200, SITE)
    assert service.post("/v1/cluster", headers={"Origin": SITE}).headers["Access-Control-Allow-Origin"] == SITE
    for origin in ("https://example.org", "http://search.example.org", f"{SITE}.example.com", "null"):
        for response in (
            service.options("/v1/cluster", headers={"Origin": origin} | asking),
            service.post("/v1/cluster", json=REQUEST, headers={"Origin": origin, "Content-Type": "text/plain"}),
        ):
            assert refusal(response)[0] == 403
            assert "Access-Control-Allow-Origin" not in response.headers


def test_with_a_key_every_request_needs_it_under_any_name():
    with running_service("--allow-origin", SITE, CROSSTOPIC_API_KEY="open:sesame") as service:
        bearer = {"Authorization": "Bearer open:sesame", "Host": "topics.example.org"}
        assert service.post("/v1/cluster", json=REQUEST, headers=bearer).is_success
        assert service.get("/service/list", auth=("anyone", "open:sesame")).is_success
        for offered in ("", "Bearer", "Bearer open", "open:sesame", "Basic !", "Basic", "Bearer öpen"):
            for path in ("/service/list", "/openapi.json", "/v1/cluster?key=open:sesame"):
                assert refusal(service.get(path, headers={"Authorization": offered.encode()}))[0] == 401
        asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
        assert service.options("/v1/cluster", headers={"Origin": SITE} | asking).is_success
        assert service.get("/health").is_success
        assert "sesame" not in service.get("/openapi.json", headers=bearer).text + service.log()


def test_it_does_not_start_beyond_loopback_without_a_key_or_with_a_slip(monkeypatch):
    monkeypatch.setenv("CROSSTOPIC_API_KEY", " ")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for flags, message in {
            ("--host", "0.0.0.0"): "Set CROSSTOPIC_API_KEY to a long random text, or leave --host out.",
            ("--port", taken.getsockname()[1]): "Choose another --port",
            ("--allow-origin", "example.org/search"): "--allow-origin takes a site",
        }.items():
            done = run_cli("api", *flags, timeout=60)
            assert (done.returncode, done.stdout, message in done.stderr) == (1, "", True), done.stderr


def test_too_much_is_refused_with_the_limit_and_the_body_is_not_waited_for(service):
    assert "at most 20 documents" in refusal(service.post("/v1/cluster", json={"documents": TEXTS * 2}))[1]
    for content in (b" " * 3_000_000, iter([b" " * 100_000] * 30)):
        status, message = refusal(service.post("/service/cluster", content=content))
        assert (status, "at most 1 MB" in message) == (413, True)
    with connected(service) as connection:
        connection.sendall(POST + b"Content-Length: 2000000\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 413")
    assert refusal(service.post("/v1/assign", json=REQUEST))[0] == 404


def test_a_full_queue_refuses_at_once_and_those_in_it_are_answered(service, hold):
    hold.touch()
    with ThreadPoolExecutor(4) as clients:
        try:
            sent = [
                clients.submit(service.post, "/v1/cluster", json=REQUEST | {"method": "held"}) for _ in range(4)
            ]
            wait_for(lambda: sum(request.done() for request in sent) == 2)
            refused = [request.result() for request in sent if request.done()]
            assert [(refusal(r)[0], r.headers["Retry-After"]) for r in refused] == [(503, "1")] * 2
            assert service.get("/health").is_success
        finally:
            hold.unlink()
    assert sorted(request.result().status_code for request in sent) == [200, 200, 503, 503]


@contextmanager
def working_on(service, hold, method):
    """Gives the process that works on a request. The caller hangs up at the end."""
    (begun := Path(f"{hold} begun")).write_text("")
    body = json.dumps(REQUEST | {"method": method}).encode()
    with connected(service) as connection:
        connection.sendall(POST + b"Content-Length: %d\r\n\r\n" % len(body) + body)
        wait_for(begun.read_text)
        yield psutil.Process(int(begun.read_text()))


def test_work_stops_when_its_caller_has_gone_and_the_worker_stays_warm(service, hold):
    hold.touch()
    try:
        with working_on(service, hold, "held") as worker:
            pass
        assert service.post("/v1/cluster", json=REQUEST).is_success
        assert worker.is_running()
    finally:
        hold.unlink()


def test_work_that_never_reports_leaves_health_answering_and_ends_when_its_caller_has_gone(service, hold):
    with working_on(service, hold, "stuck") as worker:
        assert service.get("/health").is_success
    assert service.post("/v1/cluster", json=REQUEST).is_success
    assert not worker.is_running()


def test_a_small_request_passes_large_ones_that_would_fill_every_worker(encoder, tmp_path):
    (hold := tmp_path / "hold").touch()
    large = {"documents": [f"{text} {'and so on ' * 1000}" for text in TEXTS], "method": "held"}
    with running_service(before=METHODS, HOLD=str(hold)) as service, ThreadPoolExecutor(3) as clients:
        try:
            sent = [clients.submit(service.post, "/v1/cluster", json=large) for _ in range(3)]
            wait_for(Path(f"{hold} begun").exists)
            assert all(service.post("/v1/cluster", json=REQUEST).json()["clusters"] for _ in range(3))
            assert not any(request.done() for request in sent)
        finally:
            hold.unlink()
        assert [request.result().status_code for request in sent] == [200] * 3


def test_a_worker_that_crashes_costs_one_request(service):
    assert refusal(service.post("/v1/cluster", json=REQUEST | {"method": "crashing"}))[0] == 500
    assert service.post("/v1/cluster", json=REQUEST).is_success


def test_a_worker_that_cannot_start_gives_its_reason(monkeypatch, tmp_path):
    monkeypatch.setenv("CROSSTOPIC_MODEL", str(tmp_path / "absent"))
    done = run_cli("api", "--port", 0, timeout=60)
    assert (done.returncode, "which is not a folder" in done.stderr, "Traceback" in done.stderr) == (
        1,
        True,
        False,
    )


@pytest.mark.parametrize("sent", [b"", POST, b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n" + POST])
def test_a_connection_whose_headers_never_end_is_closed(service, sent):
    with connected(service) as connection, suppress(ConnectionError):
        connection.sendall(sent)
        for _ in range(300):  # a header now and then must not keep it open
            if select.select([connection], [], [], 0.2)[0] and not connection.recv(1000):
                return
            connection.sendall(b"X-More: 1\r\n" if sent else b"")
        pytest.fail("The connection is still open.")


def test_a_request_may_take_longer_than_its_headers_may(service, hold):
    hold.touch()
    with ThreadPoolExecutor(1) as client:
        sent = client.submit(service.post, "/v1/cluster", json=REQUEST | {"method": "held"})
        time.sleep(3)
        hold.unlink()
    assert sent.result().is_success


def test_no_text_is_stored_or_logged_when_a_request_succeeds_fails_or_runs_out_of_time(tmp_path):
    def files():
        found = (path for folder in (cache_folder(), data_folder()) for path in folder.rglob("*"))
        return {path: (path.stat().st_size, path.stat().st_mtime_ns) for path in found}

    (hold := tmp_path / "hold").touch()
    count_vectors()  # which makes the cache's file
    before, texts = files(), [f"Quixotic {n}: {text}" for n, text in enumerate(TEXTS)]
    with running_service("--max-seconds", 3, before=METHODS, HOLD=str(hold)) as service:
        post = lambda **how: service.post("/v1/cluster?q=Quixotic", json={"documents": texts, **how})  # noqa: E731
        assert refusal(post(method="broken")) == (500, "Unhandled internal exception.")
        for method in ("held", "stuck"):
            message = "The request was stopped at the limit of 3 s. Send fewer texts."
            assert refusal(post(method=method)) == (413, message)
        assert post().json()["clusters"]
        if os.name == "posix":
            service.process.send_signal(signal.SIGINT)
            service.process.wait(30)
        log = service.log()  # which waits for all its processes to close their output
    assert ("KeyError" in log, "Quixotic" in log, "Traceback" in log) == (True, False, False), log
    assert files() == before
