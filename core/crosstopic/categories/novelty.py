"""Finding what a new period has that the earlier one had not.

The earlier examples and the new texts are compared in one space. Where both periods have a subject, their texts
mix. A subject is new where the new texts are nearly alone, unless the classifier takes them for an old topic.
"""

from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from crosstopic.categories.examples import NEAREST, Recogniser, Texts
from crosstopic.categories.spaces import Graph, links_of
from crosstopic.data.arrays import Floats, Ints, Mask
from crosstopic.data.baseline import EARLIER_RATE
from crosstopic.data.clusters import OTHER
from crosstopic.features.neighbours import even_sample, nearest_neighbours
from crosstopic.features.nuisance import without_languages
from crosstopic.features.space import Space, unit
from crosstopic.methods.reshaping import renumbered
from crosstopic.progress import Progress

_NEIGHBOURS = 10
_GRAM_WEIGHT = 0.5  # beside the embeddings
_MAX_IN_TREE = 4000  # texts; the others follow their nearest
_PENALTY = 1.5  # the log-likelihood that a new topic must gain, beyond the BIC's term
_MAX_DISTANCE = 0.7  # cosine distance; two groups that are further apart are two topics
_FEWEST_ROWS = 3
# A group with this mean strength for an old topic belongs to it. Less will do if the topic is twice as large.
_MIN_STRENGTH = 0.95
_MIN_STRENGTH_OF_A_PART = 0.7
_DISTANCE_WEIGHT = 0.5  # of a text's distance from the examples, beside the excess of new texts around it
_MAX_NOVELTY = 0.28  # of their sum; about one in twenty texts of an unchanged stream has more


@dataclass(frozen=True, eq=False)
class Novelty:
    """One entry for each new text."""

    topics: Ints  # the number of its new topic, or -1
    is_unfamiliar: Mask  # it is among new texts or far from the old ones, whether or not it has a new topic


def find_novelty(
    recogniser: Recogniser, texts: Texts, copies: Ints, strength: Floats, progress: Progress
) -> Novelty:
    """Return the new topics, and the texts that should get no old one.

    `strength` is (texts, old topics): 1 for a text that scores as high as the topic's own examples.
    """
    both, old = recogniser.examples.texts + texts, len(recogniser.examples.texts)
    vectors = without_languages(both.vectors - both.vectors.mean(axis=0), both.languages)
    space = Space(unit(vectors), recogniser.grams(both) * np.float32(_GRAM_WEIGHT**0.5))
    graph = Graph(space, links_of(space, min(_NEIGHBOURS, len(space) // 6), progress))
    topics = _new_groups(graph, np.concatenate([np.zeros(old), np.sqrt(copies)]), progress)[old:]
    novelty = _excess_of_new(graph, old) + _DISTANCE_WEIGHT * _distance_from_old(space, old, progress)
    is_unfamiliar = (novelty[old:] > _MAX_NOVELTY) & (strength.max(axis=1, initial=0) < 1)
    expected = recogniser.examples.has_topic[:, : strength.shape[1]].mean(axis=0) * len(texts)
    for number in range(topics.max() + 1):
        members = topics == number
        least = np.where(2 * members.sum() < expected, _MIN_STRENGTH_OF_A_PART, _MIN_STRENGTH)
        if (strength[members].mean(axis=0) >= least).any():
            topics[members], is_unfamiliar[members] = OTHER, False
        elif copies[members].sum() < _FEWEST_ROWS:
            topics[members] = OTHER
    return Novelty(renumbered(topics), is_unfamiliar)


def _excess_of_new(graph: Graph, old: int) -> Floats:
    """Return how far the share of new texts among each text's neighbours' neighbours exceeds that among all."""
    is_new = np.arange(len(graph.space)) >= old
    share = is_new.mean()
    return np.asarray(
        graph.links @ (graph.links @ (is_new - share)) / max(1 - share, (share * (1 - share)) ** 0.5)
    )


def _distance_from_old(space: Space, old: int, progress: Progress) -> Floats:
    """Return how much closer each text's nearest old texts are to other old texts than the text itself is."""
    if old <= NEAREST:
        return np.zeros(len(space))
    nearest = nearest_neighbours(space, NEAREST, np.arange(old), progress)
    closeness = nearest.similarity.mean(axis=1)
    return np.asarray(closeness[nearest.index].mean(axis=1) - closeness)


def _new_groups(graph: Graph, weights: Floats, progress: Progress) -> Ints:
    """Return each text's group, or -1. `weights` are 0 for the old texts.

    It is a tree-based scan statistic (Kulldorff et al. 2003). The tree is built without regard to the period, so
    that chance alone seldom gives it a branch of only new texts.
    """
    vectors = unit(graph.smoothed(graph.space.meaning if graph.space.has_meaning else graph.space.sketch(512)))
    sample = even_sample(np.arange(len(vectors)), _MAX_IN_TREE)
    is_new = weights[sample] > 0
    if not 0 < (share := is_new.mean()) < 1:
        return np.full(len(vectors), OTHER)
    if_new = share / (share + EARLIER_RATE * (1 - share))  # the share of new texts in a new subject
    gains = np.where(is_new, weights[sample] * np.log(if_new / share), np.log((1 - if_new) / (1 - share)))
    distances = squareform((1 - vectors[sample] @ vectors[sample].T).clip(0), checks=False)
    groups = _best_branches(linkage(distances, "average"), gains, _PENALTY + np.log(len(sample)) / 2)
    if len(sample) == len(vectors):
        return groups
    nearest = nearest_neighbours(Space(vectors, graph.space.words[:, :0]), 1, sample, progress).index[:, 0]
    nearest[sample] = np.arange(len(sample))
    return np.asarray(groups[nearest])


def _best_branches(tree: Floats, gains: Floats, cost: float) -> Ints:
    """Return each leaf's branch, or -1: the disjoint branches with the highest sum of gains less `cost` each."""
    leaves, children = len(gains), tree[:, :2].astype(np.int64)
    totals = np.concatenate([gains, np.zeros(len(tree))])
    best, is_taken = (totals - cost).clip(0), totals > cost
    for node, pair, distance in zip(range(leaves, len(totals)), children, tree[:, 2], strict=True):
        totals[node], best[node] = totals[pair].sum(), best[pair].sum()
        if distance < _MAX_DISTANCE and totals[node] - cost > best[node]:
            best[node], is_taken[node] = totals[node] - cost, True
    branch = np.where(is_taken, np.arange(len(totals)), OTHER)
    for node in reversed(range(leaves, len(totals))):
        if branch[node] >= 0:
            branch[children[node - leaves]] = branch[node]
    return renumbered(branch[:leaves])
