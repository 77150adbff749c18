import csv
import io
import re

import openpyxl
from playwright.sync_api import expect

from support.dashboard import (
    choose,
    edit,
    export,
    fill,
    open_topic,
    press,
    reload,
    rename_first_topic,
    set_k,
    set_method,
    set_setting,
    settle,
    texts,
    topics,
    undo,
    upload,
)
from support.data import TEXTS, as_csv, rows_of, sample_translator, untranslated

MARKUP = "**Coffee** ![beans](http://example.org/a.png) <img src=http://example.org/b onerror=alert(1)> espresso"


def test_upload_click_a_cluster_read_its_snippets_as_typed_and_download(page):
    rows = [{"title": "", "snippet": text, "url": "https://example.org/"} for text in TEXTS]
    upload(
        page,
        "mine.csv",
        as_csv(
            [*rows, {"title": "[Coffee](http://example.org)", "snippet": MARKUP, "url": "javascript:alert(1)"}]
        ),
    )
    expect(topics(page)).to_have_count(3)
    open_topic(page, "Mars")
    mars = page.locator(".ct-heading").inner_text()
    expect(texts(page)).to_have_count(5)
    expect(texts(page).first).to_contain_text("Mars Express")
    topics(page).first.click()
    expect(nasty := texts(page).filter(has_text=MARKUP)).to_be_visible()
    expect(nasty.locator("a, img")).to_have_count(0)

    edit(page, "Rename")
    fill(page, "New name", MARKUP)
    press(page, "Rename")
    expect(topics(page).first).to_contain_text("![beans](http://example.org/a.png) <img")
    for view in ("Treemap", "Keywords", "Breakdown", "Map"):
        press(page, view, "tab")
        expect(page.locator(".js-plotly-plot:visible")).to_have_count(1)
    with export(page, "CSV").open(encoding="utf-8-sig", newline="") as file:
        exported = list(csv.DictReader(file))
    assert [row["snippet"] for row in exported] == [*TEXTS, MARKUP]
    assert exported[5]["label"] == mars


def test_the_charts_the_filter_and_k_steer_what_is_shown(page):
    press(page, "jaguar")
    press(page, "Treemap", "tab")
    page.locator(".treemap .slice", has_text="Atari").click()
    expect(page.locator(".ct-heading")).to_contain_text("Atari")
    press(page, re.compile("^All topics"))
    press(page, "Map", "tab")
    page.locator(".scatterlayer .point").first.click(force=True)
    expect(page.locator(".ct-heading")).not_to_have_text("All topics")
    press(page, re.compile("^All topics"))
    fill(page, "Filter", "jacksonville")
    expect(texts(page).filter(has_not_text=re.compile("jacksonville", re.IGNORECASE))).to_have_count(0)
    expect(texts(page).first).to_be_visible()
    set_k(page, 3)
    expect(topics(page)).to_have_count(3)


def test_untranslated_text_reaches_cltms_plots_and_the_comparison_through_a_private_translator(page, serve):
    server = serve(sample_translator())
    upload(page, "mixed.csv", as_csv(untranslated()))
    set_method(page, "cltm")
    expect(page.get_by_role("button", name="Translate with Google: sends the text to Google")).to_be_visible()
    assert server.requests == []
    page.get_by_text("LibreTranslate server").click()
    settle(page)
    fill(page, "Translator's address", server.url)
    press(page, "Translate")
    press(page, "Topic model", "tab")
    expect(page.locator(".gtitle")).to_have_text(["Word scores", "Doc scores"])
    assert page.locator(".heatmaplayer image").bounding_box()["width"] > 900
    press(page, re.compile("Show the texts"))
    fill(page, "Filter", "捷豹")
    expect(page.locator(".ct-translation").first).to_contain_text("Jaguar")

    asked = len(server.requests)
    press(page, "Compare", "link")
    press(page, "Compare")
    press(page, re.compile("Translate as last time"))
    expect(page.locator(".sankey-link").first).to_be_attached()
    assert export(page, "The table, as CSV").read_text("utf-8-sig").count("\n") == 9
    assert len(server.requests) == asked


