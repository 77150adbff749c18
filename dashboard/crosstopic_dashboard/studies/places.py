"""The Studies page's URL, which names what it shows, so that a reload and the Back button work."""

from collections.abc import Sequence

import streamlit as st

from crosstopic_dashboard.state import current as current_state
from crosstopic_dashboard.studies import drafts

STUDY = "study"
TAB = "tab"
NEW = "new"
FILE = "file"
_LAST_PLACE = "studies place"
_LAST_STUDY = "studies study"


def current(names: Sequence[str]) -> dict[str, str]:
    """Return the URL parameters of what to show. Without any, as from the menu, this tab's last ones are used."""
    place = st.query_params.to_dict() or st.session_state.get(_LAST_PLACE, {})
    if STUDY in place and place[STUDY] not in names:
        current_state().fail(f"There is no study “{place[STUDY]}”. It may have been deleted.")
        go()
        st.rerun()  # this run has already drawn the place where errors are shown
    if FILE in place:
        place = {FILE: ""}
    elif NEW in place or not names:
        place = {NEW: drafts.current(place.get(NEW)).key}
    else:
        place = place if STUDY in place else {STUDY: last_study(names)}
        st.session_state[_LAST_STUDY] = place[STUDY]
    go(**place)
    return place


def last_study(names: Sequence[str]) -> str:
    return str(name) if (name := st.session_state.get(_LAST_STUDY)) in names else names[0]


def to_draft() -> None:
    go(new=drafts.current().key)


def to_file() -> None:
    go(file="")


def go(**place: str) -> None:
    st.session_state[_LAST_PLACE] = place
    if st.query_params.to_dict() != place:
        st.query_params.from_dict(place)
