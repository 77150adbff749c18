"""Removing the columns that an export must not hold."""

from collections.abc import Iterable
from dataclasses import replace

from crosstopic.columns.deciding import columns_of
from crosstopic.data.documents import Document
from crosstopic.exports.columns import optional_columns, require_columns
from crosstopic.result import Result
from crosstopic.settings.reading import NO_COLUMN


def report_columns(result: Result) -> list[str]:
    """Return the default columns of a report: the rating, the date and the chosen groups.

    Detected group columns are left out, because they may be private and a report is made to be shared.
    """
    columns = columns_of(result)
    used = [role.column for role in (columns.rating, columns.date) if role.column and role.read]
    return [name for name in dict.fromkeys([*used, *(result.questions.group_columns or ())]) if name != NO_COLUMN]


def narrowed(result: Result, columns: Iterable[str]) -> Result:
    """Return the result without the optional columns that are not named, and with no finding on them."""
    named = require_columns(columns, result.column_names)
    dropped = set(optional_columns(result)).difference(named)
    documents = [_without(document, dropped) for document in result.documents]
    collection = replace(result.collection, documents=documents)
    return replace(result, collection=collection, original=result)


def _without(document: Document, dropped: set[str]) -> Document:
    point = document.point and replace(document.point, source=_without(document.point.source, dropped))
    columns = {name: cell for name, cell in document.columns.items() if name not in dropped}
    return replace(document, columns=columns, point=point)
