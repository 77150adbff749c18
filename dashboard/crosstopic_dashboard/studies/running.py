"""A stored study: its bar of actions, and its tabs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from crosstopic import study
from crosstopic.errors import CrosstopicError
from crosstopic.study.records import contents_of
from crosstopic.writing.spreadsheets import records_csv
from crosstopic_dashboard.components import actions, confirming, text
from crosstopic_dashboard.components.charting import file_stem
from crosstopic_dashboard.rating.visits import preview_address
from crosstopic_dashboard.state import Outcome, Question
from crosstopic_dashboard.studies import evaluators, places, results

_EVALUATORS = "Evaluators"
_RESULTS = "Results"
_TABS = {_EVALUATORS: evaluators.show, _RESULTS: results.of_study, "Settings": results.settings}


def show(name: str, tab: str | None, names: Sequence[str]) -> None:
    _bar(name, names)
    tab = tab if tab in _TABS else _EVALUATORS
    how = actions.mirror("study tab", tab, lambda chosen: places.go(study=name, tab=chosen))
    for pane, view in zip(st.tabs(list(_TABS), default=tab, **how), _TABS.values(), strict=True):
        if pane.open:
            with pane, text.errors_shown():
                view(name)


def _bar(name: str, names: Sequence[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="study-bar", gap="xsmall"):
        st.selectbox(
            "Study",
            names,
            label_visibility="collapsed",
            width=340,
            **actions.mirror("study", name, lambda chosen: places.go(study=chosen)),
        )
        st.button("New study", icon=":material/add:", on_click=places.to_draft)
        st.button("Analyse a file", on_click=places.to_file)
        st.space("stretch")
        st.button("Refresh", icon=":material/refresh:")
        st.link_button("Preview", preview_address(study.load_study(name)), icon=":material/open_in_new:")
        confirming.button("Delete", f"delete study {name}", partial(_deleting, name))
        _downloads(name)


def _downloads(name: str) -> None:
    """Draw the Export menu. Each file is made at the click, so that it has the latest ratings."""

    def offer(what: str, suffix: str, make: Callable[[], bytes], **look: Any) -> None:
        st.download_button(
            f"Download the {what}", make, f"{file_stem(name)}-{what}{suffix}", on_click="ignore", **look
        )

    with st.popover("Export", type="primary"), st.container(width=340, gap="xsmall"):
        text.plain("The verdict, figures, comments and design: one file, which works offline.")
        offer("report", ".html", lambda: study.study_report(name), type="primary")
        st.space("xsmall")
        text.plain("Every score, for your own analysis:")
        offer("judgements", ".csv", lambda: study.export_judgements(study.judgements_of(name)))
        st.space("xsmall")
        text.plain("Each link with your note, for a mail merge:")
        offer("links", ".csv", lambda: records_csv(study.invitations(name)))


def _deleting(name: str) -> Question:
    contents = contents_of(name)

    def delete() -> Outcome:
        if (now := contents_of(name)) != contents:
            raise CrosstopicError(f"“{name}” has changed since you were asked, so it stays. It now holds {now}.")
        study.delete_study(name)
        places.go()
        return Outcome(f"Deleted the study “{name}”, with {contents}.")

    detail = f"The study “{name}” holds {contents}. Its links stop working, and nothing can be brought back."
    return Question("Delete this study?", detail, "Delete the study and all its scores", delete)
