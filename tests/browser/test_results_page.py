"""A search as a results page; key points and doubtful names; and edits at another level."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from crosstopic import Cluster, analyses
from crosstopic.data.clusters import KeyPoint
from support.dashboard import (
    control,
    fill,
    open_page,
    open_topic,
    press,
    rename_first_topic,
    set_k,
    texts,
    topics,
    upload,
    use_searxng,
)
from support.data import TEXTS, as_csv, rows_of
from support.results import result_of


def engine(request):
    """SearXNG over the sample on apples. A result has every word of the query."""
    words, language = request.query["q"].casefold().split(), request.query["language"]
    return {
        "results": [
            {"title": row["title"], "content": row["snippet"], "url": row["url"]}
            for row in rows_of("apple")
            if row["language"] == language and all(w in (row["title"] + row["snippet"]).casefold() for w in words)
        ]
    }


def test_a_topic_is_searched_in_each_language_and_back_returns_to_the_first_results(page, serve):
    source = serve(engine)
    use_searxng(page, source.url)
    fill(page, "Query", "apple")
    press(page, "Search")
    fill(page, "Query in Chinese", "苹果")
    press(page, "Search again")
    expect(page.locator(".ct-languages").first).to_have_text(re.compile(r"(?=.*English \d)(?=.*Chinese \d)"))
    before, best = topics(page).all_inner_texts(), page.locator(".ct-best a").first.get_attribute("href")
    open_topic(page, 0)
    expect(texts(page).first.locator("a").first).to_have_attribute("href", best)
    source.requests.clear()
    press(page, "Search this topic")
    expect(back := control(page, "‹ Back to “apple”")).to_be_visible()
    asked = {request.query["language"]: request.query["q"] for request in source.requests}
    assert "apple" in asked["en"].casefold() != "apple"
    assert "苹果" in asked["zh"] != "苹果"
    expect(page.get_by_role("textbox", name="Query", exact=True)).to_have_value(asked["en"])
    back.click()
    expect(topics(page)).to_have_text(before, use_inner_text=True)


def test_a_samples_topic_is_searched_only_after_its_words_and_their_destination_were_shown(page, serve):
    source = serve(engine)
    use_searxng(page, source.url)
    press(page, "apple")
    open_topic(page, 0)
    press(page, "Search this topic")
    expect(page.get_by_text(f"The query goes to {source.url.removeprefix('http://')}.")).to_be_visible()
    assert source.requests == []
    fill(page, "Query in English", "apple pie")
    press(page, "Search")
    assert "apple pie" in [request.query["q"] for request in source.requests]
    expect(control(page, "‹ Back to “apple”")).to_be_visible()


def test_key_points_and_aspects_open_their_texts_and_a_doubtful_name_offers_a_chat_model(page, dashboard):
    result = result_of([6, 3])
    point, aspect = KeyPoint("It is <b>late</b>", 2, [3, 1]), Cluster(2, "Dealers", [], [4, 5])
    first = replace(result.clusters[0], fit=0.2, key_points=[point], children=[aspect])
    analyses.save(replace(result, clusters=[first, result.clusters[1]]), "work")
    page = open_page(page.context, f"{dashboard.url}/?analysis=work")
    expect(topics(page).get_by_label("doubtful name")).to_have_count(1)
    press(page, re.compile("It is <b>late"))
    expect(texts(page).locator("p")).to_have_text(["Text 3", "Text 1"])
    press(page, "Show all")
    expect(texts(page)).to_have_count(6)
    press(page, "Ask a chat model for names")
    expect(page.get_by_label("Chat endpoint")).to_be_visible()
    page.set_viewport_size({"width": 390, "height": 844})
    press(page, "‹ All topics")
    press(page, "Dealers 2")
    expect(texts(page).locator("p")).to_have_text(["Text 4", "Text 5"])


def test_a_name_opens_its_topic_from_the_map_and_survives_a_change_of_level(page):
    upload(page, "mine.csv", as_csv([{"text": text} for text in TEXTS]))
    rename_first_topic(page, "Mine")
    press(page, re.compile("^All topics"))
    page.locator(".annotation-text-g", has_text="Mine").click()
    expect(page.locator(".ct-heading")).to_have_text("Mine")
    before = topics(page).all_inner_texts()
    set_k(page, 1)
    expect(topics(page)).to_have_count(1)
    expect(page.locator(".ct-aspects")).to_contain_text("Mine 5")
    set_k(page, "")
    expect(topics(page)).to_have_text(before, use_inner_text=True)
