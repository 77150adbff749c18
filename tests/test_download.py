"""The real hub client, against a stand-in for the hub."""

import hashlib
import random
import threading
import time

import pytest

from crosstopic import ServiceError
from crosstopic.models.download import File, Release, download
from crosstopic.progress import silent
from support.servers import STALL, use_hub

CONTENT = random.Random(0).randbytes(1 << 20)
RELEASE = Release("some/model", "a" * 40, {"weights": File(len(CONTENT), hashlib.sha256(CONTENT).hexdigest())})


def file(content):
    return 200, content, {"ETag": hashlib.sha256(content).hexdigest(), "X-Repo-Commit": "b" * 40}


@pytest.fixture
def hub(serve, tmp_path, monkeypatch):
    def start(handler):
        use_hub((server := serve(handler)).url, tmp_path, monkeypatch)
        return server

    return start


def test_a_download_reports_its_bytes_and_says_nothing_about_the_user(hub, serve, monkeypatch):
    server, proxy, reports = hub(lambda _: file(CONTENT)), serve(lambda _: (502, {})), []
    monkeypatch.setenv("HF_TOKEN", "hf_secret")
    monkeypatch.setenv("AI_AGENT", "some-agent")
    monkeypatch.setenv("HTTP_PROXY", proxy.url)
    paths = download(RELEASE, lambda stage, done, total: reports.append((done, total)))
    assert paths["weights"].read_bytes() == CONTENT
    assert reports[-1] == (len(CONTENT), len(CONTENT))
    assert {request.path for request in server.requests} == {f"/some/model/resolve/{'a' * 40}/weights"}
    assert "hf_secret" not in repr(server.requests)
    assert "agent/" not in repr(server.requests)


@pytest.mark.parametrize("status", [403, 404])
def test_a_mirror_that_has_only_main_will_do_if_the_content_is_right(status, hub):
    hub(lambda request: file(CONTENT) if "/main/" in request.path else (status, {}))
    assert download(RELEASE, silent)["weights"].read_bytes() == CONTENT


def test_other_content_is_refused_and_a_retry_fetches_anew(hub):
    served = [CONTENT[::-1]]
    hub(lambda _: file(served[0]))
    with pytest.raises(ServiceError, match="wrong SHA-256"):
        download(RELEASE, silent)
    served[0] = CONTENT
    assert download(RELEASE, silent)["weights"].read_bytes() == CONTENT


def test_a_sound_copy_needs_no_request_and_a_damaged_one_is_replaced(hub):
    server = hub(lambda _: file(CONTENT))
    path = download(RELEASE, silent)["weights"]
    server.requests.clear()
    assert (download(RELEASE, silent), server.requests) == ({"weights": path}, [])
    path.write_bytes(CONTENT[::-1])
    assert download(RELEASE, silent)["weights"].read_bytes() == CONTENT


def test_the_callback_cancels_even_while_the_hub_is_silent(hub):
    server = hub(lambda _: STALL)

    def cancel(stage, done, total):
        if server.requests:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        download(RELEASE, cancel)


def test_the_unfinished_files_of_killed_runs_do_not_pile_up(hub, tmp_path):
    (blobs := tmp_path / "hub" / "models--some--model" / "blobs").mkdir(parents=True)
    (blobs / f"{'c' * 64}.1a2b3c4d.incomplete").write_bytes(CONTENT[:1000])
    hub(lambda _: file(CONTENT))
    assert download(RELEASE, silent)["weights"].read_bytes() == CONTENT
    assert list(tmp_path.rglob("*.incomplete")) == []


def test_ctrl_c_in_the_middle_of_a_file_leaves_none_of_it(hub, tmp_path, monkeypatch):
    monkeypatch.setattr("crosstopic.models.download._SECONDS_TO_CANCEL", 60)
    interrupted = threading.Event()

    def after_the_interrupt(request):
        if list(tmp_path.rglob("*.incomplete")):
            interrupted.wait(60)
            time.sleep(0.3)
        return file(CONTENT)

    def interrupt(stage, done, total):
        if list(tmp_path.rglob("*.incomplete")):
            interrupted.set()
            raise KeyboardInterrupt

    hub(after_the_interrupt)
    with pytest.raises(KeyboardInterrupt):
        download(RELEASE, interrupt)
    assert list(tmp_path.rglob("*.incomplete")) == []


def test_a_failure_is_a_service_error_with_its_cause_and_a_way_out(hub, tmp_path):
    hub(lambda _: (503, {}))
    with pytest.raises(ServiceError, match=r"status 503.*CROSSTOPIC_MODEL"):
        download(RELEASE, silent)
    hub(lambda _: file(CONTENT)).stop()
    with pytest.raises(ServiceError, match="Cannot reach 127"):
        download(RELEASE, silent)


def test_an_unwritable_download_folder_is_named(hub, tmp_path):
    hub(lambda _: file(CONTENT))
    (tmp_path / "hub").write_text("in the way")
    with pytest.raises(ServiceError, match="set HF_HOME"):
        download(RELEASE, silent)


@pytest.mark.parametrize("kind", ["socks5", "socks4"])
def test_a_proxy_that_does_not_work_is_named(kind, serve, tmp_path, monkeypatch):
    from huggingface_hub import close_session

    (stopped := serve(lambda _: {})).stop()
    use_hub("https://hub.invalid", tmp_path, monkeypatch)
    monkeypatch.setenv("ALL_PROXY", stopped.url.replace("http", kind))
    close_session()
    with pytest.raises(ServiceError, match=f"proxy.* {kind}://127"):
        download(RELEASE, silent)
    close_session()
