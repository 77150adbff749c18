"""Describes where each search service puts its results. Used for both saved responses and live searches."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from crosstopic.reading.table import Table, table_of


@dataclass(frozen=True)
class Layout:
    """Where the results and their fields are in one service's response.

    A path is keys joined by dots. If `text` is empty, the fields are user-defined, and their roles are detected.
    """

    rows: str
    title: str = ""
    text: str = ""
    url: str = ""
    query: str = ""  # one or more paths, separated by spaces
    fields: str = ""  # the path from a row to its fields
    has_markup: bool = True

    def table(self, response: Any) -> Table:
        rows = [follow(row, self.fields) for row in follow(response, self.rows) or []]
        roles = {"title": self.title, "text": self.text, "url": self.url} if self.text else {}
        queries = (follow(response, path) for path in self.query.split())
        return table_of(
            [row for row in rows if isinstance(row, Mapping)],
            roles=roles,
            has_markup=self.has_markup,
            query=next((query for query in queries if isinstance(query, str)), ""),
        )

    def matches(self, response: Any) -> bool:
        rows = follow(response, self.rows)
        if not isinstance(rows, list) or not all(isinstance(follow(row, self.fields), Mapping) for row in rows):
            return False
        return all(any(name in row for row in rows) for name in (self.title, self.text, self.url) if name)


LAYOUTS = {
    "bing": Layout("webPages.value", "name", "snippet", "url", "queryContext.originalQuery"),
    "brave": Layout("web.results", "title", "description", "url", "query.original"),
    "google": Layout("items", "title", "snippet", "link", "queries.request.0.searchTerms"),
    "serpapi": Layout(
        "organic_results", "title", "snippet", "link", "search_parameters.q search_information.query"
    ),
    "serper": Layout("organic", "title", "snippet", "link", "searchParameters.q"),
    "searxng": Layout("results", "title", "content", "url", "query"),
    "ddgs": Layout("", "title", "body", "href"),
    "mediawiki": Layout("query.search", "title", "snippet"),
    "elasticsearch": Layout("hits.hits", fields="_source"),
    "solr": Layout("response.docs", query="responseHeader.params.q"),
    # Carrot2's request, and Crosstopic's own JSON.
    "documents": Layout("documents", query="parameters.queryHint settings.query query", has_markup=False),
}


def follow(value: Any, path: str) -> Any:
    """Return the value at a dotted path, or None if there is none."""
    if isinstance(value, Mapping) and path and path in value:
        return value[path]  # a key may itself contain dots
    for key in filter(None, path.split(".")):
        if isinstance(value, list) and key.isdigit() and int(key) < len(value):
            value = value[int(key)]
        else:
            value = value.get(key) if isinstance(value, Mapping) else None
    return value
