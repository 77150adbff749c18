"""The name, explanation and format of each measure, for all tables and plots."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any, Literal, NamedTuple

from crosstopic.formatting import listed

Rows = Sequence[Mapping[str, Any]]
_MOST_NAMES_IN_VERDICT = 4


@dataclass(frozen=True)
class Measure:
    name: str  # its key in a row; the key of its standard deviation is NAME_sd
    heading: str
    gist: str  # a few words, for under the heading
    explanation: str
    better: Literal["higher", "lower", ""] = ""
    decimals: int = 3
    factor: int = 1  # from the data's unit to the printed one
    needs_gold: bool = False

    @property
    def direction(self) -> str:
        return f"{self.better} is better" if self.better else ""

    def printed(self, value: float) -> str:
        decimals = 0 if isinstance(value, int) and not self.better else self.decimals
        return f"{self.factor * value:z,.{decimals}f}"


MEASURES = {
    measure.name: measure
    for measure in (
        Measure("clusters", "Clusters", "without Other", "The number of clusters, without Other.", decimals=1),
        Measure("other", "Other", "texts in no cluster", "The number of texts in no cluster.", decimals=1),
        Measure(
            "acc",
            "ACC %",
            "texts in the right cluster",
            "Accuracy: the share of texts in the right cluster, once each cluster is paired with one true topic. "
            "A text in Other counts as wrong.",
            "higher",
            decimals=1,
            factor=100,
            needs_gold=True,
        ),
        Measure(
            "nmi",
            "NMI",
            "shared information",
            "Normalised mutual information: how much a text's cluster tells of its true topic, from 0 to 1.",
            "higher",
            needs_gold=True,
        ),
        Measure(
            "ari",
            "ARI",
            "pairs right, over chance",
            "Adjusted Rand index: how well the pairs of texts that belong together are kept together. "
            "Chance gives 0, and the true topics 1.",
            "higher",
            needs_gold=True,
        ),
        Measure(
            "entropy",
            "Entropy",
            "topics mixed in a cluster",
            "How mixed the true topics are within a cluster, from 0 to 1. More clusters make it look better.",
            "lower",
            needs_gold=True,
        ),
        Measure(
            "purity",
            "Purity",
            "share of the main topic",
            "The share of texts that have their cluster's main true topic. More clusters make it look better.",
            "higher",
            needs_gold=True,
        ),
        Measure(
            "isim",
            "ISim",
            "alike within a cluster",
            "Internal similarity: the mean similarity of two different texts in one cluster.",
            "higher",
            decimals=4,
        ),
        Measure(
            "esim",
            "ESim",
            "alike across clusters",
            "External similarity: the mean similarity of a cluster's texts to all the others.",
            "lower",
            decimals=4,
        ),
        Measure(
            "language_mixing",
            "Mixing",
            "of the languages",
            "Language mixing: 1 if the clusters ignore the texts' languages, and 0 if they merely follow them.",
            "higher",
        ),
        Measure(
            "seconds",
            "Seconds",
            "for one run",
            "The median time of a run on this machine. A method's first run includes loading it, and later ones "
            "reuse what it prepared.",
            "lower",
        ),
    )
}


class Cell(NamedTuple):
    value: str  # empty if it was not measured
    deviation: str
    is_best: bool

    def printed(self, mark: Callable[[str], str]) -> str:
        text = f"{self.value} ± {self.deviation}" if self.deviation else self.value
        return mark(text) if self.is_best else text


Columns = dict[Measure, list[Cell]]


def mean_and_deviation(name: str, values: Sequence[float]) -> dict[str, float | None]:
    """Return the mean and the sample standard deviation, which is 0 for one value."""
    if not values:
        return {name: None, f"{name}_sd": None}
    return {name: fmean(values), f"{name}_sd": stdev(values) if values[1:] else 0.0}


def measure_columns(rows: Rows, runs: int, rivals: Collection[int]) -> Columns:
    """Return the cells of each measure that any row has. Only the rows numbered in `rivals` can be the best."""
    return {
        measure: _cells(measure, rows, runs, rivals)
        for name, measure in MEASURES.items()
        if any(row.get(name) is not None for row in rows)
    }


def _cells(measure: Measure, rows: Rows, runs: int, rivals: Collection[int]) -> list[Cell]:
    def printed(row: Mapping[str, Any], name: str) -> str:
        return "" if row.get(name) is None else measure.printed(row[name])

    values = [printed(row, measure.name) for row in rows]
    # Values that print the same are tied. If all are tied, none is the best.
    known = {values[n]: rows[n][measure.name] for n in rivals if values[n]}
    choose = max if measure.better == "higher" else min
    best = choose(known, key=known.__getitem__) if measure.better and len(known) > 1 else None
    return [
        Cell(value, printed(row, f"{measure.name}_sd") if runs > 1 else "", value == best and n in rivals)
        for n, (row, value) in enumerate(zip(rows, values, strict=True))
    ]


def verdict(names: Sequence[str], rows: Rows, columns: Columns) -> str:
    """Return a sentence on which row has the best ACC, and which are close to it.

    Rows without a name are left out.
    """
    cells = columns.get(MEASURES["acc"], [])
    if not (best := [n for n, cell in enumerate(cells) if cell.is_best]):
        return ""
    floor = rows[best[0]]["acc"] - (rows[best[0]].get("acc_sd") or 0)
    close = [name for n, name in enumerate(names) if n not in best and name and (rows[n]["acc"] or 0) >= floor]
    said = (
        f"Best by ACC: {listed([names[n] for n in best], _MOST_NAMES_IN_VERDICT)}, with {cells[best[0]].value}%."
    )
    return (
        f"{said} Within one standard deviation of that: {listed(close, _MOST_NAMES_IN_VERDICT)}."
        if close
        else said
    )


def starred(text: str) -> str:
    return f"{text}*"


def printed_rows(columns: Columns, mark: Callable[[str], str]) -> list[dict[str, str]]:
    headings = [measure.heading for measure in columns]
    rows = zip(*columns.values(), strict=True)
    return [{heading: cell.printed(mark) for heading, cell in zip(headings, row, strict=True)} for row in rows]
