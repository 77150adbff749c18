"""`semantic` and `fast`: the communities of the neighbour graph that many runs of Leiden agree on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from crosstopic.data.arrays import Ints
from crosstopic.features.features import Features
from crosstopic.features.space import Space
from crosstopic.methods.communities import outliers
from crosstopic.methods.communities.groups import merged, unlinked_groups
from crosstopic.methods.communities.landmarks import Landmarks, choose_landmarks
from crosstopic.methods.communities.options import CommunityOptions
from crosstopic.methods.communities.topics import Communities, find_communities, k_topics, natural_topics
from crosstopic.methods.contract import Partition, Task
from crosstopic.methods.reshaping import exactly, place_everything, renumbered
from crosstopic.methods.sizes import is_often_repeated, usual_least_size, without_crumbs
from crosstopic.progress import Progress, silent

_MOST_RESULTS = 500
_ONE_SUBJECT = 0.85  # the relatedness from which two groups are about the same
_A_HANDFUL, _ALIKE = 10, 0.28  # so few texts have no communities, and are grouped from this mean similarity
_ONE_ASPECT, _FEWEST_ASPECTS = 0.25, 12  # the least relatedness, and a number of topics that needs no joining
_STEP = 1.45  # the factor on the number of clusters for one step of granularity


@dataclass(frozen=True)
class Survey:
    """All that depends on neither k nor the options."""

    landmarks: Landmarks
    communities: Communities  # of the landmarks
    strays: NDArray[np.bool_]


def communities(features: Features, task: Task, options: CommunityOptions) -> Partition:
    copies = features.corpus.copies
    least = options.min_size or usual_least_size(copies.sum(), task.k)
    if task.k:
        return Partition(_into(task.k, task.survey, least))
    found = _natural(task.survey, least, _are_search_results(features))
    is_stray = task.survey.strays & ~outliers.in_lone_topic(features, found) & ~is_often_repeated(copies)
    found = without_crumbs(np.where(is_stray, -1, found), copies, least)
    if features.corpus.sources and features.meaning:
        found = _as_aspects(found, features.space)
    if options.granularity and found.max() >= 0:
        k = _stepped(int(found.max()) + 1, options.granularity, len(found))
        found = renumbered(np.where(found < 0, -1, _into(k, task.survey, least)))
        found = without_crumbs(found, copies, options.min_size) if options.min_size else found
    return Partition(found)


def survey(features: Features, seed: int, progress: Progress) -> Survey:
    landmarks = choose_landmarks(features.space, features.corpus.copies, seed, progress, features.scheduler)
    progress("Clustering", 0, 1)
    found = find_communities(landmarks.space, landmarks.rows, seed, progress)
    progress("Finding texts that fit no topic", 0, 1)
    if not features.meaning:
        return Survey(landmarks, found, np.zeros(len(features.space), bool))
    neighbours = landmarks.neighbours or found.graphs.neighbours
    return Survey(landmarks, found, outliers.find_strays(features.meaning, neighbours, landmarks.texts))


def divide(space: Space, k: int | None, seed: int) -> Ints:
    """Every text in one of k parts, or of as many as are found, and at least two."""
    surveyed = _survey_of(space, np.ones(len(space), np.int64), seed)
    least = usual_least_size(len(space), k or 0)
    if k:
        return _into(k, surveyed, least)
    parts = place_everything(renumbered(_natural(surveyed, least), 2), space)
    return parts if parts.max() > 0 else _into(2, surveyed, least)


def natural_parts(space: Space, copies: Ints, least: int, seed: int) -> Ints:
    """The topics among some texts, each of at least `least` rows. There may be one, or none."""
    if len(space) == 1:
        return without_crumbs(np.zeros(1, np.int64), copies, least)
    surveyed = _survey_of(space, copies, seed)
    found = surveyed.communities
    if len(space) <= _A_HANDFUL:
        whole = merged(found.groups(np.arange(len(space))), lambda g: g.likeness, _ALIKE)
    else:
        whole = merged(found.groups(natural_topics(found, 1)), lambda g: g.relatedness, _ONE_SUBJECT)
    return without_crumbs(surveyed.landmarks.spread(whole.of_text), copies, least)


def _survey_of(space: Space, copies: Ints, seed: int) -> Survey:
    landmarks = choose_landmarks(space, copies, seed, silent)
    return Survey(landmarks, find_communities(landmarks.space, landmarks.rows, seed), np.zeros(len(space), bool))


def _as_aspects(found: Ints, space: Space) -> Ints:
    """Points are short, and fall into many narrow topics: each dish, or rude and kind staff. Related ones join."""
    groups = unlinked_groups(found, space.zoom(np.arange(len(space))))
    return merged(groups, lambda g: g.relatedness, _ONE_ASPECT, _FEWEST_ASPECTS).of_text


def _are_search_results(features: Features) -> bool:
    """There a topic is one meaning of the query, and close-knit. Elsewhere a loose cluster is a broad topic."""
    meaning = features.meaning
    return bool(meaning and len(meaning.vectors) <= _MOST_RESULTS and 2 * meaning.has_query.mean() > 1)


def _natural(survey: Survey, least: int, of_a_query: bool = False) -> Ints:
    return survey.landmarks.spread(natural_topics(survey.communities, least, of_a_query))


def _into(k: int, survey: Survey, least: int) -> Ints:
    landmarks = survey.landmarks
    assignments = landmarks.spread(k_topics(min(k, len(landmarks.texts)), survey.communities, least))
    return exactly(k, place_everything(renumbered(assignments), landmarks.whole), landmarks.whole)


def _stepped(count: int, steps: int, texts: int) -> int:
    """Each step changes the count by at least one, down to two topics or up to topics of two texts."""
    wanted = (max if steps > 0 else min)(round(count * _STEP**steps), count + steps)
    return int(np.clip(wanted, min(count, 2), max(count, texts // 2)))
