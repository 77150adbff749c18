"""The communities of a graph, by the Leiden algorithm on modularity."""

import numpy as np
from graspologic_native import leiden_csr
from scipy import sparse

from crosstopic.data.arrays import Ints


def leiden(graph: sparse.csr_array, resolution: float, seed: int) -> Ints:
    """Return each node's community. In a graph without edges, each node is its own."""
    if not graph.nnz:
        return np.arange(graph.shape[0])
    arrays = graph.indptr.astype(np.int64, copy=False), graph.indices.astype(np.int32, copy=False), graph.data
    _, community = leiden_csr(*arrays, graph.shape[0], resolution=resolution, seed=seed + 1)
    return np.fromiter(map(community.__getitem__, range(graph.shape[0])), np.int64)
