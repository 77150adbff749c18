"""Where, and in which languages, a query is searched."""

from functools import partial
from typing import Any

import streamlit as st

from crosstopic.errors import CrosstopicError
from crosstopic.formatting import listed
from crosstopic.languages import language_name
from crosstopic.network.http import host_of, service_url
from crosstopic.settings.declaration import Option, declared
from crosstopic.sources import SOURCES, Access, SearchSettings, SourceKind
from crosstopic.storage.caches import preference, set_preference
from crosstopic_dashboard.components import fields
from crosstopic_dashboard.components.actions import mirror
from crosstopic_dashboard.state import current


def keywords() -> dict[str, Any]:
    """Return the chosen settings as keywords for `search`."""
    kept, (source, url, options) = _tab_settings(), _chosen()
    how = {name: option.default if kept.get(name) is None else kept[name] for name, option in options.items()}
    how |= {"source": source.name, "url": url or None}
    return how | {"documents": current().uploaded} if "documents" in source.takes else how


def destination() -> str:
    """Return a sentence that says where a query is sent."""
    how, (source, url, _) = keywords(), _chosen()
    languages = listed(list(map(language_name, how["languages"])))
    if "documents" in how:
        searched = f"“{how['documents'].name}”" if how["documents"] else "the samples"
        return f"Searches {searched}, in {languages}. Nothing leaves this machine."
    if source.is_local:
        return f"Searches in {languages}. Nothing leaves this machine."
    if url:
        try:
            return (
                f"Searches in {languages}. The query goes to {host_of(service_url(url, source.title, '`url`'))}."
            )
        except CrosstopicError:
            return (
                "The search server's address must be written as http(s)://host/path. Nothing is sent until it is."
            )
    return f"Searches in {languages}. The query goes to {source.sends_to or source.title}."


def panel(**look: Any) -> None:
    kept, (source, url, options) = _tab_settings(), _chosen()
    urls = kept.get("urls", {})

    def keep(name: str, chosen: Any) -> None:
        kept[name] = chosen
        set_preference("search", kept)

    with st.popover("Source and languages", **look):
        st.radio(
            "Source",
            list(SOURCES),
            format_func=lambda name: SOURCES[name].title,
            horizontal=True,
            **mirror("search source", source.name, partial(keep, "source")),
        )
        if "url" in source.takes:
            fields.bound(
                f"url {source.name}",
                declared(Access)["url"],
                url,
                lambda typed: keep("urls", urls | {source.name: (typed or "").strip()}),
                placeholder=source.example_url or f"Optional: instead of {source.title}",
            )
        for name, option in options.items():
            fields.bound(f"search {name}", option, kept.get(name), partial(keep, name))


def _tab_settings() -> dict[str, Any]:
    """Return this browser tab's search settings.

    Each tab has its own, so that a change in another tab cannot send a query to a server that this one does not
    name.
    """
    if "search settings" not in st.session_state:
        st.session_state["search settings"] = preference("search") or {}
    kept: dict[str, Any] = st.session_state["search settings"]
    return kept


def _chosen() -> tuple[SourceKind, str | None, dict[str, Option]]:
    """Return the chosen source, its address and its options."""
    kept = _tab_settings()
    source = SOURCES.get(kept.get("source", ""), SOURCES[SearchSettings.source])
    url = kept.get("urls", {}).get(source.name) if "url" in source.takes else None
    options = {name: option for name, option in declared(Access).items() if name in source.takes and name != "url"}
    return source, url, fields.offered(options | declared(SearchSettings, without=("source", "query_in")))
