"""Trends: each topic's share by period, and how it changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from crosstopic.answers.by_mix import Groups, explaining_mix
from crosstopic.answers.rows import Rows
from crosstopic.answers.shapes import best_shape
from crosstopic.answers.significance import Finding, Tested, chance_of_overlap
from crosstopic.answers.vouching import corrected
from crosstopic.columns.periods import Dates
from crosstopic.columns.table import Numbers
from crosstopic.formatting import counted, per_cent


@dataclass(frozen=True)
class Periods:
    unit: str
    starts: list[datetime]  # of the periods that have texts
    numbers: Numbers  # by row, its place among them, or -1
    counts: Numbers  # (topics, periods)
    sizes: Numbers  # by period


def periods_of(rows: Rows, dates: Dates, unit: str | None = None) -> Periods:
    unit = dates.period_for(unit)
    starts = [start if counts else None for start, counts in zip(dates.starts(unit), rows.is_counted, strict=True)]
    place = {start: n for n, start in enumerate(sorted(set(filter(None, starts))))}
    numbers = np.array([place[start] if start else -1 for start in starts])
    return Periods(unit, list(place), numbers, *rows.counted_by(numbers))


def trend_findings(rows: Rows, dates: Dates, groups: Sequence[Groups]) -> list[Tested]:
    """Return the shape of each topic's share over time, if a stretch may differ significantly from the rest."""
    periods, topics = periods_of(rows, dates), rows.result.clusters
    is_dated, found = periods.numbers >= 0, []
    mixes = [one._replace(cells=one.cells[is_dated]) for one in groups]
    for n, topic in enumerate(topics):
        has_topic = rows.having(n)[is_dated]
        if not (shape := best_shape(has_topic.astype(float), periods.numbers[is_dated])):
            continue
        is_second = np.digitize(periods.numbers, shape.starts) == 2
        is_high_row = is_dated & (is_second if shape.means[1] > shape.rest else ~is_second)
        is_high = is_high_row[is_dated]
        if (chance := 2 * chance_of_overlap(has_topic, is_high) * shape.comparisons * len(topics)) >= 1:
            continue
        *shares, rest = (corrected(rows.result, topic.id, mean) for mean in (*shape.means, shape.rest))
        figures = list(map(per_cent, shares))
        thinnest = 1 if len(figures) == 3 else shape.sizes.argmin()
        figures[thinnest] += f" of {counted(shape.sizes[thinnest], 'text')}"
        words = shape.in_words(figures, periods.starts, periods.unit)
        sentence = f"“{topic.label}” {words}, by the dates in “{dates.title}”."
        finding = Finding("trend", topic.id, sentence, dates.column, shares[1], rest, chance)
        found.append(Tested(finding, is_high_row, explaining_mix(has_topic, is_high, mixes)))
    return sorted(found, key=lambda one: one.finding.chance)
