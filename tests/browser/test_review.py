"""The Review page: teaching by keyboard and by touch, checking, and answers from elsewhere."""

import csv
import io
import re
from pathlib import Path

from playwright.sync_api import expect

import crosstopic
import crosstopic_samples
from crosstopic import review
from support.dashboard import choose, export, fill, open_page, outcome, press, reload, settle, upload
from support.data import TEXTS, as_csv, rows_of, run_cli
from support.results import MARKUP
from support.servers import chat_reply, libre

# The test's own coding of the sample, by words in its five languages.
WORDS = {
    "Delivery": "deliver|parcel|courier|shipping|liefer|paket|livr|colis|envío|entrega|paquete|快递|配送|物流",
    "Price": "price|expensive|preis|teuer|prix|cher|precio|caro|价格|贵",
}


def desk(page):
    return page.locator(".ct-desk")


def row_in_view(page):
    return int(desk(page).get_attribute("data-row"))


def stored(page):
    expect(desk(page)).to_have_attribute("data-waiting", "0")
    settle(page)


def tally(page):
    stored(page)
    return page.locator(".ct-tally")


def answer(page, codes):
    """Answer the text in view by keyboard, and return its row. `codes` has the labels of each row."""
    expect(desk(page)).to_have_attribute("data-row", re.compile(r"\d"))
    row = row_in_view(page)
    keys = [str(list(WORDS).index(label) + 1) for label in codes[row]]
    if keys[1:]:
        ticked = desk(page).locator('[aria-checked="true"] kbd').all_inner_texts()
        keys = [*sorted({*keys} ^ {*ticked}), "Enter"]
    else:
        keys = [f"Shift+Digit{keys[0]}" if keys else "0"]
    for key in keys:
        page.keyboard.press(key)
    return row


def test_from_a_file_through_answers_a_check_a_restart_and_the_next_month_to_the_report(page, dashboard):
    codes = [
        [label for label in WORDS if re.search(WORDS[label], row["review"].lower())] for row in rows_of("reviews")
    ]
    upload(page, "spring.jsonl", crosstopic_samples.path("reviews").read_bytes())
    press(page, "Categories")
    fill(page, "My own categories", "\n".join(WORDS))
    press(page, "Sort the texts")
    press(page, "Shares are estimates: review", "link")
    press(page, "Keep only my categories")
    expect(desk(page).get_by_role("checkbox")).to_have_count(len(WORDS))
    taught = [answer(page, codes) for _ in range(20)]
    expect(tally(page)).to_have_text("20 taught · 0 checked")
    reload(page)
    stored(page)
    page.keyboard.press("Backspace")
    assert row_in_view(page) == taught[-1]
    expect(tally(page)).to_have_text("19 taught · 0 checked")
    answer(page, codes)
    stored(page)

    page.get_by_text("Check", exact=True).click()
    expect(desk(page)).to_have_attribute("data-mode", "check")
    page.keyboard.press("Enter")  # nothing is ticked in a check, so this must not answer
    checked = [answer(page, codes) for _ in range(38)]
    stored(page)
    dashboard.kill()
    checked += [answer(page, codes) for _ in range(2)]  # these wait in the browser
    dashboard.start(dashboard.port)
    expect(tally(page)).to_have_text("20 taught · 40 checked")
    expect(page.get_by_role("row", name="Delivery").first).to_contain_text(re.compile(r"\d+% to \d+%"))
    press(page, "Save")
    fill(page, "Name", "spring")
    press(page, "Save the analysis")
    saved = crosstopic.analyses.load("spring")
    labels = {topic.id: topic.label for topic in review.topics(saved)}
    given = [(one.row, sorted(labels[id] for id in one.topics), one.is_check) for one in saved.answers]
    assert given == [(row, codes[row], row in checked) for row in (*taught, *checked)]

    report = page.context.new_page()
    report.set_content(html := Path(export(page, "Download the report")).read_text("utf-8"))
    assert html == crosstopic.export(saved, "html").decode()
    assert html == run_cli("analyses", "export", "spring", "--format", "html").stdout
    expect(report.locator(".answer")).to_contain_text("A person checked 40 texts")
    assert report.content().count("checked: ") >= len(WORDS)

    press(page, "Explore", "link")
    expect(page.locator("nav .ct-topic").filter(has_text="Price").first).to_contain_text("✓")
    press(page, "Compare with newer texts")
    upload(page, "july.jsonl", crosstopic_samples.path("reviews-july").read_bytes())
    press(page, f"Assign {len(rows_of('reviews-july'))} texts")
    report.set_content(Path(export(page, "Download the report")).read_text("utf-8"))
    expect(report.locator(".answer")).to_contain_text("The shares are estimates")
    expect(report.locator(".figures").filter(has_text=re.compile("^Delivery"))).to_have_count(2)


