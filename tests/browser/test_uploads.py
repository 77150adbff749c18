from playwright.sync_api import expect

import crosstopic
from support.dashboard import (
    choose,
    close_panel,
    open_topic,
    press,
    settle,
    start_anew,
    texts,
    topics,
    upload,
)
from support.data import TEXTS, as_csv

PREVIEW = "How the file was read"


def tickets(replies):
    return as_csv([{"text": f"Ticket {n} came by phone", "reply": reply} for n, reply in enumerate(replies)])


def control(page, label):
    return page.get_by_role("combobox", name=label).filter(visible=True)


def test_choices_outlast_a_visit_to_another_page_and_a_second_upload_replaces_the_first(page):
    upload(page, "first.csv", tickets(TEXTS))
    open_topic(page, 0)
    expect(texts(page).first).to_contain_text("came by phone")
    page.get_by_text(PREVIEW, exact=True).click()
    choose(page, "Text column", "reply")
    expect(topics(page)).to_have_count(3)
    choose(page, "Language of the texts", "German")
    close_panel(page)
    press(page, "Saved", "link")
    press(page, "Explore", "link")
    page.get_by_text(PREVIEW, exact=True).click()
    expect(control(page, "Text column")).to_have_value("reply")
    expect(control(page, "Language of the texts")).to_have_value("German")
    expect(topics(page)).to_have_count(3)

    close_panel(page)
    start_anew(page)
    upload(page, "second.txt", "\n".join(TEXTS[:10]))
    expect(page.get_by_role("heading", name="second", exact=True)).to_be_visible()
    expect(topics(page)).to_have_count(2)


def test_files_that_are_dropped_together_are_one_input(page):
    parts = {"a.txt": TEXTS[:5], "b.txt": TEXTS[5:] * 300}
    page.locator("input[type=file]").set_input_files(
        [
            {"name": name, "mimeType": "text/plain", "buffer": "\n".join(part).encode()}
            for name, part in parts.items()
        ]
    )
    expect(page.get_by_role("heading", name="a + b", exact=True)).to_be_visible()


def test_new_texts_are_read_as_the_analysis_was_and_that_can_be_changed(page, tmp_path):
    (tmp_path / "old.csv").write_text(tickets(TEXTS))
    crosstopic.analyses.save(crosstopic.cluster(crosstopic.read(tmp_path / "old.csv", text_column="reply")), "old")
    press(page, "Saved", "link")
    page.get_by_text("Assign new texts").click()
    upload(page, "new.csv", tickets(["A cup of strong espresso coffee", "Espresso beans from a new roaster"]))
    expect(page.get_by_role("columnheader", name="reply → Text column")).to_be_visible()
    choose(page, "Title column", "text")
    press(page, "Assign 2 texts")
    open_topic(page, 0)
    expect(texts(page).filter(has_text="strong espresso")).to_contain_text("Ticket 0")
    settle(page)
    press(page, "Saved", "link")
    expect(page.get_by_role("heading", name="Analyses")).to_be_visible()
