"""Finding duplicate records, as when a file was imported twice. Equal answers from different people are kept."""

from collections import Counter
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from crosstopic.columns import headings
from crosstopic.columns.clock_times import split_time
from crosstopic.columns.dates import holds_dates
from crosstopic.columns.table import Numbers, Table, table_of
from crosstopic.data.documents import Collection, Document
from crosstopic.formatting import counted

_LEAST_UNIQUE_SHARE = 0.9  # of a column's values, for the column to identify records
_FEWEST_RECORDS = 10  # with fewer, any column may be unique by chance
_LEAST_REPEATED_SHARE = 0.1  # of the distinct rows, to conclude that dated rows without ids came twice
_COUNTS: WeakKeyDictionary[Collection, int] = WeakKeyDictionary()  # every clustering of a collection asks


def repeated_rows(documents: Sequence[Document]) -> Numbers:
    """Return for each row whether it is a duplicate record.

    It must equal an earlier row in every column, and an id or a date must show that it is the same record.
    """
    is_repeat = np.zeros(len(documents), bool)
    if len({document.passage for document in documents}) == len(documents):
        return is_repeat
    table = Table(documents)
    firsts: dict[tuple[object, ...], int] = {}
    keys = zip((document.passage for document in documents), *map(table.cells, table.headings), strict=True)
    first = np.array([firsts.setdefault(key, row) for row, key in enumerate(keys)])
    is_equal = first != np.arange(len(documents))
    if not is_equal.any() or len(firsts) < _FEWEST_RECORDS:
        return is_repeat
    records = Table([documents[row] for row in firsts.values()])
    # If many different texts each appear again with the same date, the file was imported twice.
    is_widespread = len(set(first[is_equal])) >= max(_FEWEST_RECORDS, _LEAST_REPEATED_SHARE * len(records))
    is_second_import = is_widespread and _are_unique([document.text for document in records.documents])
    for heading in table.headings:
        if _identifies(records, heading) or (is_second_import and holds_dates(records.sample(heading), heading)):
            is_repeat |= is_equal & np.array(list(map(bool, table.cells(heading))))
    return is_repeat


def repeat_notices(collection: Collection) -> list[str]:
    if collection not in _COUNTS:
        _COUNTS[collection] = int(repeated_rows(table_of(collection).documents).sum())
    if not (count := _COUNTS[collection]):
        return []
    return [
        f"{counted(count, 'row')} {'is' if count == 1 else 'are'} equal to another row in every column, even the "
        "id or date. Findings, ratings and trends count them once. Topic sizes and exports keep every row."
    ]


def _identifies(records: Table, heading: str) -> bool:
    """Return whether the column holds an id or a time of day that is unique to each record."""
    if not _are_unique(list(filter(None, records.cells(heading)))):
        return False
    if headings.IDENTIFIER.search(headings.spaced(heading)):
        return True
    sample = records.sample(heading)
    return holds_dates(sample, heading) and any(split_time(cell[:80])[1] or cell.isdigit() for cell in sample)


def _are_unique(cells: Sequence[str]) -> bool:
    return sum(count == 1 for count in Counter(cells).values()) >= max(
        _FEWEST_RECORDS, _LEAST_UNIQUE_SHARE * len(cells)
    )
