"""Runs one search in several languages, with any source."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from functools import partial
from typing import Any

from crosstopic.corpus.duplicates import find_duplicates
from crosstopic.data.documents import Document, ResultSet
from crosstopic.errors import CrosstopicError, ServiceError
from crosstopic.languages import language_name
from crosstopic.network.http import with_retries
from crosstopic.progress import Progress, checked_progress
from crosstopic.settings.declaration import declared, one_line, parsed, require_known
from crosstopic.sources.contract import Source
from crosstopic.sources.queries import translate_query
from crosstopic.sources.registry import make_source
from crosstopic.sources.settings import Access, SearchSettings
from crosstopic.storage.caches import keep_search, recent_search
from crosstopic.storage.formats import set_from_json, set_to_json
from crosstopic.translation import Translator, take_translator

LONGEST_QUERY = 300  # MediaWiki's limit
_MAX_PAGES = 100
_MAX_PARALLEL_LANGUAGES = 8
_IGNORED_FIELDS = {"parsed_url", "pretty_url", "template", "positions"}  # SearXNG uses these only for display


class SearchResults(ResultSet):
    """The results of a search. They are complete unless `failures` lists what went wrong."""

    failures: Sequence[str] = ()


def search(
    query: str,
    source: str = SearchSettings.source,
    languages: str | Sequence[str] = SearchSettings.languages,
    per_language: int = SearchSettings.per_language,
    *,
    translator: str | Translator | None = None,
    progress: Progress | None = None,
    **keywords: Any,
) -> SearchResults:
    """Search in each language at once, and return one list of documents without duplicates.

    `query_in` gives the query's wording for some languages. `url`, `index` and `fields` say how to reach the
    source, and `documents` is what the source "files" searches; by default the samples.
    If some languages fail, the others are returned, with `.failures` and `.notices` saying why.
    `.query_translations` lacks the languages in which the query had no wording, and was searched as typed.
    """
    progress = checked_progress(progress)
    service, keywords = take_translator(translator, keywords)
    require_known(keywords, declared(SearchSettings, Access))
    settings = parsed(
        SearchSettings, {"source": source, "languages": languages, "per_language": per_language, **keywords}
    )
    codes, wanted, given = list(settings.languages), settings.per_language, settings.query_in or {}
    if not isinstance(query, str) or not 0 < len(query := one_line(query)) <= LONGEST_QUERY:
        raise CrosstopicError(f"A query needs 1 to {LONGEST_QUERY} characters.")
    if not codes:
        raise CrosstopicError("Name at least one language to search in, with `languages`.")
    engine = make_source(settings.source, parsed(Access, keywords))
    if unused := [code for code in given if code not in codes]:
        raise CrosstopicError(f"The query is given in {language_name(unused[0])}, which is not among `languages`.")

    progress("Searching", 0, len(codes))
    queries, notices, failure = translate_query(query, codes, given, engine, service, progress)
    with ThreadPoolExecutor(_MAX_PARALLEL_LANGUAGES) as pool:
        futures = {code: pool.submit(fetch, engine, queries.get(code, query), code, wanted) for code in codes}
        for done, _ in enumerate(as_completed(futures.values()), 1):
            progress("Searching", done, len(codes))
    errors: dict[str, ServiceError] = {}
    found = []
    for code, future in futures.items():
        results, error = future.result()
        errors |= {code: error} if error else {}
        problems = [*results.notices, *([str(error)] if error else [] if results else ["No results."])]
        notices += [f"{language_name(code)}: {problem}" for problem in problems]
        found += [(rank, code, document) for rank, document in enumerate(results, 1)]
    if errors and not found:
        reasons = " ".join(dict.fromkeys(map(str, errors.values())))
        raise ServiceError(f"The search failed. {reasons}", next(iter(errors.values())).status)
    merged = SearchResults(_without_duplicates(found, query), query, query, queries, notices)
    merged.failures = [*filter(None, [failure]), *(f"{language_name(code)}: {errors[code]}" for code in errors)]
    return merged


def fetch(source: Source, query: str, language: str, wanted: int) -> tuple[ResultSet, ServiceError | None]:
    """Return up to `wanted` results from as many pages as needed, and the error that stopped the search, if any.

    Pages from before an error are kept. Results are cached only if they are complete and not empty.
    """
    key = hashlib.sha256(repr((source.identity, query, language, wanted)).encode()).hexdigest()
    if source.identity and (cached := recent_search(key)):
        return set_from_json(cached), None
    found: dict[tuple[str, str], Document] = {}
    notices: dict[str, None] = {}
    position, error = None, None
    try:
        for _ in range(_MAX_PAGES):
            page = with_retries(partial(source.page, query, language, wanted - len(found), position))
            before, position = len(found), page.following
            found |= {(document.url, document.text): document for document in page.documents}
            notices |= dict.fromkeys(page.notices)
            # A source that does not support paging returns the first page again.
            if len(found) >= wanted or position is None or (page.documents and len(found) == before):
                break
    except ServiceError as failure:
        error = failure
    results = ResultSet(list(found.values())[:wanted], notices=notices)
    if source.identity and results and not error and not notices:
        keep_search(key, set_to_json(results))
    return results, error


def _without_duplicates(found: list[tuple[int, str, Document]], query: str) -> list[Document]:
    """Return the documents with columns for the query, rank and language. Of duplicates, keep the best ranked."""
    _, position = find_duplicates([document for _, _, document in found])
    best: dict[int, int] = {}
    for row in sorted(range(len(found)), key=lambda row: found[row][0]):
        best.setdefault(position[row] if position[row] >= 0 else -1 - row, row)
    merged = []
    for rank, language, document in map(found.__getitem__, sorted(best.values())):
        own: dict[str, Any] = {"title": document.title, "snippet": document.snippet, "url": document.url}
        own |= {"query": query, "rank": rank, "source_language": language}
        repeats = (document.title, document.snippet, document.url)
        rest = {
            f"input_{name}" if name in ("rank", "source_language") else name: value
            for name, value in document.columns.items()
            if name not in own.keys() - {"rank", "source_language"}
            and name not in _IGNORED_FIELDS
            and value not in repeats
        }
        merged.append(replace(document, columns=own | rest))
    return merged
