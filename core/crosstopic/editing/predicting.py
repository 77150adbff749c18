"""Giving later texts a result's topics, each text by itself."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from crosstopic.categories.deciding import category_mask, decide, with_first_choice
from crosstopic.categories.examples import Texts
from crosstopic.corpus.duplicates import find_duplicates
from crosstopic.corpus.non_answers import find_non_answers
from crosstopic.data.arrays import Floats, Ints
from crosstopic.data.clusters import OTHER
from crosstopic.data.documents import Document, ResultSet
from crosstopic.editing.earlier_period import EarlierPeriod, earlier_period
from crosstopic.editing.later_texts import texts_alone
from crosstopic.errors import CrosstopicError
from crosstopic.features.embeddings import own_vectors
from crosstopic.progress import silent
from crosstopic.reading import as_documents
from crosstopic.reading.columns import NO_WORDS
from crosstopic.result import Result
from crosstopic.settings.reading import Reading
from crosstopic.threads import one_blas_thread
from crosstopic.translation import take_translator

_SEEN_SCORE = 0.5  # at least, for a topic that the very same text had before


@one_blas_thread()
def predict(result: Result, documents: Any, translator: Any = None, vectors: Any = None) -> tuple[Ints, Floats]:
    """Return each row's topic id or -1, and its probability for each of the result's clusters, by ascending id.

    No new topics are formed, and a row's topic does not depend on the other rows.
    """
    rows, ids = _rows_even_without_words(result, documents), sorted(cluster.id for cluster in result.clusters)
    first, probabilities = np.full(len(rows), OTHER), np.zeros((len(rows), len(ids)), np.float32)
    # A further row with words keeps a batch of nothing but "n/a" from being taken for texts.
    set_aside = find_non_answers([*rows, Document(snippet="words")], result.settings)
    if not (
        said := [row for row, text in enumerate(find_duplicates(rows)[1]) if text >= 0 and row not in set_aside]
    ):
        return first, probabilities
    own = None if vectors is None else own_vectors(vectors, len(rows))[said]
    documents = [rows[row] for row in said]
    texts = texts_alone(result, documents, own, take_translator(translator, {})[0], silent)
    earlier = earlier_period(result, silent)
    guess, _ = guess_from_examples(earlier, texts, earlier.same_documents(documents))
    columns, _ = decide(guess, category_mask(earlier.topics))
    first[said] = np.array([*(topic.id for topic in earlier.topics), OTHER])[columns]
    probabilities[said] = guess[:, [earlier.columns[id] for id in ids]]
    return first, probabilities


def guess_from_examples(earlier: EarlierPeriod, texts: Texts, same: Ints) -> tuple[Floats, Floats]:
    """Return the (texts, earlier topics) probabilities, and the raw scores, which are also of the sub-topics.

    `same` is each text's earlier document with the same words, or -1. Such a text stays where the user left it.
    """
    recogniser, count = earlier.recogniser, len(earlier.topics)
    scores = recogniser.scores(texts)
    seen = np.flatnonzero(same >= 0)
    scores[seen] = earlier.has_topic[same[seen]]
    if not count:
        return scores, scores
    own = scores[:, :count].clip(0, 1)
    has_any = (scores[:, :count].sum(axis=1) / recogniser.typical_total(count)).clip(0, 1)
    share = own.max(axis=1) / own.sum(axis=1).clip(1e-9)
    guess = with_first_choice(own, own.argmax(axis=1), has_any * (1 + share) / 2)
    is_typical = (scores >= recogniser.typical_scores)[:, :count].any(axis=1)
    guess[recogniser.outliers(texts) & ~is_typical] = 0

    column_of_id = {OTHER: count} | earlier.columns
    guess[seen] = np.where(earlier.has_topic[same[seen], :count], _SEEN_SCORE, 0)
    for text, row in zip(seen, same[seen], strict=True):
        if (column := column_of_id[earlier.result.assignments[row]]) < count:
            guess[text, column] = max(earlier.result.confidence[row], _SEEN_SCORE + 0.01)
    return guess, scores


def rows_like(result: Result, documents: Any, choices: Mapping[str, Any]) -> ResultSet:
    """Return the documents, read by the same columns as the result's own unless the choices say otherwise."""
    return as_documents(documents, Reading.of(choices), like=result.collection.reading)


def _rows_even_without_words(result: Result, documents: Any) -> list[Document]:
    try:
        return rows_like(result, documents, {})
    except CrosstopicError as error:
        if str(error) != NO_WORDS:
            raise
        return [Document()] * len(documents)


def checked_result(result: Result) -> Result:
    if not isinstance(result, Result):
        raise CrosstopicError("New texts are assigned to a result. Give that first, and then the texts.")
    return result
