"""The owner's page of a running study."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from crosstopic import result_sets, study
from crosstopic.reading.samples import sample
from support.dashboard import (
    Dashboard,
    choose,
    control,
    download,
    fill,
    open_page,
    outcome,
    press,
    press_twice,
    reload,
)
from support.data import run_cli


def create(name):
    study.create_study(name, [sample("jaguar")], ["semantic", "rb"], evaluators=3)
    return [invitation["link"] for invitation in study.invitations(name)]


def rate(link, position=1):
    assert httpx.post(f"{link}/{position}", data={"internal": 5, "external": 6}).status_code == 303


@pytest.mark.parametrize("pause", [0, 250])
def test_a_double_click_revokes_one_link_once_and_deletes_one_study(page, pause):
    create("second")
    create("first")  # the newest, or else the first by name: it is the one shown
    before = [invitation["link"] for invitation in study.invitations("first")]
    press(page, "Studies", "link")
    dialog = page.get_by_role("dialog")
    expect(page.locator("code")).to_have_text(before)  # until they are drawn, the buttons may move
    press_twice(page, control(page.locator(".st-key-evaluator_2"), "Revoke"), pause)
    expect(dialog).to_contain_text("evaluator 2 in “first”")
    press_twice(page, control(dialog, "Revoke the link and make a new one"), pause)
    new = outcome(page).locator("code").inner_text()
    assert [httpx.get(link).status_code for link in (*before, new)] == [200, 404, 200, 200]
    expect(page.locator(".st-key-evaluator_2 code")).to_have_text(new)

    rate(new)
    press_twice(page, control(page, "Delete"), pause)
    expect(dialog).to_contain_text("“first” holds 3 links and 1 rating.")
    press_twice(page, control(dialog, "Delete the study and all its scores"), pause)
    expect(outcome(page)).to_contain_text("Deleted the study “first”")
    expect(page.get_by_role("combobox", name="Study")).to_have_value("second")
    assert study.study_names() == ["second"]


def test_an_evaluator_is_noted_removed_and_replaced_and_the_address_keeps_the_place(page):
    create("second")
    create("first")
    rate(gone := study.invitations("second")[1]["link"])
    press(page, "Studies", "link")
    choose(page, "Study", "second")
    fill(page, "Note on evaluator 2", "<b>Desk</b> *4*")
    dialog, rows = page.get_by_role("dialog"), page.locator("[class*=st-key-evaluator_]")
    press_twice(page, control(rows.nth(1), "Remove"))
    expect(dialog).to_contain_text("evaluator 2 (<b>Desk</b> *4*) in “second” stops working, and their 1 rating")
    # The second half may reach a dialog that has gone, and then no run answers it.
    control(dialog, "Remove them and their scores").dblclick(delay=250)
    expect(rows).to_have_count(2)
    expect(dialog).to_have_count(0)
    press_twice(page, control(page, re.compile("Add an evaluator")), 100)
    expect(rows).to_contain_text(["Evaluator 1", "Evaluator 3", "Evaluator 4"])
    assert [evaluator.number for evaluator in study.evaluators_of("second")] == [1, 3, 4]
    assert httpx.get(gone).status_code == 404

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    rows.nth(1).get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == study.invitations("second")[1]["link"]

    press(page, "Settings", "tab")
    reload(page)
    expect(page.get_by_role("combobox", name="Study")).to_have_value("second")
    expect(page.get_by_text("evaluator 2 with 1 rating")).to_be_visible()
    page.go_back()
    expect(rows).to_have_count(3)


def test_a_second_tab_adds_an_evaluator_too_and_is_told_of_what_the_first_deleted(page, dashboard):
    create("second")
    create("first")
    result_sets.save(sample("apple"), "mine")
    other = open_page(page.context, dashboard.address)
    for tab in (page, other):
        press(tab, "Studies", "link")
    for number, tab in enumerate((page, other, page), 4):
        press(tab, re.compile("Add an evaluator"))
        expect(outcome(tab)).to_contain_text(f"Added evaluator {number} ")
    press(page, "Delete")
    press(page, "Delete the study and all its scores")
    expect(outcome(page)).to_contain_text("Deleted the study “first”")
    press(other, re.compile("Add an evaluator"))
    expect(outcome(other)).to_contain_text("There is no study “first”")
    assert len(study.evaluators_of("second")) == 3

    press(other, "Saved", "link")
    result_sets.delete("mine")
    press(other, "Open")
    expect(outcome(other)).to_contain_text("There is no result set 'mine'")


def test_the_download_holds_the_scores_given_while_the_page_was_open(page):
    links = create("pilot")
    press(page, "Studies", "link")
    press(page, "Export")
    for number, link in enumerate(links, 1):
        rate(link)
        rows = download(page, "Download the judgements").read_text("utf-8-sig").splitlines()[1:]
        assert {row.partition(",")[0] for row in rows} == {f"evaluator {n}" for n in range(1, number + 1)}


def test_links_lead_to_the_dashboard_that_shows_them_or_to_one_that_runs(page, dashboard, browser):
    def invited():
        return run_cli("study", "invite", "pilot", "--format", "csv")

    create("pilot")
    second = Dashboard()
    try:
        with browser.new_context() as context:
            other = open_page(context, second.address)
            for tab, server in [(page, dashboard), (other, second)]:
                press(tab, "Studies", "link")
                expect(tab.locator("code").first).to_contain_text(f"{server.url}/rate/")
        dashboard.kill()
        assert f"{second.url}/rate/" in invited().stdout
        dashboard.start(dashboard.port)
    finally:
        second.kill()
    reload(page)
    expect(page.locator("code").first).to_contain_text(f"{dashboard.url}/rate/")
    assert (f"{dashboard.url}/rate/" in (done := invited()).stdout, done.stderr) == (True, "")
    dashboard.kill()
    assert "No dashboard is running" in invited().stderr
