"""Findings in the order of what they add. Those that a reader would expect are joined, and come last."""

from collections import defaultdict
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from crosstopic.analysis.analysis import Analysis
from crosstopic.answers.rows import counted_rows
from crosstopic.answers.significance import Finding
from crosstopic.columns.deciding import columns_of
from crosstopic.columns.ratings import Rating
from crosstopic.formatting import listed

_FEWEST_REPEATING_FINDINGS = 4  # fewer on one column are each worth reading
_LEAST_REPEATING_LAMBDA = 0.5
_MOST_TOPICS_NAMED = 8


def ranked(result: Analysis, findings: list[Finding]) -> list[Finding]:
    """Return the first finding of each kind, then the second, and so on.

    After them come one finding for each column that only repeats the topics, as a newspaper's sections do, and
    one for all the topics that are rated well, which are mostly praise.
    """
    rating, by_kind, praised = columns_of(result).rating.read, defaultdict(list), []
    by_column: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        by_column[finding.column] += [finding] * (finding.kind == "group")
    repeating = {
        column: found
        for column, found in by_column.items()
        if len(found) >= _FEWEST_REPEATING_FINDINGS and _lambda(result, column) >= _LEAST_REPEATING_LAMBDA
    }
    for finding in findings:
        if rating and finding.kind == "rating" and (finding.value > finding.against) != rating.lowest_is_best:
            praised.append(finding)
        elif finding not in repeating.get(finding.column, ()):
            by_kind[finding.kind].append(finding)
    return [
        *(finding for turn in zip_longest(*by_kind.values()) for finding in turn if finding),
        *map(_as_one_repetition, repeating.values()),
        *([_as_one_praise(result, praised, rating)] if rating and praised[1:] else praised),
    ]


def _lambda(result: Analysis, column: str) -> float:
    """Return Goodman and Kruskal's lambda: the share of wrong guesses at the column that the topic saves."""
    cells = np.array(columns_of(result).contents.table.cells(column), object)
    groups = np.where(cells == "", -1, np.unique(cells, return_inverse=True)[1])
    counts = counted_rows(result).counted_by(groups)[0][: len(result.clusters)]
    commonest = counts.sum(axis=0).max()
    return float((counts.max(axis=1).sum() - commonest) / max(1, counts.sum() - commonest))


def _as_one_repetition(found: list[Finding]) -> Finding:
    opening = f"The topics mostly repeat the column “{found[0].column}”, in {len(found)} findings like this one."
    return replace(found[0], sentence=f"{opening} {found[0].sentence}")


def _as_one_praise(result: Analysis, found: list[Finding], rating: Rating) -> Finding:
    means = [f"“{result.find(finding.topic).label}” ({finding.value:.1f})" for finding in found]
    topics = listed(means, _MOST_TOPICS_NAMED, "more topic")
    return replace(
        found[0], sentence=f"Rated better than the rest are {topics} (“{rating.column}”, {rating.scale})."
    )
