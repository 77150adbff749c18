"""Widget callbacks, and downloads."""

import secrets
from collections.abc import Callable
from typing import Any

import streamlit as st

from crosstopic.errors import CrosstopicError
from crosstopic_dashboard.components import text
from crosstopic_dashboard.state import current


def guarded(action: Callable[[], object]) -> Callable[[], None]:
    """A callback runs before the page is drawn, so its complaint is kept for `show_messages`.

    A further click ends a callback at its next use of the session, as in `current()`. Get the state beforehand.
    """
    state = current()

    def callback() -> None:
        try:
            action()
        except CrosstopicError as error:
            state.messages.append(str(error))

    return callback


def show_messages() -> None:
    with st.container():
        while current().messages:
            text.error(current().messages.pop(0))


def value(key: str) -> Any:
    return st.session_state[key]


def mirror(name: str, wanted: Any, change: Callable[[Any], object]) -> dict[str, Any]:
    """The keywords that make a widget show a value kept elsewhere. No widget is given a value in any other way.

    The browser builds a widget only while its panel is open, and Streamlit tells it of a new value only once. A
    widget that missed that would report its first option, or its old value, as the user's choice. So the value
    is told on every run, and a change from elsewhere makes a new widget, which has no old value.
    """
    key = st.session_state.get(f"mirror {name}")
    if not key or key not in st.session_state or st.session_state[key] != wanted:
        key = st.session_state[f"mirror {name}"] = f"{name} {secrets.token_hex(4)}"
    st.session_state[key] = wanted

    def report() -> None:
        """After an interrupted run, Streamlit takes a value that it has forgotten for a change."""
        nonlocal wanted
        if (chosen := value(key)) != wanted:
            wanted = chosen
            change(chosen)

    return {"key": key, "on_change": guarded(report)}
