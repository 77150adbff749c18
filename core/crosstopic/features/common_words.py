"""Words that many texts hold whatever they are about, such as the product's name in its reviews."""

import numpy as np
from numpy.typing import NDArray

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.space import FEW_TEXTS
from crosstopic.features.terms import Terms

_COMMON = 0.2  # of the texts; half as many for a name, which the encoder heeds more than any other word
_SAME_SUBJECTS = 0.78  # the overlap of a topic's own word is about half of this
_SAMPLE, _MOST_WORDS = 600, 5  # to bound the work


def find_common_words(terms: Terms, vectors: Floats) -> Ints:
    """The columns of the common terms whose texts range over the same subjects as those without them.

    A topic's own word is common too, but its texts are about something else than the rest.
    """
    texts, frequencies = terms.counts.shape[0], terms.frequencies
    commonest = np.argsort(-frequencies, kind="stable")[:_MOST_WORDS]
    is_name = np.array([terms.name(column)[:1].isupper() for column in commonest.tolist()], bool)
    candidates = commonest[frequencies[commonest] >= np.maximum(_COMMON * texts / (1 + is_name), FEW_TEXTS)]
    if not len(candidates):
        return candidates
    sample = np.unique(np.linspace(0, texts - 1, _SAMPLE).astype(np.int64))
    pairs, held = vectors[sample] @ vectors[sample].T, terms.counts[sample][:, candidates].toarray().T > 0
    return candidates[[_overlap(pairs, holders) > _SAME_SUBJECTS for holders in held]]


def without_their_pull(vectors: Floats, terms: Terms, columns: Ints) -> Floats:
    """Less what holding these terms adds to a text's vector, by least squares."""
    held = (terms.counts[:, columns].toarray() > 0).astype(np.float32)
    held -= held.mean(axis=0)
    return vectors - held @ (np.linalg.pinv(held) @ vectors)


def _overlap(pairs: Floats, holders: NDArray[np.bool_]) -> float:
    """The cosine of the two sides' covariance matrices: 1 if they vary in the same directions, 0 if in none."""
    if min(holders.sum(), (~holders).sum()) < FEW_TEXTS:
        return 0.0

    def agreement(rows: NDArray[np.bool_], columns: NDArray[np.bool_]) -> float:
        block = pairs[rows][:, columns]
        block = block - block.mean(axis=0)
        block -= block.mean(axis=1, keepdims=True)
        squares = block**2
        # Each text's product with itself would inflate a side's agreement with itself.
        return float(squares.mean() - (np.trace(squares) / squares.size if rows is columns else 0))

    others = ~holders
    return agreement(holders, others) / max(agreement(holders, holders) * agreement(others, others), 1e-18) ** 0.5
