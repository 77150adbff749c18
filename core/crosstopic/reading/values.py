"""Turns the Python values that a program passes into documents."""

from dataclasses import replace
from typing import Any

from crosstopic.data.documents import Document, ResultSet
from crosstopic.reading.frames import index_of, rows_of
from crosstopic.reading.json_files import table_from_values
from crosstopic.reading.sets import from_table, in_language
from crosstopic.reading.table import table_of
from crosstopic.settings.reading import AUTOMATIC, Reading


def as_documents(values: Any, reading: Reading = AUTOMATIC, like: Reading = AUTOMATIC) -> ResultSet:
    """Return documents from documents, strings, mappings, or a frame or series of any library.

    Every value gives one row. `like` is how an earlier input was read, and applies to values that are not
    documents yet.
    """
    if isinstance(values, ResultSet) and all(isinstance(value, Document) for value in values):
        return _reread(values, reading)
    rows = rows_of(values)
    raw = [row for row in rows if not isinstance(row, Document)]
    if not raw:
        return _reread(ResultSet(rows), reading)
    table = table_from_values(raw)
    if len(table.header) == 1 and (series_name := getattr(values, "name", None)) is not None:
        table = replace(table, aliases={table.header[0]: str(series_name)})
    documents = from_table(table, reading, like)
    documents.frame_index = index_of(values)
    if len(raw) == len(rows):
        return documents
    converted = iter(documents)
    documents[:] = [row if isinstance(row, Document) else next(converted) for row in rows]
    return in_language(documents, reading.input_language)


def _reread(documents: ResultSet, reading: Reading) -> ResultSet:
    """Return the documents with `reading` applied. If it chooses other columns, their rows are read again."""
    if documents and not reading.columns.items() <= documents.reading.columns.items():
        table = table_of([document.own_columns for document in documents], query=documents.query)
        again = from_table(table, reading, documents.reading, documents.name)
        again.query_translations, again.frame_index = documents.query_translations, documents.frame_index
        again.wordings = documents.wordings
        return again
    return in_language(documents, reading.input_language)
