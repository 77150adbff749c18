"""The charts under a finger, on a phone. Each tap and swipe is a real touch event."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from crosstopic import analyses
from crosstopic.data.baseline import Baseline, EarlierTopic
from support.dashboard import control, listening, open_page, settle, wait_until
from support.data import TEXTS, THREE_TOPICS
from support.results import result_of

NAMES = list(THREE_TOPICS)


def with_every_chart():
    """Three topics of five texts, each with a rating of its own, two months, and an earlier period."""
    result = result_of(
        [5, 5, 5],
        stars=[1] * 5 + [2] * 5 + [5] * 5,
        date=[f"2025-0{1 + row % 2}-15" for row in range(15)],
    )
    documents = [replace(document, snippet=text) for document, text in zip(result.documents, TEXTS, strict=True)]
    clusters = [
        replace(cluster, label=name, keywords=[name], keywords_by_language={"en": [(name, 1.0)]})
        for cluster, name in zip(result.clusters, NAMES, strict=True)
    ]
    earlier = [EarlierTopic(cluster.id, cluster.label, "user", cluster.members) for cluster in clusters]
    return replace(
        result,
        collection=replace(result.collection, documents=documents),
        clusters=clusters,
        baseline=Baseline(15, earlier, [row // 5 for row in range(15)]),
    )


@pytest.fixture
def phone(browser, dashboard):
    analyses.save(with_every_chart(), "work")
    with browser.new_context(viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True) as context:
        yield listening(open_page(context, f"{dashboard.address}&analysis=work"), "touches")


def open_chart(page, name):
    control(page, name, "tab").tap()
    settle(page)


def box_of(mark):
    mark.evaluate("mark => mark.scrollIntoView({block: 'center'})")
    return mark.bounding_box()


def swipe(page, *points):
    touches = page.context.new_cdp_session(page)
    for number, (x, y) in enumerate(points):
        kind = "touchMove" if number else "touchStart"
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_tap_on_each_chart_opens_the_topic_that_was_tapped(phone):
    def tap(mark, topic):
        """A chart is drawn anew after each choice, so this waits until the tapped one has gone."""
        tapped, box = mark.element_handle(), box_of(mark)
        phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(phone.locator(".ct-heading")).to_have_text(NAMES[topic])
        wait_until(phone, lambda: not tapped.evaluate("mark => mark.isConnected"))
        settle(phone)

    def chart(name):
        return phone.get_by_role("figure", name=name).filter(visible=True)

    def start_over():
        for button in ("Show all", "‹ All topics"):
            if control(phone, button).count():
                control(phone, button).tap()
                settle(phone)

    marks = [
        ("Findings", lambda topic: chart("changes").locator(".barlayer .point path").nth(topic)),
        ("Findings", lambda topic: chart("pull").locator(".barlayer .point path").nth(topic)),
        ("Map", lambda topic: chart("map").locator(".scatterlayer .point").nth(5 * topic)),
        ("Treemap", lambda topic: chart("treemap").locator(".slice").filter(has_text=NAMES[topic])),
        ("Keywords", lambda topic: chart("keywords").locator(".barlayer .point path").nth(topic)),
        ("Breakdown", lambda topic: chart("by stars").locator(".barlayer .point path").nth(4 * topic)),
        ("Trends", lambda topic: chart("topics by").locator(".barlayer .trace").nth(topic).locator("path").first),
    ]
    for tab, mark in marks:
        open_chart(phone, tab)
        for topic in (2, 0):
            tap(mark(topic), topic)
            start_over()


def test_a_swipe_on_a_chart_scrolls_the_page_unless_the_lasso_is_on(phone):
    area = phone.locator(".nsewdrag:visible").first
    for tab in ("Breakdown", "Map"):
        open_chart(phone, tab)
        before = box_of(area)
        x, y = before["x"] + before["width"] / 2, before["y"] + 20
        swipe(phone, *[(x + step, y + 20 * step) for step in range(10)])
        wait_until(phone, lambda: area.bounding_box()["y"] > before["y"] + 100)  # noqa: B023
        expect(phone.locator(".ct-heading")).to_have_text("All topics")

    phone.get_by_text("Lasso", exact=True).tap()
    settle(phone)
    phone.wait_for_function("document.querySelector('.js-plotly-plot')?.layout?.dragmode === 'lasso'")
    box = box_of(area)
    left, top = box["x"] + 5, box["y"] + 5
    right, bottom = left + box["width"] - 10, top + box["height"] - 10
    swipe(phone, (left, bottom), (left, top), (right, top), (right, bottom), (left + 5, bottom))
    expect(phone.get_by_text("Move 15 texts to")).to_be_visible()


def test_a_text_far_down_the_page_is_moved_without_scrolling_back(phone):
    phone.get_by_role("searchbox", name="Filter").fill("e")
    expect(phone.locator(".ct-text")).to_have_count(15)
    settle(phone)
    phone.locator(".ct-text input").last.tap()
    expect(control(phone, "Move")).to_be_in_viewport()


def test_the_list_of_pages_closes_once_a_page_is_chosen(phone):
    expect(control(phone, "Main menu")).to_be_in_viewport(ratio=1)
    phone.get_by_test_id("stExpandSidebarButton").tap()
    control(phone, "Saved", "link").tap()
    expect(phone.get_by_role("heading", name="Saved")).to_be_visible()
    expect(phone.get_by_test_id("stSidebarNav")).not_to_be_in_viewport()


def test_a_tap_on_the_help_of_a_switch_shows_the_help_and_leaves_the_switch(phone):
    control(phone, "Help for By meaning").tap()
    expect(phone.get_by_role("tooltip")).to_be_visible()
    settle(phone)
    expect(phone.get_by_role("switch", name="By meaning")).not_to_be_checked()
