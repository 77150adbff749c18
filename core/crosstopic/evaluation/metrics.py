"""Agreement with gold labels, and CLUTO's internal measures of a clustering. -1 is Other throughout."""

from collections.abc import Collection, Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.stats import entropy
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score, normalized_mutual_info_score
from sklearn.metrics.cluster import contingency_matrix

from crosstopic.data.arrays import Floats, Ints
from crosstopic.data.documents import Document, column_names
from crosstopic.errors import CrosstopicError, ServiceError
from crosstopic.features.space import Space
from crosstopic.formatting import listed
from crosstopic.languages import UNDETERMINED
from crosstopic.reading.table import cell_text

_MOST_CLASSES = 5000
_MOST_COLUMNS_IN_MESSAGE = 30


def gold_labels(documents: Sequence[Document], column: str) -> Ints:
    """Return a number for each row's class, or -1 where the cell is empty."""
    column = str(column)[:300]
    names = column_names(documents)
    matches = [column] if column in names else [name for name in names if name.casefold() == column.casefold()]
    if not matches:
        problem = f"There is no gold column {column!r}" if column else "Choose the gold column, of true topics"
        raise CrosstopicError(f"{problem}. The columns are: {listed(names, _MOST_COLUMNS_IN_MESSAGE)}.")
    cells = [cell_text(document.own_columns.get(matches[0])) for document in documents]
    number = {name: index for index, name in enumerate(sorted(set(cells) - {""}))}
    if not 2 <= len(number) <= _MOST_CLASSES:
        raise CrosstopicError(
            f"A gold column needs 2 to {_MOST_CLASSES:,} classes; {column!r} has {len(number):,}."
        )
    return np.array([number.get(cell, -1) for cell in cells])


def without_rows(gold: Ints, untranslated: Collection[int]) -> Ints:
    """Return the labels with -1 for rows that a translator failed on, so that no method is penalised for them."""
    rest = np.where(np.isin(np.arange(len(gold)), list(untranslated)), -1, gold)
    if rest.max() < 0:
        raise ServiceError("None of the rows with a gold label could be translated.")
    return rest


def agreement(assignments: Ints, gold: Ints) -> dict[str, float]:
    """Return ACC, NMI, ARI, entropy and purity, on the rows that have a gold label.

    ACC matches clusters to classes one to one, and counts Other as wrong. For ARI each row in Other stands alone.
    NMI (over the larger entropy), entropy (over log of the classes) and purity take Other as one cluster.
    """
    assignments, gold = assignments[gold >= 0], gold[gold >= 0]
    table = contingency_matrix(assignments, gold)
    matchable = table[int(assignments.min() < 0) :]
    return {
        "acc": float(matchable[linear_sum_assignment(matchable, maximize=True)].sum() / len(gold)),
        "nmi": float(normalized_mutual_info_score(gold, assignments, average_method="max")),
        "ari": float(adjusted_rand_score(gold, np.where(assignments < 0, -1 - np.arange(len(gold)), assignments))),
        "entropy": float(table.sum(axis=1) @ entropy(table, axis=1) / len(gold) / np.log(max(table.shape[1], 2))),
        "purity": float(table.max(axis=1).sum() / len(gold)),
    }


def held_out_accuracy(assignments: Ints, known: Ints, held_out: Ints) -> float:
    """Return ACC on the held-out labels. Clusters are matched to classes on the known labels, to avoid leakage."""
    table = np.zeros((assignments.max() + 1, known.max() + 1))
    placed = (assignments >= 0) & (known >= 0)
    np.add.at(table, (assignments[placed], known[placed]), 1)
    matches = zip(*linear_sum_assignment(table, maximize=True), strict=True)
    right = sum(np.sum((assignments == cluster) & (held_out == label)) for cluster, label in matches)
    return float(right / np.sum(held_out >= 0))


def language_mixing(assignments: Ints, languages: Sequence[str]) -> float | None:
    """Return 1 minus the adjusted mutual information of clusters and languages, on rows of known language.

    It is 1 if the clusters ignore the languages, 0 if they follow them, and None if there is only one language.
    """
    codes = np.array(languages)
    known = codes != UNDETERMINED
    if len(set(codes[known])) < 2:
        return None
    return 1 - max(0.0, float(adjusted_mutual_info_score(codes[known], assignments[known])))


def similarities(space: Space, assignments: Ints) -> tuple[Floats, Floats]:
    """Return ISim and ESim for each cluster.

    ISim is the mean similarity of two different members. ESim is that of a member and a text outside the cluster.
    """
    count = int(assignments.max()) + 1
    with_other = np.where(assignments < 0, count, assignments)
    gram, sizes = space.sums(with_other).gram().astype(np.float64), np.bincount(with_other)
    squares = space.squared_lengths()
    inside = (np.diag(gram) - np.bincount(with_other, squares)) / (sizes * (sizes - 1)).clip(1)
    outside = (gram.sum(axis=1) - np.diag(gram)) / (sizes * (len(space) - sizes)).clip(1)
    scale = float(squares.max()) or 1.0  # meaning and words together are longer than 1
    return inside[:count] / scale, outside[:count] / scale


def mean_similarities(space: Space, assignments: Ints) -> tuple[float, float]:
    """Return the means of ISim and ESim over all clusters, weighted by size."""
    sizes = np.bincount(assignments[assignments >= 0])
    inside, outside = similarities(space, assignments)
    return float(sizes @ inside / max(sizes.sum(), 1)), float(sizes @ outside / max(sizes.sum(), 1))
