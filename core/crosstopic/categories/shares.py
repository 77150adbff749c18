"""A topic's true share, estimated from a random sample of rows and from the classifier's scores of the rest."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from crosstopic.data.arrays import Floats, Mask
from crosstopic.data.classifier import CheckedShare

FEWEST_CHECKED = 30  # with fewer rows, the intervals would rest on their prior
_TAILS = np.array([0.025, 0.975])
_BAND_EDGES = (0.15, 0.5)  # of the score: unlikely, doubtful and likely rows
_JEFFREYS = 0.5  # the prior's rows with the topic, and without it


@dataclass(frozen=True, eq=False)
class TopicRows:
    """What is known about one topic, for each input row."""

    score: Floats  # not taught by the row's own answer
    is_predicted: Mask  # by that score
    is_known: Mask  # a person answered it or a copy of it, or it has no text
    has_topic: Mask  # if it is known
    is_sampled: Mask


def checked_share(rows: TopicRows) -> CheckedShare | None:
    """Return the share and the precision with their intervals, or None if too few rows were checked."""
    if rows.is_sampled.sum() < FEWEST_CHECKED and not (rows.is_sampled.any() and rows.is_known.all()):
        return None
    known, unknown = rows.has_topic[rows.is_known].sum(), (~rows.is_known).sum()
    share, low, high = ((known + unknown * _rate_among_unknown(rows)) / len(rows.score)).tolist()
    verdicts = rows.has_topic[rows.is_sampled & rows.is_predicted]
    if not len(verdicts):
        return CheckedShare(share, low, high, 0, None, None, None)
    precision = _with_interval(verdicts.mean(), verdicts.sum() + _JEFFREYS, (~verdicts).sum() + _JEFFREYS)
    return CheckedShare(share, low, high, len(verdicts), *precision.tolist())


def _rate_among_unknown(rows: TopicRows) -> Floats:
    """Return the topic's rate among the rows that nobody answered, and its interval.

    The sample is post-stratified by three bands of the score (Cochran 1977, 5A.9). Each band's rate has a
    beta-binomial posterior, and the interval is that of a beta distribution with the mean and variance of their
    weighted sum. A poor classifier only makes it wider.
    """
    if rows.is_known.all():
        return np.zeros(3)
    band, bands = np.digitize(rows.score, _BAND_EDGES), len(_BAND_EDGES) + 1
    sizes = np.bincount(band[~rows.is_known], minlength=bands)
    hits = np.bincount(band[rows.is_sampled], rows.has_topic[rows.is_sampled], bands)
    draws, weights = np.bincount(band[rows.is_sampled], minlength=bands), sizes / sizes.sum()
    rates = (hits + _JEFFREYS) / (draws + 1)
    variances = rates * (1 - rates) / (draws + 2) * (1 + (draws + 1) / sizes.clip(1))
    mean = weights @ rates
    strength = max(mean * (1 - mean) / (weights**2 @ variances) - 1, 1e-3)
    observed = np.where(draws > 0, hits / draws.clip(1), rates)  # the prior would inflate every rare topic
    return _with_interval(weights @ observed, mean * strength, (1 - mean) * strength)


def _with_interval(rate: float, hits: float, misses: float) -> Floats:
    """Return the rate and the central interval of a beta distribution, widened to include it."""
    low, high = betaincinv(hits, misses, _TAILS)
    return np.array([rate, min(low, rate), max(high, rate)])
