"""Searches the samples or the user's own documents, with no network."""

from dataclasses import replace
from typing import Any

import numpy as np

from crosstopic.data.documents import Passage
from crosstopic.reading import as_documents
from crosstopic.reading.samples import sample
from crosstopic.sources.contract import Page
from crosstopic.sources.settings import Access
from crosstopic.text.detection import languages_of
from crosstopic.text.lexicon import Kind
from crosstopic.text.words import split_words
from crosstopic_samples import SEARCHES

_K1 = 1.2  # BM25: how quickly the repeats of a word stop adding to the score
_B = 0.75  # BM25: how strongly scores are normalised by length


class Files:
    identity = ""

    def __init__(self, access: Access) -> None:
        given = None if access.documents is None else as_documents(access.documents)
        self._documents = [document for name in SEARCHES for document in sample(name)] if given is None else given
        self._languages = languages_of(
            [document.passage for document in self._documents], [document.language for document in self._documents]
        )

    def page(self, query: str, language: str, wanted: int, position: Any) -> Page:
        """Return the texts in this language that match the query, ranked by BM25.

        Their translations are searched too, so the query does not need to be translated.
        """
        documents = [d for d, own in zip(self._documents, self._languages, strict=True) if own == language]
        scores = np.zeros(len(documents))
        for code in sorted({language, *(code for document in documents for code in document.translations)}):
            passages = [
                d.passage if code == language else d.translations.get(code, Passage("", "")) for d in documents
            ]
            scores = np.maximum(scores, _bm25(query, passages, code))
        best = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]
        return Page([replace(documents[row], language=language) for row in best.tolist()])


def _bm25(query: str, passages: list[Passage], language: str) -> np.ndarray:
    """Return each passage's BM25 score, or 0 if it lacks any of the query's words."""
    texts = len(passages)
    words = split_words([*passages, Passage("", query)], [language] * (texts + 1))
    lengths = np.bincount(words.passage, minlength=texts + 1)[:texts]
    norms = _K1 * (1 - _B + _B * lengths * texts / max(lengths.sum(), 1))
    scores, has_all = np.zeros(texts), np.ones(texts, bool)
    for stem in set(words.stem[(words.passage == texts) & (words.kind >= Kind.NUMBER)].tolist()):
        counts = np.bincount(words.passage[words.stem == stem], minlength=texts + 1)[:texts]
        document_frequency = np.count_nonzero(counts)
        scores += (
            np.log1p((texts - document_frequency + 0.5) / (document_frequency + 0.5))
            * counts
            * (_K1 + 1)
            / (counts + norms)
        )
        has_all &= counts > 0
    if has_all.all() and not scores.any():  # a query of stop words, such as "The Who"
        return np.array([query.casefold() in passage.text.casefold() for passage in passages], float)
    return scores * has_all
