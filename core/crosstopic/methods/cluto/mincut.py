"""CLUTO's `graph`: min-cuts of the mutual nearest-neighbour graph, merged by cluster-weighted single link."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import eigsh

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.features import Features
from crosstopic.features.neighbours import nearest_neighbours
from crosstopic.features.space import Space
from crosstopic.methods.cluto.options import GraphOptions
from crosstopic.methods.cluto.vectors import on_term_vectors
from crosstopic.methods.contract import Partition, Task
from crosstopic.methods.reshaping import renumbered

_MIN_COMPONENT_SIZE = 5
_MAX_DENSE_VERTICES = 200


def graph(features: Features, task: Task, options: GraphOptions) -> Partition:
    """Return k clusters, by cutting the mutual nearest-neighbour graph into 2k parts and merging these."""

    def cluster(vectors: sparse.csr_array, k: int) -> Ints:
        space = Space.of_words(vectors)
        links = nearest_neighbours(space, options.neighbours).links(options.neighbours)
        links = links.minimum(links.T).tocsr().astype(np.float64)
        parts = renumbered(connected_components(links, directed=False)[1], _MIN_COMPONENT_SIZE)
        return _merge(_cut(links, parts, 2 * k), links, space, k) if parts.max() >= 0 else parts

    return on_term_vectors(features.terms, task.k, cluster)


def bisection(links: sparse.csr_array) -> tuple[float, Ints]:
    """Return the cost of the graph's best bisection, and each vertex's side (0 or 1).

    It is the lowest normalised cut along the Fiedler vector, improved by moving single vertices.
    """
    count, component = connected_components(links, directed=False)
    if count > 1:
        sizes = np.bincount(component)
        if np.sort(sizes)[-2] >= _MIN_COMPONENT_SIZE or sizes.max() == 1:
            return 0.0, (component == sizes.argmax()).astype(np.int64)
        rows = np.flatnonzero(component == sizes.argmax())  # ignore tiny components left by an earlier cut
        side = np.zeros(len(component), np.int64)
        cost, side[rows] = bisection(links[rows][:, rows])
        return cost, side
    degrees = links.sum(axis=1)
    order = np.argsort(_fiedler(links, degrees), kind="stable")
    volumes = np.cumsum(degrees[order])[:-1]
    cuts = volumes - 2 * np.cumsum(sparse.tril(links[order][:, order]).sum(axis=1))[:-1]
    side = np.ones(len(order), np.int64)
    side[order[: int(_cost(cuts, volumes, degrees.sum()).argmin()) + 1]] = 0
    while True:
        to_one = links @ side
        cut, volume, towards = to_one @ (1 - side), degrees @ side, 1 - 2 * side
        costs = _cost(cut + towards * (degrees - 2 * to_one), volume + towards * degrees, degrees.sum())
        costs[np.bincount(side)[side] == 1] = np.inf
        if costs.min() >= (now := float(_cost(cut, volume, degrees.sum()))) - 1e-12:
            return now, side
        side[costs.argmin()] ^= 1


def _cost(cut: Floats, volume: Floats, total: float) -> Floats:
    """Return the normalised cut: cut / volume + cut / (total - volume)."""
    return cut * total / np.maximum(volume * (total - volume), 1e-12)


def _fiedler(links: sparse.csr_array, degrees: Floats) -> Floats:
    """Return the Fiedler vector: the eigenvector of the random-walk Laplacian's second smallest eigenvalue."""
    scale = sparse.diags_array(degrees**-0.5)
    walk = scale @ links @ scale
    if len(degrees) <= _MAX_DENSE_VERTICES:
        return scale @ np.linalg.eigh(walk.toarray())[1][:, -2]
    return scale @ eigsh(walk, 2, which="LA", v0=np.cos(np.arange(len(degrees))), tol=1e-4)[1][:, 0]


def _cut(links: sparse.csr_array, parts: Ints, wanted: int) -> Ints:
    """Return the parts after bisecting the cheapest one repeatedly, until there are `wanted`."""
    cuts: dict[int, tuple[float, Ints]] = {}
    for new in range(parts.max() + 1, wanted):
        for part in set(range(new)) - set(cuts):
            if len(rows := np.flatnonzero(parts == part)) > 1:
                cost, side = bisection(links[rows][:, rows])
                # The cost is per vertex, since otherwise small parts would be cut first.
                cuts[part] = cost / len(rows), rows[side == 1]
        if not cuts:
            break
        parts[cuts.pop(min(cuts, key=lambda part: (cuts[part][0], part)))[1]] = new
    return parts


def _merge(parts: Ints, links: sparse.csr_array, space: Space, k: int) -> Ints:
    """Return the parts merged into k clusters, the most similar pair first.

    The similarity of two clusters is their strongest edge, times the mean similarity of their members.
    """
    edges, count = links.tocoo(), parts.max() + 1
    placed = parts[edges.row] >= 0
    strongest = np.zeros((count, count))
    np.maximum.at(strongest, (parts[edges.row[placed]], parts[edges.col[placed]]), edges.data[placed])
    gram, alive = space.sums(parts).gram(), np.ones(count, bool)
    sizes = np.bincount(parts[parts >= 0])
    for _ in range(count - k):
        link = np.where(np.triu(np.outer(alive, alive), 1), strongest * gram / np.outer(sizes, sizes), -1)
        kept, gone = divmod(int(link.argmax()), count)
        strongest[kept] = strongest[:, kept] = np.maximum(strongest[kept], strongest[gone])
        sizes[kept] += sizes[gone]
        gram[kept] += gram[gone]
        gram[:, kept] += gram[:, gone]
        alive[gone], parts[parts == gone] = False, kept
    return renumbered(parts)
