"""Lists drawn as plain HTML, whose clicks are sent to Python. A hundred Streamlit buttons would be slow.

Templates escape all their values. A click on an element with `data-act` calls the action of that name with the
element's `data-value`.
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
    """Draw the HTML, and call `actions` on its clicks. When `place` changes, the list scrolls back to its top."""

    def act() -> None:
        if (event := _reported(key, "act")) and event["name"] in actions:
            actions[event["name"]](event["value"])

    data: dict[str, Any] = {"html": html, "place": repr(place)}
    # The browser may show a preview, and ignores unchanged data. A new key makes it draw the server's answer.
    if actions:
        data |= {"topic": current().focus.topic, "answer": new_key()}
    _component("clickable")(key=key, data=data, on_act_change=guarded(act))


def measure(key: str, assumed: tuple[int, int], change: Callable[[tuple[int, int]], object]) -> None:
    """Call `change` with the width and height of the enclosing pane, if they differ much from those assumed.

    The report comes from a fragment, which waits for the current run. Any other widget would interrupt that run,
    and Streamlit would drop the click that started it.
    """
    measured = assumed

    def report() -> None:
        nonlocal measured
        if size := _reported(key, "size"):
            change(measured := (int(size[0]), int(size[1])))

    @st.fragment
    def watch() -> None:
        if measured != assumed:
            st.rerun()
        _component("measure")(key=key, data=list(assumed), on_size_change=report)

    watch()


def leave_touches_to_the_browser() -> None:
    """Make a tap on any chart of the page act like a click, and a swipe scroll the page."""
    _component("touch")(key="touch")


def tab_into_panels() -> None:
    """Make the Tab key go from a panel's button into the open panel."""
    _component("panels")(key="panels")


def open_topics_by_their_names() -> None:
    """Make a click on a topic's name in a chart open that topic."""
    _component("names")(key="chart_names")


def _reported(key: str, name: str) -> Any:
    """Return the value that a component reported, or None if a click has since removed the component."""
    return st.session_state.get(key, {}).get(name)


def _component(name: str) -> Any:
    return st.components.v2.component(f"crosstopic_{name}", js=_script(name), isolate_styles=False)


@cache
def _script(name: str) -> str:
    return (files(__package__) / f"{name}.js").read_text("utf-8")
