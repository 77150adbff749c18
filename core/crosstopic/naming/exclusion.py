"""Keeping the user's unwanted words, in all their forms, out of names and keywords."""

from collections.abc import Iterable
from dataclasses import dataclass

from crosstopic.features.vocabulary import Vocabulary
from crosstopic.settings.clustering import Settings


@dataclass(frozen=True)
class Exclusion:
    vocabulary: Vocabulary
    languages: list[str]  # of the texts and of the themes' names
    unwanted: set[frozenset[str]]  # no name may have all the stems of one of these

    def allows(self, label: str) -> bool:
        return not self.unwanted or self.allows_stems(self.vocabulary.stems([label], self.languages))

    def allows_stems(self, stems: Iterable[str]) -> bool:
        return not self.unwanted or not any(map(frozenset(stems).issuperset, self.unwanted))


def exclusion_of(settings: Settings, vocabulary: Vocabulary) -> Exclusion:
    """Return the filter for the settings.

    It rejects each of `excluded_words` on its own, and the words of an ignored phrase only when they occur
    together.
    """
    languages = sorted({*vocabulary.corpus.versions.languages, settings.language, "en"})
    unwanted = {frozenset([stem]) for stem in vocabulary.stems(settings.excluded_words, languages)}
    unwanted |= {vocabulary.stems([phrase], [language]) for phrase in settings.ignore for language in languages}
    return Exclusion(vocabulary, languages, unwanted - {frozenset()})
