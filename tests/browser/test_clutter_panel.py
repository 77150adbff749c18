import re

from playwright.sync_api import expect

from support.dashboard import press, reload, settle, topics, upload
from support.data import TEXTS

FOOTER = "This mail is meant for its named recipient alone, and may hold privileged information."
REMARK = "The <b>blue</b> *parrot* escaped again and nobody caught it."
ROWS = [f"{text}. {REMARK}" if n % 2 else f"{text}.\n{FOOTER}" for n, text in enumerate(TEXTS)]


def open_panel(page, title):
    press(page, re.compile(rf"^{re.escape(title)}"))
    return page.get_by_test_id("stPopoverBody")


def test_one_click_dismisses_a_recurring_passage_or_brings_back_a_removed_one(page):
    upload(page, "mails.csv", "text\n" + "".join(f'"{row}"\n' for row in ROWS))
    panel = open_panel(page, "Left out (1), Recurring (1)")
    press(page, "Recurring", "tab")
    expect(panel.get_by_text(REMARK, exact=True)).to_be_visible()
    panel.get_by_role("button", name="Dismiss").dblclick()
    settle(page)
    expect(topics(page)).to_have_count(3)

    reload(page)
    panel = open_panel(page, "Left out (2)")
    panel.get_by_role("button", name="Bring back").first.click()  # the footer, which has more rows
    settle(page)
    panel = open_panel(page, "Left out (1), Recurring (1)")
    expect(panel.get_by_text(REMARK, exact=True)).to_be_visible()
    press(page, "Recurring", "tab")
    expect(panel.get_by_text(FOOTER, exact=True)).to_be_visible()
