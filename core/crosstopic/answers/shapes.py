"""The shape of a series over time: a step, or a peak or dip after which it turns back."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np
from scipy.special import xlogy

from crosstopic.columns.periods import period_name
from crosstopic.columns.table import Numbers

_MOST_BOUNDARIES = 200  # every pair of them is tried


@dataclass(frozen=True)
class Shape:
    """Two or three stretches of periods, of which the second differs from the rest. The arrays are by stretch."""

    starts: Numbers  # the number of its first period
    sums: Numbers
    sizes: Numbers
    comparisons: int  # what the p-value must be multiplied by, since the shape is the best of many (Bonferroni)

    @property
    def means(self) -> Numbers:
        return np.asarray(self.sums / self.sizes)

    @property
    def rest(self) -> float:
        """The mean outside the second stretch."""
        return float(self.sums[::2].sum() / self.sizes[::2].sum())

    def in_words(self, figures: Sequence[str], periods: Sequence[datetime], unit: str) -> str:
        """Return words such as "rose from 2.8 before May 2025 to 3.5 from then on", with a figure by stretch.

        A stretch of one period is named as such, since it does not show that a level lasts.
        """
        names, on = [period_name(start, unit) for start in periods], "on" if unit == "day" else "in"
        verb, turn = ("rose", "peaked") if self.means[1] > self.rest else ("fell", "dipped")
        start, end = self.starts[1], self.starts[-1] - 1
        if len(figures) == 3:
            when = f"{on} {names[start]}" if start == end else f"from {names[start]} to {names[end]}"
            return f"{turn} {when}, at {figures[1]}, against {figures[0]} before and {figures[2]} after"
        before = f"{on} {names[0]}, the first {unit}," if start == 1 else f"before {names[start]}"
        after = f"{on} {names[-1]}, the last {unit}" if start == len(names) - 1 else "from then on"
        return f"{verb} from {figures[0]} {before} to {figures[1]} {after}"


def best_shape(values: Numbers, periods: Numbers) -> Shape | None:
    """Return the run of periods whose rows differ most from the others, or None if values or periods do not vary.

    It is a scan statistic (Kulldorff 1997). The likelihood is quasi-binomial, so that it suits both ratings and
    whether a row has a topic. Steps, single periods and longer runs each get a third of the significance level.
    """
    present, place = np.unique(periods, return_inverse=True)
    if len(present) < 2 or not (span := np.ptp(values)):
        return None
    shares = (values - values.min()) / span
    dispersion = shares.var() / (shares.mean() * (1 - shares.mean()))
    sums, hits, sizes = (np.append(0, np.bincount(place, one).cumsum()) for one in (values, shares, None))
    cuts = np.append(np.arange(1, last := len(present), 1 + last // _MOST_BOUNDARIES), last)
    first, second = np.triu_indices(len(cuts), 1)
    start, end = cuts[first], cuts[second]
    kinds = np.select([end == last, second == first + 1], [0, 1], 2)
    comparisons = np.bincount(kinds)[kinds] * len(np.unique(kinds))
    inside, size = hits[end] - hits[start], sizes[end] - sizes[start]
    fits = _log_likelihood(inside, size) + _log_likelihood(hits[-1] - inside, sizes[-1] - size)
    best = (fits / dispersion - np.log(comparisons)).argmax()
    edges = np.unique([0, start[best], end[best], last])
    return Shape(present[edges[:-1]], np.diff(sums[edges]), np.diff(sizes[edges]), int(comparisons[best]))


def _log_likelihood(hits: Numbers, sizes: Numbers) -> Numbers:
    share = (hits / sizes).clip(0, 1)
    return np.asarray(sizes * (xlogy(share, share) + xlogy(1 - share, 1 - share)))
