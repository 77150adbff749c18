"""Which of the input's columns an export holds."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace

from crosstopic.answers.gathering import answers_of
from crosstopic.columns.deciding import Narrowed, columns_of
from crosstopic.documents import SOURCE_ROW, Document, no_column
from crosstopic.reading.table import cell_text
from crosstopic.result import Result


def optional_columns(result: Result) -> list[str]:
    """The input's columns other than the text, the title and the address, which every export has."""
    return [name for name in result.column_names if not _is_the_text(name, result.documents)]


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
    same = {field.name: getattr(result, field.name) for field in fields(Result)}
    return Narrowed(**same | {"collection": collection}, whole=result)


def _without(document: Document, dropped: set[str]) -> Document:
    point = document.point and replace(document.point, source=_without(document.point.source, dropped))
    columns = {name: cell for name, cell in document.columns.items() if name not in dropped}
    return replace(document, columns=columns, point=point)


def require_columns(columns: Iterable[str], headings: Sequence[str]) -> list[str]:
    """The headings as the input spells them."""
    if isinstance(columns, str) or not isinstance(columns, Iterable):
        columns = [columns]
    spelt = {heading.casefold(): heading for heading in headings}
    found = []
    for name in map(str, columns):
        if (heading := name if name in headings else spelt.get(name.strip().casefold())) is None:
            raise no_column(name, headings)
        found.append(heading)
    return found


def _is_the_text(name: str, documents: Sequence[Document]) -> bool:
    """Whether the column says nothing that the rows' titles, texts and addresses do not."""
    filled = False
    for document in documents:
        if cell := cell_text(document.own_columns.get(name)):
            source = document.whole
            is_a_points_row = document.point and name == SOURCE_ROW
            if cell not in (document.snippet, source.title, source.snippet, source.url) and not is_a_points_row:
                return False
            filled = True
    return filled
