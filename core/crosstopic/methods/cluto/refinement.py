"""CLUTO's incremental optimisation of I2, compiled with Numba.

I2 is the sum over clusters of the length of their composite vector (Ding's formula 4).
"""

import numpy as np
from numba import njit
from scipy import sparse

from crosstopic.data.arrays import Floats, Ints

PASSES = 10


def refine(vectors: sparse.csr_array, assignments: Ints, seed: int) -> tuple[Ints, float]:
    """Return the refined assignments and their I2.

    Each pass visits the rows in random order, and moves each at once to the cluster where I2 gains most. Rows
    whose assignment is -1 first join the most similar of the clusters that the other rows form.
    """
    assignments = assignments.astype(np.int64)
    starts, columns = vectors.indptr.astype(np.int64), vectors.indices.astype(np.int32, copy=False)
    composites = np.zeros((vectors.shape[1], assignments.max() + 1))
    value = _refine(starts, columns, vectors.data.astype(np.float32, copy=False), assignments, composites, seed)
    return assignments, float(value)


@njit(cache=True, nogil=True, fastmath=True)
def _refine(
    starts: Ints, columns: Ints, values: Floats, assignments: Ints, composites: Floats, seed: int
) -> float:
    rows, k = len(assignments), composites.shape[1]
    squares, dots, sizes = np.zeros(k), np.zeros(k), np.zeros(k, np.int64)

    def measure(row: int) -> float:
        """Fill `dots` with the row's product with each composite, and return its own squared length."""
        own = 0.0
        for cluster in range(k):
            total = 0.0
            for cell in range(starts[row], starts[row + 1]):
                total += values[cell] * composites[columns[cell], cluster]
            dots[cluster] = total
        for cell in range(starts[row], starts[row + 1]):
            own += values[cell] * values[cell]
        return own

    def shift(row: int, cluster: int, sign: int, own: float) -> None:
        for cell in range(starts[row], starts[row + 1]):
            composites[columns[cell], cluster] += sign * values[cell]
        squares[cluster] += own + 2 * sign * dots[cluster]
        sizes[cluster] += sign

    np.random.seed(seed)
    waiting = assignments < 0
    for row in range(rows):
        if not waiting[row]:
            shift(row, assignments[row], 1, measure(row))
    for row in range(rows):
        if waiting[row]:
            measure(row)
            assignments[row] = np.argmax(dots) if dots.max() > 0 else np.random.randint(k)
    for row in range(rows):
        if waiting[row]:
            shift(row, assignments[row], 1, measure(row))

    for _ in range(PASSES):
        moved = False
        for row in np.random.permutation(rows):
            home = best = assignments[row]
            if sizes[home] == 1:
                continue
            own = measure(row)
            most = np.sqrt(squares[home]) - np.sqrt(max(squares[home] - 2 * dots[home] + own, 0.0)) + 1e-7
            for cluster in range(k):
                gain = np.sqrt(squares[cluster] + 2 * dots[cluster] + own) - np.sqrt(squares[cluster])
                if cluster != home and gain > most:
                    best, most = cluster, gain
            if best != home:
                shift(row, home, -1, own)
                shift(row, best, 1, own)
                assignments[row], moved = best, True
        if not moved:
            break
    return float(np.sqrt(squares).sum())
