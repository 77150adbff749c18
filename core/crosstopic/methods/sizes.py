"""How many rows make a topic."""

from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crosstopic.data.arrays import Ints
from crosstopic.methods.reshaping import renumbered

_SMALL_FACTOR = 8  # a crumb is so much smaller than the root of the input: under 5 rows of 1,600, 18 of 20,000


def usual_least_size(rows: float, k: int = 0) -> int:
    """Whoever asks for very many clusters wants small ones too."""
    least = max(2, round(rows**0.5 / _SMALL_FACTOR))
    return min(least, ceil(rows / k / _SMALL_FACTOR)) if k else least


def is_often_repeated(copies: NDArray[Any]) -> NDArray[np.bool_]:
    """By text: it has enough copies to be a topic by itself."""
    return copies > usual_least_size(copies.sum())


def without_crumbs(assignments: Ints, copies: Ints, least: int) -> Ints:
    """Dissolve the clusters of fewer than `least` rows, and those of one text that is not often repeated."""
    rows, texts = (
        np.bincount(assignments + 1, copies)[assignments + 1],
        np.bincount(assignments + 1)[assignments + 1],
    )
    is_topic = (rows >= least) & ((texts > 1) | is_often_repeated(copies))
    return renumbered(np.where(is_topic, assignments, -1))
