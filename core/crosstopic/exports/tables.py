"""A result as one table, from which Crosstopic reads the same texts again."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from crosstopic.data.documents import POINT, Document
from crosstopic.errors import CrosstopicError
from crosstopic.exports.points import without_repeats
from crosstopic.reading.columns import find_columns, to_documents
from crosstopic.reading.headings import role_of
from crosstopic.reading.table import SETTINGS_COLUMN, Table, cell_text
from crosstopic.result import Result
from crosstopic.writing.spreadsheets import as_text, csv_bytes

_PARTS = ("title", "snippet", "url")  # a Document's fields, which are also the headings that `read` prefers

Columns = dict[str, list[Any]]


def table_columns(result: Result, with_settings: bool = False) -> Columns:
    """Return `Result.to_columns`, with a title, snippet or url column in front if `read` would not find that part.

    That happens when inputs have different columns, when a column was chosen, and when markup was removed.
    """
    columns, documents = without_repeats(result).to_columns(), result.documents
    if with_settings:
        columns |= _settings_column(result, columns)
    if result.collection.is_matrix:
        return columns
    added: set[str] = set()
    # Adding a column can make `read` take another column for the wrong part, so the table is read again.
    while lost := [part for part in _lost_parts(columns, documents) if part not in added]:
        if "snippet" in lost and not any(document.snippet for document in documents):
            # `read` skips an empty text column, so if there are only titles, they are written as the texts.
            documents = [replace(document, title="", snippet=document.title) for document in documents]
            lost = list(dict.fromkeys(["title", *lost]))
        for part in reversed(lost):
            columns = _with_first_column(part, [getattr(document, part) for document in documents], columns)
        added.update(lost)
    if result.collection.is_split and columns.get(POINT) == columns.get("snippet"):
        columns.pop(POINT, None)
    return columns


def _settings_column(result: Result, taken: Columns) -> Columns:
    """Return a column with the settings in its first row.

    They have no spaces, so that `read` does not take them for the text.
    """
    heading = SETTINGS_COLUMN
    while heading in taken:
        heading += "_"
    settings = json.dumps(result.settings.as_json(), ensure_ascii=False, separators=(",", ":"))
    return {heading: [settings, *[""] * (len(result.documents) - 1)]}


def result_csv(result: Result) -> bytes:
    """Return the result as CSV. The settings are in the first row of the last column."""
    columns = table_columns(result, with_settings=True)
    return csv_bytes(list(columns), zip(*columns.values(), strict=True))


def _lost_parts(columns: Columns, documents: Sequence[Document]) -> list[str]:
    """Return those of title, snippet and url that would be different if the table were read again."""
    texts = (map(as_text, cells) for cells in columns.values())
    table = Table(list(columns), [dict(zip(columns, row, strict=True)) for row in zip(*texts, strict=True)])
    try:
        again = to_documents(table, find_columns(table))
    except CrosstopicError:  # `read` cannot tell which columns to use
        return [part for part in _PARTS if any(getattr(document, part) for document in documents)]
    pairs = list(zip(documents, again, strict=True))
    return [part for part in _PARTS if any(getattr(one, part) != getattr(other, part) for one, other in pairs)]


def _with_first_column(part: str, cells: list[str], columns: Columns) -> Columns:
    """Return the columns with `part` in front.

    An input column of that name is kept as input_snippet and so on, unless the new column has the same content.
    """
    rest = dict(columns)
    if all(cell_text(old) in ("", new) for old, new in zip(rest.get(part, ()), cells, strict=False)):
        rest.pop(part, None)
    # If the new column is empty, `read` would use another with a similar name, such as Subject.
    conflicting = [name for name in rest if name == part or (not any(cells) and role_of(name)[0] == part)]
    return {part: cells} | {_renamed(name, columns) if name in conflicting else name: rest[name] for name in rest}


def _renamed(heading: str, taken: Columns) -> str:
    while heading in taken:
        heading = f"input_{heading}"
    return heading
