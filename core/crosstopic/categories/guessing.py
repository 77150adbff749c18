"""The first guess for topics that a method found."""

import numpy as np
from scipy.special import softmax

from crosstopic.categories.deciding import MIN_FIRST_SCORE
from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.space import Space

LEFTOVER_SCORE = 0.7  # at most, for a topic of the texts that others left: it has few rivals to be measured by
_TEMPERATURE = 0.08  # of the softmax over a text's similarities to the centroids


def guess_from_partition(space: Space, assignments: Ints, most: float = 1) -> Floats:
    """Return (texts, topics) probabilities up to `most` that give this partition, and are lower at its borders."""
    guess = np.zeros((len(space), assignments.max() + 1), np.float32)
    if guess.size:
        for rows, affinities in space.affinities(space.sums(assignments)):
            guess[rows] = softmax(affinities / _TEMPERATURE, axis=1)
    is_own = assignments[:, None] == np.arange(guess.shape[1])
    return np.where(is_own, 0.5 + (most - 0.5) * guess, guess * 0.9 * MIN_FIRST_SCORE)
