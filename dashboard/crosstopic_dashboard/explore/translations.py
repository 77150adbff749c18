"""“Show in English”: translating the texts in view for reading, a few at a time. The topics stay as they are."""

from collections.abc import Iterable
from dataclasses import replace

import streamlit as st

from crosstopic.data.documents import Collection
from crosstopic.errors import ServiceError
from crosstopic.formatting import counted
from crosstopic.languages import language_name
from crosstopic.translation import Translator, make_translator
from crosstopic.translation.collections import lacking, translate_collection
from crosstopic.translation.contract import refusal_of
from crosstopic_dashboard.components import jobs, text, translating
from crosstopic_dashboard.components.actions import value
from crosstopic_dashboard.state import Input, Step, current

CONSENT_SLOT = "cluster"  # one consent for each input, for both reading and clustering
_SLOT = "show translations"
_BATCH_ROWS = 6  # the page is redrawn after each batch


def switch(step: Step) -> None:
    """Draw the toggle, if some texts are not available in the reader's language."""
    source, reader = step.input, step.result.settings.language

    def change() -> None:
        source.shows_translations = value(key)
        jobs.forget(_SLOT)

    if step.view.lacks_translations:
        key = f"{_SLOT} {source.key}"
        st.toggle(f"Show in {language_name(reader)}", source.shows_translations, key=key, on_change=change)


def offer_retry(step: Step) -> None:
    """Draw a retry button for the rows that clustering could not translate.

    A result that compares two periods gets none, since clustering again would lose the comparison.
    """
    state, result = current(), step.result
    if not result.baseline:
        translating.retry_button(
            translating.Consent(CONSENT_SLOT, step.input),
            result.collection,
            result.settings.language,
            lambda: state.change(translator=result.settings.translator or "wanted"),
        )


def readable(step: Step, in_view: Iterable[int]) -> Collection:
    """Return the collection with the translations so far, and request the next ones for the rows in view."""
    source, collection, reader = step.input, step.result.collection, step.result.settings.language
    if not (source.shows_translations and step.view.lacks_translations):
        return collection
    consent = translating.Consent(CONSENT_SLOT, source)
    if not (choice := consent.choice):
        jobs.forget(_SLOT)
        text.notices(["Choose who may translate the texts in view. Nothing is sent until you do."])
        translating.ask(consent)
        return collection
    key = collection, reader, choice
    if not source.translated or source.translated[0] != key:
        # Rows whose translation failed during clustering are tried again.
        source.translated = key, replace(collection, untranslated=frozenset())
    with text.errors_shown():
        translator = make_translator(**choice)
        rows = _translatable(
            collection, [row for row, _ in lacking(collection, [reader], list(in_view))], reader, translator
        )
        try:
            while further := _next_batch(source.translated[1], rows, reader, translator):
                source.translated = key, further
            if failed := len(source.translated[1].untranslated.intersection(rows)):
                st.button(f"Retry the {counted(failed, 'failed translation')}", on_click=_retry, args=(source,))
        except ServiceError as error:
            text.error(error)
            translating.ask(consent, then=lambda: jobs.forget(_SLOT), folded="Choose another translator")
    return source.translated[1]


def _retry(source: Input) -> None:
    if source.translated:
        key, known = source.translated
        source.translated = key, replace(known, untranslated=frozenset())


def _translatable(collection: Collection, rows: list[int], reader: str, translator: Translator) -> list[int]:
    """Return the rows whose language the translator accepts, and show why it refuses the others."""
    pairs = [(collection.languages[row], reader) for row in rows]
    text.notices(filter(None, [refusal_of(translator, pairs)]))
    return [row for row, pair in zip(rows, pairs, strict=True) if not refusal_of(translator, [pair])]


def _next_batch(known: Collection, rows: list[int], reader: str, translator: Translator) -> Collection | None:
    """Translate the next batch, and return the new collection.

    It is None while that runs, or if nothing is left.
    """
    batch = [row for row, _ in lacking(known, [reader], rows) if row not in known.untranslated][:_BATCH_ROWS]
    if not batch:
        return None
    return jobs.run_aside(
        _SLOT, (known, batch), lambda progress: translate_collection(known, [reader], translator, progress, batch)
    )
