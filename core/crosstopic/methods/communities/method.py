"""`semantic` and `fast`: the communities of the neighbour graph that many runs of Leiden agree on."""

from dataclasses import dataclass

import numpy as np

from crosstopic.data.arrays import Ints, Mask
from crosstopic.features.features import Features
from crosstopic.features.space import Space
from crosstopic.methods.communities.landmarks import Landmarks, choose_landmarks
from crosstopic.methods.communities.options import CommunityOptions
from crosstopic.methods.communities.outliers import find_outliers, in_topic_of_a_language
from crosstopic.methods.communities.repairs import Communities, find_communities, k_topics, natural_topics
from crosstopic.methods.contract import Partition, Task
from crosstopic.methods.reshaping import exactly, place_everything, renumbered
from crosstopic.methods.sizes import is_often_repeated, usual_least_size, without_small_clusters
from crosstopic.progress import Progress, silent

_GRANULARITY_STEP = 1.45  # the factor on the number of topics for one press of Fewer or More


@dataclass(frozen=True)
class Precomputed:
    """The part of the work that depends on neither k nor the options, and so is done only once."""

    landmarks: Landmarks
    communities: Communities  # of the landmarks
    is_outlier: Mask  # by text


def precompute(features: Features, seed: int, progress: Progress) -> Precomputed:
    """Finds the communities and the outliers."""
    landmarks = choose_landmarks(features.space, features.corpus.copies, seed, progress, features.scheduler)
    progress("Clustering", 0, 1)
    found = find_communities(landmarks.space, landmarks.rows, seed, progress)
    progress("Finding texts that fit no topic", 0, 1)
    if not features.meaning:
        return Precomputed(landmarks, found, np.zeros(len(features.space), bool))
    neighbours = landmarks.neighbours or found.graphs.neighbours
    return Precomputed(landmarks, found, find_outliers(features.meaning, neighbours, landmarks.texts))


def communities(features: Features, task: Task, options: CommunityOptions) -> Partition:
    """Makes topics of the precomputed communities. With k, every text gets one; without, outliers go to Other."""
    copies = features.corpus.copies
    least = options.min_size or usual_least_size(copies.sum(), task.k)
    if task.k:
        return Partition(_k_topics_of_all(task.k, task.precomputed, least))
    found = _topics_of_all(task.precomputed, least)
    is_spared = is_often_repeated(copies) | in_topic_of_a_language(features.corpus, found)
    found = without_small_clusters(np.where(task.precomputed.is_outlier & ~is_spared, -1, found), copies, least)
    if options.granularity and found.max() >= 0:
        k = _count_after_steps(int(found.max()) + 1, options.granularity, len(found))
        found = renumbered(np.where(found < 0, -1, _k_topics_of_all(k, task.precomputed, least)))
        found = without_small_clusters(found, copies, options.min_size) if options.min_size else found
    return Partition(found)


def divide(space: Space, k: int | None, seed: int) -> Ints:
    """Puts every text in one of k parts, or of as many as are found, and at least two."""
    precomputed = _precompute_for(space, np.ones(len(space), np.int64), seed)
    least = usual_least_size(len(space), k or 0)
    if k:
        return _k_topics_of_all(k, precomputed, least)
    parts = place_everything(renumbered(_topics_of_all(precomputed, least), 2), space)
    return parts if parts.max() > 0 else _k_topics_of_all(2, precomputed, least)


def natural_parts(space: Space, copies: Ints, seed: int) -> Ints:
    """The topics among some texts, however small. A text that is in none gets -1."""
    return _topics_of_all(_precompute_for(space, copies, seed), 1)


def _precompute_for(space: Space, copies: Ints, seed: int) -> Precomputed:
    landmarks = choose_landmarks(space, copies, seed, silent)
    return Precomputed(
        landmarks, find_communities(landmarks.space, landmarks.rows, seed), np.zeros(len(space), bool)
    )


def _topics_of_all(precomputed: Precomputed, least: int) -> Ints:
    return precomputed.landmarks.spread(natural_topics(precomputed.communities, least))


def _k_topics_of_all(k: int, precomputed: Precomputed, least: int) -> Ints:
    landmarks = precomputed.landmarks
    assignments = landmarks.spread(k_topics(min(k, len(landmarks.texts)), precomputed.communities, least))
    return exactly(k, place_everything(renumbered(assignments), landmarks.whole), landmarks.whole)


def _count_after_steps(count: int, steps: int, texts: int) -> int:
    """The number of topics. Each step changes it by at least one, down to two or up to topics of two texts."""
    wanted = (max if steps > 0 else min)(round(count * _GRANULARITY_STEP**steps), count + steps)
    return int(np.clip(wanted, min(count, 2), max(count, texts // 2)))
