"""Assigning newer texts to the topics on the page, to compare the two periods."""

from functools import partial

import streamlit as st

from crosstopic.reading.samples import sample
from crosstopic_dashboard.components import assigning, jobs, text, uploads
from crosstopic_dashboard.state import Input, Step, current


def offer(step: Step) -> None:
    source = step.input
    with st.popover("Compare with newer texts", type="tertiary", size="small"), st.container(width=400):
        text.plain("They are sorted into these topics. You see what is new, and what rose or fell.")
        uploads.uploader(_slot(source), "Newer texts")
    if source.next_sample:
        st.button(
            "Try it with the sample's next month",
            type="tertiary",
            size="small",
            on_click=partial(setattr, source, "wants_next_sample", True),
        )


def is_asked(source: Input) -> bool:
    return source.wants_next_sample or _slot(source) in current().uploads


def carry_out(step: Step) -> bool:
    """Assign the newer texts, and return whether there is a new result."""
    source = step.input
    name = step.work.name or source.name
    with st.container(key="card", border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.container(gap=None):
                text.heading(f"Compare newer texts with “{name}”")
                if not step.work.name:
                    text.faint("The newer texts take the place of these. To keep these too, save them first.")
            st.button("Back to the last result", on_click=_cancel, args=(source,))
        with text.errors_shown():
            if source.wants_next_sample:
                newer = sample(source.next_sample)
                return assigning.assign_and_show(step.result, newer, newer.name, step.version)
            return assigning.assign_upload(step.result, name, step.version, current().uploads[_slot(source)])
    return False


def _slot(source: Input) -> str:
    return f"newer {source.key}"


def _cancel(source: Input) -> None:
    source.wants_next_sample = False
    jobs.forget("assign")
    if upload := current().uploads.get(_slot(source)):
        uploads.forget(upload)
