"""Searches Wikipedia, or any MediaWiki, through its Action API."""

import re
from dataclasses import replace
from typing import Any
from urllib.parse import quote, urljoin

from crosstopic.errors import ServiceError, TemporaryError
from crosstopic.languages import language_code
from crosstopic.network.http import USER_AGENT, complaint, fetch_json, host_of, service_url, with_retries
from crosstopic.network.keys import header_value
from crosstopic.reading.responses import LAYOUTS, follow
from crosstopic.sources.answers import documents_of
from crosstopic.sources.contract import Page
from crosstopic.sources.settings import Access

URL = "https://{language}.wikipedia.org/w/api.php"
_MAX_PAGE_SIZE = 500
_TEMPORARY_ERRORS = ("ratelimited", "maxlag", "cirrussearch-too-busy-error", "readonly")
_NO_CONTACT = (
    "Wikipedia allows about 10 requests a minute, or 200 if CROSSTOPIC_CONTACT holds your e-mail address or site."
)
_QUALIFIER = re.compile(r"[(（][^()（）]*[)）]$")


class Wikipedia:
    def __init__(self, access: Access) -> None:
        url = service_url(access.url or URL, "wikipedia", "`url`")
        self.identity = url if url.endswith("api.php") else f"{url}/w/api.php"

    def page(self, query: str, language: str, wanted: int, position: Any) -> Page:
        asked = {"list": "search", "srsearch": query, "srlimit": min(wanted, _MAX_PAGE_SIZE), "srprop": "snippet"}
        # Without srwhat, a default MediaWiki searches only titles. siteinfo gives the pattern of its URLs.
        answer = self._ask(language, asked | {"srwhat": "text", "meta": "siteinfo"} | (position or {}))
        if not isinstance(follow(answer, "query.search"), list):
            raise ServiceError(f"{host_of(self._api(language))} did not answer like MediaWiki's search.")
        pattern = self._address_pattern(language, follow(answer, "query.general"))
        documents = [
            replace(
                document,
                url=pattern.replace("$1", quote(document.title.replace(" ", "_"), safe="/:(),")),
                language=language,
            )
            for document in documents_of(LAYOUTS["mediawiki"].table(answer))
        ]
        offset = follow(answer, "continue.sroffset")  # passing all of `continue` would drop siteinfo
        return Page(documents, None if offset is None else {"sroffset": offset})

    def equivalents(self, title: str, language: str) -> dict[str, str]:
        """Return the article's titles in other languages, without qualifiers such as "(disambiguation)"."""
        asked = {"prop": "langlinks", "titles": title.replace("|", " "), "redirects": 1, "lllimit": "max"}
        asked["converttitles"] = 1  # the Chinese Wikipedia has each title in only one of the two scripts
        pages = follow(with_retries(lambda: self._ask(language, asked)), "query.pages") or []
        links = [
            link
            for page in (pages.values() if isinstance(pages, dict) else pages)
            for link in follow(page, "langlinks") or []
        ]
        return {
            link["lang"]: _QUALIFIER.sub("", (link.get("title") or link.get("*", "")).partition("#")[0]).rstrip()
            for link in links
            if language_code(link.get("lang", "")) == link.get("lang")  # "zh-yue" is not "zh"
        }

    def _address_pattern(self, language: str, site: Any) -> str:
        """Return the URL of an article, with $1 for the title. Without siteinfo, assume Wikipedia's layout."""
        scheme, _, rest = self._api(language).partition("://")
        api = f"{scheme}://{rest.rpartition('@')[2]}"
        if "$1" in (path := str(follow(site, "articlepath"))):
            return urljoin(api, f"{follow(site, 'server') or ''}{path}")
        return f"{api.removesuffix('/api.php').removesuffix('/w')}/wiki/$1"

    def _api(self, language: str) -> str:
        return self.identity.replace("{language}", language)

    def _ask(self, language: str, asked: dict[str, Any]) -> Any:
        url = self._api(language)
        contact = header_value("CROSSTOPIC_CONTACT")
        try:
            answer = fetch_json(
                url,
                params={"action": "query", "format": "json", "formatversion": 2, **asked},
                headers={"User-Agent": f"{USER_AGENT} ({contact})"} if contact else None,
            )
        except TemporaryError as error:
            if error.status != 429 or contact:
                raise
            raise TemporaryError(f"{error} {_NO_CONTACT}", error.status, error.retry_after) from None
        if follow(answer, "error"):  # errors arrive with status 200
            code = follow(answer, "error.code")
            raise (TemporaryError if code in _TEMPORARY_ERRORS else ServiceError)(
                f"{host_of(url)} reports {code}{complaint(answer)}."
            )
        return answer
