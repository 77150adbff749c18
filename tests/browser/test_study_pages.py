"""Setting a study up."""

import re

from playwright.sync_api import expect

from crosstopic import Document, ResultSet, result_sets, study
from crosstopic.reading.samples import sample
from crosstopic.storage.database import store
from support.dashboard import choose, control, fill, open_page, press, press_twice, reload
from support.data import TEXTS
from support.rating import give


def dump():
    with store() as db:
        return list(db.iterdump())


def test_the_form_keeps_each_choice_refuses_wrong_ones_and_stores_what_it_shows(page):
    study.create_study("Earlier", [sample("jaguar")], ["semantic", "rb"], evaluators=1)
    press(page, "Studies", "link")
    press(page, re.compile("New study"))
    expect(page.locator(".st-key-study-load")).to_contain_text(re.compile(r"About 2\d.* minutes.*18 groupings"))
    page.get_by_role("combobox", name="Reference method").click()
    choose(page, "Reference method", "Repeated bisection (rb)")
    fill(page, "Queries for each", "1")
    fill(page, "Evaluators", "2")
    expect(page.get_by_text("too little overlap")).to_be_visible()
    for method in ("graph", "bagglo", "agglo", "direct", "rbr"):
        press(page, re.compile(rf"^Remove .*\({method}\)"))
    press(page, "Create the study")
    expect(page.get_by_role("alert")).to_have_text("Give the study a name first.")

    fill(page, "Name of the study", "Pilot")
    fill(page, "Clusters (k)", "99")
    press(page, "Create the study")
    expect(page.get_by_role("alert")).to_contain_text("“Clusters (k)” must be a whole number from 2 to 50, not 99")
    fill(page, "Clusters (k)", "4")
    press(page, "Back to the studies")
    press(page, "Results", "tab")
    press(page, re.compile("New study"))
    reload(page)
    expect(page.get_by_role("spinbutton", name="Queries for each")).to_have_value("1")
    assert study.study_names() == ["Earlier"]

    press_twice(page, control(page, "Create the study"))
    expect(page.locator("code").first).to_have_text(study.invitations("Pilot")[0]["link"])
    made = study.load_study("Pilot")
    assert (made.methods, made.reference, made.queries_each) == (["semantic", "cltm", "rb"], "rb", 1)
    assert (made.k, len(study.evaluators_of("Pilot"))) == (4, 2)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_each_tab_creates_what_it_shows_and_a_small_or_deleted_set_is_refused_at_once(page):
    for name in ("gone", "few"):
        result_sets.save(ResultSet(map(Document, TEXTS[:4])), name)
    press(page, "Studies", "link")
    expect(page.get_by_role("alert")).to_contain_text("4 texts, too few for 5 groups")
    fill(page, "Clusters (k)", "2")
    fill(page, "Name of the study", "Pilot")
    other = open_page(page.context, page.url)
    fill(other, "Evaluators", "9")
    result_sets.delete("gone")
    press(page, "Create the study")
    expect(page.get_by_role("alert")).to_contain_text("There is no result set 'gone'")
    press(page, "Remove gone")
    press(page, "Create the study")
    expect(page.get_by_text("0 of 7 finished")).to_be_visible()


def test_a_preview_stores_nothing_and_an_untranslated_text_is_announced_first(page):
    texts = [document for document in sample("jaguar") if document.text.isascii()]
    stray = "Der Jaguar ist die größte Katze Amerikas und lebt im Regenwald."
    result_sets.save(ResultSet([*texts, Document(stray)], query="jaguar"), "mine")
    press(page, "Studies", "link")
    fill(page, "Name of the study", "Pilot")
    before = dump()
    press(page, "Preview")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open the evaluator's pages").click()
    preview = opened.value
    preview.get_by_role("link", name="Start").click()
    give(preview, 3, 4)
    expect(preview.get_by_role("heading", level=1)).to_contain_text("Grouping 2 of")
    expect(preview.get_by_text("Preview: no score is stored.")).to_be_visible()
    expect(preview.get_by_text("is saved")).to_have_count(0)
    preview.close()

    fill(page, "Evaluators", "3")  # the preview's groupings are used again, with the new number
    press(page, "Create the study")
    expect(page.get_by_text("shows 1 text in German without a translation into English")).to_be_visible()
    assert dump() == before
    press(page, "Create it as it is")
    expect(page.get_by_text("0 of 3 finished")).to_be_visible()
    assert study.judgements_of("Pilot") == []
