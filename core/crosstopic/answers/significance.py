"""The significance tests behind findings."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from crosstopic.columns.table import Numbers

# The family-wise error rate. It is below the documented 5%, because the test of a mean is approximate.
RISK = 0.04
# With very many rows any difference is significant, so it must also be large enough to matter.
_LEAST_SHARE_RATIO = 1.25  # between two shares
_LEAST_EFFECT_SIZE = 0.2  # between two means, in standard deviations: Cohen's "small"

Kind = Literal["new", "change", "rating", "trend", "group", "language"]


@dataclass(frozen=True)
class Finding:
    kind: Kind
    topic: int  # its id
    sentence: str  # plain text, with the user's own words in it
    column: str  # empty for a language, and for a comparison of periods
    value: float  # the topic's mean rating, or its share in the period or group that stands out
    against: float  # the same figure for the other rows, or for the earlier ones
    chance: float  # the p-value, times the number of comparisons that were made


class Tested(NamedTuple):
    finding: Finding
    is_high: Numbers | None = None  # by row: whether it is in the period or group where the topic is more common
    mix: str = ""  # a group column that explains the change; if set, the finding is not reported


def chance_of_more(inside: Numbers, size: Numbers, total: Numbers, rows: int) -> Numbers:
    """Return the one-sided p-value of Fisher's exact test.

    That is the probability that `size` of the `rows` include `inside` or more of a topic's `total` rows.

    It is 1 where the share is less than `_LEAST_SHARE_RATIO` times that of the other rows.
    """
    from scipy.stats import hypergeom

    inside, size, total = np.broadcast_arrays(inside, size, total)
    matters = (
        (inside * (rows - size) >= _LEAST_SHARE_RATIO * (total - inside) * size) & (inside > 0) & (size < rows)
    )
    chance = np.ones(inside.shape)
    chance[matters] = hypergeom.sf(inside[matters] - 1, rows, total[matters], size[matters])
    return chance


def chance_of_overlap(has_topic: Numbers, is_inside: Numbers) -> float:
    """Return `chance_of_more` for two masks of the same rows."""
    inside = np.array([has_topic[is_inside].sum()])
    return float(chance_of_more(inside, is_inside.sum(), has_topic.sum(), len(has_topic))[0])


def chance_of_mean(sums: Numbers, sizes: Numbers, values: Numbers) -> Numbers:
    """Return the two-sided p-value of an approximate permutation test of each sum of `sizes` of the `values`.

    Ratings are skewed, so it uses the Pearson type III distribution with the sum's exact variance and skewness
    (Mielke, Berry and Johnson 1976), and a continuity correction of half a step of the scale. It is 1 where the
    effect size is below `_LEAST_EFFECT_SIZE`.
    """
    from scipy.stats import pearson3

    rows, centred = len(values), values - values.mean()
    if rows < 3 or not centred.any():
        return np.ones(len(sums))
    pairs = (sizes * (rows - sizes)).clip(1)
    excess = sums - sizes * values.mean()
    variance = (centred**2).mean() * pairs / (rows - 1)
    skewness = (centred**3).mean() * pairs * (rows - 2 * sizes) / ((rows - 1) * (rows - 2)) / variance**1.5
    distance = (np.abs(excess) - np.diff(np.unique(values)).min() / 2) / np.sqrt(variance)
    # The distribution's short tail is too thin, so the normal distribution, which is conservative, is used there.
    chance = 2 * pearson3.sf(distance, (skewness * np.sign(excess)).clip(0))
    return np.where(np.abs(excess) * rows / pairs >= _LEAST_EFFECT_SIZE * centred.std(), chance, 1)
