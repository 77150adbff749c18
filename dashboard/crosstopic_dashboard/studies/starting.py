"""Starting a new study from another page."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from crosstopic.data.documents import ResultSet
from crosstopic.reading import split_by_query
from crosstopic.settings.clustering import Settings
from crosstopic.settings.declaration import declared
from crosstopic.study.design import NOT_SHARED
from crosstopic_dashboard.studies import drafts, places


def start_study(methods: Sequence[str], documents: ResultSet | None = None, **settings: Any) -> None:
    """Open the set-up with these methods, this input, and those of the settings (k, seed, ...) that a study has.

    It leaves the page, so call it under `if st.button(...)` and not in a callback.
    """
    known = {"k", *declared(Settings, without=NOT_SHARED)}
    keywords = {name: value for name, value in settings.items() if name in known and value is not None}
    parts = split_by_query(documents) if documents else []
    brought = {f"{part.name or 'Pasted texts'} (as compared)": part for part in parts}
    sets = list(brought) or drafts.current().sets
    draft = drafts.keep(drafts.Draft(sets, keywords | {"methods": list(methods)}, brought=brought))
    st.switch_page("app_pages/studies.py", query_params={places.NEW: draft.key})
