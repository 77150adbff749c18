"""How much each word counts when texts are compared."""

import numpy as np
from scipy import sparse

from crosstopic.features.terms import Terms, smooth_idf, unit_rows

WORD_WEIGHT = 0.5  # of the words' cosine, beside the cosine of the embeddings
IDF_POWER = 0.25  # with full idf, neighbours are chosen by rare words that two texts share by chance


def weighted_words(terms: Terms, weight: float = 1.0) -> sparse.csr_array:
    """Return sublinear tf-idf, scaled so that the product of two rows is their cosine times `weight`.

    A word that only one text has counts towards that text's length, and is then dropped.
    """
    counts, frequencies = terms.counts, terms.frequencies
    idf = smooth_idf(frequencies, counts.shape[0]) ** IDF_POWER
    values = unit_rows(counts, np.sqrt(counts.data) * idf[counts.indices]).data
    shared = frequencies > 1
    kept = shared[counts.indices]
    columns = (np.cumsum(shared, dtype=np.int32) - 1)[counts.indices[kept]]
    starts = np.concatenate([[0], np.cumsum(kept)])[counts.indptr].astype(np.int32)
    matrix = values[kept] * np.float32(weight**0.5), columns, starts
    return sparse.csr_array(matrix, shape=(counts.shape[0], int(shared.sum())))
