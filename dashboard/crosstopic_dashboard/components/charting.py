"""Showing a Plotly figure."""

import re
from collections.abc import Mapping
from typing import Any

import streamlit as st
from plotly.graph_objects import Figure

PANE_WIDTH = 380  # pixels, at the least; a chart spaces its names for it


def file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:80] or "topics"


def plot(figure: Figure, name: str, picture: Mapping[str, Any] | None = None, **how: Any) -> None:
    """`name` says what it shows: to a screen reader, and in the name of its downloaded picture.

    A chart that is there to be printed gives that `picture` its format and size, and always shows its button.
    """
    if "on_select" in how:  # without this style, Plotly fails at a click on labelled bars that differ in opacity
        figure.update_traces(selected_marker_opacity=1, selector={"type": "bar"})
    options = {"filename": file_stem(name), "scale": 2, **(picture or {})}
    config = {"displaylogo": False, "modeBarButtons": [["toImage"]], "toImageButtonOptions": options}
    st.plotly_chart(figure, config=config | {"displayModeBar": bool(picture) or "hover"}, alt=name, **how)
