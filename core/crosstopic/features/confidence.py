"""The confidence of each text's assignment to its cluster."""

import numpy as np

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.space import Space

_CHANCE_COSINE = 0.15  # a cosine that a text can have with a cluster that has nothing to do with it


def confidence(space: Space, assignments: Ints) -> Floats:
    """Return each text's confidence, own² / (own² + rival² + chance²), from 0 to 1; 0 in Other.

    `own` is the text's cosine with the centre of the rest of its cluster, and `rival` with the next best centre.
    """
    own, rival = _cosines(space, assignments)
    sureness = own**2 / (own**2 + rival**2 + _CHANCE_COSINE**2)
    is_whole_cluster = (assignments >= 0) & (np.bincount(assignments + 1)[assignments + 1] == 1)
    return np.where(assignments < 0, 0, np.where(is_whole_cluster, 1, sureness)).round(3)


def fit_with_the_rest(space: Space, assignments: Ints) -> Floats:
    """Return each text's cosine with the centre of the rest of its cluster; 0 if there is none."""
    return _cosines(space, assignments)[0] * (assignments >= 0)


def _cosines(space: Space, assignments: Ints) -> tuple[Floats, Floats]:
    own, rival = np.zeros((2, len(space)))
    if assignments.max() < 0:
        return own, rival
    centres, squares = space.sums(assignments), space.squared_lengths().clip(1e-9)
    for rows, affinities in space.affinities(centres):
        each, cluster = np.arange(len(affinities)), assignments[rows]
        length, itself = centres.lengths[cluster], squares[rows] * (assignments[rows] >= 0)
        with_all = affinities[each, cluster] * length
        own[rows] = (with_all - itself) / np.sqrt((length**2 - 2 * with_all + itself).clip(1e-6))
        affinities[each, cluster] = 0
        rival[rows] = affinities.max(axis=1)
    return own.clip(0) / np.sqrt(squares), rival / np.sqrt(squares)
