"""Merging and splitting the clusters of a partition."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.space import Space


def renumbered(assignments: Ints, smallest: int = 1) -> Ints:
    """Return the assignments numbered 0, 1, ... without gaps. Clusters smaller than `smallest` become -1."""
    kept = np.bincount(assignments + 1, minlength=1) >= smallest
    kept[0] = False
    return np.where(kept, np.cumsum(kept) - 1, -1)[assignments + 1]


def each_alone(chosen: NDArray[np.bool_], assignments: Ints) -> Ints:
    """Return the assignments with each chosen text in a new cluster of its own."""
    return np.where(chosen, assignments.max() + np.cumsum(chosen), assignments)


def average_linkage(totals: Floats, sizes: Ints, floor: float = -np.inf, fewest: int = 1) -> Ints:
    """Return each group's new number after merging groups by average linkage.

    Merging goes on while the mean similarity is above `floor` and more than `fewest` groups are left. `totals[a,
    b]` sums the similarities between the members of a and b.
    """
    merged: Ints = np.arange(len(sizes))
    while len(sizes) > fewest:
        number = mutual_pairs(totals / np.outer(sizes, sizes), floor, len(sizes) - fewest)
        if number.max() + 1 == len(sizes):
            break
        totals = _pairs_added(_pairs_added(totals, number).T, number)
        merged, sizes = number[merged], _pairs_added(sizes, number)
    return merged


def _pairs_added(rows: NDArray[Any], number: Ints) -> NDArray[Any]:
    """Return for each number of `mutual_pairs` the sum of its one or two rows."""
    is_first = np.ones(len(number), bool)
    is_first[1:] = number[1:] > np.maximum.accumulate(number)[:-1]
    sums = rows[is_first]
    sums[number[~is_first]] += rows[~is_first]
    return sums


def mutual_pairs(scores: Floats, floor: float, spare: int) -> Ints:
    """Return new group numbers, in which mutual nearest neighbours that score above `floor` are merged.

    Such pairs would be merged sooner or later, so many can be merged at once. At most `spare` merges are left to
    make, so only the `spare` groups with the best scores are considered.
    """
    scores = np.maximum(scores, scores.T)  # rounding must not keep a pair from choosing each other
    np.fill_diagonal(scores, -np.inf)
    groups, partner = np.arange(len(scores)), scores.argmax(axis=1)
    best = scores[groups, partner]
    best_groups = np.argsort(-best, kind="stable")[:spare]
    first = best_groups[((partner[partner] == groups) & (groups < partner) & (best > floor))[best_groups]]
    groups[partner[first]] = first
    return renumbered(groups)


def exactly(k: int, assignments: Ints, space: Space) -> Ints:
    """Return assignments with exactly k clusters, made by merging the nearest or splitting the largest."""
    assignments = renumbered(assignments)
    if (assignments >= 0).sum() < k:
        assignments = np.maximum(assignments, 0)
    found = int(assignments.max()) + 1
    if found > k:
        sizes = np.bincount(assignments[assignments >= 0])
        merged = average_linkage(space.sums(assignments).gram(), sizes, fewest=k)
        return np.append(merged, -1)[assignments]
    for cluster in range(found, k):
        rows = np.flatnonzero(assignments == np.bincount(assignments + 1)[1:].argmax())
        assignments[rows[_halves(space.take(rows)) == 1]] = cluster
    return assignments


def place_everything(assignments: Ints, space: Space) -> Ints:
    """Return the assignments with each text of Other moved to its nearest cluster."""
    if assignments.min() >= 0 or assignments.max() < 0:
        return np.maximum(assignments, 0)
    return np.where(assignments < 0, space.nearest(assignments)[0], assignments)


def _halves(space: Space) -> Ints:
    """Return 0 or 1 for each text, by 2-means started from a split along the first principal component."""
    side = np.cos(np.arange(len(space)), dtype=np.float32)
    for _ in range(12):
        side -= side.mean()
        side = space.meaning @ (side @ space.meaning) + space.words @ (side @ space.words)
        side /= np.abs(side).max() or 1
    halves = (side > side.mean()).astype(np.int64)
    if not 0 < halves.sum() < len(halves):
        return np.arange(len(space)) % 2
    for _ in range(3):
        if 0 < (nearest := space.nearest(halves)[0]).sum() < len(halves):
            halves = nearest
    return halves
