"""An evaluator's scores are kept however she leaves a grouping. All by touch, on a phone."""

import httpx
import pytest
from playwright.sync_api import expect

from crosstopic import ResultSet, study
from crosstopic.reading import as_documents
from crosstopic_dashboard.rating import visits
from support.dashboard import wait_until
from support.data import TEXTS
from support.rating import PHONE, entered, next_button


@pytest.fixture
def link(dashboard):
    study.create_study("s", [ResultSet(as_documents(TEXTS), "plain")], ["rb", "agglo"], k=3, evaluators=1)
    return study.invitations("s")[0]["link"]


def phone(browser, **how):
    return browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True, **how)


def tap(page, comment=None, **scores):
    for scale, score in scores.items():
        page.locator(f'[name={scale}][value="{score}"]').tap()
    if comment:
        if not page.get_by_role("textbox").is_visible():
            page.locator("form summary").tap()
        page.get_by_role("textbox").fill(comment)


def leave(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).tap()


def stored(position=1):
    return study.evaluators_of("s")[0].entered(position)[:3]


@pytest.mark.parametrize("has_scripts", [True, False])
def test_back_and_overview_save_whole_and_half_ratings(browser, link, has_scripts):
    with phone(browser, java_script_enabled=has_scripts) as context:
        page, older = context.new_page(), context.new_page()
        for tab in (older, page):
            tab.goto(f"{link}/1")
        expect(page.get_by_text("Without JavaScript")).to_have_count(0 if has_scripts else 1)
        tap(page, internal=8, external=2)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        tap(page, "Not sure yet", external=4)
        leave(page, "Back")
        tap(page, "On second thought", internal=2, external=9)
        leave(page, "Overview")
        expect(page.locator(".list b")).to_have_text(["2 · 9", "– · 4"])
        leave(older, "Back")  # its empty form erases nothing
        assert (stored(1), stored(2)) == ((2, 9, "On second thought"), (None, 4, "Not sure yet"))
        assert {judgement.position for judgement in study.judgements_of("s")} == {1}
        older.get_by_role("link", name="Continue").tap()
        expect(older.get_by_role("heading", level=1)).to_contain_text("Grouping 2")
        assert entered(older) == (4, "Not sure yet")


def test_the_browsers_back_a_reload_and_a_closed_tab_lose_nothing(browser, link):
    with phone(browser) as context:
        page, other = context.new_page(), context.new_page()
        page.goto(link)
        page.get_by_role("link", name="Start").tap()
        tap(page, internal=7, external=5)
        page.evaluate("history.back()")
        expect(page.locator(".list b").first).to_have_text("7 · 5")
        page.goto(f"{link}/1")
        tap(page, "Reloaded", internal=3)
        page.evaluate("window.isOld = true; location.reload()")
        page.wait_for_function("() => !window.isOld && !localStorage.length")
        expect(page.get_by_role("textbox")).to_have_value("Reloaded")
        assert stored() == (3, 5, "Reloaded")
        page.goto(f"{link}/1")
        tap(page, "Closed", external=10)
        page.close()
        wait_until(other, lambda: stored() == (3, 10, "Closed"))


def test_a_change_that_could_not_be_saved_is_sent_when_the_link_is_next_opened(browser, dashboard, link):
    with phone(browser) as context:
        page = context.new_page()
        page.goto(f"{link}/1")
        dashboard.kill()
        tap(page, "In a tunnel", internal=6, external=1)
        page.get_by_role("button", name="Overview").tap()
        expect(page.get_by_role("alert")).to_contain_text("Not saved")
        assert page.url == f"{link}/1"
        page.close()
        dashboard.start(dashboard.port)
        (page := context.new_page()).goto(link)
        expect(page.locator(".list b").first).to_have_text("6 · 1")
        assert stored() == (6, 1, "In a tunnel")


def test_an_entry_that_waited_does_not_replace_newer_scores(link):
    for score, age in ((4, 3600), (9, 0), (2, 3600)):
        fields = {"internal": score, "external": score, "step": "stay", "age": age}
        assert httpx.post(f"{link}/1", data=fields).status_code == 204
    assert stored() == (9, 9, "")


def test_the_preview_has_every_set():
    sets = [ResultSet(as_documents(TEXTS), name) for name in ("one", "two", "three")]
    prepared = study.prepare_study("s", sets, methods=["rb", "agglo"], k=3, queries_each=1)
    visit = visits.of_preview(visits.preview_address(prepared).rpartition("/")[2])
    assert {task.query for task in visit.evaluator.tasks} == {0, 1, 2}


def test_on_a_phone_on_its_side_the_scores_cover_no_text(browser, link):
    with browser.new_page(viewport={"width": 667, "height": 375}) as page:
        page.goto(f"{link}/1")
        groups, panel = (page.locator(part).bounding_box() for part in ("main", "form"))
        assert panel["y"] >= round(groups["y"] + groups["height"]) - 1
        next_button(page).scroll_into_view_if_needed()
        expect(next_button(page)).to_be_in_viewport()
