"""The ratings of a study."""

from collections.abc import Mapping, Sequence
from typing import Any

from plotly import graph_objects as go

from crosstopic.data.colours import GREY, colour_of, translucent
from crosstopic.errors import CrosstopicError
from crosstopic.plots.figures import AXIS_HEIGHT, EDGE, INK, ROW_HEIGHT, USUAL_WIDTH, figure, require, row_axis
from crosstopic.plots.placing import Named, Plane, padded_range, place_names
from crosstopic.plots.text import safe

_MARK_SIZE = 13
_HEIGHT = 320
_MEANINGS = {
    "internal_similarity": "a group's texts belong together",
    "external_distinctness": "the groups differ from each other",
}


def rating_bars(report: Mapping[str, Any], scale: str | None = None) -> go.Figure:
    """Draw each method's mean and 95% interval on one scale, by default the study's: Ding's figures 3 and 4."""
    from crosstopic.study.explaining import score
    from crosstopic.study.plan import HIGHEST, LOWEST, SCALES

    methods, colours = _methods(report)
    if (scale := scale or report["scale"]) not in SCALES:
        raise CrosstopicError(f"There is no scale {scale!r}. Choose from: {', '.join(SCALES)}.")
    estimates = [scales[scale] for scales in methods.values()]
    trace = go.Bar(
        x=[estimate["mean"] for estimate in estimates],
        y=list(range(len(estimates))),
        error_x=_interval(estimates, INK),
        orientation="h",
        marker_color=[translucent(colours[name], 0.75) for name in methods],
        hovertemplate="%{y}: %{x:.2f}<extra></extra>",
    )
    unrated = [name for name, scales in methods.items() if scales[scale]["mean"] is None]
    notes = [f"A longer bar means that {_MEANINGS[scale]}.", *_key(report)]
    if unrated:
        notes.append(f"Not rated on this scale: {', '.join(unrated)}.")
    rows, means = row_axis(list(methods)), ["" if of["mean"] is None else score(of["mean"]) for of in estimates]
    axis = {"range": [LOWEST, HIGHEST + 0.3], "dtick": 1, "showgrid": True}
    return figure(
        [trace, go.Scatter(yaxis="y2", hoverinfo="skip")],  # an axis shows only if a trace uses it
        ROW_HEIGHT * len(estimates),
        title=SCALES[scale],
        note=" ".join(notes),
        bargap=0.3,
        xaxis=axis | {"title": f"mean score, {LOWEST} to {HIGHEST}"},
        yaxis=rows,
        yaxis2=rows | {"overlaying": "y", "side": "right", "ticktext": means},
    )


def rating_scatter(report: Mapping[str, Any], *, width: int = USUAL_WIDTH) -> go.Figure:
    """Draw each method's two mean ratings against each other, with their 95% intervals, and the control's.

    Names are spaced for a chart `width` pixels wide.
    """
    from crosstopic.study.plan import HIGHEST, LOWEST, SCALES

    (methods, colours), (up, across) = _methods(report), SCALES
    everyone = [Named(name, scales[across]["mean"], scales[up]["mean"]) for name, scales in methods.items()]
    if not (points := [point for point in everyone if None not in point]):
        hidden = {"visible": False}
        return figure([], ROW_HEIGHT, note="No method has been rated on both scales.", xaxis=hidden, yaxis=hidden)
    names = [point.name for point in points]
    traces = [
        go.Scatter(
            x=[x],
            y=[y],
            error_x=_interval([methods[name][across]], colours[name]),
            error_y=_interval([methods[name][up]], colours[name]),
            hovertext=[safe(name)],
            hovertemplate="%{hovertext}: %{x:.2f}, %{y:.2f}<extra></extra>",
            mode="markers",
            marker={"color": colours[name], "size": _MARK_SIZE, "line": {"color": INK, "width": 1}},
        )
        for name, x, y, _ in points
    ]
    ranges = [_range([methods[name][scale] for name in names]) for scale in (across, up)]
    plane = Plane(ranges[0], ranges[1], width - AXIS_HEIGHT - 2 * EDGE, _HEIGHT)
    placed = place_names(tuple(points), plane, _MARK_SIZE, rings=8)
    notes = [f"Higher means that {_MEANINGS[up]}, and further right that {_MEANINGS[across]}.", *_key(report)]
    if len(placed) < len(points):
        notes.append("Some names have no room.")
    if unrated := [name for name in methods if name not in names]:
        notes.append(f"Not rated on both scales: {', '.join(unrated)}.")
    return figure(
        traces,
        plane.height,
        note=" ".join(notes),
        annotations=placed,
        xaxis={"title": f"{SCALES[across]} (mean, {LOWEST} to {HIGHEST})", "range": plane.x_range},
        yaxis={"title": f"{SCALES[up]} (mean, {LOWEST} to {HIGHEST})", "range": plane.y_range},
    )


def _methods(report: Mapping[str, Any]) -> tuple[Mapping[str, Any], dict[str, str]]:
    """Return the ratings of the methods and of the control, and their colours, by name."""
    from crosstopic.study.plan import CONTROL

    require(report, Mapping, "crosstopic.study.analyse_study")
    if not report.get("methods"):
        raise CrosstopicError("There is nothing to draw until an evaluator has given scores.")
    colours = {name: colour_of(number) for number, name in enumerate(report["methods"])} | {CONTROL: GREY}
    return {**report["methods"], **({CONTROL: report["control"]} if report.get("control") else {})}, colours


def _key(report: Mapping[str, Any]) -> list[str]:
    control = ["The control is groups with shuffled texts."] if report.get("control") else []
    return ["Lines are 95% intervals, cut at the ends of the scale.", *control]


def _interval(estimates: Sequence[Mapping[str, Any]], colour: str) -> dict[str, Any]:
    def distances(end: str) -> list[float | None]:
        return [None if of.get(end) is None else abs(_on_the_scale(of[end]) - of["mean"]) for of in estimates]

    return {"array": distances("high"), "arrayminus": distances("low"), "color": colour, "thickness": 1.2}


def _range(estimates: Sequence[Mapping[str, Any]]) -> tuple[float, float]:
    """Return an axis range that shows the intervals, clipped to the rating scale."""
    ends = [end for of in estimates for part in ("low", "mean", "high") if (end := of.get(part)) is not None]
    return padded_range(list(map(_on_the_scale, ends)), 0.5)


def _on_the_scale(score: float) -> float:
    from crosstopic.study.plan import HIGHEST, LOWEST

    return min(max(score, LOWEST), HIGHEST)
