"""Searching: the query box, the query's wording in each language, and many queries at once."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from crosstopic.errors import CrosstopicError
from crosstopic.languages import language_name
from crosstopic.progress import Progress
from crosstopic.sources import SOURCES
from crosstopic.sources.batch import search_and_store
from crosstopic.sources.queries import typed_language
from crosstopic.sources.searching import SearchResults, search
from crosstopic.storage.shelves import result_sets
from crosstopic.translation import Translator, make_translator
from crosstopic_dashboard.components import jobs, search_settings, text, translating
from crosstopic_dashboard.components.actions import value
from crosstopic_dashboard.state import current

_SEARCH = "search"
_BATCH = "store"


def query_box(small_print: Any = None, query: str = "") -> None:
    """Draw the query box. The source and the query's destination go into `small_print`, or by default below."""
    state = current()
    query = state.search["query"] if state.search else query
    key = f"query {query}"

    def ask() -> None:
        consent = translating.Consent(_SEARCH, typed := " ".join(value(key).split()))
        if not consent.choice:  # any earlier consent was for another query
            consent.withdraw()
        _request(how, typed)

    how = search_settings.keywords()
    with st.form("query box", border=False), st.container(horizontal=True, wrap=False, gap="xsmall"):
        st.text_input("Query", query, key=key, placeholder="jaguar, apple, 水星", label_visibility="collapsed")
        st.form_submit_button("Search", type="secondary" if small_print else "primary", on_click=ask)
    with small_print or st.container(gap="xsmall"):
        text.faint(search_settings.destination(), width="content")
        search_settings.panel(type="tertiary", size="small" if small_print else None)


def carry_out() -> None:
    """Run the requested search.

    If it fails or finds nothing, offer other wordings, unless the server is unreachable.
    """
    state, how = current(), search_settings.keywords()
    request = state.search
    assert request
    if any(request.get(name) != how[name] for name in how):
        jobs.forget(_SEARCH)  # a retry must go only to the server that the page now names
        state.search, state.wants_new = None, True
        st.rerun()
    choice = translating.Consent(_SEARCH, request["query"]).choice
    with st.container(), text.errors_shown():
        found = jobs.run(
            _SEARCH,
            (id(request), choice),
            lambda progress: search(**request, translator=_translator(choice), progress=progress),
        )
        if not found:
            raise CrosstopicError(f"Nothing was found. {' '.join(found.notices)}")
        state.open(found, is_search=True)
        st.rerun()
    if request["query"] and not jobs.could_not_reach(_SEARCH):
        wording_form()


def batch_form() -> None:
    queries = st.text_area("Queries, one a line").splitlines()
    search_settings.panel()
    text.faint(search_settings.destination())
    how = search_settings.keywords()
    how["replace"] = st.checkbox("Replace sets of the same name")

    def start() -> None:
        st.session_state["storing"] = queries, how, []
        jobs.forget(_BATCH)

    consent = translating.Consent(_BATCH, queries)
    with st.container():
        translating.reminder(consent, "each query")
    st.button("Search and store", on_click=start)
    with st.container():
        # A retry must go only to the server that the page now names.
        if (request := st.session_state.get("storing")) and request[1] == how:
            _carry_out_batch(request)
        else:
            st.session_state.pop("storing", None)
            jobs.forget(_BATCH)
    if (first := next(filter(str.strip, queries), "")) and not SOURCES[how["source"]].is_local:
        pairs = _language_pairs(first, how["languages"], how["languages"])
        translating.ask(consent, "the queries", start, "Choose who translates the queries", pairs)


def _carry_out_batch(request: tuple[list[str], dict[str, Any], list[str]]) -> None:
    (queries, how, messages_so_far), messages, before = request, st.empty(), result_sets.entries()
    choice = translating.Consent(_BATCH, queries).choice
    with text.errors_shown():
        jobs.run(_BATCH, id(request), partial(_store_all, queries, how, choice, messages_so_far))
    if result_sets.entries() != before:  # the page has already drawn the old list of sets
        st.rerun()
    with messages:
        text.notices(messages_so_far)


