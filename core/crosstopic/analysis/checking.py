"""The checked shares of an analysis. They are of input rows, so a row is checked once all its points are."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crosstopic.analysis.analysis import Analysis
from crosstopic.analysis.answering import AnswerTable
from crosstopic.categories.shares import TopicRows, checked_share
from crosstopic.data.arrays import Floats, Mask
from crosstopic.data.classifier import CheckedShare, Topic


def checked_shares(
    analysis: Analysis, topics: Sequence[Topic], scores: Floats, predicted: Mask, answers: AnswerTable
) -> dict[int, CheckedShare]:
    """Return, by id, the shares of the topics for which enough random rows were checked.

    `scores` and `predicted` are (documents, topics), and are not taught by a document's own answer.
    """
    if not answers.is_check.any():
        return {}
    corpus, lines = analysis.features().corpus, answers.of_document
    is_asked = np.pad(answers.was_asked & answers.is_by_person[:, None], [(0, 1), (0, 0)])[lines]
    is_checked = np.zeros(len(lines), bool)
    is_checked[answers.rows] = answers.is_check

    def of_any_point(of_documents: NDArray[Any]) -> NDArray[Any]:
        if not analysis.collection.is_split:
            return of_documents
        of_rows = np.zeros((analysis.size, *of_documents.shape[1:]), of_documents.dtype)
        np.maximum.at(of_rows, analysis.collection.source_rows, of_documents)
        return of_rows

    is_known = ~of_any_point(~is_asked & (corpus.position >= 0)[:, None])
    has_topic = of_any_point(is_asked & answers.has_topic[lines])
    is_sampled = is_known & of_any_point(is_checked)[:, None]
    matrices = zip(
        of_any_point(scores).T, of_any_point(predicted).T, is_known.T, has_topic.T, is_sampled.T, strict=True
    )
    shares = (checked_share(TopicRows(*columns)) for columns in matrices)
    return {topic.id: share for topic, share in zip(topics, shares, strict=True) if share}
