"""The Compare and Experiments pages."""

import json
import re

import pandas as pd
from playwright.sync_api import expect

from support.dashboard import close_panel, export, fill, press, settle, upload
from support.data import as_csv, rows_of


def record(page):
    return page.locator(".ct-record li")


def keep_only(page, *methods):
    press(page, re.compile("Methods:"))
    for name in {"semantic", "cltm", "rb", "rbr", "direct", "agglo", "bagglo", "graph"} - set(methods):
        page.get_by_text(f"({name})").click()
        settle(page)
    close_panel(page)


def test_a_comparison_keeps_its_settings_exports_what_it_shows_and_starts_a_study(page):
    press(page, "Compare", "link")
    press(page, "jaguar")
    keep_only(page, "semantic", "rb")
    fill(page, "Clusters (k)", "4")
    fill(page, "Runs", "2")
    press(page, "More settings")
    fill(page, "Seed", "7")
    close_panel(page)
    press(page, "Compare")
    made_with = ["jaguar, 80 texts", "gold column “topic”", "k = 4", "seeds 7 to 8", "query “jaguar”"]
    expect(record(page)).to_have_text(made_with)

    press(page, "Saved", "link")
    press(page, "Compare", "link")
    expect(page.get_by_label("Clusters (k)", exact=True)).to_have_value("4")
    expect(page.get_by_text("before your last change")).to_have_count(0)
    fill(page, "Clusters (k)", "6")
    expect(page.get_by_text("before your last change")).to_be_visible()
    expect(record(page)).to_have_text(made_with)

    table = pd.read_csv(export(page, "The table, as CSV"))
    rows = pd.read_csv(export(page, "Every row with its clusters, as CSV"))
    assert (list(table["method"]), set(table["k"]), set(table["seed"])) == (["semantic", "rb"], {4}, {7})
    assert (len(rows), rows["rb_seed8_cluster"].max()) == (80, 3)
    assert json.loads(rows["crosstopic_settings"][0])["input"] == "jaguar"
    expect(page.locator("td .ct-best").first).to_have_text(f"{100 * table['acc'].max():.1f}")

    press(page, "Export")
    page.get_by_text("SVG", exact=True).click()
    settle(page)
    close_panel(page)
    with page.expect_download() as started:
        page.locator(".modebar-btn").first.click()
    assert started.value.suggested_filename == "jaguar-ACC-of-each-method.svg"
    assert "seeds 7 to 8" in started.value.path().read_text("utf-8")

    press(page, "Start a study of these methods")
    expect(page.get_by_label("Clusters (k)", exact=True)).to_have_value("4")
    expect(page.get_by_test_id("stMultiSelect").filter(has_text="Methods")).to_contain_text("rb")
    expect(page.get_by_test_id("stMultiSelect").filter(has_text="Methods")).not_to_contain_text("cltm")
    expect(page.get_by_label("Seed", exact=True)).to_have_value("7")
    expect(page.locator(".st-key-section-load")).to_contain_text("jaguar (as compared)")


def test_an_experiment_on_one_language_names_the_empty_control_and_prints_no_none(page):
    press(page, "Experiments", "link")
    upload(page, "<b>posts.csv", as_csv(rows_of("microblog", "snippet", "topic")))
    fill(page, "Runs", "1")
    press(page, "Run")
    expect(page.get_by_role("alert")).to_contain_text("Name one or more with “Further languages”")
    expect(page.get_by_text("who may translate")).to_have_count(0)

    page.get_by_text("Knowledge", exact=True).click()
    settle(page)
    press(page, "Run")
    expect(record(page).first).to_have_text("<b>posts, 150 texts")
    expect(page.locator(".ct-measures")).to_contain_text("not run: Wikipedia was not asked")
    assert not re.search(r"None|nan\b|`|--[a-z]", page.get_by_test_id("stMain").inner_text())
