"""Exact t-SNE (van der Maaten and Hinton 2008).

For a map's 1,200 points or fewer, dense matrix products are faster than scikit-learn's Barnes-Hut tree. `python -m
benchmarks alternatives` compares the two.
"""

import numpy as np

from crosstopic.data.arrays import Floats

# For each phase: the number of steps, the exaggeration and the momentum.
_PHASES = ((60, 12, 0.5), (150, 1, 0.8))
_BISECTION_STEPS = 24
_ROWS_AT_ONCE = 64  # so that their pairs stay in a core's cache


def tsne(vectors: Floats, perplexity: float) -> Floats:
    """Return 2-D positions, with shape (points, 2). They start at the first two columns, so pass PCA scores."""
    affinities = _affinities(vectors.astype(np.float32), perplexity)
    points = (1e-4 * vectors[:, :2] / vectors[:, 0].std()).astype(np.float32)
    for steps, exaggeration, momentum in _PHASES:
        rate = len(points) / exaggeration / 4  # Belkina et al. 2019
        step, gains = np.zeros_like(points), np.ones_like(points)
        for _ in range(steps):
            gradient = _gradient(points, affinities, exaggeration)
            gains = np.where(step * gradient < 0, gains + 0.2, gains * 0.8).clip(0.01)  # Jacobs 1988
            step = momentum * step - rate * gains * gradient
            points += step
    return points


def _affinities(vectors: Floats, perplexity: float) -> Floats:
    """Return the symmetric affinities p_ij (equation 1). Each point's precision is found by bisection."""
    squares = (vectors**2).sum(axis=1)
    distances = squares[:, None] + squares - 2 * vectors @ vectors.T
    count = min(int(3 * perplexity), len(vectors) - 1)  # farther points would get almost no weight
    np.fill_diagonal(distances, np.inf)
    nearest = np.argsort(distances, axis=1, kind="stable")[:, :count]
    near = np.take_along_axis(distances, nearest, 1).astype(np.float64)
    near -= near[:, :1]
    logarithm = np.zeros((len(near), 1))
    for halving in range(_BISECTION_STEPS):
        probabilities = np.exp(-np.exp(logarithm) * near)
        probabilities /= probabilities.sum(axis=1, keepdims=True)
        entropy = -(probabilities * np.log(probabilities.clip(1e-30))).sum(axis=1, keepdims=True)
        logarithm += np.sign(entropy - np.log(perplexity)) * 10 / 2**halving
    affinities = np.zeros_like(distances)
    np.put_along_axis(affinities, nearest, probabilities * (probabilities > 1e-12), 1)  # subnormals are slow
    return (affinities + affinities.T) / (2 * len(vectors))


def _gradient(points: Floats, affinities: Floats, exaggeration: float) -> Floats:
    """Return the gradient (equation 5): 4 Σ_j (p_ij − q_ij) w_ij (y_i − y_j).

    Here w_ij = 1 / (1 + |y_i − y_j|²), and q = w / Σ w.
    """
    squares, ones = (points**2).sum(axis=1, keepdims=True), np.ones((len(points), 1), np.float32)
    left, right = np.hstack([points, 1 + squares, ones]), np.hstack([-2 * points, ones, squares]).T.copy()
    with_ones = np.hstack([points, ones])
    (attraction, repulsion), total = np.empty((2, len(points), 3), np.float32), -float(len(points))
    for start in range(0, len(points), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        w = 1 / (left[rows] @ right)
        attraction[rows], repulsion[rows] = (affinities[rows] * w) @ with_ones, (w * w) @ with_ones
        total += float(w.sum())
    forces = exaggeration * attraction - repulsion / total
    return 4 * (forces[:, 2:] * points - forces[:, :2])
