"""On every page that calls a server: it fails midway, is mended, and a button then asks for just the rest."""

import json
import math
import re
import threading

import pandas as pd
import pytest
from playwright.sync_api import expect

import crosstopic
from crosstopic import analyses, result_sets, study
from crosstopic.reading import as_documents
from crosstopic.storage.caches import set_preference
from support.dashboard import (
    close_panel,
    control,
    edit,
    export,
    fill,
    open_page,
    press,
    set_method,
    settle,
    texts,
    unfold,
    upload,
    use_searxng,
)
from support.data import TEXTS, as_csv, rows_of, sample_translator, untranslated
from support.servers import chat_reply

AS_LAST_TIME = re.compile("Translate as last time")
ROWS = untranslated()


class Failing:
    """A server that answers so many requests, and then refuses all until it is mended."""

    def __init__(self, serve, handler, answers, subjects):
        self.answers, self.answered, self.lock = answers, [], threading.Lock()

        def answer(request):
            with self.lock:
                if (left := self.answers) > 0:
                    self.answers, self.answered = left - 1, [*self.answered, *subjects(request)]
            return handler(request) if left > 0 else (401, {"error": "Out of order"})

        self.url = serve(answer).url

    def mend(self):
        self.answers, self._before = math.inf, len(self.answered)

    def assert_only_the_rest_came(self):
        before, after = set(self.answered[: self._before]), set(self.answered[self._before :])
        assert before
        assert after
        assert not before & after


@pytest.fixture
def translator(serve):
    """Was chosen last time. It takes 20 texts a request, so three answers leave a quarter of the Chinese."""
    server = Failing(
        serve, sample_translator(), 3, lambda asked: [(text, asked.body["target"]) for text in asked.body["q"]]
    )
    set_preference("translator", {"name": "libretranslate", "url": server.url})
    return server


@pytest.fixture
def source(serve):
    """It has 40 results in each language, and fails after the first request."""
    results = [{"title": row["title"], "content": row["snippet"], "url": row["url"]} for row in ROWS]
    return Failing(
        serve,
        lambda request: {"results": results[:40] if request.query["language"] == "en" else results[40:]},
        1,
        lambda request: [(request.query["q"], request.query["language"])],
    )


def gaps(page):
    return page.get_by_text("Could not be translated").filter(visible=True)


def test_explore_translates_the_rest_and_no_longer_says_that_nothing_is_sent(page, translator):
    upload(page, "mixed.csv", as_csv(ROWS))
    set_method(page, "rb")
    with translator.lock:
        control(page, AS_LAST_TIME).click()
        expect(page.get_by_text(re.compile("Translating · 0 of"))).to_be_visible()
        expect(page.get_by_text("Nothing is sent until you do")).to_have_count(0)
    expect(gaps(page).first).to_be_visible()
    settle(page)
    translator.mend()
    press(page, re.compile(r"Retry the \d+ untranslated rows"))
    expect(gaps(page)).to_have_count(0)
    translator.assert_only_the_rest_came()
    assert {(row["snippet"], "en") for row in ROWS[40:50]} <= set(translator.answered)
    assert "untranslated" not in pd.read_csv(export(page, "CSV"))


def test_explore_searches_the_language_that_failed_and_keeps_a_typed_wording(page, source):
    use_searxng(page, source.url)
    fill(page, "Query", "jaguar")
    press(page, "Search")
    expect(page.get_by_text("Out of order")).to_be_visible()
    source.mend()
    press(page, "Retry the search")
    expect(page.get_by_text(re.compile("^78 texts in"))).to_be_visible()
    expect(page.get_by_text("Out of order")).to_have_count(0)
    source.assert_only_the_rest_came()

    fill(page, "Query in Chinese", "美洲豹")
    press(page, "Search again")
    for query in ("puma", "jaguar", "jaguar"):
        fill(page, "Query", query)
        press(page, "Search")
    press(page, "Wording in each language")
    expect(page.get_by_label("Query in Chinese")).to_have_value("美洲豹")
    assert ("puma", "zh") in source.answered


