"""Turns tables into result sets, and joins and splits those."""

import re
from dataclasses import replace

from crosstopic.data.documents import ResultSet
from crosstopic.errors import CrosstopicError
from crosstopic.languages import require_language
from crosstopic.reading import limits
from crosstopic.reading.columns import Columns, find_columns, to_documents
from crosstopic.reading.headings import role_of
from crosstopic.reading.table import Table, cell_text
from crosstopic.settings.reading import AUTOMATIC, NO_COLUMN, ROLES, Reading

_CODE = re.compile(r"\S*\d\S*")  # a heading such as Q2 or QID7_1


def from_table(table: Table, reading: Reading = AUTOMATIC, like: Reading = AUTOMATIC, name: str = "") -> ResultSet:
    """Return the table's rows as documents.

    `like` is how an earlier input was read. Its choices apply where `reading` makes none, if they fit this table.
    """
    if not table.rows:
        raise CrosstopicError("There are no texts in it.")
    reading = reading.over(_inherited_choices(like, table, reading))
    columns = find_columns(table, reading)
    queries = {cell_text(row.get(columns.query)) for row in table.rows} - {""} if columns.query else set()
    documents = ResultSet(
        to_documents(table, columns),
        name,
        table.query or (queries.pop() if len(queries) == 1 else ""),
        notices=[*table.notices, *columns.notices],
        reading=_choices_used(table, columns, reading),
    ).worded({heading: question for heading, question in table.aliases.items() if _CODE.fullmatch(heading)})
    return in_language(documents, reading.input_language)


def in_language(documents: ResultSet, language: str | None) -> ResultSet:
    """Return the documents with `language` declared for all, if it is given. CLUTO rows are unchanged."""
    if not language or language == NO_COLUMN:
        return documents
    code = require_language(language)
    return ResultSet(
        (replace(document, language=code) if document.counts is None else document for document in documents),
        documents.name,
        documents.query,
        documents.query_translations,
        documents.notices,
        reading=replace(documents.reading, input_language=code),
        frame_index=documents.frame_index,
    ).worded(documents.wordings)


def combine(parts: list[ResultSet]) -> ResultSet:
    if not parts:
        raise CrosstopicError("Name at least one file to read.")
    if len(parts) == 1:
        return parts[0]
    limits.check(sum(map(len, parts)), limits.ROWS, "rows")
    queries = {part.query for part in parts} - {""}
    shared = set.intersection(*(set(part.reading.made.items()) for part in parts))
    return ResultSet(
        (document for part in parts for document in part),
        name=" + ".join(part.name for part in parts),
        query=queries.pop() if len(queries) == 1 else "",
        notices=dict.fromkeys(notice for part in parts for notice in part.notices),
        reading=Reading(**dict(shared)),
    ).worded(_shared_wordings(parts))


def _shared_wordings(parts: list[ResultSet]) -> dict[str, str]:
    """Return the questions of the codes that mean the same in all parts."""
    return {h: q for h, q in parts[0].wordings.items() if all(part.wordings.get(h) == q for part in parts)}


def split_by_query(documents: ResultSet) -> list[ResultSet]:
    """Return one set for each value of the query column. With at most one value, return `[documents]`."""
    sets: dict[str, ResultSet] = {}
    for document in documents:
        cells = (value for heading, value in document.columns.items() if role_of(heading)[0] == "query")
        query = cell_text(next(cells, ""))
        if query not in sets:
            sets[query] = ResultSet(name=query or documents.name, query=query, reading=documents.reading).worded(
                documents.wordings
            )
        sets[query].append(document)
    return list(sets.values()) if len(sets) > 1 else [documents]


def _inherited_choices(like: Reading, table: Table, reading: Reading) -> Reading:
    """Return the choices of `like` that apply to this table: none, if it lacks the earlier text column."""
    source = next((name for name in (like.text_column, like.title_column) if name and name != NO_COLUMN), "")
    if source and not table.heading(source):
        return AUTOMATIC
    taken = {table.heading(name) for name in reading.columns.values()} | {""}
    columns = {
        role: name for role, name in like.columns.items() if name == NO_COLUMN or table.heading(name) not in taken
    }
    return Reading(input_language=None if reading.language_column else like.input_language).with_columns(columns)


def _choices_used(table: Table, columns: Columns, reading: Reading) -> Reading:
    """Return the choices that would read the same documents again."""
    headings = {role: getattr(columns, role) or reading.columns.get(role) for role in ROLES}
    headings |= dict.fromkeys(columns.further)  # a role with several columns cannot be recorded
    # plain texts, whose heading was generated
    if table.reading.header is False and len(table.header) == 1:
        headings = {}
    return table.reading.with_columns(headings)
