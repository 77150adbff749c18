"""`semantic` and `fast`: the communities of the neighbour graph that many runs of Leiden agree on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from crosstopic.methods import strays
from crosstopic.methods.contract import Features, Partition, Task
from crosstopic.methods.ensemble import Ensemble, build_ensemble, consensus
from crosstopic.methods.neighbours import nearest_neighbours
from crosstopic.methods.options import FastOptions
from crosstopic.methods.reshaping import exactly, place_everything, renumbered
from crosstopic.methods.space import Floats, Space, membership
from crosstopic.progress import Progress, silent
from crosstopic.text.terms import row_of_entries
from crosstopic.text.words import Ints

_FEWEST_LANDMARKS, _LANDMARKS_PER_ROOT = 5000, 35
_SAME_TOPIC = 0.02
_STEP = 1.45  # the factor on the number of clusters for one step of granularity


@dataclass(frozen=True)
class _Survey:
    """All that does not depend on k."""

    landmarks: Ints  # the texts that are clustered directly: all of them, or a sample of a large input
    space: Space  # of the landmarks
    ensemble: Ensemble
    ties: sparse.csr_array | None  # (texts, landmarks): how the texts of a large input follow the landmarks
    strays: NDArray[np.bool_]


def communities(features: Features, task: Task, options: FastOptions) -> Partition:
    return Partition(find_communities(features.space, task.k, task.seed, options.granularity, task.progress))


def find_communities(space: Space, k: int, seed: int, granularity: int = 0, progress: Progress = silent) -> Ints:
    """With k, every text is in one of exactly k clusters. With k = 0 the number is found, and strays are -1."""
    if seed not in space.memo:
        space.memo[seed] = _survey(space, seed, progress)
    survey: _Survey = space.memo[seed]
    if k:
        return _into(k, survey, space)
    found = _spread(_merged(_agreed(survey), survey), survey, space)
    found = renumbered(np.where(survey.strays & ~strays.in_lone_topic(space, found), -1, found), 2)
    if granularity and (count := int(found.max()) + 1):
        k = (max if granularity > 0 else min)(round(count * _STEP**granularity), count + granularity)
        k = min(max(k, min(count, 2)), max(count, len(space) // 2))
        found = renumbered(np.where(found < 0, -1, _into(k, survey, space)))
    return found


def _survey(space: Space, seed: int, progress: Progress) -> _Survey:
    """Landmarks grow with the root of the input, so comparing all their pairs stays linear in the input."""
    count = max(_FEWEST_LANDMARKS, int(_LANDMARKS_PER_ROOT * len(space) ** 0.5))
    if len(space) <= count:
        everything, ensemble = np.arange(len(space)), build_ensemble(space, seed)
        whole = Space(space.meaning, space.words)  # not `space` itself, whose memo would then refer back to it
        return _Survey(
            everything, whole, ensemble, None, strays.find_strays(space, ensemble.neighbours, everything)
        )
    landmarks = np.sort(np.random.default_rng(seed).choice(len(space), count, replace=False))
    ensemble = build_ensemble(part := space.take(landmarks), seed)
    if not space.has_meaning:
        return _Survey(landmarks, part, ensemble, None, np.zeros(len(space), bool))
    neighbours = nearest_neighbours(space, strays.NEIGHBOURS, landmarks, progress)
    ties = neighbours.links(strays.NEIGHBOURS).power(3)
    return _Survey(landmarks, part, ensemble, ties, strays.find_strays(space, neighbours, landmarks))


def _agreed(survey: _Survey, k: int = 0) -> Ints:
    """A topic has at least two texts, and in a large input at least a thousandth of them."""
    return renumbered(consensus(survey.ensemble, k), max(2, len(survey.space) // 1000))


def _into(k: int, survey: _Survey, space: Space) -> Ints:
    assignments = _merged(_agreed(survey, k), survey, k)
    assignments = exactly(min(k, len(survey.space)), place_everything(assignments, survey.space), survey.space)
    return exactly(k, place_everything(_spread(assignments, survey, space), space), space)


def _merged(assignments: Ints, survey: _Survey, k: int = 0) -> Ints:
    """Undo modularity's habit of cutting large topics up; or, with k, merge until k clusters are left.

    Two clusters are one topic if their members are nearly as alike across as within, and a large share of
    the smaller one's links lead to the other.
    """
    if assignments.max() < max(k, 1):
        return assignments
    members, placed = membership(assignments), assignments >= 0
    links = (members.T @ survey.ensemble.graph @ members).toarray()
    gram = survey.space.sums(assignments).gram().astype(np.float64)
    sizes = np.bincount(assignments[placed]).astype(np.float64)
    own: Floats = np.bincount(assignments[placed], survey.space.squared_lengths()[placed]).astype(float)
    while len(sizes) > (k or 2):
        spread = sizes * np.sqrt(((np.diag(gram) - own) / (sizes * (sizes - 1))).clip(0.02))
        volumes = links.sum(axis=1).clip(1e-9)
        likeness, share = gram / np.outer(spread, spread), links / np.minimum.outer(volumes, volumes)
        score = (likeness + 0.3 * bool(k)) * (
            share + 0.05 * bool(k)
        ) ** 2  # with k, unlike pairs need an order too
        np.fill_diagonal(score, -np.inf)
        kept, gone = sorted(divmod(int(score.argmax()), len(sizes)))
        if not k and score[kept, gone] < _SAME_TOPIC:
            break
        number = np.arange(len(sizes)) - (np.arange(len(sizes)) > gone)
        number[gone] = kept
        join = np.eye(len(sizes) - 1)[number]
        links, gram, sizes, own = join.T @ links @ join, join.T @ gram @ join, sizes @ join, own @ join
        assignments = np.append(number, -1)[assignments]
    return assignments


def _spread(of_landmarks: Ints, survey: _Survey, space: Space) -> Ints:
    """From the landmarks to all texts: by their neighbours' vote, or without meaning, by the nearest centre."""
    assignments = np.full(len(space), -1)
    assignments[survey.landmarks] = of_landmarks
    if assignments.max() < 0:
        return assignments
    if survey.ties is not None:
        return np.where(assignments >= 0, assignments, _winners(survey.ties @ membership(of_landmarks)))
    for _ in range(0 if space.has_meaning else 1 if len(space) == len(of_landmarks) else 2):
        nearest, similarity = space.nearest(assignments)
        assignments = np.where(similarity > 0, nearest, -1)
    return assignments


def _winners(votes: sparse.csr_array) -> Ints:
    order = np.argsort(votes.data, kind="stable")
    winners = np.full(votes.shape[0], -1)
    winners[row_of_entries(votes)[order]] = votes.indices[order]  # the last written, the largest, stays
    return winners
