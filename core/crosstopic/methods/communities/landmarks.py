"""The texts that are clustered directly: all of them, or a sample of a large input, which the rest follow."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.neighbours import Neighbours, nearest_neighbours
from crosstopic.features.space import Space, membership
from crosstopic.features.terms import row_of_entries
from crosstopic.methods.communities.graphs import NARROW_NEIGHBOURS
from crosstopic.methods.sizes import is_often_repeated
from crosstopic.network.workers import workers_of
from crosstopic.progress import Progress

LANDMARKS = 5000  # all their pairs are compared


@dataclass(frozen=True)
class Landmarks:
    whole: Space
    texts: Ints  # their numbers in the whole
    space: Space
    rows: Floats  # by landmark: the input rows that it stands for, with those of the texts that were not drawn
    neighbours: Neighbours | None  # every text's among the landmarks, if these are a sample with meaning

    def spread(self, of_landmarks: Ints) -> Ints:
        """All texts' clusters, from the landmarks': by the neighbours' vote, or else by the nearest centroid."""
        assignments = np.full(len(self.whole), -1)
        if self.neighbours and of_landmarks.max() >= 0:
            assignments = _winners(self.neighbours.links(NARROW_NEIGHBOURS) @ membership(of_landmarks))
        assignments[self.texts] = of_landmarks
        if self.whole.has_meaning or assignments.max() < 0:
            return assignments
        is_alone = (np.bincount(assignments + 1)[assignments + 1] == 1) & (assignments >= 0)
        for _ in range(1 if len(self.texts) == len(self.whole) else 2):  # centres from a sample are made again
            nearest, similarity = self.whole.nearest(assignments)
            assignments = np.where(is_alone, assignments, np.where(similarity > 0, nearest, -1))
        return assignments


def choose_landmarks(space: Space, copies: Ints, seed: int, progress: Progress, scheduler: str = "") -> Landmarks:
    """All texts, or a random sample. An often repeated text may be a topic by itself, so it is always taken."""
    if len(space) <= LANDMARKS:
        return Landmarks(space, np.arange(len(space)), space, copies.astype(float), None)
    repeated = is_often_repeated(copies)
    texts = np.union1d(
        np.random.default_rng(seed).choice(len(space), LANDMARKS, replace=False), np.flatnonzero(repeated)
    )
    rows = copies[texts] * np.where(repeated[texts], 1, len(space) / LANDMARKS).astype(float)
    with workers_of(scheduler, progress) as workers:
        neighbours = (
            nearest_neighbours(space, NARROW_NEIGHBOURS, texts, progress, workers) if space.has_meaning else None
        )
    return Landmarks(space, texts, space.take(texts), rows, neighbours)


def _winners(votes: sparse.csr_array) -> Ints:
    order = np.argsort(votes.data, kind="stable")
    winners = np.full(votes.shape[0], -1)
    winners[row_of_entries(votes)[order]] = votes.indices[order]  # the last written, the largest, stays
    return winners
