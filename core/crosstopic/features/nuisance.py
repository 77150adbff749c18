"""Removing from the embeddings what makes texts alike whatever their subject: a language, or a common word.

The product's name in its reviews is such a word. But a common word may also be the subject of its texts, and a
language may have subjects of its own. So a trait is removed only if the texts with it range over the same
subjects as those without it.
"""

from collections.abc import Sequence

import numpy as np

from crosstopic.data.arrays import Floats, Mask
from crosstopic.features.neighbours import even_sample
from crosstopic.features.terms import Terms

COMMON_WORD_SHARE = 0.1  # of the texts
MOST_COMMON_WORDS = 5  # long texts share hundreds of words, which together are their subjects
SAME_SUBJECTS = 0.65  # the least overlap; for a topic's own word or language it is mostly 0.3 to 0.55
FEWEST_ON_A_SIDE = 8  # texts with a trait, and without it; with fewer the overlap cannot be told
OVERLAP_SAMPLE = 600  # texts; all their pairs are compared


def without_languages(vectors: Floats, languages: Sequence[str]) -> Floats:
    """Return the vectors, changed in place, without the effect of each language that is a nuisance."""
    codes = np.array(languages)
    traits = codes[:, None] == np.unique(codes)
    return _regressed_out(vectors, traits[:, _are_nuisances(vectors, traits)])


def without_common_words(vectors: Floats, terms: Terms) -> tuple[Floats, Terms]:
    """Return the vectors and the terms, without the common words that are no subject."""
    frequencies = terms.frequencies
    commonest = np.argsort(-frequencies, kind="stable")[:MOST_COMMON_WORDS]
    columns = commonest[frequencies[commonest] >= COMMON_WORD_SHARE * len(vectors)]
    traits = terms.counts[:, columns].toarray() > 0
    is_nuisance = _are_nuisances(vectors, traits)
    return _regressed_out(vectors, traits[:, is_nuisance]), terms.without(columns[is_nuisance])


def _are_nuisances(vectors: Floats, traits: Mask) -> Mask:
    """Return for each column of `traits` (texts, traits) whether its texts have the same subjects as the rest."""
    sample = even_sample(np.arange(len(vectors)), OVERLAP_SAMPLE)
    products = vectors[sample] @ vectors[sample].T
    return np.array([_overlap(products, has_trait) > SAME_SUBJECTS for has_trait in traits[sample].T], bool)


def _regressed_out(vectors: Floats, traits: Mask) -> Floats:
    """Return the residuals of a least-squares regression of the centred vectors on the traits, in place."""
    if traits.shape[1]:
        # A few texts with no trait would be fitted exactly, and so lose all their meaning.
        has_trait = traits.any(axis=1)
        fitted = has_trait | ((~has_trait).sum() >= FEWEST_ON_A_SIDE)
        shares = traits[fitted].mean(axis=0)
        design = (traits - shares) * fitted[:, None]
        # The columns of all languages sum to zero, so the pseudo-inverse has to drop one direction.
        effects = np.linalg.pinv(design, rcond=1e-6).astype(np.float32) @ vectors
        for column, effect in zip(traits.T, effects, strict=True):
            np.subtract(vectors, effect, out=vectors, where=column[:, None])
        np.add(vectors, shares.astype(np.float32) @ effects, out=vectors, where=fitted[:, None])
    return vectors


def _overlap(products: Floats, has_trait: Mask) -> float:
    """Return the RV coefficient of the texts with and without a trait: the cosine of their covariance matrices.

    It is 1 if the two sides vary in the same directions, and 0 if in none. `products` are the texts' dot products.
    """
    others = ~has_trait
    if min(has_trait.sum(), others.sum()) < FEWEST_ON_A_SIDE:
        return 0.0

    def agreement(rows: Mask, columns: Mask) -> float:
        block = products[rows][:, columns]
        block = block - block.mean(axis=0)
        block -= block.mean(axis=1, keepdims=True)
        squares = block**2
        # Each text's product with itself would inflate a side's agreement with itself.
        return float(squares.mean() - (np.trace(squares) / squares.size if rows is columns else 0))

    within = agreement(has_trait, has_trait) * agreement(others, others)
    return agreement(has_trait, others) / max(within, 1e-18) ** 0.5
