"""A text's vector, estimated from its tokens by ridge regression on the texts that were encoded."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

import numpy as np
from scipy import sparse

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.space import unit
from crosstopic.features.terms import smooth_idf, unit_rows
from crosstopic.models.encoding import TokenEncoder
from crosstopic.progress import Progress
from crosstopic.threads import cores, in_threads

_TEXTS_AT_ONCE = 2000
_TARGETS_AT_ONCE = 64  # a fixed number, so that the result does not depend on the cores
_RIDGE = 0.25
_ITERATIONS = 10  # later ones do not improve the estimates of other texts


@dataclass(frozen=True, eq=False)
class Tokens:
    counts: sparse.csr_array  # (texts, tokens): tf-idf, in rows of unit length
    vectors: Floats  # (tokens, width): the encoder's own, by which a token that no read text has is like others


@dataclass(frozen=True, eq=False)
class Regression:
    weights: Floats  # (tokens, targets)
    intercept: Floats

    def __call__(self, counts: sparse.csr_array) -> Floats:
        return counts @ self.weights + self.intercept


def count_tokens(texts: Sequence[str], encoder: TokenEncoder, progress: Progress) -> Tokens:
    """Return the texts' tf-idf matrix of tokens, and the centred embeddings of those tokens."""
    ids, lengths = [], [0]
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        progress("Counting words", start, len(texts))
        some = encoder.tokens(list(texts[start : start + _TEXTS_AT_ONCE]))
        ids.append(np.fromiter(chain.from_iterable(some), np.int32))
        lengths += map(len, some)
    used, columns = np.unique(np.concatenate(ids), return_inverse=True)
    counts = sparse.csr_array((np.ones(len(columns), np.float32), columns, np.cumsum(lengths)))
    counts.sum_duplicates()
    frequencies = np.bincount(counts.indices)
    idf = smooth_idf(frequencies, len(texts))
    vectors = unit(encoder.token_vectors(used))
    vectors -= np.average(vectors, axis=0, weights=frequencies.astype(np.float32))
    return Tokens(unit_rows(counts, np.sqrt(counts.data * idf[counts.indices])), vectors)


def regress(tokens: Tokens, texts: Ints, targets: Floats) -> Regression:
    """Return a ridge regression from the tokens of these texts to `targets`.

    A token's weight is a term of its own plus a linear map of its embedding, so unseen tokens get one too.
    """
    counts, mean = tokens.counts[texts], targets.mean(axis=0)
    seen = np.unique(counts.indices)
    own = counts[:, seen]
    shared = own @ tokens.vectors[seen]
    axes = np.linalg.eigh(shared.T @ shared)[1]  # along these the columns are uncorrelated, so few steps will do
    blocks = np.array_split(targets - mean, -(-len(mean) // _TARGETS_AT_ONCE), axis=1)
    solved = in_threads(partial(_ridge, own, shared @ axes), blocks, cores())
    of_own, of_shared = np.split(np.hstack(list(solved)), [len(seen)])
    weights = tokens.vectors @ (axes @ of_shared)
    weights[seen] += of_own
    return Regression(weights, mean)


def _ridge(left: sparse.csr_array, right: Floats, targets: Floats) -> Floats:
    """Solve (XᵀX + λI) W = XᵀY for X = [left, right], by conjugate gradients with Jacobi's preconditioner.

    SciPy's and scikit-learn's solvers take one column of Y at a time, and there are hundreds.
    """
    columns = left.shape[1]

    def transposed_times(values: Floats) -> Floats:
        return np.vstack([left.T @ values, right.T @ values])

    diagonal = np.concatenate([left.power(2).sum(axis=0), (right**2).sum(axis=0)])[:, None] + _RIDGE
    residual = transposed_times(targets)
    weights, direction, before = np.zeros_like(residual), np.zeros_like(residual), np.float32(1)
    for _ in range(_ITERATIONS):
        scaled = residual / diagonal
        now = np.vdot(residual, scaled).clip(1e-20)
        direction, before = scaled + now / before * direction, now
        product = transposed_times(left @ direction[:columns] + right @ direction[columns:]) + _RIDGE * direction
        step = now / np.vdot(direction, product).clip(1e-20)
        weights += step * direction
        residual -= step * product
    return weights
