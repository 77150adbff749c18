"""What each word counts for when texts are compared, by words alone or beside their meaning."""

from collections import Counter

import numpy as np
from scipy import sparse

from crosstopic.corpus.corpus import Corpus
from crosstopic.features.terms import Terms, smooth_idf, unit_rows

_WORD_WEIGHT = 0.5  # of the words' cosine beside the meanings'
# With full idf, neighbours are chosen by rare words that two texts share by chance.
_IDF_POWER_ALONE, _IDF_POWER_WITH_MEANING = 0.25, 0.5


def words_alone(terms: Terms) -> sparse.csr_array:
    return _weighted(terms, 1.0, _IDF_POWER_ALONE)


def words_beside_meaning(terms: Terms, corpus: Corpus) -> sparse.csr_array:
    """Words link only texts of one language, so they count for less the more languages there are."""
    one_language = sum(texts**2 for texts in Counter(corpus.versions.term_languages).values()) / len(corpus) ** 2
    return _weighted(terms, _WORD_WEIGHT * one_language, _IDF_POWER_WITH_MEANING)


def _weighted(terms: Terms, weight: float, power: float) -> sparse.csr_array:
    """Sublinear tf-idf. Words of one text only count towards its length, and are then dropped."""
    counts, frequencies = terms.counts, terms.frequencies
    idf = smooth_idf(frequencies, counts.shape[0]) ** power
    values = unit_rows(counts, np.sqrt(counts.data) * idf[counts.indices]).data
    shared = frequencies > 1
    kept = shared[counts.indices]
    columns = (np.cumsum(shared, dtype=np.int32) - 1)[counts.indices[kept]]
    starts = np.concatenate([[0], np.cumsum(kept)])[counts.indptr].astype(np.int32)
    matrix = values[kept] * np.float32(weight**0.5), columns, starts
    return sparse.csr_array(matrix, shape=(counts.shape[0], int(shared.sum())))
