"""What is in view, and how the three panes steer each other."""

import re
import signal
import threading
from dataclasses import replace

from playwright.sync_api import expect

from crosstopic import analyses
from crosstopic.storage.caches import set_preference
from support.dashboard import (
    PATIENCE,
    choose,
    control,
    edit,
    fill,
    open_page,
    open_topic,
    press,
    press_twice,
    rename_first_topic,
    set_method,
    settle,
    start_anew,
    texts,
    topics,
    upload,
    use_searxng,
)
from support.data import TEXTS, as_csv, rows_of, sample_translator, untranslated
from support.results import result_of

WHOLLY = {"ratio": 0.99}


def heading(page):
    return page.locator(".ct-heading")


def reviews():
    """Three topics of five texts. In each, two are of January with one star, and three of March with five."""
    rows = [
        {"text": text, "stars": 1 if n % 5 < 2 else 5, "date": f"2025-{'01' if n % 5 < 2 else '03'}-{n + 10}"}
        for n, text in enumerate(TEXTS)
    ]
    return as_csv(rows)


def test_results_come_first_after_a_sample_or_a_search_and_a_failed_search_hides_them(page, serve):
    def results_are_in_view():
        expect(page.locator(".js-plotly-plot")).to_have_count(1)  # the last one may take a moment to go
        assert topics(page).first.bounding_box()["y"] <= 240
        for shown in (topics(page).last, texts(page).nth(3), page.locator(".js-plotly-plot")):
            expect(shown).to_be_in_viewport(**WHOLLY)

    press(page, "jaguar")
    results_are_in_view()
    expect(page.get_by_text("The query goes to")).to_have_count(0)
    found = [{"title": row["title"], "content": row["snippet"], "url": row["url"]} for row in rows_of("jaguar")]
    source = serve(lambda request: {"results": found[:40]} if request.query["q"] == "jaguar" else (403, {}))
    start_anew(page)
    use_searxng(page, source.url)
    fill(page, "Query", "jaguar")
    press(page, "Search")
    results_are_in_view()
    fill(page, "Query", "refused")
    press(page, "Search")
    for shown in (page.get_by_role("alert"), control(page, "Try again")):
        expect(shown).to_be_in_viewport(**WHOLLY)
    expect(topics(page)).to_have_count(0)


def test_the_last_of_a_hundred_topics_opens_in_view_by_keyboard_and_on_a_phone(page, dashboard):
    analyses.save(result_of([30] + [2] * 99, text="نص رقم {}!"), "many")
    page = open_page(page.context, f"{dashboard.url}/?analysis=many")
    expect(topics(page).nth(7)).to_be_in_viewport(**WHOLLY)
    control(page, re.compile("^All topics")).focus()
    page.keyboard.press("End")
    expect(heading(page)).to_have_text("Topic 99")
    expect(texts(page).last).to_be_in_viewport(**WHOLLY)
    expect(texts(page).last.locator("p")).to_have_css("direction", "rtl")
    page.keyboard.press("ArrowUp")
    expect(heading(page)).to_have_text("Topic 98")
    expect(topics(page).nth(98)).to_be_focused()
    open_topic(page, 0)
    press(page, re.compile("Show more 20 of 30"))
    expect(texts(page)).to_have_count(30)

    page.set_viewport_size({"width": 390, "height": 844})
    press(page, "‹ All topics")
    press(page, re.compile("^Topic 60"))
    expect(heading(page)).to_have_text("Topic 60")
    for shown in (heading(page), texts(page).first):
        expect(shown).to_be_in_viewport(**WHOLLY)


def test_a_chosen_topic_shows_before_the_server_answers(page, dashboard):
    analyses.save(result_of([30, 2, 2]), "work")
    page = open_page(page.context, f"{dashboard.url}/?analysis=work")
    dashboard.process.send_signal(signal.SIGSTOP)
    for number, first in ((1, "Text 30"), (2, "Text 32"), (0, "Text 0")):
        topics(page).nth(number).click()
        expect(heading(page)).to_have_text(f"Topic {number}")
        expect(texts(page).first.locator("p")).to_have_text(first)
    dashboard.process.send_signal(signal.SIGCONT)
    expect(texts(page)).to_have_count(20)
    expect(page.locator("nav [aria-current] bdi")).to_have_text("Topic 0")


