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
from crosstopic.study.describing import notices, settings_of
from crosstopic.study.plan import CONTROL, HIGHEST, LOWEST, SCALES
from crosstopic.study.records import load_study
from crosstopic.study.results import analyse_study

_PLOT_HEIGHT, _NAME_HEIGHT = 380, 24  # pixels
_FEWEST_FOR_AN_INTERVAL = 3


class Row(NamedTuple):
    name: str
    colour: str
    scales: Mapping[str, Mapping[str, Any]]  # each one's mean, interval and count
    test: Mapping[str, Any] | None


def study_report(study: str | Mapping[str, Any]) -> bytes:
    """One HTML file that works offline, for a stored study's name or for what `analyse` returned.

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
    wanted = [height * (1 - _along(row.scales["internal_similarity"]["mean"]) / 100) for row in plotted]
    return render(
        template,
        __package__,
        report=report,
        rows=rows,
        marks=list(zip(plotted, _spread(wanted, height), strict=True)),
        height=height,
        tables={by: _crossed(report[f"by_{by}"], by) for by in ("query", "evaluator")},
        along=_along,
        steps=range(LOWEST, HIGHEST + 1),
        scales=SCALES,
        control=CONTROL,
        say=explaining,
        today=date.today(),
        **more,
    )


def _rows(report: Mapping[str, Any]) -> list[Row]:
    """The best first, and the control last. A method keeps its colour whatever its rank."""
    rows = [
        Row(name, colour_of(number), _shown(scales), report["tests"].get(name))
        for number, (name, scales) in enumerate(report["methods"].items())
    ]
    rows.sort(key=lambda row: -(row.scales[report["scale"]]["mean"] or 0))
    return [*rows, Row(CONTROL, GREY, _shown(report["control"]), None)] if report["control"] else rows


def _shown(scales: Mapping[str, Mapping[str, Any]]) -> dict[str, Mapping[str, Any]]:
    """The interval of two ratings is either nothing or wider than the scale."""
    bare = {"low": None, "high": None}
    return {name: of if of["count"] >= _FEWEST_FOR_AN_INTERVAL else {**of, **bare} for name, of in scales.items()}


def _along(score: float) -> float:
    """Per cent of the way along the scale. An interval may reach beyond it."""
    return round(100 * (min(max(score, LOWEST), HIGHEST) - LOWEST) / (HIGHEST - LOWEST), 2)


def _spread(wanted: Sequence[float], height: float) -> list[float]:
    """Places for names down a column, in order, as near to those wanted as they can be without touching."""
    above = _NAME_HEIGHT * np.arange(len(wanted))
    slack = isotonic_regression(wanted - above).x.clip(0, height - above.max(initial=0))
    return list((slack + above).round(1).tolist())


def _crossed(cells: Sequence[Mapping[str, Any]], by: str) -> dict[str, dict[str, Mapping[str, Any]]]:
    table: dict[str, dict[str, Mapping[str, Any]]] = defaultdict(dict)
    for cell in cells:
        table[cell[by]][cell["method"]] = cell
    return table
