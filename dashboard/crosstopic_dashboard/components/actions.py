"""Widget callbacks, and downloads."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

import streamlit as st

from crosstopic.errors import CrosstopicError
from crosstopic_dashboard.components import text
from crosstopic_dashboard.state import current


def guarded(action: Callable[[], object]) -> Callable[[], None]:
    """A callback runs before the page is drawn, so its complaint is kept for `show_messages`."""

    def callback() -> None:
        try:
            action()
        except CrosstopicError as error:
            current().messages.append(str(error))

    return callback


def show_messages() -> None:
    with st.container():
        while current().messages:
            text.error(current().messages.pop(0))


def value(key: str) -> Any:
    return st.session_state[key]


def mirror(key: str, wanted: Any) -> str:
    """Make a widget show a value that is kept elsewhere, and return its key."""
    if key not in st.session_state or st.session_state[key] != wanted:
        st.session_state[key] = wanted
    return key


def download_csv(label: str, data: bytes, name: str) -> None:
    st.download_button(label, data, f"{name}-{sha256(data).hexdigest()[:6]}.csv", "text/csv", on_click="ignore")
