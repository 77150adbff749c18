"""Exact t-SNE (van der Maaten and Hinton 2008).

For the thousand points of a map, dense products are quicker than scikit-learn's tree, whose import alone takes
longer than a small map does.
"""

import numpy as np

from crosstopic.data.arrays import Floats

# Each phase: its steps, the factor on attraction, and the momentum.
_PHASES = ((60, 12, 0.5), (150, 1, 0.8))
_HALVINGS = 24
_ROWS_AT_ONCE = 64  # so that their pairs stay in a core's cache


def tsne(vectors: Floats, perplexity: float) -> Floats:
    """(points, 2). It starts from the first two columns, which should be the main directions."""
    wanted = _affinities(vectors.astype(np.float32), perplexity)
    points = (1e-4 * vectors[:, :2] / vectors[:, 0].std()).astype(np.float32)
    for steps, exaggeration, momentum in _PHASES:
        rate = len(points) / exaggeration / 4  # Belkina et al. 2019
        step, gains = np.zeros_like(points), np.ones_like(points)
        for _ in range(steps):
            gradient = _gradient(points, wanted, exaggeration)
            gains = np.where(step * gradient < 0, gains + 0.2, gains * 0.8).clip(0.01)  # Jacobs 1988
            step = momentum * step - rate * gains * gradient
            points += step
    return points


def _affinities(vectors: Floats, perplexity: float) -> Floats:
    """Equation 1, made symmetric. Each point's precision is found by bisecting its logarithm."""
    squares = (vectors**2).sum(axis=1)
    distances = squares[:, None] + squares - 2 * vectors @ vectors.T
    count = min(int(3 * perplexity), len(vectors) - 1)  # the farther ones would get next to nothing
    np.fill_diagonal(distances, np.inf)
    nearest = np.argsort(distances, axis=1, kind="stable")[:, :count]
    near = np.take_along_axis(distances, nearest, 1).astype(np.float64)
    near -= near[:, :1]
    logarithm = np.zeros((len(near), 1))
    for halving in range(_HALVINGS):
        chances = np.exp(-np.exp(logarithm) * near)
        chances /= chances.sum(axis=1, keepdims=True)
        entropy = -(chances * np.log(chances.clip(1e-30))).sum(axis=1, keepdims=True)
        logarithm += np.sign(entropy - np.log(perplexity)) * 10 / 2**halving
    affinities = np.zeros_like(distances)
    np.put_along_axis(affinities, nearest, chances * (chances > 1e-12), 1)  # tinier numbers slow a CPU down
    return (affinities + affinities.T) / (2 * len(vectors))


def _gradient(points: Floats, wanted: Floats, exaggeration: float) -> Floats:
    """Equation 5: 4 Σ_j (p_ij − q_ij) w_ij (y_i − y_j), where w_ij = 1 / (1 + |y_i − y_j|²) and q = w / Σ w."""
    squares, ones = (points**2).sum(axis=1, keepdims=True), np.ones((len(points), 1), np.float32)
    left, right = np.hstack([points, 1 + squares, ones]), np.hstack([-2 * points, ones, squares]).T.copy()
    with_ones = np.hstack([points, ones])
    (attraction, repulsion), total = np.empty((2, len(points), 3), np.float32), -float(len(points))
    for start in range(0, len(points), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        w = 1 / (left[rows] @ right)
        attraction[rows], repulsion[rows] = (wanted[rows] * w) @ with_ones, (w * w) @ with_ones
        total += float(w.sum())
    forces = exaggeration * attraction - repulsion / total
    return 4 * (forces[:, 2:] * points - forces[:, :2])
