"""The features of one collection, each prepared at most once and shared by every method and setting."""

import os
import re
from collections import Counter
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from crosstopic.documents import Collection, Passage
from crosstopic.errors import CrosstopicError
from crosstopic.labels.phrases import Phrases, find_phrases
from crosstopic.languages import UNDETERMINED
from crosstopic.methods.options import SemanticOptions
from crosstopic.methods.space import Floats, Space, unit
from crosstopic.methods.spaces import meaning_space, word_space
from crosstopic.progress import Progress
from crosstopic.text.lexicon import Kind
from crosstopic.text.terms import Terms, count_terms, terms_from_counts
from crosstopic.text.words import Words, split_words

# Unrelated on purpose. Their mean is what the encoder makes of any text at all.
_BACKGROUND = [
    "The bus leaves at nine",
    "Prices rose again last month",
    "She painted the fence green",
    "A history of chess",
    "How do I reset my password?",
    "Two goals in the second half",
    "Rain is expected tomorrow",
    "The court delayed its ruling",
    "A soup of leeks and potatoes",
    "Cheap rooms near the beach",
    "The patient needs more rest",
    "Notes on early sonnets",
    "学校下周开学",
    "这家工厂生产轮胎",
    "Das Konzert wurde verschoben",
    "Les abeilles aiment le thym",
]


