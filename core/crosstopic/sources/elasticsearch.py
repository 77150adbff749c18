"""An index of Elasticsearch or OpenSearch."""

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

_MOST_A_PAGE = 100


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
        start, size = position or 0, min(wanted, _MOST_A_PAGE)
        # multi_match takes the query as words, where query_string would take it as syntax.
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
        # With two fields the first is the title. Further fields join the text.
        names = [name for name in (field.partition("^")[0] for field in self._fields) if role_of(name)[0] != "url"]
        if names and "*" not in "".join(names):
            self._require_known([name for name in names if not any(_value(row, name) for row in table.rows)])
            title, texts = (names[0], names[1:]) if len(names) > 1 else ("", names)
            rows = [
                {**row, "snippet": [value for name in texts for value in _value(row, name)]}
                | ({"title": _value(row, title)} if title else {})
                for row in table.rows
            ]
            table = replace(
                table, rows=list(rows), roles={"text": "snippet"} | ({"title": "title"} if title else {})
            )
        total = follow(answer, "hits.total.value") if follow(answer, "hits.total.relation") == "eq" else None
        more = hits and (start + len(hits) < total if isinstance(total, int) else len(hits) == size)
        return Page(documents_of(table), start + len(hits) if more else None, [partial] if partial else [])

    def _require_known(self, fields: list[str]) -> None:
        """The server passes over a mistyped field in silence. These gave nothing, so ask whether they exist."""
        if not fields:
            return
        try:
            answer = fetch_json(
                f"{self._index}/_field_caps", params={"fields": "*"}, headers=self._headers, key=self._key
            )
        except ServiceError:  # a proxy may let through nothing but searches
            return
        known = follow(answer, "fields")
        if isinstance(known, dict) and (unknown := [name for name in fields if name not in known]):
            texts = sorted(name for name, types in known.items() if "text" in types)
            raise ServiceError(
                f"The index has no field {unknown[0]!r}. Its text fields are: {', '.join(texts[:20])}. "
                "Choose among them in `fields`."
            )


def _value(source: Any, field: str) -> list[Any]:
    """All values at a dotted path, which may lead through lists of objects, and whose keys may have dots.

    A multi-field, such as body.english, is stored only under its parent.
    """
    if isinstance(source, list):
        return [value for item in source for value in _value(item, field)]
    if not field or not isinstance(source, Mapping):
        return [] if source is None else [source]
    keys = [key for key in source if field == key or field.startswith(f"{key}.")]
    return [value for key in keys for value in _value(source[key], field[len(key) + 1 :])]
