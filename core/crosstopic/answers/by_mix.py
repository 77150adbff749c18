"""Whether a topic's change over time is only a change in who wrote, as when one group answers less often."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from crosstopic.answers.chance import Finding
from crosstopic.columns.table import Numbers

_LEAST_COMPARABLE = 0.5  # of the rows must be in groups that both times have, unlike an app's versions
_LEAST_LEFT = 0.5  # of the difference must remain within the groups
_LEAST_Z = 2.33  # for a one-sided p-value of 0.01


@dataclass(frozen=True, eq=False)
class Tested:
    finding: Finding
    mix: str = ""  # a column of groups whose changed mix explains it


def explaining_mix(has_topic: Numbers, is_high: Numbers, groups: Mapping[str, Sequence[str] | Numbers]) -> str:
    """The first column within whose groups the topic is not more common in the rows that are `is_high`, or ""."""
    return next((heading for heading, cells in groups.items() if not _holds_within(has_topic, is_high, cells)), "")


def _holds_within(has_topic: Numbers, is_high: Numbers, cells: Sequence[str] | Numbers) -> bool:
    """The Cochran-Mantel-Haenszel test, with the Mantel-Haenszel estimate of the difference in shares."""
    group = np.unique(np.asarray(cells, object), return_inverse=True)[1]
    rows, high, topic, both = (
        np.bincount(group, w) for w in (np.ones(len(group)), is_high, has_topic, is_high & has_topic)
    )
    is_comparable = (high > 0) & (high < rows)
    if (
        min(high[is_comparable].sum() / high.sum(), (rows - high)[is_comparable].sum() / (rows - high).sum())
        < _LEAST_COMPARABLE
    ):
        return True
    rows, high, topic, both = (counts[is_comparable] for counts in (rows, high, topic, both))
    weights = high * (rows - high) / rows
    excess = (both - high * topic / rows).sum()
    variance = (weights * topic * (rows - topic) / (rows * (rows - 1))).sum()
    overall = has_topic[is_high].mean() - has_topic[~is_high].mean()
    return bool(excess / weights.sum() >= _LEAST_LEFT * overall and excess >= _LEAST_Z * np.sqrt(variance))
