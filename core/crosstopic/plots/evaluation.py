"""Charts of comparisons and experiments. Each has a title and its settings, so that it can be printed alone."""

from collections import Counter
from itertools import product
from typing import TYPE_CHECKING, Any

from plotly import graph_objects as go

from crosstopic.data.colours import GREY, colour_of, translucent
from crosstopic.errors import CrosstopicError
from crosstopic.evaluation.measures import MEASURES, Cell, Measure, Rows
from crosstopic.plots.figures import (
    EDGE,
    INK,
    LINE_HEIGHT,
    ROW_HEIGHT,
    USUAL_WIDTH,
    figure,
    require,
    require_result,
    row_axis,
)
from crosstopic.plots.printing import captioned
from crosstopic.plots.text import safe, wrapped
from crosstopic.result import Result

if TYPE_CHECKING:
    from crosstopic.evaluation.comparison_result import Comparison
    from crosstopic.evaluation.experiment_result import Experiment
    from crosstopic.evaluation.record import Record

_MAIN_COLOUR = colour_of(0)
_REFERENCE_COLOUR = colour_of(5)
_BEST_BAR_COLOUR = "#3D95C9"  # light enough for the error bars to show
_OTHER_BAR_COLOUR = "#B9D6E9"
_LEAST_HEIGHT = 300
_CURVE_HEIGHT = 240
_NAME_WIDTH = 24  # letters
_NODE_GAP = 28  # pixels, enough for a name of two lines
_NODE_HEIGHT = 50
_PANELS = ((0, 0.46), (0.54, 1))  # of the width
_SERIES = {
    "texts": "Number of texts",
    "languages": "Number of languages",
    "dimensions": "Latent dimensions",
    "gamma": "Gamma",
}


