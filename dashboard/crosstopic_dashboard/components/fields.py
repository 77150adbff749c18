"""A control for any declared option, chosen by its kind. An empty control gives None, meaning the default."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import streamlit as st

from crosstopic.languages import language_name, language_names
from crosstopic.settings.declaration import Option
from crosstopic_dashboard.components.actions import mirror

_MAX_SLIDER_STEPS = 10


def offered(options: Mapping[str, Option]) -> dict[str, Option]:
    return {name: option for name, option in options.items() if option.is_for_anyone}


def bound(key: str, option: Option, now: Any, change: Callable[[Any], object], **look: Any) -> None:
    """Draw a control for a value that is kept elsewhere, and call `change` when the user changes it."""
    how = mirror(key, _to_widget(option, now), lambda chosen: change(_from_widget(option, chosen)))
    _draw(option, None, look | how)


def field(option: Option, start: Any = None, **look: Any) -> Any:
    """Draw a control that keeps its own value, and return the value. Use it inside a form."""
    return _from_widget(option, _draw(option, _to_widget(option, start), look))


def _from_widget(option: Option, chosen: Any) -> Any:
    if option.as_lines:  # a list, since a string might be read as the path of a file on the server
        return [line for line in chosen.splitlines() if line.strip()] or None
    return None if chosen == "" else chosen


def _to_widget(option: Option, value: Any) -> Any:
    """Return the value in the form that its widget takes."""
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
    """Draw the widget, and return its value. `start` is None if the value is set through the widget's key."""
    how: dict[str, Any] = {"label": option.label, "help": option.help or None, **look}
    hinted: dict[str, Any] = {"placeholder": option.placeholder or None} | how
    if option.as_lines:  # its help is about files, which a page cannot use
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
    if option.default is not None and option.bounds and option.bounds[1] - option.bounds[0] < _MAX_SLIDER_STEPS:
        return st.slider(min_value=low, max_value=high, value=start, **how)
    if start is None and option.default is not None:
        start = "min"  # Streamlit's own default, with which the box cannot be left empty
    return st.number_input(min_value=low, max_value=high, value=start, step=1 if number is int else None, **hinted)


@cache
def _languages() -> list[str]:
    return sorted(language_names(), key=language_name)