class Workspace:
    """Its texts are the collection's distinct ones. Its passages are those texts, then their translations."""

    def __init__(self, collection: Collection, query: str, reader: str) -> None:
        self.reader = reader
        self.rows = len(collection)
        self.distinct = collection.distinct
        self.position = np.array(collection.position)
        self.documents = [collection.documents[row] for row in collection.distinct]
        self.languages = [collection.languages[row] for row in collection.distinct]
        self.failed = [row in collection.untranslated for row in collection.distinct]
        translated = collection.query_translations.values() if query == collection.query else ()
        self.queries = [text for text in dict.fromkeys([query, *translated]) if text]

        self.available = Counter(self.languages)  # how many texts can be had in each language
        for document, language in zip(self.documents, self.languages, strict=True):
            if document.translations:
                self.available.update(document.translations.keys() - {language})
        self.pivot = self._pivot()
        self.passages = [document.passage for document in self.documents]
        self.passage_languages = list(self.languages)
        extra_texts: list[int] = []
        self.in_pivot = np.arange(len(self.documents))  # by text: its passage in the pivot language, or its own
        for language in dict.fromkeys([reader, self.pivot]):
            texts = [
                n
                for n, d in enumerate(self.documents)
                if language in d.translations and self.languages[n] != language
            ]
            if language == self.pivot:
                self.in_pivot[texts] = len(self.passages) + np.arange(len(texts))
            self.passages += [self.documents[n].translations[language] for n in texts]
            self.passage_languages += [language] * len(texts)
            extra_texts += texts
        self.passage_text = np.concatenate([np.arange(len(self.documents)), extra_texts]).astype(np.int64)
        self.term_languages = [self.passage_languages[passage] for passage in self.in_pivot.tolist()]
        self._views: dict[str, Terms] = {}
        self._spaces: dict[tuple[str, str], Space] = {}

    def __len__(self) -> int:
        return len(self.documents)

    def _pivot(self) -> str:
        """The language that most texts can be had in; the reader's if it does nearly as well."""
        own = Counter(self.languages)
        slack = sum(self.failed) + len(self) // 50
        return max(
            sorted(self.available),
            key=lambda code: (
                code != UNDETERMINED,
                self.available[code] + slack * (code == self.reader),
                code == self.reader,
                own[code],
            ),
        )

    @cached_property
    def words(self) -> Words:
        return split_words(self.passages, self.passage_languages)

    @cached_property
    def phrases(self) -> Phrases:
        return find_phrases(self.words)

    @cached_property
    def query_stems(self) -> frozenset[str]:
        return self.stems(self.queries)

    def stems(self, texts: list[str]) -> frozenset[str]:
        """The stems of these words in any of the collection's languages."""
        if not texts:
            return frozenset()
        languages = sorted(set(self.passage_languages))
        words = split_words([Passage("", " ".join(texts))] * len(languages), languages)
        return frozenset(words.stems[stem] for stem in words.stem[words.kind >= Kind.NUMBER].tolist())

    @cached_property
    def terms(self) -> Terms:
        """Each text's terms in the pivot language. The query's words, which every text has, are left out."""
        if all(document.counts for document in self.documents):
            return terms_from_counts([document.counts or {} for document in self.documents])
        terms = count_terms(self.words, self.query_stems)
        return terms if len(self.passages) == len(self) else terms.take(self.in_pivot)

    def view(self, language: str) -> Terms:
        """The term matrix of all texts in one language. A text that cannot be had in it has no terms."""
        if language == self.pivot:
            return self.terms
        if language not in self._views:
            passages = [
                document.passage if own == language else document.translations.get(language, Passage("", ""))
                for document, own in zip(self.documents, self.languages, strict=True)
            ]
            self._views[language] = count_terms(split_words(passages, [language] * len(self)), self.query_stems)
        return self._views[language]

    @cached_property
    def word_space(self) -> Space:
        return word_space(self.terms)

    def space(self, options: Any, progress: Progress) -> Space:
        """Where a method with these options compares texts."""
        if not isinstance(options, SemanticOptions):
            return self.word_space
        key = options.encoder, options.provider
        if options.vectors is None and key in self._spaces:
            return self._spaces[key]
        texts = [d.text for d in self.documents]
        masked = self.masked(texts)
        details = (
            self.terms,
            self.languages,
            self.term_languages,
            list(map(str.__ne__, texts, masked)),
            self.reader,
        )
        if options.vectors is not None:
            return meaning_space(self._own(options.vectors), *details)

        from crosstopic.encoder import embed, load_encoder

        encoder = load_encoder(*key, progress)
        vectors = embed(masked, encoder, progress)
        self._spaces[key] = meaning_space(
            vectors, *details, embed(_BACKGROUND, encoder), getattr(encoder, "gist", None)
        )
        return self._spaces[key]

    def masked(self, texts: list[str]) -> list[str]:
        """Without the query. Left in, an ambiguous word pulls every text towards its commonest meaning."""
        if not self.queries:
            return texts
        spelt = "|".join(map(re.escape, sorted(self.queries, key=len, reverse=True)))
        letter = r"[0-9A-Za-z\u00c0-\u0963]"  # of the scripts from Latin to Devanagari, which have spaces
        query = re.compile(f"(?<!{letter})(?i:{spelt})(?!{letter}) ?")
        return [query.sub("", text).strip() or text for text in texts]

    def _own(self, vectors: Any) -> Floats:
        try:
            matrix = np.asarray(
                np.load(vectors) if isinstance(vectors, str | os.PathLike) else vectors, np.float32
            )
        except (OSError, ValueError, TypeError, EOFError) as error:
            raise CrosstopicError(
                f"The option vectors is not an array of numbers or a .npy file: {error}"
            ) from error
        if matrix.ndim != 2 or len(matrix) != self.rows or not matrix.size or not np.isfinite(matrix).all():
            raise CrosstopicError(
                f"The option vectors needs {self.rows} rows of finite numbers, one per input row; "
                f"its shape is {matrix.shape}."
            )
        return unit(matrix[self.distinct])


_workspaces: WeakKeyDictionary[Collection, dict[tuple[str, str], Workspace]] = WeakKeyDictionary()


def workspace_of(collection: Collection, query: str, reader: str) -> Workspace:
    """The same workspace for as long as the collection lives and the query and language stay."""
    workspace = _workspaces.get(collection, {}).get((query, reader)) or Workspace(collection, query, reader)
    _workspaces[collection] = {(query, reader): workspace}
    return workspace
