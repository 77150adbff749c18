"""Words with their weights, in a panel for each topic or language."""

import math
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from plotly import graph_objects as go

from crosstopic.data.clusters import Cluster, Weighted
from crosstopic.data.colours import colour_of
from crosstopic.errors import CrosstopicError, whole_number
from crosstopic.insights.search import filter_rows
from crosstopic.languages import language_name
from crosstopic.plots.figures import USUAL_WIDTH, count_axis, figure, require_result
from crosstopic.plots.text import safe, wrapped
from crosstopic.result import Result
from crosstopic.settings.clustering import MOST_CLUSTERS

MOST_PANELS = 24
_FEWEST_COLUMNS = 2  # with the words on their bars, two fit a phone
_COLUMN_PIXELS = 235
_WORDS_PER_TOPIC = 6
_WORD_HEIGHT = 20
_HEADING_HEIGHT = 44
_SCALE_HEIGHT = 22
_PANEL_WIDTH = 26  # letters
_GUTTER = 0.06  # of a column


class Panel(NamedTuple):
    heading: str
    words: Weighted
    colour: str


def keywords(
    result: Result,
    topic: int | None = None,
    *,
    rows: Collection[int] | None = None,
    most: int = MOST_PANELS,
    width: int = USUAL_WIDTH,
) -> go.Figure:
    """Draw the keywords of the `most` largest topics, or those of the `topic` with that id in each language.

    With `rows`, a bar is the number of those in the topic that have the word, and other words are left out.
    """
    require_result(result)
    counted = None if rows is None else set(rows)

    def weighted(cluster: Cluster, words: Weighted) -> Weighted:
        return words if counted is None else _with_row_counts(result, counted.intersection(cluster.members), words)

    if topic is None:
        if not result.clusters:
            raise CrosstopicError("There are no keywords to draw, since every text is in Other.")
        kind, title = "topics", "Keywords"
        panels = [
            Panel(
                cluster.label, weighted(cluster, _main_keywords(cluster))[:_WORDS_PER_TOPIC], colour_of(cluster.id)
            )
            for cluster in result.clusters
        ]
    else:
        chosen = result.find(topic)
        top = next((path[0] for path in result.walk() if path[-1].id == topic), chosen)
        kind, title = "languages", f"Keywords of {safe(chosen.label, 30)}"
        panels = [
            Panel(language_name(code), weighted(chosen, words), colour_of(top.id))
            for code, words in chosen.keywords_by_language.items()
            if words
        ]
        if not panels:
            raise CrosstopicError(
                f"“{chosen.label}” has no keywords: its texts have no words that set them apart."
            )
    if rows is not None and not (panels := [panel for panel in panels if panel.words]):
        raise CrosstopicError("None of these texts has a keyword of its topic.")
    return word_panels(panels, kind, most, title, scale=rows is not None, width=width)


def word_panels(
    panels: Sequence[Panel],
    kind: str,
    most: int,
    title: str,
    scale: bool = False,
    width: int = USUAL_WIDTH,
    note: str = "",
) -> go.Figure:
    """Draw the panels in a grid.

    With `scale`, all panels share one axis range, which is drawn under each. `kind` names what a panel stands for.
    """
    shown = panels[: whole_number("`most`", most, 1, MOST_CLUSTERS)]
    columns = min(len(shown), max(_FEWEST_COLUMNS, width // _COLUMN_PIXELS))
    lines = max(1, *(len(panel.words) for panel in shown))
    heaviest = max((weight for panel in shown for _, weight in panel.words), default=1)
    below = _SCALE_HEIGHT if scale else 0
    row_height = _HEADING_HEIGHT + lines * _WORD_HEIGHT + below
    height = math.ceil(len(shown) / columns) * row_height - below
    traces, headings = [], []
    axes: dict[str, Any] = {}
    for number, panel in enumerate(shown):
        row, column = divmod(number, columns)
        suffix, left = str(number + 1) if number else "", column / columns
        top = 1 - (row * row_height + _HEADING_HEIGHT) / height
        axes[f"xaxis{suffix}"] = {
            "domain": [left, left + (1 - _GUTTER) / columns],
            "range": [0, heaviest if scale else max((weight for _, weight in panel.words), default=1)],
            "anchor": f"y{suffix}",
            "visible": scale,
            "nticks": 4,
            **({"dtick": count_axis("", heaviest)["dtick"]} if isinstance(heaviest, int) else {}),
            "tickangle": 0,
            "tickfont": {"size": 10},
            "automargin": False,
            "fixedrange": True,
        }
        axes[f"yaxis{suffix}"] = {
            "domain": [max(0, top - lines * _WORD_HEIGHT / height), top],
            "range": [lines - 0.5, -0.5],
            "anchor": f"x{suffix}",
            "visible": False,
            "fixedrange": True,
        }
        traces += _bars_and_words(panel, xaxis=f"x{suffix}", yaxis=f"y{suffix}")
        headings.append(_heading(panel.heading, left, top))
    if len(shown) < len(panels):
        note = f"{note} Shown: the first {len(shown)} of {len(panels)} {kind}.".strip()
    return figure(traces, height, title=title, note=note, below=below, annotations=headings, **axes)


def _main_keywords(cluster: Cluster) -> Weighted:
    return next(filter(None, cluster.keywords_by_language.values()), [])


def _with_row_counts(result: Result, rows: Collection[int], words: Weighted) -> Weighted:
    uses = [(word, result.count(filter_rows(result, rows, word))) for word, _ in words]
    return sorted(((word, count) for word, count in uses if count), key=lambda use: -use[1])


def _bars_and_words(panel: Panel, **axes: str) -> list[Any]:
    lines = list(range(len(panel.words)))
    bars = go.Bar(
        x=[weight for _, weight in panel.words],
        y=lines,
        orientation="h",
        marker={"color": panel.colour, "opacity": 0.45, "line_width": 0},
        hovertext=[
            f"<b>{safe(panel.heading)}</b><br>{safe(word)}: {_formatted_weight(weight)}"
            for word, weight in panel.words
        ],
        hoverinfo="text",
        meta={"heading": panel.heading, "words": [word for word, _ in panel.words]},
        **axes,
    )
    words = [safe(word, _PANEL_WIDTH) for word, _ in panel.words]
    at_the_start = {"x": [0] * len(lines), "y": lines, "textposition": "middle right"}
    return [bars, go.Scatter(mode="text", text=words, hoverinfo="skip", **at_the_start, **axes)]


def _formatted_weight(weight: float) -> str:
    return f"{weight:,}" if isinstance(weight, int) else f"{weight:.3g}"


def _heading(text: str, left: float, top: float) -> dict[str, Any]:
    return {
        "text": f"<b>{wrapped(text, _PANEL_WIDTH - 3, 2)}</b>",
        "x": left,
        "y": top,
        "xref": "paper",
        "yref": "paper",
        "xanchor": "left",
        "yanchor": "bottom",
        "align": "left",
        "showarrow": False,
    }
