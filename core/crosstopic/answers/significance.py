"""How likely a difference would be if topics had nothing to do with a column, and the findings that follow."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from crosstopic.columns.table import Numbers

# The chance of any false finding at all. It is under the promised 5%, since the test of a mean is approximate.
RISK = 0.04
# Among very many rows nothing is chance, so a difference must also be large enough to matter.
_LEAST_RATIO = 1.25  # between two shares
_LEAST_GAP = 0.2  # between two means, in standard deviations: Cohen's "small"

Kind = Literal["new", "change", "rating", "trend", "group", "language"]


@dataclass(frozen=True)
class Finding:
    kind: Kind
    topic: int  # its id
    sentence: str  # plain text, with the user's own words in it
    column: str  # empty for a language, and for a comparison of periods
    value: float  # the topic's mean rating, or its share in the period or group that stands out
    against: float  # the same for the rest
    chance: float  # the p-value, times the number of comparisons that were made


def chance_of_more(inside: Numbers, size: Numbers, total: Numbers, rows: int) -> Numbers:
    """Fisher's exact test, one-sided: that `size` of the `rows` hold `inside` or more of a topic's `total`.

    It is 1 where the share is too little above that of the other rows to matter.
    """
    from scipy.stats import hypergeom

    inside, size, total = np.broadcast_arrays(inside, size, total)
    matters = (inside * (rows - size) >= _LEAST_RATIO * (total - inside) * size) & (inside > 0) & (size < rows)
    chance = np.ones(inside.shape)
    chance[matters] = hypergeom.sf(inside[matters] - 1, rows, total[matters], size[matters])
    return chance


def chance_of_mean(sums: Numbers, sizes: Numbers, values: Numbers) -> Numbers:
    """Two-sided: that so many of the values, drawn at random, have a sum as far from the expected one.

    Ratings are lopsided, so this takes Pearson's type III curve with the sum's exact variance and skewness
    (Mielke, Berry and Johnson 1976), and allows half a step of the scale for its being discrete.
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
    # On its short side the curve ends too soon, and the normal curve errs on the safe side.
    chance = 2 * pearson3.sf(distance, (skewness * np.sign(excess)).clip(0))
    return np.where(np.abs(excess) * rows / pairs >= _LEAST_GAP * centred.std(), chance, 1)
