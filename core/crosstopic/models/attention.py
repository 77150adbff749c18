"""Attention over a tree of tokens, in which each token sees itself and its ancestors.

The continuations of a shared prompt are branches of the tree, so nothing is copied or padded. The result for a
token does not depend on the other branches.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@njit(cache=True, nogil=True, fastmath=True)
def attend(queries: Floats, keys: Floats, values: Floats, parents: NDArray[np.int64], first: int) -> Floats:
    """Return softmax(q K) V for the nodes from `first` on.

    `queries` is (new nodes, heads, size); `keys` and `values` are (nodes, fewer heads, size).
    A root's parent is -1.
    """
    count, heads, size = queries.shape
    heads_per_key = heads // keys.shape[1]
    attended = np.zeros((count, heads, size), np.float32)
    ancestors = np.empty(first + count, np.int64)
    weights = np.empty(first + count, np.float32)
    for new in range(count):
        node, length = first + new, 0
        while node >= 0:
            ancestors[length] = node
            node, length = parents[node], length + 1
        for head in range(heads):
            shared, highest, total = head // heads_per_key, np.float32(-1e30), np.float32(0)
            for place in range(length):
                node, score = ancestors[place], np.float32(0)
                for i in range(size):
                    score += queries[new, head, i] * keys[node, shared, i]
                weights[place], highest = score, max(highest, score)
            for place in range(length):
                node, weight = ancestors[place], np.exp(weights[place] - highest)
                total += weight
                for i in range(size):
                    attended[new, head, i] += weight * values[node, shared, i]
            for i in range(size):
                attended[new, head, i] /= total
    return attended
