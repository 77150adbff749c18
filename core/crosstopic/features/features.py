"""All that a method, the naming and later edits know of a corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from crosstopic.corpus.corpus import Corpus
from crosstopic.corpus.unifying import enriching_languages
from crosstopic.data.arrays import Ints
from crosstopic.features.confidence import confidence
from crosstopic.features.embeddings import Meaning, embed_corpus
from crosstopic.features.layout import Layout, lay_out
from crosstopic.features.needs import LanguageOptions, MeaningOptions, Need
from crosstopic.features.space import Space
from crosstopic.features.spaces import meaning_space, subject_space, word_space
from crosstopic.features.subject import shared_terms
from crosstopic.features.terms import Terms
from crosstopic.features.vocabulary import Vocabulary
from crosstopic.progress import Progress
from crosstopic.settings.declaration import parsed
from crosstopic.threads import one_blas_thread


@dataclass(frozen=True, eq=False)
class Features:
    """Every matrix has one row for each of the corpus's texts."""

    vocabulary: Vocabulary
    space: Space  # where texts are compared
    views: Mapping[str, Terms]  # term matrices by language; the first is the language they are clustered in
    meaning: Meaning | None = None
    scheduler: str = ""  # of the Dask cluster that is to place the texts
    shared_words: Sequence[str] = ()  # that most texts have, if there is no query and `space` leaves them out

    @property
    def subject(self) -> list[str]:
        """Return what all the texts are about: the query's wordings, the words that most share, or nothing."""
        return [*self.corpus.queries, *self.shared_words]

    @property
    def corpus(self) -> Corpus:
        """Return the corpus that the features describe."""
        return self.vocabulary.corpus

    @property
    def terms(self) -> Terms:
        """Return the term matrix in the pivot language."""
        return next(iter(self.views.values()))

    @property
    def notices(self) -> list[str]:
        """Return a notice if some embeddings are estimates."""
        return self.meaning.notices if self.meaning else []

    def confidence(self, assignments: Ints) -> list[float]:
        """Return each input row's confidence, from each text's cluster."""
        return list(self.corpus.by_row(confidence(self.space, assignments), 0.0).tolist())

    @cached_property
    def layout(self) -> Layout:
        """Return the texts' places on the map."""
        texts = self.meaning.representative_texts if self.meaning else np.arange(len(self.space))
        return lay_out(self.space, texts)


@one_blas_thread()
def make_features(vocabulary: Vocabulary, need: Need, options: Mapping[str, Any], progress: Progress) -> Features:
    """Return what a method needs: a space of embeddings and words, or term matrices in one or more languages."""
    progress("Counting words", 0, 1)
    corpus, terms = vocabulary.corpus, vocabulary.terms
    if need == "meaning":
        asked = parsed(MeaningOptions, options)
        meaning = embed_corpus(corpus, terms, asked, progress)
        shared = np.empty(0, np.int64) if corpus.queries else shared_terms(terms, meaning)
        if corpus.queries or len(shared):
            space = subject_space(meaning, terms, corpus.languages, shared)
        else:
            space = meaning_space(meaning, terms, corpus.languages)
        words = list(map(terms.name, shared.tolist()))
        return Features(vocabulary, space, {corpus.pivot: terms}, meaning, asked.scheduler, words)
    further = enriching_languages(corpus, parsed(LanguageOptions, options).enrich) if need == "languages" else []
    views = {language: vocabulary.terms_in(language) for language in dict.fromkeys([corpus.pivot, *further])}
    if (waiting := corpus.waiting).any():  # untranslated texts would otherwise form a topic of their language
        views = {language: view.emptied(waiting) for language, view in views.items()}
    return Features(vocabulary, word_space(views[corpus.pivot]), views)
