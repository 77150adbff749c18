"""The first guess for topics that a method found."""

import numpy as np
from scipy.special import softmax

from crosstopic.categories.deciding import MIN_FIRST_SCORE
from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.space import Space

_TEMPERATURE = 0.08  # of the softmax over a text's similarities to the centroids


def guess_from_partition(space: Space, assignments: Ints) -> Floats:
    """Return (texts, topics) probabilities that give this very partition, and are lower near its borders."""
    guess = np.zeros((len(space), assignments.max() + 1), np.float32)
    if guess.size:
        for rows, affinities in space.affinities(space.sums(assignments)):
            guess[rows] = softmax(affinities / _TEMPERATURE, axis=1)
    is_own = assignments[:, None] == np.arange(guess.shape[1])
    return np.where(is_own, 0.5 + guess / 2, guess * 0.9 * MIN_FIRST_SCORE)
