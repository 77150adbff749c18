"""The tf-idf vectors that all of CLUTO's methods cluster."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from crosstopic.data.arrays import Ints
from crosstopic.features.terms import Terms
from crosstopic.methods.contract import Partition

MIN_DOCUMENT_FREQUENCY = 3


def on_term_vectors(
    terms: Terms, k: int, cluster: Callable[[sparse.csr_array, int], Ints], fewest: int = MIN_DOCUMENT_FREQUENCY
) -> Partition:
    """Return the partition that `cluster` makes of unit tf-idf vectors.

    Texts with no shared term go to Other, as they do in CLUTO.
    """
    vectors, rows = term_vectors(terms, fewest)[1:]
    assignments = np.full(terms.counts.shape[0], -1)
    if len(rows):
        assignments[rows] = cluster(vectors, min(k, len(rows))) if len(rows) > 1 else 0
    return Partition(assignments)


def term_vectors(terms: Terms, fewest: int) -> tuple[Terms, sparse.csr_array, Ints]:
    """Return the terms that occur in at least `fewest` texts, the non-empty tf-idf vectors, and their row numbers.

    The threshold is lowered while it would leave more than a third of the texts without a term.
    """
    for texts in range(fewest, 0, -1):
        shared = terms.shared_by(texts)
        vectors = shared.tf_idf()
        rows = np.flatnonzero(vectors.sum(axis=1) > 0)
        if 3 * len(rows) >= 2 * vectors.shape[0]:
            break
    return shared, vectors[rows], rows
