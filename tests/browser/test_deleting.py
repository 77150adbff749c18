"""Deleting an analysis on the Saved page, while a later period is open."""

from playwright.sync_api import expect

import crosstopic
from crosstopic import analyses
from support.dashboard import control, outcome, press, rename_first_topic
from support.data import TEXTS


def test_the_open_later_period_loses_the_deleted_texts_for_good(page):
    june = crosstopic.cluster(TEXTS, method="rb", k=3)
    analyses.save(june, "june")
    analyses.save(crosstopic.assign(june, [text.replace("coffee", "fresh coffee") for text in TEXTS[:2]]), "july")
    press(page, "Saved", "link")
    control(page.locator(".st-key-entry-analysis-july"), "Open").click()
    expect(page.get_by_text("Saved as july")).to_be_visible()
    press(page, "Saved", "link")
    control(page.locator(".st-key-entry-analysis-june"), "Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text("keep its topics' names and sizes")
    press(page, "Delete for good")
    expect(outcome(page)).to_contain_text("also removed from 1 later period")
    press(page, "Explore", "link")
    rename_first_topic(page, "Renamed")
    july = analyses.load("july")
    assert "Renamed" in [topic.label for topic in july.clusters]
    assert (july.baseline.size, [text for t in july.baseline.topics for text in t.examples]) == (len(TEXTS), [])
