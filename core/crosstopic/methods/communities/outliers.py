"""Texts that belong with nothing else in the collection."""

import numpy as np

from crosstopic.corpus.corpus import Corpus
from crosstopic.data.arrays import Floats, Ints, Mask
from crosstopic.features.embeddings import Meaning
from crosstopic.features.neighbours import Neighbours
from crosstopic.features.space import FEW_TEXTS
from crosstopic.methods.communities.graphs import CLOSEST_NEIGHBOURS

# Closeness is 0 for unrelated texts and 1 for equal ones. An outlier is under both limits.
OUTLIER_CLOSENESS = 0.35  # alone, this would empty a collection of loose topics
OUTLIER_MARGIN = 0.25  # below the median; alone, this would cut the edges off tight topics


def find_outliers(closeness: Floats, is_deep: bool) -> Mask:
    """By text: whether its closest neighbours are far away.

    Deep in the tree no margin is left, since a headline that fits a broad section may share its story with none.
    """
    return closeness < min(OUTLIER_CLOSENESS, float(np.median(closeness)) - (0 if is_deep else OUTLIER_MARGIN))


def closeness_to_neighbours(meaning: Meaning, neighbours: Neighbours, among: Ints) -> Floats:
    """By text: how close its closest neighbours are, or 1 if that cannot be told. They are indices into `among`.

    The embeddings are taken uncentred, because centring removes just what off-topic texts lack.
    """
    if len(neighbours.index) < FEW_TEXTS:
        return np.ones(len(neighbours.index))
    similarities = [
        np.einsum("ij,ij->i", meaning.vectors, meaning.vectors[among[column]], dtype=np.float32)
        for column in neighbours.index[:, :CLOSEST_NEIGHBOURS].T
    ]
    similarity = np.mean(similarities, axis=0) + neighbours.by_words[:, :CLOSEST_NEIGHBOURS].mean(axis=1)
    return (similarity - meaning.baseline) / max(1 - meaning.baseline, 1e-6)


def in_topic_of_a_language(corpus: Corpus, assignments: Ints) -> Mask:
    """By text: whether its language is foreign and a minority, and mostly has clusters to itself, as here.

    Such texts are far from all others, as outliers are. But they may be topics that only their language speaks
    of, which the reader could not find by skimming Other.
    """
    is_spared, languages = np.zeros(len(assignments), bool), np.array(corpus.languages)
    for language in set(corpus.languages) - {corpus.reader}:
        own = languages == language
        is_its_cluster = 2 * np.bincount(assignments + 1, own) > np.bincount(assignments + 1)
        apart = own & is_its_cluster[assignments + 1]
        if own.mean() < 1 / 2 < apart.sum() / own.sum():
            is_spared |= apart
    return is_spared
