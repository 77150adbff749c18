"""A result's heading with the settings that made it, its table, its downloads and its plots."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from hashlib import sha256
from typing import Any

import streamlit as st
from plotly.graph_objects import Figure

from crosstopic.display.rendering import render
from crosstopic.evaluation.measures import Columns
from crosstopic.evaluation.record import Record
from crosstopic.translation.collections import HOW_TO_RETRY
from crosstopic_dashboard.components import jobs, text
from crosstopic_dashboard.components.actions import mirror
from crosstopic_dashboard.components.charting import file_stem, plot

_PICTURES = {"PNG": {"format": "png", "scale": 3}, "SVG": {"format": "svg", "scale": 1}}
_PICTURE_WIDTH = 680  # pixels: the text width of a printed page
_PICTURE = "picture format"


def html(template: str, **values: Any) -> None:
    st.html(render(template, __package__, **values))


def heading(title: str, verdict: str, record: Record, is_outdated: bool, button: str) -> Any:
    """Draw a result's heading, and return the container for its buttons."""
    with st.container(key="result-head", horizontal=True, vertical_alignment="center"):
        html("heading.html", title=title, verdict=verdict, phrases=record.phrases())
        buttons = st.container(horizontal=True, width="content", gap="xsmall")
    with st.container(key="outdated"):
        if is_outdated:
            text.notices([f"This result is from before your last change above. Press “{button}” to renew it."])
    return buttons


def notices(messages: Sequence[str], slot: str) -> None:
    """Draw the notices, and a button that runs the slot's job again if a notice advises that."""
    text.notices(messages)
    if any(message.endswith(HOW_TO_RETRY) for message in messages):
        st.button("Retry the failed translations", on_click=jobs.forget, args=(slot,))


def table(
    title: str, lines: Sequence[Mapping[str, str]], columns: Columns, record: Record, note: str = ""
) -> None:
    """Draw the table of measures. Each line has a `name`, and a `detail` that is shown under it."""
    html("table.html", title=title, lines=lines, columns=columns, record=record, note=note)


def export_menu(name: str, version: object, export: Callable[[str], bytes], formats: Mapping[str, str]) -> None:
    """Draw the Export menu.

    `version` must differ between results, and goes into the file names, because Streamlit hashes only parts of a
    download.
    """
    mark = sha256(repr(version).encode()).hexdigest()[:6]
    with st.popover("Export"), st.container(width=340, gap="xsmall"):
        for format, label in formats.items():
            stem = file_stem(name) + "-clusters" * (format == "clusters")
            suffix, media = ("json", "application/json") if format == "json" else ("csv", "text/csv")
            file = f"{stem}-{mark}.{suffix}"
            st.download_button(label, partial(export, format), file, media, on_click="ignore", width="stretch")
        st.space("xxsmall")
        change = partial(st.session_state.__setitem__, _PICTURE)
        how = mirror(_PICTURE, st.session_state.get(_PICTURE, "PNG"), change)
        st.segmented_control("The camera on a plot saves it as", list(_PICTURES), required=True, **how)
        text.faint("Every file and picture records the settings that made it.")


def figure(chart: Figure, name: str) -> None:
    picture = _PICTURES[st.session_state.get(_PICTURE, "PNG")] | {"width": _PICTURE_WIDTH, "height": None}
    with st.container(key=f"paper-{file_stem(name)}-{sha256(name.encode()).hexdigest()[:6]}", height="stretch"):
        plot(chart, name, picture, theme=None)


def section(title: str, about: str) -> None:
    html("section.html", title=title, about=about)
