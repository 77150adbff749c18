"""A topic's true share, estimated from a random sample of rows and from the classifier's scores of the rest."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from crosstopic.data.arrays import Floats, Ints, Mask
from crosstopic.data.classifier import CheckedShare

FEWEST_CHECKED = 30  # with fewer rows, the intervals would rest on their prior
_TAILS = np.array([0.025, 0.975])
_BANDS = (0.15, 0.5)


@dataclass(frozen=True, eq=False)
class Evidence:
    """What is known about one topic, for each input row."""

    score: Floats  # not taught by the row's own answer
    is_predicted: Mask
    is_known: Mask  # a person answered it or a copy of it, or it has no text
    has_topic: Mask  # if it is known
    is_sampled: Mask
    copies: Ints  # the number of rows with the same text


def checked_share(rows: Evidence) -> CheckedShare | None:
    """Return the share and precision with their intervals, or None if too few rows were checked."""
    if rows.is_sampled.sum() < FEWEST_CHECKED and not (rows.is_sampled.any() and rows.is_known.all()):
        return None
    known, unknown = rows.has_topic[rows.is_known].sum(), (~rows.is_known).sum()
    share, low, high = (known + unknown * _rate_among_unknown(rows)) / len(rows.score)
    verdicts = rows.has_topic[rows.is_sampled & rows.is_predicted]
    if not len(verdicts):
        return CheckedShare(float(share), float(low), float(high), 0, None, None, None)
    least, most = betaincinv(verdicts.sum() + 0.5, (~verdicts).sum() + 0.5, _TAILS)
    precision = float(verdicts.mean())
    return CheckedShare(
        float(share),
        float(low),
        float(high),
        len(verdicts),
        precision,
        min(least, precision),
        max(most, precision),
    )


def _rate_among_unknown(rows: Evidence) -> Floats:
    if rows.is_known.all():
        return np.zeros(3)
    band, bands = np.digitize(rows.score, _BANDS), len(_BANDS) + 1
    weights = np.bincount(band[~rows.is_known], minlength=bands) / (~rows.is_known).sum()
    hits = np.bincount(band[rows.is_sampled], rows.has_topic[rows.is_sampled], bands) + 0.5
    draws = np.bincount(band[rows.is_sampled], minlength=bands) + 1
    rates = hits / draws
    mean, variance = weights @ rates, weights**2 @ (rates * (1 - rates) / (draws + 1))
    size = mean * (1 - mean) / variance - 1
    return np.array([mean, *betaincinv(mean * size, (1 - mean) * size, _TAILS)])
