"""“Show in English”: translating the texts in view for reading, a few at a time. The topics stay as they are."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import streamlit as st

from crosstopic.data.documents import Collection, Document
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
_SHOWN_AROUND_A_POINT = 300  # characters on each side


class Translation(NamedTuple):
    text: str
    before: str  # of what surrounds a point
    after: str
    doubt: str
    failed: bool


@dataclass(frozen=True)
class Translations:
    """The translations so far, by row."""

    known: Collection  # may go on after the result's rows, as `_with_surroundings` makes it
    size: int
    reader: str

    def __getitem__(self, row: int) -> Translation:
        known, parts = self.known, range(row, len(self.known), self.size)
        own, *around = (known.translation(part, self.reader) or ("", "") for part in parts)
        before, after = around[0] if around else ("", "")
        doubt = next(filter(None, (known.doubt(part, self.reader) for part in parts)), "")
        return Translation(" – ".join(filter(None, own)), before, after, doubt, row in known.untranslated)


def surroundings(document: Document) -> tuple[str, str]:
    """Return what is shown before and after a point. Both are empty for a whole text."""
    before, _, after = document.point.in_context if document.point else ("", "", "")
    most = _SHOWN_AROUND_A_POINT
    return "…" * (len(before) > most) + before[-most:], after[:most] + "…" * (len(after) > most)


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


def shown(step: Step, rows: Iterable[int], in_context: bool = False) -> Translations:
    """Return the translations so far, and request the next ones for the rows in view.

    With `in_context`, what is shown before and after a point is translated too.
    """
    collection, wanted = step.result.collection, []
    for row in rows:
        has_context = in_context and any(surroundings(collection.documents[row]))
        wanted += [row, len(collection) + row] if has_context else [row]
    return Translations(_readable(step, wanted), len(collection), step.result.settings.language)


def _with_surroundings(collection: Collection) -> Collection:
    """Return the collection with a second half: the surroundings of each point, as a title and a snippet."""
    if not collection.is_split:
        return collection
    pairs = map(surroundings, collection.documents)
    around = [Document(before.strip(), after.strip()) for before, after in pairs]
    size, texts = len(collection), len(collection.distinct)
    return replace(
        collection,
        documents=[
            *collection.documents,
            *around,
        ],
        languages=collection.languages * 2,
        distinct=[*collection.distinct, *range(size, 2 * size)],
        position=[*collection.position, *range(texts, texts + size)],
    )


def _readable(step: Step, in_view: list[int]) -> Collection:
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
        source.translated = key, replace(_with_surroundings(collection), untranslated=frozenset())
    with text.errors_shown():
        translator = make_translator(**choice)
        known = source.translated[1]
        rows = _translatable(known, [row for row, _ in lacking(known, [reader], in_view)], reader, translator)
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
