"""Widget callbacks, and how their errors are shown."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from crosstopic.errors import CrosstopicError
from crosstopic_dashboard.state import current


def guarded(action: Callable[[], object], widget: str = "") -> Callable[[], None]:
    """Return a callback that runs the action and shows its error until the user dismisses it or acts again.

    A further click stops a callback at its next use of the session state, such as `current()`. So read the state
    before the callback runs.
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
    """Keep an error of this block on the page, as `guarded` does for a callback.

    Use it for an action in the page's script that the next run would not repeat.
    """
    state = current()
    try:
        yield
    except CrosstopicError as error:
        state.fail(error)
        st.rerun()  # this run has already drawn the place where errors are shown


def value(key: str) -> Any:
    return st.session_state[key]


def mirror(name: str, wanted: Any, change: Callable[[Any], object]) -> dict[str, Any]:
    """Return the keywords that bind a widget to a value kept elsewhere. `change` is called with a new value.

    Always set a widget's value through this. The browser builds a widget only while its panel is open, and
    Streamlit sends it a new value only once. A widget that missed the value would report its first option, or its
    old value, as the user's choice. So the value is set on every run, and a change from elsewhere makes a new
    widget, which has no old value.
    """
    key = st.session_state.get(f"mirror {name}")
    if not key or key not in st.session_state or st.session_state[key] != wanted:
        key = st.session_state[f"mirror {name}"] = f"{name} {secrets.token_hex(4)}"
    st.session_state[key] = wanted

    carry_out = guarded(lambda: change(wanted), name)

    def report() -> None:
        """Call `change` if the value really changed.

        After an interrupted run, Streamlit also reports unchanged values.
        """
        nonlocal wanted
        if (chosen := value(key)) != wanted:
            wanted = chosen
            carry_out()

    return {"key": key, "on_change": report}
