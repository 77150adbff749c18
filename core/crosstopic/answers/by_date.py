"""Trends: each topic's share by period, and the time at which it changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from crosstopic.answers.by_mix import Groups, Tested, explaining_mix
from crosstopic.answers.rows import Rows
from crosstopic.answers.significance import Finding, chance_of_more
from crosstopic.columns.periods import Dates, period_name
from crosstopic.columns.table import Numbers
from crosstopic.formatting import per_cent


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
    """Return for each topic its most significant rise, fall or peak, if any may be significant.

    A rise and a fall are tested at every boundary between periods, and a peak in every period.
    """
    periods, topics = periods_of(rows, dates), rows.result.clusters
    if (count := len(periods.starts)) < 2:
        return []
    before, before_size = periods.counts.cumsum(axis=1)[:, :-1], periods.sizes.cumsum()[:-1]
    totals, dated = periods.counts.sum(axis=1, keepdims=True), int(periods.sizes.sum())
    inside = np.hstack([totals - before, before, periods.counts])
    sizes = np.concatenate([dated - before_size, before_size, periods.sizes])
    chances = chance_of_more(inside, sizes, totals, dated)
    adjusted = (chances / _bonferroni_weights(before_size / dated)).min(axis=1) * len(topics)
    is_dated, found = periods.numbers >= 0, []
    numbers = periods.numbers[is_dated]
    mixes = [one._replace(cells=one.cells[is_dated]) for one in groups]
    for n in np.flatnonzero(adjusted[: len(topics)] < 1):
        best = int(chances[n].argmin())
        high, low = inside[n, best] / sizes[best], (totals[n, 0] - inside[n, best]) / (dated - sizes[best])
        shape = min(best // (count - 1), 2)
        period = best - shape * (count - 1) + (shape < 2)
        when = period_name(periods.starts[period], periods.unit)
        words = (
            f"rose from {per_cent(low)} of the texts before {when} to {per_cent(high)} from then on",
            f"fell from {per_cent(high)} of the texts before {when} to {per_cent(low)} from then on",
            f"peaked {'on' if periods.unit == 'day' else 'in'} {when}, at {per_cent(high)} of the texts against "
            f"{per_cent(low)} at other times",
        )[shape]
        value, against = map(float, (low, high) if shape == 1 else (high, low))
        sentence = f"“{topics[n].label}” {words}, by the dates in “{dates.column}”."
        finding = Finding("trend", topics[n].id, sentence, dates.column, value, against, float(adjusted[n]))
        is_high = (numbers >= period, numbers < period, numbers == period)[shape]
        found.append(Tested(finding, explaining_mix(rows.having(int(n))[is_dated], is_high, mixes)))
    return sorted(found, key=lambda one: one.finding.against - one.finding.value)


def _bonferroni_weights(earlier: Numbers) -> Numbers:
    """Return the share of the significance level for each rise, fall and peak.

    Half goes to the boundary nearest the middle, where a steady trend is easiest to detect.
    """
    cuts = len(earlier)
    shares = np.full(3 * cuts + 1, 0.5 / (3 * cuts + 1))
    shares[np.abs(earlier - 0.5).argmin() + np.array([0, cuts])] += 0.25
    return shares
