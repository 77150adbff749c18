"""Searches an Elasticsearch or OpenSearch index."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from crosstopic.errors import CrosstopicError, ServiceError
from crosstopic.network.http import complaint, fetch_json, host_of, service_url
from crosstopic.network.keys import SEARCH
from crosstopic.reading.headings import role_of
from crosstopic.reading.responses import LAYOUTS, follow
from crosstopic.sources.answers import documents_of
from crosstopic.sources.contract import Page
from crosstopic.sources.settings import Access

_MAX_PAGE_SIZE = 100


class Elasticsearch:
    def __init__(self, access: Access) -> None:
        url = service_url(access.url or SEARCH.url, "elasticsearch", "`url`")
        if not access.index.strip("."):
            raise CrosstopicError("elasticsearch needs the name of an index: give it as `index`.")
        self._index = f"{url}/{quote(access.index, safe='*,')}"
        self._url = f"{self._index}/_search"
        self._fields = list(access.fields)
        self._key = SEARCH.key_for(url)
        key = self._key.secret
        credentials = f"Basic {b64encode(key.encode()).decode()}" if ":" in key else f"ApiKey {key}"
        self._headers = {"Authorization": credentials} if key else {}
        self.identity = f"{self._url} {self._fields} {key}"

    def page(self, query: str, language: str, wanted: int, position: Any) -> Page:
        start, size = position or 0, min(wanted, _MAX_PAGE_SIZE)
        # multi_match treats the query as plain words. query_string would parse it as query syntax.
        match = {"query": query, "lenient": True} | ({"fields": self._fields} if self._fields else {})
        body = {"query": {"multi_match": match}, "from": start, "size": size}
        answer = fetch_json(self._url, body=body, headers=self._headers, key=self._key)
        if not isinstance(hits := follow(answer, "hits.hits"), list):
            raise ServiceError(f"{host_of(self._url)} gave no hits{complaint(answer, self._key.secret)}.")
        partial = (
            "The search timed out or failed on some shards."
            if answer.get("timed_out") or follow(answer, "_shards.failed")
            else ""
        )
        if partial and not hits:
            raise ServiceError(partial)
        table = LAYOUTS["elasticsearch"].table(answer)
        # With two or more fields, the first is the title and the others are joined as the text.
        names = [name for name in (field.partition("^")[0] for field in self._fields) if role_of(name)[0] != "url"]
        if names and "*" not in "".join(names):
            self._require_known([name for name in names if not any(_values_at(row, name) for row in table.rows)])
            title, texts = (names[0], names[1:]) if len(names) > 1 else ("", names)
            rows = [
                {**row, "snippet": [value for name in texts for value in _values_at(row, name)]}
                | ({"title": _values_at(row, title)} if title else {})
                for row in table.rows
            ]
            table = replace(
                table, rows=list(rows), roles={"text": "snippet"} | ({"title": "title"} if title else {})
            )
        total = follow(answer, "hits.total.value") if follow(answer, "hits.total.relation") == "eq" else None
        more = hits and (start + len(hits) < total if isinstance(total, int) else len(hits) == size)
        return Page(documents_of(table), start + len(hits) if more else None, [partial] if partial else [])

    def _require_known(self, fields: list[str]) -> None:
        """Raise ServiceError if the index lacks one of these fields. A search would silently ignore it."""
        if not fields:
            return
        try:
            answer = fetch_json(
                f"{self._index}/_field_caps", params={"fields": "*"}, headers=self._headers, key=self._key
            )
        except ServiceError:  # a proxy may allow only searches
            return
        known = follow(answer, "fields")
        if isinstance(known, dict) and (unknown := [name for name in fields if name not in known]):
            texts = sorted(name for name, types in known.items() if "text" in types)
            raise ServiceError(
                f"The index has no field {unknown[0]!r}. Its text fields are: {', '.join(texts[:20])}. "
                "Choose among them in `fields`."
            )


def _values_at(source: Any, field: str) -> list[Any]:
    """Return all values at a dotted path. The path may pass through lists, and keys may contain dots.

    A multi-field, such as body.english, is stored only under its parent, so it gives the parent's value.
    """
    if isinstance(source, list):
        return [value for item in source for value in _values_at(item, field)]
    if not field or not isinstance(source, Mapping):
        return [] if source is None else [source]
    keys = [key for key in source if field == key or field.startswith(f"{key}.")]
    return [value for key in keys for value in _values_at(source[key], field[len(key) + 1 :])]
