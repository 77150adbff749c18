"""Charts with a row for each topic, divided by a column's values or by time."""

import math
from collections.abc import Sequence
from typing import Any

import pandas as pd
from plotly import graph_objects as go

from crosstopic import insights
from crosstopic.columns.periods import PERIOD_FORMATS
from crosstopic.data.colours import LIGHT_GREY, colour_of
from crosstopic.errors import CrosstopicError, whole_number
from crosstopic.insights.breakdowns import Rows
from crosstopic.insights.steps import in_steps
from crosstopic.plots.figures import (
    FAINT_LINE,
    FONT_SIZE,
    ROW_HEIGHT,
    count_axis,
    figure,
    require_result,
    row_axis,
)
from crosstopic.plots.text import cut_to_width, pixel_width, safe
from crosstopic.result import Result
from crosstopic.settings.clustering import MOST_CLUSTERS

MOST_ROWS = 100
_LEGEND_WIDTH = 360  # pixels, as are the next two
_LEGEND_LINE = 20
_SWATCH_WIDTH = 45
_VALUE_WIDTH = 24  # letters
_DATES_HEIGHT = 36
_HOUR_TICKS = 3
_MOST_YEAR_TICKS = 6  # up to this many years get explicit ticks, or Plotly would label months
_MOST_ROWS_WITH_ONE_AXIS = 12  # a taller chart repeats the dates at the top
_BAR_HEIGHT_SHARE = 0.85  # of a row of the timeline


def breakdown(
    result: Result,
    by: str = "language",
    *,
    shares: bool = False,
    order: Sequence[Any] = (),
    most: int = MOST_ROWS,
    table: pd.DataFrame | None = None,
    rows: Rows = None,
) -> go.Figure:
    """Draw each topic's rows by "language", "site" or a column: their number, or with `shares` their per cent.

    Ratings and other ordered values get an ordered scale; `order` lists a scale of your own from low to high.
    Topics beyond the `most` largest share one row. `table` is `insights.breakdown(result, by)`, if you have it.
    With `rows`, only those are counted.
    """
    require_result(result)
    table, steps = in_steps(result, by, order, table, rows)
    table, ids, note = _with_small_topics_merged(result, table, most)
    totals = table.sum(axis="columns").to_numpy()
    traces = [
        go.Bar(
            x=(counts / totals.clip(1) if shares else counts).tolist(),
            y=list(range(len(table))),
            name=safe(value, _VALUE_WIDTH),
            meta={"name": value, "values": step.values, "topics": ids},
            orientation="h",
            marker={"color": step.colour, "line_width": 0},
            hovertext=[
                f"<b>{safe(topic)}</b><br>{safe(value)}: {count:,} of {total:,} ({count / (total or 1):.0%})"
                for (topic, count), total in zip(counts.items(), totals, strict=True)
            ],
            hoverinfo="text",
        )
        for (value, counts), step in zip(table.items(), steps, strict=True)
    ]
    share_axis = {"title": "share of the topic's texts", "tickformat": ".0%", "range": [0, 1.06], "dtick": 0.25}
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal", "maxheight": 400}
    return figure(
        traces,
        ROW_HEIGHT * len(table),
        note=note,
        above=_legend_height(list(table.columns)),
        barmode="stack",
        bargap=0.3,
        showlegend=True,
        legend=legend
        | {"title": {"text": safe(result.collection.titled(by), 40), "side": "top", "font_size": FONT_SIZE}},
        xaxis=(share_axis if shares else count_axis("texts", totals.max())) | {"showgrid": True},
        yaxis=row_axis(list(table.index)),
    )


