"""Places the texts on a 2-D map, with similar texts close together."""

from typing import NamedTuple

import numpy as np

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.space import Space, unit
from crosstopic.features.tsne import tsne
from crosstopic.threads import one_blas_thread

MOST_POINTS = 1200
_FEWEST_FOR_TSNE = 6


class Layout(NamedTuple):
    texts: Ints  # all of them, or an evenly spaced sample
    points: Floats  # (texts, 2)


@one_blas_thread()
def lay_out(space: Space, among: Ints) -> Layout:
    """Return map positions for the texts `among`, or a sample of them, by t-SNE on 50 principal components."""
    texts = among[np.unique(np.linspace(0, len(among) - 1, MOST_POINTS).round().astype(int))]
    vectors = unit(space.take(texts).sketch(512))
    vectors += np.random.default_rng(0).normal(0, 1e-3, vectors.shape)  # equal vectors would hide each other
    left, values, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    points = np.pad((left * values)[:, :50], ((0, 0), (0, 2)))
    if len(texts) >= _FEWEST_FOR_TSNE:
        points = tsne(points, perplexity=min(30.0, max(2.0, len(texts) / 8)))
    return Layout(texts, points[:, :2])
