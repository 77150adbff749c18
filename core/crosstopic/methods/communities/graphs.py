"""The nearest-neighbour graphs of a collection."""

from dataclasses import dataclass

from scipy import sparse

from crosstopic.features.neighbours import Neighbours, nearest_neighbours
from crosstopic.features.space import FEW_TEXTS, Space

CLOSEST_NEIGHBOURS = 4  # so few are nearly always on the same subject
NARROW_NEIGHBOURS = 20  # at most; below that it is the root of the number of texts. This graph shows small topics.
WIDE_FACTOR = 3  # a graph with so many times the neighbours shows broad topics
UNRELATED = 0.2  # among a few texts even the nearest may be unrelated, so lower similarities make no link


@dataclass(frozen=True)
class Graphs:
    neighbours: Neighbours
    closest: sparse.csr_array
    narrow: sparse.csr_array
    wide: sparse.csr_array  # without embeddings it is the narrow one, since few texts share a word with a text
    similarities: sparse.csr_array  # each text's similarity to its neighbours in the narrow graph


def build_graphs(space: Space) -> Graphs:
    narrow = min(max(round(len(space) ** 0.5), CLOSEST_NEIGHBOURS), NARROW_NEIGHBOURS)
    wide = WIDE_FACTOR * narrow if space.has_meaning else narrow
    neighbours = nearest_neighbours(space, wide)
    floor = UNRELATED * min(1, (FEW_TEXTS / len(space)) ** 2) if space.has_meaning else 0
    graphs = {count: neighbours.graph(count, floor) for count in (CLOSEST_NEIGHBOURS, narrow, wide)}
    similarities = neighbours.links(narrow, floor)
    return Graphs(neighbours, graphs[CLOSEST_NEIGHBOURS], graphs[narrow], graphs[wide], similarities)