def test_a_choice_in_a_chart_narrows_the_topics_and_the_texts(page):
    upload(page, "reviews.csv", reviews())
    press(page, "Breakdown", "tab")
    page.locator(".barlayer .point").first.click(force=True)
    expect(page.locator(".ct-narrowed")).to_contain_text("2 of 5 texts · stars: 1")
    expect(texts(page).get_by_role("img", name="1 of 5")).to_have_count(2)
    expect(texts(page)).to_contain_text(["Jan 2025"] * 2)
    expect(topics(page).locator(".ct-count")).to_have_text(["2"] * 3)

    press(page, "Trends", "tab")
    press(page, "Month", "radio")
    expect(page.locator(".gtitle:visible")).to_have_text("Texts per month")
    expect(page.locator(".y2tick:visible")).to_have_text(["2"] * 3)  # the one-star reviews alone
    press(page, "Show all")
    expect(page.locator(".y2tick:visible")).to_have_text(["3"] * 3)
    page.locator(".barlayer .point:visible").last.click(force=True)
    expect(page.locator(".ct-narrowed")).to_contain_text("3 of 5 texts · Mar 2025")
    page.locator(".js-plotly-plot:visible").hover()
    with page.expect_download() as started:
        page.locator(".modebar-btn[data-title^=Download]:visible").click()
    assert started.value.suggested_filename == "reviews-topics-by-month.png"

    press(page, "Keywords", "tab")
    expect(page.get_by_text("Counts only the 9 texts").filter(visible=True)).to_be_visible()
    bars = page.locator(".barlayer .point:visible")
    expect(page.locator(".gtitle:visible")).to_contain_text("Keywords of")
    before = bars.count()
    bars.first.click(force=True)
    expect(texts(page).locator("mark").first).to_be_visible()
    expect(page.locator(".ct-narrowed")).to_contain_text("Mar 2025")
    settle(page)
    expect(bars).to_have_count(before)
    press(page, "Show all")
    expect(texts(page)).to_have_count(5)


def test_texts_are_ticked_or_lassoed_into_a_topic_and_a_split_keeps_the_users_name(page):
    upload(page, "reviews.csv", reviews())
    sizes = topics(page).locator(".ct-count")
    rename_first_topic(page, "Mine")
    for box in texts(page).get_by_role("checkbox").all()[:2]:
        box.check()
    expect(page.get_by_text("Move 2 texts to")).to_be_visible()
    press_twice(page, control(page, "Move"))
    expect(sizes).to_have_text(["5", "5", "3", "2"])

    page.get_by_text("Lasso", exact=True).click()
    settle(page)
    area = page.locator(".nsewdrag").bounding_box()
    left, top = area["x"] + 15, area["y"] + 15
    right, bottom = left + area["width"] - 30, top + area["height"] - 30
    page.mouse.move(left, bottom)
    page.mouse.down()
    for corner in [(left, top), (right, top), (right, bottom), (left + 5, bottom)]:
        page.mouse.move(*corner, steps=3)
    page.mouse.up()
    expect(page.get_by_text("Move 15 texts to")).to_be_visible()
    choose(page, "Move 15 texts to", "Mine")
    press(page, "Move")
    expect(sizes).to_have_text(["15"])

    open_topic(page, "Mine")
    edit(page, "Find sub-topics")
    expect(sizes).to_have_text(["15", "5", "5", "5"])
    edit(page, "Split")
    fill(page, "Number of parts", "3")
    press(page, "Split")
    expect(sizes).to_have_text(["5"] * 3)
    expect(topics(page).filter(has_text="Mine")).to_have_count(1)
    edit(page, "Exclude a word from names")
    fill(page, "Word to keep out of names and keywords", "espresso")
    press(page, "Exclude")
    edit(page, "Exclude a word from names")
    expect(control(page.locator(".st-key-tool"), re.compile("espresso"))).to_be_visible()


def test_a_name_shows_its_fit_and_offers_its_runners_up(page, dashboard, jaguar):
    first = replace(jaguar.clusters[0], fit=0.65, named_by="theme", alternatives=["*Second* best"])
    analyses.save(replace(jaguar, clusters=[first, *jaguar.clusters[1:]]), "work")
    page = open_page(page.context, f"{dashboard.url}/?analysis=work")
    open_topic(page, 0)
    edit(page, "Rename")
    expect(page.get_by_text("accepts the present name is 65%")).to_be_visible()
    press(page, "*Second* best")
    expect(heading(page)).to_have_text("*Second* best")


def test_running_work_is_found_again_after_a_reload_and_in_a_new_tab(page, dashboard, serve):
    released, translate = threading.Event(), sample_translator()
    translator = serve(lambda request: (released.wait(PATIENCE), translate(request))[1])
    set_preference("translator", {"name": "libretranslate", "url": translator.url})
    upload(page, "mixed.csv", as_csv(untranslated()))
    set_method(page, "cltm")
    control(page, re.compile("Translate as last time")).click()
    expect(line := page.get_by_text(re.compile("Translating.*so far"))).to_be_in_viewport()
    expect(line).not_to_have_text(line.inner_text())  # it moves, although the translator stands still
    page.reload()
    expect(line).to_be_in_viewport()
    expect(page.get_by_text("this input goes to")).to_be_visible()

    second = open_page(page.context, dashboard.url)
    page.close()
    control(second, "Show it").click()
    expect(control(second, "Cancel")).to_be_visible()
    released.set()
    expect(second.get_by_text(re.compile(r"texts in \d+ topics"))).to_be_visible()
    sent = [text for request in translator.requests for text in request.body["q"]]
    assert len(sent) == len(set(sent))


def test_a_large_upload_waits_until_its_column_was_seen(page):
    upload(
        page,
        "large.csv",
        as_csv([{"text": f"Ticket {n} came by phone", "reply": TEXTS[n % 15]} for n in range(2100)]),
    )
    expect(page.get_by_role("columnheader", name="text → Text column")).to_be_in_viewport()
    choose(page, "Text column", "reply")
    expect(topics(page)).to_have_count(0)
    press(page, "Find the topics of 2,100 texts")
    expect(topics(page).locator(".ct-count")).to_have_text(["700"] * 3)
