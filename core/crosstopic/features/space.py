"""The space in which texts are compared: by meaning, by words, or by both."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.terms import row_of_entries

FEW_TEXTS = 20  # fewer have no mean or spread that can be trusted
_CELLS = 4_000_000  # of a similarity block held in memory at once


@dataclass(frozen=True, eq=False)
class Space:
    """Similarity is `meaning @ meaning.T + words @ words.T`. Without an encoder, `meaning` has no columns."""

    meaning: Floats  # (texts, width), rows of unit length
    words: sparse.csr_array  # (texts, terms), already weighted

    @classmethod
    def of_words(cls, words: sparse.csr_array) -> "Space":
        """Return a space of words only, without embeddings."""
        return cls(np.empty((words.shape[0], 0), np.float32), words)

    @classmethod
    def of_embeddings(cls, embeddings: Floats) -> "Space":
        """Return a space of embeddings only, without words."""
        return cls(embeddings, sparse.csr_array((len(embeddings), 0), dtype=np.float32))

    def __len__(self) -> int:
        return len(self.meaning)

    @property
    def has_meaning(self) -> bool:
        """Return whether the space has embeddings."""
        return self.meaning.shape[1] > 0

    def take(self, rows: Ints) -> "Space":
        """Return the space of these rows."""
        return Space(self.meaning[rows], self.words[rows])

    def zoom(self) -> "Space":
        """Return the space centred again on these texts alone, so that their differences stand out."""
        shared = self.meaning.sum(axis=0) / (len(self) + 2)
        return Space(unit(self.meaning - shared), self.words)

    def blocks(self, columns: int) -> Iterator[tuple[slice, Floats, sparse.csr_array]]:
        """Yield the texts in blocks that are small enough to compare with `columns` others at once."""
        size = max(1, _CELLS // max(columns, 1))
        for start in range(0, len(self), size):
            rows = slice(start, start + size)
            yield rows, self.meaning[rows], self.words if size >= len(self) else self.words[rows]

    def sums(self, assignments: Ints) -> "Centres":
        """Return each cluster's sum of vectors. Texts with a negative assignment count for none."""
        clusters, terms = max(int(assignments.max()) + 1, 0), self.words.shape[1]
        owner = assignments[row_of_entries(self.words)].astype(np.int64)
        cells = (self.words.indices * np.int64(clusters) + owner)[owner >= 0]
        words = np.bincount(cells, self.words.data[owner >= 0], terms * clusters).reshape(terms, clusters)
        meaning = (membership(assignments).T @ self.meaning).T if self.has_meaning else np.empty((0, clusters))
        return Centres(meaning.astype(np.float32), words.astype(np.float32))

    def affinities(self, centres: "Centres") -> Iterator[tuple[slice, Floats]]:
        """Yield blocks of the (texts, clusters) matrix of similarities to the normalised centroids."""
        for rows, meaning, words in self.blocks(centres.words.shape[1]):
            yield rows, centres.dot(meaning, words) / centres.lengths

    def nearest(self, assignments: Ints) -> tuple[Ints, Floats]:
        """Return for each text the cluster whose centroid is nearest, and the similarity to it."""
        best, similarity = np.empty(len(self), np.int64), np.empty(len(self), np.float32)
        for rows, block in self.affinities(self.sums(assignments)):
            best[rows], similarity[rows] = block.argmax(axis=1), block.max(axis=1)
        return best, similarity

    def typicality(self, assignments: Ints) -> Floats:
        """Return each text's similarity to the centre of its own cluster; 0 if it has none."""
        similarity = np.zeros(len(self), np.float32)
        if assignments.max() >= 0:
            for rows, block in self.affinities(self.sums(assignments)):
                similarity[rows] = block[np.arange(len(block)), assignments[rows]] * (assignments[rows] >= 0)
        return similarity

    def sketch(self, width: int = 128) -> Floats:
        """Return dense vectors with about the same similarities: the words are hashed into `width` columns."""
        code = self.words.indices.astype(np.int64) * 2654435761 >> 8
        cells = row_of_entries(self.words).astype(np.int64) * width + (code >> 1) % width
        hashed = np.bincount(cells, self.words.data * (1 - 2 * (code & 1)), len(self) * width)
        return np.hstack([self.meaning, hashed.reshape(len(self), width)], dtype=np.float32)

    def squared_lengths(self) -> Floats:
        """Return each text's similarity to itself."""
        words = np.bincount(row_of_entries(self.words), self.words.data**2, len(self))
        return np.einsum("ij,ij->i", self.meaning, self.meaning) + words


@dataclass(frozen=True)
class Centres:
    meaning: Floats  # (width, clusters)
    words: Floats  # (terms, clusters)

    @property
    def lengths(self) -> Floats:
        """Return the length of each cluster's vector."""
        return np.sqrt((self.meaning**2).sum(axis=0) + (self.words**2).sum(axis=0)).clip(1e-9)

    def dot(self, meaning: Floats, words: sparse.csr_array) -> Floats:
        """Return the (texts, clusters) matrix of dot products."""
        product = words @ self.words
        return product + meaning @ self.meaning if len(self.meaning) else product

    def gram(self) -> Floats:
        """Return for each pair of clusters the sum of the similarities between their members."""
        return self.meaning.T @ self.meaning + self.words.T @ self.words


def unit(rows: Floats) -> Floats:
    """Return the rows scaled to length 1. A row of zeros stays zero."""
    return rows / np.sqrt(np.vecdot(rows, rows)).clip(1e-9)[:, None]


def membership(assignments: Ints) -> sparse.csr_array:
    """Return a (texts, clusters) matrix with a 1 for each text that has a cluster."""
    placed = assignments >= 0
    matrix = np.ones(placed.sum(), np.float32), assignments[placed], np.concatenate([[0], np.cumsum(placed)])
    return sparse.csr_array(matrix, shape=(len(assignments), max(int(assignments.max()) + 1, 0)))
