"""Explore's panels, menu and charts, with the keyboard alone."""

import re

import pytest
from playwright.sync_api import expect

from crosstopic import analyses
from support.dashboard import control, listening, open_page, open_topic, settle, topics
from support.results import result_of


@pytest.fixture
def opened(page, dashboard):
    analyses.save(result_of([5, 5]), "work")
    return listening(open_page(page.context, f"{dashboard.url}/?analysis=work"), "keys")


def test_tab_goes_into_an_open_panel_and_out_again(opened):
    control(opened, "Export").press("Enter")
    expect(title := opened.get_by_role("textbox", name="Title")).to_be_visible()
    opened.keyboard.press("Tab")
    expect(title).to_be_focused()
    opened.keyboard.press("Shift+Tab")
    expect(control(opened, "Export")).to_be_focused()


def test_tab_leaves_a_panel_for_its_own_button_whichever_had_the_focus_last(opened):
    control(opened, "Export").press("Enter")
    expect(title := opened.get_by_role("textbox", name="Title")).to_be_visible()
    control(opened, "Settings").focus()
    title.press("Shift+Tab")
    expect(control(opened, "Export")).to_be_focused()


def test_the_arrow_keys_go_on_along_the_charts(opened):
    control(opened, "Map", "tab").focus()
    for name in ("Treemap", "Keywords", "Breakdown"):
        opened.keyboard.press("ArrowRight")
        expect(control(opened, name, "tab")).to_have_attribute("aria-selected", "true")
        settle(opened)
        expect(control(opened, name, "tab")).to_be_focused()


def test_a_topic_is_renamed_from_the_first_item_of_the_menu(opened):
    open_topic(opened, 0)
    control(opened, re.compile("Edit$")).press("Enter")
    expect(control(opened, "Rename", "menuitem")).to_be_focused()
    opened.keyboard.press("Enter")
    expect(opened.get_by_label("New name")).to_be_visible()
    settle(opened)
    for _ in range(2):
        opened.keyboard.press("Tab")
    opened.keyboard.type("Parcels\n")
    expect(topics(opened).first).to_contain_text("Parcels")
