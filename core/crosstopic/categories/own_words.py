"""Finding the texts that say a category's own words."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from crosstopic.data.arrays import Floats, Mask
from crosstopic.data.documents import Passage
from crosstopic.features.features import Features
from crosstopic.models.encoding import embed
from crosstopic.naming.theme_index import index_themes
from crosstopic.progress import Progress
from crosstopic.settings.categories import name_of, parts_of
from crosstopic.text.lexicon import Kind
from crosstopic.text.words import split_words

_SHORT_TEXT = 60  # terms; a mention in a longer text counts for less, in proportion
_MIN_OPPOSITE_COSINE = 0.5  # of two names such as "Satisfied" and "Dissatisfied"
_MIN_STANCE_GAP = 0.45  # between their sentiments


def own_words(features: Features, categories: Sequence[str], names: Floats, progress: Progress) -> Floats:
    """Return (texts, categories) values: 1 if a short text says the category's own words, -1 if its opposite's.

    Those are all the words of its name, or of a description or example. "Cannot log in" says "Log in". But "not
    satisfied" says the opposite of "Satisfied", if there is one. `names` are the categories' vectors.
    """
    opposites = _opposites(features, categories, names, progress)
    has_opposite = opposites.any(axis=1)
    said, affirmed = _phrases_said(features, categories)
    said = np.where(has_opposite, affirmed | (said & ~affirmed) @ opposites, said)
    lengths = features.vocabulary.terms.counts.sum(axis=1).clip(_SHORT_TEXT)
    return np.where(said, (_SHORT_TEXT / lengths)[:, None], -1.0 * (said @ opposites)).astype(np.float32)


def _opposites(features: Features, categories: Sequence[str], names: Floats, progress: Progress) -> Mask:
    """Return the pairs of categories that are nearest to each other in meaning, but differ in sentiment."""
    assert features.meaning
    assert features.meaning.encoder
    encoder, labels = features.meaning.encoder, list(map(name_of, categories))
    stances = index_themes(encoder, (), progress).stance(labels, embed(labels, encoder).astype(np.float32))
    is_near = (cosines := names @ names.T - 2 * np.eye(len(names))) > _MIN_OPPOSITE_COSINE
    is_nearest = cosines == cosines.max(axis=1, keepdims=True)
    return np.asarray(is_near & is_nearest & is_nearest.T & (np.abs(stances - stances[:, None]) > _MIN_STANCE_GAP))


def _phrases_said(features: Features, categories: Sequence[str]) -> tuple[Mask, Mask]:
    """Return whether each text has all the stems of one of each category's parts, and whether without a negation.

    A word that the category itself negates, as in "Not delivered", must be negated in the text too. A text's
    translation counts as the text.
    """
    words, versions = features.vocabulary.words, features.corpus.versions
    is_word = words.kind >= Kind.NUMBER
    plain, negated = (
        sparse.csc_array(
            (np.ones(chosen.sum(), bool), (words.passage[chosen], words.stem[chosen])),
            (words.passages, len(words.stems)),
        )
        for chosen in (is_word & (words.negation < 0), is_word & (words.negation >= 0))
    )
    numbers, languages = {stem: number for number, stem in enumerate(words.stems)}, np.array(versions.languages)
    parts = [(number, part) for number, category in enumerate(categories) for part in parts_of(category)]
    said, affirmed = np.zeros((2, len(features.corpus), len(categories)), bool)
    for language in np.unique(languages).tolist():
        wanted = split_words([Passage("", part) for _, part in parts], [language] * len(parts))
        for place, (category, _) in enumerate(parts):
            own = np.flatnonzero((wanted.passage == place) & (wanted.kind >= Kind.NUMBER))
            stems = [numbers.get(wanted.stems[stem], -1) for stem in wanted.stem[own]]
            if not stems or -1 in stems:
                continue
            has_plain, has_negated = plain[:, stems].toarray(), negated[:, stems].toarray()
            has_all = (has_plain | has_negated).all(axis=1) & (languages == language)
            if (needs_negation := wanted.negation[own] >= 0).any():
                has_all &= has_negated[:, needs_negation.argmax()]
            said[versions.text[has_all], category] = True
            affirmed[versions.text[has_all & (needs_negation.any() | has_plain.all(axis=1))], category] = True
    return said, affirmed
