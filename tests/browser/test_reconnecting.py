"""What a tab keeps through a reload, a lost connection and a restart of the server."""

import re
import sys

import pandas as pd
from playwright.sync_api import expect

from crosstopic import study
from crosstopic.reading.samples import sample
from support.dashboard import (
    Dashboard,
    choose,
    edit,
    export,
    fill,
    open_page,
    open_topic,
    press,
    reconnected,
    reload,
    rename_first_topic,
    settle,
    start_anew,
    topics,
    undo,
    upload,
)
from support.data import TEXTS, THREE_TOPICS, as_csv

# A dashboard that ends a session as soon as its connection is lost, and not after two minutes.
FORGETFUL = (
    "from crosstopic_dashboard import server; server._CONFIG['server.disconnectedSessionTTL'] = 0;"
    "import runpy; runpy.run_module('crosstopic', run_name='__main__')"
)
KEEP_SOCKET = "WebSocket = class extends WebSocket { constructor(...a) { super(...a); window.socket = this; } }"
LABELLED = as_csv([{"text": text, "topic": topic} for topic, texts in THREE_TOPICS.items() for text in texts])


def compare_quickly(page):
    fill(page, "Clusters (k)", "3")
    fill(page, "Runs", "1")
    press(page, "Compare")
    expect(page.locator(".ct-measures")).to_be_visible()


def test_after_a_restart_the_first_edit_and_download_work_on_each_page(page, dashboard):
    study.create_study("trial", [sample("jaguar")], methods=["semantic", "rb"], evaluators=2)
    upload(page, "notes.csv", LABELLED)
    rename_first_topic(page, "Before")
    unsaved, comparing, studies, saved = (
        open_page(page.context, address)
        for address in (
            dashboard.url,
            page.url.replace("/?", "/compare?"),
            f"{dashboard.url}/studies",
            f"{dashboard.url}/saved",
        )
    )
    upload(unsaved, "more.csv", LABELLED)
    tabs = {tab: tab.runs.session for tab in (page, unsaved, comparing, studies, saved)}
    dashboard.restart()
    for tab, session in tabs.items():
        reconnected(tab, session)

    assert "Before" in export(page, "Download the report").read_text("utf-8")
    compare_quickly(comparing)
    assert set(pd.read_csv(export(comparing, "The table, as CSV"))["k"]) == {3}
    rename_first_topic(page, "After")
    assert len(pd.read_csv(export(studies, "Download the links"))) == 2
    press(saved, "Discard")
    expect(saved.get_by_role("dialog")).to_contain_text("notes")
    expect(unsaved.get_by_role("alert")).to_contain_text("no longer open")
    expect(topics(unsaved)).to_have_count(0)


def test_after_a_sleep_a_half_typed_edit_a_download_and_undo_work(browser):
    dashboard = Dashboard(program=(sys.executable, "-c", FORGETFUL))
    try:
        with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
            context.add_init_script(KEEP_SOCKET)
            page = open_page(context, dashboard.address)
            upload(page, "notes.csv", LABELLED)
            rename_first_topic(page, "First")
            edit(page, "Rename")
            fill(page, "New name", "Second")
            session = page.runs.session
            page.evaluate("socket.close()")
            reconnected(page, session)
            press(page, "Rename")
            expect(topics(page).first).to_contain_text("Second")
            assert "Second" in export(page, "Download the report").read_text("utf-8")
            undo(page)
            expect(topics(page).first).to_contain_text("First")
    finally:
        dashboard.kill()


def test_a_reload_keeps_the_upload_the_settings_and_the_table_of_compare_and_experiments(page):
    press(page, "Compare", "link")
    upload(page, "notes.csv", LABELLED)
    compare_quickly(page)
    table = page.locator(".ct-measures").inner_text()
    reload(page)
    expect(page.locator(".ct-measures")).to_have_text(table, use_inner_text=True)
    expect(page.get_by_text("How the file was read")).to_be_visible()
    expect(page.get_by_label("Clusters (k)", exact=True)).to_have_value("3")
    expect(page.get_by_text("before your last change")).to_have_count(0)

    press(page, "Experiments", "link")
    page.get_by_text("Knowledge", exact=True).click()
    fill(page, "Runs", "1")
    press(page, "Run")
    table = page.locator(".ct-measures").inner_text()
    reload(page)
    expect(page.locator(".ct-measures")).to_have_text(table, use_inner_text=True)
    page.go_back()
    settle(page)
    expect(page.get_by_role("heading", name="Compare methods")).to_be_visible()


def test_a_reload_keeps_how_the_file_was_read_and_starts_no_long_run(page):
    rows = [{"text": f"Order {n} was placed online", "remark": TEXTS[n % 15]} for n in range(2400)]
    upload(page, "odd.csv", as_csv([["x", "y", "z"], *zip(TEXTS[:5], TEXTS[5:10], TEXTS[10:], strict=True)]))
    reload(page)
    expect(page.get_by_role("alert")).to_contain_text("Several columns hold text")
    upload(page, "orders.csv", as_csv(rows))
    choose(page, "Text column", "remark")
    reload(page)
    expect(page.get_by_role("columnheader", name="remark → Text column")).to_be_visible()
    expect(topics(page)).to_have_count(0)
    start_anew(page)
    upload(page, "empty.csv", "")
    press(page, re.compile("^Back to"))
    press(page, "Find the topics of 2,400 texts")
    expect(topics(page).first).to_be_visible()


def test_a_second_tab_on_one_address_has_choices_of_its_own(page):
    upload(page, "orders.csv", as_csv([{"text": text, "remark": f"Order {n}"} for n, text in enumerate(TEXTS)]))
    rename_first_topic(page, "Mine")
    reload(page)
    second = open_page(page.context, page.url)
    press(second, "How the file was read")
    choose(second, "Text column", "remark")
    expect(topics(second).filter(has_text="Mine")).to_have_count(0)
    open_topic(page, 1)
    expect(topics(page).first).to_contain_text("Mine")
    press(page, "How the file was read")
    expect(page.get_by_role("columnheader", name="text → Text column")).to_be_visible()
