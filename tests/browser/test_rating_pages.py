"""What evaluators meet."""

import re
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace

import httpx
import pytest
from playwright.sync_api import expect

from crosstopic import Document, ResultSet, study
from crosstopic.methods import METHODS
from crosstopic.reading.samples import sample
from crosstopic.storage.folders import data_folder
from support.dashboard import download, press
from support.large import large_input
from support.rating import LAPTOP, PHONE, enter, entered, give, next_button


def first_link(sets=None, **keywords):
    study.create_study("s", sets or [sample("jaguar")], ["semantic", "rb"], evaluators=1, **keywords)
    return study.invitations("s")[0]["link"]


@contextmanager
def broken(by, mended_by):
    with closing(sqlite3.connect(data_folder() / "crosstopic.sqlite", isolation_level=None)) as db:
        db.execute(by)
        yield
        db.execute(mended_by)


def test_the_default_study_fits_its_screens_and_states_the_time_that_its_words_take(dashboard, browser):
    study.create_study("s", [sample(name) for name in ("jaguar", "apple", "mercury")])
    invitation = study.invitations("s")[0]
    groupings = int(invitation["rated"].removeprefix("0 of "))  # one that two methods both gave is shown once
    assert 15 <= groupings <= 18
    with browser.new_page(viewport=PHONE) as phone, browser.new_page(viewport=LAPTOP) as laptop:
        phone.goto(invitation["link"])
        stated = int(re.search(r"ABOUT (\d+) MIN", text := phone.inner_text("main"))[1])
        for position in range(1, groupings + 1):
            for page in (phone, laptop):
                page.goto(f"{invitation['link']}/{position}")
                expect(next_button(page)).to_be_in_viewport(ratio=1)
                expect(page.locator("fieldset").first).to_be_in_viewport(ratio=1)
            width, height = phone.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
            assert (width, height <= 3 * PHONE["height"]) == (PHONE["width"], True)
            expect(phone.locator("nav a").nth(4)).to_be_in_viewport(ratio=1)
            assert laptop.locator("html, main, section").evaluate_all(
                "all => all.length == 7 && all.every(box => box.scrollHeight <= box.clientHeight)"
            )
            text += " ".join(
                ["", *phone.locator("h2 bdi, section > .text .short:not(.original)").all_inner_texts()]
            )
    assert stated == invitation["minutes"] < 25
    assert stated == pytest.approx(len(text.split()) / 240 + groupings * 15 / 60, abs=1.2)


def test_two_evaluators_rate_a_whole_study_without_meeting_a_methods_name(page, dashboard, browser, monkeypatch):
    sentinels = {"SENTINEL_ONE": "semantic", "SENTINEL_TWO": "rb"}
    for name, real in sentinels.items():
        monkeypatch.setitem(METHODS, name, replace(METHODS[real], name=name))
    sets = [sample("jaguar"), sample("apple")]
    sets[0].name = "SENTINEL_SET"
    study.create_study("SENTINEL_STUDY", sets, list(sentinels), evaluators=2)
    study.set_note("SENTINEL_STUDY", 1, "SENTINEL_NOTE")

    received = []
    for invitation, has_scripts in zip(study.invitations("SENTINEL_STUDY"), (True, False), strict=True):
        phone = browser.new_page(viewport=PHONE, java_script_enabled=has_scripts)
        phone.on("response", lambda response: received.append(f"{response.url} {response.headers}"))
        phone.goto(invitation["link"])
        received.append(phone.content())
        phone.get_by_role("link", name="Start").click()
        for position in range(1, 7):
            expect(phone.get_by_role("heading", level=1)).to_contain_text(f"Grouping {position} of 6")
            expect(phone.locator("section")).to_have_count(5)
            expect(phone.locator("section").first.locator("> .text")).to_have_count(3)
            expect(phone.locator("input:checked")).to_have_count(0)
            received.append(phone.content())
            enter(phone, position, 5, "<i>Hard</i> to say" * (position == 3))
            phone.get_by_role("button", name="Finish" if position == 6 else "Next").dblclick()
            expect(phone.get_by_role("status")).to_contain_text(f"{position} of 6 rated")
            if position == 2:
                phone.get_by_role("button", name="Back", exact=True).click()
                expect(phone.locator('[name=internal][value="2"]')).to_be_checked()
                phone.goto(invitation["link"])
                phone.get_by_role("link", name="Continue").click()
        expect(phone.get_by_text("Thank you")).to_be_visible()
        assert sorted(phone.locator("h3.query").all_inner_texts()) == [
            "Results for “apple”",
            "Results for “jaguar”",
        ]
        phone.get_by_role("link", name="Grouping 1 ").click()
        give(phone, 9, 5)
        expect(phone.get_by_role("status")).to_contain_text("Grouping 1 is saved.")
        received.append(phone.content())
        phone.close()

    assert not re.search(r"SENTINEL|\(control\)", "".join(received))
    for evaluator in study.evaluators_of("SENTINEL_STUDY"):
        assert [rating.internal for rating in evaluator.ratings.values()] == [9, 2, 3, 4, 5, 6]
    press(page, "Studies", "link")
    press(page, "Results", "tab")
    expect(page.get_by_text("2 of 2 evaluators have finished.")).to_be_visible()
    expect(page.locator(".cs-mark")).to_have_count(3)
    expect(page.get_by_text("<i>Hard</i> to say")).to_have_count(2)
    press(page, "Export")
    assert download(page, "Download the judgements").read_text("utf-8-sig").count("SENTINEL_ONE") == 4


