"""Building the spaces of `semantic` and `fast` from embeddings and terms."""

from collections.abc import Sequence

import numpy as np

from crosstopic.data.arrays import Floats
from crosstopic.features.embeddings import Meaning
from crosstopic.features.nuisance import without_common_words, without_languages
from crosstopic.features.space import FEW_TEXTS, Space
from crosstopic.features.terms import Terms
from crosstopic.features.word_weights import WORD_WEIGHT, weighted_words

# Fully centred, a large topic would lose what its texts have in common, and fall apart.
SHARE_OF_MEAN_KEPT = 0.5


def word_space(terms: Terms) -> Space:
    """Return a space that compares texts by their weighted words only."""
    return Space.of_words(weighted_words(terms))


def meaning_space(encoded: Meaning, terms: Terms, languages: Sequence[str]) -> Space:
    """Return a space of words and centred embeddings, without the effects of languages and common words."""
    vectors = encoded.vectors.astype(np.float32)
    mean = vectors.mean(axis=0, dtype=np.float64)
    vectors -= mean
    vectors, terms = without_common_words(without_languages(vectors, languages), terms)
    vectors += _part_of_mean_to_keep(mean, encoded.background, len(vectors))
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(1e-9)[:, None]
    return Space(vectors, weighted_words(terms, WORD_WEIGHT))


def _part_of_mean_to_keep(mean: Floats, background: Floats | None, texts: int) -> Floats:
    """Return a share of the texts' mean minus the background's mean, to add back after centring.

    The mean of a few texts is unreliable, so more is kept. With the user's own vectors there is no `background`,
    so the whole mean is used.
    """
    subject = mean if background is None else mean - background.mean(axis=0, dtype=np.float64)
    least = 0 if background is None else SHARE_OF_MEAN_KEPT
    return max(least, FEW_TEXTS / (FEW_TEXTS + texts)) * subject
