"""From a file to categories, findings, the next month and the report."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

import crosstopic_samples
from support.dashboard import (
    choose,
    control,
    export,
    fill,
    open_page,
    open_topic,
    press,
    set_k,
    texts,
    topics,
    upload,
)


def rows(sample):
    return list(map(json.loads, crosstopic_samples.path(sample).read_text("utf-8").splitlines()))


def upload_sample(page, sample, name):
    upload(page, name, crosstopic_samples.path(sample).read_bytes())


def save(page, name):
    press(page, "Save")
    fill(page, "Name", name)
    press(page, "Save the analysis")


def main_findings(page):
    return page.get_by_role("region", name="Main findings")


def test_a_file_gets_categories_findings_a_next_month_and_a_report_and_all_of_it_is_saved(page, dashboard):
    upload_sample(page, "reviews", "spring.jsonl")
    press(page, "Categories")
    fill(page, "My own categories", "Delivery <b>late | late or lost parcels\nPrice")
    press(page, "Sort the texts")
    expect(topics(page).filter(has_text="own category")).to_have_count(2)
    press(page, "Settings")
    page.get_by_text("Split texts into points").click()
    page.keyboard.press("Escape")
    expect(page.get_by_text("A text can have several topics")).to_be_visible()
    expect(page.locator(".ct-all")).to_contain_text(f"{len(rows('reviews'))} texts")
    expect(main_findings(page)).to_contain_text(
        re.compile("“Delivery <b>late” are rated .* pulls the overall mean")
    )
    expect(page.locator(".gtitle")).to_contain_text("What pulls the rating down")
    assert topics(page).first.bounding_box()["y"] <= 240

    expect(main_findings(page)).to_contain_text("where “plan” is")
    press(page, "Choose columns")
    choose(page, "Date column", "No column")
    press(page, "Use these columns")
    expect(page.get_by_text("By “stars” and “plan”")).to_be_visible()
    open_topic(page, "Price")
    point = texts(page).locator(".ct-around").first
    assert point.inner_text() in [row["review"] for row in rows("reviews")]
    assert len(point.locator(".ct-point").inner_text()) < len(point.inner_text())
    save(page, "spring")

    page = open_page(page.context, f"{dashboard.url}/?analysis=spring")
    press(page, "Compare with newer texts")
    upload_sample(page, "reviews-july", "july.jsonl")
    press(page, f"Assign {len(rows('reviews-july'))} texts")
    save(page, "july")

    page = open_page(page.context, f"{dashboard.url}/?analysis=july")
    expect(page.get_by_text("By “stars” and “plan”")).to_be_visible()
    expect(control(page, "Categories (2)")).to_be_visible()
    expect(page.locator(".ct-summary").filter(has_text="Price").first).to_contain_text(re.compile(r"was \d+%"))
    news = main_findings(page).get_by_role("button").filter(has_text="is new")
    sentence = news.inner_text()
    news.click()
    expect(page.locator(".ct-about .ct-new")).to_be_visible()
    expect(texts(page).filter(has_text="points").first).to_be_visible()

    report = page.context.new_page()
    report.set_content(Path(export(page, "Download the report")).read_text("utf-8"))
    expect(report.locator("#findings")).to_contain_text(sentence)
    expect(report.locator(".lead")).to_contain_text("78 texts")
    expect(report.locator(".lead")).to_contain_text("compared with 201 texts")
    expect(report.locator(".figures").filter(has_text="Delivery <b>late")).to_have_count(2)
    assert "Office" not in report.content().replace("office", "")  # the plan, which was not chosen for the report


def test_the_sample_shows_findings_and_its_next_month_in_one_click_each(page):
    press(page, "reviews")
    expect(main_findings(page)).to_be_in_viewport(ratio=0.99)
    expect(topics(page).filter(has_text="own category")).to_have_count(2)
    press(page, "Try it with the sample's next month")
    expect(topics(page).locator(".ct-new").first).to_be_visible()
    expect(page.locator(".gtitle").first).to_have_text("Compared with the earlier period")


def test_the_suggestion_to_split_has_a_button(page):
    said = [row["review"] for row in rows("reviews") if row["review"].isascii()]
    upload(page, "long.txt", "\n".join(" ".join(said[n : n + 4]) for n in range(0, 120, 4)))
    press(page, "Split them into points")
    expect(page.locator(".ct-all")).to_contain_text("30 texts")
    assert sum(map(int, topics(page).locator(".ct-count").all_inner_texts())) > 30


def test_an_unclear_scale_and_unclear_dates_are_asked_about_and_the_report_follows_the_answers(page):
    late = [f"The parcel arrived a week late,{4 + n % 3},01/0{4 + n % 3}/2025" for n in range(40)]
    cake = [f"The chocolate cake is made with cream,{n % 3},01/0{1 + n % 3}/2025" for n in range(40)]
    upload(page, "grades.csv", "\n".join(["text,Note,day", *late, *cake]))
    set_k(page, 2)
    asked = page.get_by_role("status").filter(has_text="Ratings were not tested")
    expect(asked).to_contain_text("“Rating scale”")
    expect(asked).to_contain_text("“Date order”")
    expect(main_findings(page)).to_have_count(0)

    press(page, "Choose columns")
    page.get_by_label("Rating scale").fill("1-6")
    choose(page, "Best rating", "Lowest")
    choose(page, "Date order", "Day first")
    press(page, "Use these columns")
    expect(main_findings(page)).to_contain_text(
        "(“Note”, 1 to 6, where 1 is best). That makes the overall mean worse"
    )
    expect(asked).to_have_count(0)
    sentences = main_findings(page).locator(".ct-finding").all_text_contents()
    press(page, "Trends", "tab")
    expect(page.locator(".gtitle")).to_have_text("Texts per month")

    report = page.context.new_page()
    report.set_content(Path(export(page, "Download the report")).read_text("utf-8"))
    assert report.locator("#findings .ct-finding").all_text_contents() == sentences
