"""Running any method, with the checks before it and the rules that hold after it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from crosstopic.corpus.corpus import Corpus
from crosstopic.data.arrays import Ints
from crosstopic.data.clusters import OTHER
from crosstopic.errors import CrosstopicError
from crosstopic.features.features import Features
from crosstopic.methods.contract import Method, Partition, Task
from crosstopic.methods.registry import PAPERS_K
from crosstopic.methods.reshaping import each_alone, exactly
from crosstopic.methods.sizes import is_often_repeated
from crosstopic.methods.validation import run_validated
from crosstopic.progress import Progress
from crosstopic.settings.clustering import Settings


def run_method(
    method: Method, features: Features, settings: Settings, precomputed: Callable[[], Any], progress: Progress
) -> tuple[Partition, Ints]:
    """Return the method's partition and the final assignments, which have exactly k clusters if k is set."""
    texts = len(features.space)
    k = settings.k or (0 if method.finds_k else min(PAPERS_K, texts))
    if texts == 1 or k == 1:
        partition = Partition(np.zeros(texts, np.int64))
    elif method.needs != "meaning" and not features.terms.counts.nnz:
        raise CrosstopicError(
            f"The texts hold only stop words and the query, so {method.name} has nothing to compare."
        )
    else:
        progress("Clustering", 0, 1)
        partition = run_validated(
            method, features, Task(k, settings.seed, progress, precomputed()), settings.options
        )
    assignments = partition.assignments
    if (lost := (assignments < 0) & is_often_repeated(features.corpus.writers)).any():
        assignments = each_alone(lost, assignments)  # a text with many copies is a topic by itself
        partition = replace(partition, topics_are_clusters=False)
    if method.needs != "meaning":
        assignments = np.where(features.corpus.waiting, OTHER, assignments)
    return partition, exactly(k, assignments, features.space) if k else assignments


def check_size(corpus: Corpus, method: Method, k: int | None) -> None:
    """Raise an error before the slow work if the method cannot handle this corpus or this k."""
    texts = len(corpus)
    if method.needs == "meaning" and corpus.documents[0].counts is not None:
        raise CrosstopicError(
            f"A matrix has no text for {method.name} to read. Choose a method on terms, such as rb."
        )
    if k is not None and k > texts:
        raise CrosstopicError(
            f"k is {k}, but the number of distinct texts is only {texts}. Lower `k` or leave it out."
        )
    if method.most_texts and texts > method.most_texts:
        raise CrosstopicError(
            f"{method.name} compares all pairs of texts and takes at most {method.most_texts:,}; there are "
            f"{texts:,}. The methods semantic, fast, rb and direct would fit."
        )
