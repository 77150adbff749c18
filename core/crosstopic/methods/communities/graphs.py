"""The neighbour graphs of a collection, and their communities."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from crosstopic.data.arrays import Ints
from crosstopic.features.leiden import leiden
from crosstopic.features.neighbours import Neighbours, nearest_neighbours
from crosstopic.features.space import FEW_TEXTS, Space
from crosstopic.features.terms import row_of_entries
from crosstopic.methods.reshaping import renumbered

_USUAL_PER_ROOT, _USUAL_FEWEST, _USUAL_MOST = 0.8, 8, 20  # neighbours, which grow with the root of the input
_NARROW, _WIDE = 1.5, 4  # times the usual: one graph shows small topics, and the other broad ones
_WIDEST_SHARE = 1 / 3  # of all texts
_NEAREST = 4  # so few neighbours are nearly always on the same subject
_TEXTS_A_RESOLUTION = 150  # this keeps pieces at about ten texts, whatever the size of the input
_UNRELATED = 0.2  # among a handful of texts even the nearest may be unrelated


@dataclass(frozen=True)
class Graphs:
    neighbours: Neighbours
    usual: sparse.csr_array  # each text's similarity to the usual number of neighbours
    voting: list[sparse.csr_array]
    nearest: sparse.csr_array


def build_graphs(space: Space) -> Graphs:
    texts = len(space)
    usual = int(np.clip(round(_USUAL_PER_ROOT * texts**0.5), _USUAL_FEWEST, _USUAL_MOST))
    wanted = [_NARROW * usual, _WIDE * usual] if space.has_meaning else [_NARROW * usual]
    counts = [int(min(count, max(_WIDEST_SHARE * texts, _NEAREST))) for count in wanted]
    neighbours = nearest_neighbours(space, counts[-1])
    floor = _UNRELATED * min(1, (FEW_TEXTS / texts) ** 2) if space.has_meaning else 0
    voting = [neighbours.graph(count, floor) for count in counts]
    return Graphs(neighbours, neighbours.links(usual, floor), voting, neighbours.graph(_NEAREST, floor))


def pieces_of(assignments: Ints, graphs: Graphs, seed: int, fewest: int = 1) -> Ints:
    """Cut the clusters into small groups of nearest neighbours: about `fewest` of them at least."""
    inside = graphs.nearest.copy()
    inside.data[assignments[row_of_entries(inside)] != assignments[inside.indices]] = 0
    inside.eliminate_zeros()
    pieces = leiden(inside, max(fewest, len(assignments) / _TEXTS_A_RESOLUTION), seed)
    return renumbered(np.where(assignments < 0, -1, pieces))