def test_what_was_entered_survives_a_save_that_fails(dashboard, browser):
    link = first_link()
    with (
        browser.new_page(viewport=PHONE) as scripted,
        browser.new_page(viewport=PHONE, java_script_enabled=False) as plain,
    ):
        for page in (scripted, plain):
            page.goto(f"{link}/1")
            give(page, 1, 1)
            expect(page.get_by_text("Grouping 1 is saved.")).to_be_visible()
        refusing = "CREATE TRIGGER full BEFORE INSERT ON ratings BEGIN SELECT RAISE(FAIL, 'disk full'); END"
        with broken(refusing, "DROP TRIGGER full"):
            for page in (scripted, plain):
                give(page, 7, 3, "Two\nlines")
                expect(page.get_by_role("alert")).to_be_in_viewport()
                expect(page.get_by_role("alert")).to_contain_text("Not saved")
                expect(page.get_by_text("is saved")).to_have_count(0)
                assert entered(page) == (7, 3, "Two\nlines")
                assert "sqlite" not in page.content()
            scripted.reload()
            expect(scripted.get_by_role("alert")).to_contain_text("Not saved")
        expect(scripted.get_by_role("alert")).to_have_count(0)  # it tries again by itself
        assert study.evaluators_of("s")[0].ratings[2][:3] == (7, 3, "Two\nlines")

        with broken("ALTER TABLE studies RENAME TO gone", "ALTER TABLE gone RENAME TO studies"):
            give(plain, 6, 3)
            expect(next_button(plain)).to_have_text("Try again")
        next_button(plain).click()
        expect(plain.get_by_text("Grouping 2 is saved.")).to_be_visible()
        assert study.evaluators_of("s")[0].ratings[2][:3] == (6, 3, "Two\nlines")

        dashboard.kill()
        with scripted.expect_event("requestfailed"):
            next_button(scripted).click()
        assert entered(scripted) == (7, 3, "Two\nlines")
        give(plain, 4, 8, "Still here")
        plain.wait_for_url("chrome-error://**")
        plain.go_back()
        assert entered(plain) == (4, 8, "Still here")
        dashboard.start(dashboard.port)
        for page, position in ((scripted, 2), (plain, 3)):
            next_button(page).click()
            expect(page.get_by_text(f"Grouping {position} is saved.")).to_be_visible()


def test_the_translation_comes_first_and_a_doubtful_one_is_marked_beside_its_original(dashboard, browser):
    texts = sample("jaguar")
    chinese = [n for n, document in enumerate(texts) if re.search("[一-龥]", document.title)]
    doubted = texts[chinese[0]] = replace(texts[chinese[0]], doubts={"en": "it repeats itself"})
    link = first_link([ResultSet(texts, "jaguar", "jaguar")], shown=20, k=10)
    assert study.notices(study.load_study("s")) == ["“jaguar” has 1 translation marked as doubtful."]
    with browser.new_page(viewport=PHONE, java_script_enabled=False) as page:
        for position in (1, 2, 3):  # alike for each method and the control
            page.goto(f"{link}/{position}")
            text = page.locator(".text", has_text="doubtful translation")
            expect(text).to_have_count(1)
        assert doubted.title[:10] in text.inner_text()
        text.click()
        whole = [doubted.translations["en"].text, "doubtful translation", doubted.text]
        assert text.inner_text().split() == " ".join(whole).split()


def test_the_pages_are_in_the_studys_language_and_a_dead_link_in_the_browsers(dashboard, browser):
    english = ResultSet([d for d in sample("jaguar") if d.text.isascii()], "jaguar", "jaguar")
    link = first_link([english], language="ar")
    with browser.new_page(viewport=PHONE, locale="de-AT") as page:
        page.goto(link)
        page.get_by_role("link", name="ابدأ").click()
        one, ten = (page.locator(f'[name=internal][value="{n}"]').bounding_box() for n in (1, 10))
        assert ten["x"] < one["x"]
        assert page.evaluate("document.body.scrollWidth") == PHONE["width"]
        study.revoke("s", 1)
        give(page, 5, 5)
        expect(page.get_by_role("alert")).to_contain_text("هذا الرابط لا يعمل")
        assert page.goto(link).status == 404
        expect(page.get_by_role("heading")).to_have_text("Dieser Link funktioniert nicht")
    study.create_study("ko", [english], ["semantic", "rb"], evaluators=1, language="ko")
    assert (
        "no instructions in Korean, so they are in English" in httpx.get(study.invitations("ko")[0]["link"]).text
    )


def test_a_large_group_states_its_size_and_lists_only_some_of_its_texts(dashboard, browser):
    texts = large_input()[0][:700]
    study.create_study("s", [ResultSet(map(Document, texts))], ["fast", "rb"], k=2, evaluators=1)
    with browser.new_page() as page:
        page.goto(f"{study.invitations('s')[0]['link']}/1")
        assert sum(map(int, page.locator("h2 .ct-faint").all_inner_texts())) == len(set(texts))
        expect(page.locator("section").first.locator(".text")).to_have_count(203)
        expect(page.locator(".more > summary").first).to_have_text("200 more")
