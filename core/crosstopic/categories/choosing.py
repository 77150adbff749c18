"""Choosing the texts whose answers would teach most."""

import numpy as np
from scipy import linalg

from crosstopic.categories.learning import ANSWER_RIDGE, similarities
from crosstopic.data.arrays import Floats, Ints, Mask
from crosstopic.features.space import Space

_CANDIDATES = 600  # the most doubtful texts, among which the choice is made
_MAX_CHOSEN = 300  # beyond so many, doubt alone gives the order
_MAX_ANSWERED = 500  # the nearest of the answered texts explain nearly as much as all
_ANSWERS_OF_A_TOPIC = 10


def expected_errors(scores: Floats, has_topic: Mask, answers: Ints) -> Floats:
    """Return for each text how many of its decisions, one for each topic, are expected to be wrong.

    `answers` counts the answers that gave each topic. A topic with many counts for less, so rare ones get a turn.
    """
    return np.asarray(np.abs(has_topic - scores.clip(0, 1)) @ (1 + answers / _ANSWERS_OF_A_TOPIC) ** -0.5)


def most_instructive(space: Space, free: Ints, doubt: Floats, answered: Ints, count: int) -> Ints:
    """Return `count` of the `free` texts, the most instructive first.

    Each is the one whose answer most lowers the variance of the doubtful texts' scores, given the earlier answers
    (Cohn 1996). So it is like many doubtful texts, and unlike those that were asked before.
    """
    by_doubt = free[np.argsort(-doubt[free], kind="stable")]
    candidates = by_doubt[:_CANDIDATES]
    pool = space.take(candidates)
    covariance = similarities(pool, pool)
    if len(answered) and len(candidates):
        shared = similarities(space.take(answered), pool)
        nearest = np.argsort(-shared.max(axis=1), kind="stable")[:_MAX_ANSWERED]
        known = space.take(answered[nearest])
        kernel = similarities(known, known) + ANSWER_RIDGE * np.eye(len(known), dtype=np.float32)
        covariance -= shared[nearest].T @ linalg.solve(kernel, shared[nearest], assume_a="pos")
    weights = doubt[candidates].astype(np.float32) ** 2
    chosen: list[int] = []
    for _ in range(min(count, len(candidates), _MAX_CHOSEN)):
        variance = covariance.diagonal() + ANSWER_RIDGE
        gain = weights @ covariance**2 / variance
        gain[chosen] = -1
        chosen.append(best := int(gain.argmax()))
        covariance = covariance - np.outer(covariance[best], covariance[best] / variance[best])
    return np.concatenate([by_doubt[chosen], np.delete(by_doubt, chosen)])[:count]
