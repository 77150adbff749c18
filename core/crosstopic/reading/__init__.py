"""Files, pasted text and Python values -> documents."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from crosstopic.documents import Document, ResultSet
from crosstopic.errors import CrosstopicError
from crosstopic.reading import limits
from crosstopic.reading.cluto import read_matrix
from crosstopic.reading.columns import Columns, find_columns, to_documents
from crosstopic.reading.files import decode, read_table
from crosstopic.reading.headings import role_of
from crosstopic.reading.structured import table_from_values
from crosstopic.reading.table import Table, cell_text

File = str | os.PathLike[str] | IO[bytes] | IO[str]


def read(
    *files: File | Iterable[File],
    text_column: str | None = None,
    title_column: str | None = None,
    url_column: str | None = None,
    language_column: str | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
) -> ResultSet:
    """Read files, given as paths or open files, into one list of documents.

    Columns, the header, the sheet and the encoding are found unless named. "-" for a column means none.
    """
    chosen = {"text": text_column, "title": title_column, "url": url_column, "language": language_column}
    parts = []
    for file in _each(files):
        with blaming(name := name_of(file)):
            data = load(file)
            if name.lower().endswith(".mat"):
                documents = read_matrix(decode(data), _beside(name, ".rclass"), _beside(name, ".clabel"))
                parts.append(ResultSet(documents, name=Path(name).stem))
            else:
                parts.append(from_table(read_table(name, data, sheet, header, encoding), chosen, Path(name).stem))
    return combine(parts)


def from_table(table: Table, chosen: Mapping[str, str | None] | None = None, name: str = "") -> ResultSet:
    if not table.rows:
        raise CrosstopicError("There are no texts in it.")
    columns = find_columns(table, chosen)
    queries = {cell_text(row.get(columns.query)) for row in table.rows} - {""} if columns.query else set()
    query = table.query or (queries.pop() if len(queries) == 1 else "")
    return ResultSet(
        to_documents(table, columns), name, query, notices=[*table.notices, *_guesses(table, columns)]
    )


def combine(parts: list[ResultSet]) -> ResultSet:
    if not parts:
        raise CrosstopicError("Name at least one file to read.")
    if len(parts) == 1:
        return parts[0]
    limits.check(sum(map(len, parts)), limits.ROWS, "rows")
    queries = {part.query for part in parts} - {""}
    return ResultSet(
        (document for part in parts for document in part),
        name=" + ".join(part.name for part in parts),
        query=queries.pop() if len(queries) == 1 else "",
        notices=dict.fromkeys(notice for part in parts for notice in part.notices),
    )


def as_documents(values: Any) -> ResultSet:
    """Accept what `read` returns, strings, mappings or a DataFrame. Every value stays a row."""
    if isinstance(values, ResultSet) and all(isinstance(value, Document) for value in values):
        return values
    if (pandas := sys.modules.get("pandas")) and isinstance(values, pandas.DataFrame | pandas.Series):
        values = values.astype(object).where(values.notna(), None)
        values = values.tolist() if values.ndim == 1 else values.to_dict("records")
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise CrosstopicError(
            f"Expected a list of texts, a list of mappings or a DataFrame, not {type(values).__name__}. "
            "To read a file, pass crosstopic.read(path)."
        )
    values = list(values)
    loose = [value for value in values if not isinstance(value, Document)]
    converted = from_table(table_from_values(loose)) if loose else ResultSet()
    remaining = iter(converted)
    documents = (value if isinstance(value, Document) else next(remaining) for value in values)
    return ResultSet(documents, query=converted.query, notices=converted.notices)


def split_by_query(documents: ResultSet) -> list[ResultSet]:
    """One set for each value of the query column, named after it; the whole if there is at most one."""
    sets: dict[str, ResultSet] = {}
    for document in documents:
        cells = (value for heading, value in document.columns.items() if role_of(heading)[0] == "query")
        query = cell_text(next(cells, ""))
        if query not in sets:
            sets[query] = ResultSet(name=query or documents.name, query=query)
        sets[query].append(document)
    return list(sets.values()) if len(sets) > 1 else [documents]


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Put an input's name before any complaint about it."""
    try:
        yield
    except CrosstopicError as error:
        raise type(error)(f"{name}: {error}") from error


def name_of(file: File) -> str:
    return str(file if isinstance(file, str | os.PathLike) else getattr(file, "name", "The input"))


def load(file: File) -> bytes:
    try:
        if not isinstance(file, str | os.PathLike):
            data = file.read(limits.FILE_MEGABYTES * limits.MEGABYTE + 1)
            return data.encode() if isinstance(data, str) else data
        path = Path(file).expanduser()
        limits.check(path.stat().st_size / limits.MEGABYTE, limits.FILE_MEGABYTES, "MB a file")
        with path.open("rb") as stream:
            return load(stream)
    except (OSError, ValueError) as error:
        raise CrosstopicError(f"Cannot read the file: {getattr(error, 'strerror', error)}.") from error


def _each(files: Iterable[Any]) -> Iterator[File]:
    for file in files:
        if isinstance(file, str | os.PathLike) or hasattr(file, "read"):
            yield file
        elif isinstance(file, Iterable) and not isinstance(file, bytes):
            yield from _each(file)
        else:
            raise CrosstopicError(f"Expected a path or an open file, not {type(file).__name__}.")


def _beside(matrix: str, suffix: str) -> str | None:
    paths = [path for path in (Path(matrix + suffix), Path(matrix).with_suffix(suffix)) if path.is_file()]
    return decode(load(paths[0])) if paths else None


def _guesses(table: Table, columns: Columns) -> list[str]:
    if not columns.guessed or len(table.header) == 1:
        return []
    title = f" and {columns.title!r} as the title" if columns.title else ""
    return [f"Took {columns.text!r} as the text{title}. Choose another with --text-column."]
