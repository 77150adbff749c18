"""Comparisons, experiments and studies."""

from collections import Counter
from typing import Any

from plotly import graph_objects as go

from crosstopic.evaluation.comparison import Comparison
from crosstopic.evaluation.experiments import REFERENCE, Experiment
from crosstopic.palette import GREY, colour_of
from crosstopic.result import Result
from crosstopic.study.plan import HIGHEST, SCALES
from crosstopic_dashboard.charts import figure, safe

_MEASURES = {"acc": "ACC", "nmi": "NMI", "seconds": "seconds"}


def sankey(left: Result, right: Result) -> go.Figure:
    nodes = [(side, group) for side, result in enumerate((left, right)) for group in result.groups]
    number = {(side, group.id): n for n, (side, group) in enumerate(nodes)}
    flows = Counter(zip(left.assignments, right.assignments, strict=True))
    trace = go.Sankey(
        node={
            "label": [safe(group.label, 40) for _, group in nodes],
            "color": [colour_of(group.id) for _, group in nodes],
            "line": {"width": 0},
        },
        link={
            "source": [number[0, id] for id, _ in flows],
            "target": [number[1, id] for _, id in flows],
            "value": list(flows.values()),
            "color": ["rgba({},{},{},0.3)".format(*bytes.fromhex(colour_of(id)[1:])) for id, _ in flows],
        },
        textfont={"shadow": "none"},
        valueformat="d",
    )
    return figure([trace], 400, margin=dict.fromkeys("lrtb", 10))


def similarity_plot(comparison: Comparison) -> go.Figure:
    """Large marks are methods, small ones their clusters."""
    traces = []
    for number, row in enumerate(comparison.measures):
        name, points = row["method"], comparison.cluster_similarities[row["method"]]
        traces.append(
            go.Scatter(
                x=[row["esim"], *(esim for _, esim in points)],
                y=[row["isim"], *(isim for isim, _ in points)],
                hovertext=[
                    "all clusters",
                    *(safe(cluster.label) for cluster in comparison.results[name].clusters),
                ],
                name=safe(name),
                mode="markers",
                marker={
                    "color": colour_of(number),
                    "symbol": number % 8,
                    "size": [16] + [6] * len(points),
                    "opacity": [1] + [0.5] * len(points),
                },
            )
        )
    return figure(traces, 400, xaxis_title="ESim (lower is better)", yaxis_title="ISim (higher is better)")


def experiment_chart(experiment: Experiment, series: str, measure: str) -> go.Figure:
    """A curve if the settings form a series, or else bars. `semantic` is the dashed line."""
    rows = [
        row
        for row in experiment.rows
        if row["series"] == series and row[measure] is not None and row["setting"] != REFERENCE
    ]
    values, errors = (
        [row[measure] for row in rows],
        {"array": [row.get(f"{measure}_sd", 0) for row in rows], "color": GREY},
    )
    if series:
        trace = go.Scatter(x=[row["x"] for row in rows], y=values, error_y=errors, line_color=colour_of(0))
        chart = figure(
            [trace],
            320,
            xaxis={"title": series, "type": "log" if series == "gamma" else "linear"},
            yaxis_title=_MEASURES[measure],
        )
    else:
        trace = go.Bar(
            y=[row["setting"] for row in rows],
            x=values,
            error_x=errors,
            orientation="h",
            marker_color=colour_of(0),
        )
        chart = figure(
            [trace], 90 + 26 * len(rows), yaxis={"autorange": "reversed"}, xaxis_title=_MEASURES[measure]
        )
    if (last := experiment.rows[-1])["setting"] == REFERENCE and last[measure] is not None:
        line = chart.add_hline if series else chart.add_vline
        line(
            last[measure],
            line={"dash": "dash", "color": colour_of(1)},
            annotation_text=REFERENCE,
            annotation_position="top left" if series else "top",
        )
    return chart


def rating_bars(report: dict[str, Any], scale: str) -> go.Figure:
    """Ding's figures 3 and 4, with 95% intervals."""
    estimates = [scales[scale] for scales in report["methods"].values()]
    trace = go.Bar(
        x=[safe(name, 200) for name in report["methods"]],
        y=[estimate["mean"] for estimate in estimates],
        error_y={
            "array": [None if e["high"] is None else e["high"] - e["mean"] for e in estimates],
            "color": GREY,
        },
        marker_color=list(map(colour_of, range(len(estimates)))),
    )
    return figure(
        [trace],
        320,
        title={"text": SCALES[scale], "font_size": 15},
        xaxis_type="category",
        yaxis_range=[0, HIGHEST + 0.3],
    )


def rating_scatter(report: dict[str, Any]) -> go.Figure:
    internal, external = ([scales[scale]["mean"] for scales in report["methods"].values()] for scale in SCALES)
    marker = {"color": list(map(colour_of, range(len(internal)))), "size": 13}
    trace = go.Scatter(
        x=external,
        y=internal,
        text=list(map(safe, report["methods"])),
        mode="markers+text",
        textposition="top center",
        marker=marker,
        cliponaxis=False,
    )
    return figure(
        [trace], 340, yaxis_title=SCALES["internal_similarity"], xaxis_title=SCALES["external_distinctness"]
    )
