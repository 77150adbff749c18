"""The term matrix: how often each text uses each word."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from crosstopic.data.arrays import Ints
from crosstopic.text.lexicon import Kind
from crosstopic.text.words import Words


@dataclass(frozen=True)
class Terms:
    counts: sparse.csr_array  # (texts, terms)
    name: Callable[[int], str]  # a column's word, in its commonest spelling

    def take(self, rows: Ints) -> "Terms":
        """Return the term matrix of these rows."""
        return Terms(self.counts[rows], self.name)

    def emptied(self, rows: NDArray[np.bool_]) -> "Terms":
        """Return a copy with these rows set to zero."""
        return self._less(rows[row_of_entries(self.counts)])

    def without(self, columns: Ints) -> "Terms":
        """Return a copy with these columns set to zero."""
        return self._less(np.isin(self.counts.indices, columns))

    def _less(self, entries: NDArray[np.bool_]) -> "Terms":
        counts = self.counts.copy()
        counts.data[entries] = 0
        counts.eliminate_zeros()
        return Terms(counts, self.name)

    @property
    def frequencies(self) -> Ints:
        """Return the number of texts that hold each term."""
        return np.bincount(self.counts.indices, minlength=self.counts.shape[1])

    def shared_by(self, texts: int) -> "Terms":
        """Return only the terms that occur in at least so many texts."""
        kept = np.flatnonzero(self.frequencies >= texts)
        return Terms(self.counts[:, kept], lambda column: self.name(int(kept[column])))

    def tf_idf(self) -> sparse.csr_array:
        """Return counts times -log2(df / n), in rows of unit length, as CLUTO and both papers weight terms."""
        idf = np.log2(self.counts.shape[0] / self.frequencies.clip(1))
        return unit_rows(self.counts, self.counts.data * idf[self.counts.indices])


def count_terms(words: Words, ignored: frozenset[str] = frozenset()) -> Terms:
    """Return each passage's counts of stems, without stop words, numbers and the `ignored` stems."""
    allowed = np.fromiter((stem not in ignored for stem in words.stems), bool)
    used = np.flatnonzero((words.kind == Kind.WORD) & allowed[words.stem])
    entries = np.ones(len(used), np.float32), (words.passage[used], words.stem[used])

    return Terms(sparse.csr_array(entries, shape=(words.passages, len(words.stems))), words.usual_spelling)


def terms_from_counts(rows: Sequence[Mapping[str, float]]) -> Terms:
    """Return the term matrix of rows that are given as {term: count}."""
    names = sorted({term for row in rows for term in row})
    column = {term: index for index, term in enumerate(names)}
    matrix = (
        np.array([value for row in rows for value in row.values()], np.float32),
        np.array([column[term] for row in rows for term in row], np.int32),
        np.cumsum([0, *map(len, rows)], dtype=np.int32),
    )
    return Terms(sparse.csr_array(matrix, shape=(len(rows), len(names))).sorted_indices(), names.__getitem__)


def smooth_idf(frequencies: Ints, texts: int) -> NDArray[np.floating]:
    """Return 1 + ln((1 + n) / (1 + df)), so that a term which every text has still counts."""
    return 1 + np.log((1 + texts) / (1 + frequencies))


def unit_rows(pattern: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    """Return a matrix with `pattern`'s cells and these values, each non-empty row scaled to length 1."""
    rows = row_of_entries(pattern)
    lengths = np.sqrt(np.bincount(rows, values**2, pattern.shape[0])).clip(1e-12)
    scaled = (values / lengths[rows]).astype(np.float32)
    return sparse.csr_array((scaled, pattern.indices, pattern.indptr), shape=pattern.shape)


def row_of_entries(matrix: sparse.csr_array) -> Ints:
    """Return the row index of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))
