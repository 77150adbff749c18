"""Whom the service answers, how much it takes, and what it keeps."""

import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from crosstopic.storage.folders import cache_folder, data_folder
from crosstopic.storage.vectors import count_vectors
from support.data import TEXTS, run_cli
from support.service import refusal, running_service

REQUEST = {"documents": TEXTS}
SITE = "https://search.example.org"
# Two methods of the tests' own. One works for as long as the file that the environment names is there.
METHODS = """
import os, time
from crosstopic.methods import Method, register

def held(features, task, options):
    open(os.environ["HOLD"] + " begun", "a").close()
    while os.path.exists(os.environ["HOLD"]):
        task.progress("Holding", 0, 1)
        time.sleep(0.01)
    return [n % 2 for n in range(len(features.space))]

def broken(features, task, options):
    raise KeyError(features.corpus.documents[0].text)

register(Method("held", "", held))
register(Method("broken", "", broken))
"""


@pytest.fixture(scope="module")
def hold(tmp_path_factory):
    return tmp_path_factory.mktemp("hold") / "hold"


@pytest.fixture(scope="module")
def service(encoder, hold):
    limits = "--max-megabytes", 1, "--max-texts", 20, "--max-waiting", 1
    with running_service(*limits, "--allow-origin", f"{SITE}:443/", before=METHODS, HOLD=str(hold)) as client:
        yield client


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
    with socket.create_connection((service.base_url.host, service.base_url.port), timeout=20) as connection:
        connection.sendall(b"POST /v1/cluster HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2000000\r\n\r\n")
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


def test_work_stops_when_its_caller_has_gone(service, hold):
    hold.touch()
    (begun := Path(f"{hold} begun")).unlink(missing_ok=True)
    try:
        while not begun.exists():
            with pytest.raises(httpx.ReadTimeout):
                service.post("/v1/cluster", json=REQUEST | {"method": "held"}, timeout=httpx.Timeout(60, read=0.5))
        assert service.post("/v1/cluster", json=REQUEST).is_success
    finally:
        hold.unlink()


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
        assert refusal(post(method="held")) == (
            413,
            "The request was stopped at the limit of 3 s. Send fewer texts.",
        )
        assert post().json()["clusters"]
        if os.name == "posix":
            service.process.send_signal(signal.SIGINT)
            service.process.wait(30)
        log = service.log()
    assert ("KeyError" in log, "Quixotic" in log, "Traceback" in log) == (True, False, False), log
    assert files() == before
