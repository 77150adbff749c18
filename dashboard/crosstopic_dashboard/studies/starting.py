"""The way into a study from another page."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from crosstopic.documents import ResultSet


def start_study(methods: Sequence[str], documents: ResultSet | None = None, **settings: Any) -> None:
    """Open the set-up with these methods, this input, and those of the settings (k, seed, ...) that a study has.

    It leaves the page, so call it under `if st.button(...)` and not in a callback.
    """
    st.session_state["study start"] = list(methods), documents, settings
    st.session_state["studies page"] = {"view": "Set up", "study": None}
    st.switch_page("app_pages/studies.py")
