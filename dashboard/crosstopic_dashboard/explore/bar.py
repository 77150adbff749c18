"""The row of controls, and the status line under it."""

from functools import partial
from html import escape
from typing import Any

import streamlit as st

from crosstopic.formatting import counted
from crosstopic_dashboard.components import controls, inputs, searching, text, translating
from crosstopic_dashboard.components.actions import guarded
from crosstopic_dashboard.explore import addresses, clutter, downloads, next_period, saving
from crosstopic_dashboard.explore.analysis import SLOT
from crosstopic_dashboard.state import Step, current


def rows() -> tuple[Any, Any]:
    row = partial(st.container, horizontal=True, vertical_alignment="center")
    return row(key="bar", gap="xsmall"), row(key="status")


def show(top: Any, status: Any, step: Step | None) -> None:
    """Draw the controls in `top` and the status line in `status`.

    `step` is None while a new result is computed.
    """
    state = current()
    source = state.input
    assert source
    copy = step.work.stored(step.result) if step else None
    addresses.show()
    with status:
        if source.broader:
            label = f"‹ Back to “{text.literal(source.broader[-1].input.name)}”"
            st.button(label, type="tertiary", size="small", on_click=guarded(state.widen))
        text.faint(step.view.about if step else counted(source.size, "text"), width="content")
    with top:
        st.button("New", icon=":material/add:", size="medium", on_click=state.start_anew)
        if source.is_search:
            searching.query_box(status, source.documents.query)
        else:
            st.html(f'<h1 class="ct-name" dir="auto">{escape((step and step.work.name) or source.name)}</h1>')
        controls.controls(len(state.step.result.clusters) if state.step else None)
        st.button(
            "Undo",
            icon=":material/undo:",
            size="medium",
            disabled=not (step and state.can_undo),
            on_click=guarded(state.undo),
        )
        if step:
            saving.save_panel(step)
            downloads.menu(step)
        else:
            st.button("Save", size="medium", disabled=True)
            st.button("Export", size="medium", disabled=True)
    with status:
        if source.is_search and step and searching.has_every_wording():
            with _small_panel("Wording in each language"):
                searching.wording_form()
        if state.step and inputs.is_upload(source):
            with _small_panel("How the file was read"), st.container(width=760):
                inputs.open_upload(st.container)
        if step and not source.is_search:
            label = "Checked shares: review" if step.result.checked else "Shares are estimates: review"
            st.page_link("app_pages/review.py", label=label)
        if step:
            clutter.panel(step)
        if step and not step.result.collection.is_matrix and not next_period.is_asked(source):
            next_period.offer(step)
        translating.reminder(translating.Consent(SLOT, source))
        if step:
            saving.status(step, copy)


def _small_panel(title: str) -> Any:
    return st.popover(title, type="tertiary", size="small")
