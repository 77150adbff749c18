"""Which text reaches a translator, and what the pages offer when it fails."""

import io
import re
import threading

import pytest
from playwright.sync_api import expect

import crosstopic
from crosstopic import analyses
from crosstopic.reading.samples import sample
from crosstopic.storage.caches import set_preference
from crosstopic.storage.shelves import result_sets
from support.dashboard import (
    PATIENCE,
    close_panel,
    control,
    fill,
    open_topic,
    press,
    set_k,
    set_method,
    settle,
    start_anew,
    texts,
    topics,
    unfold,
    upload,
    use_searxng,
)
from support.data import as_csv, rows_of, sample_translator, untranslated

AS_LAST_TIME = re.compile("Translate as last time")


@pytest.fixture
def translator(serve):
    """Was chosen last time. It refuses the texts for which `fails` says so, and answers while `open` is set."""
    translate = sample_translator()

    def answer(request):
        server.open.wait(PATIENCE)
        return (
            (400, {"error": "Out of order"}) if any(map(server.fails, request.body["q"])) else translate(request)
        )

    server = serve(answer)
    server.fails, server.open = lambda text: False, threading.Event()
    server.open.set()
    set_preference("translator", {"name": "libretranslate", "url": server.url, "model": ""})
    return server


@pytest.fixture
def source(serve):
    results = [{"title": row["title"], "content": row["snippet"], "url": row["url"]} for row in rows_of("jaguar")]
    return serve(lambda request: {"results": results[:40] if request.query["language"] == "en" else results[40:]})


def prominent(page):
    return page.locator('button[kind^="primary"]').filter(visible=True)


def test_a_chosen_translator_gets_nothing_further_unasked(page, translator, source):
    host = translator.url.removeprefix("http://")
    upload(page, "first.csv", as_csv(untranslated()))
    set_method(page, "cltm")
    expect(prominent(page).filter(has_text="Translate")).to_have_text(
        f"Translate as last time: sends the text to {host}", use_inner_text=True
    )
    assert translator.requests == []
    press(page, AS_LAST_TIME)
    set_k(page, 3)
    expect(page.get_by_text("in 3 topics")).to_be_visible()
    expect(page.get_by_text(f"this input goes to {host}")).to_be_visible()
    translator.requests.clear()

    def only_offered():
        expect(control(page, AS_LAST_TIME)).to_contain_text(host)
        settle(page)
        assert translator.requests == []

    start_anew(page)
    use_searxng(page, source.url)
    fill(page, "Query", "a private matter")
    press(page, "Search")
    only_offered()

    result_sets.save(crosstopic.read(io.BytesIO(as_csv(untranslated("apple")).encode())), "later")
    analyses.save(crosstopic.cluster(sample("apple"), method="rb"), "words")
    press(page, "Saved", "link")
    unfold(page, "Store one set")
    fill(page, "Queries, one a line", "another matter")
    press(page, "Search and store")
    expect(page.get_by_text("Stored 'another matter'")).to_be_visible()
    only_offered()
    unfold(page, "Store one set")
    unfold(page, "Assign new texts")
    upload(page, "new.csv", as_csv(untranslated("mercury")))
    press(page, re.compile(r"Assign \d+ texts"))
    only_offered()

    page.locator(".st-key-open-result-set-later button:visible").click()
    expect(page.get_by_role("heading", name="later")).to_be_visible()
    only_offered()
    expect(page.get_by_text("this input goes to")).to_have_count(0)
    for title, button in {"Compare": "Compare", "Experiments": "Run", "Studies": "Create the study"}.items():
        press(page, title, "link")
        if title == "Studies":
            fill(page, "Name of the study", "Pilot")
        press(page, button)
        only_offered()
    press(page, AS_LAST_TIME)
    expect(page.get_by_text("0 of 7 finished")).to_be_visible()
    assert translator.requests


def test_translate_and_compare_work_again_after_a_failure_or_a_cancel(page, translator):
    translator.fails = lambda text: True
    upload(page, "mixed.csv", as_csv(untranslated()))
    press(page, "Compare", "link")
    press(page, "Compare")
    press(page, AS_LAST_TIME)
    expect(page.get_by_role("alert")).to_contain_text("Could not translate")
    expect(prominent(page)).to_have_text(["Compare", "Translate"], use_inner_text=True)

    translator.fails = lambda text: False
    translator.open.clear()
    control(page, "Translate").click()
    press(page, "Cancel")
    expect(page.get_by_role("alert")).to_contain_text("Cancelled")
    translator.open.set()
    press(page, "Compare")
    expect(page.locator(".sankey-link").first).to_be_attached()


def test_a_button_retries_only_the_rows_that_were_not_translated(page, translator):
    rows = untranslated()
    unlucky = [row["snippet"] for row in rows if not row["snippet"].isascii() and "捷豹" in row["snippet"]][:2]
    translator.fails = unlucky.__contains__
    upload(page, "mixed.csv", as_csv(rows))
    set_method(page, "rb")
    press(page, AS_LAST_TIME)
    press(page, "Retry the 2 untranslated rows")
    open_topic(page, "Other")
    expect(texts(page).filter(has_text="could not be translated")).to_contain_text(["Chinese"] * 2)
    press(page, re.compile("^All topics"))
    translator.fails = lambda text: False
    translator.requests.clear()
    press(page, "Retry the 2 untranslated rows")
    expect(page.get_by_role("button", name="untranslated")).to_have_count(0)
    open_topic(page, -1)
    expect(page.locator(".st-key-heading").filter(has_text=re.compile("Other.*Chinese", re.DOTALL))).to_have_count(
        0
    )
    assert sorted(text for request in translator.requests for text in request.body["q"]) == sorted(unlucky)


def test_search_again_translates_the_query_once_the_translator_is_back(page, serve, source):
    answers = [(400, {"error": "Out of order"})]
    translator = serve(lambda request: answers[0])
    set_preference("translator", {"name": "chat", "url": "no address", "model": ""})
    use_searxng(page, source.url)
    fill(page, "Query", "big cat")
    press(page, "Search")
    expect(topics(page).first).to_be_visible()  # the bad choice is not in the way
    unfold(page, "Choose who translates the query")
    page.get_by_text("LibreTranslate server").click()
    settle(page)
    fill(page, "Translator's address", translator.url)
    press(page, "Translate")
    expect(warning := page.get_by_text("no translation into Chinese")).to_contain_text("Out of order")
    answers[0] = {"translatedText": ["大猫"]}
    press(page, "Search again")
    press(page, "Wording in each language")
    expect(page.get_by_label("Query in Chinese")).to_have_value("大猫")
    close_panel(page)
    expect(warning).to_have_count(0)
    assert source.requests[-1].query["q"] == "大猫"

    translator.requests.clear()
    fill(page, "Query", "small cat")
    press(page, "Search")
    expect(warning).to_be_visible()
    assert translator.requests == []
