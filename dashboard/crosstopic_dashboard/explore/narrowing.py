"""“Search this topic”: a narrower search, from a topic's own words."""

from functools import partial

import streamlit as st

from crosstopic.data.clusters import Cluster
from crosstopic.insights import narrower_search
from crosstopic.languages import language_name
from crosstopic_dashboard.components import jobs, search_settings, searching, text
from crosstopic_dashboard.components.actions import guarded, value
from crosstopic_dashboard.state import Step, current

_TOOL = "Search this topic"


def tool(step: Step, path: tuple[Cluster, ...]) -> None:
    """Run the search, if the user has asked for it.

    The page of a search already names where queries go. For other inputs, the words and their destination are
    shown first, since the user has not chosen to send anything from those.
    """
    focus = current().focus
    if focus.tool != _TOOL or not path:
        return
    with st.container(border=True, key="tool", gap="xsmall"), text.errors_shown():
        topic = path[-1].id
        found = jobs.run("narrowing", (step.version, topic), partial(narrower_search, step.result, topic))
        if step.input.is_search:
            focus.tool = ""
            searching.request_narrower(found["query"], found["query_in"])
            st.rerun()
        _form(found["query"], found["query_in"])


def _form(query: str, wordings: dict[str, str]) -> None:
    focus, languages = current().focus, search_settings.keywords()["languages"]
    # If no language that is searched has a wording, the first one's box holds the query.
    shown = {code: wordings[code] for code in wordings if code in languages} or dict.fromkeys(languages[:1], query)
    keys = {code: f"narrower {code} {wording}" for code, wording in shown.items()}

    def search() -> None:
        typed = {code: wording for code, key in keys.items() if (wording := " ".join(value(key).split()))}
        searching.request_narrower(query if query in typed.values() else next(iter(typed.values()), ""), typed)
        focus.tool = ""

    with (
        st.form("narrower", border=False),
        st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"),
    ):
        for code, wording in shown.items():
            st.text_input(f"Query in {language_name(code)}", wording, key=keys[code], width=150)
        st.form_submit_button("Search", type="primary", on_click=guarded(search))
        st.form_submit_button("Cancel", type="tertiary", on_click=guarded(partial(setattr, focus, "tool", "")))
    text.faint(search_settings.destination())
    search_settings.panel(type="tertiary", size="small")
