"""Saved: analyses, drafts and result sets."""

from typing import Any

import streamlit as st

from crosstopic.saving import analyses, drafts
from crosstopic.storage.shelves import DRAFT_DAYS, result_sets
from crosstopic_dashboard.components import actions, assigning, confirming, searching, stored, text
from crosstopic_dashboard.state import current

EXPLORE = "app_pages/explore.py"


def section(title: str, about: str) -> Any:
    with (card := st.container(border=True, key=f"section {title}", gap="xsmall")):
        st.subheader(title, anchor=False)
        text.faint(about)
    return card


with st.container(key="saved"):
    st.title("Saved", anchor=False)
    left, right = st.columns([3, 2])
with left:
    with section("Analyses", "Topics with your edits and settings."):
        with st.container(gap=None):
            if name := stored.listing(analyses, entries := analyses.entries()):
                with actions.error_kept():
                    current().resume(analyses, name)
                st.switch_page(EXPLORE)
        if not entries:
            text.nothing("Nothing yet. Find topics on the Explore page, and press Save.")
        else:
            with st.expander("Assign new texts to an analysis's topics"):
                if assigning.assign_form([entry.name for entry in entries]):
                    st.switch_page(EXPLORE)
    if entries := drafts.entries():
        about = f"Edited analyses that you have not saved. Each is kept for {DRAFT_DAYS} days after its last edit."
        with section("Drafts", about), st.container(gap=None):
            if name := stored.listing(drafts, entries):
                with actions.error_kept():
                    current().resume(drafts, name)
                st.switch_page(EXPLORE)
with right:
    with section("Result sets", "Inputs for comparisons and studies."):
        with st.container(gap=None):
            if name := stored.listing(result_sets, entries := result_sets.entries()):
                with actions.error_kept():
                    current().open(result_sets.load(name))
                st.switch_page(EXPLORE)
            if not entries:
                text.nothing("Nothing yet. Store one under Save on the Explore page.")
        with st.expander("Store one set for each of several queries"):
            searching.batch_form()
    with section(
        "Caches", "Translations, searches and sentence vectors are kept for a while, also of what you delete."
    ):
        confirming.button("Empty the caches", "empty caches", stored.emptying_caches)
