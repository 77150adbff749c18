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

RUNS = 24
RUNS_ON_WORDS = 4  # without embeddings, where speed is the point
LOWEST_RESOLUTION = 0.7
RESOLUTION_POWER = 0.3  # the highest resolution is the number of texts to this power: 4 for 100, and 11 for 3,000
TEMPERATURE = 0.03  # a run whose quality is this much lower gets 1/e of the weight
SMOOTHING_PASSES = 3


class Ensemble(NamedTuple):
    partitions: Ints  # (runs, texts), the best first
    weights: Floats  # (runs,), which sum to 1


def build_ensemble(space: Space, graphs: Graphs, seed: int, progress: Progress) -> Ensemble:
    """Runs Leiden at rising resolutions, on the narrow and the wide graph in turn, and weights each run."""
    runs, smooth = RUNS if space.has_meaning else RUNS_ON_WORDS, smoothed(space, graphs.similarities)
    resolutions = np.geomspace(LOWEST_RESOLUTION, len(space) ** RESOLUTION_POWER, runs)

    def run(number: int) -> tuple[Ints, float]:
        partition = leiden(graphs.wide if number % 2 else graphs.narrow, resolutions[number], seed * runs + number)
        return partition, _quality(smooth, partition)

    found = []
    for outcome in in_threads(run, range(runs), cores() if space.has_meaning else 1):
        found.append(outcome)
        progress("Trying ways to group the texts", len(found), runs)
    partitions, qualities = map(np.array, zip(*found, strict=True))
    order = np.argsort(-qualities, kind="stable")
    weights = np.exp((qualities[order] - qualities.max()) / TEMPERATURE)
    return Ensemble(partitions[order], weights / weights.sum())


def consensus(ensemble: Ensemble) -> Ints:
    """A partition in which two texts are together if most of the weighted runs put them together.

    It starts from the best run, merges its clusters by average linkage, and then lets each text move.
    """
    votes, best = _votes(ensemble), ensemble.partitions[0]
    of_clusters = (membership(best).T @ votes).toarray()
    assignments = average_linkage(of_clusters @ of_clusters.T, np.bincount(best), floor=1 / 2)[best]
    # A text gains the votes for each pair that it would be in, and loses one half for each.
    own = _one_hot(assignments)
    with_others = votes @ (votes.T @ own) - own
    return renumbered((with_others - (own.sum(axis=0) - own) / 2).argmax(axis=1))


def smoothed(space: Space, links: sparse.csr_array) -> Floats:
    """Each text averaged with its neighbours, and theirs. Raw vectors are too noisy to show a silhouette."""
    walk = links + links.T
    vectors = space.meaning if space.has_meaning else space.sketch()
    for _ in range(SMOOTHING_PASSES):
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


def _one_hot(assignments: Ints) -> Floats:
    matrix = np.zeros((len(assignments), assignments.max() + 1), np.float32)
    matrix[np.arange(len(assignments)), assignments] = 1
    return matrix
