"""Searches the web with DuckDuckGo, through the ddgs engine for it.

The engine is used directly, because by default ddgs sends the query to any of a dozen services that the user did
not choose.
"""

import os
from dataclasses import dataclass
from typing import Any

from crosstopic.errors import ServiceError
from crosstopic.network.connections import unreachable
from crosstopic.network.http import timeout, within
from crosstopic.reading.responses import LAYOUTS
from crosstopic.sources.answers import documents_of
from crosstopic.sources.contract import Page
from crosstopic.sources.settings import Access

# DuckDuckGo's region codes that do not follow the pattern "<most likely country>-<language>".
_REGIONS = {
    "ar": "xa-ar",
    "he": "il-he",
    "hi": "in-en",
    "id": "id-en",
    "ja": "jp-jp",
    "ko": "kr-kr",
    "sl": "sl-sl",
    "th": "th-en",
    "vi": "vn-en",
}


@dataclass(frozen=True)
class _NextPage:
    """What is needed to request the next page.

    DuckDuckGo blocks a request that lacks the previous page's token, or that sends it from another client.
    """

    engine: Any
    form: dict[str, str]


class Web:
    identity = "duckduckgo"

    def __init__(self, access: Access) -> None:
        pass

    def page(self, query: str, language: str, wanted: int, position: _NextPage | None) -> Page:
        seconds, region = timeout(15), _region(language)
        engine = position.engine if position else _engine(seconds)
        form = (
            position.form if position else engine.build_payload(query, region, "moderate", None) | {"kl": region}
        )
        html = _ask(engine, form, is_first=not position, seconds=seconds)
        rows = [vars(row) for row in engine.post_extract_results(engine.extract_results(html)) if row.href]
        following = _next_form(engine.extract_tree(html), int(form.get("s", 0)))
        return Page(documents_of(LAYOUTS["ddgs"].table(rows)), _NextPage(engine, following) if following else None)


def _engine(seconds: float) -> Any:
    from ddgs.engines import ENGINES

    if not (make := ENGINES["text"].get(Web.identity)):
        raise ServiceError("This version of ddgs cannot search DuckDuckGo. Upgrade it, or choose another source.")
    return make(proxy=os.environ.get("DDGS_PROXY"), timeout=int(seconds) + 1)


def _ask(engine: Any, form: dict[str, str], is_first: bool, seconds: float) -> str:
    method, how = ("GET", {"params": form}) if is_first else ("POST", {"data": form})
    try:
        html = within(seconds, "DuckDuckGo", lambda: engine.request(method, engine.search_url, **how))
    except ServiceError:
        raise
    except Exception as error:  # ddgs does not wrap all errors of its HTTP client
        raise unreachable(engine.search_url, error, "DuckDuckGo") from None
    if not html or 'id="challenge-form"' in html:
        raise ServiceError(
            "DuckDuckGo refused to answer, as it does when it limits the rate of requests. Try again later."
        )
    return str(html)


def _next_form(page: Any, offset: int) -> dict[str, str] | None:
    """Return the form fields of the page's "next" button, or None. Some regions, such as China, have no button."""
    forms = [
        {field.get("name"): field.get("value", "") for field in form.xpath(".//input[@name]")}
        for form in page.xpath("//form[.//input[@name='vqd']]")
    ]
    return next((form for form in forms if form.get("s", "").isdecimal() and int(form["s"]) > offset), None)


def _region(language: str) -> str:
    from babel.core import get_global

    country = get_global("likely_subtags").get(language, "wt").rpartition("_")[2].lower()
    return _REGIONS.get(language, f"{country}-{language}")
