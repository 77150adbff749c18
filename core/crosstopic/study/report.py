"""A study's results as HTML: one offline file, and the same parts for the dashboard."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import isotonic_regression

from crosstopic.data.colours import GREY, colour_of
from crosstopic.display.rendering import render
from crosstopic.study import explaining
from crosstopic.study.plan import CONTROL, HIGHEST, LOWEST, SCALES
from crosstopic.study.records import load_study
from crosstopic.study.results import analyse_study
from crosstopic.study.summary import notices, settings_of

# pixels
_PLOT_HEIGHT = 380
_NAME_HEIGHT = 24
_MIN_RATINGS_FOR_INTERVAL = 3


class Row(NamedTuple):
    name: str
    colour: str
    scales: Mapping[str, Mapping[str, Any]]  # for each scale: the mean, interval and count
    test: Mapping[str, Any] | None


def study_report(study: str | Mapping[str, Any]) -> bytes:
    """Return one HTML file that works offline, for a stored study's name or for what `analyse` returned.

    It holds no link, no note and no rated text.
    """
    if not isinstance(study, str):
        return results_html("report.html", study, title="Ratings of clustering methods", settings={}).encode()
    stored = load_study(study)
    about = {"title": stored.name, "settings": settings_of(study), "notices": notices(stored)}
    return results_html("report.html", analyse_study(study), **about).encode()


def results_html(template: str, report: Mapping[str, Any], **more: Any) -> str:
    rows = _rows(report)
    plotted = [row for row in rows if all(scale["mean"] is not None for scale in row.scales.values())]
    plotted.sort(key=lambda row: -row.scales["internal_similarity"]["mean"])
    height = max(_PLOT_HEIGHT, _NAME_HEIGHT * len(plotted))
    wanted = [height * (1 - _percent_of_scale(row.scales["internal_similarity"]["mean"]) / 100) for row in plotted]
    return render(
        template,
        __package__,
        report=report,
        rows=rows,
        marks=list(zip(plotted, _label_positions(wanted, height), strict=True)),
        height=height,
        tables={by: _pivot(report[f"by_{by}"], by) for by in ("query", "evaluator")},
        along=_percent_of_scale,
        steps=range(LOWEST, HIGHEST + 1),
        scales=SCALES,
        control=CONTROL,
        say=explaining,
        today=date.today(),
        **more,
    )


def _rows(report: Mapping[str, Any]) -> list[Row]:
    """Return the table's rows, the best first and the control last.

    A method's colour does not depend on its rank.
    """
    rows = [
        Row(name, colour_of(number), _without_weak_intervals(scales), report["tests"].get(name))
        for number, (name, scales) in enumerate(report["methods"].items())
    ]
    rows.sort(key=lambda row: -(row.scales[report["scale"]]["mean"] or 0))
    return (
        [*rows, Row(CONTROL, GREY, _without_weak_intervals(report["control"]), None)]
        if report["control"]
        else rows
    )


def _without_weak_intervals(scales: Mapping[str, Mapping[str, Any]]) -> dict[str, Mapping[str, Any]]:
    """Return the scales without the intervals of too few ratings.

    With two ratings, an interval is either zero or wider than the scale.
    """
    bare = {"low": None, "high": None}
    return {
        name: of if of["count"] >= _MIN_RATINGS_FOR_INTERVAL else {**of, **bare} for name, of in scales.items()
    }


def _percent_of_scale(score: float) -> float:
    """Return a score's position on the scale in per cent. It is clipped, since an interval may pass the ends."""
    return round(100 * (min(max(score, LOWEST), HIGHEST) - LOWEST) / (HIGHEST - LOWEST), 2)


def _label_positions(wanted: Sequence[float], height: float) -> list[float]:
    """Return vertical positions for the labels: in order, without overlap, and as near as possible to `wanted`."""
    above = _NAME_HEIGHT * np.arange(len(wanted))
    slack = isotonic_regression(wanted - above).x.clip(0, height - above.max(initial=0))
    return list((slack + above).round(1).tolist())


def _pivot(cells: Sequence[Mapping[str, Any]], by: str) -> dict[str, dict[str, Mapping[str, Any]]]:
    table: dict[str, dict[str, Mapping[str, Any]]] = defaultdict(dict)
    for cell in cells:
        table[cell[by]][cell["method"]] = cell
    return table
