"""CLUTO's `direct`, `rb` and `rbr`, which all maximise I2 (Zhao and Karypis, TR 01-40)."""

import numpy as np
from scipy import sparse

from crosstopic.data.arrays import Ints
from crosstopic.features.features import Features
from crosstopic.methods.cluto.options import BisectionOptions, TrialOptions
from crosstopic.methods.cluto.refinement import refine
from crosstopic.methods.cluto.vectors import on_term_vectors
from crosstopic.methods.contract import Partition, Task
from crosstopic.threads import cores, in_threads

_MIN_CELLS_FOR_THREADS = 10_000


def direct(features: Features, task: Task, options: TrialOptions) -> Partition:
    """Return the k clusters with the highest I2 (Ding's formula 4), optimised all at once."""
    random = np.random.default_rng(task.seed)
    return on_term_vectors(
        features.terms, task.k, lambda vectors, k: best_of(vectors, k, options.trials, random)[0]
    )


def rb(features: Features, task: Task, options: BisectionOptions) -> Partition:
    """Return k clusters from k - 1 bisections, each of which maximises I2 (Ding's formula 4)."""
    return on_term_vectors(features.terms, task.k, lambda vectors, k: bisect(vectors, k, task, options))


def rbr(features: Features, task: Task, options: BisectionOptions) -> Partition:
    """Return the clusters of `rb`, refined all at once to raise I2 (Ding's formula 4)."""
    return on_term_vectors(
        features.terms, task.k, lambda vectors, k: refine(vectors, bisect(vectors, k, task, options), task.seed)[0]
    )


def best_of(vectors: sparse.csr_array, k: int, trials: int, random: np.random.Generator) -> tuple[Ints, float]:
    """Return the partition with the highest I2 among the trials, and that I2. Each trial starts from k random
    rows.
    """

    def trial(seed: int) -> tuple[Ints, float]:
        assignments = np.full(vectors.shape[0], -1)
        assignments[np.random.default_rng(seed).choice(len(assignments), k, replace=False)] = np.arange(k)
        return refine(vectors, assignments, seed)

    seeds = random.integers(2**31, size=trials).tolist()
    threads = cores() if vectors.nnz > _MIN_CELLS_FOR_THREADS else 1
    return max(in_threads(trial, seeds, threads), key=lambda t: t[1])


def bisect(vectors: sparse.csr_array, k: int, task: Task, options: BisectionOptions) -> Ints:
    """Return each row's cluster after k - 1 bisections, of the largest cluster or the one that gains most."""
    random = np.random.default_rng(task.seed)
    assignments = np.zeros(vectors.shape[0], np.int64)
    splits: dict[int, tuple[float, Ints]] = {}  # by cluster: the gain in I2, and the rows that would leave

    def split(cluster: int) -> tuple[float, Ints]:
        if cluster not in splits:
            rows = np.flatnonzero(assignments == cluster)
            part = vectors[rows]
            halves, value = best_of(part, 2, options.trials, random)
            splits[cluster] = value - float(np.linalg.norm(part.sum(axis=0))), rows[halves == 1]
        return splits[cluster]

    for new in range(1, k):
        task.progress("Clustering", new - 1, k - 1)
        sizes = np.bincount(assignments)
        divisible = np.flatnonzero(sizes > 1).tolist()
        cluster = int(sizes.argmax()) if options.split == "largest" else max(divisible, key=lambda c: split(c)[0])
        assignments[split(cluster)[1]] = new
        del splits[cluster]
    return assignments
