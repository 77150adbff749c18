"""Explore: a query or texts in, topics out."""

from pathlib import Path

import streamlit as st

from crosstopic_dashboard.components import jobs
from crosstopic_dashboard.explore import analysis, bar, charts, next_period, panes, previews, start
from crosstopic_dashboard.state import current

_STYLES = Path(start.__file__).parent


def explore() -> None:
    state = current()
    # Streamlit shows old elements until a run overwrites them or ends. So each view clears the other before long
    # work.
    if state.is_starting:
        front, _ = st.container(key="start"), st.empty()
        with front:
            start.show()
        return
    st.empty()
    st.html(_STYLES / "frame.css")
    with st.container(key="explore", gap="xsmall"):
        top, status = bar.rows()
        work = st.container(key="work", gap="xsmall")
        is_comparing = state.step and not state.wanted and next_period.is_asked(state.step.input)
        body = st.container(key="panes", horizontal=True) if state.step and not is_comparing else st.empty()
    if state.wanted:
        bar.show(top, status, None)
        with work:
            if analysis.cluster(body):
                st.rerun()
        return
    jobs.forget(analysis.SLOT)  # the job is finished or abandoned, so the same settings must start a new one
    with work:
        analysis.edit()
    if state.step and is_comparing:
        bar.show(top, status, state.step)
        with work:
            if next_period.carry_out(state.step):
                st.rerun()
    elif step := state.step:
        with body:
            charts_pane = panes.topics_and_texts(step)  # first, because the user waits for it after a click
        bar.show(top, status, step)
        with charts_pane:
            previews.send(step)
            charts.show(step)  # last, since it may take long


explore()
