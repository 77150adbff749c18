"""A control for any declared option, chosen by its kind. An empty control gives None, which is the default."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import streamlit as st

from crosstopic.languages import language_name, language_names
from crosstopic.settings.declaration import Option
from crosstopic_dashboard.components.actions import mirror

_MOST_STEPS_OF_A_SLIDER = 10


def offered(options: Mapping[str, Option]) -> dict[str, Option]:
    return {name: option for name, option in options.items() if option.is_for_anyone}


def bound(key: str, option: Option, now: Any, change: Callable[[Any], object], **look: Any) -> None:
    """Shows a value that is kept elsewhere, and calls `change` when the user changes it."""
    how = mirror(key, _shown(option, now), lambda chosen: change(_given(option, chosen)))
    _draw(option, None, look | how)


def field(option: Option, start: Any = None, **look: Any) -> Any:
    """Keeps its own value, and returns it. For forms, in which nothing happens until they are sent."""
    return _given(option, _draw(option, _shown(option, start), look))


def _given(option: Option, chosen: Any) -> Any:
    if option.as_lines:  # a list, since text might be taken for the path of a file on the server
        return [line for line in chosen.splitlines() if line.strip()] or None
    return None if chosen == "" else chosen


def _shown(option: Option, value: Any) -> Any:
    """The value as its widget holds it."""
    value = option.default if value is None else value
    if option.as_lines:
        return "\n".join(option.as_lines(value))
    if option.kind == "languages":
        return list(value or ())
    if option.kind == "phrases":
        return value if isinstance(value, str) else "\n".join(value or ())
    if option.kind == "number":
        return None if value is None else float(value)
    if option.kind == "switch":
        return bool(value)
    if option.kind in ("whole number", "language") or option.choices:
        return value
    if isinstance(value, Mapping):
        value = [f"{name}={part}" for name, part in value.items()]
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else "" if value is None else str(value)


def _draw(option: Option, start: Any, look: Mapping[str, Any]) -> Any:
    """`start` is None where the value is told through the widget's key."""
    how: dict[str, Any] = {"label": option.label, "help": option.help or None, **look}
    hinted: dict[str, Any] = {"placeholder": option.placeholder or None} | how
    if option.as_lines:  # its help speaks of files
        hinted["help"] = None
        return st.text_area(value=start or "", **hinted)
    if option.kind == "switch":
        return st.toggle(value=bool(start), **how)
    if option.kind == "languages":
        return st.multiselect(options=_languages(), default=start, format_func=language_name, **hinted)
    if option.kind == "language" or option.choices:
        choices = list(option.choices) or _languages()
        index = choices.index(start) if start in choices else None if option.default is None else 0
        return st.selectbox(
            options=choices, index=index, format_func=str if option.choices else language_name, **hinted
        )
    if option.kind in ("whole number", "number"):
        return _number(option, start, how, hinted)
    widget: Any = st.text_area if option.kind == "phrases" else st.text_input
    return widget(value=start or "", **hinted)


def _number(option: Option, start: Any, how: Mapping[str, Any], hinted: Mapping[str, Any]) -> Any:
    number: Any = int if option.kind == "whole number" else float
    low, high = map(number, option.bounds) if option.bounds else [None, None]
    if (
        option.default is not None
        and option.bounds
        and option.bounds[1] - option.bounds[0] < _MOST_STEPS_OF_A_SLIDER
    ):
        return st.slider(min_value=low, max_value=high, value=start, **how)
    if start is None and option.default is not None:
        start = "min"  # Streamlit's own default, with which the box cannot be left empty
    return st.number_input(min_value=low, max_value=high, value=start, step=1 if number is int else None, **hinted)


@cache
def _languages() -> list[str]:
    return sorted(language_names(), key=language_name)
