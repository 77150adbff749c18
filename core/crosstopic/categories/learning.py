"""Kernel ridge regression, with one output for each topic. It fits what the answers add to a first guess."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from crosstopic.data.arrays import Floats, Ints, Mask
from crosstopic.features.space import Space

_RIDGE = 0.5


@dataclass(frozen=True, eq=False)
class Lessons:
    """The answers, one for each answered text."""

    texts: Ints
    has_topic: Mask  # (answers, topics)
    was_asked: Mask  # (answers, topics): false if the topic was added after the answer


def corrected(guess: Floats, space: Space, lessons: Lessons) -> Floats:
    """Return the (texts, topics) scores. An answered text gets the score that the other answers give it."""
    scores = guess.copy()
    patterns, pattern_of = np.unique(lessons.was_asked, axis=1, return_inverse=True)
    for number, is_used in enumerate(patterns.T):
        if is_used.any():
            texts, topics = lessons.texts[is_used], np.flatnonzero(pattern_of == number)
            residuals = lessons.has_topic[is_used][:, topics] - guess[texts][:, topics]
            scores[:, topics] += _regression(space, texts, residuals)
    return scores


def _regression(space: Space, texts: Ints, targets: Floats) -> Floats:
    known = space.take(texts)
    kernel = known.meaning @ known.meaning.T + (known.words @ known.words.T).toarray()
    inverse = linalg.inv(kernel + _RIDGE * np.eye(len(texts), dtype=np.float32))
    weights = inverse @ targets
    fitted = space.meaning @ (known.meaning.T @ weights) + space.words @ (known.words.T @ weights)
    fitted[texts] = targets - weights / inverse.diagonal()[:, None]  # leave-one-out, in closed form
    return np.asarray(fitted)
