"""A result cut down to the columns that an export may hold."""

from collections.abc import Iterable
from dataclasses import replace

from crosstopic.answers.gathering import answers_of
from crosstopic.columns.deciding import columns_of
from crosstopic.data.documents import Document
from crosstopic.exports.columns import optional_columns, require_columns
from crosstopic.result import Result


def report_columns(result: Result) -> list[str]:
    """Those that a report holds by default: the rating, the date and the chosen groups, if findings rest on them.

    Groups that were only found are left out, since they may be private and the report is made to be passed on.
    """
    columns, needed = columns_of(result), {finding.column for finding in answers_of(result).findings}
    offered = [columns.rating.column, columns.date.column, *(result.questions.group_columns or ())]
    return [heading for heading in offered if heading and heading in needed]


def narrowed(result: Result, columns: Iterable[str]) -> Result:
    """The result without the optional columns that are not named, and with no finding on them."""
    named = require_columns(columns, result.column_names)
    dropped = set(optional_columns(result)).difference(named)
    documents = [_without(document, dropped) for document in result.documents]
    collection = replace(result.collection, documents=documents)
    return replace(result, collection=collection, original=result)


def _without(document: Document, dropped: set[str]) -> Document:
    point = document.point and replace(document.point, source=_without(document.point.source, dropped))
    columns = {name: cell for name, cell in document.columns.items() if name not in dropped}
    return replace(document, columns=columns, point=point)
