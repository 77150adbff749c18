"""A corpus's words, and what is counted from them. Each is found when first needed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from crosstopic.corpus.corpus import Corpus
from crosstopic.data.documents import Passage
from crosstopic.features.phrases import Phrases, find_phrases
from crosstopic.features.terms import Terms, count_terms, terms_from_counts
from crosstopic.text.lexicon import Kind
from crosstopic.text.words import Words, split_words


@dataclass(frozen=True, eq=False)
class Vocabulary:
    corpus: Corpus

    @cached_property
    def words(self) -> Words:
        """Return the words of the corpus's texts and translations."""
        return split_words(self.corpus.versions.passages, self.corpus.versions.languages)

    @cached_property
    def phrases(self) -> Phrases:
        """Return the phrases that could name a cluster."""
        return find_phrases(self.words, self.corpus.copies[self.corpus.versions.text])

    @cached_property
    def query_stems(self) -> frozenset[str]:
        """Return the stems of the query and its translations."""
        return self.stems(self.corpus.queries)

    @cached_property
    def terms(self) -> Terms:
        """Return each text's terms in the pivot language, without the query's words, which all texts have."""
        corpus = self.corpus
        if all(document.counts for document in corpus.documents):
            return terms_from_counts([document.counts or {} for document in corpus.documents])
        terms = count_terms(self.words, self.query_stems)
        return terms if self.words.passages == len(corpus) else terms.take(corpus.versions.in_pivot)

    def terms_in(self, language: str) -> Terms:
        """Return the term matrix in this language. A text that is not available in it has no terms."""
        if language == self.corpus.pivot:
            return self.terms
        passages = [
            document.passage if own == language else document.translations.get(language, Passage("", ""))
            for document, own in zip(self.corpus.documents, self.corpus.languages, strict=True)
        ]
        return count_terms(split_words(passages, [language] * len(passages)), self.query_stems)

    def stems(self, texts: Iterable[str], languages: Sequence[str] = ()) -> frozenset[str]:
        """Return the stems of these words in any of the languages, which are the corpus's by default."""
        if not (text := " ".join(texts)):
            return frozenset()
        languages, affixed = languages or sorted(set(self.corpus.versions.languages)), self.words.affixed
        text = " ".join(affixed[word].word if word in affixed else word for word in text.split())
        words = split_words([Passage("", text)] * len(languages), languages)
        return frozenset(words.stems[stem] for stem in words.stem[words.kind >= Kind.NUMBER].tolist())
