"""Many partitions of a neighbour graph, how good each is, and what they agree on."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.leiden import leiden
from crosstopic.features.space import Space, membership, unit
from crosstopic.methods.communities.graphs import Graphs
from crosstopic.methods.reshaping import average_linkage, renumbered
from crosstopic.progress import Progress
from crosstopic.threads import cores, in_threads

_RUNS_ON_MEANING, _RUNS_ON_WORDS = 24, 4
_LOWEST_RESOLUTION, _HIGHEST_RESOLUTION = 0.7, 4.0
_RESOLUTION_PER_ROOT = (
    0.2  # a large input has more topics, so its highest resolution grows with the root of its size
)
_TEMPERATURE = 0.03  # a run whose quality is this much lower has 1/e of the vote
_MAJORITY = 0.5
_SMOOTHING_PASSES = 3
_MOST_CELLS = 1000  # all their pairs are compared
_WORTH_THREADS = 1000  # texts times runs


class Ensemble(NamedTuple):
    partitions: Ints  # (runs, texts), the best first
    weights: Floats  # (runs,), which sum to 1


def build_ensemble(graphs: Graphs, smooth: Floats, has_meaning: bool, seed: int, progress: Progress) -> Ensemble:
    """Run Leiden on modularity over a range of resolutions, taking the graphs in turn."""
    texts, runs = len(smooth), _RUNS_ON_MEANING if has_meaning else _RUNS_ON_WORDS
    resolutions = np.geomspace(
        _LOWEST_RESOLUTION, max(_HIGHEST_RESOLUTION, _RESOLUTION_PER_ROOT * texts**0.5), runs
    )

    def run(number: int) -> tuple[Ints, float]:
        partition = leiden(graphs.voting[number % len(graphs.voting)], resolutions[number], seed * runs + number)
        return partition, _quality(smooth, partition)

    found = []
    for outcome in in_threads(run, range(runs), cores() if texts * runs > _WORTH_THREADS else 1):
        found.append(outcome)
        progress("Trying ways to group the texts", len(found), runs)
    partitions, qualities = map(np.array, zip(*found, strict=True))
    order = np.argsort(-qualities, kind="stable")
    weights = np.exp((qualities[order] - qualities.max()) / _TEMPERATURE)
    return Ensemble(partitions[order], weights / weights.sum())


def consensus(ensemble: Ensemble) -> Ints:
    """Put texts together if most of the vote does."""
    votes, cells = _votes(ensemble), _cells(ensemble)
    of_cells = (membership(cells).T @ votes).toarray()
    assignments = average_linkage(of_cells @ of_cells.T, np.bincount(cells), floor=_MAJORITY)[cells]
    # Each text then moves to where its pairs win the most votes over one half.
    own = _one_hot(assignments)
    with_others = votes @ (votes.T @ own) - own
    return renumbered((with_others - _MAJORITY * (own.sum(axis=0) - own)).argmax(axis=1))


def smoothed(space: Space, links: sparse.csr_array) -> Floats:
    """Each text averaged with its neighbours, and theirs. Raw vectors are too noisy to show a silhouette."""
    walk = links + links.T
    vectors = space.meaning if space.has_meaning else space.sketch()
    for _ in range(_SMOOTHING_PASSES):
        vectors = unit(walk @ vectors)
    return vectors


def silhouette(vectors: Floats, assignments: Ints) -> float:
    """The mean cosine silhouette of unit vectors. A lone text counts as 0."""
    sizes = np.bincount(assignments)
    if len(sizes) < 2:
        return 0.0
    each = np.arange(len(vectors))
    totals = vectors @ (vectors.T @ _one_hot(assignments))
    inside = 1 - (totals[each, assignments] - 1) / np.maximum(sizes[assignments] - 1, 1)
    totals /= sizes
    totals[each, assignments] = -1
    outside = 1 - totals.max(axis=1)
    return float(((outside - inside) / (np.maximum(inside, outside) + 1e-6) * (sizes[assignments] > 1)).mean())


def _quality(vectors: Floats, assignments: Ints) -> float:
    """The silhouette, discounted by the chance that two texts share a cluster, or two halves would always win."""
    chance_together = ((np.bincount(assignments) / len(assignments)) ** 2).sum()
    return float(silhouette(vectors, assignments) * (1 - chance_together) ** 0.5)


def _votes(ensemble: Ensemble) -> sparse.csr_array:
    """`votes @ votes.T`, never formed, is the share of the vote that each pair of texts has for being together."""
    runs, texts = ensemble.partitions.shape
    first_column = np.cumsum([0, *(ensemble.partitions.max(axis=1) + 1)])[:-1, None]
    columns = (ensemble.partitions + first_column).T.ravel()
    shares = np.tile(np.sqrt(ensemble.weights), texts).astype(np.float32)
    return sparse.csr_array((shares, columns, np.arange(texts + 1) * runs))


def _cells(ensemble: Ensemble) -> Ints:
    """Texts that the best runs, with a majority of the vote between them, all keep together."""
    deciding = int(np.searchsorted(np.cumsum(ensemble.weights), _MAJORITY)) + 1
    cells = ensemble.partitions[0]
    for partition in ensemble.partitions[1:deciding]:
        if cells.max() < _MOST_CELLS:
            cells = np.unique(cells * len(cells) + partition, return_inverse=True)[1]
    return cells


def _one_hot(assignments: Ints) -> Floats:
    matrix = np.zeros((len(assignments), assignments.max() + 1), np.float32)
    matrix[np.arange(len(assignments)), assignments] = 1
    return matrix
