"""Functions from core values to Plotly figures."""

import html
import textwrap
from typing import Any

from plotly.graph_objects import Figure


def safe(text: object, longest: int = 60) -> str:
    """Plotly renders a few HTML tags in labels and hover boxes."""
    text = " ".join(str(text).split())
    return html.escape(text if len(text) <= longest else f"{text[: longest - 1]}…", quote=False)


def wrapped(text: str, width: int, lines: int = 4) -> str:
    return "<br>".join(safe(line, width) for line in textwrap.wrap(text[: width * lines], width))


def figure(traces: list[Any], height: int, **layout: Any) -> Figure:
    legend = {"orientation": "h", "y": 1.02, "yanchor": "bottom", "traceorder": "normal"}
    return Figure(
        traces, {"height": height, "margin": {"l": 0, "r": 0, "t": 24, "b": 0}, "legend": legend} | layout
    )
