"""The term matrices that an experiment's settings name."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from crosstopic.data.documents import Passage
from crosstopic.errors import ServiceError
from crosstopic.evaluation import knowledge
from crosstopic.evaluation.designs import WIKIPEDIA, WORD_BY_WORD, WORDNET
from crosstopic.features.terms import Terms, count_terms
from crosstopic.features.vocabulary import Vocabulary
from crosstopic.progress import Progress
from crosstopic.text.words import split_words
from crosstopic.translation import Translator
from crosstopic.translation.batches import Request, translate_all


class Obstacle(NamedTuple):
    """Why a view cannot be made."""

    reason: str  # for the table, which others will read
    advice: str = ""


@dataclass
class Views:
    vocabulary: Vocabulary
    translator: Translator | None
    wordnet: Path | None
    wikipedia: bool | str  # whether it may be asked, or the address to ask
    progress: Progress
    failed_words: dict[str, int] = field(default_factory=dict)  # how many stayed untranslated, by view
    _additions: dict[str, list[str]] = field(default_factory=dict)

    def obstacle(self, view: str) -> Obstacle | None:
        if WORDNET in view and self.vocabulary.corpus.pivot != "en":
            return Obstacle("WordNet is English only")
        if WORDNET in view and not self.wordnet:
            return Obstacle("WordNet was not found", "WordNet was not found. Say where it is with `wordnet`.")
        if WIKIPEDIA in view and not self.wikipedia:
            advice = "Wikipedia was not asked. `wikipedia` allows that, and sends each text's main words there."
            return Obstacle("Wikipedia was not asked", advice)
        return Obstacle("needs a translator") if WORD_BY_WORD in view and not self.translator else None

    def terms(self, view: str) -> Terms:
        corpus = self.vocabulary.corpus
        if view.endswith(WORD_BY_WORD):
            return self._word_by_word(view.removesuffix(WORD_BY_WORD))
        if not (additions := [self._addition(suffix) for suffix in (WORDNET, WIKIPEDIA) if suffix in view]):
            return self.vocabulary.terms_in(view)
        own = [corpus.versions.passages[passage].text for passage in corpus.versions.in_pivot.tolist()]
        return self._counted([" ".join(parts) for parts in zip(own, *additions, strict=True)], corpus.pivot)

    def _addition(self, suffix: str) -> list[str]:
        if suffix not in self._additions:
            terms, url = self.vocabulary.terms, self.wikipedia if isinstance(self.wikipedia, str) else ""
            self._additions[suffix] = (
                knowledge.synonyms(terms, self.wordnet)
                if suffix == WORDNET and self.wordnet
                else knowledge.concepts(terms, self.vocabulary.corpus.pivot, url, self.progress)
            )
        return self._additions[suffix]

    def _word_by_word(self, language: str) -> Terms:
        assert self.translator
        terms = self.vocabulary.terms
        requests = {
            term: Request(terms.name(term), self.vocabulary.corpus.pivot, language)
            for term in set(terms.counts.indices.tolist())
        }
        found, error = translate_all(requests.values(), self.translator, self.progress)
        if error and 10 * len(found) < 9 * len(requests):
            raise error
        if found and all(request.text == word for request, word in found.items()):
            raise ServiceError("The translator returned every word as it was sent.")
        self.failed_words[language + WORD_BY_WORD] = len(set(requests.values()) - found.keys())
        # A word that could not be translated is kept, so that its texts still have it in common.
        words = {term: found.get(request, request.text) for term, request in requests.items()}
        rows = np.split(terms.counts.indices, terms.counts.indptr[1:-1])
        return self._counted([" ".join(words[term] for term in row.tolist()) for row in rows], language)

    def _counted(self, texts: list[str], language: str) -> Terms:
        words = split_words([Passage("", text) for text in texts], [language] * len(texts))
        return count_terms(words, self.vocabulary.query_stems)
