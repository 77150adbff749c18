"""The order in which a search engine gave its results."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from crosstopic.analysis.analysis import Analysis
from crosstopic.reading.table import cell_text

_RANK_COLUMNS = ("rank", "position")
_MIN_RESULTS_OF_A_SEARCH = 10


def engine_ranks(result: Analysis) -> list[int] | None:
    """Return each document's rank in its search, from 1, or None if the documents are not search results.

    Search results have a query, and either a column of ranks or an address each. Without that column, the rank is
    the row's place. If the rows are in long runs of one language, each run is taken for a search of its own.
    """
    if not result.settings.query or result.collection.is_split:
        return None
    for column in (name for name in result.column_names if name.casefold() in _RANK_COLUMNS):
        cells = [cell_text(document.columns.get(column)) for document in result.documents]
        if all(cell.isdecimal() for cell in cells):
            return list(map(int, cells))
    if not all(document.url for document in result.documents):
        return None
    runs = [len(list(run)) for _, run in groupby(result.languages)]
    if min(runs) < _MIN_RESULTS_OF_A_SEARCH:
        runs = [len(result.documents)]
    return [rank for length in runs for rank in range(1, length + 1)]


def best_first(result: Analysis, rows: Iterable[int], ranks: Sequence[int]) -> list[int]:
    """Return the rows by rank. Of two with the same rank, one in the reader's language comes first."""
    reader = result.settings.language
    return sorted(rows, key=lambda row: (ranks[row], result.languages[row] != reader, row))
