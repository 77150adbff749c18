"""Texts that belong with nothing else in the collection."""

from math import isqrt

import numpy as np
from numpy.typing import NDArray

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.embeddings import Meaning
from crosstopic.features.features import Features
from crosstopic.features.neighbours import Neighbours
from crosstopic.features.space import FEW_TEXTS
from crosstopic.threads import cores, in_threads

# Closeness is 0 for unrelated texts and 1 for equal ones. A stray is far in itself and for its collection.
_CLOSE, _BELOW_THE_MEDIAN = 0.35, 0.15
_BONUS_FOR_THE_QUERY = 0.1
_WORD_SHARE = 0.5  # of the similarity that comes from shared words
_MOST_NEIGHBOURS = 10
_OF_THE_LANGUAGE, _OF_THE_CLUSTER = 0.6, 0.8  # the shares that make a cluster a language's own topic
_BLOCK = 500


def find_strays(meaning: Meaning, neighbours: Neighbours, among: Ints) -> NDArray[np.bool_]:
    """Judged on the encoder's own vectors: centring removes just what off-topic texts lack."""
    texts = len(neighbours.index)
    if texts < FEW_TEXTS:
        return np.zeros(texts, bool)
    cosines = _to_the_nearest(meaning, neighbours, among, min(isqrt(texts) // 2 + 1, _MOST_NEIGHBOURS))
    closeness = (cosines - meaning.baseline) / max(1 - meaning.baseline, 1e-6)
    closeness += _BONUS_FOR_THE_QUERY * meaning.has_query
    return closeness < min(_CLOSE, np.median(closeness) - _BELOW_THE_MEDIAN)


def _to_the_nearest(meaning: Meaning, neighbours: Neighbours, among: Ints, count: int) -> Floats:
    """Each text's mean similarity to its `count` nearest, which are sought among twice as many neighbours."""
    theirs = meaning.vectors[among].astype(np.float32)

    def of_block(start: int) -> Floats:
        rows = slice(start, start + _BLOCK)
        candidates = theirs[neighbours.index[rows, : 2 * count]]
        cosines = np.einsum("ij,ikj->ik", meaning.vectors[rows].astype(np.float32), candidates)
        similarities = cosines + _WORD_SHARE * neighbours.by_words[rows, : 2 * count]
        return np.asarray(np.sort(similarities, axis=1)[:, -count:].mean(axis=1))

    return np.concatenate(list(in_threads(of_block, range(0, len(meaning.vectors), _BLOCK), cores())))


def in_lone_topic(features: Features, assignments: Ints) -> NDArray[np.bool_]:
    """The members of clusters that hold most of a foreign language's texts and little else.

    Such texts are far from all others, as strays are. But they may be a topic that only their language talks
    about, which the reader could not find by skimming Other.
    """
    spared, languages = np.zeros(len(assignments), bool), np.array(features.corpus.languages)
    for language in set(features.corpus.languages) - {features.corpus.reader}:
        own = languages == language
        members = assignments == np.bincount(assignments[own] + 1).argmax() - 1
        if (own & members).sum() >= max(_OF_THE_LANGUAGE * own.sum(), _OF_THE_CLUSTER * members.sum()):
            spared |= own & members
    return spared
