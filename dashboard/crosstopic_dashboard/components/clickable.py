"""Lists drawn as plain HTML, whose clicks come back to Python. A hundred of Streamlit's buttons would be slow.

Whatever goes into a template is escaped. An element with `data-act` reports that, and its `data-value`.
"""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st

from crosstopic.display import rendering
from crosstopic_dashboard.components.actions import guarded
from crosstopic_dashboard.focus import new_key
from crosstopic_dashboard.state import current

Actions = Mapping[str, Callable[[Any], object]]


def render(template: str, **values: Any) -> str:
    return rendering.render(template, "crosstopic_dashboard.explore", **values)


def show(key: str, html: str, actions: Actions, place: object = None) -> None:
    """When `place` changes, the list is scrolled back to its top."""

    def act() -> None:
        if (event := _reported(key, "act")) and event["name"] in actions:
            actions[event["name"]](event["value"])

    data: dict[str, Any] = {"html": html, "place": repr(place)}
    if actions:  # the browser may have changed it ahead of the answer, and passes over data that it has seen
        data |= {"topic": current().focus.topic, "answer": new_key()}
    _component("clickable")(key=key, data=data, on_act_change=guarded(act))


def measure(key: str, assumed: tuple[int, int], change: Callable[[tuple[int, int]], object]) -> None:
    """Calls `change` with the width and height of the pane around it, if they are far from those assumed."""

    def report() -> None:
        if size := _reported(key, "size"):
            change((int(size[0]), int(size[1])))

    _component("measure")(key=key, data=list(assumed), on_size_change=report)


def leave_touches_to_the_browser() -> None:
    """Makes a tap on any chart of the page act like a click, and a swipe scroll the page."""
    _component("touch")(key="touch")


def _reported(key: str, name: str) -> Any:
    """A report may arrive after a click has taken its component off the page, and its value with it."""
    return st.session_state.get(key, {}).get(name)


def _component(name: str) -> Any:
    return st.components.v2.component(f"crosstopic_{name}", js=_script(name), isolate_styles=False)


@cache
def _script(name: str) -> str:
    return (files(__package__) / f"{name}.js").read_text("utf-8")