def test_on_a_phone_a_category_is_added_midway_and_text_stays_text(browser, dashboard):
    result = crosstopic.cluster([f"{text} {MARKUP}" for text in TEXTS], categories=["Coffee"], keep_clutter=True)
    crosstopic.analyses.save(result, "a")
    phone = browser.new_context(viewport={"width": 390, "height": 740}, has_touch=True, is_mobile=True)
    open_page(phone, dashboard.address).close()
    page = open_page(phone, f"{dashboard.url}/review?analysis=a")
    expect(desk(page).locator(".ct-text")).to_contain_text("alert(1)")
    first = row_in_view(page)
    page.get_by_role("button", name="None", exact=True).tap()
    second = row_in_view(page)
    page.get_by_label("Find or add a category").fill("<b>Sport | tennis")
    page.get_by_role("button", name="Add this category").tap()
    expect(accept := page.get_by_role("button", name=re.compile("Answer:.*<b>Sport"))).to_be_in_viewport(
        ratio=0.99
    )
    accept.tap()
    expect(tally(page)).to_have_text("2 taught · 0 checked")
    assert page.evaluate("document.querySelector('.stMain').scrollWidth") <= 390
    saved = crosstopic.analyses.load("a")
    assert [one.row for one in saved.answers] == [first, second]
    assert "<b>Sport" in crosstopic.answers.source_rows(saved)["labels"][second]
    phone.close()


def test_each_text_comes_with_its_translation_once_a_translator_is_chosen(page, serve):
    translator = serve(libre(lambda text, target: f"{text} [{target}]"))
    german = [
        f"Ich finde, {thing} ist {how}."
        for thing in ("der Kaffee", "die Lieferung")
        for how in ("zu teuer", "sehr gut", "nicht schlecht")
    ]
    upload(page, "german.txt", "\n".join(german))
    press(page, "Review", "link")
    page.get_by_text("Show in English").click()
    page.get_by_text("LibreTranslate server").click()
    settle(page)
    fill(page, "Translator's address", translator.url)
    assert not translator.requests
    press(page, "Translate")
    for _ in range(2):
        expect(desk(page).locator(".ct-translation")).to_have_text(f"{german[row_in_view(page)]} [en]")
        page.keyboard.press("Enter")
    expect(tally(page)).to_have_text("2 taught · 0 checked")


def test_answers_come_from_a_column_a_corrected_export_and_a_chat_model(page, serve):
    rows = [{"text": text, "code": {0: "Drinks", 5: "Space"}.get(n, "")} for n, text in enumerate(TEXTS)]
    upload(page, "coded.csv", as_csv(rows))
    press(page, "Review", "link")
    press(page, "Answers from elsewhere")
    choose(page, "Column of codes", "code")
    press(page, "Learn from the column")
    expect(outcome(page)).to_contain_text("Took 2 answers. New categories: “Drinks” and “Space”.")

    exported = list(csv.DictReader(io.StringIO(Path(export(page, "CSV")).read_text("utf-8-sig"))))
    exported[12]["label"] = "Space"
    press(page, "Answers from elsewhere")
    press(page, "A file", "tab")
    page.locator("input[type=file]").set_input_files(
        {"name": "mine.csv", "mimeType": "text/csv", "buffer": as_csv(exported).encode()}
    )
    expect(page.get_by_role("button", name="Remove mine.csv")).to_be_visible()
    press(page, "Learn from the file")
    expect(outcome(page)).to_contain_text("Took 1 answer.")

    server = serve(lambda request: chat_reply("Drinks"))
    press(page, "Answers from elsewhere")
    press(page, "A chat model", "tab")
    for label, value in {"Chat endpoint": server.url, "Chat model (optional)": "m", "Texts to send": "4"}.items():
        fill(page, label, value)
    assert not server.requests
    press(page, "Send them to this endpoint")
    expect(outcome(page)).to_contain_text("gave every text the same answer")
    expect(tally(page)).to_have_text("3 taught · 4 model-labelled · 0 checked")
    assert len(server.requests) == 4