def sankey(left: Result, right: Result, record: "Record | None" = None, *, width: int = USUAL_WIDTH) -> go.Figure:
    """Draw where the texts of each topic of one result go in another result of the same rows.

    With a comparison's `record`, the chart names its settings.
    """
    require_result(left)
    require_result(right)
    if [document.text for document in left.documents] != [document.text for document in right.documents]:
        raise CrosstopicError("These two results are of different texts, so none can be followed between them.")
    nodes = [(side, group) for side, result in enumerate((left, right)) for group in result.groups]
    number = {(side, group.id): n for n, (side, group) in enumerate(nodes)}
    flows = Counter(zip(left.assignments, right.assignments, strict=True))
    letters = max(_NAME_WIDTH, width // 16)
    trace = go.Sankey(
        node={
            "label": [f"{wrapped(group.label, letters, 2)} ({group.size:,})" for _, group in nodes],
            "customdata": [safe(group.label) for _, group in nodes],
            "color": [colour_of(group.id) for _, group in nodes],
            "line": {"width": 0},
            "pad": _NODE_GAP,
            "thickness": 12,
            "hovertemplate": "%{customdata}",
        },
        link={
            "source": [number[0, id] for id, _ in flows],
            "target": [number[1, id] for _, id in flows],
            "value": list(flows.values()),
            "color": [translucent(colour_of(id), 0.22) for id, _ in flows],
            "hovertemplate": "%{source.customdata} → %{target.customdata}",
        },
        textfont={"shadow": "none", "color": INK},
        valueformat=",d",
    )
    height = max(_LEAST_HEIGHT, _NODE_HEIGHT * max(len(left.groups), len(right.groups)))
    title = f"From {left.settings.method} (left) to {right.settings.method} (right)"
    return captioned(figure([trace], height, above=EDGE, below=EDGE), title, record and record.first_run, width)


def similarities(comparison: "Comparison", *, width: int = USUAL_WIDTH) -> go.Figure:
    """Draw ISim beside ESim, with a row for each method.

    Large marks are methods, and small ones their clusters.
    """
    _require_comparison(comparison)
    traces = []
    axes: dict[str, Any] = {}
    for side, (name, suffix, domain) in enumerate(zip(("isim", "esim"), ("", "2"), _PANELS, strict=True)):
        for row, measured in enumerate(comparison.measures):
            method = measured["method"]
            labels = [safe(cluster.label) for cluster in comparison.results[method].clusters]
            values = [point[side] for point in comparison.cluster_similarities[method]]
            both = {
                "mode": "markers",
                "xaxis": f"x{suffix}",
                "hovertemplate": "%{hovertext}: %{x:.4f}<extra></extra>",
            }
            rings = {"symbol": "circle-open", "color": "#6B7280", "size": 6}
            mark = {"symbol": "diamond", "color": _MAIN_COLOUR, "size": 12}
            # The clusters lie just below the method's mark, which would hide some of them.
            traces.append(
                go.Scatter(x=values, y=[row + 0.2] * len(values), hovertext=labels, marker=rings, **both)
            )
            traces.append(
                go.Scatter(x=[measured[name]], y=[row - 0.14], hovertext=[safe(method)], marker=mark, **both)
            )
        title = f"{MEASURES[name].heading}<br>({MEASURES[name].direction})"
        axes[f"xaxis{suffix}"] = {"title": title, "domain": domain, "anchor": "y", "nticks": 4, "tickangle": 0}
    names = list(comparison.results)
    chart = figure(traces, ROW_HEIGHT * len(names), below=62, yaxis=row_axis(names), **axes)
    for row, (left, right) in product(range(0, len(names), 2), _PANELS):
        band = {"x0": left, "x1": right, "xref": "paper", "y0": row - 0.5, "y1": row + 0.5}
        chart.add_shape(band, fillcolor=translucent(GREY, 0.12), line_width=0, layer="below")
    chart.update_xaxes(showline=True, linecolor=GREY)
    whose = "its clusters with the first seed" if comparison.record.runs > 1 else "its clusters"
    key = f"◆ is a method, and ○ {whose}."
    return captioned(chart, "Alike within clusters, and across them", comparison.record, width, key)


def scores(comparison: "Comparison", measure: str = "acc", *, width: int = USUAL_WIDTH) -> go.Figure:
    """Draw a bar for each method, by one of the table's measures, such as acc, nmi, ari or seconds."""
    _require_comparison(comparison)
    chosen = _measure(measure, [column.name for column in comparison.columns])
    chart = _bars(comparison.measures, list(comparison.results), chosen, comparison.columns[chosen])
    title = f"{chosen.heading} of each method"
    return captioned(chart, title, comparison.record, width, _about_error_bars(chosen, comparison.record))


def experiment(
    outcome: "Experiment", measure: str = "acc", series: str | None = None, *, width: int = USUAL_WIDTH
) -> go.Figure:
    """Draw the `measure` acc, nmi or seconds for each setting: a curve for a series, and otherwise bars.

    `series` chooses among several, as "texts" and "languages" in the experiment scaling.
    """
    from crosstopic.evaluation.experiment_result import REFERENCE, Experiment

    require(outcome, Experiment, "crosstopic.experiment")
    known = outcome.series or [""]
    series = series or known[0]
    if series not in known:
        offer = f"Choose from: {', '.join(known)}." if known[0] else "Leave `series` out."
        raise CrosstopicError(f"The experiment {outcome.name} has no series {series!r}. {offer}")
    chosen = _measure(measure, [column.name for column in outcome.columns])
    lines = list(zip(outcome.rows, outcome.columns[chosen], strict=True))
    settings = [(row, cell) for row, cell in lines if row["series"] == series and row["setting"] != REFERENCE]
    rows, cells = [row for row, cell in settings if cell.value], [cell for _, cell in settings if cell.value]
    chart = _curve(rows, chosen, series) if series else _bars(rows, [r["setting"] for r in rows], chosen, cells)
    notes = [_about_error_bars(chosen, outcome.record)]
    if series == "languages":
        notes.append(f"From left to right: {', '.join(row['setting'] for row in rows)}.")
    if missing := [row["setting"] for row, cell in settings if not cell.value]:
        notes.append(f"Not run: {', '.join(missing)}.")
    for row, cell in lines:
        if row["setting"] == REFERENCE and cell.value:
            _add_reference(chart, f"{REFERENCE} {cell.value}", _values([row], chosen)[0], across=bool(series))
    by = _SERIES.get(series, series).lower()
    title = f"{chosen.heading} by {by}" if series else f"{outcome.name.capitalize()}: {chosen.heading} by setting"
    return captioned(chart, title, outcome.record, width, " ".join(notes))


def _require_comparison(comparison: "Comparison") -> None:
    from crosstopic.evaluation.comparison_result import Comparison

    require(comparison, Comparison, "crosstopic.compare")


def _measure(name: str, known: list[str]) -> Measure:
    if name not in known:
        raise CrosstopicError(f"There is no measure {name!r} here. Choose from: {', '.join(known)}.")
    return MEASURES[name]


def _about_error_bars(measure: Measure, record: "Record") -> str:
    if record.runs == 1:
        return ""
    return f"{'Median' if measure.name == 'seconds' else 'Mean ± standard deviation'} of {record.runs} runs."


def _values(rows: Rows, measure: Measure, suffix: str = "") -> list[float]:
    return [measure.factor * (row.get(measure.name + suffix) or 0) for row in rows]


def _error_bars(rows: Rows, measure: Measure) -> dict[str, Any]:
    deviations = _values(rows, measure, "_sd")
    return {"array": deviations, "color": INK, "thickness": 1, "width": 3, "visible": any(deviations)}


def _axis_title(measure: Measure) -> str:
    return f"{measure.heading} ({measure.direction})" if measure.better else measure.heading


def _curve(rows: Rows, measure: Measure, series: str) -> go.Figure:
    steps = [row["x"] for row in rows]
    trace = go.Scatter(
        x=steps,
        y=_values(rows, measure),
        error_y=_error_bars(rows, measure),
        hovertext=[f"{safe(row['setting'])}: {measure.printed(row[measure.name])}" for row in rows],
        hoverinfo="text",
        mode="lines+markers",
        line_color=_MAIN_COLOUR,
        marker_size=7,
    )
    is_wide = bool(steps) and max(steps) >= 10 * min(steps)  # on a linear scale the first ticks would overlap
    across = {"title": _SERIES.get(series, series), "type": "log" if is_wide else "linear", "tickvals": steps}
    up = {"title": _axis_title(measure), "rangemode": "tozero" if measure.name == "seconds" else "normal"}
    return figure([trace], _CURVE_HEIGHT, above=12, xaxis=across | {"tickformat": ",~g"}, yaxis=up)


def _bars(rows: Rows, names: list[str], measure: Measure, cells: list[Cell]) -> go.Figure:
    """Return a bar chart. The figures are in their own column, so that no line or error bar crosses them."""
    has_best, figures = any(cell.is_best for cell in cells), [cell.printed("<b>{}</b>".format) for cell in cells]
    bars = go.Bar(
        x=_values(rows, measure),
        y=list(range(len(rows))),
        error_x=_error_bars(rows, measure),
        orientation="h",
        marker_color=[_OTHER_BAR_COLOUR if has_best and not cell.is_best else _BEST_BAR_COLOUR for cell in cells],
        hovertext=[f"{safe(name)}: {text}" for name, text in zip(names, figures, strict=True)],
        hoverinfo="text",
    )
    on_the_right = go.Scatter(x=[None], y=[None], yaxis="y2")  # an axis is drawn only if a trace uses it
    return figure(
        [bars, on_the_right],
        ROW_HEIGHT * len(rows),
        bargap=0.4,
        xaxis={"title": _axis_title(measure), "showgrid": True, "tickangle": 0, "nticks": 6},
        yaxis=row_axis(names),
        yaxis2=row_axis(names) | {"ticktext": figures, "overlaying": "y", "side": "right", "tickmode": "array"},
    )


def _add_reference(chart: go.Figure, name: str, value: float, across: bool) -> None:
    look = {
        "line": {"dash": "dash", "color": _REFERENCE_COLOUR, "width": 1.5},
        "annotation_font_color": _REFERENCE_COLOUR,
    }
    if across:
        chart.add_hline(value, annotation_text=name, annotation_position="top left", **look)
    else:
        chart.add_vline(value, annotation_text=name, annotation_position="top", **look)
        chart.update_layout(height=chart.layout.height + LINE_HEIGHT, margin_t=chart.layout.margin.t + LINE_HEIGHT)
