"""Showing a Plotly figure."""

import re
from collections.abc import Mapping
from typing import Any

import streamlit as st
from plotly.graph_objects import Figure

PANE_WIDTH = 380  # the minimum in pixels, for which a chart lays out its labels


def file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:80] or "topics"


def preload() -> None:
    """Draw a hidden chart, so that the browser loads Plotly's 5 MB of script while the user picks an input."""
    with st.container(key="preload"):
        st.plotly_chart(Figure({"type": "bar"}))


def plot(figure: Figure, name: str, picture: Mapping[str, Any] | None = None, **how: Any) -> None:
    """Draw a figure. `name` describes it to screen readers, and names its downloaded image.

    `picture` gives that image's format and size, for a chart that is meant for print. Such a chart always shows
    its download button.
    """
    # Without this style, Plotly fails when labelled bars that differ in opacity are clicked.
    if "on_select" in how:
        figure.update_traces(selected_marker_opacity=1, selector={"type": "bar"})
    options = {"filename": file_stem(name), "scale": 2, **(picture or {})}
    config = {"displaylogo": False, "modeBarButtons": [["toImage"]], "toImageButtonOptions": options}
    st.plotly_chart(figure, config=config | {"displayModeBar": bool(picture) or "hover"}, alt=name, **how)
