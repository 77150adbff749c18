import re
import shutil
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from crosstopic import study
from crosstopic.reading.samples import sample
from crosstopic.storage.folders import data_folder
from support.dashboard import PATIENCE, press


def create(evaluators):
    study.create_study("s", [sample("jaguar")], ["rb", "agglo", "cltm"], evaluators=evaluators)
    return [invitation["link"] for invitation in study.invitations("s")]


def test_without_the_secret_nothing_but_ones_own_rating_pages_can_be_reached(dashboard, page):
    [link] = create(1)
    press(page, "jaguar")
    press(page, "Export")
    with page.expect_download() as started:
        press(page, "CSV")
    media = started.value.url.removeprefix(dashboard.url)
    with httpx.Client(base_url=dashboard.url) as owner, httpx.Client(base_url=dashboard.url) as evaluator:
        assert "HttpOnly" in owner.get(dashboard.address).headers["set-cookie"]
        assert owner.get(media).status_code == evaluator.get(link).status_code == 200
        token = link.rpartition("/")[2]
        for path in (
            "/",
            "/studies",
            media,
            "/_stcore/metrics",
            "/_stcore/host-config",
            f"/?token={token}",
            "/rate",
            "/preview/any",
        ):
            assert evaluator.get(path).status_code == 403, path
        for path in ("/rate/wrong", f"/rate/%2e%2e{media}", "/rate/x/_stcore/metrics", f"{link}/99"):
            assert evaluator.get(path).is_client_error, path
        assert evaluator.put("/_stcore/upload_file/a/b", content=b"x").status_code == 403
    for path in ("/_stcore/stream", "/rate/x/_stcore/stream"):
        with pytest.raises(InvalidStatus, match="403"):
            connect(f"ws://127.0.0.1:{dashboard.port}{path}")


def test_the_server_listens_on_loopback_and_answers_only_to_its_own_names(dashboard):
    assert httpx.get(dashboard.address, headers={"Host": f"localhost:{dashboard.port}"}).status_code == 303
    assert httpx.get(dashboard.address, headers={"Host": "example.org"}).status_code == 400
    assert httpx.get(dashboard.address, headers={"Origin": "http://example.org"}).status_code == 403
    with pytest.raises(OSError):  # noqa: PT011  A server on all addresses would answer here too.
        socket.create_connection(("127.0.0.2", int(dashboard.port)), timeout=2)


def test_fifty_evaluators_at_once_lose_no_confirmed_score_when_the_server_is_killed_and_restarted(dashboard):
    links, confirmed, unanswered = create(50), set(), []
    midway, is_back = threading.Event(), threading.Event()

    def rate(number):
        """As a person does: on to the next after a confirmation, and once more after a failure."""
        for position in (1, 2, 3, 4):
            form = {"internal": number % 10 + 1, "external": position, "comment": f"{number}/{position}"}
            try:
                answer = client.post(f"{links[number]}/{position}", data=form)
            except httpx.TransportError:
                unanswered.append(number)
                assert is_back.wait(PATIENCE)
                answer = client.post(f"{links[number]}/{position}", data=form)
            assert answer.status_code == 303
            confirmed.add((number + 1, position, *form.values()))
            if len(confirmed) >= 100:
                midway.set()

    def stored():
        return {
            (e.number, position, *r[:3]) for e in study.evaluators_of("s") for position, r in e.ratings.items()
        }

    limits = httpx.Limits(max_keepalive_connections=0)
    with httpx.Client(timeout=PATIENCE, limits=limits) as client, ThreadPoolExecutor(50) as pool:
        everyone = pool.map(rate, range(50))
        assert midway.wait(PATIENCE)
        dashboard.kill()
        assert dashboard.process.returncode == -signal.SIGKILL
        dashboard.start(dashboard.port)
        before_any_retry = confirmed.copy(), stored()
        is_back.set()
        list(everyone)
    assert unanswered
    assert before_any_retry[0] <= before_any_retry[1]
    assert len(confirmed) == 200
    assert stored() == confirmed
    assert "4 of 4 rated" in httpx.get(links[0]).text


@pytest.mark.parametrize(
    ("store", "token"),
    [("store_version_1", "sUbfJqVsGNoUJcv0Lk377noC"), ("store_version_2_study", "-7q2D5qGMb_Hqu5wdfC--rjP")],
)
def test_the_links_of_a_study_that_was_stored_before_go_on_working(store, token, request):
    shutil.copy(Path(__file__).parents[1] / "fixtures" / f"{store}.sqlite", data_folder() / "crosstopic.sqlite")
    link = f"{request.getfixturevalue('dashboard').url}/rate/{token}"
    assert [httpx.get(link + end).status_code for end in ("", "/", ".", "/1", "/1/", "/2?saved=1")] == [200] * 6
    assert re.search(r'value="7" required checked.*made up for the test<', httpx.get(f"{link}/1").text, re.DOTALL)
    assert httpx.post(f"{link}/3", data={"internal": 2, "external": 3}).status_code == 303
    ratings = study.evaluators_of("pilot")[0].ratings
    assert (ratings[1][:2], ratings[3][:2]) == ((7, 4), (2, 3))
    assert study.load_study("pilot").shown == 5  # as many as its evaluators have seen so far
    assert b"Not recorded when this study was made" in study.study_report("pilot")


def test_an_incomplete_or_impossible_score_is_not_stored(dashboard):
    [link] = create(1)
    for form in (
        {"internal": 5},
        {"internal": 5, "external": 11},
        {"internal": "x", "external": 1, "comment": "<b>"},
    ):
        answer = httpx.post(f"{link}/1", data=form)
        assert (answer.status_code, "Not saved" in answer.text) == (422, True)
    assert "&lt;b&gt;</textarea>" in answer.text
    assert study.judgements_of("s") == []


def test_a_revoked_link_stops_working_and_its_scores_stay(dashboard):
    old, other = create(2)
    httpx.post(f"{old}/1", data={"internal": 5, "external": 6})
    new = study.revoke("s", 1).link(dashboard.url)
    assert [httpx.get(link).status_code for link in (old, other)] == [404, 200]
    assert httpx.post(f"{old}/2", data={"internal": 5, "external": 6}).status_code == 404
    assert "1 of 4 rated" in httpx.get(new).text
