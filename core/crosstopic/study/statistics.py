"""Agreement between evaluators, and the test of each method against the reference."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from crosstopic.data.arrays import Floats

SIGNIFICANCE_LEVEL = 0.05
MIN_EVALUATORS = 3
MIN_QUERIES = 2


class Contrast(NamedTuple):
    difference: float  # the method's mean minus the reference's
    low: float  # of its 95% interval, which is not corrected for the number of methods
    high: float
    p: float  # corrected by Holm's procedure


def ordinal_alpha(units: Iterable[Sequence[float]]) -> float | None:
    """Return ordinal Krippendorff's alpha.

    It is None if all scores are equal, or if fewer than two units were rated twice (one unit always gives 0). The
    ordinal distance between two values is the squared difference of their mid-ranks among all scores.
    """
    pairable = [unit for unit in units if len(unit) > 1]
    if len(pairable) < 2:
        return None
    ranks = stats.rankdata(np.concatenate(pairable))
    within = np.split(ranks, np.cumsum([len(unit) for unit in pairable])[:-1])
    observed = sum(len(unit) * unit.var(ddof=1) for unit in within) / len(ranks)
    return float(1 - observed / ranks.var(ddof=1)) if ranks.var() else None


def pooled_test(
    scores: Floats, evaluators: Sequence[object], queries: Sequence[object], reference: int
) -> dict[int, Contrast]:
    """Return the test of each column of `scores` against the reference column. A row is one evaluator on one
    query.

    Both evaluators and queries are samples. So an additive two-way ANOVA is fitted to the evaluator x method means
    and another to the query x method means, and the larger standard error is used with its degrees of freedom.
    With too few of either, the result is empty.
    """
    tables = [group_means(scores, keys) for keys in (evaluators, queries)]
    if len(tables[0]) < MIN_EVALUATORS or len(tables[1]) < MIN_QUERIES or scores.shape[1] < 2:
        return {}
    error, degrees_of_freedom = max(map(_error_of_difference, tables))
    differences = scores.mean(axis=0) - scores[:, reference].mean()
    others = [column for column in range(scores.shape[1]) if column != reference]
    p_values = holm(2 * stats.t.sf(np.abs(differences[others]) / max(error, 1e-9), degrees_of_freedom))
    margin = stats.t.ppf(1 - SIGNIFICANCE_LEVEL / 2, degrees_of_freedom) * error
    return {
        column: Contrast(
            float(differences[column]),
            float(differences[column] - margin),
            float(differences[column] + margin),
            float(p),
        )
        for column, p in zip(others, p_values, strict=True)
    }


def interval(
    scores: Floats, evaluators: Sequence[object], queries: Sequence[object]
) -> tuple[float, float] | None:
    """Return a 95% confidence interval for one method's mean, or None with too few ratings.

    It uses the larger of the standard errors over evaluators and over queries.
    """
    tables = [table for keys in (evaluators, queries) if len(table := group_means(scores, keys)) > 1]
    if not tables:
        return None
    error, degrees_of_freedom = max((float(stats.sem(table)), len(table) - 1) for table in tables)
    margin = stats.t.ppf(1 - SIGNIFICANCE_LEVEL / 2, degrees_of_freedom) * error
    return float(scores.mean() - margin), float(scores.mean() + margin)


def holm(p_values: Floats) -> Floats:
    """Return the p-values adjusted by Holm's step-down procedure, in their original order."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(p_values))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(p_values), 0, -1)).clip(max=1)
    return adjusted


def group_means(scores: Floats, keys: Sequence[object]) -> Floats:
    rows = defaultdict(list)
    for row, key in enumerate(keys):
        rows[key].append(row)
    return np.array([scores[own].mean(axis=0) for own in rows.values()])


def _error_of_difference(means: Floats) -> tuple[float, int]:
    """Return the standard error of a difference between two column means, and its degrees of freedom."""
    residuals = means - means.mean(axis=0) - means.mean(axis=1, keepdims=True) + means.mean()
    degrees_of_freedom = (means.shape[0] - 1) * (means.shape[1] - 1)
    return float(np.sqrt(2 * (residuals**2).sum() / degrees_of_freedom / len(means))), degrees_of_freedom
