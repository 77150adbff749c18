"""How many rows make a topic."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from crosstopic.data.arrays import Ints
from crosstopic.methods.reshaping import renumbered

SIZE_DIVISOR = 8  # the minimum size is the square root of the rows over this: 5 rows of 1,600, 18 of 20,000


def usual_least_size(rows: float) -> int:
    """Return the least number of rows in a topic."""
    return max(2, round(rows**0.5 / SIZE_DIVISOR))


def is_often_repeated(copies: NDArray[Any]) -> NDArray[np.bool_]:
    """Return for each text whether it has enough copies to be a topic by itself."""
    return copies > usual_least_size(copies.sum())


def without_small_clusters(assignments: Ints, copies: Ints, least: int) -> Ints:
    """Return the assignments without clusters of fewer than `least` rows, or of one rarely repeated text."""
    rows, texts = (
        np.bincount(assignments + 1, copies)[assignments + 1],
        np.bincount(assignments + 1)[assignments + 1],
    )
    is_topic = (rows >= least) & ((texts > 1) | is_often_repeated(copies))
    return renumbered(np.where(is_topic, assignments, -1))
