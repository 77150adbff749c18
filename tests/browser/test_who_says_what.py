"""Topics by a column with many values."""

from playwright.sync_api import expect

from crosstopic import analyses
from support.dashboard import open_page, press, settle, texts
from support.results import result_of


def test_a_cell_of_who_says_what_opens_its_texts(page, dashboard):
    post = "<b>Post</b>"
    outlets = [post] * 6 + [f"Blog {letter}" for letter in "ABCDEFGHIJKLMN"] + [post] * 2 + ["Mail"] * 18
    analyses.save(result_of([20, 20], outlet=outlets), "news")
    page = open_page(page.context, f"{dashboard.url}/?analysis=news")
    press(page, "Breakdown", "tab")
    cells = page.locator(".ct-heat tr").filter(has_text=post).get_by_role("button")
    expect(cells).to_have_text(["75%", "25%"])
    for cell, count in ((cells.last, 2), (cells.first, 6)):
        cell.click()
        settle(page)
        expect(texts(page)).to_have_count(count)

    expect(page.locator('.ct-heat button[tabindex="0"]')).to_have_count(1)
    cells.first.focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(texts(page)).to_have_count(2)
