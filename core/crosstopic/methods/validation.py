"""Running a method and validating what it returns, so that a bug in a method gives a clear error."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from crosstopic.data.arrays import Ints
from crosstopic.data.clusters import OTHER
from crosstopic.errors import CrosstopicError
from crosstopic.features.features import Features
from crosstopic.methods.contract import Method, Partition, Task
from crosstopic.registry import imported
from crosstopic.settings.declaration import parsed


def run_validated(method: Method, features: Features, task: Task, options: Mapping[str, Any]) -> Partition:
    """Run the method with these values of its options, and return its partition after validation."""
    returned = imported(method.function, __package__)(features, task, parsed(method.options, options))
    return _validated(method.name, returned, len(features.space))


def _validated(method: str, returned: Any, texts: int) -> Partition:
    """Return the partition with lists as arrays, negative numbers as Other, and clusters numbered without gaps."""
    try:
        partition = returned if isinstance(returned, Partition) else Partition(returned)
        partition = _with_scores(replace(partition, assignments=_numbers(partition.assignments, texts)))
    except ValueError as error:
        raise CrosstopicError(f"The method {method} returned no valid partition: {error}") from error
    if isinstance(partition.notices, str):
        partition = replace(partition, notices=(partition.notices,))
    if partition.topics_are_clusters:  # the cluster numbers are indices of the scores, so they must not change
        return partition
    used = np.union1d(partition.assignments, [OTHER])
    return replace(partition, assignments=np.searchsorted(used, partition.assignments) + OTHER)


def _numbers(assignments: Any, texts: int) -> Ints:
    numbers = np.asarray(assignments)
    if numbers.shape != (texts,):
        found = f"the shape {numbers.shape}" if numbers.ndim else type(assignments).__name__
        raise ValueError(f"it needs one cluster number for each of the {texts} distinct texts, and gave {found}.")
    if numbers.dtype.kind not in "biuf" or not np.isfinite(numbers).all() or (numbers % 1).any():
        raise ValueError("clusters are whole numbers from 0, and Other is -1.")
    return np.maximum(numbers.astype(np.int64), OTHER)


def _with_scores(partition: Partition) -> Partition:
    if partition.document_scores is None:
        return partition
    scores, texts = np.asarray(partition.document_scores), len(partition.assignments)
    if scores.ndim != 2 or len(scores) != texts:
        raise ValueError(f"its document scores need the shape ({texts}, topics), and have {scores.shape}.")
    topics = scores.shape[1]
    if partition.topics_are_clusters and partition.assignments.max() >= topics:
        raise ValueError(f"its topics are its clusters, but it has scores for only {topics}.")
    words = {language: (terms, np.asarray(own)) for language, (terms, own) in partition.word_scores.items()}
    for terms, own in words.values():
        if own.shape != (wanted := (topics, terms.counts.shape[1])):
            raise ValueError(f"its word scores need the shape {wanted}, and have {own.shape}.")
    return replace(partition, document_scores=scores, word_scores=words)
