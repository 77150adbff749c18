"""Checking for confounding: a topic's share may change only because the mix of writers changed."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from crosstopic.columns.table import Numbers

_LEAST_COMPARABLE_SHARE = 0.5  # of each period's rows must be in groups that occur in both periods
_LEAST_REMAINING_SHARE = 0.5  # of the difference must remain within the groups
_LEAST_Z = 2.33  # for a one-sided p-value of 0.01


class Groups(NamedTuple):
    column: str
    cells: Numbers  # by row
    is_chosen: bool  # by the user


def explaining_mix(has_topic: Numbers, is_high: Numbers, columns: Iterable[Groups]) -> str:
    """Return the first group column that explains why the topic is more common in the `is_high` rows, or ""."""
    return next((groups.column for groups in columns if _explains(groups, has_topic, is_high)), "")


def _explains(groups: Groups, has_topic: Numbers, is_high: Numbers) -> bool:
    """Return whether most of the difference disappears within the groups (Mantel-Haenszel difference in shares).

    If the user chose the groups, it is also enough that the difference within them is not significant.
    """
    group = np.unique(groups.cells, return_inverse=True)[1]
    rows, high = np.bincount(group), np.bincount(group, is_high)
    topic, both = np.bincount(group, has_topic), np.bincount(group, is_high & has_topic)
    if not groups.is_chosen and 2 * topic[2 * topic > rows].sum() > topic.sum():
        return False  # the column says what the texts are about, as a ticket's category does
    is_shared = (high > 0) & (high < rows)
    if min(side[is_shared].sum() / side.sum() for side in (high, rows - high)) < _LEAST_COMPARABLE_SHARE:
        return False
    rows, high, topic, both = (counts[is_shared] for counts in (rows, high, topic, both))
    weights = high * (rows - high) / rows
    excess = (both - high * topic / rows).sum()
    variance = (weights * topic * (rows - topic) / (rows * (rows - 1))).sum()
    overall = has_topic[is_high].mean() - has_topic[~is_high].mean()
    is_gone = excess / weights.sum() < _LEAST_REMAINING_SHARE * overall
    return bool(is_gone or (groups.is_chosen and excess < _LEAST_Z * np.sqrt(variance)))
