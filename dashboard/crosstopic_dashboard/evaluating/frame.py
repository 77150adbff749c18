"""The top of the Compare and Experiments pages: the title, and the choice of an input."""

from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import streamlit as st

from crosstopic.formatting import counted, shortened
from crosstopic.reading.samples import sample
from crosstopic.storage.shelves import result_sets
from crosstopic_dashboard.components import actions, inputs, text
from crosstopic_dashboard.state import Input, current
from crosstopic_samples import NOTE, SAMPLES

_MAX_NAME_LENGTH = 30  # characters of the input's name on its button


def begin(title: str, lead: str, samples: tuple[str, ...]) -> Input:
    """Draw the top of the page, and return the current input. Without one, offer inputs and stop the page."""
    source = current().input
    st.html(Path(__file__).with_name("style.css"))
    with st.container(key="page-head", horizontal=True, vertical_alignment="center"):
        st.html(f'<h1 class="ct-page">{escape(title)}</h1><p class="ct-page-lead">{escape(lead)}</p>')
        if source:
            name = text.literal(shortened(source.name, _MAX_NAME_LENGTH))
            # A new key closes the panel, which would otherwise cover the new input.
            key = f"input {source.key} {inputs.has_new_upload()}"
            panel = st.popover(f"Input: {name}, {counted(source.size, 'text')}", key=key, on_change="rerun")
            with panel:
                left, right = st.container(width=660).columns(2, gap="medium")
                _input_choices(samples, left, right, right)
    if not source:
        _input_choices(samples, *st.container(key="ways").columns(3, border=True))
    with st.container(key="reading"):
        if inputs.has_new_upload() or (source and inputs.is_upload(source)):
            inputs.open_upload(lambda: st.expander("How the file was read"))
    if not source:
        st.stop()
    return source


def _input_choices(samples: tuple[str, ...], ready: Any, own: Any, pasted: Any) -> None:
    state = current()
    with ready:
        text.heading("A sample")
        for name in samples:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.button(name, width=100, on_click=lambda name=name: state.open(sample(name)))
                text.faint(SAMPLES[name])
        text.faint(NOTE)
    with own:
        text.heading("Your file")
        inputs.uploader(label_visibility="collapsed")
        if stored := [entry.name for entry in result_sets.entries()]:
            key = f"stored set {state.input and state.input.key}"
            st.selectbox(
                "Or a stored set",
                stored,
                index=None,
                key=key,
                on_change=actions.guarded(partial(_open_stored, key)),
            )
    with pasted:
        if pasted is not own:
            text.heading("Your texts")
        inputs.paste_form()


def _open_stored(key: str) -> None:
    if name := actions.value(key):
        current().open(result_sets.load(name))