def timeline(
    result: Result,
    column: str | None = None,
    *,
    most: int = MOST_ROWS,
    table: pd.DataFrame | None = None,
    **how: Any,
) -> go.Figure:
    """Draw a strip of bars for each topic, along the dates in `column`.

    Topics beyond the `most` largest share one.

    The other keywords are those of `insights.over_time`, and `table` is what that returns, if you have it.
    """
    require_result(result)
    table = insights.over_time(result, column, **how) if table is None else table
    undated, starts = table.attrs.get("undated", 0), table.columns
    period, column = table.attrs.get("period", "day"), table.attrs.get("column")
    date_format = PERIOD_FORMATS[period]
    table, ids, note = _with_small_topics_merged(result, table, most)
    colours = [LIGHT_GREY if id is None else colour_of(id) for id in ids]
    peaks = table.max(axis="columns").tolist()
    traces = [
        go.Bar(
            x=starts.to_pydatetime(),
            y=(-_BAR_HEIGHT_SHARE * counts / (peaks[row] or 1)).tolist(),  # the rows' axis points down
            base=row + 0.5,
            name=safe(topic),
            meta={"topic": ids[row]},
            marker={"color": colours[row], "line_width": 0},
            customdata=counts.tolist(),
            hovertemplate=f"<b>%{{fullData.name}}</b><br>%{{x|{date_format}}}: %{{customdata:,}}<extra></extra>",
        )
        for row, (topic, counts) in enumerate(table.iterrows())
    ]
    notes = ["Each row has its own scale, up to the number at its right.", note]
    if column:
        notes.append(f"The dates are those in “{result.collection.titled(column)}”.")
    if undated:
        notes.append(f"Texts without a readable date, and left out: {undated:,}.")
    rows, dates = row_axis(list(table.index)), {"type": "date", "showgrid": True, "tickangle": 0}
    if len(starts) == 1 or (period == "year" and len(starts) <= _MOST_YEAR_TICKS):
        dates |= {"tickvals": starts.to_pydatetime(), "tickformat": date_format}
    elif period == "hour":  # Plotly's own ticks overlap on a phone
        ticks = starts[:: math.ceil(len(starts) / _HOUR_TICKS)]
        dates |= {"tickvals": ticks.to_pydatetime(), "tickformat": "%H:%M<br>%d %b"}
    else:  # "Jan 2025" and "Feb 2025" would overlap on a phone, so the year goes on a second line
        dates["tickformatstops"] = [{"dtickrange": ["M1", "M11"], "value": "%b\n%Y"}]
        dates["tickmode"] = "auto"  # or the upper axis copies rounded places, and calls 1 January "Dec"
    baselines = {"tickvals": [row + 0.5 for row in range(len(table))], "showgrid": True, "gridcolor": FAINT_LINE}
    is_tall = len(table) > _MOST_ROWS_WITH_ONE_AXIS
    return figure(
        [*traces, go.Scatter(xaxis="x2", yaxis="y2", hoverinfo="skip")],  # an axis shows only if a trace uses it
        ROW_HEIGHT * len(table),
        title=f"Texts per {period}",
        note=" ".join(notes),
        above=_DATES_HEIGHT if is_tall else 0,
        below=_DATES_HEIGHT,
        barmode="overlay",
        bargap=0.15,
        xaxis=dates,
        xaxis2=dates | {"overlaying": "x", "matches": "x", "side": "top", "showgrid": False, "visible": is_tall},
        yaxis=rows | {"minor": baselines},
        yaxis2=rows | {"overlaying": "y", "side": "right", "ticktext": [f"{peak:,}" for peak in peaks]},
    )


def _legend_height(values: list[str]) -> int:
    """Return the pixels to reserve for the legend. Otherwise Plotly shrinks the bars to fit it."""
    widest = max(pixel_width(cut_to_width(value, _VALUE_WIDTH), FONT_SIZE) for value in values) + _SWATCH_WIDTH
    return _LEGEND_LINE * (1 + math.ceil(len(values) / (_LEGEND_WIDTH // widest)))


def _with_small_topics_merged(
    result: Result, table: pd.DataFrame, most: int
) -> tuple[pd.DataFrame, list[int | None], str]:
    """Return the table with its smaller topics in one row before Other, each row's topic id, and a note."""
    ids: list[int | None] = [group.id for group in result.groups]
    topics = len(result.clusters)
    if len(table) != len(ids):
        raise CrosstopicError("`table` was not made from this result: it has other topics.")
    if topics <= whole_number("`most`", most, 1, MOST_CLUSTERS) + 1:
        return table, ids, ""
    pooled = table.iloc[most:topics].sum().to_frame(f"{topics - most} smaller topics").T
    is_summed = " A text counts there for each of them that it has." * result.membership.is_multi_label
    return (
        pd.concat([table.iloc[:most], pooled, table.iloc[topics:]]),
        [*ids[:most], None, *ids[topics:]],
        f"The {topics - most} smallest of {topics} topics share one row.{is_summed}",
    )
