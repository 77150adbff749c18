"""Choosing what to work on: pasted text or uploaded files."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from crosstopic.choices import Reading
from crosstopic.languages import language_name, language_names
from crosstopic.reading import from_table
from crosstopic.reading.files import PASTED, read_table
from crosstopic_dashboard.components import uploads
from crosstopic_dashboard.components.actions import guarded, value
from crosstopic_dashboard.state import Input, current

_UPLOAD = "upload"
_SHOWN = "shown upload"  # the upload as it was last opened, and the input that was current after that


def uploader(**look: Any) -> None:
    uploads.uploader(_UPLOAD, "Upload a table, text, JSON, a feed or a saved search response", **look)


def paste_form() -> None:
    with st.form("paste", border=False):
        st.text_area("Paste texts, one a line", key="pasted", height=160)
        row = st.container(horizontal=True)
        row.form_submit_button("Use these texts", on_click=guarded(_open_pasted))
        row.selectbox(
            "Language of the pasted texts",
            sorted(language_names(), key=language_name),
            index=None,
            format_func=language_name,
            placeholder="Any language",
            key="pasted language",
            label_visibility="collapsed",
        )


def has_new_upload() -> bool:
    """Whether there are files that are no input yet: they have just come, or cannot be read as they are."""
    upload, (shown, key, source) = st.session_state.get(_UPLOAD), st.session_state.get(_SHOWN, (None,) * 3)
    if upload and shown is upload and source is not current().input:  # the user has gone on to other texts
        uploads.forget(upload)
        del st.session_state[_SHOWN]
        return False
    return bool(upload) and (shown is not upload or key is None)


def is_upload(source: Input) -> bool:
    shown, key, opened = st.session_state.get(_SHOWN, (None,) * 3)
    return opened is source and key is not None and shown is st.session_state.get(_UPLOAD)


def _open_pasted() -> None:
    reading = Reading(encoding="utf-8", input_language=value("pasted language"))
    current().open(from_table(read_table(PASTED, value("pasted").encode(), reading), reading))


def open_upload(frame: Callable[[], Any]) -> None:
    """Shows how the files are read. Only a change of them, or of that, replaces the current input."""
    state, upload = current(), st.session_state[_UPLOAD]
    shown, key, _ = st.session_state.get(_SHOWN, (None,) * 3)
    documents = uploads.read_upload(upload, frame)
    key = key if shown is upload else None
    is_new = documents is not None and upload.key != key
    if documents is not None and is_new:
        state.open(documents)
        state.uploaded = documents
    st.session_state[_SHOWN] = upload, upload.key if is_new else key, state.input
    if is_new:
        st.rerun()
