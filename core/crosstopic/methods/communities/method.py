"""`semantic` and `fast`: the topics of a collection, and the level of their tree that was asked for."""

from dataclasses import dataclass

import numpy as np

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.features import Features
from crosstopic.features.neighbours import Neighbours, nearest_neighbours
from crosstopic.features.space import Space
from crosstopic.methods.communities.ensemble import build_ensemble, consensus
from crosstopic.methods.communities.graphs import CLOSEST_NEIGHBOURS, build_graphs
from crosstopic.methods.communities.landmarks import Landmarks, choose_landmarks
from crosstopic.methods.communities.meanings import top_level
from crosstopic.methods.communities.options import CommunityOptions
from crosstopic.methods.communities.outliers import closeness_to_neighbours, find_outliers, in_topic_of_a_language
from crosstopic.methods.communities.repairs import separate_repeated_texts, separate_unrelated_parts
from crosstopic.methods.communities.tree import cut, subtopics
from crosstopic.methods.contract import Partition, Task
from crosstopic.methods.reshaping import renumbered
from crosstopic.methods.sizes import is_often_repeated, usual_least_size, without_small_clusters
from crosstopic.progress import Progress

# On the number of topics, by presses of More or Fewer. The last reaches single stories.
_GRANULARITY_FACTORS = 1, 1.5, 3, 8
_SMALLEST_ASPECT = 3  # texts; any topic has pairs
_FEWEST_WITH_ASPECTS = 12  # texts; a smaller topic is read at a glance


@dataclass(frozen=True)
class Precomputed:
    """The part of the work that depends on neither k nor the options, and so is done only once."""

    landmarks: Landmarks
    groups: Ints  # by landmark, however small they are
    closeness: Floats  # by text: to its closest neighbours


def precompute(features: Features, seed: int, progress: Progress) -> Precomputed:
    """Return a subject's meanings, or else the communities of the neighbour graph, and what shows outliers."""
    landmarks = choose_landmarks(features.space, features.corpus.writers, seed, progress, features.scheduler)
    progress("Clustering", 0, 1)
    if features.meaning and features.subject:
        neighbours = nearest_neighbours(landmarks.space, CLOSEST_NEIGHBOURS)
        groups = top_level(landmarks.space, features.meaning.uncentred(landmarks.texts), neighbours)
    else:
        languages = [features.corpus.languages[text] for text in landmarks.texts.tolist()]
        groups, neighbours = _communities(landmarks.space, languages, seed, progress)
    is_repeated = is_often_repeated(features.corpus.writers)[landmarks.texts]
    groups = separate_repeated_texts(renumbered(groups, 2), landmarks.space, is_repeated)
    progress("Finding texts that fit no topic", 0, 1)
    if not features.meaning:
        return Precomputed(landmarks, groups, np.ones(len(features.space)))
    closeness = closeness_to_neighbours(features.meaning, landmarks.neighbours or neighbours, landmarks.texts)
    return Precomputed(landmarks, groups, closeness)


def communities(features: Features, task: Task, options: CommunityOptions) -> Partition:
    """Return a level of the tree of topics. With k, every text gets a topic; without, outliers go to Other."""
    writers = features.corpus.writers
    least = options.min_size or usual_least_size(writers.sum())
    landmarks, groups = task.precomputed.landmarks, task.precomputed.groups
    rows = np.bincount(groups + 1, landmarks.rows)[groups + 1]
    found = landmarks.spread(renumbered(np.where(rows >= least, groups, -1)))
    is_spared = is_often_repeated(writers) | in_topic_of_a_language(features.corpus, found)

    def without_outliers(clusters: Ints, is_deep: bool) -> Ints:
        is_outlier = find_outliers(task.precomputed.closeness, is_deep) & ~is_spared
        return without_small_clusters(np.where(is_outlier, -1, clusters), writers, least)

    level = topics = without_outliers(found, is_deep=False)
    if task.k:
        return Partition(cut(topics, task.k, features.space))
    if options.granularity and topics.max() >= 0:
        k = _count_after_steps(int(topics.max()) + 1, options.granularity, int((topics >= 0).sum()))
        level = np.where(topics < 0, -1, cut(topics, k, features.space, may_be_fewer=True))
        level = without_outliers(level, is_deep=options.granularity > 1)
    has_subject = features.meaning and features.subject
    return Partition(level, aspects=_aspects(level, topics, features.space) if has_subject else None)


def divide(topic: Space, k: int | None) -> Ints:
    """Return the tree's level beneath a topic: k parts, or as many as are found, and at least two."""
    if not k and (parts := subtopics(topic)).max() > 0:
        return parts
    return cut(np.zeros(len(topic), np.int64), k or 2, topic)


def _communities(space: Space, languages: list[str], seed: int, progress: Progress) -> tuple[Ints, Neighbours]:
    graphs = build_graphs(space)
    agreed = renumbered(consensus(build_ensemble(space, graphs, seed, progress)), 2)
    return separate_unrelated_parts(agreed, space, languages, graphs, seed), graphs.neighbours


def _aspects(level: Ints, topics: Ints, space: Space) -> Ints:
    """Return each text's sub-topic beneath a level of the tree, or -1. A cluster has at least two, or none."""
    parts, aspects = np.full((2, len(topics)), -1)
    for topic in np.flatnonzero(np.bincount(topics + 1)[1:] >= _FEWEST_WITH_ASPECTS):
        texts = np.flatnonzero(topics == topic)
        parts[texts] = renumbered(subtopics(space.take(texts)), _SMALLEST_ASPECT)
    for cluster in range(level.max() + 1):
        texts = level == cluster
        beneath = renumbered(topics[texts] if np.ptp(topics[texts]) else parts[texts])
        if beneath.max() > 0:
            aspects[texts] = np.where(beneath < 0, -1, beneath + aspects.max() + 1)
    return aspects


def _count_after_steps(count: int, steps: int, texts: int) -> int:
    """The number of topics. Each step changes it by at least one, down to two or up to topics of two texts."""
    factor = _GRANULARITY_FACTORS[abs(steps)]
    wanted = max(round(count * factor), count + steps) if steps > 0 else min(round(count / factor), count + steps)
    return int(np.clip(wanted, min(count, 2), max(count, texts // 2)))
