"""Each text's nearest neighbours, and the graphs that link them."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.space import Space
from crosstopic.network.workers import Workers, here
from crosstopic.progress import Progress, silent
from crosstopic.threads import one_blas_thread

_STAGE = "Comparing the texts"
_LARGEST_SAMPLE = 8000
WEAKEST_LINK = 0.02  # the weight of the link to the last neighbour, which would otherwise be zero


@dataclass(frozen=True)
class Neighbours:
    """(texts, count) arrays, nearest first."""

    index: Ints
    similarity: Floats
    by_words: Floats  # the part of the similarity that comes from shared words
    candidates: int  # how many texts they were chosen from

    def links(self, count: int, floor: float = 0.0) -> sparse.csr_array:
        """Return a matrix of each text's similarities above `floor` to its `count` nearest neighbours."""
        similarity = self.similarity[:, :count]
        links = self._matrix(self.index[:, :count], similarity * (similarity > floor))
        links.eliminate_zeros()
        return links

    def graph(self, count: int, floor: float = 0.0) -> sparse.csr_array:
        """Return the undirected graph of `count` neighbours, weighted by how much nearer each is than the last."""
        index, similarity = self.index[:, :count], self.similarity[:, :count]
        weights = (similarity - similarity[:, -1:].clip(floor) + WEAKEST_LINK) * (similarity > floor)
        links = self._matrix(index, weights.astype(np.float64))
        return links + links.T

    def _matrix(self, index: Ints, weights: Floats) -> sparse.csr_array:
        starts = np.arange(len(index) + 1, dtype=np.int32) * index.shape[1]
        return sparse.csr_array((weights.ravel(), index.flatten(), starts), shape=(len(index), self.candidates))


def even_sample(texts: Ints, most: int = _LARGEST_SAMPLE) -> Ints:
    """Return all of the texts, or evenly spaced ones if there are more than `most`."""
    return texts[:: max(1, -(-len(texts) // max(1, min(most, _LARGEST_SAMPLE))))]


def nearest_neighbours(
    space: Space, count: int, among: Ints | None = None, progress: Progress = silent, workers: Workers = here
) -> Neighbours:
    """Return each text's exact nearest neighbours. With `among`, only those rows are searched and indexed."""
    others = space if among is None else space.take(among)
    count = min(count, len(others) - 1)
    own = np.arange(len(space))
    if among is not None:
        own[:] = -1
        own[among] = np.arange(len(among))
    candidates = _Candidates(others.meaning, others.words.T.tocsr(), count)
    blocks = (_Block(Space(meaning, words), own[rows]) for rows, meaning, words in space.blocks(len(others)))
    found, done = [], 0
    progress(_STAGE, 0, len(space))
    for part in workers(_nearest_to, candidates, blocks):
        found.append(part)
        progress(_STAGE, done := done + len(part[0]), len(space))
    index, similarity, by_words = map(np.concatenate, zip(*found, strict=True))
    return Neighbours(index, similarity, by_words, len(others))


@dataclass(frozen=True)
class _Candidates:
    meaning: Floats
    words: sparse.csr_array  # (terms, texts)
    wanted: int  # for each text


@dataclass(frozen=True)
class _Block:
    texts: Space
    own: Ints  # by text: its place among the candidates, or -1


@one_blas_thread()
def _nearest_to(candidates: _Candidates, block: _Block) -> tuple[Ints, Floats, Floats]:
    texts = block.texts
    shared = (texts.words @ candidates.words).toarray()
    similarity = texts.meaning @ candidates.meaning.T if texts.has_meaning else np.zeros_like(shared)
    similarity += shared
    present = np.flatnonzero(block.own >= 0)
    similarity[present, block.own[present]] = -np.inf
    each = np.arange(len(similarity))[:, None]
    nearest = np.argpartition(-similarity, candidates.wanted - 1, axis=1)[:, : candidates.wanted]
    nearest = nearest[each, np.lexsort((nearest, -similarity[each, nearest]))].astype(np.int32)
    return nearest, similarity[each, nearest].astype(np.float32), shared[each, nearest].astype(np.float32)
