"""Studies: set one up, hand out its links, and read its results."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import streamlit as st

from crosstopic.display.rendering import render
from crosstopic.study import study_names
from crosstopic_dashboard.components import text
from crosstopic_dashboard.studies import creating, drafts, form, places, results, running


def heading(title: str, lead: str, names: Sequence[str], other: str, go: Callable[[], None]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap=None, key="study-title"):
            st.title(title, anchor=False)
            st.html(f'<p class="ct-lead">{lead}</p>')
        st.button(other, on_click=go)
        if names:
            st.button("Back to the studies", on_click=partial(places.go, study=places.last_study(names)))


st.html(f"<style>{render('study.css', 'crosstopic.study')}</style>")
st.html(Path(form.__file__).with_name("style.css"))
names = study_names()
place = places.current(names)
with st.container(key="studies"), text.errors_shown():
    if places.STUDY in place:
        running.show(place[places.STUDY], place.get(places.TAB), names)
    elif places.FILE in place:
        heading("Analyse a file", "Scores that were collected elsewhere.", names, "New study", places.to_draft)
        results.of_file()
    else:
        lead = "Find out which method people prefer. They rate its groups without knowing whose they are."
        heading("New study", lead, names, "Analyse a file", places.to_file)
        draft, (left, right) = drafts.current(), st.columns([3, 2], gap="medium")
        with left:
            form.show(draft)
        with right, st.container(border=True, key="section load"):
            creating.show(draft)