def test_a_query_is_offered_no_translator_that_must_refuse_it_and_no_half_address(page, source):
    set_preference("translator", {"name": "builtin", "model": ""})
    use_searxng(page, source.url.removeprefix("http://"))
    expect(page.get_by_text("must be written as http(s)://host/path")).to_be_visible()
    source.mend()
    use_searxng(page, source.url)
    fill(page, "Query", "jaguar")
    press(page, "Search")
    unfold(page, "Choose who translates the query")
    expect(page.get_by_role("radio", name="LibreTranslate server")).to_be_checked()
    expect(page.get_by_role("button", name="Translate with a model on this machine")).to_have_count(0)


@pytest.mark.parametrize("fails_on", ["one row", "all the rest"])
def test_show_in_english_retries_what_failed(page, serve, fails_on):
    failing = {ROWS[42]["snippet"]} if fails_on == "one row" else set()
    translate = sample_translator()
    translator = Failing(
        serve,
        lambda request: (400, {}) if failing & set(request.body["q"]) else translate(request),
        math.inf if failing else 1,
        lambda request: [] if failing & set(request.body["q"]) else request.body["q"],
    )
    set_preference("translator", {"name": "libretranslate", "url": translator.url})
    upload(page, "chinese.csv", as_csv(ROWS[40:52]))
    fill(page, "Filter", "。")
    in_view = texts(page).count()
    page.get_by_text("Show in English").click()
    control(page, AS_LAST_TIME).click()
    expect(retry := control(page, "Retry the 1 failed translation" if failing else "Try again")).to_be_visible()
    settle(page)
    assert 0 < page.locator(".ct-translation").count() < in_view
    failing.clear()
    translator.mend()
    retry.click()
    expect(page.locator(".ct-translation")).to_have_count(in_view)
    expect(gaps(page)).to_have_count(0)
    translator.assert_only_the_rest_came()


def test_generating_names_again_names_the_other_topics(page, dashboard, serve):
    chat = Failing(
        serve, lambda _: chat_reply("Things\nIn short."), 1, lambda asked: [str(asked.body["messages"])]
    )
    analyses.save(crosstopic.cluster(TEXTS, method="fast", k=3), "three")
    page = open_page(page.context, f"{dashboard.url}/?analysis=three")
    for is_mended in (False, True):
        edit(page, "Name all with a chat model")
        fill(page, "Chat endpoint", chat.url)
        fill(page, "Chat model (optional)", "a-model")
        press(page, "Generate names")
        expect(page.get_by_text("has not named every topic").filter(visible=True)).to_have_count(1 - is_mended)
        if not is_mended:
            chat.mend()
    chat.assert_only_the_rest_came()
    assert [cluster.summary for cluster in analyses.load("three").clusters] == ["In short."] * 3


def test_the_next_period_waits_for_its_translations_and_keeps_its_comparison(page, dashboard, translator):
    analyses.save(crosstopic.cluster(ROWS[:30], method="rb", k=4), "earlier")
    page = open_page(page.context, f"{dashboard.url}/?analysis=earlier")
    press(page, "Compare with newer texts")
    upload(page, "later.csv", as_csv(ROWS[30:]))
    press(page, "Assign 50 texts")
    press(page, AS_LAST_TIME)
    expect(control(page, "Go on without them")).to_be_visible()
    translator.mend()
    press(page, re.compile(r"Retry the \d+ untranslated rows"))
    expect(page.locator(".ct-summary").filter(has_text=re.compile(r"was \d+%")).first).to_be_visible()
    expect(gaps(page)).to_have_count(0)
    translator.assert_only_the_rest_came()


