"""Finding a subject that all the texts share, as in an exported search or in opinions on one question."""

import numpy as np

from crosstopic.data.arrays import Ints
from crosstopic.features.embeddings import Meaning
from crosstopic.features.neighbours import even_sample
from crosstopic.features.space import FEW_TEXTS
from crosstopic.features.terms import Terms

SHARE_OF_TEXTS = 0.5  # that hold a shared word
SHARE_OF_WORDS = 0.025  # that it makes up; most long texts also hold "said" or "year", but only in passing
OFF_THE_SUBJECT = 0.4  # a text's likeness to the subject, where that of the texts with its words is 1
MOST_OFF_THE_SUBJECT = 0.05  # of the texts; with more, the words belong to the largest topic and not to all


def shared_terms(terms: Terms, meaning: Meaning) -> Ints:
    """Return the columns of the words that name the subject of all texts, if any, the commonest first."""
    counts, frequencies = terms.counts, terms.frequencies
    uses = np.bincount(counts.indices, counts.data, len(frequencies))
    is_common = frequencies > max(SHARE_OF_TEXTS * counts.shape[0], FEW_TEXTS)
    columns = np.flatnonzero(is_common & (uses >= SHARE_OF_WORDS * uses.sum()))
    sample = even_sample(np.arange(counts.shape[0]))
    if not len(columns) or (vectors := meaning.uncentred(sample)) is None:
        return columns[:0]
    has_word = counts[sample][:, columns].sum(axis=1) > 0
    subject = vectors[has_word].mean(axis=0)
    is_off = ~has_word & (vectors @ subject < OFF_THE_SUBJECT * (subject @ subject))
    if is_off.mean() > MOST_OFF_THE_SUBJECT:
        return columns[:0]
    return columns[np.argsort(-frequencies[columns], kind="stable")]
