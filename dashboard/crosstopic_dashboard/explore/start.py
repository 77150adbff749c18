"""The start page: what Crosstopic does, three kinds of input, and the recent analyses."""

from functools import partial

import streamlit as st

from crosstopic.saving import analyses, drafts
from crosstopic_dashboard.components import actions, charting, inputs, searching, stored, text
from crosstopic_dashboard.explore import addresses
from crosstopic_dashboard.state import current
from crosstopic_samples import NEXT_PERIOD, NOTE, SAMPLES

_MAX_RECENT = 4


def show() -> None:
    state = current()
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(key="hero", gap=None):
            st.title("See what your texts are about", anchor=False)
            st.html(
                '<p class="ct-lead">Crosstopic sorts reviews, answers, posts and search results into named '
                "topics, in any mix of languages.</p>"
            )
        if state.input:
            st.button(f"Back to “{text.literal(state.input.name)}”", on_click=state.go_back)
    news = st.container(key="news")  # above the inputs, so that it is in view on any screen
    search, own, samples = st.container(key="ways").columns(3, border=True)
    with search:
        _input_heading("search", "Search", "Search in several languages at once, and see each meaning of a word.")
        searching.query_box()
    with own:
        _input_heading("upload_file", "Your file", "CSV, Excel, JSON or plain text. It is read on this machine.")
        inputs.uploader(label_visibility="collapsed")
        with st.popover("Paste texts instead", type="tertiary"):
            inputs.paste_form()
    with samples:
        _input_heading("lightbulb", "A sample", NOTE)
        for name, description in SAMPLES.items():
            if name in NEXT_PERIOD.values():  # it is for assigning to another sample's topics
                continue
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.button(name, width=100, on_click=state.open_sample, args=(name,))
                text.faint(description)
    _recent()
    with news:
        _running()
        if inputs.has_new_upload():
            inputs.open_upload(partial(st.container, border=True))
        if state.search:
            with st.container(border=True):
                searching.carry_out()
    charting.preload()


def _input_heading(icon: str, title: str, about: str) -> None:
    st.subheader(f":primary[:material/{icon}:] {title}", anchor=False)
    text.plain(about)


def _running() -> None:
    state = current()
    for tab in addresses.running():
        if tab is not state and tab.input:
            with st.container(horizontal=True, vertical_alignment="center", border=True):
                text.plain(f"Still finding the topics of {tab.input.name}.")
                st.button("Show it", key=f"running {id(tab)}", on_click=state.take_over, args=(tab,))


def _recent() -> None:
    entries = [(shelf, entry) for shelf in (analyses, drafts) for entry in shelf.entries()]
    if not entries:
        return
    entries.sort(key=lambda pair: pair[1].saved, reverse=True)
    with st.container(key="recent", gap="xsmall"):
        st.subheader("Recent analyses", anchor=False)
        for shelf, entry in entries[:_MAX_RECENT]:
            if stored.listing(shelf, [entry]):
                with actions.error_kept():
                    current().resume(shelf, entry.name)
                st.rerun()
        if len(entries) > _MAX_RECENT:
            st.page_link("app_pages/saved.py", label=f"All {len(entries)} are on the Saved page")
