"""Checking a name that came from outside, such as a chat model's."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from crosstopic.data.arrays import Ints
from crosstopic.data.documents import Passage
from crosstopic.features.features import Features
from crosstopic.naming.checking import Check, fit_by_words, make_check
from crosstopic.naming.exclusion import exclusion_of
from crosstopic.naming.ranking import MIN_CAPITALISED_SHARE
from crosstopic.progress import Progress
from crosstopic.settings.clustering import Settings
from crosstopic.text.words import split_words

_COMPLAINT_THRESHOLD = -0.3  # a name with a lower sentiment, such as "Login failures", counts as negated


def suggestion_check(
    assignments: Ints, features: Features, settings: Settings, progress: Progress
) -> Callable[[int, str], float | None]:
    """Return a function that gives the fit of a name to a topic number.

    The fit is None if it cannot be measured. It is 0 if the name has an excluded word, or states what the texts
    mostly negate.
    """
    check = make_check(features, assignments, settings.themes, progress)
    exclusion, vocabulary = exclusion_of(settings, features.vocabulary), features.vocabulary
    words, topic_of_words = vocabulary.words, assignments[features.corpus.versions.text][vocabulary.words.passage]

    def fit(topic: int, name: str) -> float | None:
        stems = vocabulary.stems([name]) - vocabulary.query_stems
        found = np.fromiter(map(stems.__contains__, words.stems), bool)[words.stem] & (topic_of_words == topic)
        if not exclusion.allows(name) or (_is_mostly_negated(found, features) and _affirms(name, settings, check)):
            return 0.0
        fits = [] if check is None else [check.of_any_name(topic, name)]
        if _is_proper_name(name, found, features):
            copies, mentions = features.corpus.copies, features.corpus.versions.text[words.passage[found]]
            fits.append(fit_by_words(copies[np.unique(mentions)].sum() / copies[assignments == topic].sum()))
        return round(float(min(fits)), 2) if fits else None

    return fit


def _is_mostly_negated(found: NDArray[np.bool_], features: Features) -> bool:
    """Return whether the texts negate one of these words more than once, and more often than they state it."""
    words = features.vocabulary.words
    negated = np.bincount(words.stem[found], words.negation[found] >= 0)
    return bool(((negated > 1) & (2 * negated > np.bincount(words.stem[found]))).any())


def _affirms(name: str, settings: Settings, check: Check | None) -> bool:
    if (split_words([Passage("", name)], [settings.language]).negation >= 0).any():
        return False
    return check is None or bool(
        check.index.stance([name], check.encoded([name])[name][None])[0] > _COMPLAINT_THRESHOLD
    )


def _is_proper_name(name: str, found: NDArray[np.bool_], features: Features) -> bool:
    """Return whether the texts contain all the name's words, and nearly always capitalise them.

    A proper name fits only the texts that mention it.
    """
    words, versions = features.vocabulary.words, features.corpus.versions
    shows_capitals = np.array([language != "de" for language in versions.languages])[words.passage]
    inside = found & words.joined & ~words.in_title & shows_capitals
    has_all = len(np.unique(words.stem[found])) >= len(name.split())
    return has_all and bool((inside & words.capital).sum() > MIN_CAPITALISED_SHARE * inside.sum())
