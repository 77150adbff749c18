"""Widget callbacks, and what becomes of their errors."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from crosstopic.errors import CrosstopicError
from crosstopic_dashboard.state import current


def guarded(action: Callable[[], object], widget: str = "") -> Callable[[], None]:
    """A callback whose error stays on the page until it is dismissed, or until the user's next action.

    A further click ends a callback at its next use of the session, as in `current()`. Get the state beforehand.
    """
    state = current()

    def callback() -> None:
        state.clear_error(widget)
        try:
            action()
        except CrosstopicError as error:
            state.fail(error, widget)

    return callback


@contextmanager
def error_kept() -> Iterator[None]:
    """Like `guarded`, for an action in the page's script, which the next run would not repeat."""
    state = current()
    try:
        yield
    except CrosstopicError as error:
        state.fail(error)
        st.rerun()  # this run has passed the place of the message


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

    carry_out = guarded(lambda: change(wanted), name)

    def report() -> None:
        """After an interrupted run, Streamlit takes a value that it has forgotten for a change."""
        nonlocal wanted
        if (chosen := value(key)) != wanted:
            wanted = chosen
            carry_out()

    return {"key": key, "on_change": report}