def test_an_upload_is_enriched_for_nmf_and_runs_an_experiment(page, serve):
    upload(page, "posts.csv", as_csv(rows_of("microblog", "snippet", "topic")))
    set_method(page, "nmf")
    expect(page.get_by_text("this is plain NMF")).to_be_visible()
    set_setting(page, "Further languages", "fr")
    page.get_by_text("LibreTranslate server").click()
    settle(page)
    fill(page, "Translator's address", serve(sample_translator()).url)
    press(page, "Translate")
    expect(page.get_by_text("Enriched with French.")).to_be_visible()
    press(page, "Topic model", "tab")
    expect(page.locator(".gtitle").last).to_have_text("Convergence")
    expect(page.locator(".st-key-charts th")).to_have_text(["topic", "English", "French"])

    press(page, "Experiments", "link")
    fill(page, "Further languages", "fr")
    press(page, "Run")
    press(page, re.compile("Translate as last time"))
    expect(page.locator(".annotation-text").last).to_contain_text("semantic")
    assert "NMF en+fr" in export(page, "The table, as CSV").read_text("utf-8-sig")


def test_a_workbook_is_refined_survives_a_restart_and_its_report_works_offline(page, dashboard, browser):
    book = openpyxl.Workbook()
    for row in [
        ["Export of March"],
        [],
        ["Title", "Text", "Link"],
        *(list(r.values()) for r in rows_of("jaguar", "title", "snippet", "url")),
    ]:
        book.active.append(row)
    book.active.append(["Jaguar", "</script><script>alert(1)</script>", "javascript:alert(1)"])
    book.save(data := io.BytesIO())
    upload(page, "export.xlsx", data.getvalue())
    press(page, "Save")
    press(page, "Save the analysis")
    expect(page).to_have_url(re.compile("analysis=export"))
    meanings = topics(page).and_(page.locator(":not(.ct-sub)"))
    before = meanings.count()
    rename_first_topic(page, "My topic")
    edit(page, "Merge with another")
    page.get_by_role("combobox", name="Merge with").click()
    page.get_by_role("option").last.click()
    page.keyboard.press("Escape")
    press(page, "Merge")
    expect(meanings).to_have_count(before - 1)
    undo(page)
    expect(meanings).to_have_count(before)
    open_topic(page, 1)  # the first aspect
    expect(page.locator(".ct-heading")).to_contain_text("My topic ›")
    press(page, "Why here?")
    expect(page.get_by_text("Next best topic")).to_be_visible()
    expect(page.get_by_text("There it is in the sub-topic")).to_be_visible()
    listed = topics(page).all_inner_texts()

    dashboard.restart()
    reload(page)
    open_topic(page, 0)
    expect(topics(page)).to_have_text(listed, use_inner_text=True)
    report = export(page, "Download the report")
    offline = browser.new_context(offline=True).new_page()
    offline.goto(report.rename(report.with_suffix(".html")).as_uri())
    expect(offline.locator("#label")).to_have_text("My topic")
    offline.get_by_role("button", name="All texts").click()
    offline.get_by_label("Filter these texts").fill("alert")
    expect(offline.locator("article")).to_contain_text("</script><script>alert(1)</script>")
    expect(offline.locator("article a")).to_have_count(0)

    press(page, "Saved", "link")
    press(page, "Delete")
    press(page, "Delete for good")
    expect(page.get_by_role("button", name="Open")).to_have_count(0)


def test_the_preview_lets_the_user_choose_a_column_that_could_not_be_guessed(page):
    upload(page, "odd.csv", as_csv([["x", "y", "z"], *zip(TEXTS[:5], TEXTS[5:10], TEXTS[10:], strict=True)]))
    expect(page.get_by_role("alert")).to_contain_text("Several columns hold text")
    expect(page.get_by_role("cell", name=TEXTS[14])).to_be_in_viewport()
    choose(page, "Text column", "y")
    expect(page.get_by_text(re.compile("|".join(map(re.escape, TEXTS[5:10])))).first).to_be_visible()
    expect(page.get_by_role("navigation", name="Topics")).to_contain_text("5 texts")
