"""An error stays in view until it is dealt with."""

import operator
import re

from playwright.sync_api import expect

import crosstopic
from crosstopic import analyses
from crosstopic.reading.samples import sample
from support.dashboard import (
    choose,
    close_panel,
    edit,
    fill,
    open_page,
    open_topic,
    outcome,
    press,
    set_method,
    settle,
    topics,
    upload,
    wait_until,
)
from support.data import as_csv, untranslated
from support.results import result_of

WIDE, LOW, PHONE = ({"width": width, "height": height} for width, height in [(1280, 800), (1100, 620), (390, 760)])


def stays(page, words, sizes=(LOW, WIDE)):
    """A second at each size is long enough for a pane to be measured, and for the run that follows."""
    message = page.get_by_role("alert")
    expect(message).to_contain_text(words)
    for size in sizes:
        page.set_viewport_size(size)
        page.wait_for_timeout(1000)
        settle(page)
        assert words in "".join(message.all_inner_texts())
        expect(message).to_be_in_viewport(ratio=0.99)
        message.click(trial=True)  # nothing covers it


def test_a_refused_edit_or_category_stays_until_it_is_mended_or_dismissed(page, dashboard):
    analyses.save(result_of([6, 4, 3]), "work")
    page = open_page(page.context, f"{dashboard.url}/?analysis=work")
    open_topic(page, 0)
    edit(page, "Rename")
    fill(page, "New name", "Topic 1")
    press(page, "Rename")
    measured = page.runs.measured
    stays(page, "called 'Topic 1'", (LOW, PHONE, WIDE))
    wait_until(page, lambda: page.runs.measured > measured)  # the sizes did make the page run again
    fill(page, "New name", "Parcels")
    press(page, "Rename")
    expect(topics(page).first).to_contain_text("Parcels")
    expect(page.get_by_role("alert")).to_have_count(0)

    edit(page, "Split")
    fill(page, "Number of parts", "40")
    press(page, "Split")
    stays(page, "not 40")
    press(page, "Cancel")
    expect(page.get_by_role("alert")).to_have_count(0)

    press(page, "Categories")
    page.get_by_test_id("stPopoverBody").get_by_role("textbox").fill("Refunds\nOther")
    press(page, "Sort the texts")
    stays(page, "Leave 'Other' out", (LOW, PHONE, WIDE))
    close_panel(page)
    press(page, "Dismiss")
    expect(page.get_by_role("alert")).to_have_count(0)

    press(page, "Settings")
    page.get_by_role("textbox", name="Your own themes").fill("long " * 100)
    open_topic(page, 1)  # one click, which both leaves the box and is an action
    stays(page, "needs a name of 1 to 200")


def test_a_translator_with_no_address_stays_refused_on_explore_and_on_compare(page):
    def refuse():
        page.get_by_text("LibreTranslate").click()
        settle(page)
        press(page, "Translate")
        stays(page, "address")

    upload(page, "mixed.csv", as_csv(untranslated()))
    set_method(page, "cltm")
    refuse()
    press(page, "Compare", "link")
    expect(page.get_by_role("alert")).to_have_count(0)
    press(page, re.compile("^Compare$"))
    refuse()


def test_an_address_that_leads_nowhere_says_so(page, dashboard):
    for address, words in [("?analysis=missing", "missing"), ("compare?input=0", "no longer open")]:
        stays(open_page(page.context, f"{dashboard.url}/{address}"), words, [LOW])


def test_a_move_says_how_many_other_texts_followed_it(page, dashboard):
    reviews = crosstopic.cluster(sample("reviews"), categories=["Delivery", "Price", "Coffee"])
    analyses.save(reviews, "reviews")
    page = open_page(page.context, f"{dashboard.url}/?analysis=reviews")
    open_topic(page, "Coffee")
    for box in page.locator(".ct-text input").all()[:10]:
        box.check()
    choose(page, "Move", "Price")
    asked = int(re.search(r"Move (\d+) texts", page.locator(".st-key-ticked").inner_text())[1])
    press(page, "Move")
    changed = sum(map(operator.ne, reviews.assignments, analyses.load("reviews").assignments))
    expect(outcome(page)).to_contain_text(f"so {changed - asked} other text")
