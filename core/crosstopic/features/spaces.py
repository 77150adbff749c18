"""Building the spaces of `semantic` and `fast` from embeddings and terms."""

from collections.abc import Sequence

import numpy as np

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.alignment import with_languages_aligned
from crosstopic.features.embeddings import Meaning
from crosstopic.features.nuisance import without_common_words, without_languages
from crosstopic.features.space import FEW_TEXTS, Space
from crosstopic.features.terms import Terms
from crosstopic.features.word_weights import WORD_WEIGHT, weighted_words

# Of the texts' mean beyond the background's. Fully centred, a large topic would fall apart.
SHARE_OF_MEAN_KEPT = 0.5
SHARE_OF_SUBJECT_KEPT = 0.1  # where all texts share a subject, the mean is mostly that


def word_space(terms: Terms) -> Space:
    """Return a space that compares texts by their weighted words only."""
    return Space.of_words(weighted_words(terms))


def meaning_space(encoded: Meaning, terms: Terms, languages: Sequence[str]) -> Space:
    """Return a space of words and centred embeddings, without the effects of languages and common words."""
    vectors, mean = _centred(encoded)
    vectors, terms = without_common_words(without_languages(vectors, languages), terms)
    # The mean of a few texts is unreliable, so more is kept. The user's own vectors have no known background.
    share = max(0 if encoded.background is None else SHARE_OF_MEAN_KEPT, FEW_TEXTS / (FEW_TEXTS + len(vectors)))
    return _space(vectors, share * mean, terms)


def subject_space(encoded: Meaning, terms: Terms, languages: Sequence[str], shared: Ints) -> Space:
    """Return the space of texts that share a subject: a query, or the `shared` terms.

    Every result has the query, so centring takes it out. But some texts lack a shared word, and would be grouped
    by that, so the directions of those words and of the mean are projected out.
    """
    vectors, mean = _centred(encoded)
    vectors = with_languages_aligned(without_languages(vectors, languages), mean, languages)
    if len(shared):
        words = encoded.embed_uncentred(list(map(terms.name, shared.tolist())))
        directions = np.linalg.qr(np.vstack([mean, words]).T)[0]
        vectors -= vectors @ directions @ directions.T
    return _space(vectors, SHARE_OF_SUBJECT_KEPT * mean, terms.without(shared))


def _centred(encoded: Meaning) -> tuple[Floats, Floats]:
    """Return the centred embeddings, and their mean less that of the background."""
    vectors = encoded.vectors.astype(np.float32)
    mean = vectors.mean(axis=0, dtype=np.float64)
    vectors -= mean
    background = 0 if encoded.background_mean is None else encoded.background_mean
    return vectors, (mean - background).astype(np.float32)


def _space(vectors: Floats, kept: Floats, terms: Terms) -> Space:
    vectors += kept
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(1e-9)[:, None]
    return Space(vectors, weighted_words(terms, WORD_WEIGHT))
