"""What all charts share: their look, their footnote, and kinds of axis."""

import itertools
from collections.abc import Sequence
from typing import Any

from plotly.graph_objects import Figure

from crosstopic.errors import CrosstopicError
from crosstopic.plots.text import lines_of, wrapped
from crosstopic.result import Result

USUAL_WIDTH = 700  # pixels, in a notebook
FONT = "system-ui, sans-serif"
FONT_SIZE = 12
LINE_HEIGHT = 16
ROW_HEIGHT = 34  # room for a name of two lines
EDGE = 10
AXIS_HEIGHT = 48  # of ticks and a title
TITLE_HEIGHT = 36
INK = "#1F2328"
FAINT_LINE = "rgba(128,128,128,0.25)"  # shows on light and dark pages
_NOTE_WIDTH = 58  # letters that fit a phone
_ROW_NAME_WIDTH = 24
_MOST_TICKS = 5

# Colours belong in the template, where a page's own theme can replace them.
_AXIS = {"automargin": True, "gridcolor": FAINT_LINE, "zerolinecolor": FAINT_LINE, "title": {"standoff": 8}}
_TEMPLATE = {
    "layout": {
        "font": {"family": FONT, "color": INK, "size": FONT_SIZE},
        "paper_bgcolor": "#FFFFFF",
        "plot_bgcolor": "#FFFFFF",
        "hoverlabel": {"align": "left"},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    }
}


def figure(
    traces: Sequence[Any],
    height: float,
    *,
    title: str = "",
    note: str = "",
    above: int = 0,
    below: int = AXIS_HEIGHT,
    **layout: Any,
) -> Figure:
    """Return a figure in the shared style.

    `height` is that of the plot area. `above` and `below` are the pixels for its axes. Room for the title and the
    note is added.
    """
    note_lines = len(lines_of(note, _NOTE_WIDTH, len(note)))
    top, bottom = above + (TITLE_HEIGHT if title else EDGE), below + note_lines * LINE_HEIGHT + EDGE
    chart = Figure(
        list(traces),
        {
            "template": _TEMPLATE,
            "height": top + height + bottom,
            "margin": {"l": EDGE, "r": EDGE, "t": top, "b": bottom},
            "showlegend": False,
            "modebar": {"remove": ["sendChartToCloud"]},  # one click would send the texts to Plotly's servers
        }
        | layout,
    )
    if title:
        at_the_top = {"x": 0, "y": 1, "yanchor": "top", "pad": {"l": EDGE, "t": EDGE}}
        chart.update_layout(title={"text": title, "font_size": 15, **at_the_top})
    if note:
        chart.add_annotation(
            text=wrapped(note, _NOTE_WIDTH, note_lines),
            name="note",
            x=1,
            y=0,
            xref="paper",
            yref="paper",
            xanchor="right",
            yanchor="top",
            yshift=-below - 2,
            align="right",
            opacity=0.75,
            font_size=FONT_SIZE - 1,
            showarrow=False,
        )
    return chart


def row_axis(names: Sequence[str]) -> dict[str, Any]:
    """Return an axis with rows 0, 1, 2 from the top.

    Rows are numbered, because Plotly would join two of one name.
    """
    return {
        "tickvals": list(range(len(names))),
        "ticktext": [wrapped(name, _ROW_NAME_WIDTH, 2) for name in names],
        "range": [len(names) - 0.5, -0.5],
        "ticklabelstandoff": 6,
        "showgrid": False,
        "zeroline": False,
        "fixedrange": True,
    }


def count_axis(title: str, highest: float) -> dict[str, Any]:
    """Return an axis with ticks at whole numbers only."""
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step = next(step for step in steps if highest <= step * _MOST_TICKS)
    return {"title": title, "dtick": step, "tickformat": ",d", "tickangle": 0, "rangemode": "tozero"}


def require(value: object, kind: type, maker: str) -> None:
    if not isinstance(value, kind):
        raise CrosstopicError(f"This chart is drawn from what {maker} returns, not from {type(value).__name__}.")


def require_result(result: Result) -> None:
    require(result, Result, "crosstopic.cluster")