def test_compare_measures_anew(page, translator):
    upload(page, "mixed.csv", as_csv(ROWS))
    press(page, "Compare", "link")
    press(page, re.compile("Methods:"))
    for name in ("semantic", "cltm", "rbr", "direct", "bagglo", "graph"):
        page.get_by_text(f"({name})").click()
        settle(page)
    close_panel(page)
    press(page, "Compare")
    press(page, AS_LAST_TIME)
    expect(page.locator(".ct-record")).to_contain_text("of them not translated and not scored")
    assert pd.read_csv(export(page, "The table, as CSV"))["untranslated"].all()
    translator.mend()
    press(page, "Compare")
    expect(gaps(page)).to_have_count(0)
    translator.assert_only_the_rest_came()
    table = pd.read_csv(export(page, "The table, as CSV"))
    whole = crosstopic.compare(
        ROWS, "rb,agglo", "topic", translator="libretranslate", translator_url=translator.url
    )
    assert "untranslated" not in table
    assert list(table["acc"]) == pytest.approx([row["acc"] for row in whole.measures])


def test_experiments_run_anew_with_the_words_that_failed(page, serve):
    failing, translate = [], sample_translator()

    def answer(request):
        failing.extend([] if failing else request.body["q"][:2])
        words = translate(request)["translatedText"]
        return {
            "translatedText": ["" if a in failing else b for a, b in zip(request.body["q"], words, strict=True)]
        }

    server = serve(answer)
    set_preference("translator", {"name": "libretranslate", "url": server.url})
    upload(page, "posts.csv", as_csv(rows_of("microblog", "snippet", "snippet_fr", "topic")[::3]))
    press(page, "Experiments", "link")
    press(page, "Controls", "radio")
    fill(page, "Runs", "1")
    page.get_by_text("Also translate word by word").click()
    settle(page)
    press(page, "Run")
    press(page, AS_LAST_TIME)
    expect(page.get_by_text("2 words not translated")).to_be_visible()
    missing, failing[:] = sorted(failing), ["nothing more"]
    server.requests.clear()
    press(page, "Run")
    expect(gaps(page)).to_have_count(0)
    assert sorted(word for request in server.requests for word in request.body["q"]) == missing
    assert "not translated" not in export(page, "The table, as CSV").read_text("utf-8")


def test_experiments_run_anew_with_the_rows_that_failed(page, translator):
    def untranslated_rows():
        return json.loads(export(page, "The table, as JSON").read_bytes())["settings"]["untranslated"]

    upload(page, "mixed.csv", as_csv(ROWS))
    press(page, "Experiments", "link")
    press(page, "Gamma", "radio")
    fill(page, "Runs", "1")
    translator.answers = 7  # all the Chinese into English, and most of the English into Chinese
    press(page, "Run")
    press(page, AS_LAST_TIME)
    assert untranslated_rows()
    translator.mend()
    press(page, "Retry the failed translations")
    assert not untranslated_rows()
    translator.assert_only_the_rest_came()


def test_a_study_is_created_whole(page, translator):
    result_sets.save(as_documents(ROWS), "mixed")
    press(page, "Studies", "link")
    fill(page, "Name of the study", "Pilot")
    press(page, "Create the study")
    press(page, AS_LAST_TIME)
    expect(page.get_by_text("that could not be translated")).to_be_visible()
    assert study.study_names() == []
    translator.mend()
    press(page, "Try translating again")
    expect(page.get_by_text("0 of 7 finished")).to_be_visible()
    translator.assert_only_the_rest_came()
    [query] = study.load_study("Pilot").queries
    assert len(query.placed) == len(query.texts)


def test_a_batch_search_names_the_query_that_failed_and_then_stores_it_whole(page, source):
    source.answers = 3
    use_searxng(page, source.url)
    press(page, "Saved", "link")
    unfold(page, "Store one set")
    fill(page, "Queries, one a line", "puma\njaguar")
    press(page, "Search and store")
    expect(page.get_by_role("alert")).to_contain_text("failed for 'jaguar'")
    expect(page.get_by_role("status").filter(has_text="Stored 'puma'")).to_contain_text("Out of order")
    assert [entry.name for entry in result_sets.entries()] == ["puma"]
    expect(page.locator(".st-key-open-result-set-puma button:visible")).to_be_visible()
    source.mend()
    press(page, "Try again")
    expect(page.get_by_text("Stored 'jaguar': 78 rows")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    source.assert_only_the_rest_came()
