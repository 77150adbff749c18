"""Assigning uploaded texts to a saved analysis's topics."""

from typing import Any

import streamlit as st

from crosstopic.data.documents import ResultSet
from crosstopic.editing.assigning import assign
from crosstopic.result import Result
from crosstopic.saving import analyses
from crosstopic_dashboard.components import jobs, text, translating, uploads
from crosstopic_dashboard.components.actions import guarded
from crosstopic_dashboard.state import current

_ASKED = "assigning"  # the analysis and the upload for which the button was pressed


def assign_form(names: list[str]) -> bool:
    """Draw the form, and return whether there is a result to show."""
    name = st.selectbox("Analysis", names)
    if not (upload := uploads.uploader("new texts", "New texts")):
        return False
    version = name, analyses.revision(name)
    analysis = jobs.run("assigned to", version, lambda _: analyses.load(name))
    check_exists = guarded(lambda: analyses.entry(name))  # another tab may delete it before the click
    return assign_upload(analysis, name, version, upload, on_click=check_exists)


def assign_upload(analysis: Result, name: str, version: object, upload: uploads.Upload, **button: Any) -> bool:
    """Show how the upload is read, assign it after a click, and return whether there is a result.

    `version` must change whenever the analysis does.
    """
    if not (documents := uploads.read_upload(upload, st.container, like=analysis.collection.reading)):
        return False
    text.notices(documents.notices)
    key = version, upload.key
    if st.button(f"Assign {len(documents):,} texts", key=f"assign to {name}", type="primary", **button):
        st.session_state[_ASKED] = key
        jobs.allow_retry("assign")
    if st.session_state.get(_ASKED) != key:
        return False
    if is_done := assign_and_show(analysis, documents, f"{documents.name} in {name}", key):
        uploads.forget(upload)
    return is_done


def assign_and_show(analysis: Result, documents: ResultSet, title: str, key: object) -> bool:
    translating.reminder(consent := translating.Consent("assign", key))
    result = translating.run(
        "assign", key, lambda translator, progress: assign(analysis, documents, translator, progress)
    )
    if not (result and translating.is_accepted(consent, result)):
        return False
    current().reopen(result, title)
    return True
