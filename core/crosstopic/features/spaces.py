"""Building the spaces of `semantic` and `fast` from vectors and terms."""

from collections.abc import Sequence

import numpy as np

from crosstopic.corpus.corpus import Corpus
from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.common_words import find_common_words, without_their_pull
from crosstopic.features.embeddings import Meaning
from crosstopic.features.space import FEW_TEXTS, Space
from crosstopic.features.terms import Terms
from crosstopic.features.word_weights import words_alone, words_beside_meaning

_SUBJECT_KEPT = 0.5
# Between these values, trust in a language's mean rises from none to full.
_OVERLAP_RAMP, _BALANCE_RAMP = (0.25, 0.45), (0.15, 0.4)
_PRIOR_TEXTS = 3  # a mean of few texts shrinks, as if so many more had no offset
_MOST_FOR_STATISTICS = 20_000


def word_space(terms: Terms) -> Space:
    return Space.of_words(words_alone(terms))


def meaning_space(encoded: Meaning, terms: Terms, corpus: Corpus) -> Space:
    """Remove what any text has, most of what these texts share, and what the texts of each language share."""
    meaning, numbers = encoded.vectors.astype(np.float32), _numbered(corpus.languages)
    mean = meaning.mean(axis=0, dtype=np.float64)
    meaning -= mean
    language_groups = None
    if numbers.any() and len(meaning) >= FEW_TEXTS:
        offsets, trust = _language_offsets(meaning, numbers)
        for language, offset in enumerate(offsets):
            np.subtract(meaning, offset, out=meaning, where=(numbers == language)[:, None])
        language_groups = np.where(trust > 0.5, np.arange(len(trust)) + 1, 0)[numbers]
    if len(common := find_common_words(terms, meaning)):
        meaning, terms = without_their_pull(meaning, terms, common), terms.without(common)
    meaning += _kept_of_the_mean(mean, encoded.background, len(meaning))
    meaning /= np.sqrt(np.einsum("ij,ij->i", meaning, meaning)).clip(1e-9)[:, None]
    return Space(meaning, words_beside_meaning(terms, corpus), language_groups)


def _kept_of_the_mean(mean: Floats, background: Floats | None, texts: int) -> Floats:
    """Without any, a large topic would lose what its texts have in common, and all others would seem alike.

    A handful of texts has no trustworthy mean, so more is kept. The user's own vectors have no background.
    """
    subject = mean if background is None else mean - background.mean(axis=0, dtype=np.float64)
    least = 0 if background is None else _SUBJECT_KEPT
    return max(least, FEW_TEXTS / (FEW_TEXTS + texts)) * subject


def _language_offsets(meaning: Floats, languages: Ints) -> tuple[Floats, Floats]:
    """How far each language's texts lie from the rest for no reason but their language, and how sure that is.

    A language's mean is its offset only if its texts range over the same topics as the rest; if they are on
    a topic of their own, the mean is that topic. So the mean counts only if the
    language is no small minority and its texts vary in the same directions as the others.
    """
    sizes = np.bincount(languages)
    masks = [languages == language for language in range(len(sizes))]
    groups = [meaning[np.flatnonzero(mask)[:_MOST_FOR_STATISTICS]] for mask in masks]
    means = np.array([meaning.mean(axis=0, where=mask[:, None]) for mask in masks])  # with no copy of them all
    scatters = [(group - mean).T @ (group - mean) for group, mean in zip(groups, means, strict=True)]
    total, count = sum(scatters), sum(map(len, groups))
    overlaps = []
    for group, scatter in zip(groups, scatters, strict=True):
        others = count - len(group)
        rest = (total - scatter) / others
        # Each text's product with itself would inflate the rest's agreement with itself.
        agreement = max((rest**2).sum() - np.trace(rest) ** 2 / others, 1e-9)
        overlaps.append((scatter * rest).sum() / max(len(group) - 1, 1) / agreement)
    balance = np.minimum(sizes, len(meaning) - sizes) / np.minimum(sizes.max(), len(meaning) / 2)
    trust = np.interp(overlaps, _OVERLAP_RAMP, (0, 1)) * np.interp(balance, _BALANCE_RAMP, (0, 1))
    shares = trust * sizes / (sizes + _PRIOR_TEXTS)
    return (means * shares[:, None]).astype(np.float32), trust


def _numbered(languages: Sequence[str]) -> Ints:
    number = {language: index for index, language in enumerate(sorted(set(languages)))}
    return np.fromiter(map(number.__getitem__, languages), np.int16, len(languages))
