"""Choosing what to work on: pasted text or uploaded files."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from crosstopic.languages import language_name, language_names
from crosstopic.reading import from_table
from crosstopic.reading.files import PASTED, read_table
from crosstopic.settings.reading import Reading
from crosstopic_dashboard.components import uploads
from crosstopic_dashboard.components.actions import guarded, value
from crosstopic_dashboard.state import Input, current

_UPLOAD = "upload"
_MAX_UNCONFIRMED_ROWS = 2000  # a larger upload takes 15 seconds or more, so the user confirms it first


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
    """Return whether there are uploaded files that are not yet the input, because they are new or unreadable."""
    state = current()
    if not (upload := state.uploads.get(_UPLOAD)):
        return False
    if upload.source is not state.input:  # the user has since opened another input
        uploads.forget(upload)
        return False
    return upload.opened_as is None


def is_upload(source: Input) -> bool:
    upload = current().uploads.get(_UPLOAD)
    return upload is not None and upload.opened_as is not None and upload.source is source


def _open_pasted() -> None:
    reading = Reading(encoding="utf-8", input_language=value("pasted language"))
    current().open(from_table(read_table(PASTED, value("pasted").encode(), reading), reading))


def open_upload(frame: Callable[[], Any]) -> None:
    """Show how the uploaded files are read.

    They replace the current input only when they, or their settings, change.
    """
    state = current()
    upload = state.uploads[_UPLOAD]
    documents = uploads.read_upload(upload, frame)
    if documents is not None and upload.key != upload.opened_as:
        state.open(documents)
        assert state.input
        state.input.needs_confirming = len(documents) > _MAX_UNCONFIRMED_ROWS
        state.uploaded, upload.opened_as, upload.source = documents, upload.key, state.input
        st.rerun()