def _store_all(
    queries: list[str],
    how: dict[str, Any],
    choice: translating.Choice | None,
    messages_so_far: list[str],
    progress: Progress,
) -> None:
    """Search and store each query.

    Messages are appended to `messages_so_far`, so they survive a later query's failure.
    """
    messages_so_far.clear()
    for message in search_and_store(queries, **how, translator=_translator(choice), progress=progress):
        messages_so_far.append(message)


def request_narrower(query: str, wordings: Mapping[str, str]) -> None:
    """Ask for a search for a topic of the open result, from which the user can go back to that result."""
    state = current()
    _user_wordings(query).update(wordings)
    _request(search_settings.keywords(), query)
    state.broader = [step for step in state.history if step.input is state.input]


def _request(how: dict[str, Any], query: str) -> None:
    state = current()
    wordings = {code: wording for code, wording in _user_wordings(query).items() if code in how["languages"]}
    if not state.search or state.search["query"] != query:  # a repeated search keeps its way back
        state.broader = state.input.broader if state.input and state.input.documents.query == query else []
    state.search = how | {"query": query, "query_in": wordings}
    jobs.forget(_SEARCH)


def _user_wordings(query: str) -> dict[str, str]:
    """Return the user's wordings of a query by language. They are used whenever it is searched again."""
    shown = current().input
    known = (
        shown.documents.query_translations if shown and shown.is_search and shown.documents.query == query else {}
    )
    given: dict[str, str] = st.session_state.setdefault(f"wordings of {query}", dict(known))
    return given


def _translator(choice: translating.Choice | None) -> Translator | None:
    return make_translator(**choice) if choice else None


def offer_retry() -> None:
    """Draw a retry button if part of the search failed. The rest is cached, so only that part is requested."""
    source, how = current().input, search_settings.keywords()
    if source and isinstance(source.documents, SearchResults) and source.documents.failures:
        st.button("Retry the search", size="medium", on_click=_request, args=(how, source.documents.query))


def has_every_wording() -> bool:
    return all(_wordings()[1].values())


def _wordings() -> tuple[str, dict[str, str]]:
    """Return the requested or shown query, and its wording in each language ("" if it has none)."""
    state = current()
    if state.search:
        query, known = state.search["query"], state.search.get("query_in", {})
    else:
        assert state.input
        query, known = state.input.documents.query, state.input.documents.query_translations
    return query, {code: known.get(code, "") for code in search_settings.keywords()["languages"]}


def wording_form() -> None:
    """Draw a box for the query in each language. An empty box means that the user gives no wording."""
    (query, wordings), how = _wordings(), search_settings.keywords()
    keys = {code: f"query in {code} {query} {wording}" for code, wording in wordings.items()}

    def again() -> None:
        _user_wordings(query).update({code: value(key) for code, key in keys.items()})
        _request(how, query)

    with st.form("wordings", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        for code, wording in wordings.items():
            st.text_input(
                f"Query in {language_name(code)}", wording, key=keys[code], placeholder="not translated", width=112
            )
        st.form_submit_button("Search again", on_click=again)
    consent = translating.Consent(_SEARCH, query)
    translating.reminder(consent, "this query")
    if not all(wordings.values()) and not SOURCES[how["source"]].is_local:
        pairs = _language_pairs(query, [code for code, wording in wordings.items() if not wording], list(wordings))
        translating.ask(consent, "the query", again, "Choose who translates the query", pairs)


def _language_pairs(query: str, missing: list[str], languages: list[str]) -> list[tuple[str, str]]:
    """Return the (source, target) languages that a translator would be asked for."""
    typed = typed_language(query, languages)
    return [(typed, code) for code in missing if code != typed]
