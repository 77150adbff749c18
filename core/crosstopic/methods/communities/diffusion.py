"""Grouping texts that share a subject: a query's meanings, or the aspects of one topic.

Modularity prefers groups of even size, and would cut up a query's commonest meaning. Here each vector is averaged
with its neighbours until the texts of one meaning nearly coincide, however loose the meaning is.
"""

import numpy as np

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.space import Space, unit
from crosstopic.methods.reshaping import average_linkage

TEMPERATURE = 0.07  # a neighbour that is this much less similar gets 1/e of the weight
SHARE_KEPT = 0.2  # of a text's own vector in each pass, or two texts could swap theirs for ever
MEANING_PASSES = 5
SAME_MEANING = 0.55  # the mean cosine of diffused vectors above which two groups are one
ASPECT_PASSES = 3  # aspects shade into each other, and with more passes would all become one
SAME_ASPECT = 0.4


def find_meanings(space: Space) -> Ints:
    """Return for each of a query's results its meaning."""
    return _diffusion_groups(space, MEANING_PASSES, SAME_MEANING)


def find_aspects(space: Space) -> Ints:
    """Return for each text of one meaning or topic its aspect."""
    return _diffusion_groups(space.zoom(), ASPECT_PASSES, SAME_ASPECT)


def _diffusion_groups(space: Space, passes: int, threshold: float) -> Ints:
    vectors = _diffused(space, passes)
    return average_linkage(vectors @ vectors.T, np.ones(len(space), np.float32), floor=threshold)


def _diffused(space: Space, passes: int) -> Floats:
    """Return unit vectors after a few steps of a lazy random walk between similar texts."""
    similarity = space.meaning @ space.meaning.T + (space.words @ space.words.T).toarray()
    np.fill_diagonal(similarity, -np.inf)
    walk = np.exp((similarity - similarity.max(axis=1, keepdims=True).clip(0)) / TEMPERATURE)
    walk /= walk.sum(axis=1, keepdims=True).clip(1e-9)
    walk += walk.T
    walk /= walk.sum(axis=1, keepdims=True).clip(1e-9)
    walk = (1 - SHARE_KEPT) * walk + SHARE_KEPT * np.eye(len(walk), dtype=walk.dtype)
    vectors = space.sketch()
    for _ in range(passes):
        vectors = unit(walk @ vectors)
    return vectors
