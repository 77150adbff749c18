"""Searches for a list of queries, and stores one result set for each."""

from collections.abc import Iterator, Sequence
from typing import Any

from crosstopic.errors import CrosstopicError, ServiceError
from crosstopic.formatting import listed, shortened
from crosstopic.progress import Progress, silent
from crosstopic.reading import File, load, name_of, naming_in_errors
from crosstopic.reading.files import read_table
from crosstopic.reading.headings import role_of
from crosstopic.reading.table import cell_text
from crosstopic.settings.reading import Reading
from crosstopic.sources.searching import LONGEST_QUERY, search
from crosstopic.storage.shelves import result_sets

_MAX_QUERIES_NAMED = 10


def read_queries(file: File) -> list[str]:
    with naming_in_errors(name := name_of(file)):
        table = read_table(name, data := load(file), Reading(header=False))
        if any(role_of(cell_text(cell))[0] == "query" for row in table.rows[:5] for cell in row.values()):
            table = read_table(name, data, Reading(header=True))
        columns = [heading for heading in table.header if role_of(heading)[0] == "query"] or table.header
        if len(columns) != 1:
            raise CrosstopicError("Give one query a line, or a column named query.")
        return [query for row in table.rows if (query := cell_text(row.get(columns[0])))]


def search_and_store(
    queries: Sequence[str], replace: bool = False, progress: Progress = silent, **how: Any
) -> Iterator[str]:
    """Search for each query, store its results and yield a message. At the end, raise ServiceError if any failed.

    Only complete results are stored. Stored queries are skipped unless `replace` is set, so a second run searches
    only for the rest.
    """
    if not (distinct := list(dict.fromkeys(filter(None, (" ".join(query.split()) for query in queries))))):
        raise CrosstopicError("Give at least one query.")
    if len(longest := max(distinct, key=len)) > LONGEST_QUERY:
        raise CrosstopicError(
            f"{shortened(longest, 40)!r} is too long: a query has at most {LONGEST_QUERY} characters."
        )
    stored, failed = set() if replace else {entry.name for entry in result_sets.entries()}, []
    for done, query in enumerate(distinct):
        progress("Searching", done, len(distinct))
        try:
            if query in stored:
                yield f"{query!r} is stored already, and was left as it is."
            else:
                yield _store_one(query, replace, how)
        except ServiceError as error:
            failed.append(repr(query))
            yield f"{query!r} was not stored. {error}"
    if failed:
        raise ServiceError(
            f"The search failed for {listed(failed, _MAX_QUERIES_NAMED)}. Run it again to store what is missing."
        )


def _store_one(query: str, replace: bool, how: dict[str, Any]) -> str:
    if (found := search(query, **how)).failures:
        raise ServiceError(" ".join(found.failures))
    if not found:
        return f"Nothing was found for {query!r}."
    return " ".join([f"Stored {result_sets.save(found, query, replace)!r}: {len(found)} rows.", *found.notices])
