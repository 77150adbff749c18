"""CLUTO's `agglo` and `bagglo`."""

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import DisjointSet, linkage

from crosstopic.data.arrays import Ints
from crosstopic.features.features import Features
from crosstopic.features.space import Space, membership
from crosstopic.features.terms import unit_rows
from crosstopic.methods.cluto.options import BisectionOptions, TrialOptions
from crosstopic.methods.cluto.partitional import bisect
from crosstopic.methods.cluto.vectors import on_term_vectors
from crosstopic.methods.contract import Partition, Task
from crosstopic.settings.declaration import NoOptions


def agglo(features: Features, task: Task, options: NoOptions) -> Partition:
    """Return the partition by UPGMA (average linkage) on tf-idf vectors."""
    return on_term_vectors(features.terms, task.k, upgma)


def bagglo(features: Features, task: Task, options: TrialOptions) -> Partition:
    """Return the partition by UPGMA, biased by a repeated bisection into sqrt(n) clusters.

    Each of those clusters adds one dimension, in which its rows have their similarity to it.
    """

    def cluster(vectors: sparse.csr_array, k: int) -> Ints:
        parts = bisect(vectors, round(vectors.shape[0] ** 0.5), task, BisectionOptions(options.trials))
        bias = membership(parts)
        bias.data = Space.of_words(vectors).typicality(parts)
        extended = sparse.hstack([vectors, bias], format="csr")
        return upgma(unit_rows(extended, extended.data), k)

    return on_term_vectors(features.terms, task.k, cluster)


def upgma(vectors: sparse.csr_array, k: int) -> Ints:
    """Return each row's cluster, after merging the two with the highest mean cosine until k are left."""
    rows = vectors.shape[0]
    distances, end, transposed = np.empty(rows * (rows - 1) // 2), 0, vectors.T.tocsr()
    for block, _, words in Space.of_words(vectors).blocks(rows):
        for row, similarities in enumerate((words @ transposed).toarray(), block.start + 1):
            distances[end : (end := end + rows - row)] = (1 - similarities[row:]).clip(0)
    # Replaying the merges gives exactly k clusters even where distances tie, which a cut by height does not.
    clusters = DisjointSet(range(2 * rows - 1))
    for merged, pair in enumerate(linkage(distances, "average")[: rows - k, :2].astype(int).tolist(), rows):
        for part in pair:
            clusters.merge(merged, part)
    return np.unique([clusters[row] for row in range(rows)], return_inverse=True)[1]
