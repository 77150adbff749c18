"""Removing the columns that an export must not hold."""

from collections.abc import Iterable
from dataclasses import replace

from crosstopic.answers.gathering import answers_of
from crosstopic.columns.deciding import columns_of
from crosstopic.data.documents import Document
from crosstopic.exports.columns import optional_columns, require_columns
from crosstopic.result import Result


def report_columns(result: Result) -> list[str]:
    """Return the default columns of a report: the rating, the date and the chosen groups, if findings use them.

    Detected group columns are left out, because they may be private and a report is made to be shared.
    """
    columns, needed = columns_of(result), {finding.column for finding in answers_of(result).findings}
    offered = [columns.rating.column, columns.date.column, *(result.questions.group_columns or ())]
    return [heading for heading in offered if heading and heading in needed]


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
