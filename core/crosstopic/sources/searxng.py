"""Searches a SearXNG (or searx) server."""

from typing import Any

from crosstopic.errors import ServiceError
from crosstopic.network.http import fetch_json, host_of, service_url
from crosstopic.reading.responses import LAYOUTS, follow
from crosstopic.reading.table import cell_text
from crosstopic.sources.answers import documents_of
from crosstopic.sources.contract import Page
from crosstopic.sources.settings import Access


class Searxng:
    def __init__(self, access: Access) -> None:
        self.identity = service_url(access.url, "searxng", "`url`").removesuffix("/search") + "/search"

    def page(self, query: str, language: str, wanted: int, position: Any) -> Page:
        host, number = host_of(self.identity), position or 1
        try:
            answer = fetch_json(
                self.identity, params={"q": query, "format": "json", "pageno": number, "language": language}
            )
        except ServiceError as error:
            if error.status == 429:  # its limiter refuses all programs, so a retry would not help
                raise ServiceError(
                    f"{host} is limiting the rate of requests (429). If its limiter is on, add this machine to "
                    "pass_ip in SearXNG's limiter.toml.",
                    429,
                ) from error
            if error.status != 403:
                raise
            raise ServiceError(
                f"{host} refused the request (403). Enable the JSON format: in SearXNG's settings.yml, add json "
                "to search.formats.",
                403,
            ) from error
        if not isinstance(follow(answer, "results"), list):
            raise ServiceError(f"{host} did not answer like SearXNG.")
        documents = documents_of(LAYOUTS["searxng"].table(answer))
        unresponsive = "; ".join(map(cell_text, answer.get("unresponsive_engines") or []))
        if unresponsive and not documents:  # often a rate limit, so do not report "no results"
            raise ServiceError(f"The engines of {host} did not answer ({unresponsive}).")
        return Page(
            documents,
            number + 1 if documents else None,
            [f"Engines that did not answer: {unresponsive}."] if unresponsive else [],
        )
