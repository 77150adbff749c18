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
_SAME_LANGUAGE = 0.11  # how much more alike two texts seem for sharing a language that few others share
_WEAKEST_LINK = 0.02
_A_HAND, _WORTH_DEALING = 8, 6  # columns; hands for each value that is wanted


@dataclass(frozen=True)
class Neighbours:
    """(texts, count) arrays, nearest first."""

    index: Ints
    similarity: Floats
    by_words: Floats  # the part of the similarity that comes from shared words
    candidates: int  # how many texts they were chosen from

    def links(self, count: int, floor: float = 0.0) -> sparse.csr_array:
        """Row i holds text i's similarity to its `count` nearest neighbours, where that is above `floor`."""
        similarity = self.similarity[:, :count]
        links = self._matrix(self.index[:, :count], similarity * (similarity > floor))
        links.eliminate_zeros()
        return links

    def graph(self, count: int, floor: float = 0.0) -> sparse.csr_array:
        """Link each text to `count` others above `floor`, by how much nearer they are than the last of them."""
        index, similarity = self.index[:, :count], self.similarity[:, :count]
        weights = (similarity - similarity[:, -1:].clip(floor) + _WEAKEST_LINK) * (similarity > floor)
        links = self._matrix(index, weights.astype(np.float64))
        return links + links.T

    def _matrix(self, index: Ints, weights: Floats) -> sparse.csr_array:
        starts = np.arange(len(index) + 1, dtype=np.int32) * index.shape[1]
        return sparse.csr_array((weights.ravel(), index.flatten(), starts), shape=(len(index), self.candidates))


def even_sample(texts: Ints, most: int = _LARGEST_SAMPLE) -> Ints:
    """To look for neighbours among: all of the texts, unless they are very many."""
    return texts[:: max(1, -(-len(texts) // max(1, min(most, _LARGEST_SAMPLE))))]


def nearest_neighbours(
    space: Space, count: int, among: Ints | None = None, progress: Progress = silent, workers: Workers = here
) -> Neighbours:
    """Exact neighbours, among all texts or only the given rows. The index counts within those."""
    others = space if among is None else space.take(among)
    count = min(count, len(others) - 1)
    own = np.arange(len(space))
    if among is not None:
        own[:] = -1
        own[among] = np.arange(len(among))
    groups, bias = space.language_groups, None
    if groups is not None:
        bias = (_SAME_LANGUAGE * (1 - np.bincount(groups) / len(space)) ** 2).astype(np.float32)
        bias[0] = 0
    candidates = _Candidates(others.meaning, others.words.T.tocsr(), others.language_groups, bias, count)
    blocks = (
        _Block(Space(meaning, words, None if groups is None else groups[rows]), own[rows])
        for rows, meaning, words in space.blocks(len(others))
    )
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
    language_groups: Ints | None
    bias: Floats | None  # by language group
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
    if texts.language_groups is not None and candidates.bias is not None:
        for group in np.flatnonzero(candidates.bias):
            similarity[texts.language_groups == group] -= candidates.bias[group] * (
                candidates.language_groups == group
            )
    present = np.flatnonzero(block.own >= 0)
    similarity[present, block.own[present]] = -np.inf
    each, nearest = np.arange(len(similarity))[:, None], largest_in_rows(similarity, candidates.wanted)
    nearest = nearest[each, np.lexsort((nearest, -similarity[each, nearest]))].astype(np.int32)
    return nearest, similarity[each, nearest].astype(np.float32), shared[each, nearest].astype(np.float32)


def largest_in_rows(values: Floats, count: int) -> Ints:
    """The columns of each row's `count` largest values, in no order.

    A maximum is much quicker to find than a rank. So in long rows the columns are dealt into hands, and only the
    `count` hands with the highest maxima, which must hold all the largest values, are ranked.
    """
    rows, hands = len(values), values.shape[1] // _A_HAND
    if hands < _WORTH_DEALING * count:
        return np.argpartition(-values, count - 1, axis=1)[:, :count]
    dealt = _A_HAND * hands
    best = largest_in_rows(values[:, :dealt].reshape(rows, _A_HAND, hands).max(axis=1), count)
    left_over = np.tile(np.arange(dealt, values.shape[1]), (rows, 1))
    columns = np.hstack([*(best + start for start in range(0, dealt, hands)), left_over])
    return np.take_along_axis(columns, largest_in_rows(np.take_along_axis(values, columns, 1), count), 1)
